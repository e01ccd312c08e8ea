"""Sentences in the reader's language. docs/translation.md says how to write one."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale

CATALOGUES = Path(__file__).with_name("catalogues")


@dataclass(frozen=True, slots=True)
class Language:
    """Hashable, so that it can be in the key of a cache."""

    locale: Locale
    catalogue: NullTranslations


# British, since its lists have no comma before "and".
ENGLISH = Language(Locale("en", "GB"), NullTranslations())
_current = ContextVar("language", default=ENGLISH)


def current_language() -> Language:
    return _current.get()


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Write for a reader of `fr` or `pt-BR`, here and in the tasks and threads begun here.

    A region with no catalogue falls back to its language, and a language to English.
    """
    files, name = _files(CATALOGUES), code.replace("-", "_")
    path = files.get(name) or files.get(name.partition("_")[0])
    token = _current.set(_load(path) if path else ENGLISH)
    try:
        yield
    finally:
        _current.reset(token)


def gettext(message: str) -> str:
    """Usually called as `_`. This name is for a function that has a parameter called `_`."""
    return _current.get().catalogue.gettext(message)


_ = gettext


def ngettext(singular: str, plural: str, count: int) -> str:
    return _current.get().catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For English that means different things in different places."""
    return _current.get().catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark English that is defined at import. Pass it to `_` when it is shown."""
    return message


@cache
def _files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob("*.po")}


@cache
def _load(path: Path) -> Language:
    # Imported late, since the command line never reads a catalogue.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with path.open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    # Without a locale Babel would leave out the plural rule.
    catalogue.locale = locale = Locale.parse(path.stem)
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return Language(locale, GNUTranslations(compiled))

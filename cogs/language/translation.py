"""Sentences in the reader's language. docs/translation.md says how to write one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import NullTranslations
from pathlib import Path
from typing import Any, TypeVar

from babel import Locale

T = TypeVar("T")

CATALOGUES = Path(__file__).with_name("catalogues")
# The folders of the games that bring catalogues of their own.
_folders: list[Path] = []


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    """Hashable, so that it can be in the key of a cache."""

    locale: Locale
    catalogue: NullTranslations
    # Its catalogue's name. English has none.
    code: str = ""

    @property
    def name(self) -> str:
        """As its own speakers write it."""
        return (self.locale.display_name or self.code).capitalize() if self.code else "English"


# British, since its lists have no comma before "and".
ENGLISH = Language(Locale("en", "GB"), NullTranslations())
_current = ContextVar("language", default=ENGLISH)


def current_language() -> Language:
    return _current.get()


def language_for(code: str) -> Language:
    """A region with no catalogue falls back to its language, and a language to English."""
    codes, name = _codes(CATALOGUES), code.replace("-", "_")
    found = name if name in codes else name.partition("_")[0]
    return _load(found, CATALOGUES, *_folders) if found in codes else ENGLISH


def languages() -> list[Language]:
    return [ENGLISH, *filter(lambda each: each.code, map(language_for, _codes(CATALOGUES)))]


def add_catalogues(folder: Path) -> None:
    """A game's own, which are asked for whatever the bot's lack."""
    if folder not in _folders:
        _folders.append(folder)


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Write for a reader of `fr` or `pt-BR`, here and in the tasks and threads begun here."""
    token = _current.set(language_for(code))
    try:
        yield
    finally:
        _current.reset(token)


def switch_language(code: str) -> None:
    """For the rest of this task."""
    _current.set(language_for(code))


def gettext(message: str) -> str:
    """Usually called as `_`. This name is for a function that has a parameter called `_`."""
    # A catalogue keeps its header under the empty string.
    return message and _current.get().catalogue.gettext(message)


_ = gettext


def ngettext(singular: str, plural: str, count: int) -> str:
    return _current.get().catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For English that means different things in different places."""
    return _current.get().catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Mark English that is defined at import. Pass it to `_` when it is shown."""
    return message


class PerLanguage(Sequence[T]):
    """A list that `make` words anew for each language, such as a game's reference."""

    def __init__(self, make: Callable[[], Iterable[T]]) -> None:
        self._made = cache(lambda _language: tuple(make()))

    def __getitem__(self, index: Any) -> Any:
        return self._made(_current.get())[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._made(_current.get()))

    def __len__(self) -> int:
        return len(self._made(_current.get()))


@cache
def _codes(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.po"))


@cache
def _load(code: str, *folders: Path) -> Language:
    # Imported late, since the command line never reads a catalogue.
    from cogs.language import po_files

    paths = filter(Path.exists, (folder / f"{code}.po" for folder in folders))
    if not (found := [*filter(None, map(po_files.read, paths))]):
        return ENGLISH
    catalogue = NullTranslations()
    for each in found:
        catalogue.add_fallback(each)
    return Language(Locale.parse(code), catalogue, code)

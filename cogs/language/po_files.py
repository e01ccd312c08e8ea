"""Reads translators' files as they are saved. One that is faulty costs only its own words."""

import logging
import re
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

log = logging.getLogger(__name__)


def read(path: Path) -> GNUTranslations | None:
    try:
        return _compiled(path)
    except (PoFileError, UnknownLocaleError, OSError, ValueError) as error:
        log.error("The catalogue %s is left out: %s", path, error)
        return None


def _compiled(path: Path) -> GNUTranslations:
    # Without a locale Babel would leave out the plural rule.
    locale = Locale.parse(path.stem)
    catalogue = read_po(path.read_text("utf-8-sig").splitlines(), locale, abort_invalid=True)
    catalogue.locale = locale
    for message in catalogue:
        if message.id and not message.fuzzy and not places_match(message):
            log.error("%s, line %s: its places differ from the English", path, message.lineno)
            message.flags.add("fuzzy")
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


def places_match(message: Message) -> bool:
    """Whether it has the English's places. One form of a plural may leave some out."""
    english, forms = (
        [each] if isinstance(each, str) else [*(each or ())]
        for each in (message.id, message.string)
    )
    wanted = set().union(*map(_places, english))
    given = [_places(form) for form in forms if form]
    return not given or set().union(*given) == wanted


def _places(text: str) -> set[str]:
    """A stray brace counts as one, since it would raise in `format`."""
    return set(re.findall(r"\{[^{}]*\}|[{}]", text))

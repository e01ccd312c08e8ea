"""Keeps people's text as text, and any text within a limit."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from cogs.language.translation import _, current_language, pgettext

LONGEST_PLAYER_NAME = 20
LONGEST_TABLE_NAME = 40

_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#]|^[-+]|(?<=\d)\.(?= |$)")
# A zero-width space breaks what a backslash cannot: mentions, links and invites.
_LIVE = re.compile(r"(@|:(?=/)|\.(?=[^\W\d]{2}))")
# Persian and the Indic scripts are misspelt without them.
_JOINERS = "\u200c\u200d"
_BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0", " "))


def size_of(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cut to a limit, counted in UTF-16 units so that it holds however Discord counts."""
    if len(text) <= limit and text.isascii():
        return text
    units = text.encode("utf-16-le", "replace")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\ ") + "…"


def tidy(text: str, limit: int) -> str:
    """One short line, without control or direction characters or towers of accents."""
    kept: list[str] = []
    marks = 0
    for char in unicodedata.normalize("NFC", text[: 20 * limit]).translate(_BLANKS):
        category = unicodedata.category(char)
        marks = marks + 1 if category.startswith("M") else 0
        if char.isspace():
            kept.append(" ")
        elif marks <= 3 and (category not in ("Cc", "Cf", "Cs") or char in _JOINERS):
            kept.append(char)
    return clip(" ".join("".join(kept).split()).strip(_JOINERS), limit)


# The same names and labels come up on every page.
@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """A tidy line as Discord must be sent it, to show it as it is and mention nobody."""
    return _LIVE.sub("\\1\u200b", _MARKUP.sub(r"\\\g<0>", text))


def quote(typed: str, limit: int = 40) -> str:
    """What someone typed, fit to be repeated in a reply."""
    return _("“{text}”").format(text=escape(tidy(typed, limit)))


def sentences(*whole: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(filter(None, whole))


def labelled(label: str, text: str) -> str:
    """`label: text`, with the reader's spacing."""
    return _("{label}: {text}").format(label=label, text=text)


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`. Only `and` and `or` are put in the reader's language."""
    if last in ("and", "or"):
        return format_list(
            [*items], "or" if last == "or" else "standard", current_language().locale
        )
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, one: str, many: str = "") -> str:
    """`1 cube`, `2 cubes`. English only: a sentence that is translated uses `ngettext`."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def decimal(number: float) -> str:
    """`7`, `7.5`, `7.33`, with the reader's decimal mark."""
    return format_decimal(number, "0.##", current_language().locale)


def grouped(number: int) -> str:
    """`65,536`."""
    return format_decimal(number, locale=current_language().locale)


def percent(share: float) -> str:
    return format_percent(share, locale=current_language().locale)


def ordinal(number: int) -> str:
    """Babel knows which form a number takes, and the catalogue how each form is written."""
    match current_language().locale.ordinal_form(number):
        case "zero":
            return pgettext("CLDR ordinal: zero", "{number}th").format(number=number)
        case "one":
            return pgettext("CLDR ordinal: one", "{number}st").format(number=number)
        case "two":
            return pgettext("CLDR ordinal: two", "{number}nd").format(number=number)
        case "few":
            return pgettext("CLDR ordinal: few", "{number}rd").format(number=number)
        case "many":
            return pgettext("CLDR ordinal: many", "{number}th").format(number=number)
    return pgettext("CLDR ordinal: other", "{number}th").format(number=number)


class Names:
    """The players' names by seat, no two alike.

    `names[seat]` is for text that Discord formats. `names.plain[seat]` is for text that it does
    not: pictures, buttons, menus and footers.
    """

    def __init__(self, names: Sequence[str]) -> None:
        plain: list[str] = []
        for seat, name in enumerate(names):
            stem = tidy(name, LONGEST_PLAYER_NAME) or _("Player {number}").format(number=seat + 1)
            shown = stem
            copy = 1
            while shown.casefold() in (other.casefold() for other in plain):
                copy += 1
                shown = f"{clip(stem, LONGEST_PLAYER_NAME - 2)} {copy}"
            plain.append(shown)
        self.plain = tuple(plain)
        self._escaped = tuple(map(escape, plain))

    def __getitem__(self, seat: int) -> str:
        return self._escaped[seat]

    def __len__(self) -> int:
        return len(self.plain)

    def listed(self, seats: Iterable[int]) -> str:
        return listed(self[seat] for seat in seats)

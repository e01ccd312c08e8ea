"""Keeps people's text as text, and any text within a limit."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

LONGEST_PLAYER_NAME = 20
LONGEST_TABLE_NAME = 40

_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#]|^[-+]|(?<=\d)\.(?= |$)")
# A zero-width space breaks what a backslash cannot: mentions, links and invites.
_LIVE = re.compile(r"(@|:(?=/)|\.(?=[^\W\d]{2}))")
_JOINER = "\u200d"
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
        elif marks <= 3 and (category not in ("Cc", "Cf", "Cs") or char == _JOINER):
            kept.append(char)
    return clip(" ".join("".join(kept).split()).strip(_JOINER), limit)


# The same names and labels come up on every page.
@lru_cache(maxsize=1024)
def escape(text: str) -> str:
    """A tidy line as Discord must be sent it, to show it as it is and mention nobody."""
    return _LIVE.sub("\\1\u200b", _MARKUP.sub(r"\\\g<0>", text))


def quote(typed: str, limit: int = 40) -> str:
    """What someone typed, fit to be repeated in a reply."""
    return f"“{escape(tidy(typed, limit))}”"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, one: str, many: str = "") -> str:
    """`1 cube`, `2 cubes`."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


class Names:
    """The players' names by seat, no two alike.

    `names[seat]` is for text that Discord formats. `names.plain[seat]` is for text that it does
    not: pictures, buttons, menus and footers.
    """

    def __init__(self, names: Sequence[str]) -> None:
        plain: list[str] = []
        for seat, name in enumerate(names):
            shown = stem = tidy(name, LONGEST_PLAYER_NAME) or f"Player {seat + 1}"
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

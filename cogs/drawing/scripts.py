"""Which writing system a character is in, and how a line divides into runs of one font."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

# Whatever DejaVu is left to draw: Latin, Greek, Cyrillic, Armenian, Georgian and signs.
COMMON = ""
CJK = "CJK"
# Their letters join, stack or run from right to left.
SHAPED = frozenset(
    {"Arabic", "Hebrew", "Thai", "Lao", "Khmer", "Myanmar", "Devanagari", "Bengali", "Gujarati"}
    | {"Gurmukhi", "Kannada", "Malayalam", "Oriya", "Sinhala", "Tamil", "Telugu"}
)
UNSPACED = frozenset({CJK, "Thai", "Lao", "Khmer", "Myanmar"})
JOINERS = "\u200c\u200d"

_BY_FIRST_WORD = {script.upper(): script for script in (*SHAPED, "Ethiopic")} | dict.fromkeys(
    ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "HALFWIDTH"), CJK
)
_VIRAMA = 9
# These read one sign for each cluster, from `_direction`.
_LEFTWARD_BRACKETS = re.compile(r"R[.9]*\([.9]*R[.9R]*\)")
# A number after a space stays outside, since it is more often a score than part of a name.
_LEFTWARD = re.compile(r"R(?:[^L]*R)?9*…?")


class Run(NamedTuple):
    text: str
    script: str
    leftward: bool


@lru_cache(maxsize=4096)
def script_of(char: str) -> str:
    if "\u3001" <= char <= "\u303f":
        return CJK
    name = unicodedata.name(char, "").removeprefix("EXTENDED ")
    return _BY_FIRST_WORD.get(re.split("[ -]", name)[0], COMMON)


def is_common(text: str) -> bool:
    return text.isascii() or all(script_of(char) == COMMON for char in text)


def is_mark(char: str) -> bool:
    return unicodedata.category(char)[0] == "M"


def is_leftward(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL")


def clusters(text: str) -> list[str]:
    """The pieces that a cut must not part: a letter with its marks, or a conjunct."""
    found: list[str] = []
    for char in text:
        last = found[-1].rstrip(JOINERS)[-1:] if found else ""
        stacks = last and unicodedata.combining(last) == _VIRAMA
        conjunct = stacks and char.isalpha() and script_of(char) == script_of(last)
        if found and (conjunct or is_mark(char) or char in JOINERS):
            found[-1] += char
        else:
            found.append(char)
    return found


def _direction(char: str) -> str:
    if is_leftward(char):
        return "R"
    if char.isdigit():
        return "9"
    if unicodedata.bidirectional(char) == "L":
        return "L"
    return {"Ps": "(", "Pe": ")"}.get(unicodedata.category(char), char if char == "…" else ".")


def _by_script(pieces: list[str], leftward: bool) -> list[Run]:
    groups = groupby(pieces, lambda piece: script_of(piece[0]))
    found = [Run("".join(group), script, leftward) for script, group in groups]
    return found[::-1] if leftward else found


def runs(text: str) -> list[Run]:
    """A line's runs as they stand from left to right. Pillow orders the letters within each."""
    pieces = clusters(text)
    signs = "".join(_direction(piece[0]) for piece in pieces)
    signs = _LEFTWARD_BRACKETS.sub(lambda pair: "R" * len(pair[0]), signs)
    found: list[Run] = []
    done = 0
    for stretch in _LEFTWARD.finditer(signs):
        found += _by_script(pieces[done : stretch.start()], False)
        found += _by_script(pieces[stretch.start() : stretch.end()], True)
        done = stretch.end()
    return found + _by_script(pieces[done:], False)

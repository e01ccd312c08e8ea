"""Text as cached masks, and names that the fonts can draw."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from threading import RLock
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

from cogs.drawing import noto, scripts
from cogs.language.text import LONGEST_PLAYER_NAME, Names, clip, size_of
from cogs.language.translation import _

Stencil: TypeAlias = tuple[Image.Image, int, int]

# A picture is shown at half its size, where anything smaller cannot be read.
SMALLEST = 22

_FONTS = noto.DEJAVU
_CAPITAL_HEIGHT = 0.729
_NO_GLYPH = "\uffff"
# A FreeType face serves one thread at a time.
_FREETYPE = RLock()


# Each size maps the file again, and so counts again toward the memory in use.
@lru_cache(maxsize=32)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every host draws the same picture.
    path = _FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def measure(text: str, size: int, bold: bool = False) -> int:
    """The width of a line in pixels."""
    with _FREETYPE:
        if not scripts.is_common(text):
            return round(noto.length(text, size, bold))
        return round(_font(size, bold).getlength(text))


def typeset(text: str, size: int, bold: bool = False) -> Stencil:
    """A line's mask, and its offset from the line's left end, halfway up a capital."""
    with _FREETYPE:
        if scripts.is_common(text):
            font = _font(size, bold)
            left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
            mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
            ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
        else:
            mask, left, top = noto.typeset(text, size, bold)
    return mask, left, top + round(size * _CAPITAL_HEIGHT / 2)


@lru_cache(maxsize=1280)
def stencil(text: str, size: int, bold: bool = False, shades: bytes = b"") -> Stencil:
    """Like `typeset`, but cached. The mask is shared, so never draw on it.

    `shades` gives what each of the mask's 256 levels becomes.
    """
    mask, left, top = typeset(text, size, bold)
    return mask.point(shades) if shades else mask, left, top


@lru_cache(maxsize=2048)
def fit(text: str, size: int, width: int, bold: bool = False) -> tuple[str, int]:
    """The text and size that fit a width: shrunk as far as `SMALLEST`, and then cut."""
    if (full := measure(text, size, bold)) <= width:
        return text, size
    size = max(min(size, SMALLEST), size * width // full - 1)
    if measure(text, size, bold) <= width:
        return text, size
    while text and measure(text + "…", size, bold) > width:
        text = "".join(scripts.clusters(text)[:-1]).rstrip()
    return text + "…", size


def wrap(text: str, size: int, width: int, bold: bool = False) -> list[str]:
    """Lines broken between words.

    A word wider than `width` gets a line of its own, or several in a script that has no spaces.
    """
    lines: list[str] = []
    for word in text.split():
        if lines and measure(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        elif scripts.UNSPACED.isdisjoint(map(scripts.script_of, word)):
            lines.append(word)
        else:
            first, *rest = scripts.clusters(word)
            lines.append(first)
            for piece in rest:
                if measure(lines[-1] + piece, size, bold) <= width:
                    lines[-1] += piece
                else:
                    lines.append(piece)
    return lines


def _glyph(char: str, bold: bool) -> bytes:
    return typeset(char, SMALLEST, bold)[0].tobytes()


@lru_cache(maxsize=4096)
def can_draw(char: str) -> bool:
    if char.isascii() or unicodedata.category(char)[0] == "C":
        return char.isprintable()
    if not scripts.is_common(char):
        with _FREETYPE:
            return noto.has(char)
    # The basic layout would set a right-to-left script backwards and unjoined.
    if scripts.is_leftward(char):
        return False
    return all(_glyph(char, bold) != _glyph(_NO_GLYPH, bold) for bold in (False, True))


def _nearest(cluster: str) -> str:
    """A letter with the marks of its own script, or its plain form (`𝓐` is A), or nothing."""
    letter, script = cluster[0], scripts.script_of(cluster[0])
    if scripts.is_mark(letter):
        return ""
    if not can_draw(letter):
        plain = unicodedata.normalize("NFKD", letter)
        return "".join(p for p in plain if can_draw(p) and not scripts.is_mark(p))
    if script not in scripts.SHAPED:
        return letter
    return "".join(
        char
        for char in cluster
        if char in scripts.JOINERS or (scripts.script_of(char) == script and can_draw(char))
    )


@lru_cache(maxsize=2048)
def legible(text: str, fallback: str = "") -> str:
    """What the fonts can draw of someone's text, or `fallback` if too little of it is left."""
    text = unicodedata.normalize("NFC", text)
    kept = " ".join("".join(map(_nearest, scripts.clusters(text))).split())
    if letters := sum(map(str.isalpha, text)):
        enough = 2 * sum(map(str.isalpha, kept)) >= letters
    else:
        enough = 2 * len(kept.replace(" ", "")) > len(scripts.clusters("".join(text.split())))
    return kept if enough else fallback


def drawable(names: Sequence[str]) -> tuple[str, ...]:
    """The players' names by seat as a picture shows them: no boxes, and no two alike."""
    shown: list[str] = []
    for number, name in enumerate(names, 1):
        stand_in = _("Player {number}").format(number=number)
        # What `labelled` put in brackets is what could not be drawn.
        bracketed = re.fullmatch(rf"({re.escape(stand_in)}(?: \d+)?) \(.+\)", name)
        label = stem = bracketed[1] if bracketed else legible(name, stand_in)
        copy = number
        while label in shown:
            label = f"{clip(stem, LONGEST_PLAYER_NAME - 1 - len(str(copy)))} {copy}"
            copy += 1
        shown.append(label)
    return tuple(shown)


def labelled(names: Sequence[str]) -> Names:
    """The names for the text beside a picture: `Player 2 (🦊)` where it shows `Player 2`."""
    plain = Names(names).plain
    written: list[str] = []
    for name, label in zip(plain, drawable(plain), strict=True):
        room = LONGEST_PLAYER_NAME - size_of(f"{label} ()")
        if legible(name) == label:
            written.append(name)
        elif legible(name) or room < 3:
            written.append(label)
        else:
            written.append(f"{label} ({clip(name, room)})")
    return Names(written)

"""Text as cached masks, and names that the font can draw."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from threading import RLock
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

Stencil: TypeAlias = tuple[Image.Image, int, int]

# A picture is shown at half its size, where anything smaller cannot be read.
SMALLEST = 22

_FONTS = Path(__file__).parent / "fonts"
_CAPITAL_HEIGHT = 0.729
_NO_GLYPH = "\uffff"
# A FreeType face serves one thread at a time.
_FREETYPE = RLock()


@lru_cache(maxsize=96)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    # The basic layout needs no system library, so every host draws the same picture.
    path = _FONTS / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def measure(text: str, size: int, bold: bool = False) -> int:
    """The width of a line in pixels."""
    with _FREETYPE:
        return round(_font(size, bold).getlength(text))


def typeset(text: str, size: int, bold: bool = False) -> Stencil:
    """A line's mask, and its offset from the line's left end, halfway up a capital."""
    with _FREETYPE:
        font = _font(size, bold)
        left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
        mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor="ls")
    return mask, left, top + round(size * _CAPITAL_HEIGHT / 2)


@lru_cache(maxsize=2048)
def stencil(text: str, size: int, bold: bool = False) -> Stencil:
    """Like `typeset`, but cached. The mask is shared, so never draw on it."""
    return typeset(text, size, bold)


@lru_cache(maxsize=2048)
def fit(text: str, size: int, width: int, bold: bool = False) -> tuple[str, int]:
    """The text and size that fit a width: shrunk as far as `SMALLEST`, and then cut."""
    if (full := measure(text, size, bold)) <= width:
        return text, size
    size = max(min(size, SMALLEST), size * width // full - 1)
    if measure(text, size, bold) <= width:
        return text, size
    while text and measure(text + "…", size, bold) > width:
        text = text[:-1].rstrip()
    return text + "…", size


def wrap(text: str, size: int, width: int, bold: bool = False) -> list[str]:
    """Lines broken between words. A word wider than `width` gets a line of its own."""
    lines: list[str] = []
    for word in text.split():
        if lines and measure(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _glyph(char: str, bold: bool) -> bytes:
    mask, _, _ = typeset(char, SMALLEST, bold)
    return mask.tobytes()


@lru_cache(maxsize=4096)
def can_draw(char: str) -> bool:
    # The basic layout would set a right-to-left script backwards and unjoined.
    if unicodedata.category(char)[0] == "C" or unicodedata.bidirectional(char) in ("R", "AL"):
        return False
    return all(_glyph(char, bold) != _glyph(_NO_GLYPH, bold) for bold in (False, True))


def _nearest(char: str) -> str:
    """The character, or its plain form (`𝓐` is A), or nothing."""
    if unicodedata.category(char)[0] == "M":
        return ""
    if can_draw(char):
        return char
    plain = unicodedata.normalize("NFKD", char)
    return "".join(p for p in plain if can_draw(p) and unicodedata.category(p)[0] != "M")


@lru_cache(maxsize=2048)
def legible(text: str, fallback: str = "") -> str:
    """What the font can draw of someone's text, or `fallback` if that is under half its letters."""
    text = unicodedata.normalize("NFC", text)
    kept = " ".join("".join(map(_nearest, text)).split())
    letters = sum(map(str.isalpha, kept))
    return kept if kept and 2 * letters >= sum(map(str.isalpha, text)) else fallback


def drawable(names: Sequence[str]) -> tuple[str, ...]:
    """The players' names by seat as a picture shows them: no boxes, and no two alike."""
    shown: list[str] = []
    for seat, name in enumerate(names):
        label = legible(name, f"Player {seat + 1}")
        while label in shown:
            label = f"{label} {seat + 1}"
        shown.append(label)
    return tuple(shown)

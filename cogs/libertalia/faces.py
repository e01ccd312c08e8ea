"""A crew card, in the shapes that the picture needs. Each is composed once, and shared."""

from functools import lru_cache

from PIL import Image

from cogs.drawing import lettering, sprites
from cogs.drawing.canvas import Canvas
from cogs.drawing.flat import FlatCanvas, flattened
from cogs.drawing.palette import Colour
from cogs.language.translation import _
from cogs.libertalia import artwork, captions
from cogs.libertalia.artwork import CREAM, INK
from engines.libertalia.cards import CREW, Card
from engines.libertalia.options import Powers

WIDE, HEAD, WITH_GIST = 258, 60, 128
GIST_WIDTH = WIDE - 10
UPRIGHT = 124, 150
CHIP = 80, 42

_TINTS: dict[str, Colour] = {
    "day": (253, 214, 128),
    "dusk": (250, 176, 146),
    "night": (186, 184, 240),
    "end": (160, 218, 196),
}


def _tint(card: Card) -> Colour:
    """By the last time at which it acts, which is what matters once it is in a den."""
    times = {"end": card.end, "night": card.night, "dusk": card.takes != 1, "day": card.day}
    return _TINTS[next(when for when, acts in times.items() if acts)]


def _cut_out(canvas: Canvas, radius: int) -> Image.Image:
    width, height = canvas.image.size
    canvas.panel((0, 0, width, height), None, radius, INK, 2)
    face = canvas.image
    face.putalpha(sprites.plate(width, height, INK, radius).getchannel("A"))
    return flattened(face)


def _name(canvas: Canvas, name: str, x: int, y: int, size: int, room: int) -> None:
    lines = lettering.wrap(name, size, room)
    if len(lines) == 1 and lettering.measure(name, size) > room:
        half = (len(name) + 1) // 2
        lines = [f"{name[:half]}-", name[half:]]
    for row, line in enumerate(lines[:2]):
        middle = y + row * (size + 2) - (size // 2 + 1) * (len(lines) > 1)
        canvas.text(x, middle, line, size, INK, align="centre", width=room)


@lru_cache(maxsize=96)
def _wide(powers: Powers, rank: int, name: str, gist: str) -> Image.Image:
    canvas = FlatCanvas(WITH_GIST if gist else HEAD, WIDE, CREAM)
    canvas.fill((0, 0, WIDE, HEAD), _tint(CREW[powers][rank]))
    canvas.text(32, HEAD // 2, str(rank), 38, INK, bold=True, align="centre")
    _name(canvas, name, 128, HEAD // 2, 23, 132)
    canvas.stamp(artwork.emblem(rank, 56), WIDE - 34, HEAD // 2 + 1)
    for row, line in enumerate(gist.splitlines()):
        captions.write(canvas, 6, HEAD + 17 + 31 * row, line, GIST_WIDTH)
    return _cut_out(canvas, 10)


def wide(powers: Powers, rank: int, name: str, with_gist: bool) -> Image.Image:
    """A card that can be chosen, which says what it does."""
    return _wide(powers, rank, name, _(captions.GISTS[powers][rank]) if with_gist else "")


@lru_cache(maxsize=64)
def upright(powers: Powers, rank: int, name: str) -> Image.Image:
    width, height = UPRIGHT
    canvas = FlatCanvas(height, width, CREAM)
    canvas.fill((0, 0, width, 102), _tint(CREW[powers][rank]))
    canvas.stamp(artwork.emblem(rank, 76), 80, 61)
    canvas.text(6, 20, str(rank), 32, INK, bold=True)
    _name(canvas, name, width // 2, 124, 20, width - 6)
    return _cut_out(canvas, 12)


@lru_cache(maxsize=64)
def small(powers: Powers, rank: int) -> Image.Image:
    """A card in a hand that is not being played from."""
    canvas = FlatCanvas(104, 78, _tint(CREW[powers][rank]))
    canvas.text(6, 20, str(rank), 28, INK, bold=True)
    canvas.stamp(artwork.emblem(rank, 62), 39, 68)
    return _cut_out(canvas, 9)


@lru_cache(maxsize=96)
def chip(powers: Powers, rank: int, with_emblem: bool) -> Image.Image:
    """A card in a den."""
    width, height = CHIP
    canvas = FlatCanvas(height, width if with_emblem else 50, _tint(CREW[powers][rank]))
    canvas.text(24, height // 2, str(rank), 28, INK, bold=True, align="centre")
    if with_emblem:
        canvas.stamp(artwork.emblem(rank, 34), 61, height // 2)
    return _cut_out(canvas, 7)

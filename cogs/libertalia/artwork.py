"""The tiles, the signs for when a power acts, and the ship, each drawn once."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

from PIL.Image import Image

from cogs.drawing import palette
from cogs.drawing.palette import BLACK, GOLD, PAPER, RED, Colour
from cogs.drawing.sprites import Point, Sketch
from engines.libertalia.booty import CHEST, GOODS, JEWEL, MAP, OFFICER, RELIC, SABER, Tile

SEA: Colour = (24, 78, 110)
WOOD: Colour = (116, 72, 40)
DARK_WOOD: Colour = (74, 44, 24)
STEEL: Colour = (226, 234, 242)
SKIN: Colour = (240, 200, 160)


class Pen:
    """Draws on a square sprite as if it were 100 wide."""

    def __init__(self, size: int) -> None:
        self.sketch, self.scale = Sketch(size, size), size / 100

    def _points(self, flat: Sequence[float]) -> list[Point]:
        scaled = [value * self.scale for value in flat]
        return list(zip(scaled[::2], scaled[1::2], strict=True))

    def box(self, colour: Colour, x: int, y: int, width: int, height: int, radius: int = 0) -> None:
        box = [value * self.scale for value in (x, y, width, height)]
        self.sketch.rectangle(box, colour, radius * self.scale)

    def disc(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self.sketch.circle((x * self.scale, y * self.scale), radius * self.scale, colour)

    def shape(self, colour: Colour, *corners: float) -> None:
        self.sketch.polygon(self._points(corners), colour)

    def line(self, colour: Colour, stroke: float, *points: float) -> None:
        self.sketch.line(self._points(points), colour, stroke * self.scale)


def _arc(x: float, y: float, radius: float, start: int, stop: int) -> list[float]:
    angles = map(math.radians, range(start, stop, 10 if stop > start else -10))
    return [v for a in angles for v in (x + radius * math.cos(a), y + radius * math.sin(a))]


def _chest(pen: Pen) -> None:
    pen.box(WOOD, 14, 22, 72, 44, 18)
    pen.box(DARK_WOOD, 14, 48, 72, 32, 3)
    for x in (24, 69):
        pen.box(PAPER, x, 24, 7, 56)
    pen.box(GOLD, 41, 40, 18, 22, 4)
    pen.disc(BLACK, 50, 51, 4)


def _jewel(pen: Pen) -> None:
    pen.shape((150, 232, 255), 30, 22, 70, 22, 88, 44, 50, 86, 12, 44)
    pen.shape(PAPER, 50, 22, 66, 44, 34, 44)
    pen.shape((70, 186, 240), 34, 44, 66, 44, 50, 86)


def _map(pen: Pen) -> None:
    pen.shape(PAPER, 12, 24, 37, 17, 63, 24, 88, 17, 88, 76, 63, 83, 37, 76, 12, 83)
    for x, y in ((23, 68), (31, 57), (43, 60), (51, 52)):
        pen.disc(WOOD, x, y, 3.5)
    pen.line(RED, 7, 59, 33, 77, 51)
    pen.line(RED, 7, 77, 33, 59, 51)


def _goods(pen: Pen) -> None:
    pen.box(DARK_WOOD, 18, 18, 64, 64, 4)
    pen.box((226, 178, 116), 25, 25, 50, 50)
    pen.line(DARK_WOOD, 7, 25, 25, 75, 75)
    pen.line(DARK_WOOD, 7, 75, 25, 25, 75)


def _saber(pen: Pen) -> None:
    pen.shape(STEEL, 30, 61, 56, 42, 72, 26, 84, 10, 84, 32, 68, 53, 40, 73)
    pen.line(GOLD, 9, 33, 69, 18, 82)
    pen.line(GOLD, 7, 24, 55, 45, 81)


def _officer(pen: Pen) -> None:
    pen.disc(SKIN, 50, 62, 22)
    pen.shape(STEEL, *_arc(50, 46, 28, 180, 370))
    pen.shape(STEEL, 8, 36, 28, 44, 72, 44, 92, 36, 76, 54, 24, 54)
    pen.box(GOLD, 45, 10, 10, 30, 4)
    pen.line(BLACK, 5, 36, 73, 50, 68, 64, 73)


def _relic(pen: Pen) -> None:
    pen.disc(PAPER, 50, 43, 29)
    pen.box(PAPER, 34, 60, 32, 25, 5)
    for x in (38, 62):
        pen.disc(BLACK, x, 46, 8.5)
    pen.shape(BLACK, 50, 56, 55, 66, 45, 66)
    for x in (44, 56):
        pen.line(BLACK, 3, x, 76, x, 85)


_TILES: dict[Tile, tuple[Colour, Callable[[Pen], None]]] = {
    CHEST: ((244, 190, 60), _chest),
    JEWEL: ((36, 92, 190), _jewel),
    MAP: ((46, 140, 92), _map),
    GOODS: ((168, 124, 80), _goods),
    SABER: ((92, 102, 120), _saber),
    OFFICER: ((190, 44, 50), _officer),
    RELIC: ((92, 44, 128), _relic),
}


@lru_cache(maxsize=32)
def tile(kind: Tile, size: int) -> Image:
    pen, (ground, draw) = Pen(size), _TILES[kind]
    pen.box(ground, 0, 0, 100, 100, 16)
    draw(pen)
    return pen.sketch.finish()


def _sun(pen: Pen) -> None:
    amber = (214, 132, 0)
    pen.disc(amber, 50, 50, 24)
    for angle in range(0, 360, 45):
        pen.line(amber, 9, *_arc(50, 50, 36, angle, angle + 1), *_arc(50, 50, 45, angle, angle + 1))


def _sunset(pen: Pen) -> None:
    pen.shape(RED, *_arc(50, 62, 36, 180, 370))
    pen.line(RED, 10, 6, 78, 94, 78)


def _moon(pen: Pen) -> None:
    pen.shape((60, 72, 170), *_arc(52, 50, 44, 50, 320), *_arc(76, 50, 34, 270, 80))


def _anchor(pen: Pen) -> None:
    pen.disc(BLACK, 50, 14, 12)
    pen.line(BLACK, 11, 50, 14, 50, 88)
    pen.line(BLACK, 10, 30, 36, 70, 36)
    pen.line(BLACK, 11, *_arc(50, 52, 39, 10, 180))


_SIGNS = {"day": _sun, "dusk": _sunset, "night": _moon, "end": _anchor}


@lru_cache(maxsize=16)
def sign(when: str, size: int) -> Image:
    pen = Pen(size)
    _SIGNS[when](pen)
    return pen.sketch.finish()


@lru_cache(maxsize=2)
def hull(width: int, height: int) -> Image:
    sketch, waterline = Sketch(width, height), height - 12
    sketch.polygon([(4, 0), (width - 4, 0), (width - 34, height), (34, height)], WOOD)
    sketch.line([(6, 3), (width - 6, 3)], DARK_WOOD, 6)
    swell = [(x, waterline + 4 * math.sin(x / 11)) for x in range(0, width + 1, 4)]
    sketch.polygon([*swell, (width, height), (0, height)], palette.TABLE)
    sketch.line(swell, (96, 176, 208), 3)
    return sketch.finish()

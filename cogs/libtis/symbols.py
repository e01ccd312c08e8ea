"""The six suit symbols, each drawn on a chip."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeAlias

from PIL.Image import Image

from cogs.drawing import palette
from cogs.drawing.palette import Colour
from cogs.drawing.sprites import Point, Sketch
from engines.libtis.cards import Suit

# A line's points, on a chip that reaches from -1 to 1, and its width. No width fills it.
Stroke: TypeAlias = tuple[list[Point], float]


def _trace(curve: Callable[[float], Point], start: float, stop: float) -> list[Point]:
    return [curve(start + (stop - start) * step / 48) for step in range(49)]


def _arc(x: float, y: float, radius: float, start: float = 0, stop: float = 360) -> list[Point]:
    def on_circle(angle: float) -> Point:
        return x + radius * math.cos(angle), y + radius * math.sin(angle)

    return _trace(on_circle, math.radians(start), math.radians(stop))


def _turned(points: Iterable[Point], degrees: float) -> list[Point]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in points]


def _moon() -> list[Stroke]:
    return [(_turned(_arc(0, 0, 0.7, 50, 310) + _arc(0.36, 0, 0.544, 279, 81), -25), 0)]


def _sun() -> list[Stroke]:
    ray = [(0.46, -0.14), (0.82, 0), (0.46, 0.14)]
    return [(_arc(0, 0, 0.37), 0), *((_turned(ray, turn), 0) for turn in range(0, 360, 45))]


def _waves() -> list[Stroke]:
    swell = _trace(lambda x: (x, 0.1 * math.sin(x * 8)), -0.58, 0.58)
    return [([(x, y + level) for x, y in swell], 0.17) for level in (-0.38, 0, 0.38)]


def _leaf() -> list[Stroke]:
    edge = _trace(lambda t: (0.78 - 1.25 * t, 0.04 + 0.4 * math.sin(math.pi * t**1.3)), 0, 1)
    halves = [[(x, side * y) for x, y in edge] for side in (1, -1)]
    stalk = _turned([(-0.72, 0), (-0.4, 0)], -45)
    return [*((_turned(half, -45), 0) for half in halves), (stalk, 0.14)]


def _wyrm() -> list[Stroke]:
    body = _trace(lambda t: (-0.36 * math.sin(t * math.tau), t * 1.08 - 0.5), 0, 1)
    head: list[Point] = [(-0.08, -0.62), (0.14, -0.72), (0.52, -0.5), (0.14, -0.3), (-0.08, -0.4)]
    return [(body[:38], 0.24), ([*body[37:], (-0.3, 0.62)], 0.16), (head, 0)]


def _knot() -> list[Stroke]:
    def trefoil(t: float) -> Point:
        x, y = math.sin(t) + 2 * math.sin(2 * t), math.cos(t) - 2 * math.cos(2 * t)
        return 0.22 * x, -0.22 * y

    return [(_trace(trefoil, 0, math.tau), 0.14)]


_SYMBOLS: dict[Suit, tuple[Colour, Callable[[], list[Stroke]]]] = {
    Suit.MOONS: ((58, 48, 128), _moon),
    Suit.SUNS: ((214, 92, 8), _sun),
    Suit.WAVES: ((16, 104, 196), _waves),
    Suit.LEAVES: ((32, 128, 48), _leaf),
    Suit.WYRMS: ((176, 28, 56), _wyrm),
    Suit.KNOTS: ((96, 64, 28), _knot),
}


@lru_cache(maxsize=64)
def chip(suit: Suit, size: int) -> Image:
    sketch, half = Sketch(size, size), size / 2
    sketch.circle((half, half), half, palette.PAPER)
    colour, symbol = _SYMBOLS[suit]
    for points, width in symbol():
        placed = [(half + x * half, half + y * half) for x, y in points]
        if width:
            sketch.line(placed, colour, width * half)
        else:
            sketch.polygon(placed, colour)
    return sketch.finish()

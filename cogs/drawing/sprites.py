"""Smooth-edged pieces, drawn once and cached. A sprite is shared, so never draw on one."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from PIL import Image, ImageDraw

from cogs.drawing import lettering, palette
from cogs.drawing.palette import Colour

Point: TypeAlias = tuple[float, float]
# Left, top, width and height.
Box: TypeAlias = tuple[int, int, int, int]

_OVERSAMPLING = 4


class Sketch:
    """A transparent sprite in the making, drawn large and then reduced to smooth its edges.

    It is slow, so call it from a function with an `lru_cache`. A `fill` of None draws nothing.
    """

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width * _OVERSAMPLING, height * _OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._image)

    @staticmethod
    def _points(points: Sequence[Point]) -> list[Point]:
        return [(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points]

    def _corners(self, box: Sequence[float]) -> tuple[float, float, float, float]:
        left, top, width, height = (value * _OVERSAMPLING for value in box)
        return left, top, left + width - 1, top + height - 1

    def rectangle(
        self,
        box: Sequence[float],
        fill: Colour | None,
        radius: float = 0,
        outline: Colour | None = None,
        stroke: float = 2,
    ) -> None:
        self._draw.rounded_rectangle(
            self._corners(box), radius * _OVERSAMPLING, fill, outline, round(stroke * _OVERSAMPLING)
        )

    def circle(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None,
        outline: Colour | None = None,
        stroke: float = 2,
    ) -> None:
        box = (centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius)
        self._draw.ellipse(self._corners(box), fill, outline, round(stroke * _OVERSAMPLING))

    def polygon(
        self,
        points: Sequence[Point],
        fill: Colour | None,
        outline: Colour | None = None,
        stroke: float = 2,
    ) -> None:
        self._draw.polygon(self._points(points), fill, outline, round(stroke * _OVERSAMPLING))

    def line(self, points: Sequence[Point], colour: Colour, stroke: float = 2) -> None:
        self._draw.line(self._points(points), colour, round(stroke * _OVERSAMPLING), "curve")
        for end in (points[0], points[-1]):
            self.circle(end, stroke / 2, colour)

    def text(self, centre: Point, text: str, size: int, colour: Colour, bold: bool = True) -> None:
        size *= _OVERSAMPLING
        # Masks this large are used once, so they stay out of the cache.
        mask, left, top = lettering.typeset(text, size, bold)
        x = round(centre[0] * _OVERSAMPLING - lettering.measure(text, size, bold) / 2)
        self._draw.bitmap((x + left, round(centre[1] * _OVERSAMPLING) + top), mask, colour)

    def finish(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)


def _ring(radii: Sequence[float], drop: float = 0) -> list[Point]:
    """Points evenly round the origin, clockwise from the top."""
    step = math.tau / len(radii)
    return [(r * math.sin(n * step), drop - r * math.cos(n * step)) for n, r in enumerate(radii)]


_ARM = ((-0.42, -0.95), (0.42, -0.95), (0.42, -0.42))
# Each shape's corners, between -1 and 1.
SHAPES: dict[str, Sequence[Point]] = {
    "circle": _ring([0.94] * 48),
    "square": ((-0.84, -0.84), (0.84, -0.84), (0.84, 0.84), (-0.84, 0.84)),
    "triangle": ((0, -0.98), (1, 0.84), (-1, 0.84)),
    "diamond": _ring([1] * 4),
    "star": _ring([1.05, 0.56] * 5, drop=0.08),
    "heart": [
        (
            math.sin(t) ** 3,
            (5 * math.cos(2 * t) - 13 * math.cos(t) + 2 * math.cos(3 * t) + math.cos(4 * t) - 2.5)
            / 15,
        )
        for t in (n * math.tau / 64 for n in range(64))
    ],
    "clover": _ring([0.5 + 0.62 * abs(math.sin(n * math.tau / 32)) ** 0.6 for n in range(64)]),
    "hexagon": _ring([1] * 6),
    "cross": [
        (x * cos - y * sin, x * sin + y * cos)
        for cos, sin in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for x, y in _ARM
    ],
}


@lru_cache(maxsize=512)
def shape(
    name: str, size: int, fill: Colour | None, outline: Colour | None = None, stroke: float = 2
) -> Image.Image:
    """One of `SHAPES`, in a square of this size."""
    sketch, half = Sketch(size, size), size / 2
    corners = [(half + x * half, half + y * half) for x, y in SHAPES[name]]
    sketch.polygon(corners, fill, outline, stroke)
    return sketch.finish()


def token(seat: int, size: int) -> Image.Image:
    """A seat's own shape in its own colour."""
    return shape(palette.SEAT_SHAPES[seat], size, palette.SEATS[seat], palette.WELL, 1.5)


@lru_cache(maxsize=256)
def plate(
    width: int,
    height: int,
    fill: Colour | None,
    radius: int = 12,
    outline: Colour | None = None,
    stroke: int = 2,
) -> Image.Image:
    """A small rounded rectangle. `Canvas.panel` draws one of any size."""
    sketch = Sketch(width, height)
    sketch.rectangle((0, 0, width, height), fill, radius, outline, stroke)
    return sketch.finish()


@lru_cache(maxsize=384)
def card_face(
    rank: str,
    suit: str,
    width: int,
    height: int,
    ink: Colour = palette.BLACK,
    paper: Colour = palette.PAPER,
) -> Image.Image:
    """A card with its rank above its suit. With no suit, the rank is in the middle."""
    sketch = Sketch(width, height)
    edge = palette.mix(paper, palette.WELL, 0.35)
    sketch.rectangle((0, 0, width, height), paper, width / 8, edge, 1)
    rank, size = lettering.fit(rank, round(min(height * 0.4, width * 0.62)), width - 6, True)
    sketch.text((width / 2, height * (0.28 if suit else 0.5)), rank, size, ink)
    sketch.text((width / 2, height * 0.7), suit, round(min(height * 0.48, width * 0.8)), ink, False)
    return sketch.finish()


@lru_cache(maxsize=32)
def card_back(width: int, height: int, colour: Colour = palette.CARD_BACK) -> Image.Image:
    sketch = Sketch(width, height)
    trim, inset = palette.mix(colour, palette.PAPER, 0.45), width / 9
    sketch.rectangle((0, 0, width, height), colour, width / 8, palette.PAPER, max(1, width / 40))
    sketch.rectangle(
        (inset, inset, width - 2 * inset, height - 2 * inset), None, width / 16, trim, 1
    )
    lozenge = [(width * (0.5 + x / 5), height * (0.5 + y / 5)) for x, y in SHAPES["diamond"]]
    sketch.polygon(lozenge, trim)
    return sketch.finish()


@lru_cache(maxsize=1)
def pointer() -> Image.Image:
    """An arrow that points down and to the right."""
    sketch = Sketch(46, 46)
    outline = ((13, 1), (29, 17), (39, 7), (44, 44), (7, 39), (17, 29), (1, 13))
    sketch.polygon(outline, palette.MARK, palette.BLACK, 3)
    return sketch.finish()

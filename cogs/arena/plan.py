"""The arena drawn to scale: inches to pixels, terrain, and smooth lines over it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, dist, sin, tau

from PIL import Image, ImageDraw

from cogs.arena import artwork
from cogs.drawing import palette
from cogs.drawing.canvas import Canvas
from cogs.drawing.palette import Colour
from cogs.drawing.sprites import Box
from engines.arena.terrain import BASE, HEADINGS, Map, Piece, Spot, Terrain

LEFT, TOP, SIDE = 36, 32, 756
BOTTOM = TOP + SIDE
GRID_INCHES = 6

_SMOOTHING = 2
_LAYERS = (
    Terrain.DIFFICULT, Terrain.CRATER, Terrain.RAMP, Terrain.STRUCTURE, Terrain.LOW_WALL,
    Terrain.WALL,
)  # fmt: skip


def ring(centre: Spot, radius: float) -> list[Spot]:
    angles = (tau * step / 40 for step in range(41))
    return [(centre[0] + radius * cos(a), centre[1] + radius * sin(a)) for a in angles]


def _dashes(points: Sequence[Spot], length: float) -> Iterator[list[Spot]]:
    for start, end in pairwise(points):
        count = max(1, round(dist(start, end) / length))
        yield from (
            [
                (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
                for share in (n / count, (n + 0.6) / count)
            ]
            for n in range(count)
        )


@lru_cache(maxsize=32)
def _traced(
    size: tuple[int, int],
    spots: Sequence[Spot],
    stroke: int,
    dash: int,
    wash: float,
    opacity: float,
) -> Image.Image:
    """Cached, since every step of a turn shows the same ramps and the same last moves."""
    mask = Image.new("L", (size[0] * _SMOOTHING, size[1] * _SMOOTHING))
    pen = ImageDraw.Draw(mask)
    points: list[Spot] = [(x * _SMOOTHING, y * _SMOOTHING) for x, y in spots]
    if wash:
        pen.polygon(points, round(255 * wash * opacity))
    for line in _dashes(points, dash * _SMOOTHING) if dash else [points]:
        pen.line(line, round(255 * opacity), stroke * _SMOOTHING, "curve")
    return mask.reduce(_SMOOTHING)


def _shade(height: float) -> Colour:
    """The higher, the paler."""
    return palette.mix(artwork.FLOOR, artwork.ROOF, 0.15 + height / 11)


class Plan:
    def __init__(self, canvas: Canvas, arena: Map) -> None:
        self.canvas, self.arena = canvas, arena
        self.scale = SIDE / arena.size
        self.base = round(2 * BASE * self.scale)

    def at(self, spot: Spot) -> tuple[int, int]:
        return LEFT + round(spot[0] * self.scale), TOP + round(spot[1] * self.scale)

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        (x, y), (far_x, far_y) = self.at((left, top)), self.at((right, bottom))
        return x, y, far_x - x, far_y - y

    def stamp(self, sprite: Image.Image, spot: Spot) -> None:
        self.canvas.stamp(sprite, *self.at(spot))

    def trace(
        self,
        spots: Sequence[Spot],
        colour: Colour,
        stroke: int = 4,
        *,
        dash: int = 0,
        wash: float = 0,
        opacity: float = 1,
    ) -> None:
        """A line through points of the map, cut at its border. `wash` fills its inside."""
        xs, ys = zip(*map(self.at, spots), strict=True)
        left, top = max(LEFT, min(xs) - stroke), max(TOP, min(ys) - stroke)
        width = min(LEFT + SIDE, max(xs) + stroke) - left
        height = min(BOTTOM, max(ys) + stroke) - top
        points = tuple((LEFT + x * self.scale - left, TOP + y * self.scale - top) for x, y in spots)
        mask = _traced((width, height), points, stroke, dash, wash, opacity)
        self.canvas.spray(mask, left, top, colour)

    def lay_ground(self) -> None:
        canvas = self.canvas
        canvas.fill((LEFT, TOP, SIDE, SIDE), artwork.FLOOR)
        for inch in range(GRID_INCHES, self.arena.size, GRID_INCHES):
            x, y = self.at((inch, inch))
            canvas.fill((x - 1, TOP, 2, SIDE), artwork.GRID)
            canvas.fill((LEFT, y - 1, SIDE, 2), artwork.GRID)
            canvas.text(x, TOP // 2, str(inch), 22, palette.MUTED, align="centre")
            canvas.text(LEFT - 4, y, str(inch), 22, palette.MUTED, align="right")
        canvas.text(LEFT - 4, TOP // 2, "0", 22, palette.MUTED, align="right")
        canvas.text(LEFT + SIDE, TOP // 2, "N↑", 22, palette.MUTED, align="right")
        for piece in sorted(self.arena.pieces, key=lambda piece: _LAYERS.index(piece.kind)):
            box = self.box(piece.left, piece.top, piece.right, piece.bottom)
            if piece.kind is Terrain.RAMP:
                self._ramp(piece)
            else:
                terrain(canvas, piece.kind, box, piece.height)

    def _ramp(self, piece: Piece) -> None:
        """Steps that grow paler, and an arrow that points up them."""
        assert piece.rises
        (east, south), (a, b, c) = HEADINGS[piece.rises], piece.surface()
        for step in range(piece.right - piece.left if east else piece.bottom - piece.top):
            left, top = piece.left + step * abs(east), piece.top + step * abs(south)
            right, bottom = (left + 1, piece.bottom) if east else (piece.right, top + 1)
            height = a * (left + right) / 2 + b * (top + bottom) / 2 + c
            self.canvas.fill(self.box(left, top, right, bottom), _shade(height))
        x, y = (piece.left + piece.right) / 2, (piece.top + piece.bottom) / 2
        wings = [(x + side * south - east / 2, y + side * east - south / 2) for side in (-1, 1)]
        self.trace([wings[0], (x + east / 2, y + south / 2), wings[1]], palette.MUTED, 3)


def terrain(canvas: Canvas, kind: Terrain, box: Box, high: int = 0) -> None:
    """Any piece but a ramp, on the map or in its key."""
    left, top, width, height = box
    if kind is Terrain.CRATER:
        canvas.paste(artwork.crater(width), left, top)
    elif kind is Terrain.WALL:
        canvas.fill(box, artwork.WALL)
    elif kind is Terrain.STRUCTURE:
        canvas.panel(box, _shade(high), 2, palette.mix(_shade(high), palette.INK, 0.45))
        canvas.text(left + 6, top + 16, f"{high}″", 22, palette.INK, bold=True)
    elif kind is Terrain.LOW_WALL:
        canvas.fill(box, artwork.LOW_WALL)
        for along in range(10, max(width, height) - 4, 13):
            joint = (
                (left + along, top, 3, height) if width > height else (left, top + along, width, 3)
            )
            canvas.fill(joint, artwork.FLOOR)
    else:
        canvas.fill(box, artwork.MUD)
        for row, y in enumerate(range(top + 5, top + height - 3, 10)):
            for x in range(left + 3 + row % 2 * 9, left + width - 9, 18):
                canvas.fill((x, y, 8, 2), artwork.REEDS)

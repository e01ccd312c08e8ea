"""The arena drawn to scale: what is in frame, inches to pixels, terrain, and lines over it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import cos, dist, sin, tau
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.arena import artwork, colours
from cogs.arena.colours import CHALK, OUTLINE
from cogs.arena.stencils import write
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.palette import Colour, mix
from cogs.drawing.sprites import Box
from engines.arena.terrain import BASE, HEADINGS, Map, Piece, Point, Spot, Terrain

GRID_INCHES = 6
# Pixels to the inch, when less than the whole arena is shown.
_ZOOMS = (36, 28, 22)
# Inches kept in sight round what matters.
_MARGIN = 2.5
# Pixels shown past an edge, where a miniature stands out over it.
_OVERHANG = 20
_LAYERS = (
    Terrain.DIFFICULT, Terrain.CRATER, Terrain.RAMP, Terrain.STRUCTURE, Terrain.LOW_WALL,
    Terrain.WALL,
)  # fmt: skip


class Camera(NamedTuple):
    """The rows of the picture that show the map, and the pixel of the arena's top left corner."""

    top: int
    height: int
    scale: int
    origin: Point

    def shows(self, spot: Spot) -> bool:
        x, y = (
            corner + inches * self.scale for corner, inches in zip(self.origin, spot, strict=True)
        )
        return 0 <= x <= WIDTH and self.top <= y <= self.top + self.height


def whole(arena: Map, top: int = 0) -> Camera:
    scale = (WIDTH - 8) // arena.size
    side = scale * arena.size
    return Camera(top, side + 8, scale, ((WIDTH - side) // 2, top + 4))


def framing(arena: Map, top: int, height: int, spots: Sequence[Spot], needed: int = 1) -> Camera:
    """As close as shows all these spots. If nothing does, those after `needed` give way."""
    for count in range(len(spots), needed - 1, -1):
        xs, ys = zip(*spots[:count], strict=True)
        across, down = (
            min(max(each) + _MARGIN, arena.size) - max(min(each) - _MARGIN, 0) for each in (xs, ys)
        )
        scale = next((s for s in _ZOOMS if across * s <= WIDTH and down * s <= height), 0)
        if scale:
            break
    scale = scale or int(min(WIDTH / across, height / down))

    def corner(inches: Sequence[float], room: int) -> int:
        spare = room - arena.size * scale
        centred = round(room / 2 - (min(inches) + max(inches)) / 2 * scale)
        return spare // 2 if spare >= 0 else min(_OVERHANG, max(spare - _OVERHANG, centred))

    return Camera(top, height, scale, (corner(xs, WIDTH), top + corner(ys, height)))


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
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    if wash:
        pen.polygon(spots, round(255 * wash * opacity))
    if not stroke:
        return mask
    for line in _dashes(spots, dash) if dash else [list(spots)]:
        pen.line(line, round(255 * opacity), stroke, "curve")
    return mask


def _shade(height: float) -> Colour:
    """The higher, the paler."""
    return mix(mix(colours.ROOF, OUTLINE, 0.3), (226, 234, 248), height / 11)


class Plan:
    """Pieces may spill over the camera's rows, so whatever borders them is drawn afterwards."""

    def __init__(self, canvas: Canvas, arena: Map, camera: Camera | None = None) -> None:
        self.canvas, self.arena = canvas, arena
        self.camera = camera or whole(arena)
        self.top, height, self.scale, self.origin = self.camera
        self.bottom = self.top + height
        self.base = round(2 * BASE * self.scale)
        self.floor = colours.FLOORS.get(arena.name, colours.SAND)

    def at(self, spot: Spot) -> tuple[int, int]:
        left, top = self.origin
        return left + round(spot[0] * self.scale), top + round(spot[1] * self.scale)

    def spot(self, pixel: Point) -> Spot:
        return (pixel[0] - self.origin[0]) / self.scale, (pixel[1] - self.origin[1]) / self.scale

    def within(self, pixel: Point, inset: int = 0) -> Point:
        """The nearest pixel that is in frame."""
        x, y = pixel
        return min(max(x, inset), WIDTH - inset), min(max(y, self.top + inset), self.bottom - inset)

    def shows(self, spot: Spot, inset: int = 0) -> bool:
        return self.within(self.at(spot), inset) == self.at(spot)

    def box(self, left: float, top: float, right: float, bottom: float) -> Box:
        (x, y), (far_x, far_y) = self.at((left, top)), self.at((right, bottom))
        return x, y, far_x - x, far_y - y

    def stamp(self, sprite: Image.Image, spot: Spot) -> None:
        if self.shows(spot, -sprite.height // 2):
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
        pixels = [self.at(spot) for spot in spots]
        xs, ys = zip(*pixels, strict=True)
        (west, north), (east, south) = self.origin, self.at((self.arena.size,) * 2)
        left, top = self.within((max(west, min(xs) - stroke), max(north, min(ys) - stroke)))
        right, bottom = self.within((min(east, max(xs) + stroke), min(south, max(ys) + stroke)))
        if right > left and bottom > top:
            points = tuple((x - left, y - top) for x, y in pixels)
            mask = _traced((right - left, bottom - top), points, stroke, dash, wash, opacity)
            self.canvas.spray(mask, left, top, colour)

    def lay_ground(self) -> None:
        canvas, size = self.canvas, self.arena.size
        tones, marks = (self.floor, mix(self.floor, CHALK, 0.2)), range(0, size, GRID_INCHES)
        rubble = artwork.piece("rubble", self.scale, mix(self.floor, colours.MUD, 0.3))
        for x, y in product(marks, marks):
            tile = self.box(x, y, min(size, x + GRID_INCHES), min(size, y + GRID_INCHES))
            canvas.fill(tile, tones[(x + y) // GRID_INCHES % 2])
            if (x * 2 + y) % 5 == 1:
                self.stamp(rubble, (x + 1 + y % 4, y + 1 + x % 4))
        pieces = sorted(self.arena.pieces, key=lambda piece: _LAYERS.index(piece.kind))
        boxes = [self.box(piece.left, piece.top, piece.right, piece.bottom) for piece in pieces]
        for piece, (left, top, width, height) in zip(pieces, boxes, strict=True):
            if piece.kind in _LAYERS[3:]:
                reach = (2 + piece.height) * self.scale // 22
                canvas.fill((left + reach, top + reach, width, height), mix(tones[0], OUTLINE, 0.3))
        for piece, box in zip(pieces, boxes, strict=True):
            if box[1] > self.bottom or box[1] + box[3] < self.top:
                continue
            if piece.kind is Terrain.RAMP:
                self._ramp(piece)
            else:
                terrain(canvas, piece.kind, box, piece.height, self.floor)

    def rule(self) -> None:
        """Inches along the top and the left of the frame, for a typed move."""
        ink, (left, top) = mix(self.floor, OUTLINE, 0.8), self.within(self.origin)
        for inch in range(GRID_INCHES, self.arena.size, GRID_INCHES):
            x, y = self.at((inch, inch))
            for place in ((x, top + 14), (left + 18, y)):
                if self.within(place, 14) == place:
                    self.canvas.fill((place[0] - 17, place[1] - 12, 34, 24), self.floor)
                    write(self.canvas, *place, str(inch), ink, size=24, align="centre")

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
        self.trace([wings[0], (x + east / 2, y + south / 2), wings[1]], colours.HAZARD, 6)


@lru_cache(maxsize=1)
def ground(arena: Map, camera: Camera) -> Image.Image:
    """The terrain that a camera sees, which boards and the steps of a turn have in common."""
    canvas, (left, top) = Canvas(camera.height, colour=colours.FRAME), camera.origin
    Plan(canvas, arena, camera._replace(top=0, origin=(left, top - camera.top))).lay_ground()
    return canvas.image


def _block(canvas: Canvas, box: Box, colour: Colour, face: int) -> None:
    """A solid seen from above and a little to the south, with `face` pixels of its side."""
    left, top, width, height = box
    canvas.fill(box, OUTLINE)
    canvas.fill((left + 2, top + 2, width - 4, height - 4), mix(colour, OUTLINE, 0.45))
    canvas.fill((left + 2, top + 2, width - 4, height - 4 - face), mix(colour, CHALK, 0.35))
    canvas.fill((left + 5, top + 5, width - 7, height - 7 - face), colour)


def terrain(
    canvas: Canvas, kind: Terrain, box: Box, high: int = 0, floor: Colour = colours.SAND
) -> None:
    """Any piece but a ramp, on the map or in its key."""
    left, top, width, height = box
    if kind is Terrain.CRATER:
        canvas.paste(artwork.crater(width, floor), left, top)
    elif kind is Terrain.WALL:
        _block(canvas, box, colours.WALL, min(12, height // 3))
        for x in range(left + 4, left + width - 9, 14):
            canvas.fill((x, top + height - 9, 7, 5), colours.HAZARD)
    elif kind is Terrain.STRUCTURE:
        _block(canvas, box, _shade(high), 12)
        for x in range(left + 10, left + width - 16, 20):
            canvas.fill((x, top + height - 11, 10, 5), colours.SHIELDS)
        write(canvas, left + width - 7, top + 19, f"{high}″", OUTLINE, size=26, align="right")
    elif kind is Terrain.LOW_WALL:
        length = max(width, height)
        count = max(2, round(length / min(width, height) / 1.2))
        for near, far in pairwise(length * n // count for n in range(count + 1)):
            across = (left + near, top, far - near + 1, height)
            bag = across if width > height else (left, top + near, width, far - near + 1)
            canvas.panel(bag, colours.SANDBAGS, 7, OUTLINE, 2)
    else:
        canvas.panel(box, colours.MUD, 14)
        for row, y in enumerate(range(top + 9, top + height - 7, 13)):
            for x in range(left + 7 + row % 2 * 13, left + width - 18, 26):
                canvas.fill((x, y, 13, 3), mix(colours.MUD, OUTLINE, 0.4))

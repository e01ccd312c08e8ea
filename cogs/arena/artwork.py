"""The things that stand on the map, as cached sprites. Each differs in shape as well as colour."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, cos, sin

from PIL.Image import Image

from cogs.drawing import palette
from cogs.drawing.palette import Colour
from cogs.drawing.sprites import SHAPES, Point, Sketch
from engines.arena.cards import DeviceKind
from engines.arena.terrain import HEADINGS, Facing

FLOOR: Colour = (24, 40, 48)
GRID: Colour = (42, 62, 71)
WALL: Colour = (196, 204, 210)
LOW_WALL: Colour = (128, 142, 152)
MUD: Colour = (70, 56, 36)
REEDS: Colour = (122, 98, 58)
CRATER: Colour = (12, 20, 26)
RIM: Colour = (92, 104, 112)
ROOF: Colour = (112, 132, 172)
SHIELDS: Colour = (120, 200, 255)
GATE: Colour = (196, 150, 255)


def _scaled(corners: Sequence[Point], size: int, share: float = 1) -> list[Point]:
    return [(size * (1 + x * share) / 2, size * (1 + y * share) / 2) for x, y in corners]


@lru_cache(maxsize=16)
def node(size: int, awake: bool) -> Image:
    sketch, corners = Sketch(size, size), _scaled(SHAPES["hexagon"], size)
    if awake:
        sketch.polygon(corners, palette.GOLD, palette.WELL, 1.5)
        sketch.polygon(_scaled(SHAPES["hexagon"], size, 0.45), None, palette.WELL, 2)
    else:
        sketch.polygon(corners, FLOOR, palette.MUTED, 2)
        sketch.text((size / 2, size / 2 - 2), "z", size * 2 // 3, palette.MUTED)
    return sketch.finish()


@lru_cache(maxsize=8)
def repair_station(size: int) -> Image:
    sketch = Sketch(size, size)
    sketch.rectangle((1, 1, size - 2, size - 2), palette.WELL, 5, palette.GOOD, 2)
    sketch.polygon(_scaled(SHAPES["cross"], size, 0.62), palette.GOOD)
    return sketch.finish()


@lru_cache(maxsize=8)
def shield(size: int) -> Image:
    sketch = Sketch(size, size)
    outline = ((0, -1), (0.85, -0.7), (0.75, 0.35), (0, 1), (-0.75, 0.35), (-0.85, -0.7))
    sketch.polygon(_scaled(outline, size), palette.WELL, SHIELDS, 2)
    sketch.polygon(_scaled(outline, size, 0.5), SHIELDS)
    return sketch.finish()


@lru_cache(maxsize=16)
def gate(size: int, pair: int) -> Image:
    """Twins carry the same numeral."""
    sketch, half = Sketch(size, size), size / 2
    sketch.circle((half, half), half, palette.WELL, GATE, 4)
    sketch.text((half, half), ("I", "II")[pair % 2], size * 3 // 5, GATE)
    return sketch.finish()


@lru_cache(maxsize=16)
def crater(size: int) -> Image:
    sketch, half = Sketch(size, size), size / 2
    sketch.circle((half, half), half, CRATER, RIM, 3)
    sketch.circle((half, half), half * 0.6, None, palette.mix(CRATER, RIM, 0.4), 2)
    return sketch.finish()


@lru_cache(maxsize=8)
def core(size: int) -> Image:
    sketch = Sketch(size, size)
    sketch.circle((size / 2, size / 2), size / 2, palette.INK, palette.WELL, 2)
    sketch.line(_scaled(((-0.35, 0.6), (-0.35, -0.6)), size), palette.BLACK, 2.5)
    sketch.polygon(_scaled(((-0.3, -0.65), (0.65, -0.25), (-0.3, 0.15)), size), palette.RED)
    return sketch.finish()


@lru_cache(maxsize=64)
def device(kind: DeviceKind, owner: int, size: int) -> Image:
    sketch, half, colour = Sketch(size, size), size / 2, palette.SEATS[owner]
    if kind is DeviceKind.MINE:
        sketch.polygon(_scaled(SHAPES["star"], size), palette.WELL, colour, 2.5)
    elif kind is DeviceKind.TURRET:
        sketch.polygon(_scaled(SHAPES["triangle"], size), palette.WELL, colour, 3)
    else:
        for x, y in ((-0.4, 0.2), (0.4, 0.2), (0, -0.25)):
            sketch.circle((half + x * half, half + y * half), half / 2, palette.MUTED)
    sketch.circle((half, half + 2), size / 9, colour)
    return sketch.finish()


@lru_cache(maxsize=256)
def crux(seat: int, size: int, facing: Facing | None) -> Image:
    """A numbered base `size` across, with a point on the side that it faces."""
    full = size * 2 if facing else size + 6
    sketch, half, radius = Sketch(full, full), full / 2, size / 2
    for colour, margin in ((palette.WELL, 3), (palette.SEATS[seat], 0)):
        if facing:
            bearing = atan2(HEADINGS[facing][1], HEADINGS[facing][0])
            rim, tip = radius + margin, 1.65 * radius + 1.5 * margin
            corners = ((-0.95, rim), (0, tip), (0.95, rim))
            sketch.polygon(
                [(half + r * cos(bearing + a), half + r * sin(bearing + a)) for a, r in corners],
                colour,
            )
        sketch.circle((half, half), radius + margin, colour)
    sprite = sketch.finish()
    sprite.alpha_composite(numeral(seat, size), ((full - size) // 2,) * 2)
    return sprite


@lru_cache(maxsize=32)
def numeral(seat: int, size: int) -> Image:
    sketch, centre = Sketch(size, size), (size / 2, size / 2)
    sketch.circle(centre, size * 0.34, palette.SEATS[seat])
    sketch.text(centre, str(seat + 1), size * 3 // 4, palette.BLACK)
    return sketch.finish()


@lru_cache(maxsize=32)
def pin(letter: str) -> Image:
    sketch = Sketch(32, 32)
    sketch.rectangle((0, 0, 32, 32), palette.BLACK, 7, palette.INK, 2)
    sketch.text((16, 16), letter, 24, palette.INK)
    return sketch.finish()

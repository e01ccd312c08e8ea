"""The designed maps, and a generator of others.

A map is one quarter of its things, turned four times about the middle, so no edge is better.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from math import dist
from typing import NamedTuple

from engines.arena.ground import Gait, Ground
from engines.arena.terrain import (
    FACINGS,
    LOW_WALL_HEIGHT,
    WALL_HEIGHT,
    Facing,
    Map,
    Piece,
    Point,
    Terrain,
)
from engines.arena.versions import RULES, RULES_VERSION
from engines.chance import Chance

NODE_SPACING = 6
RANDOM = "random"
# Left between generated pieces, so that a base can always pass.
_LANE = 3
_TRIES = 40


def arena_size(players: int) -> int:
    return 36 if players <= 4 else 48


class Quarter(NamedTuple):
    pieces: Sequence[Piece]
    # Each becomes four nodes, and a table takes one for each player.
    nodes: Sequence[Point]
    repair_stations: Sequence[Point] = ()
    shield_generators: Sequence[Point] = ()
    gates: Sequence[Point] = ()


def wall(left: int, top: int, right: int, bottom: int) -> Piece:
    return Piece(Terrain.WALL, left, top, right, bottom, WALL_HEIGHT)


def low_wall(left: int, top: int, right: int, bottom: int) -> Piece:
    return Piece(Terrain.LOW_WALL, left, top, right, bottom, LOW_WALL_HEIGHT)


def difficult(left: int, top: int, right: int, bottom: int) -> Piece:
    return Piece(Terrain.DIFFICULT, left, top, right, bottom)


def crater(x: int, y: int, radius: int) -> Piece:
    return Piece(Terrain.CRATER, x - radius, y - radius, x + radius, y + radius)


def structure(left: int, top: int, right: int, bottom: int, height: int) -> Piece:
    return Piece(Terrain.STRUCTURE, left, top, right, bottom, height)


def ramp(left: int, top: int, right: int, bottom: int, height: int, rises: Facing) -> Piece:
    return Piece(Terrain.RAMP, left, top, right, bottom, height, rises)


# fmt: off
DESIGNS = {
    # Walls round an open floor, with a gantry in each corner.
    ("foundry", 36): Quarter(
        [structure(4, 4, 10, 9, 4), ramp(5, 9, 9, 13, 4, Facing.N), wall(17, 9, 19, 12),
         low_wall(12, 10, 15, 11), difficult(19, 1, 24, 4)],
        [(14, 7), (14, 14), (7, 7), (7, 14)],
        repair_stations=[(2, 2)], shield_generators=[(17, 2)], gates=[(12, 2)],
    ),
    ("foundry", 48): Quarter(
        [structure(4, 4, 11, 10, 4), ramp(5, 10, 9, 14, 4, Facing.N), wall(23, 10, 25, 14),
         wall(15, 12, 19, 13), low_wall(17, 22, 18, 26), difficult(25, 1, 31, 5),
         crater(17, 3, 2)],
        [(16, 8), (20, 20), (7, 7), (8, 17), (13, 22), (24, 7)],
        repair_stations=[(2, 2)], shield_generators=[(22, 2)], gates=[(12, 2)],
    ),
    # Long sight lines over mud, craters and low walls.
    ("craters", 36): Quarter(
        [crater(18, 18, 3), crater(10, 10, 2), crater(18, 5, 2), difficult(16, 9, 21, 12),
         low_wall(9, 4, 13, 5), wall(10, 13, 12, 15)],
        [(7, 14), (14, 14), (14, 7), (7, 7)],
        repair_stations=[(3, 3)], gates=[(24, 2)],
    ),
    ("craters", 48): Quarter(
        [crater(24, 24, 3), crater(11, 11, 3), crater(24, 4, 2), difficult(20, 11, 26, 15),
         low_wall(11, 4, 16, 5), low_wall(22, 18, 26, 19), wall(12, 18, 14, 21),
         difficult(2, 9, 5, 14)],
        [(8, 15), (19, 19), (15, 8), (7, 7), (14, 14), (24, 8)],
        repair_stations=[(3, 3)], gates=[(31, 2)],
    ),
    # A keep in the middle, and four towers that look down on it.
    ("citadel", 36): Quarter(
        [structure(13, 13, 23, 23, 4), ramp(16, 9, 20, 13, 4, Facing.S),
         structure(0, 0, 5, 5, 8), ramp(5, 0, 11, 4, 8, Facing.W), wall(9, 9, 11, 11),
         low_wall(20, 4, 24, 5), difficult(15, 1, 19, 4)],
        [(14, 7), (14, 14), (7, 14), (7, 7)],
        repair_stations=[(27, 2)], shield_generators=[(2, 2)],
    ),
    ("citadel", 48): Quarter(
        [structure(18, 18, 30, 30, 4), ramp(22, 14, 26, 18, 4, Facing.S),
         structure(4, 4, 10, 10, 8), ramp(10, 5, 16, 9, 8, Facing.W), wall(13, 13, 15, 15),
         low_wall(26, 5, 31, 6), difficult(19, 1, 24, 4), crater(33, 11, 2)],
        [(18, 7), (20, 20), (7, 15), (7, 7), (19, 13), (25, 9)],
        repair_stations=[(34, 2)], shield_generators=[(2, 2)], gates=[(13, 2)],
    ),
}
# fmt: on
# Without them, whoever reaches a node first has the first shot too often.
_SCREENS = {("craters", 36): [wall(15, 8, 16, 12)]}


def turned_points(size: int, points: Iterable[Point]) -> tuple[Point, ...]:
    """Each point, the one opposite it, and the other two."""
    return tuple(
        turned
        for x, y in points
        for turned in ((x, y), (size - x, size - y), (size - y, x), (y, size - x))
    )


def turned_pieces(size: int, pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    turned = []
    for piece in pieces:
        for _ in range(4):
            turned.append(piece)
            kind, left, top, right, bottom, height, rises = piece
            rises = rises and FACINGS[(FACINGS.index(rises) + 2) % 8]
            piece = Piece(kind, size - bottom, left, size - top, right, height, rises)
    return tuple(dict.fromkeys(turned))


def _whole(name: str, size: int, quarter: Quarter) -> Map:
    return Map(
        name,
        size,
        turned_pieces(size, quarter.pieces),
        *(turned_points(size, p) for p in quarter[1:]),
    )


@cache
def designed_map(name: str, players: int, rules_version: int = RULES_VERSION) -> Map:
    size = arena_size(players)
    quarter = DESIGNS[name, size]
    screens = _SCREENS.get((name, size), []) if RULES[rules_version].screened_maps else []
    pieces, nodes = [*quarter.pieces, *screens], quarter.nodes[:players]
    return _whole(name, size, quarter._replace(pieces=pieces, nodes=nodes))


def landmarks(arena: Map) -> tuple[Point, ...]:
    return (*arena.nodes, *arena.repair_stations, *arena.shield_generators, *arena.gates)


def connected(arena: Map) -> bool:
    """Whether the middle and every landmark can be stood on, and all such points walked to."""
    ground = Ground(arena)
    reached = 0
    for _, front in ground.waves(ground.set_of([arena.middle]), Gait(), strides=False):
        reached |= front
    return reached == ground.standable and all(ground.has(reached, p) for p in landmarks(arena))


def _scatter(empty: Ground, room: int, count: int, spacing: int, chance: Chance) -> list[Point]:
    """Up to `count` points whose orbits are all more than `spacing` apart."""
    size = empty.map.size
    # Nearer the middle than this, a point would be too close to its own images.
    room &= ~empty.disc(empty.map.middle, spacing * 3 // 4 + 1)
    points: list[Point] = []
    while room and len(points) < count:
        points.append(chance.pick(empty.points(room & empty.box(0, 0, size // 2, size // 2))))
        for image in turned_points(size, points[-1:]):
            room &= ~empty.disc(image, spacing)
    return points


def _sketch(kind: Terrain, size: int, chance: Chance) -> list[Piece]:
    x, y = 3 + chance.below(size - 14), 3 + chance.below(size // 2 - 3)
    long, short = 3 + chance.below(3), 1 + chance.below(2)
    if kind is Terrain.STRUCTURE:
        height = chance.pick((4, 4, 8))
        foot = y + 5 + 2 + height // 2
        roof = structure(x, y, x + 6, y + 5, height)
        return [roof, ramp(x + 1, y + 5, x + 5, foot, height, Facing.N)]
    shapes = {
        Terrain.WALL: wall(x, y, x + long, y + short),
        Terrain.LOW_WALL: low_wall(x, y, x + long, y + 1),
        Terrain.DIFFICULT: difficult(x, y, x + long + 1, y + short + 2),
        Terrain.CRATER: crater(x, y, 2),
    }
    return [shapes[kind]]


def _apart(one: Piece, other: Piece) -> bool:
    lane = _LANE if one.height and other.height else 1
    across = max(one.left - other.right, other.left - one.right)
    down = max(one.top - other.bottom, other.top - one.bottom)
    return max(across, down) >= lane


def _fits(size: int, sketch: list[Piece], placed: list[Piece], keep_clear: list[Point]) -> bool:
    images = [piece for piece in turned_pieces(size, sketch) if piece not in sketch]
    for piece in sketch:
        roof = piece._replace(
            left=piece.left + 1, top=piece.top + 1, right=piece.right - 1, bottom=piece.bottom - 1
        )
        if not all(_apart(piece, other) for other in (*placed, *images)) or any(
            piece.holds(point) and not (piece.kind is Terrain.STRUCTURE and roof.holds(point))
            for point in (keep_clear if piece.height else ())
        ):
            return False
    return True


_WANTED = (
    Terrain.STRUCTURE, Terrain.WALL, Terrain.DIFFICULT, Terrain.LOW_WALL, Terrain.CRATER,
    Terrain.WALL, Terrain.LOW_WALL, Terrain.WALL, Terrain.CRATER,
)  # fmt: skip


def random_map(players: int, chance: Chance) -> Map:
    size = arena_size(players)
    empty = Ground(Map(RANDOM, size, (), ()))
    margin = NODE_SPACING + 1
    inner = empty.box(margin, margin, size - margin, size - margin)
    while True:
        nodes = _scatter(empty, inner, players, NODE_SPACING, chance)
        if len(nodes) < players:
            continue
        keep_clear = [empty.map.middle, *turned_points(size, nodes)]
        placed: list[Piece] = []
        for kind in _WANTED[: 6 if size == arena_size(2) else None]:
            sketches = (_sketch(kind, size, chance) for _ in range(_TRIES))
            fitting = (s for s in sketches if _fits(size, s, placed, keep_clear))
            placed += turned_pieces(size, next(fitting, ()))
        room = empty.box(2, 2, size - 2, size - 2) & ~empty.spread(empty.under(placed))
        room = empty.set_of(
            point for point in empty.points(room) if all(dist(point, p) > 4 for p in keep_clear)
        )
        fixtures = [[point] for point in _scatter(empty, room, 3, 4, chance)]
        arena = _whole(RANDOM, size, Quarter(placed, nodes, *fixtures))
        if any(piece.kind is Terrain.WALL for piece in placed) and connected(arena):
            return arena

"""A map made ready for questions: heights, what a base may not overlap, and sets of points.

A set of whole-inch points is an int with one bit for each, so that a whole wavefront moves in a
few operations and takes a few hundred bytes.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist, isqrt
from typing import NamedTuple

from engines.arena.terrain import (
    BASE,
    HEADINGS,
    MODEL_HEIGHT,
    Facing,
    Map,
    Piece,
    Point,
    Terrain,
)


class Gait(NamedTuple):
    ignores_difficult: bool = False
    climbs: bool = False


class Ground:
    def __init__(self, arena: Map) -> None:
        self.map = arena
        # The border is never free, so a step of two inches cannot wrap round to another row.
        self._row = arena.size + 1
        self.walls = self._pieces(Terrain.WALL, Terrain.LOW_WALL)
        self.low_walls = self._pieces(Terrain.LOW_WALL)
        self.raised = self._pieces(Terrain.STRUCTURE, Terrain.RAMP)
        self.solids = self.walls + self.raised
        self.difficult = self._pieces(Terrain.DIFFICULT)
        self.craters = self._pieces(Terrain.CRATER)
        ramps = self._pieces(Terrain.RAMP)
        self.cliffs = tuple(cliff for piece in self.raised for cliff in _cliffs(piece, ramps))
        self._heights = {
            (x, y): a * x + b * y + c
            for piece in self.raised
            for a, b, c in [piece.surface()]
            for x in range(piece.left, piece.right + 1)
            for y in range(piece.top, piece.bottom + 1)
        }
        # Corners are whole inches, so a base overlaps a piece only if its centre is on it.
        self.inside = self.box(BASE, BASE, arena.size - BASE, arena.size - BASE)
        self.unwalled = self.inside & ~self.under(self.walls)
        self.standable = self.unwalled & ~self.under(self.cliffs)
        self.mire = self.under(self.difficult)
        self.roofs = self.under(self._pieces(Terrain.STRUCTURE)) & self.standable
        self.floor = self.standable & ~self.under(self.raised)
        # Every other point of every other row: enough to choose among.
        line = self.set_of((x, 1) for x in range(1, arena.size, 2))
        self.sparse = sum(line << y * self._row for y in range(0, arena.size, 2))
        self.hollows = self.set_of(
            point
            for crater in self.craters
            for point in self.points(self.under([crater]))
            if crater.holds(point)
        )

    def _pieces(self, *kinds: Terrain) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.map.pieces if piece.kind in kinds)

    def height(self, point: Point) -> float:
        return self._heights.get(point, 0)

    def level(self, one: Point, other: Point) -> bool:
        """Whether models there are on the same level: neither is above the other's head."""
        return abs(self.height(one) - self.height(other)) < MODEL_HEIGHT

    def obstacles(self, gait: Gait) -> tuple[Piece, ...]:
        return self.walls if gait.climbs else self.walls + self.cliffs

    # Sets of points

    def set_of(self, points: Iterable[Point]) -> int:
        found = 0
        for x, y in points:
            found |= 1 << y * self._row + x
        return found

    def has(self, points: int, point: Point) -> bool:
        x, y = point
        return 0 <= x < self._row and y >= 0 and bool(points >> y * self._row + x & 1)

    def points(self, points: int) -> list[Point]:
        found = []
        while points:
            bit = points.bit_length() - 1
            points ^= 1 << bit
            found.append((bit % self._row, bit // self._row))
        return found

    def box(self, left: int, top: int, right: int, bottom: int) -> int:
        size = self.map.size
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, size), min(bottom, size)
        if left > right:
            return 0
        line = (1 << right + 1) - (1 << left)
        return sum(line << y * self._row for y in range(top, bottom + 1))

    def under(self, pieces: Iterable[Piece]) -> int:
        covered = 0
        for piece in pieces:
            covered |= self.box(piece.left, piece.top, piece.right, piece.bottom)
        return covered

    def disc(self, centre: Point, radius: int) -> int:
        return _disc(self.map.size, centre, radius)

    def crowded(self, bases: Iterable[Point]) -> int:
        """The points where a base would overlap one of these."""
        return self.spread(self.set_of(bases))

    def spread(self, points: int) -> int:
        """The points, and their eight neighbours."""
        points |= points << 1 | points >> 1
        return points | points << self._row | points >> self._row

    def nearest(self, points: int, goal: Point) -> Point:
        """A point of a set, which must not be empty, in the smallest square round the goal."""
        far = self.map.size - BASE
        square = self.set_of([(min(max(goal[0], BASE), far), min(max(goal[1], BASE), far))])
        while not square & points:
            square = self.spread(square) & self.inside
        return min(self.points(square & points), key=lambda point: dist(point, goal))

    def waves(
        self, start: int, gait: Gait, bases: Iterable[Point] = (), strides: bool = True
    ) -> Iterator[tuple[float, int]]:
        """Ever farther sets of points, each with inches that are surely enough to reach it.

        Only steps between whole inches are tried, so `paths.shortest` may find a shorter way.
        """
        free = (self.unwalled if gait.climbs else self.standable) & ~self.crowded(bases)
        easy = free if gait.ignores_difficult else free & ~self.mire
        steps = _steps(self._row, free, easy, strides)
        fronts = {0: start}
        while fronts:
            quarters = min(fronts)
            front = fronts.pop(quarters) & free
            if not front:
                continue
            free ^= front
            yield quarters / 4, front
            for cost, moves in steps:
                landed = 0
                for shift, forward, backward in moves:
                    landed |= (front & forward) << shift | (front & backward) >> shift
                if landed := landed & free:
                    fronts[quarters + cost] = fronts.get(quarters + cost, 0) | landed


# A step's length in quarter inches, rounded up, and its directions, of which each has an opposite.
_STEPS = (
    (4, ((1, 0), (0, 1))),
    (6, ((1, 1), (-1, 1))),
    (9, ((2, 1), (-2, 1), (1, 2), (-1, 2))),
)


@lru_cache(maxsize=64)
def _steps(
    row: int, free: int, easy: int, strides: bool
) -> list[tuple[int, list[tuple[int, int, int]]]]:
    """By cost: each step's shift, and the points from which it can be made either way."""
    steps = []
    for cost, directions in _STEPS if strides else _STEPS[:2]:
        cheap, dear = [], []
        for east, south in directions:
            clear, dry = free, easy
            for y in range(south + 1):
                for x in range(min(east, 0), max(east, 0) + 1):
                    offset = y * row + x
                    clear &= free >> offset if offset >= 0 else free << -offset
                    dry &= easy >> offset if offset >= 0 else easy << -offset
            shift = south * row + east
            cheap.append((shift, dry, dry << shift))
            if wet := clear & ~dry:
                dear.append((shift, wet, wet << shift))
        steps.append((cost, cheap))
        if dear:
            steps.append((2 * cost, dear))
    return steps


@lru_cache(maxsize=4096)
def _disc(size: int, centre: Point, radius: int) -> int:
    x, y = centre
    points = 0
    for row in range(max(y - radius, 0), min(y + radius, size) + 1):
        half = isqrt(radius**2 - (row - y) ** 2)
        line = (1 << min(x + half, size) + 1) - (1 << max(x - half, 0))
        points |= line << row * (size + 1)
    return points


def _side(piece: Piece, facing: Facing) -> Piece:
    east, south = HEADINGS[facing]
    if east:
        x = piece.right if east > 0 else piece.left
        return piece._replace(left=x, right=x)
    y = piece.bottom if south > 0 else piece.top
    return piece._replace(top=y, bottom=y)


def _cliffs(piece: Piece, ramps: Iterable[Piece]) -> list[Piece]:
    """Its sheer sides as lines: both flanks of a ramp, or a structure's rim less its ramps."""
    if piece.rises:
        flanks = (Facing.N, Facing.S) if HEADINGS[piece.rises][0] else (Facing.E, Facing.W)
        return [_side(piece, facing) for facing in flanks]
    sides = [_side(piece, facing) for facing in (Facing.N, Facing.E, Facing.S, Facing.W)]
    for head in [_side(ramp, ramp.rises) for ramp in ramps if ramp.rises]:
        for side in list(sides):
            if side.holds((head.left, head.top)) and side.holds((head.right, head.bottom)):
                sides.remove(side)
                sides.append(side._replace(right=head.left, bottom=head.top))
                sides.append(side._replace(left=head.right, top=head.bottom))
    return sides


@lru_cache(maxsize=48)
def ground_of(arena: Map) -> Ground:
    return Ground(arena)

"""The shortest way for a base, at any angle, round obstacles and through difficult terrain.

A shortest path bends only where it rounds a corner or another base, or crosses the border of
difficult terrain. This is A* over such bends. A quarter circle is rounded in three, which makes
it 2.3% too long at worst, and a border can be crossed at every half inch (every quarter, on a
short way).
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import cos, dist, inf, radians, sin
from typing import NamedTuple, TypeAlias

from engines.arena.ground import Gait, Ground
from engines.arena.terrain import BASE, HAIR, Piece, Point, Spot

_SHORT_WAY = 4
_HALF_BEND = radians(15)
_SLANT = sin(_HALF_BEND) + 1e-6
_OUTWARD = [(cos(radians(angle)), sin(radians(angle))) for angle in range(15, 360, 30)]

# Where a path may bend, and the direction away from what it rounds: (0, 0) on a border.
_Bend: TypeAlias = tuple[Spot, Spot]


class Route(NamedTuple):
    cost: float
    path: tuple[Spot, ...]


def share_inside(
    start: Spot, end: Spot, left: float, top: float, right: float, low: float
) -> float:
    """How much of a segment, from 0 to 1, is strictly inside a rectangle."""
    enters, leaves = 0.0, 1.0
    for origin, run, least, most in (
        (start[0], end[0] - start[0], left, right),
        (start[1], end[1] - start[1], top, low),
    ):
        if run:
            near, far = (least - origin) / run, (most - origin) / run
            if run < 0:
                near, far = far, near
            if near > enters:
                enters = near
            if far < leaves:
                leaves = far
            if enters >= leaves:
                return 0.0
        elif not least < origin < most:
            return 0.0
    return leaves - enters


def passes_within(start: Spot, end: Spot, centre: Spot, radius: float) -> bool:
    run_x, run_y = end[0] - start[0], end[1] - start[1]
    x, y = centre[0] - start[0], centre[1] - start[1]
    along = (x * run_x + y * run_y) / (run_x * run_x + run_y * run_y or 1)
    along = 0 if along < 0 else 1 if along > 1 else along
    return (x - along * run_x) ** 2 + (y - along * run_y) ** 2 < radius * radius - HAIR


def obstacle_between(
    start: Spot, end: Spot, obstacles: Sequence[Piece], bases: Sequence[Point]
) -> Piece | Point | None:
    """Something that a base would overlap on the straight way."""
    west, east = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
    north, south = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
    room = BASE - HAIR
    west, east, north, south = west - room, east + room, north - room, south + room
    for piece in obstacles:
        _, left, top, right, bottom, _, _ = piece
        if left >= east or right <= west or top >= south or bottom <= north:
            continue
        if (
            share_inside(start, end, left - room, top, right + room, bottom)
            or share_inside(start, end, left, top - room, right, bottom + room)
            or any(passes_within(start, end, corner, BASE) for corner in _corners(piece))
        ):
            return piece
    return next((base for base in bases if passes_within(start, end, base, 2 * BASE)), None)


def _toll(start: Spot, end: Spot, difficult: Sequence[Piece]) -> float:
    """The straight way's cost: inches in difficult terrain count twice."""
    share = 1.0
    for _, left, top, right, bottom, _, _ in difficult:
        share += share_inside(start, end, left, top, right, bottom)
    return dist(start, end) * share


def _corners(piece: Piece) -> tuple[Point, ...]:
    """In the order of the quarters of `_OUTWARD`."""
    _, left, top, right, bottom, _, _ = piece
    return (right, bottom), (left, bottom), (left, top), (right, top)


def _round(centre: Point, radius: int, outward: Sequence[Spot]) -> Iterator[_Bend]:
    reach = radius / cos(_HALF_BEND)
    for x, y in outward:
        yield (centre[0] + reach * x, centre[1] + reach * y), (x, y)


def _bends(
    obstacles: Sequence[Piece], bases: Sequence[Point], difficult: Sequence[Piece], per_inch: int
) -> Iterator[_Bend]:
    for piece in obstacles:
        for quarter, corner in enumerate(_corners(piece)):
            yield from _round(corner, BASE, _OUTWARD[3 * quarter : 3 * quarter + 3])
    for base in bases:
        yield from _round(base, 2 * BASE, _OUTWARD)
    for _, left, top, right, bottom, _, _ in difficult:
        for step in range(per_inch * left, per_inch * right + 1):
            yield (step / per_inch, top), (0, 0)
            yield (step / per_inch, bottom), (0, 0)
        for step in range(per_inch * top + 1, per_inch * bottom):
            yield (left, step / per_inch), (0, 0)
            yield (right, step / per_inch), (0, 0)


def _near(pieces: Sequence[Piece], start: Point, goal: Point, limit: float) -> list[Piece]:
    """The pieces that a path no longer than `limit` could touch."""
    x, y, reach = (start[0] + goal[0]) / 2, (start[1] + goal[1]) / 2, limit / 2 + 2 * BASE
    return [
        piece
        for piece in pieces
        if piece.left - reach < x < piece.right + reach
        and piece.top - reach < y < piece.bottom + reach
    ]


@lru_cache(maxsize=2048)
def shortest(
    ground: Ground,
    gait: Gait,
    start: Point,
    goal: Point,
    bases: tuple[Point, ...] = (),
    limit: float = inf,
) -> Route | None:
    """The cheapest route between two legal points, if one costs no more than `limit`."""
    limit += HAIR
    if dist(start, goal) > limit:
        return None
    obstacles = _near(ground.obstacles(gait), start, goal, limit)
    difficult = [] if gait.ignores_difficult else _near(ground.difficult, start, goal, limit)
    if not obstacle_between(start, goal, obstacles, bases):
        straight = _toll(start, goal, difficult)
        if straight == dist(start, goal):
            return Route(straight, (start, goal))
        limit = min(limit, straight + HAIR)
    far = ground.map.size - BASE + HAIR
    every = _bends(obstacles, bases, difficult, 4 if dist(start, goal) < _SHORT_WAY else 2)
    bends = [
        (spot, outward, dist(spot, goal))
        for spot, outward in dict.fromkeys([(goal, (0, 0)), *every])
        if dist(start, spot) + dist(spot, goal) <= limit
        and BASE - HAIR <= spot[0] <= far
        and BASE - HAIR <= spot[1] <= far
    ]
    # A leg is queued at its bare length, and only looked at closely if it comes to the front.
    queue: list[tuple[float, bool, float, tuple[Spot, ...], Spot]]
    queue = [(0, False, 0, (start,), (0, 0))]
    settled: set[_Bend] = set()
    while queue:
        estimate, unchecked, cost, path, outward = heappop(queue)
        here = path[-1]
        if (here, outward) in settled:
            continue
        if unchecked:
            if obstacle_between(path[-2], here, obstacles, bases):
                continue
            if extra := _toll(path[-2], here, difficult) - dist(path[-2], here):
                if estimate + extra <= limit:
                    heappush(queue, (estimate + extra, False, cost + extra, path, outward))
                continue
        if here == goal:
            return Route(cost, path)
        settled.add((here, outward))
        for spot, beyond, remaining in bends:
            leg = dist(here, spot)
            if cost + leg + remaining > limit or (spot, beyond) in settled:
                continue
            x, y = spot[0] - here[0], spot[1] - here[1]
            # A taut path only ever grazes what it rounds.
            slant = _SLANT * leg
            if (
                -slant <= x * outward[0] + y * outward[1] <= slant
                and -slant <= x * beyond[0] + y * beyond[1] <= slant
            ):
                heappush(queue, (cost + leg + remaining, True, cost + leg, (*path, spot), beyond))
    return None

"""Where scenery may be placed [1.2].

No placement can spoil a game. Solid obstacles leave a lane round themselves, so all open ground
stays joined, every edge stays free, and every ramp can be reached. And nothing may be placed
unless the nodes still owed, by anyone, can be shown to fit afterwards.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from engines.arena.ground import Ground, ground_of
from engines.arena.maps import NODE_SPACING, landmarks
from engines.arena.reasons import Misplaced, Reason
from engines.arena.scenery import OBSTACLES, Scenery, pieces_of, points_of
from engines.arena.terrain import BASE, Map, Piece, Point
from engines.errors import IllegalMove

# Between a solid obstacle and another, an edge or an objective. A base is 2 inches across.
LANE = 3
# A station or a gate is more than this from any other, and from a node.
FIXTURE_SPACING = 3


class Site(NamedTuple):
    """All that decides where things may go."""

    map: Map
    # Nodes that have still to be placed, by all the players together.
    owed: int
    objectives: tuple[Point, ...] = ()


def _fixtures(arena: Map) -> tuple[Point, ...]:
    return (*arena.repair_stations, *arena.shield_generators, *arena.gates)


@cache
def grid_of(size: int) -> Ground:
    """For sets of points, which depend only on the arena's size."""
    return ground_of(Map("", size, (), ()))


def _discs(grid: Ground, centres: Iterable[Point], radius: int) -> int:
    covered = 0
    for centre in centres:
        covered |= grid.disc(centre, radius)
    return covered


def _bounds(pieces: Iterable[Piece]) -> tuple[int, int, int, int]:
    _, lefts, tops, rights, bottoms, _, _ = zip(*pieces, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _obstacle_rules(site: Site, scenery: Scenery) -> Iterator[tuple[Misplaced, int, int]]:
    arena, grid, shape = site.map, grid_of(site.map.size), pieces_of(scenery)
    solid = bool(shape[0].height)

    def nearer_than(inches: int, boxes: Iterable[tuple[int, ...]]) -> int:
        """The points at which the shape would leave a smaller gap to one of the boxes."""
        more, near = inches - 1, 0
        for left, top, right, bottom in boxes:
            for own in shape:
                near |= grid.box(
                    left - own.right - more,
                    top - own.bottom - more,
                    right - own.left + more,
                    bottom - own.top + more,
                )
        return near

    (left, top, right, bottom), rim = _bounds(shape), LANE if solid else 0
    within = grid.box(rim - left, rim - top, arena.size - rim - right, arena.size - rim - bottom)
    yield Misplaced.NEAR_EDGE if solid else Misplaced.OVER_THE_EDGE, rim, ~within
    yield Misplaced.OVERLAPS, 0, nearer_than(0, (piece[1:5] for piece in arena.pieces))
    if solid:
        solids = (piece[1:5] for piece in arena.pieces if piece.height)
        yield Misplaced.NEAR_OBSTACLE, LANE, nearer_than(LANE, solids)
        yield Misplaced.COVERS_LANDMARK, 0, nearer_than(BASE, (at * 2 for at in landmarks(arena)))
        yield Misplaced.NEAR_OBJECTIVE, LANE, nearer_than(LANE, (at * 2 for at in site.objectives))


def _landmark_rules(site: Site, scenery: Scenery) -> Iterator[tuple[Misplaced, int, int]]:
    arena, grid = site.map, grid_of(site.map.size)
    node, far = scenery is Scenery.NODE, arena.size - NODE_SPACING - 1
    if node:
        inner = grid.box(NODE_SPACING + 1, NODE_SPACING + 1, far, far)
        yield Misplaced.NODE_NEAR_EDGE, NODE_SPACING, ~inner
        yield Misplaced.NEAR_NODE, NODE_SPACING, _discs(grid, arena.nodes, NODE_SPACING)
    yield Misplaced.OVERLAPS, 0, grid.under(piece for piece in arena.pieces if piece.height)
    others = _fixtures(arena) + (() if node else arena.nodes)
    yield Misplaced.NEAR_LANDMARK, FIXTURE_SPACING, _discs(grid, others, FIXTURE_SPACING)
    if scenery is Scenery.GATE:
        # A gate would throw off whoever stopped there. Nearer the middle, it would touch its twin.
        yield Misplaced.NEAR_OBJECTIVE, LANE, _discs(grid, site.objectives, LANE)
        yield (
            Misplaced.NEAR_LANDMARK,
            FIXTURE_SPACING,
            grid.disc(arena.middle, FIXTURE_SPACING // 2),
        )


@lru_cache(maxsize=256)
def _rules(site: Site, scenery: Scenery) -> tuple[tuple[Misplaced, int, int], ...]:
    """Each rule's refusal, its figure in inches, and the set of points that break it."""
    return tuple((_obstacle_rules if scenery in OBSTACLES else _landmark_rules)(site, scenery))


@lru_cache(maxsize=256)
def spaced(site: Site, scenery: Scenery) -> int:
    """The points that keep the distances. Some may yet leave too little room for nodes."""
    grid = grid_of(site.map.size)
    free = grid.inside
    for _, _, broken in _rules(site, scenery):
        free &= ~broken
    if scenery is Scenery.GATE:
        free &= grid.set_of(points_of(site.map, scenery, at)[1] for at in grid.points(free))
    return free


@cache
def _sweeps(size: int) -> list[list[int]]:
    """Ways of going over the nodes' part of an arena, a strip at a time."""
    grid, lines = grid_of(size), range(NODE_SPACING + 1, size - NODE_SPACING)
    rows = [grid.box(0, y, size, y) for y in lines]
    columns = [grid.box(x, 0, x, size) for x in lines]
    rings = [grid.box(n, n, size - n, size - n) for n in lines[: len(lines) // 2 + 1]]
    rings = [ring & ~inner for ring, inner in zip(rings, [*rings[1:], 0], strict=True)]
    return [rows, columns, rows[::-1], columns[::-1], rings]


def _fit(size: int, room: int, wanted: int) -> bool:
    """Whether some sweep, taking each point that is still free, finds room for so many nodes.

    Once a sweep does, a node on its first point leaves the same sweep room for the rest. So there
    is always a legal place for the next node.
    """
    grid = grid_of(size)
    for sweep in _sweeps(size):
        for backward in (False, True):
            free, left = room, wanted
            for strip in sweep:
                while left > 0 and (found := free & strip):
                    bit = (found if backward else found & -found).bit_length() - 1
                    y, x = divmod(bit, size + 1)
                    free &= ~grid.disc((x, y), NODE_SPACING)
                    left -= 1
                if left <= 0:
                    return True
    return False


def leaves_room(site: Site, scenery: Scenery, at: Point) -> bool:
    arena, grid = site.map, grid_of(site.map.size)
    if scenery is Scenery.NODE:
        taken = grid.disc(at, NODE_SPACING)
    elif scenery in OBSTACLES:
        taken = grid.under(piece for piece in pieces_of(scenery, at) if piece.height)
    else:
        taken = _discs(grid, points_of(arena, scenery, at), FIXTURE_SPACING)
    room = spaced(site, Scenery.NODE)
    owed = site.owed - (scenery is Scenery.NODE)
    return not room & taken or _fit(arena.size, room & ~taken, owed)


def fits(site: Site, scenery: Scenery, at: Point) -> bool:
    grid = grid_of(site.map.size)
    return grid.has(spaced(site, scenery), at) and leaves_room(site, scenery, at)


def check_place(site: Site, scenery: Scenery, at: Point) -> None:
    size, grid = site.map.size, grid_of(site.map.size)
    if not all(BASE <= inches <= size - BASE for inches in at):
        raise IllegalMove(Reason.OFF_THE_MAP, point=at, size=size)
    for point in points_of(site.map, scenery, at):
        for reason, limit, broken in _rules(site, scenery):
            if not grid.has(broken, point):
                continue
            if point != at:
                raise IllegalMove(Misplaced.TWIN_BLOCKED, point=point)
            raise IllegalMove(reason, limit=limit)
    if not leaves_room(site, scenery, at):
        raise IllegalMove(Misplaced.NO_ROOM_LEFT)

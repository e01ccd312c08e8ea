"""A scenario's own map, checked so that every game on it can be played out."""

from collections.abc import Iterable
from math import dist

from engines.arena import maps
from engines.arena.fields import BadScenario, Fields, Place
from engines.arena.ground import Gait, Ground, ground_of
from engines.arena.reasons import ScenarioFault
from engines.arena.scenario import USUAL_SIZE
from engines.arena.terrain import BASE, EDGES, HEADINGS, Facing, Map, Piece, Point, Terrain

# Each limit counts the copies that `mirrored` makes.
MOST_PIECES = 48
# Paths are slow to find through it.
MOST_DIFFICULT = 8
LANDMARKS = {"nodes": 24, "repair_stations": 8, "shield_generators": 8, "gates": 4}
_COMPASS = dict(zip(("north", "east", "south", "west"), EDGES, strict=True))
_NEEDS = {
    Terrain.CRATER: ("at", "radius"),
    Terrain.STRUCTURE: ("from", "to", "height"),
    Terrain.RAMP: ("from", "to", "height", "rises"),
}
_TERRAIN_FIELDS = ("kind", "from", "to", "height", "rises", "at", "radius")
_FLAT = {
    Terrain.WALL: maps.wall,
    Terrain.LOW_WALL: maps.low_wall,
    Terrain.DIFFICULT: maps.difficult,
}
# A base needs a point between a ramp's two flanks, or a roof's two rims.
_NARROWEST_WAY = 2


def _piece(fields: Fields, size: int) -> Piece:
    kind = Terrain(fields.word("kind", [kind.value for kind in Terrain]))
    for field in _TERRAIN_FIELDS[1:]:
        if field in fields and field not in _NEEDS.get(kind, ("from", "to")):
            raise fields.fault(ScenarioFault.NOT_FOR_KIND, field, kind=kind.value)
    if kind is Terrain.CRATER:
        radius = fields.number("radius", 1, 6, 2)
        return maps.crater(*fields.point("at", size, margin=radius), radius)
    corners = fields.point("from", size, margin=0), fields.point("to", size, margin=0)
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    least = 1 if kind in _FLAT else _NARROWEST_WAY
    if min(right - left, bottom - top) < least:
        raise fields.fault(ScenarioFault.TOO_THIN, "to", least=least)
    if kind in _FLAT:
        return _FLAT[kind](left, top, right, bottom)
    height = int(fields.word("height", ("4", "8"), "4"))
    if kind is Terrain.STRUCTURE:
        return maps.structure(left, top, right, bottom, height)
    return maps.ramp(
        left, top, right, bottom, height, _COMPASS[fields.word("rises", tuple(_COMPASS))]
    )


def _overlap(one: Piece, other: Piece) -> bool:
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    # Walls may cross, to make a corner.
    return min(across, down) > 0 and not {one.kind, other.kind} <= {Terrain.WALL, Terrain.LOW_WALL}


def _leads_up(ramp: Piece, pieces: Iterable[Piece]) -> bool:
    """Whether the whole of its head meets a structure of its height."""
    east, south = HEADINGS[ramp.rises or Facing.N]
    xs = {1: [ramp.right], -1: [ramp.left], 0: [ramp.left, ramp.right]}[east]
    ys = {1: [ramp.bottom], -1: [ramp.top], 0: [ramp.top, ramp.bottom]}[south]
    return any(
        (roof.kind, roof.height) == (Terrain.STRUCTURE, ramp.height)
        and all(roof.holds((x, y)) for x in xs for y in ys)
        for roof in pieces
    )


def _terrain(top: Fields, size: int, mirrored: bool) -> tuple[Piece, ...]:
    placed: dict[Piece, Fields] = {}
    for fields in top.tables("terrain", _TERRAIN_FIELDS):
        written = _piece(fields, size)
        for piece in maps.turned_pieces(size, [written]) if mirrored else [written]:
            for other, earlier in placed.items():
                if other != piece and _overlap(piece, other):
                    corner = max(piece.left, other.left), max(piece.top, other.top)
                    number = earlier.place.number or 1
                    raise fields.fault(ScenarioFault.OVERLAP, "", number=number, point=corner)
            placed.setdefault(piece, fields)
        if len(placed) > MOST_PIECES:
            raise fields.fault(ScenarioFault.TOO_MANY, "", limit=MOST_PIECES)
        if sum(piece.kind is Terrain.DIFFICULT for piece in placed) > MOST_DIFFICULT:
            raise fields.fault(ScenarioFault.TOO_MANY, "kind", limit=MOST_DIFFICULT)
    for piece, fields in placed.items():
        if piece.kind is Terrain.RAMP and not _leads_up(piece, placed):
            raise fields.fault(ScenarioFault.RAMP_TO_NOWHERE, "rises", height=piece.height)
    return tuple(placed)


def _check_ways(ground: Ground) -> None:
    """Six Cruxes fit along any edge, and none can land where it could never leave."""
    arena, free = ground.map, ground.points(ground.standable)
    for edge in EDGES:
        if sum(arena.inches_from(edge, point) == BASE for point in free) < arena.size // 2:
            raise BadScenario(ScenarioFault.EDGE_BLOCKED, Place("terrain"), edge=edge)
    left, regions = ground.standable, []
    while left:
        waves = ground.waves(left & -left, Gait(), strides=False)
        regions.append(sum(front for _, front in waves))
        left &= ~regions[-1]
    if len(regions) > 1:
        point = min(ground.points(min(regions, key=int.bit_count)))
        raise BadScenario(ScenarioFault.CUT_OFF, Place("terrain"), point=point)


def check_footing(fields: Fields, field: str, arena: Map, point: Point) -> None:
    ground = ground_of(arena)
    if not ground.has(ground.standable, point):
        raise fields.fault(ScenarioFault.BLOCKED, field, point=point)


def read_map(top: Fields, name: str) -> Map:
    fields = top.table("map", ("size", "mirrored", *LANDMARKS))
    size = int(fields.word("size", ("36", "48"), str(USUAL_SIZE)))
    mirrored = fields.flag("mirrored", False)
    bare = Map(name, size, _terrain(top, size, mirrored), ())
    _check_ways(ground_of(bare))
    landmarks: list[tuple[Point, ...]] = []
    taken: list[Point] = []
    for field, limit in LANDMARKS.items():
        points = tuple(fields.points(field, size, needed=field == "nodes"))
        if mirrored:
            points = tuple(dict.fromkeys(maps.turned_points(size, points)))
        if len(points) > limit:
            raise fields.fault(ScenarioFault.TOO_MANY, field, limit=limit)
        for point in points:
            check_footing(fields, field, bare, point)
            for other in (other for other in taken if dist(other, point) < 2 * BASE):
                raise fields.fault(ScenarioFault.CROWDED, field, point=point, other=other)
            taken.append(point)
        landmarks.append(points)
    arena = Map(name, size, bare.pieces, *landmarks)
    if len(arena.gates) % 2:
        raise fields.fault(ScenarioFault.LONE_GATE, "gates")
    return arena

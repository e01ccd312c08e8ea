"""What a player can place [1.2], and the shape of each thing round the point that names it."""

from enum import StrEnum

from engines.arena.terrain import LOW_WALL_HEIGHT, WALL_HEIGHT, Facing, Map, Piece, Point, Terrain


class Scenery(StrEnum):
    # Lying from east to west, or from north to south.
    WALL_EW = "wall-ew"
    WALL_NS = "wall-ns"
    LOW_WALL_EW = "low-wall-ew"
    LOW_WALL_NS = "low-wall-ns"
    DIFFICULT = "difficult"
    CRATER = "crater"
    # By the side that its ramp is on.
    STRUCTURE_N = "structure-n"
    STRUCTURE_E = "structure-e"
    STRUCTURE_S = "structure-s"
    STRUCTURE_W = "structure-w"
    NODE = "node"
    REPAIR = "repair"
    GENERATOR = "generator"
    # Its twin stands opposite, across the middle.
    GATE = "gate"


_ROOF = Piece(Terrain.STRUCTURE, -3, -3, 3, 3, 4)
_SHAPES = {
    Scenery.WALL_EW: (Piece(Terrain.WALL, -2, -1, 2, 1, WALL_HEIGHT),),
    Scenery.WALL_NS: (Piece(Terrain.WALL, -1, -2, 1, 2, WALL_HEIGHT),),
    Scenery.LOW_WALL_EW: (Piece(Terrain.LOW_WALL, -2, 0, 2, 1, LOW_WALL_HEIGHT),),
    Scenery.LOW_WALL_NS: (Piece(Terrain.LOW_WALL, 0, -2, 1, 2, LOW_WALL_HEIGHT),),
    Scenery.DIFFICULT: (Piece(Terrain.DIFFICULT, -3, -2, 3, 2),),
    Scenery.CRATER: (Piece(Terrain.CRATER, -2, -2, 2, 2),),
    Scenery.STRUCTURE_N: (_ROOF, Piece(Terrain.RAMP, -2, -7, 2, -3, 4, Facing.S)),
    Scenery.STRUCTURE_E: (_ROOF, Piece(Terrain.RAMP, 3, -2, 7, 2, 4, Facing.W)),
    Scenery.STRUCTURE_S: (_ROOF, Piece(Terrain.RAMP, -2, 3, 2, 7, 4, Facing.N)),
    Scenery.STRUCTURE_W: (_ROOF, Piece(Terrain.RAMP, -7, -2, -3, 2, 4, Facing.E)),
}
OBSTACLES = tuple(_SHAPES)
FIXTURES = (Scenery.REPAIR, Scenery.GENERATOR, Scenery.GATE)
_FIELDS = {
    Scenery.NODE: "nodes",
    Scenery.REPAIR: "repair_stations",
    Scenery.GENERATOR: "shield_generators",
    Scenery.GATE: "gates",
}


def pieces_of(scenery: Scenery, at: Point = (0, 0)) -> tuple[Piece, ...]:
    """None, unless it is an obstacle."""
    x, y = at
    return tuple(
        p._replace(left=p.left + x, top=p.top + y, right=p.right + x, bottom=p.bottom + y)
        for p in _SHAPES.get(scenery, ())
    )


def points_of(arena: Map, scenery: Scenery, at: Point) -> tuple[Point, ...]:
    """Where it stands: a gate is in two places."""
    return (at, (arena.size - at[0], arena.size - at[1])) if scenery is Scenery.GATE else (at,)


def with_scenery(arena: Map, scenery: Scenery, at: Point) -> Map:
    if scenery in OBSTACLES:
        return arena._replace(pieces=arena.pieces + pieces_of(scenery, at))
    field = _FIELDS[scenery]
    return arena._replace(**{field: getattr(arena, field) + points_of(arena, scenery, at)})

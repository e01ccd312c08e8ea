"""What stands in an arena. Lengths are inches: x runs east and y south from the top left."""

from enum import StrEnum
from math import atan2, dist, pi
from typing import NamedTuple, TypeAlias

# Models stand on whole inches. Paths bend anywhere.
Point: TypeAlias = tuple[int, int]
Spot: TypeAlias = tuple[float, float]

# The radius of a base, and of a node, station, gate or device.
BASE = 1
MODEL_HEIGHT = 2
WALL_HEIGHT = 8
LOW_WALL_HEIGHT = 1
# Absorbs rounding where a length meets its limit exactly.
HAIR = 1e-9


class Facing(StrEnum):
    N = "n"
    NE = "ne"
    E = "e"
    SE = "se"
    S = "s"
    SW = "sw"
    W = "w"
    NW = "nw"


FACINGS = tuple(Facing)
EDGES = FACINGS[::2]
HEADINGS: dict[Facing, Point] = dict(
    zip(
        FACINGS, [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)], strict=True
    )
)


class Terrain(StrEnum):
    WALL = "wall"
    LOW_WALL = "low wall"
    DIFFICULT = "difficult"
    # The circle that fits its square.
    CRATER = "crater"
    STRUCTURE = "structure"
    RAMP = "ramp"


class Piece(NamedTuple):
    """A rectangle of terrain. A ramp climbs from the ground to `height`, heading `rises`."""

    kind: Terrain
    left: int
    top: int
    right: int
    bottom: int
    height: int = 0
    rises: Facing | None = None

    def holds(self, spot: Spot) -> bool:
        if self.kind is Terrain.CRATER:
            centre = ((self.left + self.right) / 2, (self.top + self.bottom) / 2)
            return dist(spot, centre) <= (self.right - self.left) / 2
        return self.left <= spot[0] <= self.right and self.top <= spot[1] <= self.bottom

    def surface(self) -> tuple[float, float, float]:
        """(a, b, c) such that its upper face is a·x + b·y + c inches high."""
        if self.rises is None:
            return 0, 0, self.height
        east, south = HEADINGS[self.rises]
        slope = self.height / (self.right - self.left if east else self.bottom - self.top)
        foot_x = self.left if east > 0 else self.right
        foot_y = self.top if south > 0 else self.bottom
        return slope * east, slope * south, -slope * (east * foot_x + south * foot_y)


class Map(NamedTuple):
    name: str
    size: int
    pieces: tuple[Piece, ...]
    nodes: tuple[Point, ...]
    repair_stations: tuple[Point, ...] = ()
    shield_generators: tuple[Point, ...] = ()
    # Gates 0 and 1 are twins, then 2 and 3.
    gates: tuple[Point, ...] = ()

    @property
    def middle(self) -> Point:
        return self.size // 2, self.size // 2

    def inches_from(self, edge: Facing, point: Point) -> int:
        east, south = HEADINGS[edge]
        along = point[0] if east else point[1]
        return self.size - along if east + south > 0 else along


def gap(one: Spot, other: Spot) -> float:
    """The inches between the edges of two bases."""
    return max(0.0, dist(one, other) - 2 * BASE)


def touching(one: Point, other: Point) -> bool:
    return dist(one, other) <= 2 * BASE


def facing_toward(start: Spot, goal: Spot) -> Facing:
    return FACINGS[round(atan2(goal[0] - start[0], start[1] - goal[1]) / (pi / 4)) % 8]


def in_rear_arc(target: Point, facing: Facing, attacker: Point) -> bool:
    """Whether the attacker's centre is in the 90° behind the target, its borders included."""
    east, south = HEADINGS[facing]
    x, y = attacker[0] - target[0], attacker[1] - target[1]
    return attacker != target and -(x * east + y * south) >= abs(x * south - y * east)

"""Lines of sight, with heights, and the cover that they give.

The eye is at the top of the attacker's centre, and the target is an upright cylinder. Terrain is
solid from the ground up, so some line reaches the target if one reaches the rim of its top, and
all do if all reach the rim of its foot.
"""

from functools import lru_cache
from itertools import pairwise
from math import acos, atan2, cos, dist, pi, sin
from typing import NamedTuple, TypeAlias

from engines.arena.cards import DeviceKind
from engines.arena.events import Cover, Shelter
from engines.arena.ground import Ground, ground_of
from engines.arena.pack import pack_of
from engines.arena.paths import passes_within, share_inside
from engines.arena.state import Battle
from engines.arena.terrain import BASE, MODEL_HEIGHT, Piece, Point, Spot, Terrain

# A slit or a shadow thinner than this is none.
_SLIVER = 1e-5
# A corner that hides less than this share of a chord only grazes the base, and is no cover.
_GRAZE = 0.02

_Corner: TypeAlias = tuple[float, float, float]


class Sight(NamedTuple):
    cover: Cover
    shelter: Shelter | None = None
    # With full cover, what hides most of the target.
    piece: Piece | None = None


_OPEN = Sight(Cover.NONE)
_SHELTERED = {shelter: Sight(Cover.PARTIAL, shelter) for shelter in Shelter}


def _shadow(piece: Piece, eye: _Corner, ends: tuple[Spot, Spot], z: float) -> tuple[float, float]:
    """The stretch of a level line, from 0 to 1, that a piece hides from the eye.

    The triangle of lines, as weights (u, v) of its far corners, is cut by each face of the piece.
    """
    x, y, height = eye
    (ux, uy), (vx, vy) = [(end[0] - x, end[1] - y) for end in ends]
    a, b, c = piece.surface()
    rise = z - height
    polygon = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]
    for per_u, per_v, constant in (
        (a * ux + b * uy - rise, a * vx + b * vy - rise, a * x + b * y + c - height - _SLIVER),
        (ux, vx, x - piece.left),
        (-ux, -vx, piece.right - x),
        (uy, vy, y - piece.top),
        (-uy, -vy, piece.bottom - y),
    ):
        kept = []
        last_u, last_v = polygon[-1]
        last = per_u * last_u + per_v * last_v + constant
        for u, v in polygon:
            depth = per_u * u + per_v * v + constant
            if (depth > 0) != (last > 0):
                share = last / (last - depth)
                kept.append((last_u + share * (u - last_u), last_v + share * (v - last_v)))
            if depth > 0:
                kept.append((u, v))
            last_u, last_v, last = u, v, depth
        if not kept:
            return 0, 0
        polygon = kept
    shares = [v / (u + v) for u, v in polygon]
    return min(shares), max(shares)


def _beside(ground: Ground, start: Point, end: Point) -> list[Piece]:
    """The solids within a base's radius of the line, and perhaps a few more."""
    (x, y), run_x, run_y = start, end[0] - start[0], end[1] - start[1]
    west, east = min(x, end[0]) - BASE, max(x, end[0]) + BASE
    north, south = min(y, end[1]) - BASE, max(y, end[1]) + BASE
    width = 2 * BASE * dist(start, end)
    return [
        piece
        for piece in ground.solids
        for _, left, top, right, bottom, _, _ in (piece,)
        if left < east
        and right > west
        and top < south
        and bottom > north
        and abs((left + right - 2 * x) * run_y - (top + bottom - 2 * y) * run_x)
        < (right - left) * abs(run_y) + (bottom - top) * abs(run_x) + width
    ]


def _rim(start: Point, target: Point, far: bool, sides: int = 4) -> list[tuple[Spot, Spot]]:
    """The near or the far part of a base's rim, between the two lines that graze it, as chords."""
    bearing = atan2(start[1] - target[1], start[0] - target[0])
    half = acos(BASE / dist(start, target))
    if far:
        bearing, half = bearing + pi, pi - half
    angles = [bearing + half * (2 * side / sides - 1) for side in range(sides + 1)]
    return list(pairwise((target[0] + BASE * cos(a), target[1] + BASE * sin(a)) for a in angles))


def _screen(pieces: list[Piece], eye: _Corner, ends: tuple[Spot, Spot], z: float) -> Piece | None:
    """If all of a level line is hidden, the piece that hides most."""
    shadows = sorted((*_shadow(piece, eye, ends, z), piece) for piece in pieces)
    hidden = 0.0
    for first, last, _ in shadows:
        if first <= hidden + _SLIVER:
            hidden = max(hidden, last)
    return max(shadows, key=lambda s: s[1] - s[0])[2] if hidden >= 1 - _SLIVER else None


def _solid_cover(ground: Ground, pieces: list[Piece], start: Point, target: Point) -> Sight | None:
    foot, eye = ground.height(target), (*start, ground.height(start) + MODEL_HEIGHT)
    head = foot + MODEL_HEIGHT
    # The highest lines pass the far rim from above, and the near rim from below.
    rim = _rim(start, target, far=eye[2] > head, sides=6) if eye[2] != head else []
    screen = _screen(pieces, eye, _rim(start, target, far=False, sides=1)[0], head)
    if screen and all(_screen(pieces, eye, ends, head) for ends in rim):
        return Sight(Cover.FULL, Shelter.TERRAIN, screen)
    for ends in _rim(start, target, far=False):
        for piece in pieces:
            first, last = _shadow(piece, eye, ends, foot)
            # A model's own ramp is what it stands on, not what it hides behind.
            if last - first > _GRAZE and not (piece.rises and piece.holds(target)):
                low = piece.kind is Terrain.LOW_WALL
                return _SHELTERED[Shelter.LOW_WALL if low else Shelter.TERRAIN]
    return None


@lru_cache(maxsize=16384)
def sight_line(ground: Ground, start: Point, target: Point) -> Sight:
    """The cover that terrain alone gives a model at `target` from one at `start`."""
    if dist(start, target) <= BASE:
        return _OPEN
    pieces = _beside(ground, start, target)
    if pieces and (sight := _solid_cover(ground, pieces, start, target)):
        return sight
    return _SHELTERED[Shelter.CRATER] if ground.has(ground.hollows, target) else _OPEN


def _in_the_way(ground: Ground, start: Point, target: Point, other: Point) -> bool:
    """Whether a model is on the line, and neither wholly above the lines nor below them."""
    if other in (start, target) or not passes_within(start, target, other, BASE):
        return False
    share = dist(start, other) / dist(start, target)
    eye = ground.height(start) + MODEL_HEIGHT
    to_foot = eye + share * (ground.height(target) - eye)
    return to_foot - MODEL_HEIGHT < ground.height(other) < to_foot + share * MODEL_HEIGHT


def _with_any_low_wall(ground: Ground, start: Point, target: Point, sight: Sight) -> Sight:
    """Without `Rules.cover_must_obscure`, one between the centres counts wherever it stands."""
    if sight.cover is Cover.FULL or dist(start, target) <= BASE:
        return sight
    between = any(share_inside(start, target, *piece[1:5]) for piece in ground.low_walls)
    if between and not ground.height(target):
        return _SHELTERED[Shelter.LOW_WALL]
    return _SHELTERED[Shelter.TERRAIN] if sight.shelter is Shelter.LOW_WALL else sight


def sight_between(battle: Battle, start: Point, target: Point) -> Sight:
    """The cover that terrain, other Cruxes and smoke give."""
    ground = ground_of(battle.map)
    sight = sight_line(ground, start, target)
    if not battle.rules.cover_must_obscure:
        if start == target:
            return sight
        sight = _with_any_low_wall(ground, start, target, sight)
    if sight.cover is not Cover.NONE:
        return sight
    if any(_in_the_way(ground, start, target, at) for _, at in battle.standing()):
        return _SHELTERED[Shelter.CRUX]
    for device in battle.devices:
        if device.kind is DeviceKind.SMOKE:
            smoke = pack_of(battle).cards[device.card].deploys
            if smoke and dist(device.at, target) <= smoke.radius:
                return _SHELTERED[Shelter.SMOKE]
    return sight

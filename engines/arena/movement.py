"""Where a Crux may deploy and move, and where a push leaves it."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from engines.arena.aiming import check_on_map
from engines.arena.cards import DeviceKind
from engines.arena.ground import ground_of
from engines.arena.objectives import scenario_of
from engines.arena.pack import pack_of
from engines.arena.paths import Route, obstacle_between, shortest
from engines.arena.profile import profile
from engines.arena.reasons import Reason
from engines.arena.state import Battle, Device, Hand
from engines.arena.terrain import BASE, EDGES, HAIR, Facing, Piece, Point, Spot, Terrain, touching
from engines.errors import IllegalMove

DEPLOYMENT_ZONE = 6


def check_ground(battle: Battle, point: Point) -> None:
    """Raise `IllegalMove` unless terrain lets a base stand there."""
    check_on_map(battle, point)
    ground = ground_of(battle.map)
    if not ground.has(ground.standable, point):
        piece = next(piece for piece in ground.solids if piece.holds(point))
        raise IllegalMove(Reason.ON_TERRAIN, point=point, terrain=piece.kind)


def occupant(battle: Battle, seat: int, point: Point) -> int | None:
    """Another seat whose base this one's would overlap there."""
    for crux, at in battle.standing():
        if crux.seat != seat and dist(at, point) < 2 * BASE:
            return crux.seat
    return None


def _check_free(battle: Battle, seat: int, point: Point) -> None:
    check_ground(battle, point)
    if (other := occupant(battle, seat, point)) is not None:
        raise IllegalMove(Reason.OCCUPIED, point=point, seat=other)


def open_edges(battle: Battle, seat: int) -> tuple[Facing, ...]:
    """Teammates share an edge. With teams or a flag, no two sides do while one is free."""
    side = battle.cruxes[seat].side
    owners = {crux.edge: crux.side for crux in battle.cruxes if crux.edge}
    if not battle.options.teams and not scenario_of(battle).owns_edges:
        return EDGES
    own = tuple(edge for edge, owner in owners.items() if owner == side)
    return own or tuple(edge for edge in EDGES if edge not in owners) or EDGES


def zone_depth(battle: Battle, hand: Hand) -> int:
    return pack_of(battle).cards[hand.deployment].zone if hand.deployment else DEPLOYMENT_ZONE


def deployment_edge(battle: Battle, seat: int, hand: Hand, point: Point) -> Facing:
    """The edge that deploying there counts as. Raises `IllegalMove` if there is none."""
    _check_free(battle, seat, point)
    edges, zone = open_edges(battle, seat), zone_depth(battle, hand)
    edge = min(edges, key=lambda edge: battle.map.inches_from(edge, point))
    if battle.map.inches_from(edge, point) > zone:
        raise IllegalMove(Reason.OUTSIDE_ZONE, zone=zone, edges=edges)
    return edge


def route(battle: Battle, seat: int, point: Point) -> Route | None:
    """The shortest way to a free point, if one move is enough."""
    figures = profile(battle, seat)
    start = battle.place(seat)
    near = tuple(at for at in battle.others(seat) if dist(at, start) < figures.movement + 2 * BASE)
    return shortest(ground_of(battle.map), figures.gait, start, point, near, figures.movement)


def _too_far(battle: Battle, seat: int, point: Point) -> IllegalMove:
    ground, figures = ground_of(battle.map), profile(battle, seat)
    start, bases = battle.place(seat), battle.others(seat)
    waves = ground.waves(ground.set_of([start]), figures.gait, bases)
    enough = next((inches for inches, front in waves if ground.has(front, point)), None)
    limit = enough or dist(start, point) + figures.movement
    way = shortest(ground, figures.gait, start, point, bases, limit)
    if way is None:
        return IllegalMove(Reason.NO_PATH, point=point)
    obstacle = obstacle_between(start, point, ground.obstacles(figures.gait), bases)
    around: Terrain | int | None
    if isinstance(obstacle, Piece):
        around = obstacle.kind
    elif obstacle:
        around = occupant(battle, seat, obstacle)
    else:
        around = Terrain.DIFFICULT if way.cost > dist(start, point) else None
    over = way.cost - figures.movement
    return IllegalMove(
        Reason.TOO_FAR, cost=way.cost, movement=figures.movement, over=over, around=around
    )


def check_move(battle: Battle, seat: int, point: Point) -> None:
    if point == battle.place(seat):
        raise IllegalMove(Reason.ALREADY_THERE)
    _check_free(battle, seat, point)
    if route(battle, seat, point) is None:
        raise _too_far(battle, seat, point)


def is_on(point: Point, fixture: Point) -> bool:
    """Whether a base's centre is on a station or a gate."""
    return dist(point, fixture) <= BASE


def jump_from(battle: Battle, seat: int, point: Point) -> Point | None:
    """Where a move that ends there is teleported to, if anywhere."""
    gates = battle.map.gates
    for index, gate in enumerate(gates):
        if is_on(point, gate) and occupant(battle, seat, gates[index ^ 1]) is None:
            return gates[index ^ 1]
    return None


def nodes_touched(battle: Battle, point: Point) -> list[int]:
    """The nodes that are awake, and that a base there touches."""
    return [
        node
        for node, at in enumerate(battle.map.nodes)
        if touching(point, at) and battle.awake(node) and ground_of(battle.map).level(point, at)
    ]


def _along(path: Sequence[Spot], near: Point) -> list[Spot]:
    """Where a path is nearest to a point, and about every inch of it, as its height may vary."""
    spots = [path[-1]]
    for (x, y), end in pairwise(path):
        run_x, run_y, steps = end[0] - x, end[1] - y, int(dist((x, y), end)) + 1
        nearest = ((near[0] - x) * run_x + (near[1] - y) * run_y) / (run_x**2 + run_y**2 or 1)
        shares = [min(max(nearest, 0), 1), *(step / steps for step in range(steps))]
        spots += [(x + share * run_x, y + share * run_y) for share in shares]
    return spots


def mines_on(battle: Battle, seat: int, path: Sequence[Spot]) -> list[Device]:
    """The enemy mines that a Crux sets off by going this way."""
    ground, side, found = ground_of(battle.map), battle.cruxes[seat].side, []
    for mine in battle.devices:
        kit = pack_of(battle).cards[mine.card].deploys
        if kit and kit.kind is DeviceKind.MINE and battle.cruxes[mine.owner].side != side:
            spots = _along(path, mine.at) if battle.rules.mines_watch_paths else path[-1:]
            near = [(x, y) for x, y in spots if dist(mine.at, (x, y)) <= kit.radius + HAIR]
            if any(ground.level(mine.at, (round(x), round(y))) for x, y in near):
                found.append(mine)
    return found


class Shove(NamedTuple):
    end: Point
    fell: float
    collided: bool


def shove(battle: Battle, seat: int, source: Point, inches: int) -> Shove:
    """Where a Crux lands, pushed straight from the source or, for negative inches, toward it."""
    ground = ground_of(battle.map)
    start = end = last = battle.place(seat)
    apart = dist(start, source)
    if inches < 0:
        inches = -min(-inches, int(apart))
    fell = 0.0
    for inch in range(1, abs(inches) + 1) if apart else ():
        along = (inch if inches > 0 else -inch) / apart
        point = (
            start[0] + round((start[0] - source[0]) * along),
            start[1] + round((start[1] - source[1]) * along),
        )
        if not ground.has(ground.inside, point) or occupant(battle, seat, point) is not None:
            break
        on_rim = not ground.has(ground.standable, point)
        if not ground.has(ground.unwalled, point) or (on_rim and ground.has(ground.floor, last)):
            return Shove(end, fell, collided=True)
        if not on_rim:
            if last != end and ground.has(ground.floor, point):
                fell = max(fell, ground.height(last))
            end = point
        last = point
    return Shove(end, fell, collided=False)

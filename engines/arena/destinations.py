"""Places worth going to, each with its purpose, found quickly enough for computers' searches."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import cached_property, partial
from math import dist
from typing import NamedTuple, TypeAlias

from engines.arena.aiming import MELEE_RANGE
from engines.arena.cards import DeviceKind
from engines.arena.events import Cover
from engines.arena.goals import Goal, Task, goals
from engines.arena.ground import ground_of
from engines.arena.movement import jump_from, open_edges, route, zone_depth
from engines.arena.objectives import items
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.sight import sight_line
from engines.arena.state import Battle, Hand, Phase
from engines.arena.terrain import BASE, HEADINGS, Facing, Point, gap, in_rear_arc
from engines.arena.turns import GENERATOR_RANGE

_GOALS_OFFERED = 3
_NODES_OFFERED = 3
_ENEMIES_OFFERED = 3
# How many likely points are looked at closely for one purpose.
_LOOKS = 8
_UNARMED_RANGE = 12


class Purpose(StrEnum):
    # The subject is an index into the map's list of these.
    NODE = "node"
    REPAIR = "repair"
    SHIELDS = "shields"
    GATE = "gate"
    # The subject is an enemy's seat.
    CLOSE = "close"
    SHOT = "shot"
    BEHIND = "behind"
    COVER = "cover"
    RETREAT = "retreat"
    # The subject is an index into the scenario's zones, items or switches. An escape delivers.
    HILL = "hill"
    CORE = "core"
    ESCAPE = "escape"
    SWITCH = "switch"
    # No subject.
    HIGH_GROUND = "high ground"
    # Deploying at the middle of an edge.
    EDGE = "edge"
    # Somewhere to start from, when no place has a purpose.
    NEARBY = "nearby"


_TASKS = {
    Task.HOLD: Purpose.HILL,
    Task.TAKE: Purpose.CORE,
    Task.DELIVER: Purpose.ESCAPE,
    Task.CLAIM: Purpose.SWITCH,
}


class Destination(NamedTuple):
    point: Point
    purpose: Purpose
    subject: int | None = None
    # False if this move only heads that way.
    arrives: bool = True
    goal: Point | None = None
    # The other purposes that the same point serves.
    also: tuple["Destination", ...] = ()


# Finds one destination, if there is one. Nothing is worked out until it is called.
Errand: TypeAlias = Callable[[], Destination | None]


class Scout:
    """Finds destinations for a Crux that is in the arena."""

    def __init__(self, battle: Battle, seat: int) -> None:
        self.battle, self.seat = battle, seat
        self.ground = ground_of(battle.map)
        self.at = battle.place(seat)
        self.figures = profile(battle, seat)

    @cached_property
    def _free(self) -> int:
        ground = self.ground
        taken = ground.crowded(self.battle.others(self.seat)) | ground.set_of([self.at])
        return ground.standable & ~taken

    @cached_property
    def _safe(self) -> int:
        """Free points that are not on a gate or by an enemy's mine."""
        battle, ground, safe = self.battle, self.ground, self._free
        for gate in battle.map.gates:
            safe &= ~ground.disc(gate, BASE)
        for device in battle.devices:
            kit = pack_of(battle).cards[device.card].deploys
            hostile = battle.cruxes[device.owner].side != battle.cruxes[self.seat].side
            if kit and hostile and kit.kind is DeviceKind.MINE:
                safe &= ~ground.disc(device.at, kit.radius)
        return safe

    @cached_property
    def _walkable(self) -> int:
        movement, ground = self.figures.movement, self.ground
        near = [at for at in self.battle.others(self.seat) if gap(at, self.at) < movement]
        found = 0
        for inches, front in ground.waves(ground.set_of([self.at]), self.figures.gait, near):
            if inches > movement:
                break
            found |= front
        return found

    @cached_property
    def reach(self) -> int:
        return self._walkable & self._safe

    def _step_toward(self, goal: int, centre: Point) -> Point | None:
        ground = self.ground
        for _, front in ground.waves(goal, self.figures.gait, strides=False):
            if ground.has(front, self.at) and not front & goal:
                break
            if front & self.reach:
                return min(ground.points(front & self.reach), key=lambda p: dist(p, centre))
        return None

    def _arrive(self, goal: int, near: Point) -> Point | None:
        ground = self.ground
        if goal & self._walkable:
            return ground.nearest(goal & self._walkable, near)
        # The waves are cautious, so the nearest points may be in reach after all.
        rim = ground.points(goal & ground.disc(self.at, self.figures.movement))
        rim.sort(key=lambda point: dist(point, self.at))
        return next((p for p in rim[:2] if route(self.battle, self.seat, p)), None)

    def head_for(
        self, purpose: Purpose, subject: int | None, goal: int, centre: Point
    ) -> Destination | None:
        """A point of the goal if one is in reach, and otherwise the best step toward it."""
        open_to = self._free if purpose is Purpose.GATE else self._safe
        near = self.battle.map.middle if purpose is Purpose.NODE else centre
        if point := self._arrive(goal & open_to, near):
            return Destination(point, purpose, subject, True, centre)
        if not self.ground.has(goal, self.at) and (point := self._step_toward(goal, centre)):
            return Destination(point, purpose, subject, False, centre)
        return None

    def _around(self, centre: Point, radius: int) -> int:
        """The points within the radius, and on the same level."""
        ground = self.ground
        disc = ground.disc(centre, radius) & ground.standable
        if not disc & ~ground.floor:
            return disc
        return ground.set_of(p for p in ground.points(disc) if ground.level(p, centre))

    def touch(self, purpose: Purpose, subject: int | None, centre: Point) -> Destination | None:
        return self.head_for(purpose, subject, self._around(centre, 2 * BASE), centre)

    def _fixture(
        self, purpose: Purpose, fixtures: tuple[Point, ...], radius: int
    ) -> Destination | None:
        """The nearest of them, unless the Crux has the good of it already."""
        centre = min(fixtures, key=lambda fixture: dist(fixture, self.at), default=None)
        if centre is None:
            return None
        if purpose is Purpose.GATE and not jump_from(self.battle, self.seat, centre):
            return None
        if purpose is not Purpose.GATE and dist(centre, self.at) <= radius:
            return None
        goal = self.ground.disc(centre, radius)
        return self.head_for(purpose, fixtures.index(centre), goal, centre)

    def repair(self) -> Destination | None:
        return self._fixture(Purpose.REPAIR, self.battle.map.repair_stations, BASE)

    def shields(self) -> Destination | None:
        radius = GENERATOR_RANGE + 2 * BASE
        return self._fixture(Purpose.SHIELDS, self.battle.map.shield_generators, radius)

    def gate(self) -> Destination | None:
        return self._fixture(Purpose.GATE, self.battle.map.gates, BASE)

    def high_ground(self) -> Destination | None:
        ground = self.ground
        if not ground.roofs or ground.has(ground.roofs, self.at):
            return None
        return self.head_for(
            Purpose.HIGH_GROUND, None, ground.roofs, ground.nearest(ground.roofs, self.at)
        )

    def pursue(self, goal: Goal) -> Destination | None:
        return self.head_for(_TASKS[goal.task], goal.number, goal.points, goal.centre)

    def objective(self) -> Destination | None:
        return next(map(self.pursue, goals(self.battle, self.seat)), None)

    def close(self, enemy: int) -> Destination | None:
        at = self.battle.place(enemy)
        point = self._step_toward(self.ground.set_of([at]), at)
        if point is None:
            return None
        arrives = gap(point, at) <= MELEE_RANGE and self.ground.level(point, at)
        return Destination(point, Purpose.CLOSE, enemy, arrives, at)

    def shot(self, enemy: int) -> Destination | None:
        """A clear line to the enemy, from as far as the shortest of the Crux's guns reaches."""
        at, cards = self.battle.place(enemy), pack_of(self.battle).cards
        attacks = [cards[weapon].attack for weapon in self.figures.weapons]
        ranges = [attack.range for attack in attacks if attack and not attack.melee]
        best = min(ranges, default=_UNARMED_RANGE) - 1
        points = self.ground.points(self.reach & self.ground.sparse)
        points.sort(key=lambda point: abs(gap(point, at) - best))
        for point in points[: 3 * _LOOKS : 2]:
            if sight_line(self.ground, point, at).cover is Cover.NONE:
                return Destination(point, Purpose.SHOT, enemy, True, at)
        return None

    def behind(self, enemy: int) -> Destination | None:
        at, facing = self.battle.place(enemy), self.battle.cruxes[enemy].facing
        near = self.ground.points(self.reach & self.ground.disc(at, _LOOKS))
        rear = [point for point in near if in_rear_arc(at, facing, point)]
        rear.sort(key=lambda point: dist(point, at))
        for point in rear[:_LOOKS]:
            if sight_line(self.ground, point, at).cover is not Cover.FULL:
                return Destination(point, Purpose.BEHIND, enemy, True, at)
        return None

    def _hiding_places(self, threat: Point) -> Iterator[Point]:
        """The point in reach that is nearest the far side of each piece close by."""
        ground, movement = self.ground, self.figures.movement
        spots = []
        for piece in ground.solids + ground.craters:
            x, y = (piece.left + piece.right) / 2, (piece.top + piece.bottom) / 2
            depth = (piece.right - piece.left + piece.bottom - piece.top) / 4 + BASE
            beyond = bool(piece.height) * depth / (dist((x, y), threat) or 1)
            spot = round(x + (x - threat[0]) * beyond), round(y + (y - threat[1]) * beyond)
            if (inches := dist(spot, self.at)) <= movement + 2 * BASE:
                spots.append((inches, spot))
        for _, spot in sorted(spots)[:_LOOKS] if self.reach else ():
            yield ground.nearest(self.reach, spot)

    def cover(self, enemy: int) -> Destination | None:
        """Full cover if there is any, and otherwise partial."""
        at, partly = self.battle.place(enemy), None
        for point in self._hiding_places(at):
            cover = sight_line(self.ground, at, point).cover
            if cover is Cover.FULL:
                return Destination(point, Purpose.COVER, enemy, True, at)
            if cover is Cover.PARTIAL and not partly:
                partly = Destination(point, Purpose.COVER, enemy, True, at)
        return partly

    def retreat(self, enemy: int) -> Destination | None:
        at, points = self.battle.place(enemy), self.ground.points(self.reach & self.ground.sparse)
        point = max([self.at, *points], key=lambda point: dist(point, at))
        return Destination(point, Purpose.RETREAT, enemy, True, at) if point != self.at else None

    def nodes(self) -> list[int]:
        """The nodes that are awake, nearest first."""
        nodes = self.battle.map.nodes
        awake = [node for node in range(len(nodes)) if self.battle.awake(node)]
        return sorted(awake, key=lambda node: dist(nodes[node], self.at))

    def enemies(self) -> list[int]:
        """The attacker or an item's carrier, then the nearest."""
        first = (self.battle.decision.attacker, *(cargo.carrier for cargo in items(self.battle)))
        ranked = [
            (crux.seat not in first, dist(at, self.at), crux.seat)
            for crux, at in self.battle.enemies(self.seat)
        ]
        return [seat for _, _, seat in sorted(ranked)]

    def errands(self) -> list[Errand]:
        nodes, enemies = self.battle.map.nodes, self.enemies()
        errands: list[Errand] = [
            partial(self.pursue, g) for g in goals(self.battle, self.seat)[:_GOALS_OFFERED]
        ]
        errands += [
            partial(self.touch, Purpose.NODE, node, nodes[node])
            for node in self.nodes()[:_NODES_OFFERED]
        ]
        errands += [
            partial(find, enemy)
            for enemy in enemies[:_ENEMIES_OFFERED]
            for find in (self.behind, self.cover, self.shot, self.close)
        ]
        errands += [self.high_ground, self.repair, self.shields, self.gate]
        return errands + [partial(self.retreat, enemy) for enemy in enemies[:1]]


def _zone(battle: Battle, edge: Facing, depth: int) -> int:
    """The points within so many inches of an edge."""
    size, (east, south) = battle.map.size, HEADINGS[edge]
    left, top = (size - depth) * (east > 0), (size - depth) * (south > 0)
    right, bottom = depth if east < 0 else size, depth if south < 0 else size
    return ground_of(battle.map).box(left, top, right, bottom)


def _landing(zone: int, battle: Battle, goal: Point, node: int | None) -> Destination:
    point = ground_of(battle.map).nearest(zone, goal)
    if node is None:
        return Destination(point, Purpose.EDGE, None, True, goal)
    return Destination(point, Purpose.NODE, node, False, goal)


def _landings(battle: Battle, seat: int, hand: Hand) -> Iterator[Errand]:
    """On each open edge: its middle, and beside each of the nodes nearest to it."""
    ground, arena = ground_of(battle.map), battle.map
    free, depth = ground.standable & ~ground.crowded(battle.others(seat)), zone_depth(battle, hand)
    for edge in open_edges(battle, seat):
        zone = _zone(battle, edge, depth) & free
        (east, south), (x, y) = HEADINGS[edge], arena.middle
        yield partial(
            _landing, zone, battle, (x + east * (x - depth), y + south * (y - depth)), None
        )
        ranked = sorted((arena.inches_from(edge, at), node) for node, at in enumerate(arena.nodes))
        for _, node in ranked[:_NODES_OFFERED]:
            beside = zone & ~ground.spread(ground.set_of([arena.nodes[node]]))
            yield partial(_landing, beside, battle, arena.nodes[node], node)


def errands(battle: Battle, seat: int, hand: Hand) -> list[Errand]:
    if battle.decision.phase is Phase.DEPLOY:
        return list(_landings(battle, seat, hand))
    return Scout(battle, seat).errands()


def destinations(battle: Battle, seat: int, hand: Hand) -> list[Destination]:
    """Where the deciding seat might deploy or move."""
    return merged(filter(None, (errand() for errand in errands(battle, seat, hand))))


def merged(places: Iterable[Destination]) -> list[Destination]:
    """With each point listed once."""
    found: dict[Point, Destination] = {}
    for place in places:
        first = found.get(place.point)
        found[place.point] = first._replace(also=(*first.also, place)) if first else place
    return list(found.values())

"""The places that a person is offered.

Computers sample a few likely points, many times a move. A person is told what a place is for and
may rely on it, so these searches try every legal point.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from math import dist

from engines.arena import danger
from engines.arena.aiming import MELEE_RANGE
from engines.arena.cards import DeviceKind
from engines.arena.destinations import Destination, Purpose, Scout, merged
from engines.arena.events import Cover
from engines.arena.ground import ground_of
from engines.arena.movement import deployment_edge, mines_on, open_edges, route, zone_depth
from engines.arena.moves import Move, Verb
from engines.arena.pack import pack_of
from engines.arena.paths import share_inside
from engines.arena.placing import places, reachable
from engines.arena.profile import profile
from engines.arena.sight import sight_between
from engines.arena.state import Battle, Hand, Phase
from engines.arena.terrain import BASE, HEADINGS, Point, Terrain, gap, in_rear_arc
from engines.contract import MOST_PARTS_OFFERED

_NODES_BY_AN_EDGE = 3


class Guide(Scout):
    """A scout that overlooks nothing."""

    @cached_property
    def _walkable(self) -> int:
        """Less the points that the way to would set off a mine, unless any move would."""
        battle, seat, ground = self.battle, self.seat, self.ground
        found, side = reachable(battle, seat), battle.cruxes[seat].side
        mines = [device for device in battle.devices if device.kind is DeviceKind.MINE]
        if all(battle.cruxes[mine.owner].side == side for mine in mines):
            return found
        bound = set(mines_on(battle, seat, [self.at]))
        ways = ((point, route(battle, seat, point)) for point in ground.points(found))
        return ground.set_of(
            point
            for point, way in ways
            if way and bound.issuperset(mines_on(battle, seat, way.path))
        )

    @cached_property
    def _trial(self) -> Battle:
        return self.battle.copy()

    def _from(self, point: Point) -> Battle:
        """The battle with the Crux there, until this is next called."""
        self._trial.cruxes[self.seat].at = point
        return self._trial

    def _arrive(self, goal: int, near: Point) -> Point | None:
        points = self.ground.points(goal & self._walkable)
        return min(points, key=lambda point: dist(point, near), default=None)

    def _fixture(
        self, purpose: Purpose, fixtures: tuple[Point, ...], radius: int
    ) -> Destination | None:
        """The nearest by sight may be the farther on foot."""
        nearest = super()._fixture(purpose, fixtures, radius)
        for number, at in enumerate(fixtures if nearest and not nearest.arrives else ()):
            if self.ground.disc(at, radius) & self._walkable:
                found = super()._fixture(purpose, (at,), radius)
                if found and found.arrives:
                    return found._replace(subject=number)
        return nearest

    def nodes(self) -> list[int]:
        """Those that one move can touch come first."""
        nodes = self.battle.map.nodes
        return sorted(
            super().nodes(), key=lambda node: not self._around(nodes[node], 2 * BASE) & self.reach
        )

    def close(self, enemy: int) -> Destination | None:
        at = self.battle.place(enemy)
        if point := self._arrive(self._around(at, MELEE_RANGE + 2 * BASE) & self.reach, at):
            return Destination(point, Purpose.CLOSE, enemy, True, at)
        return super().close(enemy)

    def _crossed(self, start: Point, end: Point, *kinds: Terrain) -> bool:
        """Whether the line between two centres crosses such a piece: a quick first test."""
        return any(
            p.kind in kinds and share_inside(start, end, *p[1:5]) for p in self.ground.solids
        )

    def _firing(self, enemy: int, points: Iterable[Point]) -> Iterator[Point]:
        """Those from which a weapon bears."""
        for point in points if self.figures.weapons else ():
            if danger.shots(self._from(point), self.seat, enemy):
                yield point

    def shot(self, enemy: int) -> Destination | None:
        """No cover for the enemy, from as far as the shortest of the Crux's guns reaches."""
        at, cards = self.battle.place(enemy), pack_of(self.battle).cards
        attacks = [cards[weapon].attack for weapon in self.figures.weapons]
        ranges = [attack.range for attack in attacks if attack and not attack.melee]
        if not ranges or self.ground.has(self.ground.hollows, at):
            return None
        points = self.ground.points(self.reach)
        points.sort(key=lambda point: abs(gap(point, at) - min(ranges) + 1))
        clear = (
            point
            for point in points
            if not self._crossed(point, at, Terrain.WALL)
            and sight_between(self._from(point), point, at).cover is Cover.NONE
        )
        point = next(self._firing(enemy, clear), None)
        return Destination(point, Purpose.SHOT, enemy, True, at) if point else None

    def behind(self, enemy: int) -> Destination | None:
        at, facing = self.battle.place(enemy), self.battle.cruxes[enemy].facing
        rear = [p for p in self.ground.points(self.reach) if in_rear_arc(at, facing, p)]
        point = next(self._firing(enemy, sorted(rear, key=lambda p: dist(p, at))), None)
        return Destination(point, Purpose.BEHIND, enemy, True, at) if point else None

    def cover(self, enemy: int) -> Destination | None:
        """It `arrives` if the cover is full, and otherwise it is partial."""
        at, reach = self.battle.place(enemy), self.ground.points(self.reach)
        points = list(dict.fromkeys(chain(self._hiding_places(at), reach)))
        tall = (Terrain.WALL, Terrain.STRUCTURE, Terrain.RAMP)
        screened = (point for point in points if self._crossed(at, point, *tall))
        for cover, likely in ((Cover.FULL, screened), (Cover.PARTIAL, points)):
            for point in likely:
                if sight_between(self._from(point), at, point).cover is cover:
                    return Destination(point, Purpose.COVER, enemy, cover is Cover.FULL, at)
        return None

    def retreat(self, enemy: int) -> Destination | None:
        at, points = self.battle.place(enemy), self.ground.points(self.reach)
        point = max([self.at, *points], key=lambda point: dist(point, at))
        return Destination(point, Purpose.RETREAT, enemy, True, at) if point != self.at else None


def can_touch(battle: Battle, seat: int, node: Point) -> bool:
    """Whether one move of the Crux could end in contact with a node."""
    ground, at = ground_of(battle.map), battle.place(seat)
    taken = ground.crowded(battle.others(seat)) | ground.set_of([at])
    ends = ground.points(ground.disc(node, 2 * BASE) & ground.standable & ~taken)
    return any(ground.level(end, node) and route(battle, seat, end) for end in ends)


def _landings(battle: Battle, seat: int, hand: Hand) -> Iterator[Destination]:
    """On each open edge: its middle, and the best start for the awake nodes nearest on foot.

    One `arrives` if the Crux's first move can touch the node.
    """
    ground, arena, depth = ground_of(battle.map), battle.map, zone_depth(battle, hand)
    zones: dict[str, int] = dict.fromkeys(open_edges(battle, seat), 0)
    for point in places(battle, seat, hand, Move(Verb.DEPLOY)):
        zones[deployment_edge(battle, seat, hand, point)] |= ground.set_of([point])
    trial = battle.copy()
    trial.cruxes[seat].deployment = hand.deployment
    gait, beside = profile(trial, seat).gait, ground.spread(ground.set_of(arena.nodes))
    walks: dict[str, list[tuple[float, int, Point]]] = {}
    for node in filter(battle.awake, range(len(arena.nodes))):
        at = arena.nodes[node]
        wanted = {edge: zone & ~beside for edge, zone in zones.items() if zone & ~beside}
        for inches, front in ground.waves(ground.set_of([at]), gait, battle.others(seat)):
            for edge in [edge for edge, zone in wanted.items() if zone & front]:
                point = ground.nearest(wanted.pop(edge) & front, at)
                walks.setdefault(edge, []).append((inches, node, point))
            if not wanted:
                break
    for edge in (edge for edge in open_edges(battle, seat) if zones[edge]):
        (east, south), (x, y) = HEADINGS[edge], arena.middle
        for rank, (_, node, point) in enumerate(sorted(walks.get(edge, []))[:_NODES_BY_AN_EDGE]):
            trial.cruxes[seat].at = point
            arrives = can_touch(trial, seat, arena.nodes[node])
            if arrives or not rank:
                yield Destination(point, Purpose.NODE, node, arrives, arena.nodes[node])
        middle = x + east * (x - depth), y + south * (y - depth)
        yield Destination(ground.nearest(zones[edge], middle), Purpose.EDGE, None, True, middle)


def suggestions(battle: Battle, seat: int, hand: Hand) -> list[Destination]:
    """Where the deciding seat might deploy or move. There is one whenever any point is legal."""
    if battle.decision.phase is Phase.DEPLOY:
        return merged(_landings(battle, seat, hand))[:MOST_PARTS_OFFERED]
    guide = Guide(battle, seat)
    found = merged(filter(None, (errand() for errand in guide.errands())))
    if not found and (anywhere := guide.reach or reachable(battle, seat)):
        return [Destination(guide.ground.nearest(anywhere, guide.at), Purpose.NEARBY)]
    return found[:MOST_PARTS_OFFERED]

"""The scripted player. It sees only a view, and prices each move in points of damage."""

from collections.abc import Iterator
from math import dist
from operator import itemgetter
from typing import TypeAlias

from engines.arena import mission
from engines.arena.aiming import preview, worth
from engines.arena.appraisal import blast, rating, shots_at, volley
from engines.arena.cards import SLOTS, Aim, Card, DeviceKind, Do, Effect
from engines.arena.destinations import Destination, Purpose, Scout, destinations
from engines.arena.goals import goals
from engines.arena.ground import ground_of
from engines.arena.legality import allowed, cost, may_try, shots_left
from engines.arena.movement import jump_from, mines_on, route
from engines.arena.moves import Move, Verb
from engines.arena.offers import choices, options
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.state import CRITICAL_HEALTH, Battle, Condition, Hand, Phase, View
from engines.arena.terrain import BASE, Point, facing_toward, gap, in_rear_arc
from engines.chance import QuickChance

Priced: TypeAlias = Iterator[tuple[float, Move]]

# Doing nothing is worth this, and anything free and useful is done before all else.
_IDLE = 1
_AT_ONCE = 1000
# What a visit to a node is worth, by the number of weapons equipped.
_HUNGER = (34, 18, 8, 4, 3)
# How much next turn's shots count beside this turn's, and a step on the way beside arriving.
_LATER = 0.4
_ON_THE_WAY = 0.6
_FORGETS = 0.6
# A shot that promises less is not worth the reaction that it provokes.
_FUTILE = 2
# A turn's shots that promise less are a stand-off. From this round on it asks for more and more.
_STAND_OFF = 6
_PATIENCE = 6
# The share of a mine's harm that counts, since the enemy under it may stay where it is.
_PINNED = 0.8


def choose(view: View) -> Move:
    assert view.seat is not None
    assert view.hand is not None
    return Pilot(view.battle, view.seat, view.hand).best()


class Pilot:
    """One decision of the waiting seat."""

    def __init__(self, battle: Battle, seat: int, hand: Hand) -> None:
        # Its own copy, in which it tries its Crux in other places.
        self.battle, self.seat, self.hand = battle.copy(), seat, hand
        self.crux, self.decision = self.battle.cruxes[seat], battle.decision
        self.cards, self.figures = pack_of(battle).cards, profile(battle, seat)

    def best(self) -> Move:
        return max(self.priced(), key=itemgetter(0))[1]

    def priced(self) -> Priced:
        """Legal moves, each with what it is worth."""
        phase = self.decision.phase
        if phase is Phase.PLACE:
            yield _AT_ONCE, Move(Verb.SCATTER)
        elif phase is Phase.DEPLOY:
            yield from self._landings()
        elif phase is Phase.REACT:
            yield from ((_AT_ONCE, Move(Verb.REACT)), (_IDLE, Move(Verb.PASS)))
        elif fittings := self._options(Verb.EQUIP):
            # Nothing is lost by filling a hardpoint, so nothing else need be weighed yet.
            for move in fittings:
                yield rating(self.cards[move.card]) if move.card else _AT_ONCE, move
        elif phase is Phase.LOOT:
            yield from ((_IDLE, move) for move in self._options(Verb.PASS))
            for move in self._options(Verb.DISCARD):
                yield -self._keepsake(self.cards[move.card or ""]), move
        else:
            yield from self._actions()

    def _options(self, verb: Verb) -> list[Move]:
        move = Move(verb)
        if verb is Verb.EQUIP and not allowed(self.battle, self.seat, self.hand, move):
            return []
        return list(options(self.battle, self.seat, self.hand, verb))

    def _landings(self) -> Priced:
        """Beside a node, with another close by, and out of an enemy's first rush."""
        battle = self.battle
        enemies, gates = [at for _, at in battle.enemies(self.seat)], battle.map.gates
        # Where an enemy could come from, and how far it has to go to get there.
        threats = [(0.0, at) for at in enemies]
        threats += [
            (dist(at, gate), gates[n ^ 1]) for at in enemies for n, gate in enumerate(gates)
        ]
        for destination in destinations(battle, self.seat, self.hand):
            point = destination.point
            walk = sum(sorted(dist(point, node) for node in battle.map.nodes)[:2])
            room = min([24, *(inches + dist(point, at) for inches, at in threats)])
            yield room - walk, Move(Verb.DEPLOY, point=point)

    def _upgrade(self, card: Card) -> float:
        """How much better a component is than the worst that it could replace."""
        there = [self.crux.equipped[SLOTS.index(slot)] for slot in card.slots]
        return rating(card) - min(rating(self.cards[name]) if name else 0 for name in there)

    def _keepsake(self, card: Card) -> float:
        return max(0, self._upgrade(card)) if card.slots else rating(card)

    def _actions(self) -> Priced:
        """Each is priced with the shots that the points left after it could still buy."""
        battle, seat, points = self.battle, self.seat, self.decision.points
        scout = Scout(battle, seat)
        enemy = next(iter(scout.enemies()), None)
        armed = enemy is not None and may_try(battle, seat, Verb.ATTACK)
        attacks = [
            (
                mission.shot(
                    battle, seat, move.unit, worth(battle, seat, preview(battle, seat, move))
                ),
                move,
            )
            for move in (self._options(Verb.ATTACK) if armed else ())
        ]
        shots = self._own_shots(enemy) if armed and enemy is not None else []
        journeys = list(self._journeys(scout, enemy)) if may_try(battle, seat, Verb.MOVE) else []
        yield _IDLE, Move(Verb.END if self.decision.phase is Phase.ACT else Verb.PASS)
        # A point left over can still take the Crux somewhere.
        parting = max([0, *(gain - _IDLE for gain, _, _ in journeys)])
        for damage, move in attacks:
            then = sum(sorted([*shots[1:], parting], reverse=True)[: points - 1])
            yield damage + then if damage >= _FUTILE else min(damage, 0), move
        for gain, move in self._chores(bool(shots)):
            price = cost(battle, move)
            if gain > _IDLE:
                yield gain + (sum(shots[: points - price]) if price else _AT_ONCE), move
        yield from ((gain + damage * armed, move) for gain, damage, move in journeys)

    def _chores(self, can_shoot: bool) -> Priced:
        yield from ((self._hunger(), move) for move in self._options(Verb.DRAW))
        for move in self._options(Verb.INTERACT):
            yield mission.interaction(self.battle, self.seat), move
        yield from ((3 if can_shoot else 15, move) for move in self._options(Verb.BREAK))
        for move in self._options(Verb.SWAP):
            assert move.card
            assert move.slot
            there = self.cards[self.crux.equipped[SLOTS.index(move.slot)] or ""]
            yield rating(self.cards[move.card]) - rating(there), move
        for move in choices(self.battle, self.seat, self.hand, Verb.PLAY).values():
            yield self._use(self.cards[move.card or ""], move, can_shoot), move

    def _use(self, card: Card, move: Move, can_shoot: bool) -> float:
        battle, at = self.battle, self.battle.place(self.seat)
        if card.deploys and move.point:
            if card.deploys.kind is DeviceKind.MINE:
                return self._mining(card, card.deploys.radius, move.point)
            away = min((dist(move.point, p) for _, p in battle.enemies(self.seat)), default=99)
            if card.deploys.kind is DeviceKind.SMOKE:
                return 5 * (move.point == at and away < 20 and not self.decision.points)
            return 24 * (away < 18) - away / 4
        if card.attack:
            return worth(battle, self.seat, preview(battle, self.seat, move))
        if card.aim is Aim.NODE and move.point:
            return self._meddling(card, move.point)
        return sum(self._effect(card, effect, move, can_shoot) for effect in card.effects)

    def _mining(self, card: Card, radius: int, point: Point) -> float:
        """A mine is in plain view, so it is laid where an enemy cannot move without passing it."""
        ground, enemies = ground_of(self.battle.map), self.battle.enemies(self.seat)
        pins = any(dist(point, at) <= radius and ground.level(point, at) for _, at in enemies)
        return _PINNED * blast(card) * pins

    def _meddling(self, card: Card, node: Point) -> float:
        """Waking a node that it can use, or locking one that an enemy is about to."""
        battle, at = self.battle, self.battle.place(self.seat)
        if card.effects[0].do is Do.WAKE:
            inches = gap(at, node)
            near = not inches or (self.decision.points and inches < self.figures.movement / 2)
            return self._hunger() * bool(near) - inches / 4
        wants = [
            _HUNGER[len(figures.weapons)] / 2 - gap(there, node) / 4
            for crux, there in battle.enemies(self.seat)
            for figures in [profile(battle, crux.seat)]
            if gap(there, node) < min(figures.movement, gap(at, node))
        ]
        return max(wants, default=0)

    def _effect(self, card: Card, effect: Effect, move: Move, can_shoot: bool) -> float:
        crux, figures, amount = self.crux, self.figures, effect.amount
        if move.unit is not None:
            foe = self.battle.cruxes[move.unit]
            return {
                Do.DAMAGE: amount,
                Do.DRAIN: min(amount, foe.shields),
                Do.BURN: amount * effect.turns,
                Do.GRAPPLE: 0 if foe.has(Condition.GRAPPLED) else 10,
                Do.STUN: 14 * amount * min(2, len(profile(self.battle, foe.seat).weapons)),
            }.get(effect.do, 5)
        # A heal that would be partly wasted is kept for later.
        wounds, spent = figures.max_health - crux.health, figures.max_shields - crux.shields
        critical = 10 * (crux.health <= CRITICAL_HEALTH)
        hastens = bool(card.passive and card.passive.speed > 0)
        return {
            Do.REPAIR: (amount + critical) * (wounds >= amount),
            Do.RECHARGE: amount * (spent >= amount),
            Do.OVERSHIELD: amount,
            Do.GAIN_AP: 10 * can_shoot,
            Do.DRAW: self._hunger(),
            Do.CLEANSE: 8 * (crux.has(Condition.GRAPPLED) or crux.has(Condition.BURNING)),
            Do.MODIFY: 5 * (self.decision.points > 1 and can_shoot != hastens),
            Do.DAMAGE: -amount,
        }.get(effect.do, 2)

    def _hunger(self) -> float:
        return _HUNGER[len(self.figures.weapons)] if self.crux.pile or self.crux.discards else 0

    def _own_shots(self, enemy: int) -> list[float]:
        battle, seat = self.battle, self.seat
        shots = [
            (n, mission.shot(battle, seat, enemy, d)) for n, d in shots_at(battle, seat, enemy)
        ]
        return [d for name, d in shots for _ in range(min(2, shots_left(battle, seat, name)))]

    def outlook(self, enemy: int) -> float:
        """What it is worth to stand here for the turns to come."""
        battle, seat = self.battle, self.seat
        return _LATER * (volley(battle, seat, enemy) - volley(battle, enemy, seat) / 2)

    def _view_from(self, point: Point, enemy: int) -> tuple[list[float], float]:
        """The Crux's shots from there now, and its outlook once the two have turned to face."""
        crux, foe, there = self.crux, self.battle.cruxes[enemy], self.battle.place(enemy)
        before = crux.at, crux.facing, foe.facing
        crux.at, crux.facing = point, facing_toward(point, there)
        shots = self._own_shots(enemy)
        if in_rear_arc(there, foe.facing, point):
            foe.facing = facing_toward(there, point)
        outlook = self.outlook(enemy)
        crux.at, crux.facing, foe.facing = before
        return shots, outlook

    def prospects(self, scout: Scout, enemy: int | None) -> Iterator[Destination | None]:
        yield from map(scout.pursue, goals(self.battle, self.seat)[:2])
        for node in scout.nodes()[:2] if self._hunger() else ():
            yield scout.touch(Purpose.NODE, node, self.battle.map.nodes[node])
        if self.crux.health <= 2 * CRITICAL_HEALTH:
            yield scout.repair()
        if enemy is not None and self.figures.weapons:
            yield from (scout.close(enemy), scout.shot(enemy), scout.behind(enemy))
        if enemy is not None:
            yield scout.cover(enemy)
            yield self._jump(scout, enemy)

    def _jump(self, scout: Scout, enemy: int) -> Destination | None:
        """A gate that is in reach, or on a shorter way to the enemy."""
        battle, there = self.battle, self.battle.place(enemy)
        gate = min(battle.map.gates, key=lambda gate: dist(gate, scout.at), default=None)
        if gate is None or not (twin := jump_from(battle, self.seat, gate)):
            return None
        walk = dist(scout.at, gate)
        shorter = walk + dist(twin, there) < dist(scout.at, there)
        place = scout.gate() if shorter or walk <= self.figures.movement + BASE else None
        if place and shorter and self.figures.weapons:
            return place._replace(purpose=Purpose.CLOSE, subject=enemy)
        return place if place and place.arrives else None

    def _errand(self, destination: Destination, idle: bool) -> float:
        """What the place is worth in itself."""
        armed = bool(self.figures.weapons)
        gain = {
            Purpose.NODE: self._hunger(),
            Purpose.REPAIR: 8,
            Purpose.CLOSE: 7 * idle,
        }.get(destination.purpose, 0)
        gain *= 1 if destination.arrives else _ON_THE_WAY
        return gain + mission.journey(self.battle, self.seat, destination, armed)

    def _journeys(self, scout: Scout, enemy: int | None) -> Iterator[tuple[float, float, Move]]:
        """Each move, with what the place is worth and what could still be shot from it."""
        here, outlook = ([], 0.0) if enemy is None else self._view_from(scout.at, enemy)
        # A shot already made this turn is no reason to close in.
        impatience = 2 * max(0, self.battle.round - _PATIENCE)
        idle = sum(here[:2]) < _STAND_OFF + impatience and not self.decision.fired
        for destination in filter(None, self.prospects(scout, enemy)):
            move = Move(Verb.MOVE, point=destination.point)
            if twin := jump_from(self.battle, self.seat, destination.point):
                destination = destination._replace(point=twin)
            shots, there = ([], 0.0) if enemy is None else self._view_from(destination.point, enemy)
            gain = self._errand(destination, idle) + there - outlook
            gain += impatience * (idle and destination.purpose in (Purpose.CLOSE, Purpose.NODE))
            yield gain - self._toll(move), sum(shots[: self.decision.points - 1]), move

    def _toll(self, move: Move) -> float:
        """What the mines beside its path would do."""
        battle, seat = self.battle, self.seat
        mined = any(device.kind is DeviceKind.MINE for device in battle.devices)
        if not (mined and move.point and (way := route(battle, seat, move.point))):
            return 0
        # One that it stands by must be passed sooner or later.
        passed = mines_on(battle, seat, way.path)
        pinning = mines_on(battle, seat, way.path[:1])
        return sum(blast(self.cards[mine.card]) / (1 + (mine in pinning)) for mine in passed)


class Beginner(Pilot):
    """It walks at the enemy and shoots, with no thought of cover, flanks or repairs."""

    def prospects(self, scout: Scout, enemy: int | None) -> Iterator[Destination | None]:
        subtle = (Purpose.GATE, Purpose.COVER, Purpose.BEHIND, Purpose.REPAIR)
        return (d for d in super().prospects(scout, enemy) if d and d.purpose not in subtle)

    def guess(self, chance: QuickChance) -> Move:
        """Its best move, with every price misjudged. It often forgets its cards and its roll."""
        forgotten = (Verb.PLAY, Verb.SWAP, Verb.REACT) if chance.random() < _FORGETS else ()
        priced = [pair for pair in self.priced() if pair[1].verb not in forgotten]
        return max(priced, key=lambda pair: pair[0] * (0.3 + chance.random()))[1]

"""The moves that are offered: a verb, then what it is done with or where."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from math import dist
from operator import itemgetter

from engines.arena.aiming import preview, side_of, units, worth
from engines.arena.cards import SLOTS, UTILITIES, Aim, Card, Do, Template
from engines.arena.destinations import Scout, errands
from engines.arena.events import Cover
from engines.arena.ground import ground_of
from engines.arena.legality import VERBS, aim_of, allowed, cost, may_try, shots_left
from engines.arena.loadout import fittings
from engines.arena.moves import Move, Verb, part_of
from engines.arena.pack import pack_of
from engines.arena.placing import places, reachable
from engines.arena.profile import profile
from engines.arena.sight import sight_between
from engines.arena.state import Battle, Hand, Phase
from engines.arena.suggestions import suggestions
from engines.arena.terrain import BASE, FACINGS, Point
from engines.chance import Chance
from engines.contract import MOST_PARTS_OFFERED

# The verbs that are a whole move by themselves, and those that go to a point.
BARE = (Verb.DELAY, Verb.BREAK, Verb.INTERACT, Verb.DRAW, Verb.END, Verb.REACT, Verb.PASS)
TRAVEL = (Verb.DEPLOY, Verb.MOVE)
_PLACES_OFFERED = 3
_TARGETS_PAIRED = 6


def _targets(battle: Battle, seat: int) -> list[tuple[int, Point]]:
    side, at = battle.cruxes[seat].side, battle.place(seat)
    enemies = [(unit, point) for unit, point in units(battle) if side_of(battle, unit) != side]
    return sorted(enemies, key=lambda enemy: dist(at, enemy[1]))


def _aimed(battle: Battle, seat: int, verb: Verb, card: Card) -> Iterator[Move]:
    """At each enemy and, for a template, between two that it could cover."""
    targets = _targets(battle, seat)
    yield from (Move(verb, card.name, unit) for unit, _ in targets)
    if card.attack and card.attack.template:
        span = 6 if card.attack.template is Template.CIRCLE else 8
        for index, (_, one) in enumerate(targets[:_TARGETS_PAIRED]):
            for _, other in targets[:index]:
                if dist(one, other) <= span:
                    between = (one[0] + other[0]) // 2, (one[1] + other[1]) // 2
                    yield Move(verb, card.name, point=between)


def _sites(battle: Battle, seat: int, card: Card) -> Iterator[Point]:
    """For a device: underfoot, toward the nearest enemy, and on the nearest node."""
    at, ground = battle.place(seat), ground_of(battle.map)
    yield at
    within = ground.disc(at, card.reach + 2 * BASE) & ground.standable
    yield from (ground.nearest(within, point) for _, point in _targets(battle, seat)[:1])
    yield min(battle.map.nodes, key=lambda node: dist(node, at), default=at)


def _uses(battle: Battle, seat: int, card: Card) -> list[Move]:
    aim = aim_of(card)
    if aim is Aim.SELF:
        return [Move(Verb.PLAY, card.name)]
    if aim is Aim.ENEMY:
        return list(_aimed(battle, seat, Verb.PLAY, card))
    if aim is Aim.POINT:
        return [Move(Verb.PLAY, card.name, point=point) for point in _sites(battle, seat, card)]
    wakes = card.effects[0].do is Do.WAKE
    nodes = [at for node, at in enumerate(battle.map.nodes) if battle.awake(node) != wakes]
    near = battle.place(seat)
    if not wakes:
        near = next((point for _, point in _targets(battle, seat)), near)
    nodes.sort(key=lambda node: dist(node, near))
    return [Move(Verb.PLAY, card.name, point=node) for node in nodes[:_PLACES_OFFERED]]


def _ideas(battle: Battle, seat: int, hand: Hand, verb: Verb) -> Iterator[Move]:
    """Moves with this verb that are worth offering if they prove legal."""
    pack, crux = pack_of(battle), battle.cruxes[seat]
    held = [pack.cards[name] for name in dict.fromkeys(hand.inventory)]
    if verb in BARE:
        yield Move(verb)
    elif verb is Verb.FACE:
        yield from (Move(verb, facing=facing) for facing in FACINGS)
    elif verb is Verb.ATTACK:
        for weapon in dict.fromkeys(profile(battle, seat).weapons):
            yield from _aimed(battle, seat, verb, pack.cards[weapon])
    elif verb is Verb.PLAY:
        # Dealt out in turn, so that no card crowds another off the menu.
        uses = [_uses(battle, seat, card) for card in held if card.type in UTILITIES]
        yield from filter(None, chain.from_iterable(zip_longest(*uses)))
    elif verb is Verb.DISCARD:
        if battle.decision.phase is Phase.LOOT:
            yield from (Move(verb, card.name) for card in held)
    else:
        if verb is Verb.EQUIP and len(fittings(pack, crux, hand)) > 1:
            yield Move(verb)
        for card in held:
            for slot in card.slots:
                there = crux.equipped[SLOTS.index(slot)]
                if there != card.name and bool(there) == (verb is Verb.SWAP):
                    yield Move(verb, card.name, slot=slot)


def options(battle: Battle, seat: int, hand: Hand, verb: Verb) -> Iterator[Move]:
    """The legal moves on offer with one verb, found only as they are asked for."""
    if verb in TRAVEL:
        if may_try(battle, seat, verb):
            yield from (Move(verb, point=place.point) for place in suggestions(battle, seat, hand))
    elif verb in (Verb.PLAY, Verb.SWAP) or may_try(battle, seat, verb):
        yield from (m for m in _ideas(battle, seat, hand, verb) if allowed(battle, seat, hand, m))


def choices(battle: Battle, seat: int, hand: Hand, verb: Verb) -> dict[str, Move]:
    """The step after a verb, by part. Attacks come best first."""
    moves = list(options(battle, seat, hand, verb))
    if verb is Verb.ATTACK:
        moves.sort(key=lambda move: -worth(battle, seat, preview(battle, seat, move)))
    pack = pack_of(battle)
    return dict(islice({part_of(move, pack): move for move in moves}.items(), MOST_PARTS_OFFERED))


def verbs(battle: Battle, seat: int, hand: Hand) -> list[Verb]:
    return [verb for verb in VERBS[battle.decision.phase] if _on_offer(battle, seat, hand, verb)]


def _on_offer(battle: Battle, seat: int, hand: Hand, verb: Verb) -> bool:
    if verb not in TRAVEL:
        return any(options(battle, seat, hand, verb)) or any(_glancing(battle, seat, hand, verb))
    return may_try(battle, seat, verb) and (
        verb is Verb.DEPLOY or bool(Scout(battle, seat).reach or reachable(battle, seat))
    )


def _may_glance(battle: Battle, seat: int, hand: Hand, move: Move) -> bool:
    """Whether it is a template that is ready, has an enemy in sight, and can be aimed at none."""
    card = pack_of(battle).cards[move.card or ""]
    if card.deploys or not (card.attack and card.attack.template):
        return False
    spent = move.verb is Verb.ATTACK and not shots_left(battle, seat, card.name)
    if spent or cost(battle, move) > battle.decision.points:
        return False
    if any(allowed(battle, seat, hand, aim) for aim in _aimed(battle, seat, move.verb, card)):
        return False
    sights = (sight_between(battle, battle.place(seat), at) for _, at in _targets(battle, seat))
    return card.attack.indirect or any(sight.cover is not Cover.FULL for sight in sights)


def _glancing(battle: Battle, seat: int, hand: Hand, verb: Verb) -> Iterator[Move]:
    """For each such template, the best point at which its rim still covers an enemy."""
    if verb not in (Verb.ATTACK, Verb.PLAY) or battle.decision.phase is not Phase.ACT:
        return
    cards = pack_of(battle).cards
    utilities = [name for name in hand.inventory if cards[name].type in UTILITIES]
    for name in dict.fromkeys(profile(battle, seat).weapons if verb is Verb.ATTACK else utilities):
        if _may_glance(battle, seat, hand, move := Move(verb, name)):
            aims = [move._replace(point=at) for at in sorted(places(battle, seat, hand, move))]
            scored = [(worth(battle, seat, preview(battle, seat, aim)), aim) for aim in aims]
            if scored and (best := max(scored, key=itemgetter(0)))[0] > 0:
                yield best[1]


def offered(battle: Battle, seat: int, hand: Hand, verb: Verb) -> dict[str, Move]:
    """The `choices`, and those that only a person is given, since they take longer to find."""
    pack = pack_of(battle)
    more = {part_of(move, pack): move for move in _glancing(battle, seat, hand, verb)}
    return dict(islice((choices(battle, seat, hand, verb) | more).items(), MOST_PARTS_OFFERED))


def _drawn(count: int, chance: Chance) -> Iterator[int]:
    """The numbers below `count`, in random order."""
    left = list(range(count))
    while left:
        yield left.pop(chance.below(len(left)))


def random_move(battle: Battle, seat: int, hand: Hand, chance: Chance) -> Move:
    """Part by part: any verb on offer, then any of its choices. Only those drawn are worked out."""
    possible = VERBS[battle.decision.phase]
    for verb in (possible[index] for index in _drawn(len(possible), chance)):
        if verb not in TRAVEL:
            if moves := list(choices(battle, seat, hand, verb).values()):
                return chance.pick(moves)
        elif may_try(battle, seat, verb):
            searches = errands(battle, seat, hand)
            for index in _drawn(len(searches), chance):
                if destination := searches[index]():
                    return Move(verb, point=destination.point)
    raise AssertionError("Every decision has a move")

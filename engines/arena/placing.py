"""Any legal point by buttons: the points that a move could have, and a step from one to another."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from math import dist

from engines.arena.aiming import CONE_LENGTH, OUTER_RING, preview, side_of, under_template, units
from engines.arena.cards import Aim, Template
from engines.arena.ground import Gait, Ground, ground_of
from engines.arena.legality import aim_of, allowed
from engines.arena.moves import Move, Verb, part_of
from engines.arena.naming import card_index
from engines.arena.pack import pack_of
from engines.arena.paths import shortest
from engines.arena.profile import profile
from engines.arena.state import FIRST_DEVICE, Battle, Hand
from engines.arena.terrain import BASE, HEADINGS, Facing, Point, gap
from engines.contract import Parts

_PART = re.compile(
    r"(?:(?P<card>.+)@)?(?:(?P<x>\d\d?),(?P<y>\d\d?)|p(?P<crux>[1-9])|d(?P<device>[1-9]\d{0,4}))"
    r"(?:~(?P<facing>[ns][ew]?|[ew]))?"
)


def parts_for(battle: Battle, move: Move) -> Parts:
    """The run that makes a move with a point or a target, whether or not it is suggested."""
    facing = f"~{move.facing}" if move.facing else ""
    return move.verb.value, part_of(move, pack_of(battle)) + facing


def read(battle: Battle, parts: Parts) -> Move | None:
    """The move that `parts_for` gave these parts, which may not be legal."""
    found = _PART.fullmatch(parts[1]) if len(parts) == 2 else None
    if found is None or parts[0] not in _PLACES:
        return None
    cards = {part: name for name, part in card_index(pack_of(battle)).parts.items()}
    move = Move(Verb(parts[0]), cards.get(found["card"]))
    if found["x"]:
        move = move._replace(point=(int(found["x"]), int(found["y"])))
    else:
        number = int(found["crux"] or found["device"]) - 1
        move = move._replace(unit=number if found["crux"] else FIRST_DEVICE + number)
    if found["facing"]:
        move = move._replace(facing=Facing(found["facing"]))
    # Only what the notation can tell, or the record would not read back.
    carded = move.verb in (Verb.ATTACK, Verb.PLAY)
    if carded != bool(move.card) or (move.facing and move.verb is Verb.PLAY):
        return None
    return move if parts_for(battle, move) == parts else None


def moved_to(move: Move, point: Point) -> Move:
    return move._replace(unit=None, point=point)


def point_of(battle: Battle, move: Move) -> Point | None:
    return move.point if move.unit is None else battle.place(move.unit)


def hits_own_side(battle: Battle, seat: int, move: Move) -> bool:
    """Whether a legal move is a template with a Crux or a device of the same side under it."""
    card = (
        pack_of(battle).cards[move.card]
        if move.verb in (Verb.ATTACK, Verb.PLAY) and move.card
        else None
    )
    if card is None or card.deploys or not (card.attack and card.attack.template):
        return False
    side = battle.cruxes[seat].side
    return any(side_of(battle, odds.unit) == side for odds in preview(battle, seat, move).odds)


# The legal points


@lru_cache(maxsize=64)
def _reachable(
    ground: Ground, gait: Gait, start: Point, bases: tuple[Point, ...], movement: int
) -> int:
    found = 0
    for inches, front in ground.waves(ground.set_of([start]), gait, bases):
        if inches > movement:
            break
        found |= front
    free = ground.standable & ~ground.crowded(bases) & ~ground.set_of([start])
    # The waves are cautious, so what they leave out is measured.
    doubtful = ground.points(ground.disc(start, movement) & free & ~found)
    ways = (point for point in doubtful if shortest(ground, gait, start, point, bases, movement))
    return found & free | ground.set_of(ways)


def reachable(battle: Battle, seat: int) -> int:
    """The set of all the points at which a move of this Crux could end."""
    figures, at = profile(battle, seat), battle.place(seat)
    near = tuple(other for other in battle.others(seat) if gap(other, at) < figures.movement)
    return _reachable(ground_of(battle.map), figures.gait, at, near, figures.movement)


def _destinations(battle: Battle, seat: int, hand: Hand, move: Move) -> Iterable[Point]:
    return ground_of(battle.map).points(reachable(battle, seat))


def _landings(battle: Battle, seat: int, hand: Hand, move: Move) -> Iterable[Point]:
    ground = ground_of(battle.map)
    return _legal(battle, seat, hand, move, ground.points(ground.standable))


def _legal(
    battle: Battle, seat: int, hand: Hand, move: Move, points: Iterable[Point]
) -> list[Point]:
    return [point for point in points if allowed(battle, seat, hand, moved_to(move, point))]


def _aims(battle: Battle, seat: int, hand: Hand, move: Move) -> Iterable[Point]:
    card, ground, at = (
        pack_of(battle).cards[move.card or ""],
        ground_of(battle.map),
        battle.place(seat),
    )
    if card.deploys or not card.attack:
        within = ground.points(ground.disc(at, card.reach + 2 * BASE) & ground.standable)
        points = {Aim.POINT: within, Aim.NODE: list(battle.map.nodes)}.get(aim_of(card), [])
        return _legal(battle, seat, hand, move, points)
    if card.attack.template is Template.CIRCLE:
        near = {
            p for _, unit in units(battle) for p in ground.points(ground.disc(unit, OUTER_RING))
        }
        return _legal(battle, seat, hand, move, near)
    if card.attack.template is None:
        return []
    # A cone takes only a direction from its point, so one check serves all that cover the same.
    close = [unit for _, unit in units(battle) if dist(unit, at) <= CONE_LENGTH + BASE]
    alike: dict[tuple[bool, ...], list[Point]] = {}
    for point in ground.points(ground.inside & ~ground.set_of([at])) if close else ():
        under = tuple(under_template(card.attack, at, point, unit) for unit in close)
        alike.setdefault(under, []).append(point)
    return [
        p for each in alike.values() if _legal(battle, seat, hand, move, each[:1]) for p in each
    ]


_PLACES: dict[str, Callable[[Battle, int, Hand, Move], Iterable[Point]]] = {
    Verb.DEPLOY: _landings,
    Verb.MOVE: _destinations,
    Verb.ATTACK: _aims,
    Verb.PLAY: _aims,
}


def places(battle: Battle, seat: int, hand: Hand, move: Move) -> frozenset[Point]:
    """Every point at which a move that may be tried would be legal. Empty if it takes no point."""
    find = _PLACES.get(move.verb)
    return frozenset(find(battle, seat, hand, move) if find else ())


def nudged(legal: Collection[Point], at: Point, way: Facing, inches: int = 1) -> Point | None:
    """Where an arrow leads: along its line, over any gap, and where that ends to the next line."""
    east, south = HEADINGS[way]
    ahead = [
        (along, abs((x - at[0]) * south - (y - at[1]) * east), (x, y))
        for x, y in legal
        if (along := (x - at[0]) * east + (y - at[1]) * south) > 0
    ]
    in_line = [each for each in ahead if not each[1]] or ahead
    return min(in_line, key=lambda each: (abs(each[0] - inches), *each[1:]))[2] if ahead else None

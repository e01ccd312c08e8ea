"""An attack before the dice: whether it may be made, on whom it falls, and what it needs."""

from dataclasses import dataclass
from functools import lru_cache
from math import atan2, cos, dist, radians, sin

from engines.arena.cards import WEAPONS, Attack, Card, Template
from engines.arena.events import Cover, Odds
from engines.arena.ground import ground_of
from engines.arena.moves import Move
from engines.arena.pack import pack_of
from engines.arena.profile import NO_BONUS, armor_against, bonuses
from engines.arena.reasons import Reason
from engines.arena.sight import sight_between
from engines.arena.state import FIRST_DEVICE, Battle
from engines.arena.terrain import BASE, HAIR, Point, Spot, gap, in_rear_arc
from engines.errors import IllegalMove

MELEE_RANGE = 2
CLOSE_RANGE = 6
RANGE_STEP = 6
ELEVATION = 4
# Radii.
INNER_RING = 1.5
OUTER_RING = 3
CONE_LENGTH = 8
_HALF_CONE = radians(30)


@dataclass(frozen=True, slots=True)
class Preview:
    card: str
    attack: Attack
    # The target, or where the template is aimed.
    point: Point
    # One for each unit that the attack is made against.
    odds: tuple[Odds, ...]

    @property
    def expected(self) -> tuple[float, ...]:
        """The mean damage to each, after cover and armor."""
        return tuple(expected_damage(odds, self.attack.dice) for odds in self.odds)


def critical(damage: int) -> int:
    return damage + (damage + 1) // 2


def halved(damage: int) -> int:
    return (damage + 1) // 2


def hits(die: int, needed: int) -> bool:
    return die == 6 or (die != 1 and die >= needed)


@lru_cache(maxsize=4096)
def _mean(dice: int, misses: int, plain: int, crit: int, partial: bool, armor: int) -> float:
    chances = {0: 1.0}
    for _ in range(dice):
        rolled: dict[int, float] = {}
        for total, chance in chances.items():
            for damage, faces in ((0, misses), (plain, 5 - misses), (crit, 1)):
                rolled[total + damage] = rolled.get(total + damage, 0) + chance * faces / 6
        chances = rolled
    return sum(
        chance * max(0, (halved(total) if partial else total) - armor)
        for total, chance in chances.items()
    )


def expected_damage(odds: Odds, dice: int) -> float:
    if odds.immune:
        return 0
    misses = 0 if odds.automatic else min(max(odds.needed, 2), 6) - 1
    crit = critical(odds.damage)
    plain = crit if odds.rear else odds.damage
    return _mean(dice, misses, plain, crit, odds.cover is Cover.PARTIAL, odds.armor)


def _cone(start: Point, aim: Point) -> tuple[Spot, float]:
    """Its tip, on the edge of the attacker's base, and its bearing."""
    bearing = atan2(aim[1] - start[1], aim[0] - start[0])
    return (start[0] + BASE * cos(bearing), start[1] + BASE * sin(bearing)), bearing


def cone_corners(start: Point, aim: Point) -> tuple[Spot, ...]:
    """The cone's outline: its tip, then points along its arc."""
    (x, y), bearing = _cone(start, aim)
    angles = [bearing + _HALF_CONE * sixth / 3 for sixth in range(-3, 4)]
    return (x, y), *((x + CONE_LENGTH * cos(a), y + CONE_LENGTH * sin(a)) for a in angles)


def under_template(attack: Attack, start: Point, aim: Point, centre: Point) -> bool:
    if attack.template is Template.CIRCLE:
        return dist(aim, centre) <= (INNER_RING if attack.splash == 0 else OUTER_RING)
    if attack.close_range and gap(start, centre) > CLOSE_RANGE + HAIR:
        return False
    tip, bearing = _cone(start, aim)
    length = dist(tip, centre)
    ahead = (centre[0] - tip[0]) * cos(bearing) + (centre[1] - tip[1]) * sin(bearing)
    return length <= CONE_LENGTH + HAIR and ahead >= length * cos(_HALF_CONE) - HAIR


def units(battle: Battle) -> list[tuple[int, Point]]:
    """All that can take damage: the Cruxes in turn order, then devices."""
    cruxes = [(seat, at) for seat in battle.order if (at := battle.cruxes[seat].at)]
    return cruxes + [(device.id, device.at) for device in battle.devices if device.health]


def side_of(battle: Battle, unit: int) -> int:
    device = battle.device(unit) if unit >= FIRST_DEVICE else None
    return battle.cruxes[device.owner if device else unit].side


def _odds(
    battle: Battle, attacker: int, card: Card, attack: Attack, aim: Point, unit: int
) -> Odds | None:
    """None if the unit is in full cover from direct fire."""
    start, at = battle.place(attacker), battle.place(unit)
    cover, shelter, _ = sight_between(battle, start, at)
    if cover is Cover.FULL and not attack.indirect:
        return None
    ground = ground_of(battle.map)
    own, theirs = bonuses(battle, attacker), bonuses(battle, unit)
    arms = own if card.type in WEAPONS else NO_BONUS
    splashed = attack.splash is not None and dist(aim, at) > INNER_RING
    damage = (attack.splash or 0) if splashed else attack.damage
    rear = unit < FIRST_DEVICE and in_rear_arc(at, battle.cruxes[unit].facing, start)
    first = attacker < FIRST_DEVICE and unit not in battle.cruxes[attacker].struck
    distance = gap(start, at)
    return Odds(
        unit=unit,
        distance=distance,
        base=attack.target,
        long_range=long_range(distance, attack.range),
        evasion=theirs.evasion,
        elevation=-(ground.height(start) - ground.height(at) >= ELEVATION - HAIR),
        targeting=-own.targeting,
        damage=max(0, damage + arms.damage + arms.melee_damage * attack.melee),
        cover=Cover.PARTIAL if cover is Cover.FULL else cover,
        shelter=shelter,
        armor=armor_against(theirs, attack.damage_type),
        immune=attack.damage_type in theirs.immune,
        rear=rear,
        automatic=rear and attack.melee and first,
    )


def long_range(distance: float, effective: int) -> int:
    return max(0, int((distance - effective + HAIR) // RANGE_STEP))


def check_reach(card: Card, start: Point, aim: Point, limit: float) -> None:
    if (distance := gap(start, aim)) > limit + HAIR:
        raise IllegalMove(
            Reason.OUT_OF_RANGE,
            card=card.name,
            distance=distance,
            limit=limit,
            over=distance - limit,
        )


def check_sight(battle: Battle, start: Point, aim: Point) -> None:
    sight = sight_between(battle, start, aim)
    if sight.cover is Cover.FULL:
        raise IllegalMove(Reason.NO_SIGHT, piece=sight.piece)


def check_on_map(battle: Battle, point: Point) -> None:
    size = battle.map.size
    if not (BASE <= point[0] <= size - BASE and BASE <= point[1] <= size - BASE):
        raise IllegalMove(Reason.OFF_THE_MAP, point=point, size=size)


def enemy_at(battle: Battle, attacker: int, unit: int) -> Point:
    """Where a unit that may be aimed at stands."""
    at, device = battle.locate(unit), battle.device(unit)
    if at is None or (device and not device.health):
        raise IllegalMove(Reason.NO_SUCH_TARGET, unit=unit)
    if side_of(battle, unit) == side_of(battle, attacker):
        raise IllegalMove(Reason.FRIENDLY_TARGET, unit=unit)
    return at


def _aim(battle: Battle, attacker: int, attack: Attack, move: Move) -> Point:
    if move.unit is not None:
        return enemy_at(battle, attacker, move.unit)
    if move.point is None or not attack.template:
        raise IllegalMove(Reason.INCOMPLETE, verb=move.verb, missing="target")
    check_on_map(battle, move.point)
    ground = ground_of(battle.map)
    for wall in ground.walls if attack.template is Template.CIRCLE else ():
        if wall not in ground.low_walls and wall.holds(move.point):
            raise IllegalMove(Reason.ON_TERRAIN, point=move.point, terrain=wall.kind)
    return move.point


def preview(battle: Battle, attacker: int, move: Move) -> Preview:
    """The attack that a unit makes with the move's card. Raises `IllegalMove` if it cannot."""
    card = pack_of(battle).cards[move.card or ""]
    attack, start = card.attack, battle.place(attacker)
    assert attack is not None
    aim = _aim(battle, attacker, attack, move)
    if attack.melee:
        check_reach(card, start, aim, MELEE_RANGE)
        if not ground_of(battle.map).level(start, aim):
            raise IllegalMove(Reason.OTHER_LEVEL, card=card.name)
    # A cone aimed at a point only takes its direction from it.
    if attack.template is not Template.CONE or move.unit is not None:
        if attack.close_range:
            check_reach(card, start, aim, CLOSE_RANGE)
        if attack.template is Template.CONE:
            check_reach(card, start, aim, CONE_LENGTH - BASE)
        if not attack.indirect:
            check_sight(battle, start, aim)
    if attack.template:
        under = [unit for unit, at in units(battle) if under_template(attack, start, aim, at)]
    else:
        under = [move.unit] if move.unit is not None else []
    odds = tuple(o for unit in under if (o := _odds(battle, attacker, card, attack, aim, unit)))
    if not odds or (aim == start and attack.template is Template.CONE):
        raise IllegalMove(Reason.NOBODY_UNDER, card=card.name)
    return Preview(card.name, attack, aim, odds)


def worth(battle: Battle, seat: int, shot: Preview) -> float:
    """The expected damage to enemy Cruxes, and a third for devices, less that to friends."""
    side = battle.cruxes[seat].side
    return sum(
        damage
        * (-1 if side_of(battle, odds.unit) == side else 1)
        / (1 if odds.unit < FIRST_DEVICE else 3)
        for odds, damage in zip(shot.odds, shot.expected, strict=True)
    )

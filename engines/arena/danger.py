"""What standing somewhere would risk and allow, worked out from the public battle alone."""

from typing import NamedTuple

from engines.arena.aiming import MELEE_RANGE, preview
from engines.arena.cards import DeviceKind, Template
from engines.arena.destinations import Scout
from engines.arena.facing import default_facing
from engines.arena.movement import jump_from
from engines.arena.moves import Move, Verb
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.state import ACTION_POINTS, Battle, Condition, Hand
from engines.arena.terrain import BASE, gap
from engines.errors import IllegalMove


class Threat(NamedTuple):
    # An enemy Crux or turret.
    unit: int
    weapons: tuple[str, ...]
    # The mean of its next turn's attacks, after cover and armor.
    damage: float
    # Whether it would have to move first.
    moves: bool = False


def standing_at(battle: Battle, seat: int, hand: Hand, move: Move) -> Battle:
    """A copy in which the Crux has deployed or moved, gone through any gate, and turned."""
    after, point = battle.copy(), move.point
    crux = after.cruxes[seat]
    assert point
    if move.verb is Verb.DEPLOY:
        crux.at, crux.deployment = point, hand.deployment
    else:
        crux.at = jump_from(battle, seat, point) or point
    keeps = battle.rules.free_turning and battle.faced and seat == battle.active
    if move.facing or not keeps:
        crux.facing = move.facing or default_facing(after, seat)
    return after


def harm(battle: Battle, attacker: int, weapon: str, target: int) -> float | None:
    """The mean damage to a Crux from one attack, or None if the weapon does not bear on it."""
    attack, move = pack_of(battle).cards[weapon].attack, Move(Verb.ATTACK, weapon, target)
    if attack and attack.template is Template.CONE:
        # Aimed at a point, it reaches a little farther.
        move = Move(Verb.ATTACK, weapon, point=battle.place(target))
    try:
        shot = preview(battle, attacker, move)
    except IllegalMove:
        return None
    means = zip(shot.odds, shot.expected, strict=True)
    return next((mean for odds, mean in means if odds.unit == target), None)


def shots(battle: Battle, attacker: int, target: int) -> list[tuple[float, str]]:
    """Each attack that a Crux's weapons could make on another in one turn, best first."""
    weapons, cards, found = profile(battle, attacker).weapons, pack_of(battle).cards, []
    for name in dict.fromkeys(weapons):
        attack, mean = cards[name].attack, harm(battle, attacker, name, target)
        if attack and mean is not None:
            found += [(mean, name)] * (ACTION_POINTS if attack.repeat else weapons.count(name))
    return sorted(found, reverse=True)


def _after_moving(battle: Battle, enemy: int, seat: int) -> Threat | None:
    """Its best one shot from a sample of the points in its reach, so None proves nothing."""
    scout, at, trial = Scout(battle, enemy), battle.place(seat), battle.copy()
    ground, found = scout.ground, []
    for point in ground.points(
        scout.reach & (ground.sparse | ground.disc(at, MELEE_RANGE + 2 * BASE))
    ):
        trial.cruxes[enemy].at = point
        found += shots(trial, enemy, seat)[:1]
    return Threat(enemy, (max(found)[1],), max(found)[0], moves=True) if found else None


def threats(battle: Battle, seat: int, *, moving: bool = False) -> list[Threat]:
    """Who could attack the Crux from where they stand, worst first.

    With `moving`, they are followed by others who could do so after a move.
    """
    found, side = [], battle.cruxes[seat].side
    for crux, _ in battle.enemies(seat):
        if crux.has(Condition.STUNNED) or not profile(battle, crux.seat).weapons:
            continue
        if best := shots(battle, crux.seat, seat)[:ACTION_POINTS]:
            weapons = tuple(dict.fromkeys(name for _, name in best))
            found.append(Threat(crux.seat, weapons, sum(mean for mean, _ in best)))
        elif moving and (threat := _after_moving(battle, crux.seat, seat)):
            found.append(threat)
    for device in battle.devices:
        if device.kind is DeviceKind.TURRET and battle.cruxes[device.owner].side != side:
            # It fires at the nearest enemy that it can.
            prey = sorted(battle.enemies(device.owner), key=lambda each: gap(device.at, each[1]))
            means = (
                (crux.seat, harm(battle, device.id, device.card, crux.seat)) for crux, _ in prey
            )
            target, mean = next((pair for pair in means if pair[1] is not None), (None, None))
            if target == seat and mean is not None:
                found.append(Threat(device.id, (device.card,), mean))
    return sorted(found, key=lambda threat: (threat.moves, -threat.damage))

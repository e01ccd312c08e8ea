"""An attack from the dice on: damage, effects, engagement, and who may react."""

from engines.arena.aiming import Preview, critical, hits, preview
from engines.arena.cards import Template
from engines.arena.effects import Source, apply_effects
from engines.arena.events import Attacked, Cause, Odds, Struck
from engines.arena.facing import face_target
from engines.arena.harm import hurt
from engines.arena.moves import Move, Verb
from engines.arena.resolution import Resolution
from engines.arena.state import FIRST_DEVICE, Battle, Device, MarkKind, Phase
from engines.arena.terrain import gap
from engines.errors import IllegalMove

_MARKS = {None: MarkKind.SHOT, Template.CIRCLE: MarkKind.CIRCLE, Template.CONE: MarkKind.CONE}


def _strike(now: Resolution, seat: int, shot: Preview, odds: Odds, dice: tuple[int, ...]) -> bool:
    """Compare the roll with one unit's Target Number, and deal the damage. True if any die hit."""
    faces = (6,) * shot.attack.dice if odds.automatic else dice
    landed = [hits(die, odds.needed) for die in faces]
    crits = [hit and (die == 6 or odds.rear) for die, hit in zip(faces, landed, strict=True)]
    damages = tuple(
        critical(odds.damage) if crit else odds.damage * hit
        for hit, crit in zip(landed, crits, strict=True)
    )
    now.tell(Struck(seat, odds, damages, sum(landed), sum(crits)))
    if any(landed):
        kind = shot.attack.damage_type
        hurt(now, odds.unit, sum(damages), Cause.ATTACK, seat, shot.card, kind, odds.cover)
    return any(landed)


def _roll(now: Resolution, attacker: int, seat: int, move: Move, return_fire: bool) -> Preview:
    battle = now.battle
    shot, start = preview(battle, attacker, move), battle.place(attacker)
    attack = shot.attack
    dice = () if shot.odds[0].automatic else tuple(now.chance.roll(6) for _ in range(attack.dice))
    turret = attacker if attacker != seat else None
    now.tell(
        Attacked(seat, shot.card, move.unit, shot.point, attack.template, dice, return_fire, turret)
    )
    battle.mark(_MARKS[attack.template], seat, start, shot.point)
    struck = [odds.unit for odds in shot.odds if _strike(now, seat, shot, odds, dice)]
    for unit in struck:
        if unit < FIRST_DEVICE:
            apply_effects(now, unit, attack.on_hit, Source(seat, shot.card, start))
    return shot


def engage(battle: Battle, one: int, other: int) -> None:
    for seat, foe in ((one, other), (other, one)):
        if foe not in battle.cruxes[seat].fought:
            battle.cruxes[seat].fought += (foe,)


def make_attack(now: Resolution, seat: int, move: Move, return_fire: bool = False) -> None:
    battle = now.battle
    shot = _roll(now, seat, seat, move, return_fire)
    face_target(battle, seat, shot, move)
    targets = [odds for odds in shot.odds if odds.unit < FIRST_DEVICE and odds.unit != seat]
    # The last one asked decides first, so this is in turn order.
    for odds in reversed(targets):
        engage(battle, seat, odds.unit)
        first = odds.unit not in battle.cruxes[seat].struck
        if odds.automatic or (first and battle.rules.first_attack_strikes):
            battle.cruxes[seat].struck += (odds.unit,)
        now.ask(Phase.REACT, odds.unit, attacker=seat)


def fire_turret(now: Resolution, turret: Device) -> None:
    """At the nearest enemy Crux that it can attack. Nobody reacts to a turret."""
    enemies = sorted(now.battle.enemies(turret.owner), key=lambda enemy: gap(turret.at, enemy[1]))
    for crux, _ in enemies:
        move = Move(Verb.ATTACK, turret.card, crux.seat)
        try:
            preview(now.battle, turret.id, move)
        except IllegalMove:
            continue
        _roll(now, turret.id, turret.owner, move, return_fire=False)
        return

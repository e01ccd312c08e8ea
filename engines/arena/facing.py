"""Which way a Crux faces when its player has not said."""

from math import dist

from engines.arena.aiming import Preview, side_of
from engines.arena.moves import Move
from engines.arena.state import Battle
from engines.arena.terrain import Facing, facing_toward, in_rear_arc


def _last_target(battle: Battle, seat: int) -> int | None:
    """What it has attacked in its own turn, or in the reaction that it is making."""
    if seat == battle.active:
        return battle.target
    answered = (each.attacker for each in battle.decisions if each.seat == seat and each.fired)
    return next(answered, None) if battle.rules.free_turning else None


def default_facing(battle: Battle, seat: int) -> Facing:
    """Toward what it has attacked in this turn, or else the nearest enemy, or else the middle."""
    at, target = battle.place(seat), _last_target(battle, seat)
    if target is not None and (there := battle.locate(target)):
        return facing_toward(at, there) if there != at else battle.cruxes[seat].facing
    enemies = [other for _, other in battle.enemies(seat)]
    return facing_toward(at, min(enemies or [battle.map.middle], key=lambda p: dist(at, p)))


def final_facing(battle: Battle) -> Facing:
    """The active Crux's, if its turn ended now."""
    seat = battle.active
    return battle.cruxes[seat].facing if battle.faced else default_facing(battle, seat)


def back_is_turned(battle: Battle) -> bool:
    """Whether ending the turn now would leave an enemy in the active Crux's rear arc."""
    at, facing = battle.place(battle.active), final_facing(battle)
    return any(in_rear_arc(at, facing, other) for _, other in battle.enemies(battle.active))


def face_target(battle: Battle, seat: int, shot: Preview, move: Move) -> None:
    if not battle.rules.free_turning:
        return
    crux, at = battle.cruxes[seat], battle.place(seat)
    crux.facing = facing_toward(at, shot.point) if shot.point != at else crux.facing
    if seat == battle.active:
        foes = (odds.unit for odds in shot.odds if side_of(battle, odds.unit) != crux.side)
        battle.target = next(foes, None) if move.unit is None else move.unit
        battle.faced = False

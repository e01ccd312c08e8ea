"""The Start Phase, the End Phase, and the way from one decision to the next."""

from engines.arena.aiming import units
from engines.arena.cards import DeviceKind
from engines.arena.combat import fire_turret
from engines.arena.events import (
    Cause,
    Failure,
    FailureRolled,
    Fate,
    GameEnded,
    StatusEnded,
    TurnBegan,
    TurnEnded,
    TurnLost,
)
from engines.arena.facing import back_is_turned, final_facing
from engines.arena.harm import clear_wrecks, hurt, remove_device, restore
from engines.arena.legality import has_more_to_do
from engines.arena.movement import is_on
from engines.arena.profile import profile
from engines.arena.resolution import Resolution
from engines.arena.scoring import open_up, score_turn
from engines.arena.state import (
    ACTION_POINTS,
    INVENTORY_LIMIT,
    Battle,
    Condition,
    Crux,
    Phase,
    Status,
)
from engines.arena.terrain import gap
from engines.arena.victory import judge_round, winners

# Health from a Repair Station, and Shields from a Shield Generator.
STATIONS = {"standard": (10, 5), "strong": (20, 10)}
GENERATOR_RANGE = 3
INTERNAL_DAMAGE = 5
MELTDOWN_DAMAGE = 50
MELTDOWN_RANGE = 6
FAILURES = {
    20: Failure.STABILIZED,
    5: Failure.PARALYSIS,
    4: Failure.WEAPON_JAM,
    3: Failure.POWER_DRAIN,
    2: Failure.INTERNAL_DAMAGE,
    1: Failure.MELTDOWN,
}
_HINDRANCES = {Failure.PARALYSIS: Condition.PARALYSED, Failure.WEAPON_JAM: Condition.JAMMED}


def _station_effects(now: Resolution, seat: int) -> None:
    arena, at = now.battle.map, now.battle.place(seat)
    health, shields = STATIONS[now.battle.options.stations]
    if any(is_on(at, station) for station in arena.repair_stations):
        restore(now, seat, health=health)
    if any(gap(at, generator) <= GENERATOR_RANGE for generator in arena.shield_generators):
        restore(now, seat, shields=shields)


def _upkeep(now: Resolution, crux: Crux, end_phase: bool) -> None:
    """What each of a Crux's cards gives it every turn: Shields at the start, Health at the end."""
    passive = profile(now.battle, crux.seat).passive
    if not (passive.repair if end_phase else passive.recharge):
        return
    modifiers = [status.card for status in crux.statuses if status.condition is Condition.MODIFIED]
    for name in (crux.card, crux.deployment, *crux.equipped, *modifiers):
        if name and (bonus := now.cards[name].passive):
            gains = (bonus.repair, 0) if end_phase else (0, bonus.recharge)
            restore(now, crux.seat, *gains, card=name)


def _wear_off(now: Resolution, crux: Crux, burns: bool) -> None:
    """Count down the burns, which go by Start Phases, or all else, which goes by End Phases."""
    kept = []
    for status in crux.statuses:
        if status.turns is None or (status.condition is Condition.BURNING) != burns:
            kept.append(status)
        elif status.turns > 1:
            kept.append(status._replace(turns=status.turns - 1))
        elif status.card and crux.alive:
            now.tell(StatusEnded(crux.seat, status.condition, status.card))
    crux.statuses = tuple(kept)


def _continuous_effects(now: Resolution, crux: Crux) -> None:
    _upkeep(now, crux, end_phase=False)
    for status in crux.statuses:
        if status.condition is Condition.BURNING and crux.alive:
            hurt(now, crux.seat, status.amount, Cause.BURN, status.by, status.card)
    _wear_off(now, crux, burns=True)


def _melt_down(now: Resolution, crux: Crux) -> None:
    core, crux.health = now.battle.place(crux.seat), 0
    now.battle.eventful = now.battle.round
    for unit, at in units(now.battle):
        if unit != crux.seat and gap(core, at) <= MELTDOWN_RANGE:
            hurt(now, unit, MELTDOWN_DAMAGE, Cause.MELTDOWN, crux.seat)
    clear_wrecks(now, melted=crux.seat)


def _failure_check(now: Resolution, crux: Crux) -> Failure:
    roll = now.chance.roll(20)
    failure = FAILURES.get(roll, Failure.UNSTABLE)
    now.tell(FailureRolled(crux.seat, roll, failure))
    crux.stabilized = failure is Failure.STABILIZED
    if failure in _HINDRANCES:
        crux.statuses += (Status(_HINDRANCES[failure], 1),)
    elif failure is Failure.INTERNAL_DAMAGE:
        hurt(now, crux.seat, INTERNAL_DAMAGE, Cause.INTERNAL, None)
    elif failure is Failure.MELTDOWN:
        _melt_down(now, crux)
    return failure


def begin_turn(now: Resolution, seat: int) -> None:
    battle, crux = now.battle, now.battle.cruxes[seat]
    battle.active, battle.faced, battle.links, battle.plays = seat, False, (), 0
    battle.turnings = 0
    battle.target = None
    battle.turn += 1
    battle.marks = tuple(m for m in battle.marks if m.turn >= battle.turn - len(battle.order))
    now.tell(TurnBegan(seat, battle.round))
    open_up(now, seat)
    if crux.at is None:
        now.ask(Phase.DEPLOY, seat)
        return
    _station_effects(now, seat)
    _continuous_effects(now, crux)
    drained = crux.critical and _failure_check(now, crux) is Failure.POWER_DRAIN
    clear_wrecks(now)
    now.ask(Phase.ACT, seat, ACTION_POINTS - drained)


def _run_devices(now: Resolution, seat: int) -> None:
    battle = now.battle
    for device in battle.devices:
        if device.owner == seat and device.kind is DeviceKind.TURRET and not battle.ending:
            fire_turret(now, device)
            clear_wrecks(now)
    for device in battle.devices:
        if device.owner == seat and device.turns == 1:
            remove_device(now, device, Fate.EXPIRED)
    battle.devices = tuple(
        device._replace(turns=device.turns - 1) if device.owner == seat and device.turns else device
        for device in battle.devices
    )


def _disengage(crux: Crux) -> None:
    crux.struck = tuple(foe for foe in crux.struck if foe in crux.fought)
    crux.fought = ()


def _end_phase(now: Resolution, crux: Crux) -> None:
    _upkeep(now, crux, end_phase=True)
    _run_devices(now, crux.seat)
    _wear_off(now, crux, burns=False)
    _disengage(crux)
    for zone in score_turn(now, crux.seat):
        restore(now, crux.seat, shields=zone.shields, card=zone.name)


def _moot(battle: Battle) -> bool:
    """Whether the decision in hand has lapsed. Only public facts may count."""
    phase, seat, points, _, _ = battle.decision
    crux = battle.cruxes[seat]
    if not crux.alive:
        return True
    if phase is Phase.LOOT:
        acting = len(battle.decisions) == 2 and battle.decisions[0][:2] == (Phase.ACT, seat)
        return not crux.held or (acting and crux.held <= INVENTORY_LIMIT)
    return (
        crux.has(Condition.STUNNED)
        or (phase is Phase.REACT and crux.reacted == battle.round)
        or (phase is Phase.SPEND and not points)
    )


def _idle(battle: Battle) -> bool:
    """Whether the turn has nothing left in it. With an enemy behind, turning is something."""
    return (
        battle.rules.idle_turns_end
        and battle.decision.phase is Phase.ACT
        and not has_more_to_do(battle, battle.active)
        and not back_is_turned(battle)
    )


def carry_on(now: Resolution) -> None:
    """Play out all that needs no decision."""
    battle = now.battle
    while True:
        crux = battle.cruxes[battle.active]
        while battle.decisions and (battle.ending or _moot(battle)):
            battle.links = battle.links if now.decided().phase is Phase.LOOT else ()
            if not battle.decisions and crux.has(Condition.STUNNED) and not battle.ending:
                now.tell(TurnLost(crux.seat))
        if battle.decisions:
            if not _idle(battle):
                return
            now.decided()
            crux.facing = final_facing(battle)
        if crux.at and not battle.ending:
            _end_phase(now, crux)
        living = [seat for seat in battle.order if battle.cruxes[seat].alive]
        later = [s for s in battle.order[battle.order.index(crux.seat) + 1 :] if s in living]
        if not later and not battle.ending:
            judge_round(battle)
        if battle.ending:
            now.tell(GameEnded(battle.ending, winners(battle)))
        now.tell(TurnEnded(crux.seat, battle.round, crux.facing if crux.at else None))
        if battle.ending:
            return
        battle.round += not later
        begin_turn(now, (later or living)[0])

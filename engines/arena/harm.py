"""Damage, repair and destruction."""

from engines.arena.aiming import halved
from engines.arena.cards import DamageType
from engines.arena.events import (
    Cause,
    Cover,
    Damaged,
    Destroyed,
    DeviceRemoved,
    Fate,
    Restored,
)
from engines.arena.profile import armor_against, bonuses, profile
from engines.arena.resolution import Resolution
from engines.arena.scoring import feel_blow, let_go, score_deliveries
from engines.arena.state import Device
from engines.arena.victory import judge

_PAST_ARMOR = (Cause.FALL, Cause.COLLISION, Cause.INTERNAL, Cause.BURN)


def remove_device(now: Resolution, device: Device, fate: Fate) -> None:
    now.battle.devices = tuple(other for other in now.battle.devices if other.id != device.id)
    now.tell(DeviceRemoved(device.owner, device.id, device.card, fate))


def hurt(
    now: Resolution,
    unit: int,
    rolled: int,
    cause: Cause,
    by: int | None,
    card: str | None = None,
    damage_type: DamageType = DamageType.GENERIC,
    cover: Cover = Cover.NONE,
) -> None:
    """Cover, then armor, then Shields, then Health. A Crux falls only at `clear_wrecks`."""
    battle, device = now.battle, now.battle.device(unit)
    passive = bonuses(battle, unit)
    after_cover = halved(rolled) if cover is Cover.PARTIAL else rolled
    armor = 0 if cause in _PAST_ARMOR else armor_against(passive, damage_type)
    immune = cause not in _PAST_ARMOR and damage_type in passive.immune
    damage = 0 if immune else max(0, after_cover - armor)
    shields = 0 if device else battle.cruxes[unit].shields
    health = device.health if device else battle.cruxes[unit].health
    shields_lost = 0 if cause is Cause.INTERNAL else min(shields, damage)
    health_lost = min(health, damage - shields_lost)
    shields, health = shields - shields_lost, health - health_lost
    now.tell(
        Damaged(
            unit, by, cause, card, damage_type, rolled, after_cover, armor, immune, damage,
            shields_lost, health_lost, shields, health,
        )
    )  # fmt: skip
    if not damage:
        return
    battle.eventful = battle.round
    if device and not health:
        remove_device(now, device, Fate.DESTROYED)
    elif device:
        battle.devices = tuple(
            other._replace(health=health) if other is device else other for other in battle.devices
        )
    else:
        crux = battle.cruxes[unit]
        crux.shields, crux.health = shields, health
        crux.stabilized = crux.stabilized and not health_lost
        if by is not None:
            crux.last_hurt_by = by
        feel_blow(now, unit, damage, by)


def restore(
    now: Resolution, seat: int, health: int = 0, shields: int = 0, card: str | None = None
) -> None:
    """Never past the starting values."""
    crux, figures = now.battle.cruxes[seat], profile(now.battle, seat)
    health = min(health, figures.max_health - crux.health)
    shields = max(0, min(shields, figures.max_shields - crux.shields))
    if health or shields:
        crux.health += health
        crux.shields += shields
        now.tell(Restored(seat, health, shields, card))


def clear_wrecks(now: Resolution, melted: int | None = None) -> None:
    """End a resolution step: all that it destroyed fall together, and the game may be over."""
    battle = now.battle
    wrecks = [(crux, at) for crux, at in battle.standing() if not crux.alive]
    battle.step += bool(wrecks)
    for crux, at in wrecks:
        killer = crux.last_hurt_by if crux.seat != melted else None
        if killer is not None and battle.cruxes[killer].side != crux.side:
            battle.cruxes[killer].kills += 1
        crux.at, crux.fell, crux.shields, crux.statuses = None, battle.step, 0, ()
        now.tell(Destroyed(crux.seat, killer, at))
        let_go(now, crux.seat, at)
        for device in battle.devices:
            if device.owner == crux.seat:
                remove_device(now, device, Fate.EXPIRED)
    score_deliveries(now)
    judge(battle, melted)

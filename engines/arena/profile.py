"""A Crux's figures, with everything that it has equipped or is under."""

from functools import lru_cache
from typing import Any, NamedTuple

from engines.arena.cards import WEAPONS, DamageType, Pack, Passive
from engines.arena.ground import Gait
from engines.arena.objectives import movement_limit
from engines.arena.pack import pack_of
from engines.arena.state import Battle, Condition, Status

NO_BONUS = Passive()


class Profile(NamedTuple):
    movement: int
    passive: Passive
    max_health: int
    max_shields: int
    weapons: tuple[str, ...]
    gait: Gait


def armor_against(passive: Passive, damage_type: DamageType) -> int:
    special: int = getattr(passive, f"{damage_type}_armor", 0)
    return max(0, passive.armor + special)


@lru_cache(maxsize=256)
def _total(passives: tuple[Passive, ...]) -> Passive:
    total: dict[str, Any] = dict(NO_BONUS)
    for passive in passives:
        for field, value in passive:
            total[field] = (
                total[field] or value if isinstance(value, bool) else total[field] + value
            )
    return Passive.model_construct(**total)


@lru_cache(maxsize=2048)
def _profile(
    pack: Pack,
    crux: str,
    deployment: str | None,
    equipped: tuple[str | None, ...],
    statuses: tuple[Status, ...],
) -> Profile:
    chassis = pack.cards[crux]
    components = [pack.cards[name] for name in equipped if name]
    others = [deployment, *(s.card for s in statuses if s.condition is Condition.MODIFIED)]
    cards = [chassis, *components, *(pack.cards[name] for name in others if name)]
    passive = _total(tuple(card.passive for card in cards if card.passive))
    # The Platform comes last, and replaces the Crux's own.
    movement = [card.movement for card in cards if card.movement is not None][-1]
    grappled = any(status.condition is Condition.GRAPPLED for status in statuses)
    return Profile(
        movement=0 if grappled else max(0, movement + passive.speed),
        passive=passive,
        max_health=chassis.health,
        max_shields=chassis.shields,
        weapons=tuple(card.name for card in components if card.type in WEAPONS),
        gait=Gait(ignores_difficult=passive.hover or not components, climbs=passive.climb),
    )


def profile(battle: Battle, seat: int) -> Profile:
    crux = battle.cruxes[seat]
    pack = pack_of(battle)
    figures = _profile(pack, crux.card, crux.deployment, crux.equipped, crux.statuses)
    if (battle.carrier == seat or battle.more_items) and (limit := movement_limit(battle, seat)):
        return figures._replace(movement=min(figures.movement, limit))
    return figures


def bonuses(battle: Battle, unit: int) -> Passive:
    """A device has none."""
    return profile(battle, unit).passive if unit < len(battle.cruxes) else NO_BONUS

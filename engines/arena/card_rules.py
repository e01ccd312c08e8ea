"""Which fields make sense together on a card, so that no field of a pack is silently ignored."""

from collections.abc import Iterator
from typing import NamedTuple

from engines.arena.cards import (
    UTILITIES,
    WEAPONS,
    Aim,
    Attack,
    Card,
    CardType,
    Deployable,
    DeviceKind,
    Do,
    Effect,
    Template,
)
from engines.arena.reasons import PackFault

_ON_EVERY_CARD = {"name", "type", "rarity", "text", "unique"}
_ON_UTILITIES = {"ap", "aim", "reach", "attack", "passive", "effects"}
_ALLOWED = {
    CardType.CRUX: {"health", "shields", "movement", "passive"},
    CardType.DEPLOYMENT: {"zone", "passive", "effects"},
    CardType.PRIMARY: {"side", "link", "attack", "passive"},
    CardType.AUXILIARY: {"side", "link", "attack", "passive"},
    CardType.MODULE: {"link", "passive"},
    CardType.PLATFORM: {"link", "movement", "passive"},
    CardType.SPARK: _ON_UTILITIES,
    CardType.GEAR: _ON_UTILITIES | {"deploys"},
    CardType.HACK: _ON_UTILITIES | {"deploys"},
}
_HARMS = {Do.MODIFY, Do.DAMAGE, Do.DRAIN, Do.BURN, Do.STUN, Do.GRAPPLE, Do.PUSH, Do.PULL}
_EFFECTS = {
    Aim.SELF: {
        Do.REPAIR, Do.RECHARGE, Do.OVERSHIELD, Do.GAIN_AP, Do.DRAW, Do.CLEANSE, Do.MODIFY,
        Do.DAMAGE,
    },
    Aim.ENEMY: _HARMS,
    Aim.NODE: {Do.WAKE, Do.LOCK},
    Aim.POINT: set(),
}  # fmt: skip
# Past these, a turn or a draw could go on almost without end.
_LARGEST = {Do.GAIN_AP: 2, Do.DRAW: 4, Do.STUN: 3, Do.PUSH: 24, Do.PULL: 24}
_WITHOUT_AMOUNT = {Do.GRAPPLE, Do.CLEANSE, Do.WAKE}


class Flaw(NamedTuple):
    fault: PackFault
    field: str | None
    facts: dict[str, object]


def _missing(field: str) -> Flaw:
    return Flaw(PackFault.MISSING, field, {})


def _conflict(field: str, other: str) -> Flaw:
    return Flaw(PackFault.CONFLICT, field, {"other": other})


def _effect_flaws(
    effects: tuple[Effect, ...], field: str, allowed: set[Do], because: str
) -> Iterator[Flaw]:
    for effect in effects:
        most = _LARGEST.get(effect.do, effect.amount)
        if effect.do not in allowed:
            yield _conflict(f"{field}.{effect.do}", because)
        if not 1 <= effect.amount <= most:
            bound = f"at most {most}" if effect.amount else "at least 1"
            facts = {"value": str(effect.amount), "detail": f"Input should be {bound}"}
            yield Flaw(PackFault.BAD_VALUE, f"{field}.amount", dict(facts))
        if effect.amount != 1 and effect.do in _WITHOUT_AMOUNT:
            yield _conflict(f"{field}.amount", f"{field}.{effect.do}")
        if "turns" in effect.model_fields_set and effect.do is not Do.BURN:
            yield _conflict(f"{field}.turns", f"{field}.{effect.do}")


def _attack_flaws(attack: Attack) -> Iterator[Flaw]:
    for trait in ("close_range", "indirect", "template"):
        if attack.melee and getattr(attack, trait):
            yield _conflict(f"attack.{trait}", "attack.melee")
    if attack.splash is not None and attack.template is not Template.CIRCLE:
        yield _conflict("attack.splash", "attack.template")
    yield from _effect_flaws(attack.on_hit, "attack.on_hit", _HARMS - {Do.MODIFY}, "attack")


def _device_flaws(card: Card, kit: Deployable) -> Iterator[Flaw]:
    kind = kit.kind
    if kind is DeviceKind.TURRET and "radius" in kit.model_fields_set:
        yield _conflict("deploys.radius", "deploys.kind")
    if card.aim is not Aim.POINT and "aim" in card.model_fields_set:
        yield _conflict("aim", "deploys")
    for field, needed_by in (("effects", DeviceKind.MINE), ("attack", DeviceKind.TURRET)):
        if bool(getattr(card, field)) != (kind is needed_by):
            yield _missing(field) if kind is needed_by else _conflict(field, "deploys.kind")
    if card.attack and card.attack.template:
        yield _conflict("attack.template", "deploys")
    yield from _effect_flaws(card.effects, "effects", _HARMS, "deploys")


def _utility_flaws(card: Card) -> Iterator[Flaw]:
    if card.attack and card.attack.repeat:
        yield Flaw(PackFault.NOT_FOR_TYPE, "attack.repeat", {"card_type": card.type})
    if card.deploys:
        yield from _device_flaws(card, card.deploys)
    elif card.attack:
        for field in sorted(card.model_fields_set & {"effects", "aim", "reach"}):
            yield _conflict(field, "attack")
    elif not card.effects:
        yield Flaw(PackFault.DOES_NOTHING, "effects", {})
    elif "reach" in card.model_fields_set and card.aim is Aim.SELF:
        # Meant for an enemy, it would be played on its own Crux.
        yield _conflict("reach", "aim") if "aim" in card.model_fields_set else _missing("aim")
    else:
        yield from _effect_flaws(card.effects, "effects", _EFFECTS[card.aim], "aim")
    if any(effect.do is Do.MODIFY for effect in card.effects) != bool(card.passive):
        yield _missing("effects.modify" if card.passive else "passive")


def _flaws(card: Card) -> Iterator[Flaw]:
    for field in sorted(card.model_fields_set - _ON_EVERY_CARD - _ALLOWED[card.type]):
        yield Flaw(PackFault.NOT_FOR_TYPE, field, {"card_type": card.type})
    if card.type is CardType.CRUX:
        yield from (_missing(field) for field in ("health", "movement") if not getattr(card, field))
    if card.type in WEAPONS and not card.attack:
        yield _missing("attack")
    if card.type in (CardType.MODULE, CardType.PLATFORM) and not (
        card.passive or card.link or card.movement is not None
    ):
        yield Flaw(PackFault.DOES_NOTHING, "passive", {})
    if card.type is CardType.DEPLOYMENT:
        on_arrival = {Do.OVERSHIELD, Do.DRAW}
        yield from _effect_flaws(card.effects, "effects", on_arrival, "type")
    if card.attack:
        yield from _attack_flaws(card.attack)
    if card.type in UTILITIES:
        yield from _utility_flaws(card)


def first_flaw(card: Card) -> Flaw | None:
    return next(_flaws(card), None)

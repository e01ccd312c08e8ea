"""What a card does, written from its fields, so that an uploaded card reads like any other."""

from collections.abc import Callable, Iterable, Iterator

from cogs.arena.card_names import card_name
from cogs.arena.words import bold, inches, signed
from cogs.language.text import escape, labelled, listed, tidy
from cogs.language.translation import N_, _, ngettext, pgettext
from engines.arena.aiming import CLOSE_RANGE, MELEE_RANGE
from engines.arena.cards import (
    UTILITIES,
    Aim,
    Attack,
    Card,
    CardType,
    DamageType,
    Deployable,
    DeviceKind,
    Do,
    Effect,
    Passive,
    Rarity,
    Side,
    Template,
)
from engines.arena.movement import DEPLOYMENT_ZONE

TYPE_NAMES = {
    CardType.CRUX: N_("Crux"),
    CardType.DEPLOYMENT: N_("Deployment card"),
    CardType.PRIMARY: N_("Primary weapon"),
    CardType.AUXILIARY: N_("Auxiliary weapon"),
    CardType.MODULE: N_("Module"),
    CardType.PLATFORM: N_("Platform"),
    CardType.SPARK: N_("Spark"),
    CardType.GEAR: N_("Gear card"),
    CardType.HACK: N_("Hack"),
}
_SIDED = {
    (CardType.PRIMARY, Side.LEFT): N_("Left primary weapon"),
    (CardType.PRIMARY, Side.RIGHT): N_("Right primary weapon"),
    (CardType.AUXILIARY, Side.LEFT): N_("Left auxiliary weapon"),
    (CardType.AUXILIARY, Side.RIGHT): N_("Right auxiliary weapon"),
}
_RARITIES = {
    Rarity.STANDARD: N_("Standard"),
    Rarity.OPTIMIZED: N_("Optimized"),
    Rarity.APEX: N_("Apex"),
    Rarity.OMNIS: N_("Omnis"),
}
# Translators: these are the items of a list. A small card shows the number and the last word.
_BONUSES = {
    "armor": N_("{amount} Armor"),
    "kinetic_armor": N_("{amount} kinetic Armor"),
    "energy_armor": N_("{amount} energy Armor"),
    "shock_armor": N_("{amount} shock Armor"),
    "evasion": N_("{amount} evasion"),
    "targeting": N_("{amount} to the roll needed"),
    "damage": N_("{amount} damage a hit"),
    "melee_damage": N_("{amount} melee damage a hit"),
    "speed": N_("{amount} Movement"),
    "recharge": N_("{amount} Shields a turn"),
    "repair": N_("{amount} Health a turn"),
}
IMMUNITIES = {
    DamageType.GENERIC: N_("immune to generic"),
    DamageType.KINETIC: N_("immune to kinetic"),
    DamageType.ENERGY: N_("immune to energy"),
    DamageType.SHOCK: N_("immune to shock"),
}
_DAMAGES = {
    DamageType.GENERIC: N_("{amount} damage a hit"),
    DamageType.KINETIC: N_("{amount} kinetic damage a hit"),
    DamageType.ENERGY: N_("{amount} energy damage a hit"),
    DamageType.SHOCK: N_("{amount} shock damage a hit"),
}
_EFFECTS = {
    Do.REPAIR: N_("repairs {amount} Health"),
    Do.RECHARGE: N_("restores {amount} Shields"),
    Do.OVERSHIELD: N_("adds {amount} Shields, even past the limit"),
    Do.GAIN_AP: N_("gives {amount} AP"),
    Do.CLEANSE: N_("clears Grappled or burning"),
    Do.DAMAGE: N_("deals {amount} damage"),
    Do.DRAIN: N_("drains {amount} Shields"),
    Do.GRAPPLE: N_("grapples"),
    Do.PUSH: N_("pushes {amount}″"),
    Do.PULL: N_("pulls {amount}″"),
    Do.WAKE: N_("wakes it"),
    Do.LOCK: N_("puts it to sleep for this round and {amount} more"),
}
_DEVICES = {
    DeviceKind.MINE: N_("places a mine within {reach}"),
    DeviceKind.TURRET: N_("places a turret within {reach}"),
    DeviceKind.SMOKE: N_("places smoke within {reach}"),
}
_AIMS = {
    Aim.ENEMY: N_("on an enemy within {reach}: {effects}"),
    Aim.NODE: N_("on a node within {reach}: {effects}"),
}


def bonuses(passive: Passive) -> list[str]:
    # Targeting is shown as it is in the roll, where it lowers the number.
    found = [
        _(phrase).format(amount=signed(-amount if field == "targeting" else amount))
        for field, phrase in _BONUSES.items()
        if (amount := getattr(passive, field))
    ]
    found += [_(IMMUNITIES[kind]) for kind in dict.fromkeys(passive.immune)]
    return found + [_("hovers")] * passive.hover + [_("climbs")] * passive.climb


def _effect(effect: Effect, passive: Passive | None) -> str:
    count = effect.amount
    match effect.do:
        case Do.DRAW:
            return ngettext("draws {count} card", "draws {count} cards", count).format(count=count)
        case Do.MODIFY:
            return ngettext(
                "{bonuses} for {count} turn", "{bonuses} for {count} turns", count
            ).format(bonuses=", ".join(bonuses(passive)) if passive else "", count=count)
        case Do.BURN:
            return ngettext(
                "burns for {amount} a turn for {count} turn",
                "burns for {amount} a turn for {count} turns",
                effect.turns,
            ).format(amount=count, count=effect.turns)
        case Do.STUN:
            return ngettext("stuns for {count} turn", "stuns for {count} turns", count).format(
                count=count
            )
    return _(_EFFECTS[effect.do]).format(amount=count)


def effects(done: Iterable[Effect], passive: Passive | None = None) -> str:
    return listed(_effect(effect, passive) for effect in done)


def _attack(attack: Attack) -> Iterator[str]:
    yield ngettext("{count} die at {roll}+", "{count} dice at {roll}+", attack.dice).format(
        count=attack.dice, roll=attack.target
    )
    yield _(_DAMAGES[attack.damage_type]).format(amount=attack.damage)
    if attack.melee:
        yield _("melee ({range})").format(range=inches(MELEE_RANGE))
    elif attack.close_range and attack.range >= CLOSE_RANGE:
        yield _("range {range} at most").format(range=inches(CLOSE_RANGE))
    else:
        yield _("range {range}").format(range=inches(attack.range))
        if attack.close_range:
            yield _("never past {range}").format(range=inches(CLOSE_RANGE))
    if attack.template is Template.CONE:
        yield _("cone")
    elif attack.splash == 0:
        yield _("small circle")
    elif attack.splash:
        yield _("circle with {damage} in the outer ring").format(damage=attack.splash)
    elif attack.template:
        yield _("circle")
    yield from [_("needs no sight")] * attack.indirect + [_("fires repeatedly")] * attack.repeat
    if attack.on_hit:
        yield _("a hit {effects}").format(effects=effects(attack.on_hit))


def _device(card: Card, kit: Deployable) -> Iterator[str]:
    yield _(_DEVICES[kit.kind]).format(reach=inches(card.reach))
    if kit.kind is DeviceKind.MINE:
        yield _("which {effects} when an enemy within {radius} sets it off").format(
            effects=effects(card.effects, card.passive), radius=inches(kit.radius)
        )
    elif kit.kind is DeviceKind.SMOKE:
        yield _("partial cover within {radius} of it").format(radius=inches(kit.radius))
    if kit.health:
        yield _("{health} Health").format(health=kit.health)
    if kit.turns:
        yield ngettext("lasts {count} turn", "lasts {count} turns", kit.turns).format(
            count=kit.turns
        )


def _phrases(card: Card) -> Iterator[str]:
    if card.type is CardType.CRUX:
        yield _("{health} Health").format(health=card.health)
        yield _("{shields} Shields").format(shields=card.shields)
    if card.movement is not None:
        yield _("Movement {inches}").format(inches=inches(card.movement))
    if card.zone != DEPLOYMENT_ZONE:
        yield _("deploy up to {inches} from an edge").format(inches=inches(card.zone))
    if card.deploys:
        yield from _device(card, card.deploys)
    elif card.effects:
        done = effects(card.effects, card.passive)
        if card.type is CardType.DEPLOYMENT:
            yield _("on arrival, {effects}").format(effects=done)
        elif card.aim in _AIMS:
            yield _(_AIMS[card.aim]).format(reach=inches(card.reach), effects=done)
        else:
            yield done
    if card.attack:
        yield from _attack(card.attack)
    if card.passive and card.type not in UTILITIES:
        yield from bonuses(card.passive)


def does(card: Card, show: Callable[[str], str] = str) -> str:
    """In one line. `show` makes another card's name fit for where the line is going."""
    text = ", ".join(_phrases(card)) or _("no effect")
    link = " " + _("Link: {card}.").format(card=show(card_name(card.link))) if card.link else ""
    return f"{text[0].upper()}{text[1:]}.{link}"


def price(ap: int) -> str:
    return _("{count} AP").format(count=ap) if ap else pgettext("price", "free")


def kind(card: Card) -> str:
    """`Right primary weapon`, `Spark, 1 AP`."""
    marked = _SIDED.get((card.type, card.side), TYPE_NAMES[card.type])
    name = _(marked)
    return f"{name}, {price(card.ap)}" if card.type in UTILITIES else name


def heading(card: Card, note: str) -> str:
    return f"{bold(card_name(card))} ({note or kind(card)})"


def line(card: Card, note: str) -> str:
    return labelled(heading(card, note), does(card, escape))


def entry(card: Card) -> str:
    """All that is printed on it but its name, in Markdown."""
    points = ngettext("{count} point", "{count} points", card.points).format(count=card.points)
    facts = [kind(card), ", ".join([_(_RARITIES[card.rarity]), points])]
    facts += [_("Unique")] * card.unique
    flavour = (
        f" *{escape(text)}*" if (text := card.text and tidy(card_name(card.text), 200)) else ""
    )
    return f"{' · '.join(facts)}\n{does(card, escape)}{flavour}"

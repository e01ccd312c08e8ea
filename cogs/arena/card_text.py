"""What a card does, written from its fields, so that an uploaded card reads like any other."""

from collections.abc import Callable, Iterable, Iterator

from cogs.arena.words import bold, inches, signed
from cogs.language.text import counted, escape, listed, tidy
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
    Side,
    Template,
)
from engines.arena.movement import DEPLOYMENT_ZONE

TYPE_NAMES = {
    CardType.CRUX: "Crux",
    CardType.DEPLOYMENT: "Deployment card",
    CardType.PRIMARY: "Primary weapon",
    CardType.AUXILIARY: "Auxiliary weapon",
    CardType.MODULE: "Module",
    CardType.PLATFORM: "Platform",
    CardType.SPARK: "Spark",
    CardType.GEAR: "Gear card",
    CardType.HACK: "Hack",
}
_BONUSES = {
    "armor": "Armor",
    "kinetic_armor": "kinetic Armor",
    "energy_armor": "energy Armor",
    "shock_armor": "shock Armor",
    "evasion": "evasion",
    "targeting": "targeting",
    "damage": "damage a hit",
    "melee_damage": "melee damage a hit",
    "speed": "Movement",
    "recharge": "Shields a turn",
    "repair": "Health a turn",
}
_EFFECTS = {
    Do.REPAIR: "repairs {amount} Health",
    Do.RECHARGE: "restores {amount} Shields",
    Do.OVERSHIELD: "adds {amount} Shields, even past the limit",
    Do.GAIN_AP: "gives {amount} AP",
    Do.DRAW: "draws {cards}",
    Do.CLEANSE: "clears Grappled or burning",
    Do.MODIFY: "{passive} for {turns}",
    Do.DAMAGE: "deals {amount} damage",
    Do.DRAIN: "drains {amount} Shields",
    Do.BURN: "burns for {amount} a turn for {burning}",
    Do.STUN: "stuns for {turns}",
    Do.GRAPPLE: "grapples",
    Do.PUSH: "pushes {amount}″",
    Do.PULL: "pulls {amount}″",
    Do.WAKE: "wakes it",
    Do.LOCK: "puts it to sleep for this round and {amount} more",
}


def bonuses(passive: Passive) -> list[str]:
    found = [
        f"{signed(amount)} {label}"
        for field, label in _BONUSES.items()
        if (amount := getattr(passive, field))
    ]
    if passive.immune:
        found.append(f"immune to {listed(dict.fromkeys(passive.immune))}")
    return found + ["hovers"] * passive.hover + ["climbs"] * passive.climb


def effects(done: Iterable[Effect], passive: Passive | None = None) -> str:
    return listed(
        _EFFECTS[effect.do].format(
            amount=effect.amount,
            cards=counted(effect.amount, "card"),
            turns=counted(effect.amount, "turn"),
            burning=counted(effect.turns, "turn"),
            passive=", ".join(bonuses(passive)) if passive else "",
        )
        for effect in done
    )


def _attack(attack: Attack) -> Iterator[str]:
    kind = "" if attack.damage_type is DamageType.GENERIC else f" {attack.damage_type}"
    dice = counted(attack.dice, "die", "dice")
    yield f"{dice} at {attack.target}+, {attack.damage}{kind} damage a hit"
    if attack.melee:
        yield f"melee ({inches(MELEE_RANGE)})"
    elif attack.close_range and attack.range >= CLOSE_RANGE:
        yield f"range {inches(CLOSE_RANGE)} at most"
    else:
        yield f"range {inches(attack.range)}"
        yield from [f"never past {inches(CLOSE_RANGE)}"] * attack.close_range
    if attack.template is Template.CONE:
        yield "cone"
    elif attack.splash == 0:
        yield "small circle"
    elif attack.template:
        yield f"circle with {attack.splash} in the outer ring" if attack.splash else "circle"
    yield from ["needs no sight"] * attack.indirect + ["fires repeatedly"] * attack.repeat
    if attack.on_hit:
        yield f"a hit {effects(attack.on_hit)}"


def _device(card: Card, kit: Deployable) -> Iterator[str]:
    article = "" if kit.kind is DeviceKind.SMOKE else "a "
    yield f"places {article}{kit.kind} within {inches(card.reach)}"
    if kit.kind is DeviceKind.MINE:
        yield (
            f"which {effects(card.effects, card.passive)} when an enemy stops within "
            f"{inches(kit.radius)}"
        )
    elif kit.kind is DeviceKind.SMOKE:
        yield f"partial cover within {inches(kit.radius)} of it"
    if kit.health:
        yield f"{kit.health} Health"
    if kit.turns:
        yield f"lasts {counted(kit.turns, 'turn')}"


def _phrases(card: Card) -> Iterator[str]:
    if card.type is CardType.CRUX:
        yield f"{card.health} Health, {card.shields} Shields"
    if card.movement is not None:
        yield f"Movement {inches(card.movement)}"
    if card.zone != DEPLOYMENT_ZONE:
        yield f"deploy up to {inches(card.zone)} from an edge"
    if card.deploys:
        yield from _device(card, card.deploys)
    elif card.effects:
        aimed = {Aim.ENEMY: "an enemy", Aim.NODE: "a node"}.get(card.aim)
        lead = f"on {aimed} within {inches(card.reach)}: " if aimed else ""
        arrival = "on arrival, " if card.type is CardType.DEPLOYMENT else ""
        yield arrival + lead + effects(card.effects, card.passive)
    if card.attack:
        yield from _attack(card.attack)
    if card.passive and card.type not in UTILITIES:
        yield from bonuses(card.passive)


def does(card: Card, show: Callable[[str], str] = str) -> str:
    """In one line. `show` makes another card's name fit for where the line is going."""
    text = ", ".join(_phrases(card)) or "no effect"
    link = f" Link: {show(card.link)}." if card.link else ""
    return f"{text[0].upper()}{text[1:]}.{link}"


def price(ap: int) -> str:
    return f"{ap} AP" if ap else "free"


def kind(card: Card) -> str:
    """`Right primary weapon`, `Spark, 1 AP`."""
    name = TYPE_NAMES[card.type]
    if card.type in UTILITIES:
        return f"{name}, {price(card.ap)}"
    return name if card.side is Side.EITHER else f"{card.side.capitalize()} {name.lower()}"


def heading(card: Card, note: str) -> str:
    return f"{bold(card.name)} ({note or kind(card)})"


def line(card: Card, note: str) -> str:
    return f"{heading(card, note)}: {does(card, escape)}"


def entry(card: Card) -> str:
    """All that is printed on it but its name, in Markdown."""
    facts = [kind(card), f"{card.rarity.capitalize()}, {counted(card.points, 'point')}"]
    flavour = f" *{escape(text)}*" if (text := tidy(card.text, 200)) else ""
    return f"{' · '.join(facts + ['Unique'] * card.unique)}\n{does(card, escape)}{flavour}"

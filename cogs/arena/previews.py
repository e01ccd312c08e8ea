"""An attack before the dice: the roll needed with each modifier, the cover and the damage."""

from collections.abc import Sequence

from cogs.arena import card_text
from cogs.arena.words import COVERS, SHELTERS, bold, face_needed, fitted, inches, signed, who
from cogs.language.text import Names, counted, listed
from cogs.presenter import ROOM_FOR_PROMPT
from engines.arena.aiming import Preview, side_of
from engines.arena.events import Cover, Odds
from engines.arena.moves import point_name
from engines.arena.state import Battle


def roll_needed(odds: Odds) -> str:
    """`5+ (base 4, +1 range)`."""
    modifiers = {
        "range": odds.long_range,
        "evasion": odds.evasion,
        "height": odds.elevation,
        "targeting": odds.targeting,
    }
    parts = [f"{signed(amount)} {name}" for name, amount in modifiers.items() if amount]
    roll, off_the_die = face_needed(odds), not 2 <= odds.needed <= 6
    rule = {True: "; a 6 always hits", False: "; a 1 always misses"}[odds.needed > 6]
    if not parts and not off_the_die:
        return roll
    return f"{roll} ({', '.join([f'base {odds.base}', *parts])}{rule * off_the_die})"


def _dice(shot: Preview, odds: Odds) -> str:
    if odds.automatic:
        return f"Rear Strike: {counted(shot.attack.dice, 'critical hit')} with no roll"
    return f"{counted(shot.attack.dice, 'die needs', 'dice need')} {roll_needed(odds)}"


def _circumstances(odds: Odds) -> list[str]:
    found = ["rear: all critical"] if odds.rear and not odds.automatic else []
    return found + ["immune"] * odds.immune


def brief(shot: Preview, names: Sequence[str]) -> str:
    """For a menu, in plain text."""
    if shot.attack.template:
        under = listed(who(odds.unit, names) for odds in shot.odds)
        return f"About {sum(shot.expected):.0f} damage · under the {shot.attack.template}: {under}"
    (odds,), (expected,) = shot.odds, shot.expected
    facts = [f"About {expected:.0f} damage", _dice(shot, odds), COVERS[odds.cover]]
    return " · ".join(facts + _circumstances(odds))


def against(shot: Preview, odds: Odds, expected: float) -> str:
    cover = COVERS[odds.cover]
    if odds.cover is Cover.PARTIAL and odds.shelter:
        cover += f" from {SHELTERS[odds.shelter]} halves it"
    facts = [
        f"{inches(odds.distance)} away",
        _dice(shot, odds),
        f"{odds.damage} a hit",
        *_circumstances(odds),
        cover,
        *([f"Armor {odds.armor}"] if odds.armor else []),
    ]
    return f"{' · '.join(facts)} · **expect {expected:.1f} damage**"


def in_full(battle: Battle, seat: int, shot: Preview, names: Names) -> str:
    """For the confirmation. Friends come first, so that a long list never hides them."""
    attack, side = shot.attack, battle.cruxes[seat].side
    head = f"{bold(shot.card)} at {point_name(shot.point)}."
    if attack.on_hit:
        head += f" A hit {card_text.effects(attack.on_hit)}."
    if attack.template:
        head += f" Under the {attack.template}:"
    friends, foes = [], []
    for odds, expected in zip(shot.odds, shot.expected, strict=True):
        name = "You" if odds.unit == seat else who(odds.unit, names)
        facts = against(shot, odds, expected)
        if side_of(battle, odds.unit) == side:
            friends.append(f"⚠️ **{name}** (friendly fire): {facts}")
        else:
            foes.append(f"🎯 **{name}**: {facts}")
    return fitted([head, *friends, *foes], ROOM_FOR_PROMPT)

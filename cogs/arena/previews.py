"""An attack before the dice: the roll needed with each modifier, the cover and the damage."""

from collections.abc import Sequence

from cogs.arena import card_text
from cogs.arena.words import (
    COVERS,
    bold_card,
    face_needed,
    fitted,
    inches,
    signed,
    who,
)
from cogs.language.text import Names, listed, sentences
from cogs.language.translation import N_, _, ngettext
from cogs.presenter import ROOM_FOR_PROMPT
from engines.arena.aiming import Preview, side_of
from engines.arena.cards import Template
from engines.arena.events import Cover, Odds, Shelter
from engines.arena.moves import point_name
from engines.arena.state import Battle

_MODIFIERS = (
    N_("{amount} range"), N_("{amount} evasion"), N_("{amount} height"), N_("{amount} targeting"),
)  # fmt: skip
_HALVED_BY = {
    Shelter.TERRAIN: N_("partial cover from terrain halves it"),
    Shelter.LOW_WALL: N_("partial cover from a low wall halves it"),
    Shelter.CRATER: N_("partial cover from a crater halves it"),
    Shelter.CRUX: N_("partial cover from another Crux halves it"),
    Shelter.SMOKE: N_("partial cover from smoke halves it"),
}
_UNDER = {
    Template.CIRCLE: (N_("under the circle: {units}"), N_("Under the circle:")),
    Template.CONE: (N_("under the cone: {units}"), N_("Under the cone:")),
}


def roll_needed(odds: Odds) -> str:
    """`5+ (base 4, +1 range)`."""
    amounts = (odds.long_range, odds.evasion, odds.elevation, odds.targeting)
    parts = [
        _(modifier).format(amount=signed(amount))
        for modifier, amount in zip(_MODIFIERS, amounts, strict=True)
        if amount
    ]
    roll, text = face_needed(odds), N_("{roll} (base {figures})")
    if odds.needed > 6:
        text = N_("{roll} (base {figures}; a 6 always hits)")
    elif odds.needed < 2:
        text = N_("{roll} (base {figures}; a 1 always misses)")
    elif not parts:
        return roll
    return _(text).format(roll=roll, figures=", ".join([str(odds.base), *parts]))


def _dice(shot: Preview, odds: Odds) -> str:
    dice = shot.attack.dice
    if odds.automatic:
        return ngettext(
            "Rear Strike: {count} critical hit with no roll",
            "Rear Strike: {count} critical hits with no roll",
            dice,
        ).format(count=dice)
    return ngettext("{count} die needs {roll}", "{count} dice need {roll}", dice).format(
        count=dice, roll=roll_needed(odds)
    )


def _circumstances(odds: Odds) -> list[str]:
    found = [_("rear: all critical")] if odds.rear and not odds.automatic else []
    return found + [_("immune")] * odds.immune


def brief(shot: Preview, names: Sequence[str]) -> str:
    """For a menu, in plain text."""
    about = _("About {damage} damage").format(damage=round(sum(shot.expected)))
    if shot.attack.template:
        under = listed(who(odds.unit, names) for odds in shot.odds)
        return " · ".join([about, _(_UNDER[shot.attack.template][0]).format(units=under)])
    (odds,) = shot.odds
    return " · ".join([about, _dice(shot, odds), _(COVERS[odds.cover]), *_circumstances(odds)])


def against(shot: Preview, odds: Odds, expected: float) -> str:
    shelter = odds.shelter if odds.cover is Cover.PARTIAL else None
    cover = _HALVED_BY[shelter] if shelter else COVERS[odds.cover]
    facts = [
        _("{distance} away").format(distance=inches(odds.distance)),
        _dice(shot, odds),
        _("{damage} a hit").format(damage=odds.damage),
        *_circumstances(odds),
        _(cover),
        *([_("Armor {armor}").format(armor=odds.armor)] if odds.armor else []),
        _("**expect {damage} damage**").format(damage=f"{expected:.1f}"),
    ]
    return " · ".join(facts)


def in_full(battle: Battle, seat: int, shot: Preview, names: Names) -> str:
    """For the confirmation. Friends come first, so that a long list never hides them."""
    attack, side = shot.attack, battle.cruxes[seat].side
    head = [_("{card} at {point}.").format(card=bold_card(shot.card), point=point_name(shot.point))]
    if attack.on_hit:
        head.append(_("A hit {effects}.").format(effects=card_text.effects(attack.on_hit)))
    if attack.template:
        head.append(_(_UNDER[attack.template][1]))
    friends, foes = [], []
    for odds, expected in zip(shot.odds, shot.expected, strict=True):
        name = _("You") if odds.unit == seat else who(odds.unit, names)
        facts = against(shot, odds, expected)
        if side_of(battle, odds.unit) == side:
            friend = _("**{name}** (friendly fire): {facts}").format(name=name, facts=facts)
            friends.append(f"⚠️ {friend}")
        else:
            foes.append("🎯 " + _("**{name}**: {facts}").format(name=name, facts=facts))
    return fitted([sentences(*head), *friends, *foes], ROOM_FOR_PROMPT)

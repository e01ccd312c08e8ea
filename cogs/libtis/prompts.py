"""The steps of a move, and why one is refused."""

from collections.abc import Callable
from typing import Any

from cogs.language.text import Names, counted, escape
from cogs.libtis import words
from cogs.libtis.outlook import effect
from cogs.presenter import ROOM_FOR_PROMPT, Choice, Prompt
from engines.contract import Offer, Parts
from engines.libtis.cards import CARD_SUITS, LOCATIONS, MATCHES, Bonus, Card, Location
from engines.libtis.moves import Reason
from engines.libtis.notation import SUPPLY
from engines.libtis.view import View

# Each takes the facts that the engine gives with that reason.
REFUSALS: dict[Any, Callable[..., str]] = {
    Reason.DRAFT_FIRST: lambda offered: (
        f"Choose your bonus card first: {words.titles(offered, 'or')}."
    ),
    Reason.NO_DRAFT: lambda: "That is a bonus card, and it is time to play a card from your hand.",
    Reason.NOT_ON_OFFER: lambda bonus, offered: (
        f"{bonus.title} was not passed to you. You can keep {words.titles(offered, 'or')}."
    ),
    Reason.NOT_IN_HAND: lambda card, hand: (
        f"{card.title} is not in your hand. You hold {words.titles(hand)}."
    ),
    Reason.NO_SHARED_SUIT: lambda card, location: (
        f"{words.card_label(card)} shares no suit with the {words.location_label(location)}. "
        f"It can go to the {words.titles(MATCHES[card], 'or')}."
    ),
    Reason.SUPPLY_EMPTY: lambda: (
        "Your supply is empty, so move a cube that is on the board: add `from` and its location."
    ),
    Reason.NO_CUBE_THERE: lambda location: f"You have no cube at the {location.title} to move.",
    Reason.SAME_LOCATION: lambda: "A cube that moves must go to another location.",
}


def step(view: View, chosen: Parts, offer: Offer, names: Names) -> Prompt:
    assert view.seat is not None
    if offer.kind == "bonus":
        bonuses = map(Bonus.of, offer.parts)
        choices = [Choice(bonus.part, bonus.title, words.aim(bonus)) for bonus in bonuses]
        return Prompt("**Which bonus card do you keep?** It stays secret until the end.", choices)
    if offer.kind == "card":
        choices = [Choice(part, words.card_label(Card.of(part))) for part in offer.parts]
        return Prompt(
            "**Which card do you play?** It sends a cube to a matching location.", choices
        )
    if offer.kind == "location":
        return _locations(view, view.seat, Card.of(chosen[0]), offer.parts, names)
    return _sources(view, view.seat, Card.of(chosen[0]), Location.of(chosen[1]), offer.parts, names)


def _locations(view: View, seat: int, card: Card, parts: Parts, names: Names) -> Prompt:
    choices = []
    for location in map(Location.of, parts):
        others = [place for place in LOCATIONS if view.cubes[seat][place] and place is not location]
        # With only one cube to move there is no further step, so its leaving is counted here.
        source = others[0] if len(others) == 1 and not view.supply[seat] else None
        detail = effect(view, seat, location, source, names)
        choices.append(Choice(location.part, words.location_label(location), detail))
    moving = (
        "" if view.supply[seat] else " Your supply is empty, so it must leave another location."
    )
    question = f"**{card.title} {words.emoji(CARD_SUITS[card])}: where does the cube go?**{moving}"
    return _with_outlook(question, choices)


def _sources(view: View, seat: int, card: Card, to: Location, parts: Parts, names: Names) -> Prompt:
    choices = []
    for part in parts:
        source = None if part == SUPPLY else Location.of(part)
        if source is None:
            label = f"Supply ({view.supply[seat]} left)"
        else:
            label = f"{source.title} ({counted(view.cubes[seat][source], 'cube')})"
        choices.append(Choice(part, label, effect(view, seat, to, source, names)))
    return _with_outlook(f"**{card.title} to the {to.title}: take the cube from where?**", choices)


def _with_outlook(question: str, choices: list[Choice]) -> Prompt:
    """Buttons, which show every outcome at a glance, unless long names leave no room for that."""
    question += "\nIf the round then ended:"
    lines = [question, *(f"- **{escape(c.label)}**: {escape(c.detail)}" for c in choices)]
    units = len("\n".join(lines).encode("utf-16-le")) // 2
    return Prompt(question, choices, menu=units > ROOM_FOR_PROMPT)

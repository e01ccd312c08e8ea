"""The steps of a move, and why one is refused."""

from collections.abc import Callable
from typing import Any

from cogs.language.text import Names, clip, sentences
from cogs.language.translation import _
from cogs.libtis import words
from cogs.libtis.outlook import Outcome, best_at, best_of, board_of, effect, movable, outcome
from cogs.libtis.words import title, titles
from cogs.presenter import Choice, Prompt
from engines.contract import Offer, Parts
from engines.libtis.cards import MATCHES, Bonus, Card, Location
from engines.libtis.moves import Reason
from engines.libtis.notation import SUPPLY
from engines.libtis.view import View

# Each takes the facts that the engine gives with that reason.
REFUSALS: dict[Any, Callable[..., str]] = {
    Reason.DRAFT_FIRST: lambda offered: _("Choose your bonus card first: {cards}.").format(
        cards=titles(offered, "or")
    ),
    Reason.NO_DRAFT: lambda: _(
        "That is a bonus card, and it is time to play a card from your hand."
    ),
    Reason.NOT_ON_OFFER: lambda bonus, offered: _(
        "{card} was not passed to you. You can keep {cards}."
    ).format(card=title(bonus), cards=titles(offered, "or")),
    Reason.NOT_IN_HAND: lambda card, hand: _(
        "{card} is not in your hand. You hold {cards}."
    ).format(card=title(card), cards=titles(hand)),
    Reason.NO_SHARED_SUIT: lambda card, location: _(
        "{card} shares no suit with the {location}. It can go to the {locations}."
    ).format(
        card=words.card_label(card),
        location=words.location_label(location),
        locations=titles(MATCHES[card], "or"),
    ),
    Reason.SUPPLY_EMPTY: lambda: _(
        "Your supply is empty, so move a cube that is on the board: add `from` and its location."
    ),
    Reason.NO_CUBE_THERE: lambda location: _("You have no cube at the {location} to move.").format(
        location=words.after_the(location)
    ),
    Reason.SAME_LOCATION: lambda: _("A cube that moves must go to another location."),
}


def step(view: View, chosen: Parts, offer: Offer, names: Names) -> Prompt:
    assert view.seat is not None
    if offer.kind == "bonus":
        bonuses = map(Bonus.of, offer.parts)
        choices = [Choice(bonus.part, title(bonus), words.aim(bonus)) for bonus in bonuses]
        question = _("**Which bonus card do you keep?** It stays secret until the end.")
        return Prompt(question, choices)
    if offer.kind == "card":
        return _cards(view, view.seat, offer.parts, names)
    if offer.kind == "location":
        return _locations(view, view.seat, Card.of(chosen[0]), offer.parts, names)
    return _sources(view, view.seat, Card.of(chosen[0]), Location.of(chosen[1]), offer.parts, names)


def card_question(question: str) -> str:
    return sentences(question, _("Each shows the most points it adds if the round then ends."))


def _priced(name: str, result: Outcome) -> str:
    return f"{name} {words.signed(result.gain)}"


def _cards(view: View, seat: int, parts: Parts, names: Names) -> Prompt:
    choices = []
    for card in map(Card.of, parts):
        best = best_of(view, seat, card)
        detail = f"{title(best.to)} · {effect(view, seat, best.to, best.source, names)}"
        choices.append(Choice(card.part, _priced(title(card), best), clip(detail, 100)))
    return Prompt(card_question(_("**Which card do you play?**")), choices)


def _locations(view: View, seat: int, card: Card, parts: Parts, names: Names) -> Prompt:
    usual, moves = [], []
    for to in map(Location.of, parts):
        best, part = best_at(view, seat, to), to.part
        if view.supply[seat] and movable(view, seat, to):
            part = f"{to.part} {SUPPLY}"
            moved = best_at(view, seat, to, moving=True)
            detail = effect(view, seat, to, moved.source, names)
            moves.append(Choice(to.part, _priced(title(to), moved), detail))
        detail = effect(view, seat, to, best.source, names)
        usual.append(Choice(part, _priced(title(to), best), detail))
    label = words.card_label(card)
    if not view.supply[seat]:
        question = _(
            "**{card}: where does the cube go?** Your supply is empty, so it must leave another "
            "location. The points count the one that costs you least."
        ).format(card=label)
        return Prompt(question, usual)
    moving = _(
        "**{card}: where do you move a cube to?** The points count the one that costs you least."
    ).format(card=label)
    other_way = (_("Move a cube…"), Prompt(moving, moves)) if moves else None
    question = _("**{card}: where does the cube go?**").format(card=label)
    return Prompt(question, usual, other_way=other_way)


def _sources(view: View, seat: int, card: Card, to: Location, parts: Parts, names: Names) -> Prompt:
    choices, board = [], board_of(view)
    for part in parts:
        source = None if part == SUPPLY else Location.of(part)
        name = _("Supply") if source is None else title(source)
        label = _priced(name, outcome(board, seat, to, source))
        choices.append(Choice(part, label, effect(view, seat, to, source, names)))
    question = _("**{card} to the {location}: take the cube from where?**").format(
        card=title(card), location=words.after_the(to)
    )
    return Prompt(question, choices)

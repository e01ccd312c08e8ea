"""Events and refusals as sentences."""

from cogs.language.text import Names
from cogs.libertas import words
from engines.errors import BrokenRule
from engines.events import Event
from engines.libertas import events
from engines.libertas.board import CELL_NAMES
from engines.libertas.moves import Reason
from engines.libertas.options import LibertasOptions

_REFUSALS = {
    Reason.NOT_ON_BOARD: "There is no {card} on the board.",
    Reason.NOT_THERE: "There is no {card} at {cell}.",
    Reason.NO_MATCH: "{card} does not match the last flag, {last}. You need {wanted}.",
    Reason.FREES_NOTHING: (
        "A Libertas card can be taken only as the last card of a square or a line, "
        "and the one at {cell} is not."
    ),
    Reason.OCUPANTE_STAYS: "An Ocupante is never taken, only moved, as in `move S1 to T2`.",
    Reason.NO_SUCH_CELL: "This board has no cell {cell}.",
    Reason.CELL_EMPTY: "{cell} is empty.",
    Reason.CELL_FILLED: "{cell} is not empty.",
    Reason.NEEDS_CELL: "Say which empty cell the {card} goes to, such as `T2`.",
    Reason.MUST_TAKE: "After {count} Ocupante moves in a row, you must take a card.",
    Reason.NO_PLACING_YET: "Cards are placed only in the occupation. For now, take one.",
    Reason.NO_MORE_TAKING: "The taking is over. Place a card from your rack, as in `R5 T2`.",
    Reason.NOT_IN_RACK: "You hold no {card}.",
    Reason.FLAG_FIRST: "The occupation opens with a flag, not a Libertas card.",
    Reason.COMPLETES_NOTHING: (
        "The {card} must complete a square or a line, and at {cell} it would not."
    ),
    Reason.MUST_PLACE: "You can place a card, so you must. The Ocupante stays where it is.",
}


def refusal(error: BrokenRule) -> str:
    assert isinstance(error.reason, Reason)
    facts = dict(error.facts)
    if isinstance(card := facts.get("card"), int):
        facts["card"] = words.card_name(card)
    if isinstance(cell := facts.get("cell"), int):
        facts["cell"] = CELL_NAMES[cell]
    if isinstance(last := facts.get("last"), int):
        facts |= {"last": words.card_name(last), "wanted": words.wanted(last)}
    return _REFUSALS[error.reason].format(**facts)


def tell(options: LibertasOptions, names: Names, event: Event) -> str | None:
    def outcome(verb: str, squares: int, lines: int, points: int) -> str:
        if not (squares or lines):
            return "."
        price = f": **{words.signed(options, points)}**" if points else " at no cost"
        return f", {verb} {words.shapes(squares, lines)}{price}."

    match event:
        case events.BoardDealt(side, first):
            return f"The {side}×{side} board is dealt. {names[first]} goes first."
        case events.Took(seat, card, cell, squares, lines, bonus):
            action = f"{names[seat]} takes {words.a_card(card)} from {CELL_NAMES[cell]}"
            return action + outcome("freeing", squares, lines, bonus)
        case events.Placed(seat, card, cell, squares, lines, penalty):
            action = f"{names[seat]} places {words.a_card(card)} at {CELL_NAMES[cell]}"
            return action + outcome("occupying", squares, lines, -penalty)
        case events.OcupanteMoved(seat, source, cell, squares, lines, penalty):
            route = f"an Ocupante from {CELL_NAMES[source]} to {CELL_NAMES[cell]}"
            action = f"{names[seat]} {'cannot place, so moves' if penalty else 'moves'} {route}"
            return action + outcome("occupying", squares, lines, -penalty)
        case events.Passed(seat):
            return f"{names[seat]} has no move, and passes."
        case events.LiberationEnded(seat, _):
            return f"There is nothing that {names[seat]} can take, so the racks are scored."
        case events.OccupationBegan(leader, _, _):
            return f"The occupation begins, and {names[leader]} places first."
        case events.OccupationEnded():
            return "Nobody can place a card, so the game is over."
    return None

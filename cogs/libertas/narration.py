"""Events and refusals as sentences."""

from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, sentences
from cogs.language.translation import N_, _
from cogs.libertas import words
from engines.errors import BrokenRule
from engines.events import Event
from engines.libertas import events
from engines.libertas.board import CELL_NAMES
from engines.libertas.cards import OCUPANTE, Card
from engines.libertas.moves import Move, Place, Reason, Shift
from engines.libertas.options import LibertasOptions

_REFUSALS = {
    Reason.NOT_ON_BOARD: N_("There is no {card} on the board."),
    Reason.NOT_THERE: N_("There is no {card} at {cell}."),
    Reason.NO_MATCH: N_("{card} does not match the last flag, {last}. You need {wanted}."),
    Reason.FREES_NOTHING: (
        N_(
            "A Libertas card can be taken only as the last card of a square or a line, "
            "and the one at {cell} is not."
        )
    ),
    Reason.OCUPANTE_STAYS: N_("An Ocupante is never taken, only moved, as in `move S1 to T2`."),
    Reason.NO_SUCH_CELL: N_("This board has no cell {cell}."),
    Reason.CELL_EMPTY: N_("{cell} is empty."),
    Reason.CELL_FILLED: N_("{cell} is not empty."),
    Reason.NEEDS_CELL: N_("Say which empty cell the {card} goes to, such as `T2`."),
    Reason.MUST_TAKE: N_("After {count} Ocupante moves in a row, you must take a card."),
    Reason.NO_PLACING_YET: N_("Cards are placed only in the occupation. For now, take one."),
    Reason.NO_MORE_TAKING: N_("The taking is over. Place a card from your rack, as in `R5 T2`."),
    Reason.NOT_IN_RACK: N_("You hold no {card}."),
    Reason.FLAG_FIRST: N_("The occupation opens with a flag, not a Libertas card."),
    Reason.COMPLETES_NOTHING: (
        N_("The {card} must complete a square or a line, and at {cell} it would not.")
    ),
    Reason.MUST_PLACE: N_("You can place a card, so you must. The Ocupante stays where it is."),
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
    return _(_REFUSALS[error.reason]).format(**facts)


def tell(options: LibertasOptions, names: Names, event: Event) -> str | None:
    match event:
        case events.BoardDealt(side, first):
            return _("The {side}×{side} board is dealt. {player} goes first.").format(
                side=side, player=names[first]
            )
        case events.Took(seat, card, cell, squares, lines, bonus):
            took = _("{player} takes {card} from {cell}.").format(
                player=names[seat], card=words.a_card(card), cell=CELL_NAMES[cell]
            )
            freed = _("That frees {shapes}: **{points}**.").format(
                shapes=words.shapes(squares, lines), points=words.signed(options, bonus)
            )
            return sentences(took, freed if bonus else "")
        case events.Placed(seat, card, cell):
            placed = _("{player} places {card} at {cell}.").format(
                player=names[seat], card=words.a_card(card), cell=CELL_NAMES[cell]
            )
            return sentences(placed, _filled(options, event))
        case events.OcupanteMoved(seat, source, cell):
            route = {"player": names[seat], "source": CELL_NAMES[source], "cell": CELL_NAMES[cell]}
            if not event.penalty:
                return _("{player} moves an Ocupante from {source} to {cell}.").format(**route)
            moved = _(
                "{player} cannot place, so moves an Ocupante from {source} to {cell}."
            ).format(**route)
            return sentences(moved, _filled(options, event))
        case events.Passed(seat):
            return _("{player} has no move, and passes.").format(player=names[seat])
        case events.LiberationEnded(seat):
            return _("{player} can take nothing, so the racks are scored.").format(
                player=names[seat]
            )
        case events.OccupationBegan(leader):
            began = _("The occupation begins, and {player} places first.").format(
                player=names[leader]
            )
            return sentences(began, words.occupation_costs(options))
        case events.OccupationEnded():
            return _("Nobody can place a card, so the game is over.")
    return None


def _filled(options: LibertasOptions, event: events.Placed | events.OcupanteMoved) -> str:
    shapes = words.shapes(event.squares, event.lines)
    if event.penalty:
        points = words.signed(options, -event.penalty)
        return _("That fills {shapes}: **{points}**.").format(shapes=shapes, points=points)
    return _("That fills {shapes} at no cost.").format(shapes=shapes) if shapes else ""


def brief(options: LibertasOptions, names: Names, event: Event) -> str | None:
    """A move's line begins with the token that marks its cell in the picture."""
    match event:
        case events.BoardDealt():
            return None
        case events.OccupationBegan():
            return _("The occupation begins: now cards can cost points.")
        case events.Took(seat, card):
            line = _("{player} takes {card}.").format(player=names[seat], card=_with_emoji(card))
            points = event.bonus
        case events.Placed(seat, card):
            line = _("{player} places {card}.").format(player=names[seat], card=_with_emoji(card))
            points = -event.penalty
        case events.OcupanteMoved(seat):
            line = _("{player} moves {card}.").format(
                player=names[seat], card=_with_emoji(OCUPANTE)
            )
            points = -event.penalty
        case _:
            return tell(options, names, event)
    return f"{SEAT_MARKS[seat]} {line}" + (
        f" **{words.signed(options, points)}**" if points else ""
    )


def _with_emoji(card: Card) -> str:
    return f"{words.card_emoji(card)} {words.a_card(card)}"


def forced(move: Move) -> str:
    if isinstance(move, Shift):
        return _(
            "You could not place a card, and an Ocupante had only one move, so I moved it for you "
            "from {source} to {cell}."
        ).format(source=CELL_NAMES[move.source], cell=CELL_NAMES[move.cell])
    card = words.a_card(move.card)
    if isinstance(move, Place):
        return _("You could place only **{card}** at {cell}, so I placed it for you.").format(
            card=card, cell=CELL_NAMES[move.cell]
        )
    return _("You could take only **{card}**, so I took it for you.").format(card=card)

"""The steps of a move or an order, with what each choice would do."""

from cogs.language.text import sentences
from cogs.language.translation import _, ngettext
from cogs.libertas import words
from cogs.presenter import Choice, Prompt
from engines.contract import Offer, Parts
from engines.libertas import liberation, occupation, steps
from engines.libertas.board import CELL_NAMES, Cell, rows
from engines.libertas.cards import CODES, COLOURS, LIBERTAS, OCUPANTE, Card, Rack
from engines.libertas.moves import Move, Place, Shift, Take
from engines.libertas.scoring import rack_points
from engines.libertas.state import Phase
from engines.libertas.view import View

# Two rows of buttons wrap to four lines on a phone, and more would push the picture out of sight.
_MOST_BUTTONS = 10


def own_rack(view: View) -> Rack:
    return 0 if view.seat is None else view.racks[view.seat] or 0


def gains(view: View, cell: Cell) -> tuple[int, int]:
    """What taking a card scores for freeing, and what it adds to the rack of a viewer on turn."""
    bonus, rack = liberation.freed(view.board, cell)[2], own_rack(view)
    if view.seat != view.turn:
        return bonus, 0
    return bonus, rack_points(rack + (1 << view.board.cards[cell])) - rack_points(rack)


def noted_move(notation: str) -> Move:
    """The move that the engine wrote as `take R5`, `place R5 at U4` or `move S1 to T2`."""
    verb, what, *where = notation.split()
    if not where:
        return Take(CODES.index(what))
    cell = CELL_NAMES.index(where[-1])
    if verb == "move":
        return Shift(CELL_NAMES.index(what), cell)
    return (Take if verb == "take" else Place)(CODES.index(what), cell)


def describe(move: Move) -> str:
    """`take Red 5`."""
    if isinstance(move, Shift):
        return _("move the Ocupante from {source} to {cell}").format(
            source=CELL_NAMES[move.source], cell=CELL_NAMES[move.cell]
        )
    card = words.a_card(move.card)
    if isinstance(move, Place):
        return _("place {card} at {cell}").format(card=card, cell=CELL_NAMES[move.cell])
    if move.cell is None:
        return _("take {card}").format(card=card)
    return _("take the Libertas card at {cell}").format(cell=CELL_NAMES[move.cell])


def ends_phase(view: View, move: Move) -> bool:
    board, held = view.board.copy(), sum(rack or 0 for rack in view.racks)
    if isinstance(move, Take):
        board.lift(liberation.cell_of(board, move))
    elif isinstance(move, Shift):
        board.shift(move.source, move.cell)
    else:
        board.lay(move.card, move.cell)
        held -= 1 << move.card
    if view.phase is Phase.LIBERATION:
        return not liberation.can_take(board)
    return not occupation.can_place(board, held)


def what_ends(view: View) -> str:
    more_to_come = view.phase is Phase.LIBERATION and view.options.occupation
    return _("the liberation") if more_to_come else _("the game")


def move_prompt(view: View, chosen: Parts, offer: Offer) -> Prompt:
    if offer.kind == "card" and view.phase is Phase.LIBERATION:
        choices = [_take(view, part) for part in offer.parts]
    elif offer.kind == "cell":
        choices = [_destination(view, chosen, part) for part in offer.parts]
    else:
        choices = [_plain_choice(view, chosen, part) for part in offer.parts]
    return _prompt(_question(view, chosen, offer), choices)


def order_prompt(view: View, chosen: Parts, offer: Offer) -> Prompt:
    """The board will have changed by then, so no choice promises any points."""
    if steps.decided(chosen):
        question = _where(chosen, offer)
    elif view.phase is Phase.LIBERATION:
        question = _("What will you take on your next turn, if it is legal then?")
    else:
        question = _("What will you place on your next turn, if it is legal then?")
    return _prompt(question, [_plain_choice(view, chosen, part) for part in offer.parts])


def _prompt(question: str, choices: list[Choice]) -> Prompt:
    return Prompt(question, choices, menu=len(choices) > _MOST_BUTTONS)


def _question(view: View, chosen: Parts, offer: Offer) -> str:
    placing = view.phase is Phase.OCCUPATION
    if decided := steps.decided(chosen):
        card, where = steps.read_card_part(decided[0])[0], _where(chosen, offer)
        if not placing or card == LIBERTAS:
            return where
        return sentences(where, _("A red price is what that cell costs you."))
    wanted = words.wanted(view.board.last)
    cards = {steps.read_card_part(part)[0] for part in offer.parts if offer.kind == "card"}
    if not placing:
        ask = _("Take **{wanted}**.").format(wanted=wanted)
        if LIBERTAS in cards:
            ask = _("Take **{wanted}**, or a lit Libertas card.").format(wanted=wanted)
        shift = _("Or move an Ocupante, to block a square or a line.") if OCUPANTE in cards else ""
        return sentences(ask, shift, _first(offer))
    if OCUPANTE in cards:
        return _("You cannot place a card, so you must move an Ocupante, at twice a flag's price.")
    if cards == {LIBERTAS}:
        return _("None of your flags matches, so you must place a Libertas card.")
    ask = _("Place **{wanted}**.").format(wanted=wanted)
    if LIBERTAS in cards:
        ask = _("Place **{wanted}**, or a Libertas card.").format(wanted=wanted)
    return sentences(ask, words.occupation_costs(view.options), _first(offer))


def _first(offer: Offer) -> str:
    return {"row": _("First, which row?"), "colour": _("First, which colour?")}.get(offer.kind, "")


def _where(chosen: Parts, offer: Offer) -> str:
    card, source = steps.read_card_part(steps.decided(chosen)[0])
    if source is not None:
        ask = _("Where does the **Ocupante at {cell}** go?").format(cell=CELL_NAMES[source])
    elif card == LIBERTAS:
        ask = _("Where does the **Libertas card** go?")
    else:
        ask = _("Where does **{card}** go?").format(card=words.card_name(card))
    return sentences(ask, _first(offer))


def _label(card: Card, cell: Cell | None) -> str:
    if cell is None:
        return words.card_name(card)
    if card == OCUPANTE:
        return _("Move from {cell}").format(cell=CELL_NAMES[cell])
    return _("Libertas at {cell}").format(cell=CELL_NAMES[cell])


def _plain_choice(view: View, chosen: Parts, part: str) -> Choice:
    if part in steps.ROWS:
        return _row(view, chosen, part)
    if part in COLOURS:
        colour = COLOURS.index(part)
        return Choice(part, _(words.COLOUR_NAMES[colour]), emoji=words.COLOUR_EMOJI[colour])
    if part in CELL_NAMES:
        return Choice(part, part)
    card, cell = steps.read_card_part(part)
    return Choice(part, _label(card, cell), emoji=words.card_emoji(card))


def _row(view: View, chosen: Parts, part: str) -> Choice:
    index, board = steps.ROWS.index(part), view.board
    row = rows(board.side)[index]
    if steps.decided(chosen):
        count = sum(cell in board.empty for cell in row)
        detail = ngettext("{count} empty cell", "{count} empty cells", count).format(count=count)
    else:
        detail = words.cards_named(sorted(board.cards[c] for c in row if board.cards[c] < LIBERTAS))
    return Choice(part, _("Row {number}").format(number=index + 1), detail)


def _take(view: View, part: str) -> Choice:
    card, source = steps.read_card_part(part)
    label, emoji = _label(card, source), words.card_emoji(card)
    if card == OCUPANTE:
        return Choice(part, label, _("Moving an Ocupante scores nothing."), emoji)
    take = Take(card, source)
    cell = liberation.cell_of(view.board, take)
    (bonus, gain), effects = gains(view, cell), []
    if bonus:
        shapes = words.shapes(*liberation.freed(view.board, cell)[:2])
        points = words.signed(view.options, bonus)
        effects.append(_("Frees {shapes} ({points}).").format(shapes=shapes, points=points))
    if gain:
        points = words.figure(view.options, gain)
        effects.append(_("Adds {points} to your rack.").format(points=points))
    if effects:
        label = f"{label} · {words.signed(view.options, bonus + gain)}"
    return Choice(part, label, _detail(view, take, effects), emoji)


def _destination(view: View, chosen: Parts, part: str) -> Choice:
    move, cell = steps.move_of((*chosen, part)), CELL_NAMES.index(part)
    if view.phase is Phase.LIBERATION:
        return Choice(part, part, _detail(view, move, []))
    card, source = steps.read_card_part(steps.decided(chosen)[0])
    squares, lines, penalty = occupation.occupied(view.board, card, cell, source)
    shapes = words.shapes(squares, lines)
    effects = [_("Fills {shapes}.").format(shapes=shapes)] if shapes else []
    label = _("{cell} · free").format(cell=part)
    if penalty:
        label = f"{part} · {words.figure(view.options, -penalty)}"
    return Choice(part, label, _detail(view, move, effects))


def _detail(view: View, move: Move, effects: list[str]) -> str:
    ending = _("Ends {phase}.").format(phase=what_ends(view)) if ends_phase(view, move) else ""
    return sentences(*effects, ending)

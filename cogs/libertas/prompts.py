"""The steps of a move or an order, with what each choice would do."""

from cogs.language.text import counted
from cogs.libertas import words
from cogs.presenter import Choice, Prompt
from engines.contract import Offer, Parts
from engines.libertas import liberation, occupation, steps
from engines.libertas.board import CELL_NAMES, Cell, rows
from engines.libertas.cards import COLOURS, LIBERTAS, OCUPANTE, Card, Rack
from engines.libertas.moves import Move, Place, Shift, Take
from engines.libertas.scoring import rack_points
from engines.libertas.state import Phase
from engines.libertas.view import View

# More buttons than this, with their details listed above them, overflow a phone's screen.
_MOST_BUTTONS = 7


def own_rack(view: View) -> Rack:
    return 0 if view.seat is None else view.racks[view.seat] or 0


def describe(move: Move) -> str:
    """`take Red 5`."""
    if isinstance(move, Shift):
        return f"move the Ocupante from {CELL_NAMES[move.source]} to {CELL_NAMES[move.cell]}"
    if isinstance(move, Place):
        return f"place {words.a_card(move.card)} at {CELL_NAMES[move.cell]}"
    return f"take {'' if move.cell is None else 'the '}{_named(move.card, move.cell)}"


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
    return "the liberation" if more_to_come else "the game"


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
    verb = "take" if view.phase is Phase.LIBERATION else "place"
    question = f"What will you {verb} on your next turn, if it is legal then?"
    if steps.decided(chosen):
        question = _where(chosen, offer)
    return _prompt(question, [_plain_choice(view, chosen, part) for part in offer.parts])


def _prompt(question: str, choices: list[Choice]) -> Prompt:
    detailed = any(choice.detail for choice in choices)
    return Prompt(question, choices, menu=len(choices) > (_MOST_BUTTONS if detailed else 15))


def _question(view: View, chosen: Parts, offer: Offer) -> str:
    if steps.decided(chosen):
        return _where(chosen, offer)
    wanted = words.wanted(view.board.last)
    first = f" First, which {offer.kind}?" if offer.kind != "card" else ""
    cards = {steps.read_card_part(part)[0] for part in offer.parts} if not first else set()
    if view.phase is Phase.OCCUPATION:
        if OCUPANTE in cards:
            return "You cannot place a card, so you must move an Ocupante. Which?"
        if cards == {LIBERTAS}:
            return "None of your flags matches, so you must place a Libertas card."
        return f"Place **{wanted}**{', or a Libertas card' * (LIBERTAS in cards)}.{first}"
    others = ", or a Libertas card" * (LIBERTAS in cards)
    others += ", or move an Ocupante instead" * (OCUPANTE in cards)
    return f"Take **{wanted}**{others}.{first}"


def _where(chosen: Parts, offer: Offer) -> str:
    card, source = steps.read_card_part(steps.decided(chosen)[0])
    subject = f"{'the ' * (card >= LIBERTAS)}**{_named(card, source)}**"
    return f"Where does {subject} go?{' First, which row?' * (offer.kind == 'row')}"


def _named(card: Card, cell: Cell | None) -> str:
    return words.card_name(card) + ("" if cell is None else f" at {CELL_NAMES[cell]}")


def _plain_choice(view: View, chosen: Parts, part: str) -> Choice:
    if part in steps.ROWS:
        return _row(view, chosen, part)
    if part in COLOURS:
        return Choice(part, f"A {part} flag", emoji=words.COLOUR_EMOJI[COLOURS.index(part)])
    if part in CELL_NAMES:
        return Choice(part, part)
    card, cell = steps.read_card_part(part)
    label = "Move the " * (card == OCUPANTE) + _named(card, cell)
    return Choice(part, label, emoji=words.card_emoji(card))


def _row(view: View, chosen: Parts, part: str) -> Choice:
    index, board = steps.ROWS.index(part), view.board
    row = rows(board.side)[index]
    if steps.decided(chosen):
        detail = counted(sum(cell in board.empty for cell in row), "empty cell")
    else:
        detail = words.codes(board.cards[cell] for cell in row if board.cards[cell] < LIBERTAS)
    return Choice(part, f"Row {index + 1}", detail)


def _take(view: View, part: str) -> Choice:
    card, source = steps.read_card_part(part)
    if card == OCUPANTE:
        return Choice(
            part, f"Move the {_named(card, source)}", "Scores nothing", words.card_emoji(card)
        )
    take, rack = Take(card, source), own_rack(view)
    cell = liberation.cell_of(view.board, take)
    squares, lines, bonus = liberation.freed(view.board, cell)
    gain = rack_points(rack + (1 << card)) - rack_points(rack)
    effects = []
    if bonus:
        effects.append(
            f"frees {words.shapes(squares, lines)} ({words.signed(view.options, bonus)})"
        )
    if gain:
        effects.append(f"adds {words.figure(view.options, gain)} to your rack")
    effects = effects or ["scores nothing yet"]
    label = f"{_named(card, cell)} · {words.signed(view.options, bonus + gain)}"
    return Choice(part, label, _detail(view, take, effects), words.card_emoji(card))


def _destination(view: View, chosen: Parts, part: str) -> Choice:
    move, cell = steps.move_of((*chosen, part)), CELL_NAMES.index(part)
    if view.phase is Phase.LIBERATION:
        return Choice(part, part, _detail(view, move, []))
    card, source = steps.read_card_part(steps.decided(chosen)[0])
    squares, lines, penalty = occupation.occupied(view.board, card, cell, source)
    effects = [f"occupies {words.shapes(squares, lines)}"] if squares or lines else []
    price = words.figure(view.options, -penalty) if penalty else "free"
    return Choice(part, f"{part} · {price}", _detail(view, move, effects))


def _detail(view: View, move: Move, effects: list[str]) -> str:
    ending = [f"ends {what_ends(view)}"] if ends_phase(view, move) else []
    text = ", ".join(effects + ending)
    return text[:1].upper() + text[1:]

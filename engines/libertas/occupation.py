"""The optional second phase: putting the cards back, and paying for what they close."""

from engines.chance import Chance
from engines.errors import IllegalMove
from engines.events import Event
from engines.libertas.board import Board, Cell, completed, completes_any
from engines.libertas.cards import (
    ALL_FLAGS,
    FLAGS,
    FOLLOWERS,
    LIBERTAS,
    NO_CARD,
    OCUPANTE,
    Card,
    Rack,
    bits,
    holds,
    libertas_in,
)
from engines.libertas.events import OccupationBegan, OccupationEnded, OcupanteMoved, Passed, Placed
from engines.libertas.moves import PLACES, SHIFTS, Move, Place, Reason, Shift
from engines.libertas.scoring import rack_points
from engines.libertas.state import Phase, State

OCCUPIED_SQUARE = 100
OCCUPIED_LINE = 400
# How many times over each card pays. A flag pays once.
RATES = {LIBERTAS: 0, OCUPANTE: 2}


def occupied(
    board: Board, card: Card, cell: Cell, source: Cell | None = None
) -> tuple[int, int, int]:
    """The squares and lines that a card completes at a cell, and the penalty for them."""
    filled = board.filled if source is None else board.filled ^ 1 << source
    squares, lines = completed(board.side, cell, ~filled)
    return squares, lines, RATES.get(card, 1) * (OCCUPIED_SQUARE * squares + OCCUPIED_LINE * lines)


def flag_price(board: Board, cell: Cell) -> int:
    """What any flag would pay for a cell."""
    return occupied(board, FLAGS[0], cell)[2]


def closing_cells(board: Board, source: Cell | None = None) -> list[Cell]:
    """The empty cells that complete a square or a line, for a card that may come from `source`."""
    lacking = ~(board.filled if source is None else board.filled ^ 1 << source)
    return [cell for cell in board.empty if completes_any(board.side, cell, lacking)]


def flags_to_place(board: Board, rack: Rack) -> Rack:
    return rack & FOLLOWERS[board.last]


def cells_for_libertas(board: Board, rack: Rack) -> list[Cell]:
    """The phase opens with a flag. After that a Libertas card goes where it completes something."""
    return closing_cells(board) if libertas_in(rack) and board.last != NO_CARD else []


def can_place(board: Board, rack: Rack) -> bool:
    return bool(flags_to_place(board, rack) or cells_for_libertas(board, rack))


def _closing_shifts(board: Board) -> list[Move]:
    return [
        SHIFTS[source][cell] for source in board.ocupantes for cell in closing_cells(board, source)
    ]


def moves(state: State) -> list[Move]:
    board, rack = state.board, state.racks[state.turn]
    flags = bits(flags_to_place(board, rack))
    found: list[Move] = [PLACES[card][cell] for card in flags for cell in board.empty]
    found += [PLACES[LIBERTAS][cell] for cell in cells_for_libertas(board, rack)]
    return found or _closing_shifts(board)


def random_move(state: State, chance: Chance) -> Move:
    """Any of `moves`, without listing them: draws again if a Libertas card would close nothing."""
    board, rack = state.board, state.racks[state.turn]
    cards = bits(flags_to_place(board, rack))
    if not cards:
        return chance.pick(moves(state))
    if libertas_in(rack) and board.last != NO_CARD:
        cards.append(LIBERTAS)
    while True:
        card, cell = divmod(chance.below(len(cards) * len(board.empty)), len(board.empty))
        move = PLACES[cards[card]][board.empty[cell]]
        if move.card != LIBERTAS or any(occupied(board, LIBERTAS, move.cell)):
            return move


def check(state: State, move: Move) -> None:
    board, rack = state.board, state.racks[state.turn]
    if isinstance(move, Place):
        _check_place(board, rack, move)
    elif isinstance(move, Shift):
        if can_place(board, rack):
            raise IllegalMove(Reason.MUST_PLACE)
        check_route(board, move)
        if not any(occupied(board, OCUPANTE, move.cell, move.source)):
            raise IllegalMove(Reason.COMPLETES_NOTHING, card=OCUPANTE, cell=move.cell)
    else:
        raise IllegalMove(Reason.NO_MORE_TAKING)


def check_route(board: Board, shift: Shift) -> None:
    """In either phase an Ocupante goes from its own cell to an empty one."""
    if shift.source not in board.ocupantes:
        raise IllegalMove(Reason.NOT_THERE, card=OCUPANTE, cell=shift.source)
    if shift.cell not in board.empty:
        raise _not_empty(board, shift.cell)


def _not_empty(board: Board, cell: Cell) -> IllegalMove:
    reason = Reason.CELL_FILLED if board.filled >> cell & 1 else Reason.NO_SUCH_CELL
    return IllegalMove(reason, cell=cell)


def _check_place(board: Board, rack: Rack, place: Place) -> None:
    card, cell = place.card, place.cell
    if not holds(rack, card):
        raise IllegalMove(Reason.NOT_IN_RACK, card=card)
    if cell not in board.empty:
        raise _not_empty(board, cell)
    if card != LIBERTAS:
        if not FOLLOWERS[board.last] >> card & 1:
            raise IllegalMove(Reason.NO_MATCH, card=card, last=board.last)
    elif board.last == NO_CARD:
        raise IllegalMove(Reason.FLAG_FIRST)
    elif not any(occupied(board, card, cell)):
        raise IllegalMove(Reason.COMPLETES_NOTHING, card=card, cell=cell)


def begin(state: State, events: list[Event]) -> None:
    """The highest scorer who holds a flag leads. If nobody holds one, there is no second phase."""
    holders = [seat for seat in state.seats_from(state.first) if state.racks[seat] & ALL_FLAGS]
    if holders:
        state.turn = max(holders, key=lambda s: state.bonuses[s] + rack_points(state.racks[s]))
        state.phase = Phase.OCCUPATION
        state.board.last = NO_CARD
        events.append(OccupationBegan(state.turn, state.scored_racks, tuple(state.bonuses)))


def play(state: State, move: Move, events: list[Event]) -> None:
    board, seat = state.board, state.turn
    if isinstance(move, Shift):
        squares, lines, penalty = occupied(board, OCUPANTE, move.cell, move.source)
        board.shift(move.source, move.cell)
        events.append(OcupanteMoved(seat, move.source, move.cell, squares, lines, penalty))
    else:
        assert isinstance(move, Place)
        squares, lines, penalty = occupied(board, move.card, move.cell)
        board.lay(move.card, move.cell)
        state.racks[seat] -= 1 << move.card
        events.append(Placed(seat, move.card, move.cell, squares, lines, penalty))
    state.penalties[seat] += penalty
    _pass_the_turn(state, events)


def _pass_the_turn(state: State, events: list[Event]) -> None:
    board, racks = state.board, state.racks
    if not can_place(board, sum(racks)):
        state.phase = Phase.OVER
        events.append(OccupationEnded())
        return
    while True:
        seat = state.turn = (state.turn + 1) % len(racks)
        if racks[seat]:
            if can_place(board, racks[seat]) or _closing_shifts(board):
                return
            events.append(Passed(seat))

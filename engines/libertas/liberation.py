"""The first phase, and usually the only one: taking cards off the board."""

from engines.chance import Chance
from engines.errors import IllegalMove
from engines.events import Event
from engines.libertas import occupation
from engines.libertas.board import Board, Cell, completed, completes_any
from engines.libertas.cards import FOLLOWERS, LIBERTAS, Rack, bits
from engines.libertas.events import LiberationEnded, OcupanteMoved, Took
from engines.libertas.moves import FLAG_TAKES, LIBERTAS_TAKES, SHIFTS, Move, Reason, Shift, Take
from engines.libertas.state import Phase, State

FREED_SQUARE = 240
FREED_LINE = 960


def freed(board: Board, cell: Cell) -> tuple[int, int, int]:
    """The squares and lines that taking a cell's card leaves empty, and the bonus for them."""
    squares, lines = completed(board.side, cell, board.filled)
    return squares, lines, FREED_SQUARE * squares + FREED_LINE * lines


def flags_to_take(board: Board) -> Rack:
    return board.flags & FOLLOWERS[board.last]


def libertas_to_take(board: Board) -> list[Cell]:
    """A Libertas card can be taken only to free a square or a line."""
    return [cell for cell in board.libertas if completes_any(board.side, cell, board.filled)]


def cells_to_take(board: Board) -> list[Cell]:
    return [board.cards.index(card) for card in bits(flags_to_take(board))] + libertas_to_take(
        board
    )


def can_take(board: Board) -> bool:
    return bool(board.flags & FOLLOWERS[board.last] or libertas_to_take(board))


def must_take(shifts_in_a_row: int, players: int) -> bool:
    return shifts_in_a_row >= players


def cell_of(board: Board, take: Take) -> Cell:
    return board.cards.index(take.card) if take.cell is None else take.cell


def moves(state: State) -> list[Move]:
    board = state.board
    found: list[Move] = [FLAG_TAKES[card] for card in bits(flags_to_take(board))]
    found += [LIBERTAS_TAKES[cell] for cell in libertas_to_take(board)]
    if not must_take(state.shifts_in_a_row, len(state.racks)):
        found += [SHIFTS[source][cell] for source in board.ocupantes for cell in board.empty]
    return found


def random_move(state: State, chance: Chance) -> Move:
    """Any of `moves`, without listing them: draws again on a Libertas card that is stuck."""
    board = state.board
    flags = board.flags & FOLLOWERS[board.last]
    flag_takes, empty = flags.bit_count(), len(board.empty)
    shifts = len(board.ocupantes) * empty if state.shifts_in_a_row < len(state.racks) else 0
    while True:
        index = chance.below(shifts + flag_takes + len(board.libertas))
        if index < shifts:
            return SHIFTS[board.ocupantes[index // empty]][board.empty[index % empty]]
        index -= shifts
        if index < flag_takes:
            for _ in range(index):
                flags &= flags - 1
            return FLAG_TAKES[(flags & -flags).bit_length() - 1]
        cell = board.libertas[index - flag_takes]
        if completes_any(board.side, cell, board.filled):
            return LIBERTAS_TAKES[cell]


def check(state: State, move: Move) -> None:
    board = state.board
    if isinstance(move, Shift):
        if must_take(state.shifts_in_a_row, len(state.racks)):
            raise IllegalMove(Reason.MUST_TAKE, count=state.shifts_in_a_row)
        occupation.check_route(board, move)
    elif isinstance(move, Take):
        _check_take(board, move)
    else:
        raise IllegalMove(Reason.NO_PLACING_YET)


def _check_take(board: Board, take: Take) -> None:
    card, cell = take.card, take.cell
    if cell is None:
        if not board.flags >> card & 1:
            raise IllegalMove(Reason.NOT_ON_BOARD, card=card)
        if not FOLLOWERS[board.last] >> card & 1:
            raise IllegalMove(Reason.NO_MATCH, card=card, last=board.last)
    elif card != LIBERTAS or cell not in board.libertas:
        raise IllegalMove(Reason.NOT_THERE, card=card, cell=cell)
    elif not completes_any(board.side, cell, board.filled):
        raise IllegalMove(Reason.FREES_NOTHING, cell=cell)


def play(state: State, move: Move, events: list[Event]) -> None:
    board, seat = state.board, state.turn
    if isinstance(move, Shift):
        board.shift(move.source, move.cell)
        state.shifts_in_a_row += 1
        events.append(OcupanteMoved(seat, move.source, move.cell))
    else:
        assert isinstance(move, Take)
        cell = cell_of(board, move)
        squares, lines, bonus = freed(board, cell)
        board.lift(cell)
        state.racks[seat] += 1 << move.card
        state.bonuses[seat] += bonus
        state.shifts_in_a_row = 0
        events.append(Took(seat, move.card, cell, squares, lines, bonus))
    state.turn = (seat + 1) % len(state.racks)
    if not can_take(board):
        _end(state, events)


def _end(state: State, events: list[Event]) -> None:
    state.scored_racks = tuple(state.racks)
    state.shifts_in_a_row = 0
    state.phase = Phase.OVER
    events.append(LiberationEnded(state.turn, state.options.racks == "hidden"))
    if state.options.occupation:
        occupation.begin(state, events)

"""How computers play Libertas: build the rack, take the bonuses, and leave none behind."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from engines.chance import QuickChance
from engines.levels import Level
from engines.libertas import ENGINE, liberation, occupation
from engines.libertas.board import SHAPES, Board, Cell
from engines.libertas.cards import (
    ALL_NUMBERS,
    FLAGS,
    FOLLOWERS,
    LIBERTAS,
    NUMBERS,
    Card,
    Rack,
    bits,
    colour_of,
    number_of,
    rack_of,
)
from engines.libertas.liberation import FREED_LINE, FREED_SQUARE
from engines.libertas.moves import FLAG_TAKES, LIBERTAS_TAKES, SHIFTS, Move, Place, Shift, Take
from engines.libertas.scoring import rack_points
from engines.libertas.state import Phase, State
from engines.search.tactics import Tactics, winning_chance

_COLOUR = tuple(ALL_NUMBERS << NUMBERS * colour_of(card) for card in FLAGS)
_KIND = tuple(rack_of(f for f in FLAGS if number_of(f) == number_of(card)) for card in FLAGS)
_BESIDE = tuple((2 << card | 1 << card >> 1) & _COLOUR[card] for card in FLAGS)
# What one more flag promises, by how many of its colour are held.
_FOR_A_SERIES = (20, 35, 60, 100, 170, 300, 550, 900, 1000, 1000, 1000)
_FOR_EACH_NEIGHBOUR = 0.25
# The same by how many of its number are held, and how many lie on the board.
_FOR_A_KIND = ((0, 0, 0, 60, 110), (0, 0, 170, 260), (0, 450, 560), (0, 480))
# Its own points, and what it adds to a combination.
_FOR_A_LIBERTAS = 750
# A bonus left to the next player counts this much of one taken.
_GIFT = 0.6
_WHIM = 90
_BEGINNERS_WHIM = 500
# The Ocupante moves, and the placements, that are searched.
_BLOCKS = 2
_PLACEMENTS = 12
_SPREAD = 1200

# By side and cell: the other cells of each shape through it, with that shape's bonus.
_PRIZES = {
    side: tuple(
        tuple((rest, FREED_SQUARE if rest.bit_count() == 3 else FREED_LINE) for rest in rests)
        for rests in shapes
    )
    for side, shapes in SHAPES.items()
}


def _promise(card: Card, rack: Rack, lying: Rack) -> float:
    kind = _KIND[card]
    neighbours = (rack & _BESIDE[card]).bit_count()
    return (
        _FOR_A_SERIES[(rack & _COLOUR[card]).bit_count()] * (1 + _FOR_EACH_NEIGHBOUR * neighbours)
        + _FOR_A_KIND[(rack & kind).bit_count()][(lying & kind).bit_count()]
    )


def _net_bonus(board: Board, cell: Cell, last: Card) -> float:
    """What emptying a cell pays, less what it leaves to whoever must follow `last`."""
    filled, net = board.filled, 0.0
    for rest, bonus in _PRIZES[board.side][cell]:
        left = rest & filled
        if not left:
            net += bonus
        elif not left & left - 1:
            card = board.cards[left.bit_length() - 1]
            if card == LIBERTAS:
                net -= _GIFT * (bonus + _FOR_A_LIBERTAS)
            elif FOLLOWERS[last] >> card & 1:
                net -= _GIFT * bonus
    return net


def _takes(state: State, chance: QuickChance, whim: float) -> list[tuple[float, Move]]:
    """Every take with its merit, blurred a little so that playouts differ."""
    board, rack, random = state.board, state.racks[state.turn], chance.random
    cell_of, lying = board.cards.index, board.flags
    takes: list[tuple[float, Move]] = [
        (
            _promise(card, rack, lying) + _net_bonus(board, cell_of(card), card) + whim * random(),
            FLAG_TAKES[card],
        )
        for card in bits(liberation.flags_to_take(board))
    ]
    for cell in liberation.libertas_to_take(board):
        takes.append((_FOR_A_LIBERTAS + _net_bonus(board, cell, board.last), LIBERTAS_TAKES[cell]))
    return takes


def _blocks(state: State) -> list[Move]:
    """The Ocupante moves that deny the next player most."""
    board = state.board
    if liberation.must_take(state.shifts_in_a_row, len(state.racks)) or not board.ocupantes:
        return []
    source = max(board.ocupantes, key=lambda cell: _net_bonus(board, cell, board.last))
    denied = sorted((_net_bonus(board, cell, board.last), cell) for cell in board.empty)
    return [SHIFTS[source][cell] for _, cell in denied[:_BLOCKS]]


def _penalty(board: Board, move: Move) -> int:
    if isinstance(move, Shift):
        return occupation.occupied(board, board.cards[move.source], move.cell, move.source)[2]
    assert isinstance(move, Place)
    return occupation.occupied(board, move.card, move.cell)[2]


def _merit(scored: tuple[float, Move]) -> float:
    return scored[0]


class LibertasTactics(Tactics[State, Move]):
    playouts: ClassVar[Mapping[Level, int]] = {Level.NORMAL: 120, Level.HARD: 2000}
    head_start = 0.5

    def beginner(self, state: State, seat: int, chance: QuickChance) -> Move:
        """Sees a bonus and a likely flag, but not what the take leaves to the next player."""
        if state.phase is Phase.OCCUPATION:
            return self.policy(state, seat, chance)
        board, rack = state.board, state.racks[seat]

        def appeal(take: Take) -> float:
            gain = _promise(take.card, rack, board.flags) if take.cell is None else _FOR_A_LIBERTAS
            bonus = liberation.freed(board, liberation.cell_of(board, take))[2]
            return gain + bonus + _BEGINNERS_WHIM * chance.random()

        return max((move for move in liberation.moves(state) if isinstance(move, Take)), key=appeal)

    def shortlist(self, state: State, seat: int, chance: QuickChance) -> Sequence[Move]:
        if state.phase is Phase.OCCUPATION:
            moves = occupation.moves(state)
            chance.shuffle(moves)
            return sorted(moves, key=lambda move: _penalty(state.board, move))[:_PLACEMENTS]
        takes = sorted(_takes(state, chance, 50), key=_merit, reverse=True)
        return [move for _, move in takes] + _blocks(state)

    def policy(self, state: State, seat: int, chance: QuickChance) -> Move:
        if state.phase is Phase.LIBERATION:
            return max(_takes(state, chance, _WHIM), key=_merit)[1]
        tries = [occupation.random_move(state, chance) for _ in range(3)]
        return min(tries, key=lambda move: _penalty(state.board, move))

    def horizon(self, state: State, level: Level) -> int | None:
        """The end of the phase in play."""
        return self.progress(state) + 1

    def progress(self, state: State) -> int:
        return 1 if state.scored_racks else 0

    def worth(self, state: State, seat: int, level: Level) -> float:
        scores = [
            rack_points(rack) + bonus - penalty
            for rack, bonus, penalty in zip(
                state.scored_racks, state.bonuses, state.penalties, strict=True
            )
        ]
        return winning_chance(scores, seat, _SPREAD)


TACTICS = LibertasTactics(ENGINE)

"""The board: its cells, its squares and lines, and the cards that lie on it."""

from bisect import insort
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from engines.libertas.cards import LIBERTAS, NO_CARD, OCUPANTE, Card, Rack, rack_of

# 7 × row + column on both boards, so that a cell's name needs no board.
Cell: TypeAlias = int
# Some cells, a bit for each.
Cells: TypeAlias = int

# None of these letters begins a card's code, so `B5` can only be a flag.
COLUMNS = "STUVWXZ"
WIDEST = len(COLUMNS)
CELL_NAMES = tuple(f"{column}{row + 1}" for row in range(WIDEST) for column in COLUMNS)


def rows(side: int) -> list[range]:
    return [range(WIDEST * row, WIDEST * row + side) for row in range(side)]


@cache
def cells(side: int) -> tuple[Cell, ...]:
    return tuple(cell for row in rows(side) for cell in row)


def _rest_of_each(shapes: list[list[Cell]]) -> tuple[tuple[Cells, ...], ...]:
    return tuple(
        tuple(rack_of(shape) ^ 1 << cell for shape in shapes if cell in shape)
        for cell in range(len(CELL_NAMES))
    )


def _squares(side: int) -> list[list[Cell]]:
    return [[cell, cell + 1, cell + WIDEST, cell + WIDEST + 1] for cell in cells(side - 1)]


def _lines(side: int) -> list[list[Cell]]:
    return [list(line) for line in (*rows(side), *zip(*rows(side), strict=True))]


# By side and cell: the other cells of each square, and each line, that passes through it.
_SIDES = (5, 7)
_SQUARES = {side: _rest_of_each(_squares(side)) for side in _SIDES}
_LINES = {side: _rest_of_each(_lines(side)) for side in _SIDES}
SHAPES = {side: _rest_of_each(_squares(side) + _lines(side)) for side in _SIDES}


def completed(side: int, cell: Cell, lacking: Cells) -> tuple[int, int]:
    """How many squares and how many lines through a cell have no other cell that is lacking."""
    squares = lines = 0
    for rest in _SQUARES[side][cell]:
        if not rest & lacking:
            squares += 1
    for rest in _LINES[side][cell]:
        if not rest & lacking:
            lines += 1
    return squares, lines


def completes_any(side: int, cell: Cell, lacking: Cells) -> bool:
    for rest in SHAPES[side][cell]:  # noqa: SIM110 (twice as quick as `any`)
        if not rest & lacking:
            return True
    return False


@dataclass(slots=True)
class Board:
    """Everything on it is face up. The fields after `cards` index it, and are kept in step."""

    side: int
    # The last flag taken or placed, which the next must match. `NO_CARD` as a phase begins.
    last: Card
    # By cell.
    cards: list[Card]
    filled: Cells
    flags: Rack
    empty: list[Cell]
    libertas: list[Cell]
    ocupantes: list[Cell]

    @classmethod
    def of(cls, side: int, cards: Mapping[Cell, Card], last: Card = NO_CARD) -> "Board":
        laid, filled, flags = [NO_CARD] * len(CELL_NAMES), 0, 0
        others: dict[Card, list[Cell]] = {NO_CARD: [], LIBERTAS: [], OCUPANTE: []}
        for cell in cells(side):
            card = laid[cell] = cards.get(cell, NO_CARD)
            if card < LIBERTAS:
                flags += 1 << card
            else:
                others[card].append(cell)
            if card != NO_CARD:
                filled += 1 << cell
        return cls(side, last, laid, filled, flags, *others.values())

    def copy(self) -> "Board":
        return Board(
            self.side,
            self.last,
            self.cards[:],
            self.filled,
            self.flags,
            self.empty[:],
            self.libertas[:],
            self.ocupantes[:],
        )

    def lift(self, cell: Cell) -> None:
        card = self.cards[cell]
        self.cards[cell] = NO_CARD
        self.filled ^= 1 << cell
        insort(self.empty, cell)
        if card < LIBERTAS:
            self.flags ^= 1 << card
            self.last = card
        else:
            self.libertas.remove(cell)

    def lay(self, card: Card, cell: Cell) -> None:
        self.cards[cell] = card
        self.filled |= 1 << cell
        self.empty.remove(cell)
        if card < LIBERTAS:
            self.flags |= 1 << card
            self.last = card
        else:
            insort(self.libertas, cell)

    def shift(self, source: Cell, cell: Cell) -> None:
        """Move an Ocupante, which is never lifted or laid."""
        self.cards[source], self.cards[cell] = NO_CARD, OCUPANTE
        self.filled ^= 1 << source | 1 << cell
        self.empty.remove(cell)
        insort(self.empty, source)
        self.ocupantes.remove(source)
        insort(self.ocupantes, cell)

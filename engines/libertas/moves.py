"""The three moves, how they are written, and why one may be refused."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from engines.libertas.board import CELL_NAMES, Cell
from engines.libertas.cards import CODES, FLAGS, LIBERTAS, Card


@dataclass(frozen=True, slots=True)
class Take:
    card: Card
    # Only Libertas cards, being alike, are told apart by their cell.
    cell: Cell | None = None


@dataclass(frozen=True, slots=True)
class Shift:
    """An Ocupante's move."""

    source: Cell
    cell: Cell


@dataclass(frozen=True, slots=True)
class Place:
    card: Card
    cell: Cell


Move: TypeAlias = Take | Shift | Place

# Every move is made once, since looking one up is much quicker than building it.
_CELLS = range(len(CELL_NAMES))
FLAG_TAKES = tuple(Take(card) for card in FLAGS)
LIBERTAS_TAKES = tuple(Take(LIBERTAS, cell) for cell in _CELLS)
SHIFTS = tuple(tuple(Shift(source, cell) for cell in _CELLS) for source in _CELLS)
PLACES = tuple(tuple(Place(card, cell) for cell in _CELLS) for card in (*FLAGS, LIBERTAS))


class Reason(Enum):
    """The facts of a refusal are some of `card`, `cell`, `last` and `count`."""

    NOT_ON_BOARD = auto()
    NOT_THERE = auto()
    NO_MATCH = auto()
    FREES_NOTHING = auto()
    OCUPANTE_STAYS = auto()
    NO_SUCH_CELL = auto()
    CELL_EMPTY = auto()
    CELL_FILLED = auto()
    NEEDS_CELL = auto()
    MUST_TAKE = auto()
    NO_PLACING_YET = auto()
    NO_MORE_TAKING = auto()
    NOT_IN_RACK = auto()
    FLAG_FIRST = auto()
    COMPLETES_NOTHING = auto()
    MUST_PLACE = auto()


def notation(move: Move) -> str:
    if isinstance(move, Shift):
        return f"move {CELL_NAMES[move.source]} to {CELL_NAMES[move.cell]}"
    verb = "take" if isinstance(move, Take) else "place"
    where = "" if move.cell is None else f" at {CELL_NAMES[move.cell]}"
    return f"{verb} {CODES[move.card]}{where}"

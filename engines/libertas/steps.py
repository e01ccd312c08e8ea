"""A move or an order as steps: a card, then perhaps its cell.

The parts are `R5`, `L@U4` (on the board), `L` (in a rack), `O@U4` and `V5`. When a step has more
answers than a menu holds, a row (`row3`) or a colour (`red`) is asked for first.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from engines.contract import MOST_PARTS_OFFERED, Offer, Parts
from engines.libertas.board import CELL_NAMES, WIDEST, Board, Cell
from engines.libertas.cards import (
    CODES,
    COLOURS,
    LIBERTAS,
    OCUPANTE,
    Card,
    Rack,
    bits,
    cards_in,
    colour_of,
)
from engines.libertas.moves import (
    FLAG_TAKES,
    LIBERTAS_TAKES,
    PLACES,
    SHIFTS,
    Move,
    Place,
    Shift,
    Take,
)

ROWS = tuple(f"row{row + 1}" for row in range(WIDEST))
_NARROWING = frozenset((*ROWS, *COLOURS))

Grouping: TypeAlias = Callable[[str], str]


def card_part(move: Move) -> str:
    if isinstance(move, Shift):
        return f"{CODES[OCUPANTE]}@{CELL_NAMES[move.source]}"
    if isinstance(move, Take) and move.cell is not None:
        return f"{CODES[move.card]}@{CELL_NAMES[move.cell]}"
    return CODES[move.card]


def read_card_part(part: str) -> tuple[Card, Cell | None]:
    code, _, cell = part.partition("@")
    return CODES.index(code), CELL_NAMES.index(cell) if cell else None


def decided(chosen: Parts) -> Parts:
    """The parts that say something of the move, without those that only narrow a menu."""
    return tuple(part for part in chosen if part not in _NARROWING)


def move_of(parts: Parts) -> Move:
    first, *rest = decided(parts)
    card, source = read_card_part(first)
    if not rest:
        return Take(card, source)
    cell = CELL_NAMES.index(rest[0])
    return Place(card, cell) if source is None else Shift(source, cell)


def by_colour(part: str) -> str:
    card, _ = read_card_part(part)
    return COLOURS[colour_of(card)] if card < LIBERTAS else part


def by_row_on(board: Board) -> Grouping:
    def row(part: str) -> str:
        card, cell = read_card_part(part)
        return ROWS[(board.cards.index(card) if cell is None else cell) // WIDEST]

    return row


def _row_of_cell(part: str) -> str:
    return ROWS[CELL_NAMES.index(part) // WIDEST]


def next_step(moves: Iterable[Move], chosen: Parts, card_group: Grouping) -> Offer | None:
    """The step after `chosen` on the way to one of these moves."""
    parts = decided(chosen)
    if not parts:
        return _step("card", [*dict.fromkeys(map(card_part, moves))], chosen, card_group)
    if len(parts) > 1:
        return None
    cells = [
        CELL_NAMES[move.cell]
        for move in moves
        if not isinstance(move, Take) and card_part(move) == parts[0]
    ]
    return _step("cell", cells, chosen, _row_of_cell) if cells else None


def _step(kind: str, parts: list[str], chosen: Parts, group: Grouping) -> Offer:
    if chosen and chosen[-1] in _NARROWING:
        narrowed = [part for part in parts if group(part) == chosen[-1]]
        # The last card of a colour, or cell of a row, can go while an order is being given.
        if narrowed:
            return Offer(kind, tuple(narrowed))
    if len(parts) <= MOST_PARTS_OFFERED:
        return Offer(kind, tuple(parts))
    groups = list(dict.fromkeys(map(group, parts)))
    return Offer("row", tuple(sorted(groups))) if groups[0] in ROWS else Offer("colour", (*groups,))


def moves_to_queue(board: Board, rack: Rack, placing: bool) -> list[Move]:
    """Every move that could be legal by a seat's next turn, going by the board as it is now."""
    found: list[Move]
    if placing:
        cards = dict.fromkeys(cards_in(rack))
        found = [PLACES[card][cell] for card in cards for cell in board.empty]
    else:
        found = [FLAG_TAKES[card] for card in bits(board.flags)]
        found += [LIBERTAS_TAKES[cell] for cell in board.libertas]
    return found + [SHIFTS[source][cell] for source in board.ocupantes for cell in board.empty]

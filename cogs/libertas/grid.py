"""The board in the picture: its cards, what may be chosen and at what price, and recent moves."""

from collections.abc import Sequence
from functools import lru_cache

from cogs.drawing import lettering
from cogs.drawing.canvas import Canvas
from cogs.drawing.flat import coarse
from cogs.drawing.palette import Colour
from cogs.libertas import pieces, prompts, words
from engines.contract import Offer, Parts
from engines.events import Event
from engines.libertas import liberation, occupation, steps
from engines.libertas.board import CELL_NAMES, COLUMNS, WIDEST, Cell, cells
from engines.libertas.cards import FLAGS, NO_CARD, OCUPANTE, Card
from engines.libertas.events import OcupanteMoved, Placed, Took
from engines.libertas.moves import Move, Shift, Take
from engines.libertas.state import Phase
from engines.libertas.view import View

_LEFT, _TOP = 42, 110
# By the board's side: a cell's width and height.
_CELL = {7: (106, 78), 5: (148, 106)}


def foot(view: View) -> int:
    return _TOP + view.board.side * _CELL[view.board.side][1] + 4


def in_hand(chosen: Parts) -> tuple[Card, Cell | None]:
    """The card that a move has begun with, or `NO_CARD`, and its cell if its part names one."""
    parts = steps.decided(chosen)
    return steps.read_card_part(parts[0]) if parts else (NO_CARD, None)


def lit_cells(view: View, chosen: Parts, offer: Offer | None) -> set[Cell]:
    """The cards that can be taken or, with a card in hand, where it is and where it can go."""
    board, (card, source) = view.board, in_hand(chosen)
    if card == NO_CARD:
        lit = set(liberation.cells_to_take(board) if view.phase is Phase.LIBERATION else ())
        if offer and offer.kind == "card" and view.phase is Phase.OCCUPATION:
            lit = {cell for part in offer.parts if (cell := in_hand((part,))[1]) is not None}
    elif offer is None:
        move = steps.move_of(chosen)
        lit = {board.cards.index(card) if move.cell is None else move.cell}
    elif view.phase is Phase.LIBERATION or card in FLAGS:
        lit = set(board.empty)
    else:
        lit = set(occupation.closing_cells(board, source))
    if chosen and chosen[-1] in steps.ROWS:
        lit = {cell for cell in lit if steps.ROWS[cell // WIDEST] == chosen[-1]}
    return lit if source is None else lit | {source}


def tags(view: View, chosen: Parts, lit: set[Cell]) -> dict[Cell, int]:
    """What taking a lit card scores, or what filling an empty cell costs."""
    board, (card, source) = view.board, in_hand(chosen)
    if view.phase is Phase.OCCUPATION:
        card = FLAGS[0] if card == NO_CARD else card
        points = {cell: -occupation.occupied(board, card, cell, source)[2] for cell in board.empty}
    elif card == OCUPANTE:
        points = {}
    else:
        points = {cell: sum(prompts.gains(view, cell)) for cell in lit}
    return {cell: worth for cell, worth in points.items() if worth}


def _latest(view: View, recent: Sequence[Event]) -> dict[Cell, tuple[int, Card]]:
    """Who last did something at a cell, and with which card, over one round of moves."""
    moves = [event for event in recent if isinstance(event, Took | Placed | OcupanteMoved)]
    marks = {}
    for move in moves[-len(view.racks) :]:
        if isinstance(move, OcupanteMoved):
            marks[move.source] = marks[move.cell] = (move.seat, OCUPANTE)
        elif isinstance(move, Placed) or view.phase is Phase.LIBERATION:
            marks[move.cell] = (move.seat, move.card)
    return marks


def draw_grid(
    canvas: Canvas, view: View, chosen: Parts, offer: Offer | None, recent: Sequence[Event]
) -> None:
    side = view.board.side
    width, height = _CELL[side]
    canvas.panel((_LEFT - 4, _TOP - 4, side * width + 8, side * height + 8), pieces.HEDGE, 12)
    for index in range(side):
        x, y = _LEFT + index * width + width // 2, _TOP + index * height + height // 2
        _write(canvas, x, _TOP - 21, COLUMNS[index], 28, pieces.FADED)
        _write(canvas, 20, y, str(index + 1), 28, pieces.FADED)
    lit = lit_cells(view, chosen, offer)
    points, latest = tags(view, chosen, lit), _latest(view, recent)
    for cell in cells(side):
        row, column = divmod(cell, WIDEST)
        left, top, card = _LEFT + column * width, _TOP + row * height, view.board.cards[cell]
        x, y = left + width // 2, top + height // 2
        canvas.image.paste(pieces.tile(card, width, height, cell in lit), (left, top))
        if card == NO_CARD and cell in lit:
            lift = 15 if cell in points else 0
            _write(canvas, x, y - lift, CELL_NAMES[cell], 30, pieces.TRAY)
        elif cell in latest:
            seat, moved = latest[cell]
            if card == NO_CARD and cell not in points:
                _trace(canvas, moved, x - 18, y)
                canvas.token(seat, x + 24, y, 34)
            elif card != NO_CARD:
                canvas.token(seat, left + width - 18, top + height - 20, 34)
        if cell in points:
            alone = card == NO_CARD and cell not in lit
            colours = (
                (pieces.TRAY, pieces.GOLD) if points[cell] > 0 else (pieces.LOSS, pieces.WHITE)
            )
            text = words.signed(view.options, points[cell])
            _tag(canvas, text, x, y if alone else top + height - 15, *colours)


def mark(canvas: Canvas, view: View, move: Move) -> None:
    width, height = _CELL[view.board.side]
    marked = [liberation.cell_of(view.board, move) if isinstance(move, Take) else move.cell]
    for cell in [move.source, *marked] if isinstance(move, Shift) else marked:
        row, column = divmod(cell, WIDEST)
        canvas.mark((_LEFT + column * width, _TOP + row * height, width, height))


def _trace(canvas: Canvas, card: Card, x: int, y: int) -> None:
    """A card that has left its cell: small, so that the cell still looks empty."""
    if card == OCUPANTE:
        canvas.stamp(pieces.drawing("ocupante", 44), x, y, 0.5)
    else:
        canvas.image.paste(pieces.banner(card, 34, pieces.MEADOW), (x - 17, y - 23))


def _tag(canvas: Canvas, text: str, x: int, y: int, ground: Colour, ink: Colour) -> None:
    span = lettering.measure(text, 28, True) + 6
    canvas.panel((x - span // 2, y - 14, span, 29), ground, 8)
    _write(canvas, x, y, text, 28, ink)


def _write(canvas: Canvas, x: int, y: int, text: str, size: int, ink: Colour) -> None:
    mask, left, top = _crisp(text, size)
    canvas.spray(mask, x + left, y + top, ink)


@lru_cache(maxsize=256)
def _crisp(text: str, size: int) -> lettering.Stencil:
    """Centred, and with edges of one shade, which keeps a board full of prices a small file."""
    mask, left, top = lettering.typeset(text, size, True)
    return coarse(mask), left - lettering.measure(text, size, True) // 2, top

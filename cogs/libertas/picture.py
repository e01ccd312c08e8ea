"""The board as a picture. Each colour's flag has its own cut, and its letter."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL.Image import Image

from cogs.drawing import lettering, palette
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.palette import Colour
from cogs.drawing.sprites import SHAPES, Box, Point, Sketch
from cogs.language.text import counted
from cogs.libertas import standings, words
from engines.contract import Offer, Parts
from engines.libertas import liberation, occupation, steps
from engines.libertas.board import CELL_NAMES, COLUMNS, WIDEST, Cell, cells
from engines.libertas.cards import (
    CODES,
    LIBERTAS,
    NO_CARD,
    OCUPANTE,
    Card,
    colour_of,
    number_of,
)
from engines.libertas.state import Phase
from engines.libertas.view import View

_MARGIN = 14
_BANNER = 76
_GRID_LEFT, _GRID_TOP = 48, 122
_GAP = 6
_SEAT_HEIGHT = 74
# By the board's side: how far apart the cells are, across and down.
_PITCH = {7: (106, 86), 5: (148, 114)}
_WHITE = (255, 255, 255)
_STONE = (150, 158, 168)
_VIOLET = (108, 66, 178)


class _Cloth(NamedTuple):
    colour: Colour
    ink: Colour
    # The flag's loose end from top to bottom, in a square of side 1.
    fly: Sequence[Point]


_CLOTHS = (
    _Cloth((208, 44, 52), _WHITE, ((0.96, 0), (0.96, 1))),
    _Cloth((38, 104, 216), _WHITE, ((1, 0), (0.84, 0.5), (1, 1))),
    _Cloth((18, 134, 70), _WHITE, ((0.8, 0), (1, 0.5), (0.8, 1))),
    _Cloth(
        (248, 196, 28),
        palette.BLACK,
        [
            (0.68 + 0.32 * math.sin(n * math.pi / 16), 0.5 - math.cos(n * math.pi / 16) / 2)
            for n in range(17)
        ],
    ),
)
_TOWER = (
    *((-1, -1), (-0.56, -1), (-0.56, -0.7), (-0.22, -0.7), (-0.22, -1), (0.22, -1)),
    *((0.22, -0.7), (0.56, -0.7), (0.56, -1), (1, -1), (1, -0.4), (0.8, -0.25)),
    *((0.9, 1), (-0.9, 1), (-0.8, -0.25), (-1, -0.4)),
)


@lru_cache(maxsize=160)
def _artwork(card: Card, width: int, height: int) -> Image:
    sketch = Sketch(width, height)

    def emblem(corners: Sequence[Point], colour: Colour, ink: Colour, share: float) -> None:
        reach = height * share
        points = [(width / 2 + x * reach, height / 2 + y * reach) for x, y in corners]
        sketch.polygon(points, colour, palette.PAPER if card == LIBERTAS else None)
        sketch.text((width / 2, height * 0.56), CODES[card], round(height * 0.44), ink)

    if card == LIBERTAS:
        emblem(SHAPES["star"], _VIOLET, _WHITE, 0.51)
    elif card == OCUPANTE:
        emblem(_TOWER, _STONE, palette.BLACK, 0.44)
    else:
        _draw_flag(sketch, card, width, height)
    return sketch.finish()


def _draw_flag(sketch: Sketch, card: Card, width: int, height: int) -> None:
    cloth = _CLOTHS[colour_of(card)]
    top, drop, hoist = height * 0.08, height * 0.76, 4
    outline = ((0, 0), *cloth.fly, (0, 1))
    sketch.polygon(
        [(hoist + x * (width - hoist), top + y * drop) for x, y in outline], cloth.colour
    )
    sketch.line([(2, 2), (2, height - 2)], _STONE, 3.5)
    letter, number = CODES[card][0], str(number_of(card))
    small = max(lettering.SMALLEST, round(height * 0.33))
    large = round(height * (0.58 if len(number) == 1 else 0.46))
    first, second = lettering.measure(letter, small, True), lettering.measure(number, large, True)
    left, middle = hoist + (width * 0.86 - first - second) / 2, top + drop / 2
    sketch.text((left + first / 2, middle + (large - small) * 0.36), letter, small, cloth.ink)
    sketch.text((left + first + second / 2, middle), number, large, cloth.ink)


def draw(view: View, names: Sequence[str], chosen: Parts, offer: Offer | None) -> Image:
    side = view.board.side
    seats_top = _GRID_TOP + side * _PITCH[side][1] + 8
    seat_rows = (len(names) + 1) // 2
    canvas = Canvas(seats_top + seat_rows * (_SEAT_HEIGHT + 8) + 4)
    _banner(canvas, view)
    _grid(canvas, view, _marked(chosen, offer))
    for seat, name in enumerate(lettering.drawable(names)):
        _seat(canvas, view, seat, name, seats_top)
    return canvas.image


def _banner(canvas: Canvas, view: View) -> None:
    canvas.panel((_MARGIN, 10, WIDTH - 2 * _MARGIN, _BANNER - 4))
    left, middle, last = _MARGIN + 16, 8 + _BANNER // 2, view.board.last
    if last != NO_CARD:
        left += canvas.text(left, middle, "Last flag", 24, palette.MUTED) + 12
        canvas.paste(_artwork(last, 88, 62), left, middle - 29)
        left += 108
    verb = "Take" if view.phase is Phase.LIBERATION else "Place"
    text = "The game is over" if view.phase is Phase.OVER else f"{verb} {words.wanted(last)}"
    canvas.text(left, middle, text, 30, bold=True, width=WIDTH - _MARGIN - 14 - left)


def _marked(chosen: Parts, offer: Offer | None) -> set[Cell]:
    """The Ocupante in hand, and the cells that it or a card may go to."""
    parts = offer.parts if offer and offer.kind == "cell" else ()
    marked = {CELL_NAMES.index(part) for part in parts}
    for part in steps.decided(chosen)[:1]:
        if (source := steps.read_card_part(part)[1]) is not None:
            marked.add(source)
    return marked


def _grid(canvas: Canvas, view: View, marked: set[Cell]) -> None:
    board = view.board
    across, down = _PITCH[board.side]
    width, height = across - _GAP, down - _GAP
    for index in range(board.side):
        x, y = _GRID_LEFT + index * across + width // 2, _GRID_TOP + index * down + height // 2
        canvas.text(x, _GRID_TOP - 19, COLUMNS[index], 28, palette.MUTED, bold=True, align="centre")
        canvas.text(26, y, str(index + 1), 28, palette.MUTED, bold=True, align="centre")
    takes = liberation.cells_to_take(board) if view.phase is Phase.LIBERATION else []
    for cell in cells(board.side):
        row, column = divmod(cell, WIDEST)
        box = (_GRID_LEFT + column * across, _GRID_TOP + row * down, width, height)
        _cell(canvas, view, cell, box, cell in takes, cell in marked)


def _cell(canvas: Canvas, view: View, cell: Cell, box: Box, takeable: bool, marked: bool) -> None:
    left, top, width, height = box
    x, y, card = left + width // 2, top + height // 2, view.board.cards[cell]
    ground = palette.WELL if card == NO_CARD else palette.PAPER if takeable else palette.RAISED
    canvas.panel(box, ground, 10, palette.GOLD if marked else None, 4)
    if card != NO_CARD:
        canvas.stamp(_artwork(card, width - 10, height - 12), x, y)
    elif marked:
        canvas.text(x, y, CELL_NAMES[cell], 28, palette.GOLD, bold=True, align="centre")
    elif view.phase is Phase.OCCUPATION and (cost := occupation.flag_price(view.board, cell)):
        price = words.figure(view.options, -cost)
        canvas.text(x, y, price, 26, palette.BAD, bold=True, align="centre", width=width - 6)
    if takeable and (bonus := liberation.freed(view.board, cell)[2]):
        text = words.signed(view.options, bonus)
        span, foot = lettering.measure(text, 22, True) + 10, top + height - 9
        canvas.panel((left + width + 2 - span, foot - 13, span, 26), palette.BLACK, 8)
        canvas.text(left + width - 3, foot, text, 22, palette.GOLD, bold=True, align="right")


def _seat(canvas: Canvas, view: View, seat: int, name: str, seats_top: int) -> None:
    width = (WIDTH - 2 * _MARGIN - 8) // 2
    left, top = _MARGIN + seat % 2 * (width + 8), seats_top + seat // 2 * (_SEAT_HEIGHT + 8)
    to_move = seat == view.turn and view.phase is not Phase.OVER
    canvas.panel((left, top, width, _SEAT_HEIGHT), outline=palette.GOLD if to_move else None)
    score = words.figure(view.options, standings.public_score(view, seat))
    taken = canvas.text(
        left + width - 14, top + 23, score, 30, palette.GOLD, bold=True, align="right"
    )
    name = f"▶ {name}" if to_move else name
    canvas.text(left + 14, top + 23, name, 26, bold=True, width=width - 40 - taken)
    canvas.text(left + 14, top + 54, counted(view.rack_sizes[seat], "card"), 22, palette.MUTED)
    hidden = standings.rack_worth(view, seat) is None
    note = "+ hidden rack" if hidden else "rack included"
    canvas.text(left + width - 14, top + 54, note, 22, palette.MUTED, align="right")

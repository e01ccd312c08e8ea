"""The board: eight locations, everyone's cubes, and the chips that they would take now."""

from collections.abc import Collection, Sequence

from PIL.Image import Image

from cogs.drawing import lettering, palette
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.libtis.outlook import board_of
from cogs.libtis.symbols import chip
from engines.libtis.cards import CHIP_POINTS, LOCATION_SUITS, LOCATIONS, SUITS, Location
from engines.libtis.scoring import awards, chip_points
from engines.libtis.view import View

_MARGIN = 12
_GAP = 10
_HEADER = 52
_TILE_WIDTH = (WIDTH - 2 * _MARGIN - _GAP) // 2
_TILE_HEIGHT = 138
_LEDGER_TOP = _HEADER + 4 * (_TILE_HEIGHT + _GAP)
_LEDGER_HEAD = 50
_ROW = 39
# The middles of the ledger's columns.
_SUPPLY_X = 292
_SUITS_X = range(372, 372 + 6 * 56, 56)
_POINTS_X = 738


def draw(
    view: View, names: Sequence[str], headline: str, show_chips: bool, lit: Collection[Location]
) -> Image:
    """`lit` are the locations on offer, if one is being chosen."""
    canvas = Canvas(_LEDGER_TOP + _LEDGER_HEAD + view.players * _ROW + 6 + _MARGIN)
    canvas.text(_MARGIN + 6, 28, headline, 28, bold=True)
    caption = "Chips taken in the last round" if view.over else "Chips if the round ended now"
    canvas.text(WIDTH - _MARGIN - 6, 28, caption, 24, palette.MUTED, align="right")
    for location, cubes in zip(LOCATIONS, board_of(view), strict=True):
        _tile(canvas, location, cubes, lit)
    _ledger(canvas, view, lettering.drawable(names), show_chips)
    return canvas.image


def _tile(
    canvas: Canvas, location: Location, cubes: tuple[int, ...], lit: Collection[Location]
) -> None:
    left = _MARGIN + location % 2 * (_TILE_WIDTH + _GAP)
    top = _HEADER + location // 2 * (_TILE_HEIGHT + _GAP)
    box = (left, top, _TILE_WIDTH, _TILE_HEIGHT)
    canvas.panel(box, outline=palette.GOLD if location in lit else None, stroke=4)
    ink = palette.GOLD if location in lit else palette.MUTED if lit else palette.INK
    canvas.text(left + 16, top + 26, location.title, 28, ink, bold=True)
    for rank, suit in enumerate(reversed(LOCATION_SUITS[location])):
        canvas.stamp(chip(suit, 38), left + _TILE_WIDTH - 31 - 43 * rank, top + 26)
    won = dict(awards(location, cubes))
    column = (_TILE_WIDTH - 14) // len(cubes)
    for seat, count in enumerate(cubes):
        x = left + 7 + seat * column + column // 2
        if not count:
            continue
        fill = palette.RAISED if seat in won else palette.TABLE
        canvas.panel(
            (x - column // 2 + 2, top + 50, column - 4, 81 if seat in won else 40), fill, 10
        )
        size = 28 if count < 10 else 22
        start = x - (32 + lettering.measure(str(count), size, True)) // 2
        canvas.token(seat, start + 14, top + 70, 28)
        canvas.text(start + 32, top + 70, str(count), size, bold=True)
        if seat in won:
            canvas.stamp(chip(won[seat], 38), x, top + 108)


def _ledger(canvas: Canvas, view: View, names: Sequence[str], show_chips: bool) -> None:
    """A row for each player: cubes in supply, then chips won, or else only this round's."""
    width = WIDTH - 2 * _MARGIN
    canvas.panel(
        (_MARGIN, _LEDGER_TOP, width, _LEDGER_HEAD + view.players * _ROW + 6), palette.WELL
    )
    y = _LEDGER_TOP + 27
    title = "Chips won" if show_chips else "Chips hidden"
    canvas.text(_MARGIN + 16, y, title, 22, palette.MUTED)
    canvas.text(_SUPPLY_X, y, "Supply", 22, palette.MUTED, align="centre")
    for suit, x in zip(SUITS, _SUITS_X, strict=True):
        canvas.stamp(chip(suit, 34), x - 7, y)
        canvas.text(x + 11, y + 8, str(CHIP_POINTS[suit]), 22, palette.MUTED)
    canvas.text(_POINTS_X, y, "Points", 22, palette.MUTED, align="centre")
    for seat, name in enumerate(names):
        y = _LEDGER_TOP + _LEDGER_HEAD + seat * _ROW + _ROW // 2
        moving = seat == view.turn
        if moving:
            box = (_MARGIN + 5, y - _ROW // 2, width - 10, _ROW)
            canvas.panel(box, palette.PANEL, 10, palette.GOLD, 2)
        canvas.token(seat, _MARGIN + 28, y, 28)
        canvas.text(_MARGIN + 50, y, name, 26, bold=moving, width=205)
        canvas.text(_SUPPLY_X, y, str(view.supply[seat]), 26, align="centre")
        shown = show_chips or seat == view.seat
        for count, x in zip(view.chips[seat], _SUITS_X, strict=True):
            text = str(count) if shown and count else "·" if shown else "?"
            ink = palette.INK if shown and count else palette.LINE
            canvas.text(x - 7, y, text, 26, ink, align="centre")
        points = str(chip_points(view.chips[seat])) if shown else "?"
        canvas.text(_POINTS_X, y, points, 28, palette.GOLD, bold=True, align="centre")

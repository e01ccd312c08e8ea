"""The picture of everyone's chances through a game."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from cogs.drawing import palette
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.text import Names, listed, percent
from cogs.language.translation import _, pgettext
from engines.review.chances import Chart

_LEFT, _TOP, _ACROSS, _DOWN = 104, 124, 666, 340
_TEXT, _TOKEN, _STROKE, _LEGEND_ROW = 28, 30, 6, 48
# Lines are drawn this much larger and then shrunk, which smooths them.
_FINER = 2
_MARGIN = 8
# A side's token is repeated along its line, so that colour is not its only sign.
_TOKEN_EVERY = 8


def chart_picture(chart: Chart, sides: Sequence[Sequence[int]], names: Names) -> Image.Image:
    columns = 2 if all(len(side) == 1 for side in sides) else 1
    legend = _TOP + _DOWN + 92
    canvas = Canvas(legend + _LEGEND_ROW * -(-len(sides) // columns) - 8)
    canvas.text(24, 34, _("Chance of winning"), 32, bold=True, width=WIDTH - 48)
    _frame(canvas, chart)
    places = {
        side[0]: [(_x(chart, point.move), _y(point.chances[side[0]])) for point in chart.points]
        for side in sides
    }
    for seat, line in places.items():
        _line(canvas, line, palette.SEATS[seat])
    for rank, (seat, line) in enumerate(places.items()):
        first = 1 + rank * _TOKEN_EVERY // len(sides)
        for x, y in [*line[first:-2:_TOKEN_EVERY], line[-1]]:
            canvas.token(seat, x, y, _TOKEN)
    room = (WIDTH - 48) // columns
    for rank, side in enumerate(sides):
        x, y = 24 + room * (rank % columns), legend + _LEGEND_ROW * (rank // columns)
        canvas.token(side[0], x + 18, y, 36)
        label = listed(names.plain[seat] for seat in side) if len(sides) > 1 else _("Your team")
        canvas.text(x + 46, y, label, 30, width=room - 56)
    return canvas.image


def _x(chart: Chart, move: int) -> int:
    return _LEFT + round(_ACROSS * move / max(1, chart.points[-1].move))


def _y(chance: float) -> int:
    return _TOP + round(_DOWN * (1 - chance))


def _frame(canvas: Canvas, chart: Chart) -> None:
    canvas.fill((_LEFT, _TOP, _ACROSS, _DOWN), palette.WELL)
    # Badges keep their distance, though turning points may not.
    free = 0
    for number, turn in enumerate(chart.turning_points, 1):
        left, right = _x(chart, turn.since), _x(chart, turn.move)
        canvas.fill((left + 1, _TOP - 20, max(2, right - left - 2), _DOWN + 20), palette.RAISED)
        to_come = len(chart.turning_points) - number
        middle = min(max((left + right) // 2, free), WIDTH - 28 - 46 * to_come)
        canvas.panel((middle - 22, _TOP - 60, 44, 44), palette.INK, 22)
        canvas.text(middle, _TOP - 38, letter(number), 30, palette.BLACK, bold=True, align="centre")
        free = middle + 46
    for share in (0, 0.5, 1):
        canvas.fill((_LEFT, _y(share) - 1, _ACROSS, 2), palette.LINE)
        canvas.text(_LEFT - 14, _y(share), percent(share), _TEXT, palette.MUTED, align="right")
    foot, last = _TOP + _DOWN + 40, chart.points[-1].move
    canvas.text(_LEFT, foot, pgettext("of a game", "Start"), _TEXT, palette.MUTED)
    end = _("Move {number}").format(number=last)
    canvas.text(_LEFT + _ACROSS, foot, end, _TEXT, palette.MUTED, align="right")


def letter(number: int) -> str:
    """Of a turning point, from 1. Numbers are for decisions."""
    return chr(ord("A") + number - 1)


def _line(canvas: Canvas, places: Sequence[tuple[int, int]], colour: palette.Colour) -> None:
    left, top = _LEFT - _MARGIN, _TOP - _MARGIN
    mask = Image.new("L", (_FINER * (_ACROSS + 2 * _MARGIN), _FINER * (_DOWN + 2 * _MARGIN)))
    finer = [(_FINER * (x - left), _FINER * (y - top)) for x, y in places]
    ImageDraw.Draw(mask).line(finer, 255, _FINER * _STROKE, joint="curve")
    canvas.spray(mask.reduce(_FINER), left, top, colour)

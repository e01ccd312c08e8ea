"""The picture: the flag to match, the board, the other players, and the viewer's own rack."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.translation import _, pgettext
from cogs.libertas import grid, pieces, racks, words
from engines.contract import Offer, Parts
from engines.events import Event
from engines.libertas import liberation
from engines.libertas.cards import LIBERTAS, NO_CARD, Card
from engines.libertas.moves import Move, Place
from engines.libertas.state import Phase
from engines.libertas.view import View


def draw(
    view: View,
    names: Sequence[str],
    chosen: Parts,
    offer: Offer | None,
    recent: Sequence[Event] = (),
    marked: Move | None = None,
) -> Image:
    names = lettering.drawable(names)
    if view.phase is Phase.OVER:
        return racks.draw_ranking(view, names)
    # The others come in the order that they play after the viewer.
    first = 0 if view.seat is None else view.seat + 1
    others = [seat % len(names) for seat in range(first, first + len(names) - (first > 0))]
    top, in_hand = grid.foot(view) + 6, grid.in_hand(chosen)[0]
    if isinstance(marked, Place):
        in_hand = marked.card
    foot = top + len(others) * racks.ROW + 4
    canvas = Canvas(foot + (4 if view.seat is None else racks.TRAY + 10), colour=pieces.TABLE)
    _heading(canvas, view, in_hand)
    grid.draw_grid(canvas, view, chosen, offer, recent)
    for index, seat in enumerate(others):
        racks.draw_row(canvas, view, seat, names[seat], top + index * racks.ROW)
    if view.seat is not None:
        racks.draw_tray(canvas, view, view.seat, foot, in_hand)
    if marked:
        grid.mark(canvas, view, marked)
    return canvas.image


def _heading(canvas: Canvas, view: View, in_hand: Card) -> None:
    last, y = view.board.last, 40
    label = _("Any flag") if last == NO_CARD else pgettext("the flag to follow", "Match")
    left = 26 + canvas.text(16, y, label, 30, pieces.IVORY, bold=True, width=170)
    if last != NO_CARD:
        canvas.image.paste(pieces.last_flag(last), (left, 8))
        left += 112
    if view.phase is Phase.LIBERATION:
        rule = _("Free a square {square}, a line {line}").format(
            square=words.signed(view.options, liberation.FREED_SQUARE),
            line=words.signed(view.options, liberation.FREED_LINE),
        )
    elif in_hand == LIBERTAS:
        rule = _("A Libertas card costs nothing.")
    else:
        square, line = words.prices(view.options, in_hand)
        rule = _("Fill a square −{square}, a line −{line}").format(square=square, line=line)
    canvas.text(WIDTH - 16, y, rule, 28, pieces.FADED, align="right", width=WIDTH - 16 - left)

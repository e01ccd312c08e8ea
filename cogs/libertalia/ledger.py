"""A line for each player: the den, the purse, the tiles and the score, with what just changed."""

from collections.abc import Mapping, Sequence

from cogs.drawing import palette
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.translation import _
from cogs.libertalia import artwork, faces
from cogs.libertalia.artwork import CREAM, FADED, GAIN, INK, LOSS, PARCHMENT
from cogs.libertalia.marks import Marks
from cogs.libertalia.words import signed
from engines.libertalia.view import View

_HEADINGS, _ROW = 28, 48
_DEN, _DEN_WIDTH, _PURSE, _TILES, _SCORE = 192, 326, 538, 668, 760
# More would crowd the dens, and make the file too large.
_MOST_EMBLEMS = 14
_RULE = palette.mix(PARCHMENT, FADED, 0.3)


def height(view: View) -> int:
    return _HEADINGS + _ROW * len(view.pirates)


def draw(
    canvas: Canvas,
    top: int,
    view: View,
    names: Sequence[str],
    marks: Mapping[int, Marks],
    plain: bool,
) -> None:
    canvas.fill((0, top, WIDTH, height(view)), PARCHMENT)
    headings = (
        (_DEN, _("Den"), 300),
        (_PURSE - 16, _("Doubloons"), 126),
        (_TILES - 12, _("Tiles"), 66),
        (_SCORE - 32, _("Score"), 70),
    )
    for left, heading, room in headings:
        canvas.text(left, top + 15, heading, 22, FADED, width=room)
    sizes = [len({*pirate.den, *marks[seat].lost}) for seat, pirate in enumerate(view.pirates)]
    roomy = not plain and max(sizes) <= 4 and sum(sizes) <= _MOST_EMBLEMS
    for seat, pirate in enumerate(view.pirates):
        upper, mark, own = top + _HEADINGS + seat * _ROW, marks[seat], seat == view.seat
        y = upper + _ROW // 2
        if own:
            canvas.fill((0, upper, WIDTH, _ROW), CREAM)
        canvas.fill((0, upper, WIDTH, 1), _RULE)
        canvas.token(seat, 24, y, 32)
        canvas.text(46, y, names[seat], 28, INK, bold=own, width=_DEN - 52)
        _den(canvas, y, view, pirate.den, mark, roomy)
        canvas.stamp(artwork.sign("coin", 28), _PURSE, y)
        end = _PURSE + 20 + canvas.text(_PURSE + 17, y, str(pirate.doubloons), 28, INK, bold=True)
        if mark.doubloons:
            canvas.text(end, y, signed(mark.doubloons), 22, GAIN if mark.doubloons > 0 else LOSS)
        if mark.took is not None and (own or not plain):
            canvas.stamp(artwork.tile(mark.took, 42), _TILES, y)
        elif pirate.tile_count and not plain:
            canvas.stamp(artwork.drawing("booty/back", 32), _TILES, y)
        canvas.text(_TILES + 23, y, str(pirate.tile_count), 28, INK)
        canvas.text(_SCORE + 2, y, str(pirate.score), 28, INK, bold=True, align="centre")


def _den(canvas: Canvas, y: int, view: View, den: Sequence[int], mark: Marks, roomy: bool) -> None:
    """Those just discarded are struck out, and the newcomer has a ring."""
    ranks = sorted({*den, *mark.lost})
    for place, rank in enumerate(ranks):
        face = faces.chip(view.powers, rank, roomy)
        pitch = min(face.width + 6, (_DEN_WIDTH - face.width) // max(1, len(ranks) - 1))
        left, top = _DEN + place * pitch, y - face.height // 2
        if rank in den and rank in mark.landed:
            canvas.panel((left - 3, top - 3, face.width + 6, face.height + 6), GAIN, 10)
        canvas.paste(face, left, top, 1 if rank in den else 0.55)
        if rank not in den:
            canvas.stamp(artwork.sign("lost", 44), left + face.width // 2, y)

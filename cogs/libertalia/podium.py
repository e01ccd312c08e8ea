"""The last picture: who won, and everyone's three fortunes."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.text import listed, ordinal
from cogs.language.translation import _
from cogs.libertalia import artwork, scenery
from cogs.libertalia.artwork import CREAM, FADED, GOLD, INK, PARCHMENT, SAND
from engines.libertalia.booty import CHEST, JEWEL, MAP
from engines.libertalia.state import Phase
from engines.libertalia.view import View
from engines.result import firsts, places_by

_SCENE, _HEADINGS, _ROW = 280, 44, 76
_FORTUNES, _TOTAL = (450, 530, 610), 720


def _scene(winners: Sequence[str]) -> Image:
    canvas = scenery.seascape(Phase.OVER, _SCENE, 90)
    canvas.paste(artwork.drawing("scene/galleon", 190), 20, 62)
    canvas.paste(artwork.drawing("scene/waves", WIDTH, SAND), 0, _SCENE - 60)
    canvas.fill((0, _SCENE - 40, WIDTH, 40), SAND)
    canvas.paste(artwork.drawing("scene/palm", 180), 610, 76)
    for tile, x in ((JEWEL, 290), (MAP, 510)):
        canvas.stamp(artwork.tile(tile, 80), x, 226)
    canvas.stamp(artwork.tile(CHEST, 130), WIDTH // 2, 204)
    if len(winners) == 1:
        verdict = _("{player} wins.").format(player=winners[0])
    else:
        verdict = _("{players} share the win.").format(players=listed(winners))
    canvas.text(WIDTH // 2, 46, verdict, 48, CREAM, bold=True, align="centre", width=WIDTH - 30)
    return canvas.image


def draw(view: View, names: Sequence[str]) -> Image:
    places = places_by(tuple(pirate.score for pirate in view.pirates))
    canvas = Canvas(_SCENE + _HEADINGS + _ROW * len(names) + 8, colour=PARCHMENT)
    canvas.image.paste(_scene([names[seat] for seat in firsts(places)]), (0, 0))
    y = _SCENE + _HEADINGS // 2 + 2
    canvas.text(_FORTUNES[1], y, _("Campaigns"), 28, FADED, align="centre", width=230)
    canvas.text(_TOTAL, y, _("Score"), 28, FADED, align="centre", width=130)
    for row, seat in enumerate(sorted(range(len(names)), key=places.__getitem__)):
        top, pirate, won = _SCENE + _HEADINGS + row * _ROW, view.pirates[seat], places[seat] == 1
        y = top + _ROW // 2 - 3
        canvas.panel((10, top, WIDTH - 20, _ROW - 6), GOLD if won else CREAM, 14)
        if won:
            canvas.stamp(artwork.sign("trophy", 58), 54, y)
        else:
            canvas.text(54, y, ordinal(places[seat]), 30, FADED, align="centre", width=76)
        canvas.token(seat, 120, y, 40)
        canvas.text(150, y, names[seat], 36, INK, bold=won, width=256)
        for x, fortune in zip(_FORTUNES, pirate.fortunes, strict=False):
            canvas.text(x, y, str(fortune.total), 30, INK, align="centre")
        canvas.text(_TOTAL, y, str(pirate.score), 44, INK, bold=True, align="centre")
    return canvas.image

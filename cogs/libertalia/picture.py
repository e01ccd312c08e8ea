"""The picture, as a stack of bands: the sea, the beach, the players, and a seat's own cards."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PIL.Image import Image

from cogs.drawing import lettering
from cogs.drawing.canvas import Canvas
from cogs.drawing.flat import FlatCanvas
from cogs.language.translation import _
from cogs.libertalia import ledger, marks, podium, scenery, tray
from engines.contract import Offer, Parts
from engines.events import Event
from engines.libertalia.moves import Move
from engines.libertalia.state import Ask, Phase
from engines.libertalia.view import View

TALLEST = 1000
# More players and cards than this lose their ornaments, or the file would be too large.
_CROWD = 12


class Band(NamedTuple):
    height: int
    # Given the canvas and the band's top.
    draw: Callable[[Canvas, int], None]


def _layouts(
    view: View,
    names: Sequence[str],
    cards: list[tray.Option],
    recent: Sequence[Event],
    marked: Move | None,
) -> Iterator[list[Band]]:
    """The fullest first. What the cards do is the last thing to be given up for room."""
    crowded = len(names) + len(cards) > _CROWD and view.day > 1
    if view.phase is Phase.SUNRISE and view.seat is not None:
        sea = [] if crowded else [Band(scenery.HORIZON, partial(scenery.horizon, view=view))]
    else:
        sea = [Band(scenery.SHIP, partial(scenery.ship, view=view, names=names))]
    taken = marked.tile if marked and marked.ask is Ask.TAKE else None
    held = marked.tile if marked and taken is None else None
    sea.append(Band(scenery.BEACH, partial(scenery.beach, view=view, marked=taken)))
    later = Band(scenery.later_height(view), partial(scenery.later, view=view))
    players = Band(
        ledger.height(view),
        partial(ledger.draw, view=view, names=names, marks=marks.latest(recent), plain=crowded),
    )
    if view.seat is None:
        yield [*sea, later, players]
        return
    booty = Band(
        tray.BOOTY if view.me.tile_count else 0, partial(tray.draw_booty, view=view, marked=held)
    )
    if not cards:
        yield [*sea, later, players, booty, Band(tray.HAND, partial(tray.draw_hand, view=view))]
    for with_gists in (True, False):
        own = Band(
            tray.options_height(len(cards), with_gists),
            partial(
                tray.draw_options, view=view, cards=cards, with_gists=with_gists, marked=marked
            ),
        )
        if view.phase is Phase.SUNRISE and not crowded:
            yield [*sea, later, players, booty, own]
        yield [*sea, players, booty, own]
        if cards and cards[0].owner is not None:
            yield [players, own]
        elif view.phase is not Phase.SUNRISE or view.day == 1:
            yield [*sea, booty, own]


def draw(
    view: View,
    plain_names: Sequence[str],
    chosen: Parts = (),
    offer: Offer | None = None,
    recent: Sequence[Event] = (),
    marked: Move | None = None,
) -> Image:
    names = list(lettering.drawable(plain_names))
    if view.phase is Phase.OVER:
        return podium.draw(view, names)
    cards = []
    if view.seat is not None:
        names[view.seat], cards = _("You"), tray.options(view, chosen, offer)
        if marked and marked.rank:
            cards = tray.options_beside(view, marked)
    for bands in _layouts(view, names, cards, recent, marked):
        if (height := sum(band.height for band in bands)) <= TALLEST:
            break
    canvas, top = FlatCanvas(height), 0
    for band in bands:
        if band.height:
            band.draw(canvas, top)
        top += band.height
    return canvas.image

"""The table, as a seat or a spectator sees it."""

from collections.abc import Collection, Sequence

from PIL.Image import Image

from cogs.drawing import lettering
from cogs.libtis import hand, scores, tiles
from cogs.libtis.symbols import Cloth
from cogs.libtis.tiles import MARGIN
from engines.contract import Parts
from engines.events import Event
from engines.libtis.cards import Bonus, Card, Location
from engines.libtis.moves import Move, Play
from engines.libtis.view import View


def draw(
    view: View,
    names: Sequence[str],
    headline: str,
    show_chips: bool,
    lit: Collection[Location],
    chosen: Parts = (),
    recent: Sequence[Event] = (),
    *,
    choosing: bool = False,
    moving: bool = False,
    marked: Move | None = None,
) -> Image:
    """`lit` are the locations on offer, if one is being chosen, after the parts in `chosen`.

    A seat may be `choosing` a card out of turn, or `moving` a cube while its supply has one.
    A `marked` move is shown as made.
    """
    names, seat = lettering.drawable(names), view.seat
    if view.over:
        return scores.final(view, names)
    if seat is None:
        board = tiles.height(view.players)
        canvas = Cloth(MARGIN + board + scores.ledger_height(view.players) + 4)
        tiles.draw(canvas, MARGIN, tiles.marked(view, recent))
        scores.ledger(canvas, MARGIN + board, view, names, headline, show_chips)
        return canvas.image
    picking, bonus = view.drafting and seat == view.turn, view.bonuses[seat]
    top = MARGIN + scores.PLAQUES_HEIGHT
    hand_top = top + (hand.draft_height(view) if picking else tiles.height(view.players))
    foot = hand_top + hand.HEIGHT * bool(view.hand)
    canvas = Cloth(foot + hand.BONUS_HEIGHT * (bonus is not None) + 4)
    scores.plaques(canvas, MARGIN, view, names, show_chips)
    played = Card.of(chosen[0]) if chosen and not picking else None
    if picking:
        hand.draft(canvas, top, view, Bonus.of(chosen[0]) if chosen else None)
    elif isinstance(marked, Play):
        tiles.draw(canvas, top, tiles.after_move(view, seat, marked))
        played = marked.card
    elif played is None:
        tiles.draw(canvas, top, tiles.marked(view, recent))
    else:
        to = Location.of(chosen[1]) if chosen[1:] else None
        tiles.draw(canvas, top, tiles.previewed(view, seat, lit, to, moving=moving))
    choosing = choosing or (seat == view.turn and not (picking or chosen or marked))
    hand.draw(canvas, hand_top, view, choosing, played)
    if bonus is not None:
        hand.bonus_line(canvas, foot, view, bonus, show_chips)
    if isinstance(marked, Play):
        canvas.mark(tiles.box(top, marked.location, view.players))
        canvas.mark(hand.box(hand_top, view, marked.card))
    elif marked:
        canvas.mark(hand.draft_box(top, view, marked.bonus))
    return canvas.image

"""The board: the foe and the deck, then the cycle, then a row for each corner."""

from collections.abc import Sequence
from functools import lru_cache

from PIL.Image import Image

from cogs.drawing import lettering, palette, sprites
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.limbo import advice, narration
from cogs.limbo.words import SUIT_SIGNS, Cast, full
from engines.limbo.cards import JOKERS, Card, Cards, is_red, rank_of, suit_of
from engines.limbo.chaos import chaos
from engines.limbo.cycle import is_visible, taker
from engines.limbo.view import View

_MARGIN = 14
_INNER = WIDTH - 2 * _MARGIN
_CYCLE_TOP, _CYCLE_HEIGHT = 160, 240
_CORNERS_TOP, _ROW = 442, 90
_FOES_LEFT, _FOES_WIDTH = 266, 440
_MOST_SIDE_BY_SIDE = 10
_JOKER_INK = (108, 62, 178)
_SHADOW = (150, 128, 214)
_DIMMED = 0.4


def draw(view: View, names: Sequence[str]) -> Image:
    cast = Cast(lettering.drawable(names), view.options.shadow)
    # Once the game is over there is no foe and no cycle, and the corners are all that matters.
    top = 56 if view.foe is None else _CORNERS_TOP
    canvas = Canvas(top + _ROW * len(view.corners) + 8)
    if view.foe is not None:
        _decks(canvas, view, view.foe)
        _cycle(canvas, view, cast)
    heading = "After the chaos" if view.foe is None else "Corners"
    canvas.text(_MARGIN + 6, top - 20, heading, 24, bold=True)
    canvas.text(_FOES_LEFT, top - 20, "Underlined foes cancel", 22, palette.GOOD)
    canvas.text(WIDTH - _MARGIN - 6, top - 20, "Foes left", 22, palette.MUTED, align="right")
    for corner in range(len(view.corners)):
        _corner(canvas, view, corner, cast, top + _ROW * corner)
    return canvas.image


def _face(card: Card, width: int, height: int) -> Image:
    if card in JOKERS:
        return sprites.card_face("★", "☻", width, height, _JOKER_INK)
    ink = palette.RED if is_red(card) else palette.BLACK
    return sprites.card_face(rank_of(card), SUIT_SIGNS[suit_of(card)], width, height, ink)


@lru_cache(maxsize=4)
def _crescent(size: int) -> Image:
    sketch = sprites.Sketch(size, size)
    sketch.circle((size / 2, size / 2), size * 0.47, _SHADOW)
    sketch.circle((size * 0.62, size * 0.42), size * 0.3, palette.WELL)
    return sketch.finish()


def _token(canvas: Canvas, view: View, corner: int, x: int, y: int) -> None:
    canvas.stamp(_crescent(28) if corner == view.players else sprites.token(corner, 28), x, y)


def _label(view: View, corner: int, cast: Cast) -> str:
    return "Shadow" if corner == view.players else cast[corner]


def _decks(canvas: Canvas, view: View, foe: Card) -> None:
    canvas.paste(_face(foe, 96, 132), _MARGIN + 4, _MARGIN)
    canvas.text(134, 36, "Foe at stake", 24, palette.MUTED)
    canvas.text(134, 78, full(foe), 36, palette.GOLD, bold=True, width=400)
    more = view.foes_in_deck - 1
    canvas.text(134, 122, f"{more} more to come" if more else "The last foe", 24, palette.MUTED)

    right = WIDTH - _MARGIN - 90
    canvas.paste(sprites.card_back(72, 100), right + 14, _MARGIN)
    canvas.text(right, 36, "Deck", 24, palette.MUTED, align="right")
    canvas.text(right, 78, str(view.deck_size), 36, bold=True, align="right")
    canvas.text(right + 86, 136, advice.next_reshuffle(view), 22, palette.MUTED, align="right")


def _cycle(canvas: Canvas, view: View, cast: Cast) -> None:
    corners = len(view.corners)
    canvas.panel((_MARGIN, _CYCLE_TOP, _INNER, _CYCLE_HEIGHT), palette.WELL)
    lured = taker(view.cycle, view.leader, corners)
    pitch, middle = _INNER // corners, _CYCLE_TOP + 122
    for place in range(corners):
        corner = (view.leader + place) % corners
        x = _MARGIN + pitch * place + pitch // 2
        name, size = lettering.fit(_label(view, corner, cast), 24, pitch - 42, True)
        left = x - (lettering.measure(name, size, True) + 32) // 2
        _token(canvas, view, corner, left + 14, _CYCLE_TOP + 28)
        canvas.text(left + 32, _CYCLE_TOP + 28, name, size, bold=True)
        if place >= len(view.cycle):
            _empty_slot(canvas, x, middle, corner == view.turn)
        elif is_visible(view.cycle[place], view.cycle):
            if corner == lured:
                canvas.stamp(sprites.plate(110, 142, None, 19, palette.GOLD, 5), x, middle)
            canvas.stamp(_face(view.cycle[place], 92, 124), x, middle)
        else:
            canvas.stamp(_face(view.cycle[place], 92, 124), x, middle - 6, _DIMMED)
            canvas.stamp(sprites.plate(104, 28, palette.RAISED), x, middle + 58)
            canvas.text(x, middle + 58, "hidden", 22, align="centre")
    colour = palette.MUTED if lured is None else palette.GOLD
    caption = advice.as_things_stand(view, cast)
    canvas.text(
        WIDTH // 2, middle + 94, caption, 26, colour, bold=True, align="centre", width=_INNER - 24
    )


def _empty_slot(canvas: Canvas, x: int, y: int, to_play: bool) -> None:
    edge = palette.INK if to_play else palette.RAISED
    canvas.stamp(sprites.plate(92, 124, palette.TABLE, 12, edge, 3), x, y)
    if to_play:
        canvas.text(x, y - 15, "to", 24, align="centre")
        canvas.text(x, y + 15, "play", 24, align="centre")


def _corner(canvas: Canvas, view: View, corner: int, cast: Cast, top: int) -> None:
    canvas.panel((_MARGIN, top, _INNER, _ROW - 6))
    _token(canvas, view, corner, _MARGIN + 26, top + 24)
    canvas.text(_MARGIN + 46, top + 24, _label(view, corner, cast), 26, bold=True, width=196)
    taken = canvas.text(_MARGIN + 12, top + 61, _note(view, corner), 22, palette.MUTED, width=232)
    if corner < view.players and view.foe is not None:
        _hand(canvas, view, corner, _MARGIN + 12 + (taken and taken + 10), top + 61)
    pairs, straights, left = chaos(view.corners[corner])
    _foes(canvas, pairs + straights, left, top + 6)
    colour = palette.MUTED if not view.match.team_of(corner) else palette.INK
    canvas.text(WIDTH - 52, top + 42, str(len(left)), 40, colour, bold=True, align="centre")


def _note(view: View, corner: int) -> str:
    match = view.match
    team = match.team_of(corner)
    if team is None:
        return "not scored"
    notes = []
    if view.options.match != "one":
        notes.append(narration.standing(match, team).replace(" of ", "/"))
    if view.options.mode == "battle":
        notes.insert(0, "AB"[corner % 2] if notes else f"Side {'AB'[corner % 2]}")
    return " · ".join(notes)


def _hand(canvas: Canvas, view: View, seat: int, left: int, y: int) -> None:
    """A small card back for each card held, and an outline for each one set aside."""
    held = view.hand_sizes[seat]
    for place in range(held + view.marker_counts[seat]):
        card = sprites.card_back(16, 24) if place < held else _gap_in_hand()
        canvas.paste(card, left + 19 * place, y - 12)


def _gap_in_hand() -> Image:
    return sprites.plate(16, 24, None, 3, palette.LINE, 1)


def _foes(canvas: Canvas, cancelling: Sequence[Cards], left: Cards, top: int) -> None:
    """The foes that count, then each group that cancels, which a crowded corner stacks."""
    count = len(left) + sum(map(len, cancelling))
    crowded = count > _MOST_SIDE_BY_SIDE
    width = 36 if crowded else min(48, (_FOES_WIDTH - 6 * len(cancelling)) // max(1, count) - 2)
    step = 3 if crowded else width + 2
    x = _FOES_LEFT
    for foe in left:
        canvas.paste(_face(foe, width, 64), x, top + 2)
        x += width + 2
    for group in cancelling:
        x += 4 if x > _FOES_LEFT else 0
        span = step * (len(group) - 1) + width
        canvas.panel((x, top + 69, span, 6), palette.GOOD, 3)
        for place, foe in enumerate(group):
            canvas.fill((x + step * place, top + 2, width, 64), palette.PANEL)
            canvas.paste(_face(foe, width, 64), x + step * place, top + 2, 0.7)
        x += span + 2

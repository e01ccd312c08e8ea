"""A seat's own cards: its hand, its bonus card, and those passed to it in the draft."""

from functools import lru_cache

from PIL.Image import Image, blend

from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.sprites import Box
from cogs.language.translation import _
from cogs.libtis import words
from cogs.libtis.outlook import best_of
from cogs.libtis.symbols import (
    FADED,
    GAIN,
    GOLD,
    LOSS,
    PARCHMENT,
    SHADE,
    WHITE,
    Cloth,
    bonus_emblem,
    card_emblem,
    chip,
)
from cogs.libtis.tiles import MARGIN
from engines.libtis.cards import CARD_SUITS, Bonus, Card
from engines.libtis.scoring import measures
from engines.libtis.view import View

HEIGHT = 186
BONUS_HEIGHT = 56
_DRAFT_ROW = 232
_CARD_WIDTH, _CARD_HEIGHT, _GAP = 150, 178, 6


def draw(canvas: Canvas, top: int, view: View, choosing: bool, played: Card | None) -> None:
    """While a card is being chosen each shows its best gain, and then only that one is lit."""
    assert view.seat is not None
    for card in view.hand:
        left = box(top, view, card)[0]
        face = _face(card, words.title(card), choosing or card is played)
        if played is not None and card is not played:
            face = blend(face, Cloth(_CARD_HEIGHT, _CARD_WIDTH).image, 0.6)
        canvas.paste(face, left, top)
        if choosing:
            gain = best_of(view, view.seat, card).gain
            x, y = left + _CARD_WIDTH - 66, top + _CARD_HEIGHT - 46
            canvas.panel((x, y, 60, 40), GAIN if gain > 0 else LOSS if gain else SHADE, 10)
            canvas.text(x + 30, y + 20, words.signed(gain), 30, WHITE, bold=True, align="centre")


def box(top: int, view: View, card: Card) -> Box:
    pitch = _CARD_WIDTH + _GAP
    left = (WIDTH - len(view.hand) * pitch + _GAP) // 2 + view.hand.index(card) * pitch
    return left, top, _CARD_WIDTH, _CARD_HEIGHT


@lru_cache(maxsize=64)
def _face(card: Card, name: str, lit: bool) -> Image:
    face = Cloth(_CARD_HEIGHT, _CARD_WIDTH)
    box = (0, 0, _CARD_WIDTH, _CARD_HEIGHT)
    face.panel(box, WHITE if lit else PARCHMENT, 14, GOLD if lit else None, 5)
    suits = CARD_SUITS[card]
    lines = lettering.wrap(name, 22, _CARD_WIDTH - 12, True)[:2]
    for row, line in enumerate(lines):
        y = 24 + 25 * row - 3 * (len(lines) - 1)
        face.text(_CARD_WIDTH // 2, y, line, 24, SHADE, bold=True, align="centre", width=134)
    if len(lines) > 1:
        face.stamp(card_emblem(card, 74), 96, 95)
    else:
        face.stamp(card_emblem(card, 92), 96, 86)
    for rank, suit in enumerate(reversed(suits)):
        face.stamp(chip(suit, 42), 28, _CARD_HEIGHT - 27 - 35 * rank)
    return face.image


def bonus_line(canvas: Canvas, top: int, view: View, bonus: Bonus, show_chips: bool) -> None:
    assert view.seat is not None
    canvas.panel((MARGIN, top, WIDTH - 2 * MARGIN, BONUS_HEIGHT - 8), SHADE, 12)
    y, taken = top + 24, 0
    canvas.panel((MARGIN, top, 52, BONUS_HEIGHT - 8), PARCHMENT, 12)
    canvas.stamp(bonus_emblem(bonus, 42), MARGIN + 26, y)
    if bonus is not Bonus.BETRAYAL and view.round > 1:
        counts = measures(bonus, view.chips)
        own = counts.pop(view.seat)
        if show_chips:
            # Translators: how you and your best rival stand on your bonus card's goal.
            progress = _("You {own}, rival {most}").format(own=own, most=max(counts))
        else:
            progress = _("You have {own}").format(own=own)
        taken = canvas.text(WIDTH - MARGIN - 12, y, progress, 28, FADED, align="right") + 12
    goal = _("Bonus: {goal}").format(goal=words.goal(bonus))
    canvas.text(MARGIN + 62, y, goal, 28, GOLD, width=WIDTH - 2 * MARGIN - 74 - taken)


def draft_height(view: View) -> int:
    return (len(view.offered) + 2) // 3 * _DRAFT_ROW


def draft_box(top: int, view: View, bonus: Bonus) -> Box:
    row, column = divmod(view.offered.index(bonus), 3)
    return MARGIN + column * 261, top + row * _DRAFT_ROW, 254, 224


def draft(canvas: Canvas, top: int, view: View, kept: Bonus | None) -> None:
    for bonus in view.offered:
        x, y = draft_box(top, view, bonus)[:2]
        lit = kept is None or kept is bonus
        canvas.panel((x, y, 254, 224), WHITE if lit else FADED, 14, GOLD if lit else None, 5)
        canvas.text(x + 127, y + 28, words.title(bonus), 30, SHADE, bold=True, align="centre")
        canvas.stamp(bonus_emblem(bonus, 96), x + 127, y + 98)
        for row, line in enumerate(lettering.wrap(words.goal(bonus), 28, 236)[:2]):
            canvas.text(x + 127, y + 168 + 31 * row, line, 28, SHADE, align="centre", width=240)

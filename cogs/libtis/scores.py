"""Who has what: plaques over a seat's board, a ledger under the public one, and the result."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.text import ordinal
from cogs.language.translation import _, ngettext
from cogs.libtis import words
from cogs.libtis.outlook import board_of, takings, worth
from cogs.libtis.symbols import (
    CLOTH,
    FADED,
    GOLD,
    PARCHMENT,
    SHADE,
    WHITE,
    Cloth,
    bonus_emblem,
    chip,
    cube,
    piece,
    scene,
)
from cogs.libtis.tiles import MARGIN
from engines.libtis.cards import CHIP_POINTS, LOCATIONS, SUITS
from engines.libtis.scoring import chip_points, final_result
from engines.libtis.view import View

PLAQUES_HEIGHT = 88
_INNER = WIDTH - 2 * MARGIN
_LEDGER_HEAD, _LEDGER_ROW = 78, 44
_RANK_HEIGHT = 140


def _shown(view: View, seat: int, show_chips: bool) -> bool:
    return show_chips or seat == view.seat


def _total(view: View, seat: int, show_chips: bool) -> str:
    return str(chip_points(view.chips[seat])) if _shown(view, seat, show_chips) else "?"


def plaques(canvas: Canvas, top: int, view: View, names: Sequence[str], show_chips: bool) -> None:
    """Each seat's points, and what this round would add. The viewer's has its supply too."""
    supply = 96
    step = (_INNER + 6 - supply) // view.players
    left = MARGIN
    for seat, suits in enumerate(takings(board_of(view))):
        own = seat == view.seat
        width = step - 6 + supply * own
        outline = GOLD if seat == view.turn else None
        canvas.panel((left, top, width, PLAQUES_HEIGHT - 8), SHADE, 12, outline)
        canvas.token(seat, left + 21, top + 23, 26)
        name = _("You") if own else names[seat]
        canvas.text(left + 38, top + 23, name, 28, WHITE, bold=own, width=step - 48)
        total = _total(view, seat, show_chips)
        taken = canvas.text(left + 10, top + 58, total, 28, GOLD, bold=True)
        canvas.text(left + 14 + taken, top + 58, f"+{worth(suits)}", 28, FADED)
        if own:
            x = left + width - 50
            canvas.text(x, top + 21, _("Supply"), 22, FADED, align="centre", width=supply)
            canvas.stamp(cube(seat, 32), x - 22, top + 56)
            canvas.text(x - 2, top + 58, str(view.supply[seat]), 28, WHITE, bold=True)
        left += width + 6


def ledger_height(players: int) -> int:
    return _LEDGER_HEAD + players * _LEDGER_ROW + 14


def ledger(
    canvas: Canvas, top: int, view: View, names: Sequence[str], headline: str, show_chips: bool
) -> None:
    canvas.panel((MARGIN, top, _INNER, ledger_height(view.players) - 8), SHADE, 12)
    columns = range(348, 348 + 6 * 48, 48)
    canvas.text(MARGIN + 14, top + 26, headline, 28, WHITE, bold=True, width=290)
    canvas.text(272, top + 61, _("Supply"), 22, FADED, align="centre", width=90)
    for suit, x in zip(SUITS, columns, strict=True):
        canvas.stamp(chip(suit, 42), x, top + 27)
        canvas.text(x, top + 61, str(CHIP_POINTS[suit]), 22, FADED, align="centre")
    canvas.text(700, top + 30, _("Points"), 22, GOLD, align="centre", width=160)
    canvas.text(700, top + 61, _("+ this round"), 22, FADED, align="centre", width=160)
    for seat, suits in enumerate(takings(board_of(view))):
        y = top + _LEDGER_HEAD + seat * _LEDGER_ROW + _LEDGER_ROW // 2
        if seat == view.turn:
            canvas.panel((MARGIN + 4, y - 22, _INNER - 8, _LEDGER_ROW), CLOTH, 10, GOLD)
        canvas.token(seat, MARGIN + 27, y, 28)
        canvas.text(MARGIN + 48, y, names[seat], 28, WHITE, width=184)
        canvas.text(272, y, str(view.supply[seat]), 28, FADED, align="centre")
        for count, x in zip(view.chips[seat], columns, strict=True):
            held = str(count or "·") if show_chips else "?"
            canvas.text(x, y, held, 28, WHITE, align="centre")
        canvas.text(696, y, _total(view, seat, show_chips), 30, GOLD, bold=True, align="right")
        canvas.text(702, y, f"+{worth(suits)}", 28, FADED)


def final(view: View, names: Sequence[str]) -> Image:
    """The ranking, with each seat's chips and bonus card."""
    result = final_result(view.bonuses, view.chips)
    canvas = Cloth(2 * 81 + MARGIN + view.players * _RANK_HEIGHT + 4)
    for place in LOCATIONS:
        y = 0 if place < 4 else canvas.image.height - 81
        canvas.paste(scene(place, WIDTH // 4), place % 4 * WIDTH // 4, y)
    for row, seat in enumerate(sorted(range(view.players), key=result.places.__getitem__)):
        top, won = 81 + MARGIN + row * _RANK_HEIGHT, seat in result.winners
        canvas.panel((MARGIN, top, _INNER, _RANK_HEIGHT - 8), GOLD if won else PARCHMENT, 14)
        if won:
            canvas.stamp(piece("crown", 64), 56, top + 36)
        else:
            place_name = ordinal(result.places[seat])
            canvas.text(56, top + 36, place_name, 30, SHADE, bold=True, align="centre", width=76)
        canvas.stamp(cube(seat, 48), 56, top + 96)
        score, parts = result.scores[seat], result.breakdown[seat]
        canvas.text(104, top + 34, names[seat], 36, SHADE, bold=True, width=300)
        canvas.text(724, top + 66, str(score), 54, SHADE, bold=True, align="centre", width=116)
        _pile(canvas, top + 92, view.chips[seat], parts["chips"])
        if (bonus := view.bonuses[seat]) is not None:
            canvas.text(650, top + 34, words.title(bonus), 28, SHADE, align="right", width=140)
            canvas.stamp(bonus_emblem(bonus, 56), 548, top + 90)
            canvas.text(650, top + 92, f"+{parts['bonus']}", 30, SHADE, bold=True, align="right")
        if result.scores.count(score) > 1:
            count = sum(view.chips[seat])
            tie = ngettext("{count} chip", "{count} chips", count).format(count=count)
            canvas.text(724, top + 110, tie, 24, SHADE, align="centre", width=116)
    return canvas.image


def _pile(canvas: Canvas, y: int, chips: Sequence[int], points: int) -> None:
    """A stack for each suit, and what they come to."""
    x = 126
    for suit in SUITS:
        if chips[suit]:
            canvas.stamp(chip(suit, 42), x, y - 10)
            canvas.text(x, y + 25, f"×{chips[suit]}", 24, SHADE, bold=True, align="centre")
            x += 54
    canvas.text(x - 18, y, f"= {points}", 30, SHADE, bold=True)

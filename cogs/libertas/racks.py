"""The players in the picture: each one's score and rack, and the final ranking."""

from collections.abc import Sequence
from functools import lru_cache

from PIL.Image import Image

from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.text import listed
from cogs.language.translation import _
from cogs.libertas import pieces, standings, words
from engines.libertas import occupation
from engines.libertas.cards import LIBERTAS, NO_CARD, Card, Rack, cards_in
from engines.libertas.combinations import LIBERTAS_CARD
from engines.libertas.scoring import best_split
from engines.libertas.state import Phase
from engines.libertas.view import View

ROW, TRAY = 46, 158
_MARGIN = 12
_INSIDE = WIDTH - 2 * _MARGIN
_GROUP_GAP = 14
_PLACE, _HEAD = 200, 140


def draw_row(canvas: Canvas, view: View, seat: int, name: str, top: int) -> None:
    """Someone else: a name, a rack, and the score that the whole table knows."""
    y, rack = top + ROW // 2, view.racks[seat]
    if seat == view.turn:
        canvas.panel((_MARGIN, top, _INSIDE, ROW), None, 10, pieces.GOLD, 2)
    canvas.token(seat, 36, y, 32)
    canvas.text(60, y, name, 28, pieces.IVORY, bold=True, width=148)
    score = words.figure(view.options, standings.public_score(view, seat))
    score += " + ?" if rack is None and view.rack_sizes[seat] else ""
    taken = canvas.text(WIDTH - 22, y, score, 30, pieces.GOLD, bold=True, align="right")
    cards = [NO_CARD] * view.rack_sizes[seat] if rack is None else cards_in(rack)
    step = min(24 if rack is None else 32, (WIDTH - 244 - taken) // max(1, len(cards)))
    for index, card in enumerate(cards):
        banner = pieces.banner(card, min(step, 30), pieces.TABLE)
        canvas.image.paste(banner, (214 + index * step, y - banner.height // 2))


def draw_tray(canvas: Canvas, view: View, seat: int, top: int, in_hand: Card) -> None:
    """The viewer's rack: split at its best or, in the occupation, lit where it can be placed."""
    outline = pieces.GOLD if seat == view.turn else None
    canvas.panel((_MARGIN, top, _INSIDE, TRAY), pieces.TRAY, 14, outline, 2)
    y, rack = top + 26, view.racks[seat] or 0
    canvas.token(seat, 36, y, 32)
    left = 80 + canvas.text(60, y, _("You"), 28, pieces.IVORY, bold=True, width=134)
    score = words.figure(view.options, standings.known_score(view, seat))
    right = (
        WIDTH - 42 - canvas.text(WIDTH - 22, y, score, 34, pieces.GOLD, bold=True, align="right")
    )
    parts = standings.parts_of(view, seat)
    canvas.text(right, y, parts, 28, pieces.FADED, align="right", width=right - left)
    if not rack:
        placing = view.phase is Phase.OCCUPATION
        note = _("Your rack is empty.") if placing else _("The cards that you take hang here.")
        canvas.text(WIDTH // 2, top + 98, note, 28, pieces.FADED, align="centre", width=_INSIDE)
    elif view.phase is Phase.LIBERATION:
        _split(canvas, view, rack, top + 50)
    else:
        _to_place(canvas, view, rack, top + 58, in_hand)


def _to_place(canvas: Canvas, view: View, rack: Rack, top: int, in_hand: Card) -> None:
    cards = cards_in(rack)
    step = min(64, (_INSIDE - 20) // len(cards))
    for index, card in enumerate(cards):
        lit = card == in_hand if in_hand != NO_CARD else occupation.can_place(view.board, 1 << card)
        banner, left = pieces.banner(card, step - 2, pieces.TRAY, not lit), 23 + index * step
        canvas.image.paste(banner, (left, top - 6 * lit))
        if lit:
            canvas.fill((left + 2, top + banner.height, step - 6, 5), pieces.GOLD)


@lru_cache(maxsize=1024)
def groups(rack: Rack) -> Sequence[tuple[Sequence[Card], int]]:
    """A rack's best split as cards and their points, which add up to its worth."""
    split = best_split(rack)
    found = [
        (made.cards, made.points + LIBERTAS_CARD * (LIBERTAS in made.cards))
        for made in split.combinations
    ]
    if spare := split.libertas - sum(LIBERTAS in made.cards for made in split.combinations):
        found.append(((LIBERTAS,) * spare, LIBERTAS_CARD * spare))
    return [*found, (split.left_over, 0)] if split.left_over else found


def _split(canvas: Canvas, view: View, rack: Rack, top: int) -> None:
    if not (split := groups(rack)):
        return
    room = _INSIDE - 24 - _GROUP_GAP * (len(split) - 1)
    width, left = min(52, room // len(cards_in(rack))), 24
    for cards, points in split:
        span, y = width * len(cards), top + width * 4 // 3 + 19
        for index, card in enumerate(cards):
            canvas.image.paste(pieces.banner(card, width, pieces.TRAY), (left + index * width, top))
        if points:
            text = words.figure(view.options, points)
            taken = canvas.text(
                left + span // 2, y, text, 28, pieces.GOLD, bold=True, align="centre"
            )
            if (arm := (span - taken) // 2 - 8) > 0:
                for x, tip in ((left + 2, left + 2), (left + span - 2 - arm, left + span - 5)):
                    canvas.fill((x, y, arm, 3), pieces.GOLD)
                    canvas.fill((tip, y - 10, 3, 10), pieces.GOLD)
        left += span + _GROUP_GAP


def draw_ranking(view: View, names: Sequence[str]) -> Image:
    """The last picture: every score in its parts, with the rack that made it."""
    scores = [standings.public_score(view, seat) for seat in range(len(names))]
    ranked = sorted(range(len(names)), key=lambda seat: -scores[seat])
    winners = [seat for seat in ranked if scores[seat] == max(scores)]
    canvas = Canvas(_HEAD + len(names) * (_PLACE + 8) + 4, colour=pieces.TABLE)
    canvas.paste(pieces.drawing("bunting", WIDTH), 0, 0)
    title = _("{player} wins.").format(player=names[winners[0]])
    if len(winners) > 1:
        title = _("{players} share the win.").format(players=listed(names[s] for s in winners))
    canvas.text(WIDTH // 2, 100, title, 46, pieces.GOLD, bold=True, align="centre", width=_INSIDE)
    for index, seat in enumerate(ranked):
        top, won = _HEAD + index * (_PLACE + 8), seat in winners
        canvas.panel((_MARGIN, top, _INSIDE, _PLACE), pieces.TRAY, 14, pieces.GOLD if won else None)
        ink = pieces.GOLD if won else pieces.IVORY
        if won:
            canvas.stamp(pieces.drawing("laurel", 76, ink), 62, top + 42)
        place = str(1 + sum(score > scores[seat] for score in scores))
        canvas.text(62, top + 44, place, 36, ink, bold=True, align="centre")
        canvas.token(seat, 128, top + 28, 32)
        score = words.figure(view.options, scores[seat])
        canvas.text(WIDTH - 26, top + 30, score, 44, ink, bold=True, align="right")
        room = WIDTH - 196 - lettering.measure(score, 44, True)
        canvas.text(152, top + 28, names[seat], 34, ink, bold=True, width=room)
        canvas.text(112, top + 66, standings.parts_of(view, seat), 28, pieces.FADED, width=660)
        _split(canvas, view, view.scored_racks[seat], top + 92)
    return canvas.image

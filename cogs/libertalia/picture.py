"""The board: the ship, today's booty, the days to come, and a row for each player."""

from collections.abc import Sequence

from PIL.Image import Image

from cogs.drawing import lettering, sprites
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.palette import BLACK, GOLD, INK, LINE, MUTED, PANEL, PAPER, SEATS, WELL
from cogs.libertalia import artwork
from engines.libertalia.booty import CHEST, GOODS, JEWEL, MAP, OFFICER, RELIC, SABER
from engines.libertalia.cards import CREW, Card
from engines.libertalia.state import CAMPAIGNS, DAYS, Character, Phase
from engines.libertalia.view import View

MARGIN = 10
INNER = WIDTH - 2 * MARGIN
HEADER, SHIP, TODAY, HEADINGS, ROW = 52, 198, 112, 32, 58
CARD_HEIGHT = 128
SMALL_TILE = 44

_CAPTIONS = {
    CHEST: "chest 5",
    JEWEL: "jewel 3",
    MAP: "map",
    GOODS: "goods 1",
    SABER: "saber",
    OFFICER: "officer",
    RELIC: "relic −3",
}
_BROKEN_NAMES = {"Quartermaster": "Quarter- master"}
_DEN_LEFT, _PURSE, _TILES, _SCORE = 228, 598, 678, 748


def _acts(card: Card) -> list[str]:
    times = {"day": card.day, "dusk": card.takes != 1, "night": card.night, "end": card.end}
    return [when for when, acts in times.items() if acts]


def _centres(count: int, widest: int) -> tuple[list[int], int]:
    """The middles of evenly spaced columns, and their width."""
    pitch = min(widest, INNER // max(count, 1))
    first = (WIDTH - pitch * (count - 1)) // 2
    return [first + pitch * place for place in range(count)], pitch


def _header(canvas: Canvas, view: View) -> None:
    canvas.fill((0, 0, WIDTH, HEADER), WELL)
    title = f"Campaign {view.campaign}/{CAMPAIGNS} · Day {view.day}/{DAYS}"
    canvas.text(MARGIN + 6, HEADER // 2, title, 28, bold=True)
    phase = "Game over" if view.phase is Phase.OVER else view.phase.capitalize()
    canvas.text(WIDTH - MARGIN - 6, HEADER // 2, phase, 28, GOLD, bold=True, align="right")


def _card(canvas: Canvas, view: View, one: Character, x: int, top: int, width: int) -> None:
    card, left = CREW[view.powers][one.rank], x - width // 2
    if one == view.actor:
        canvas.stamp(sprites.shape("diamond", 26, GOLD), x, top - 2)
    edge = GOLD if one == view.actor else None
    canvas.panel((left, top, width, CARD_HEIGHT), PAPER, 10, edge, 4)
    canvas.text(left + 8, top + 27, str(one.rank), 42, BLACK, bold=True)
    canvas.stamp(
        sprites.shape("circle", 32, SEATS[one.seat], BLACK, 1), left + width - 23, top + 25
    )
    canvas.text(left + width - 23, top + 25, str(one.influence), 22, BLACK, align="centre")
    lines = _BROKEN_NAMES.get(card.name, card.name).split()
    for row, line in enumerate(lines):
        y = top + 74 + 23 * row - 12 * (len(lines) - 1)
        canvas.text(x, y, line, 22, BLACK, align="centre")
    acts = _acts(card)
    for place, when in enumerate(acts):
        canvas.stamp(artwork.sign(when, 24), x + 30 * place - 15 * (len(acts) - 1), top + 111)


def _ship(canvas: Canvas, view: View, names: Sequence[str], top: int) -> None:
    canvas.fill((0, top, WIDTH, SHIP), artwork.SEA)
    deck = top + 14 + CARD_HEIGHT
    canvas.paste(artwork.hull(WIDTH, top + SHIP - deck), 0, deck)
    sunrise = view.phase is Phase.SUNRISE
    seats = range(len(names)) if sunrise else [one.seat for one in view.ship]
    centres, pitch = _centres(len(seats), 200)
    width = min(pitch - 4, 146)
    if not seats:
        canvas.text(WIDTH // 2, top + 80, "All ashore", 28, MUTED, align="centre")
    for place, (seat, x) in enumerate(zip(seats, centres, strict=True)):
        if not sunrise:
            _card(canvas, view, view.ship[place], x, top + 14, width)
        elif view.pirates[seat].has_chosen:
            canvas.stamp(sprites.card_back(width, CARD_HEIGHT), x, top + 14 + CARD_HEIGHT // 2)
        else:
            canvas.panel((x - width // 2, top + 14, width, CARD_HEIGHT), None, 10, LINE)
            canvas.text(x, top + 78, "choosing", 22, MUTED, align="centre")
        name, size = lettering.fit(names[seat], 22, pitch - 38)
        left = x - (lettering.measure(name, size) + 26) // 2
        canvas.token(seat, left + 11, deck + 23, 22)
        canvas.text(left + 26, deck + 23, name, size)


def _today(canvas: Canvas, view: View, top: int) -> None:
    if not view.today:
        canvas.text(WIDTH // 2, top + TODAY // 2, "No booty left today", 24, MUTED, align="centre")
    for tile, x in zip(view.today, _centres(len(view.today), 130)[0], strict=True):
        canvas.stamp(artwork.tile(tile, 72), x, top + 40)
        canvas.text(x, top + 93, _CAPTIONS[tile], 22, align="centre")


def _later_height(view: View) -> int:
    rows = 1 if len(view.pirates) <= 3 else 2
    return 0 if view.day == DAYS else 40 + rows * (SMALL_TILE + 3)


def _later(canvas: Canvas, view: View, top: int) -> None:
    days = range(view.day + 1, DAYS + 1)
    across = 2 if len(view.pirates) in (2, 4) else 3
    centres, pitch = _centres(len(days), 156)
    step = SMALL_TILE + 3
    for day, x in zip(days, centres, strict=True):
        canvas.panel((x - pitch // 2 + 3, top, pitch - 6, _later_height(view) - 2), PANEL, 10)
        canvas.text(x, top + 17, f"Day {day}", 22, MUTED, align="centre")
        for place, tile in enumerate(view.spoils[day - 1]):
            row, column = divmod(place, across)
            left = x - across * step // 2 + column * step + 1
            canvas.paste(artwork.tile(tile, SMALL_TILE), left, top + 34 + row * step)


def _players(canvas: Canvas, view: View, names: Sequence[str], top: int) -> None:
    canvas.text(_DEN_LEFT, top + 18, "Den", 22, MUTED)
    canvas.text(_PURSE + 42, top + 18, "Doubloons", 22, MUTED, align="right")
    for x, heading in ((_TILES, "Tiles"), (_SCORE, "Score")):
        canvas.text(x, top + 18, heading, 22, MUTED, align="centre")
    for seat, pirate in enumerate(view.pirates):
        upper = top + HEADINGS + seat * ROW
        y = upper + ROW // 2 - 2
        awaited = GOLD if seat in view.waiting else None
        canvas.panel((MARGIN, upper, INNER, ROW - 4), PANEL, 10, awaited, 2)
        canvas.token(seat, MARGIN + 24, y, 28)
        canvas.text(MARGIN + 46, y, names[seat], 24, width=166)
        for place, rank in enumerate(pirate.den):
            _den_card(canvas, CREW[view.powers][rank], _DEN_LEFT + place * 56, y)
        canvas.text(_PURSE, y, str(pirate.doubloons), 28, GOLD, bold=True, align="centre")
        canvas.text(_TILES, y, str(pirate.tile_count), 28, align="centre")
        canvas.text(_SCORE, y, str(pirate.score), 28, INK, bold=True, align="centre")


def _den_card(canvas: Canvas, card: Card, left: int, y: int) -> None:
    """Its rank, and a sign if it still has something to do."""
    canvas.paste(sprites.plate(53, 42, PAPER, 6), left, y - 21)
    lasting = [when for when in _acts(card) if when in ("night", "end")]
    canvas.text(
        left + (18 if lasting else 26), y, str(card.rank), 22, BLACK, bold=True, align="centre"
    )
    for when in lasting:
        canvas.stamp(artwork.sign(when, 18), left + 42, y)


def draw(view: View, plain_names: Sequence[str]) -> Image:
    names = lettering.drawable(plain_names)
    playing = view.phase is not Phase.OVER
    later = HEADER + SHIP + TODAY if playing else HEADER
    players = later + _later_height(view)
    canvas = Canvas(players + HEADINGS + ROW * len(names) + MARGIN - 4)
    _header(canvas, view)
    if playing:
        _ship(canvas, view, names, HEADER)
        _today(canvas, view, HEADER + SHIP)
        _later(canvas, view, later)
    _players(canvas, view, names, players)
    return canvas.image

"""Each enemy's Movement and weapons, in strips under the plates of a seat's own picture."""

from cogs.arena import artwork, colours, words
from cogs.arena.card_names import card_name
from cogs.arena.stencils import write
from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from engines.arena.cards import Card
from engines.arena.pack import pack_of
from engines.arena.profile import profile
from engines.arena.state import Battle

_STRIP = 38
_MOST_STRIPS = 3
# The pixels that a weapon needs to show, beside its range: its dice, its name instead, and both.
_FOR_DICE, _FOR_NAME, _FOR_BOTH = 160, 215, 300


def _armed(battle: Battle, viewer: int | None) -> list[int]:
    enemies = [] if viewer is None else [crux.seat for crux, _ in battle.enemies(viewer)]
    return [seat for seat in battle.order if seat in enemies and profile(battle, seat).weapons]


def _columns(count: int) -> int:
    return 1 if count <= _MOST_STRIPS else 2


def height(battle: Battle, viewer: int | None) -> int:
    count = len(_armed(battle, viewer))
    return -(-count // _columns(count)) * _STRIP


def draw(canvas: Canvas, battle: Battle, viewer: int | None, top: int) -> None:
    seats, cards = _armed(battle, viewer), pack_of(battle).cards
    columns = _columns(len(seats))
    width = (WIDTH - 6) // columns
    for place, seat in enumerate(seats):
        row, column = divmod(place, columns)
        left, y, figures = 6 + column * width, top + row * _STRIP + 16, profile(battle, seat)
        canvas.panel((left, y - 18, width - 6, _STRIP - 2), colours.OUTLINE, 8)
        canvas.stamp(artwork.numeral(seat, 32), left + 20, y)
        canvas.stamp(artwork.piece("platform", 28, colours.STEEL), left + 54, y)
        write(canvas, left + 70, y, words.inches(figures.movement), colours.STEEL, room=40)
        pitch = min(330, (width - 120) // len(figures.weapons))
        for number, name in enumerate(figures.weapons):
            _weapon(canvas, cards[name], left + 114 + number * pitch, y, pitch)


def _weapon(canvas: Canvas, card: Card, left: int, y: int, width: int) -> None:
    assert card.attack
    reach, dice = words.inches(card.attack.range), f"{card.attack.dice}×{card.attack.damage}"
    canvas.stamp(artwork.piece(artwork.emblem(card), 28, colours.HEALTH), left + 14, y)
    x, right = left + 31, left + width - 4
    with_dice = width >= _FOR_BOTH or _FOR_DICE <= width < _FOR_NAME
    if width >= _FOR_NAME:
        room = width - 95 - 70 * with_dice
        x += 8 + write(canvas, x, y, lettering.legible(card_name(card), "?"), room=room)
    if with_dice:
        x += 8 + write(canvas, x, y, dice, room=62)
    write(canvas, x, y, reach, colours.HAZARD, room=min(52, right - x))

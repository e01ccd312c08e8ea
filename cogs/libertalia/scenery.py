"""The top of the picture: the ship at sea, today's booty on the beach, and the days to come."""

from collections.abc import Sequence
from functools import lru_cache

from PIL.Image import Image

from cogs.drawing import lettering, palette
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.flat import FlatCanvas, flattened
from cogs.drawing.palette import Colour
from cogs.language.translation import _
from cogs.libertalia import artwork, captions, faces
from cogs.libertalia.artwork import CREAM, GOLD, INK, LOSS, SAND, SEA
from cogs.libertalia.words import crew_name, signed
from engines.libertalia.booty import MAP, MAPS_IN_SET, OFFICER, SABER, SET_OF_MAPS, WORTH, Tile
from engines.libertalia.state import DAYS, Ask, Phase
from engines.libertalia.view import View

HORIZON, SHIP, BEACH = 64, 214, 132
_DECK = 162
_SMALL_TILE = 38
_WET_SAND = palette.mix(SAND, artwork.WOOD, 0.2)
# From the top of the sky down.
_SKIES: dict[Phase, tuple[Colour, Colour]] = {
    Phase.SUNRISE: ((250, 170, 150), (255, 226, 170)),
    Phase.DAY: ((110, 190, 240), (196, 232, 250)),
    Phase.DUSK: ((110, 62, 140), (246, 134, 76)),
    Phase.NIGHT: ((20, 24, 70), (56, 62, 130)),
    Phase.OVER: ((110, 62, 140), (246, 134, 76)),
}


def _centres(count: int, widest: int) -> tuple[list[int], int]:
    """The middles of evenly spaced columns, and their width."""
    pitch = min(widest, (WIDTH - 12) // max(count, 1))
    first = (WIDTH - pitch * (count - 1)) // 2
    return [first + pitch * place for place in range(count)], pitch


def seascape(phase: Phase, height: int, sea: int) -> Canvas:
    canvas, bands = FlatCanvas(height, colour=SEA), 5
    step = -(-(height - sea) // bands)
    for band in range(bands):
        canvas.fill((0, band * step, WIDTH, step), palette.mix(*_SKIES[phase], band / (bands - 1)))
    return canvas


@lru_cache(maxsize=10)
def _backdrop(phase: Phase, near: bool) -> Image:
    height = SHIP if near else HORIZON
    canvas = seascape(phase, height, 36 if near else 18)
    if near:
        canvas.paste(artwork.drawing("scene/rigging", WIDTH), 0, 0)
        canvas.paste(artwork.hull(WIDTH, 60), 0, _DECK - 4)
    else:
        canvas.stamp(artwork.sign("day", 56), 560, 30)
        canvas.fill((0, 50, WIDTH, 14), SEA)
        canvas.paste(artwork.drawing("scene/galleon", 72), 630, 0)
    canvas.paste(artwork.drawing("scene/waves", WIDTH, SAND), 0, height - 14)
    if not near:
        canvas.paste(artwork.drawing("scene/palm", 64), 728, 2)
    return canvas.image


def horizon(canvas: Canvas, top: int, view: View) -> None:
    """The ship is far off for someone who is choosing, since nobody is aboard yet."""
    canvas.image.paste(_backdrop(view.phase, False), (0, top))
    canvas.text(16, top + 26, _("Today's booty"), 30, INK, bold=True, width=500)


def ship(canvas: Canvas, top: int, view: View, names: Sequence[str]) -> None:
    canvas.image.paste(_backdrop(view.phase, True), (0, top))
    sunrise = view.phase is Phase.SUNRISE
    seats = range(len(names)) if sunrise else [one.seat for one in view.ship]
    centres, pitch = _centres(len(seats), 186)
    width, height = faces.UPRIGHT
    for place, (seat, x) in enumerate(zip(seats, centres, strict=True)):
        left, upper = x - width // 2, top + _DECK - height - 4
        if not sunrise:
            _aboard(canvas, view, place, left, upper)
        elif view.pirates[seat].has_chosen:
            canvas.paste(artwork.drawing("scene/card-back", width), left, upper)
        else:
            canvas.panel((left, upper, width, height), artwork.PARCHMENT, 12, artwork.FADED)
            canvas.text(x, upper + height // 2, "?", 56, artwork.FADED, bold=True, align="centre")
        name, size = lettering.fit(names[seat], 28, pitch - 40)
        start = x - (lettering.measure(name, size) + 32) // 2
        canvas.token(seat, start + 14, top + _DECK + 24, 28)
        canvas.text(start + 32, top + _DECK + 24, name, size, CREAM)


def _aboard(canvas: Canvas, view: View, place: int, left: int, top: int) -> None:
    one, (width, height) = view.ship[place], faces.UPRIGHT
    if one == view.actor:
        canvas.panel((left - 7, top - 7, width + 14, height + 14), GOLD, 18, INK, 2)
    canvas.paste(faces.upright(view.powers, one.rank, crew_name(one.rank)), left, top)
    if sum(other.rank == one.rank for other in view.ship) > 1:
        canvas.panel((left + 5, top + 64, 34, 34), INK, 17)
        canvas.text(left + 22, top + 81, str(one.influence), 26, CREAM, bold=True, align="centre")


def _value(view: View, tile: Tile) -> str:
    if tile is SABER:
        # Translators: under a saber, in about seven letters.
        return _("attack")
    if tile is OFFICER:
        # Translators: under a Spanish officer, in about seven letters.
        return _("−1 card")
    if tile is not MAP:
        return f"{signed(WORTH[tile])}{{coin}}"
    held = 0 if view.seat is None else view.estate.tiles.count(MAP)
    completes = held % MAPS_IN_SET == MAPS_IN_SET - 1
    return f"+{SET_OF_MAPS}{{coin}}" if completes else f"{MAPS_IN_SET}={SET_OF_MAPS}{{coin}}"


@lru_cache(maxsize=64)
def _priced(tile: Tile, value: str, room: int, lit: bool) -> Image:
    canvas = FlatCanvas(BEACH, room, SAND)
    if lit:
        canvas.panel((room // 2 - 52, 0, 104, 100), CREAM, 20)
    canvas.stamp(artwork.tile(tile, 92), room // 2, 50)
    harmful = tile is OFFICER or WORTH.get(tile, 0) < 0
    ink, bold = LOSS if harmful else INK, tile not in (SABER, OFFICER)
    captions.write(canvas, 0, 114, value, room, ink, bold=bold, centred=True)
    return flattened(canvas.image)


def beach(canvas: Canvas, top: int, view: View, marked: Tile | None = None) -> None:
    canvas.fill((0, top, WIDTH, BEACH), SAND)
    if not view.today:
        canvas.text(WIDTH // 2, top + 64, _("No booty is left today."), 28, INK, align="centre")
    lit = view.ask is Ask.TAKE and view.seat in view.waiting
    centres = _centres(len(view.today), 170)[0]
    for tile, x in zip(view.today, centres, strict=True):
        canvas.image.paste(_priced(tile, _value(view, tile), 131, lit), (x - 65, top))
    if marked is not None:
        canvas.mark((centres[view.today.index(marked)] - 52, top, 104, 94))


def later_height(view: View) -> int:
    rows = 1 if len(view.pirates) <= 3 or view.day > 3 else 2
    return 0 if view.day == DAYS else 10 + rows * _SMALL_TILE


@lru_cache(maxsize=8)
def _small_tile(tile: Tile) -> Image:
    canvas = FlatCanvas(_SMALL_TILE, _SMALL_TILE, _WET_SAND)
    canvas.paste(artwork.tile(tile, _SMALL_TILE), 0, 0)
    return flattened(canvas.image)


def later(canvas: Canvas, top: int, view: View) -> None:
    height, days = later_height(view), range(view.day + 1, DAYS + 1)
    canvas.fill((0, top, WIDTH, height), _WET_SAND)
    rows = height // _SMALL_TILE
    across = -(-len(view.pirates) // rows)
    centres, pitch = _centres(len(days), 390)
    for day, x in zip(days, centres, strict=True):
        if day != days[0]:
            canvas.fill((x - pitch // 2 - 1, top, 3, height), SAND)
        label = _("Day {number}").format(number=day)
        room = pitch - across * _SMALL_TILE - 14
        if lettering.measure(label, 22) > room:
            label = str(day)
        label, size = lettering.fit(label, 22, room)
        left = x - (lettering.measure(label, size) + 5 + across * _SMALL_TILE) // 2
        left += canvas.text(left, top + height // 2, label, size, INK) + 5
        for place, tile in enumerate(view.spoils[day - 1]):
            row, column = divmod(place, across)
            corner = left + column * _SMALL_TILE, top + 5 + row * _SMALL_TILE
            canvas.image.paste(_small_tile(tile), corner)

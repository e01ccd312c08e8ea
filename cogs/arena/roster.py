"""The plates round the map: each Crux's Health and Shields, the key, and the final standings."""

from collections.abc import Sequence

from cogs.arena import artwork, colours, legend, words
from cogs.arena.colours import CHALK, HAZARD, OUTLINE, PLATE, STEEL
from cogs.arena.stencils import write
from cogs.drawing import palette
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.text import ordinal
from cogs.language.translation import _, ngettext
from engines.arena.objectives import scenario_of
from engines.arena.pack import pack_of
from engines.arena.state import Battle, Crux
from engines.arena.terrain import Map
from engines.arena.victory import result_of, victory_points

KEY = 76
PLACE = 84
_ROW = 78


def _columns(battle: Battle) -> int:
    return 2 if len(battle.cruxes) in (2, 4) else 3


def height(battle: Battle) -> int:
    return -(-len(battle.cruxes) // _columns(battle)) * _ROW + 6


def draw(canvas: Canvas, battle: Battle, names: Sequence[str], viewer: int | None) -> None:
    """In turn order. Whoever is awaited has a yellow border."""
    columns = _columns(battle)
    width = (WIDTH - 6) // columns
    for place, seat in enumerate(battle.order):
        row, column = divmod(place, columns)
        name = _("You") if seat == viewer else names[seat]
        box = (6 + column * width, 6 + row * _ROW, width - 6, _ROW - 6)
        _plate(canvas, battle, battle.cruxes[seat], name, box)


def _plate(
    canvas: Canvas, battle: Battle, crux: Crux, name: str, box: tuple[int, int, int, int]
) -> None:
    left, top, width, tall = box
    awaited = battle.decisions and battle.decision.seat == crux.seat
    canvas.panel(box, PLATE if crux.alive else OUTLINE, 10, HAZARD if awaited else None)
    canvas.stamp(artwork.numeral(crux.seat, 38), left + 25, top + 23)
    right = left + width - 8
    if battle.options.teams:
        canvas.stamp(artwork.piece(artwork.TEAM_SIGNS[crux.side], 30), right - 15, top + 21)
        right -= 34
    if goal := scenario_of(battle).points:
        points = f"{victory_points(battle, crux.side)}/{goal}"
        right -= 30 + write(canvas, right, top + 21, points, HAZARD, align="right")
        canvas.stamp(artwork.piece("crown", 26), right + 14, top + 21)
    write(canvas, left + 50, top + 21, name, CHALK if crux.alive else STEEL, room=right - left - 54)
    if not crux.alive:
        write(canvas, left + 50, top + tall - 19, _("Destroyed"), STEEL, room=width - 60)
        return
    card, half, y = pack_of(battle).cards[crux.card], (width - 12) // 2, top + tall - 19
    gauges = (
        ("health", crux.health, card.health, colours.HEALTH),
        ("shield", crux.shields, card.shields, colours.SHIELDS),
    )
    ailments = (name for condition, name in words.AILMENTS.items() if crux.has(condition))
    # The worst takes the place of the bars.
    if worst := next(ailments, words.FAILING if crux.critical else ""):
        write(canvas, left + width - 8, y, _(worst), HAZARD, room=width - 168, align="right")
    for place, (sign, amount, full, colour) in enumerate(gauges):
        x, length = left + 8 + place * (82 if worst else half), half - 92
        canvas.stamp(artwork.piece(sign, 28), x + 14, y)
        write(canvas, x + 31, y, str(amount), colour, room=48)
        if not worst:
            canvas.fill((x + 84, y - 7, length, 14), OUTLINE)
            canvas.fill((x + 84, y - 7, round(length * min(1, amount / (full or 1))), 14), colour)


def key(canvas: Canvas, arena: Map, top: int) -> None:
    """For a map on which no battle has begun."""
    node = legend.Entry(artwork.node(32, True), _("Node"))
    legend.draw(canvas, top, legend.lines([node, *legend.of_map(arena)])[:2])


def standings(canvas: Canvas, battle: Battle, names: Sequence[str], top: int) -> None:
    result = result_of(battle)
    for row, crux in enumerate(sorted(battle.cruxes, key=lambda crux: result.places[crux.seat])):
        seat, y = crux.seat, top + row * PLACE + 6 + (PLACE - 6) // 2
        won, score = seat in result.winners, result.scores[seat]
        ink = OUTLINE if won else CHALK
        canvas.panel(
            (6, top + row * PLACE + 6, WIDTH - 12, PLACE - 6), HAZARD if won else PLATE, 10
        )
        write(canvas, 18, y, ordinal(result.places[seat]), ink, size=36, room=66)
        figure = artwork.emblem(pack_of(battle).cards[crux.card]) if crux.alive else "wreck"
        canvas.stamp(artwork.piece(figure, 70, palette.SEATS[seat]), 126, y)
        canvas.stamp(artwork.numeral(seat, 38), 188, y - 15)
        write(canvas, 214, y - 15, names[seat], ink, size=34, room=330)
        if battle.options.teams:
            canvas.stamp(artwork.piece(artwork.TEAM_SIGNS[crux.side], 44), 574, y)
        left = _("Health {health}, Shields {shields}").format(
            health=crux.health, shields=crux.shields
        )
        write(canvas, 172, y + 21, left if crux.alive else _("Destroyed"), ink, room=370)
        if scenario_of(battle).points:
            scored = ngettext("{count} point", "{count} points", score).format(count=score)
        else:
            scored = ngettext("{count} kill", "{count} kills", score).format(count=score)
        lines = [_("Winner")] * won + [scored]
        for number, line in enumerate(lines):
            middle = y + 36 * number - 18 * (len(lines) - 1)
            write(canvas, WIDTH - 20, middle, line, ink, size=32, room=170, align="right")

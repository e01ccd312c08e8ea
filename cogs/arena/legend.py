"""The map's key, which names only what can be seen on it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from PIL.Image import Image

from cogs.arena import artwork, colours, objective_words, words
from cogs.arena.plan import terrain
from cogs.arena.stencils import width_of, write
from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.translation import N_, _
from engines.arena import objectives
from engines.arena.state import Battle
from engines.arena.terrain import Map, Piece, Point, Spot, Terrain

LINE = 36
_SIGN, _LONGEST, _SPACE = 32, 190, 16
_GROUND = {
    Terrain.WALL: N_("Wall"),
    Terrain.LOW_WALL: N_("Low wall"),
    Terrain.DIFFICULT: N_("Difficult"),
    Terrain.CRATER: N_("Crater"),
    Terrain.STRUCTURE: N_("Roof"),
    Terrain.RAMP: N_("Ramp"),
}


class Entry(NamedTuple):
    sign: Image
    name: str


# Whether a spot of the arena is in frame.
Shows: TypeAlias = Callable[[Spot], bool]


@lru_cache(maxsize=8)
def _swatch(kind: Terrain) -> Image:
    canvas = Canvas(_SIGN, _SIGN, colours.FRAME)
    if kind in (Terrain.STRUCTURE, Terrain.RAMP):
        canvas.panel((0, 0, _SIGN, _SIGN), colours.ROOF, 2, colours.OUTLINE, 2)
        if kind is Terrain.RAMP:
            write(canvas, 16, 14, "›", colours.HAZARD, size=48, align="centre")
    else:
        tall = 16 if kind is Terrain.LOW_WALL else _SIGN
        terrain(canvas, kind, (0, (_SIGN - tall) // 2, _SIGN, tall))
    return canvas.image.convert("RGBA")


@lru_cache(maxsize=1)
def _dots() -> Image:
    canvas = Canvas(_SIGN, _SIGN, colours.SAND)
    for x in (5, 20):
        for y in (5, 20):
            canvas.fill((x, y, 7, 7), colours.REACH)
    return canvas.image.convert("RGBA")


def legal_points() -> Entry:
    return Entry(_dots(), _("In reach"))


def _corners(piece: Piece) -> list[Point]:
    return [(x, y) for x in (piece.left, piece.right) for y in (piece.top, piece.bottom)]


def of_map(arena: Map, shows: Shows = bool) -> Iterator[Entry]:
    fixtures = (
        (artwork.repair_station(_SIGN), _("Repair"), arena.repair_stations),
        (artwork.piece("generator", _SIGN), _("Shields"), arena.shield_generators),
        (artwork.gate(_SIGN, 0), _("Gate"), arena.gates),
    )
    yield from (Entry(sign, name) for sign, name, spots in fixtures if any(map(shows, spots)))
    kinds = {piece.kind for piece in arena.pieces if any(map(shows, _corners(piece)))}
    yield from (Entry(_swatch(kind), _(name)) for kind, name in _GROUND.items() if kind in kinds)


def _of_scenario(battle: Battle) -> Iterator[tuple[Image, str, Point | None]]:
    for zone in objectives.zones(battle):
        yield artwork.piece("crown", _SIGN), zone.name, zone.at
    for cargo in objectives.items(battle):
        carrier = None if cargo.carrier is None else battle.locate(cargo.carrier)
        yield artwork.core(_SIGN), cargo.item.name, cargo.at or carrier
    for _number, switch, _holder in objectives.switches(battle):
        yield artwork.piece("switch", _SIGN), switch.name, switch.at


def of_battle(battle: Battle, shows: Shows) -> Iterator[Entry]:
    # A sign is named once, though a scenario may have several things of a kind.
    things = {id(sign): (sign, name) for sign, name, at in _of_scenario(battle) if at and shows(at)}
    for sign, written in things.values():
        name = objective_words.plain(written)
        yield Entry(sign, lettering.legible(name[:1].upper() + name[1:], "?"))
    states = {battle.awake(node) for node, at in enumerate(battle.map.nodes) if shows(at)}
    for awake in sorted(states, reverse=True):
        yield Entry(artwork.node(_SIGN, awake), _("Node") if awake else _("Asleep"))
    for kind, owner in {d.kind: d.owner for d in battle.devices if shows(d.at)}.items():
        yield Entry(artwork.device(kind, owner, _SIGN), _(words.DEVICES[kind]))
    yield from of_map(battle.map, shows)


def _width(entry: Entry) -> int:
    return _SIGN + 6 + width_of(entry.name, _LONGEST) + _SPACE


def lines(entries: Sequence[Entry]) -> list[list[Entry]]:
    found: list[list[Entry]] = []
    for entry in entries:
        if not found or sum(map(_width, [*found[-1], entry])) > WIDTH:
            found.append([])
        found[-1].append(entry)
    return found


def draw(canvas: Canvas, top: int, key: Sequence[Sequence[Entry]]) -> None:
    for number, line in enumerate(key):
        x, y = 10, top + number * LINE + 20
        for entry in line:
            canvas.paste(entry.sign, x, y - _SIGN // 2)
            write(canvas, x + _SIGN + 6, y, entry.name, colours.STEEL, room=_LONGEST)
            x += _width(entry)

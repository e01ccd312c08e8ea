"""The eight locations: their cubes, the chips that those would take, and what is changing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from PIL.Image import Image, blend, composite

from cogs.drawing import palette, sprites
from cogs.drawing.canvas import Canvas
from cogs.drawing.sprites import Box
from cogs.libtis import words
from cogs.libtis.outlook import best_at, board_of, movable, outcome, shifted, swing
from cogs.libtis.symbols import (
    GAIN,
    GOLD,
    LOSS,
    PARCHMENT,
    SHADE,
    WHITE,
    Cloth,
    chip,
    cube,
    piece,
    scene,
)
from engines.events import Event
from engines.libtis.cards import LOCATION_SUITS, LOCATIONS, Location
from engines.libtis.events import CardPlayed
from engines.libtis.moves import Play
from engines.libtis.scoring import awards
from engines.libtis.view import View

MARGIN = 12
_WIDTH, _GAP = 188, 8
_NAME, _SCENE = 36, 76
_ROW = _CUBE = 36
# The width of a cube's front, so that a row of them touch.
_PITCH = 25
_DIMMED = 0.5


@dataclass(slots=True)
class Tile:
    """A location as it is shown: as it stands, or as the choice of it would leave it."""

    cubes: tuple[int, ...]
    lit: bool = False
    dim: bool = False
    # The points to write beside a seat's cubes.
    changes: dict[int, int] = field(default_factory=dict)
    # The seats whose cube has just come, or gone.
    came: set[int] = field(default_factory=set)
    went: set[int] = field(default_factory=set)


def marked(view: View, recent: Sequence[Event]) -> list[Tile]:
    """The board, with the last turn of each seat marked."""
    tiles = [Tile(cubes) for cubes in board_of(view)]
    for play in {each.seat: each for each in recent if isinstance(each, CardPlayed)}.values():
        tiles[play.location].came.add(play.seat)
        if play.source is not None:
            tiles[play.source].went.add(play.seat)
    return tiles


def previewed(
    view: View, seat: int, lit: Collection[Location], to: Location | None, *, moving: bool = False
) -> list[Tile]:
    """`lit` are where a cube can go or, once it is going `to` somewhere, come from."""
    board = board_of(view)
    tiles = [Tile(cubes, dim=True) for cubes in board]
    for place in lit:
        if to is None and moving and not movable(view, seat, place):
            continue
        if to is None:
            tiles[place] = _changed(place, board[place], seat, 1)
            gain = best_at(view, seat, place, moving=moving).gain
        else:
            tiles[place] = _changed(place, board[place], seat, -1)
            gain = outcome(board, seat, to, place).gain
        # The chooser's figure is for the whole move, as on its button.
        tiles[place].lit, tiles[place].changes[seat] = True, gain
    if to is not None:
        tiles[to] = _changed(to, board[to], seat, 1)
    return tiles


def after_move(view: View, seat: int, play: Play) -> list[Tile]:
    """The board as one move would leave it, with the points that change."""
    board = board_of(view)
    tiles = [Tile(cubes) for cubes in board]
    for place, by in ((play.location, 1), (play.source, -1)):
        if place is not None:
            tiles[place] = tile = _changed(place, board[place], seat, by)
            tile.changes[seat] = swing(place, board[place], tile.cubes)[seat]
            tile.lit = True
    return tiles


def _changed(location: Location, cubes: tuple[int, ...], seat: int, by: int) -> Tile:
    tile = Tile(shifted(cubes, seat, by))
    changes = enumerate(swing(location, cubes, tile.cubes))
    tile.changes = {other: change for other, change in changes if change and other != seat}
    (tile.came if by > 0 else tile.went).add(seat)
    return tile


def height(players: int) -> int:
    return 2 * (_height(players) + _GAP)


def _height(players: int) -> int:
    return _NAME + _SCENE + players * _ROW + 10


def box(top: int, location: Location, players: int) -> Box:
    tall = _height(players)
    return (
        MARGIN + location % 4 * (_WIDTH + _GAP),
        top + location // 4 * (tall + _GAP),
        _WIDTH,
        tall,
    )


def draw(canvas: Canvas, top: int, tiles: Sequence[Tile]) -> None:
    for location, tile in zip(LOCATIONS, tiles, strict=True):
        x, y, _width, tall = box(top, location, len(tile.cubes))
        canvas.image.paste(_card(location, words.title(location), tall, tile.lit, tile.dim), (x, y))
        won = dict(awards(location, tile.cubes))
        there = [seat for seat, count in enumerate(tile.cubes) if count or seat in tile.went]
        for row, seat in enumerate(sorted(there, key=lambda seat: -tile.cubes[seat])):
            middle = y + _NAME + _SCENE + 4 + row * _ROW + _ROW // 2
            _row(canvas, x, middle, tile, seat)
            if seat in won:
                canvas.stamp(chip(won[seat], 36), x + _WIDTH - 23, middle, _opacity(tile))


def _opacity(tile: Tile) -> float:
    return 1 - _DIMMED if tile.dim else 1


def _row(canvas: Canvas, left: int, y: int, tile: Tile, seat: int) -> None:
    count, change = tile.cubes[seat], tile.changes.get(seat)
    came, went = seat in tile.came, seat in tile.went
    if came or went:
        tint = palette.mix(palette.SEATS[seat], WHITE, 0.55)
        canvas.fill((left + 4, y - _ROW // 2, _WIDTH - 8, _ROW), tint)
    # Cubes are counted by eye while they fit, and past that have a number.
    room = 3 if came or change is not None else 5
    numbered = count + went > room
    x = left + 5
    if numbered:
        canvas.paste(cube(seat, _CUBE), x, y - _CUBE // 2, _opacity(tile))
        canvas.text(x + _CUBE + 1, y, f"×{count}", 28, SHADE, bold=True, width=52)
    else:
        for _cube in range(count):
            canvas.paste(cube(seat, _CUBE), x, y - _CUBE // 2, _opacity(tile))
            x += _PITCH
        if went:
            canvas.paste(piece("gap", _CUBE, SHADE), x, y - _CUBE // 2)
            canvas.token(seat, x + 18, y + 2, 18)
    if change is not None:
        ink = GAIN if change > 0 else LOSS if change else SHADE
        text = words.signed(change)
        canvas.text(left + _WIDTH - 43, y, text, 30, ink, bold=True, align="right")
    elif came:
        canvas.stamp(piece("arrow", 30, WHITE), left + 120, y)


@lru_cache(maxsize=96)
def _card(location: Location, name: str, tall: int, lit: bool, dim: bool) -> Image:
    card = Cloth(tall, _WIDTH, GOLD if lit else PARCHMENT)
    card.fill((0, _NAME, _WIDTH, tall), WHITE if lit else PARCHMENT)
    card.paste(scene(location, _WIDTH), 0, _NAME)
    card.text(_WIDTH // 2, _NAME // 2 + 2, name, 28, SHADE, bold=True, align="centre", width=176)
    for rank, suit in enumerate(LOCATION_SUITS[location]):
        card.stamp(chip(suit, 42), 27 + 40 * rank, _NAME + _SCENE - 25)
    if lit:
        card.panel((0, 0, _WIDTH, tall), None, 12, GOLD, 4)
    cloth = Cloth(tall, _WIDTH).image
    shown = composite(card.image, cloth, sprites.plate(_WIDTH, tall, WHITE))
    return blend(shown, cloth, _DIMMED) if dim else shown

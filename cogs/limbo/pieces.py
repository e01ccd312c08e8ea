"""Limbo's colours, cards and foes. Each is composed once, and is shared, so never draw on one."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from cogs.drawing import art, lettering, sprites
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.flat import FOUR_SHADES
from cogs.drawing.palette import Colour
from cogs.language.translation import _
from cogs.limbo.words import rank_letter
from engines.limbo.cards import JOKERS, Card, Cards, is_red, rank_of, suit_of
from engines.limbo.chaos import chaos

GROUND: Colour = (36, 21, 56)
STONE: Colour = (62, 43, 92)
OWN_STONE: Colour = (84, 58, 124)
PALE: Colour = (217, 204, 242)
WHITE: Colour = (255, 253, 245)
LANTERN: Colour = (255, 200, 87)
GOOD: Colour = (150, 232, 160)
BAD: Colour = (255, 150, 150)
DARK: Colour = (28, 18, 40)
SKY_HEIGHT = 220

_ART = Path(__file__).parent / "art"
_SUITS = {"H": "hearts", "D": "diamonds", "C": "clubs", "S": "spades"}
_FACES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}


class _Livery(NamedTuple):
    ink: Colour
    robe: Colour
    backdrop: Colour


_RED = _Livery((200, 30, 60), (216, 52, 76), (255, 205, 190))
_BLACK = _Livery(DARK, (58, 58, 78), (190, 200, 220))
_MOTLEY = _Livery((116, 52, 190), (140, 78, 214), (255, 231, 168))


def _livery(card: Card) -> _Livery:
    return _MOTLEY if card in JOKERS else _RED if is_red(card) else _BLACK


def drawing(name: str, width: int, colour: Colour | None = None) -> Image.Image:
    return art.sprite(_ART / f"{name}.svg", width, colour)


@lru_cache(maxsize=32)
def prop(name: str, width: int) -> Image.Image:
    """A drawing that is laid on the table as it is."""
    return _flattened(drawing(name, width))


@lru_cache(maxsize=1)
def _sky() -> Image.Image:
    return prop("night", WIDTH).convert("RGB")


class _Night(Canvas):
    shades = FOUR_SHADES


def night(height: int) -> Canvas:
    canvas = _Night(height, colour=GROUND)
    canvas.image.paste(_sky())
    return canvas


def token(corner: int, players: int, size: int) -> Image.Image:
    return prop("shadow", size) if corner == players else sprites.token(corner, size)


def _lay(piece: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    piece.alpha_composite(sprite, (x - sprite.width // 2, y - sprite.height // 2))


def _write(piece: Image.Image, text: str, size: int, ink: Colour, x: int, y: int) -> None:
    mask, left, top = lettering.stencil(text, size, True)
    piece.paste((*ink, 255), (x - lettering.measure(text, size, True) // 2 + left, y + top), mask)


def _suit(card: Card, size: int) -> Image.Image:
    return drawing(_SUITS[suit_of(card)], size, _livery(card).ink)


def _flattened(piece: Image.Image, shades: int = 20) -> Image.Image:
    flat = piece.convert("RGB").quantize(shades, Image.Quantize.FASTOCTREE).convert("RGBA")
    flat.putalpha(piece.getchannel("A").point(FOUR_SHADES))
    return flat


@lru_cache(maxsize=128)
def card(number: Card, width: int) -> Image.Image:
    """A 2 to 10."""
    height = width * 136 // 100
    piece = sprites.plate(width, height, WHITE, width // 9).copy()
    _write(piece, rank_of(number), width * 54 // 100, _livery(number).ink, width // 2, height // 4)
    _lay(piece, _suit(number, width * 60 // 100), width // 2, height * 70 // 100)
    return _flattened(piece, 8)


def foe(number: Card, width: int) -> Image.Image:
    """A standing piece like a headstone: a face under an arch, on a base with its rank and suit."""
    return _foe(number, width, "" if number in JOKERS else rank_letter(number))


@lru_cache(maxsize=160)
def _foe(number: Card, width: int, letter: str) -> Image.Image:
    livery, base = _livery(number), max(30, width * 30 // 100)
    rim, middle = max(1, width // 40), width + base // 2
    sketch = sprites.Sketch(width, width + base)
    sketch.rectangle((0, 0, width, width + base - 1), livery.backdrop, width / 2.6, WHITE, rim)
    piece = sketch.finish()
    face = "joker" if number in JOKERS else _FACES[rank_of(number)]
    size = width - 4 * rim
    _lay(piece, drawing(face, size, livery.robe), width // 2, width - size // 2)
    piece.alpha_composite(sprites.plate(width, base, WHITE, 4), (0, width))
    if number in JOKERS:
        _lay(piece, sprites.shape("star", base - 4, livery.ink), width // 2, middle)
    else:
        gap = min(width // 4, base // 2)
        _write(piece, letter, base * 9 // 10, livery.ink, width // 2 - gap, middle)
        _lay(piece, _suit(number, min(base - 6, width // 2 - 1)), width // 2 + gap - 1, middle)
    return _flattened(piece, 32 if width > 100 else 13)


class Standee(NamedTuple):
    """One place in a corner: a foe, or a pair that has cancelled."""

    foes: Cards
    cancelled: bool


def standees(corner: Cards, room: int) -> list[Standee]:
    """What counts comes first. A pair can never count again, so it gives way in a crowd."""
    pairs, straights, left = chaos(corner)
    shown = [Standee((each,), False) for each in left]
    shown += [Standee((each,), True) for straight in straights for each in straight]
    return shown + [Standee(pair, True) for pair in pairs[: max(0, room - len(shown))]]


def stand(canvas: Canvas, standee: Standee, left: int, top: int, width: int) -> None:
    if not standee.cancelled:
        canvas.paste(foe(standee.foes[0], width), left, top)
        return
    canvas.paste(foe(standee.foes[0], width), left, top, 0.45)
    canvas.stamp(prop("cancelled", 36), left + width // 2, top + width // 2)
    if len(standee.foes) > 1:
        canvas.panel((left, top + width, width, 30), STONE, 4, PALE, 1)
        x, y = left + width // 2, top + width + 15
        canvas.text(x, y, _("pair"), 22, PALE, align="centre", width=width)

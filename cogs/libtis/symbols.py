"""The table's colours, and its pieces: chips, cubes and emblems, from the files in art/."""

from functools import lru_cache
from pathlib import Path

from PIL.Image import Image

from cogs.drawing import palette, sprites
from cogs.drawing.art import sprite
from cogs.drawing.canvas import WIDTH
from cogs.drawing.flat import FlatCanvas, hard_edged
from cogs.drawing.palette import Colour
from engines.libtis.cards import ACES, Bonus, Card, Location, Suit

ART = Path(__file__).parent / "art"

CLOTH: Colour = (74, 32, 74)
SHADE: Colour = (46, 23, 51)
PARCHMENT: Colour = (250, 238, 212)
FADED: Colour = (212, 184, 214)
GOLD: Colour = (255, 204, 77)
WHITE: Colour = (255, 255, 255)
GAIN: Colour = (22, 112, 56)
LOSS: Colour = (190, 32, 40)

# Two suits are green and two are blue, as their emoji are, so their chips differ.
_FACES: dict[Suit, Colour] = {
    Suit.MOONS: (44, 48, 120),
    Suit.SUNS: (255, 240, 170),
    Suit.WAVES: (190, 230, 250),
    Suit.LEAVES: (232, 248, 212),
    Suit.WYRMS: (28, 44, 36),
    Suit.KNOTS: (140, 84, 40),
}
_ACE_SUITS = {ace: suit for suit, ace in ACES.items()}


class Cloth(FlatCanvas):
    """A canvas in the colour of the table."""

    def __init__(self, height: int, width: int = WIDTH, colour: Colour = CLOTH) -> None:
        super().__init__(height, width, colour)


@lru_cache(maxsize=64)
def piece(name: str, size: int, colour: Colour | None = None) -> Image:
    return sprite(ART / "pieces" / f"{name}.svg", size, colour)


@lru_cache(maxsize=64)
def chip(suit: Suit, size: int) -> Image:
    disc = piece("chip", size, _FACES[suit]).copy()
    inset = round(size * 0.14)
    symbol = sprite(ART / "suits" / f"{suit.part}.svg", size - 2 * inset)
    disc.alpha_composite(symbol, (inset, inset - size // 40))
    return hard_edged(disc, 8)


@lru_cache(maxsize=32)
def cube(seat: int, size: int) -> Image:
    """In the seat's colour, with its shape on the front."""
    block = piece("cube", size, palette.SEATS[seat]).copy()
    mark = sprites.shape(palette.SEAT_SHAPES[seat], size * 4 // 9, SHADE)
    block.alpha_composite(mark, (round(size * 0.15), round(size * 0.41)))
    return hard_edged(block, 5)


@lru_cache(maxsize=96)
def _emblem(folder: str, name: str, size: int) -> Image:
    return hard_edged(sprite(ART / folder / f"{name}.svg", size), 16)


def card_emblem(card: Card, size: int) -> Image:
    if card in _ACE_SUITS:
        return chip(_ACE_SUITS[card], size)
    return _emblem("cards", card.part, size)


def bonus_emblem(bonus: Bonus, size: int) -> Image:
    return _emblem("bonuses", bonus.part, size)


def scene(location: Location, width: int) -> Image:
    return _emblem("locations", location.part, width)

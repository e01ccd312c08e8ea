"""The game's colours, and its drawings from art/ at any size."""

from functools import cache, lru_cache
from pathlib import Path

from PIL.Image import Image

from cogs.drawing.art import sprite
from cogs.drawing.flat import flattened
from cogs.drawing.palette import Colour
from engines.libertalia.booty import Tile

ART = Path(__file__).with_name("art")

INK: Colour = (43, 26, 23)
FADED: Colour = (122, 92, 62)
CREAM: Colour = (255, 248, 231)
PARCHMENT: Colour = (240, 222, 180)
SAND: Colour = (250, 214, 140)
SEA: Colour = (30, 110, 176)
WOOD: Colour = (107, 58, 29)
DARK_WOOD: Colour = (70, 37, 20)
GOLD: Colour = (247, 195, 49)
GAIN: Colour = (20, 112, 56)
LOSS: Colour = (184, 32, 32)


@cache
def _file(pattern: str) -> Path:
    return next(ART.glob(f"{pattern}.svg"))


@lru_cache(maxsize=256)
def drawing(name: str, width: int, colour: Colour | None = None) -> Image:
    """A file of art/, such as `scene/palm`."""
    return flattened(sprite(_file(name), width, colour))


def tile(kind: Tile, size: int) -> Image:
    return drawing(f"booty/{kind.word}", size)


def sign(when: str, size: int) -> Image:
    return drawing(f"signs/{when}", size)


def emblem(rank: int, size: int) -> Image:
    return drawing(f"crew/{rank:02}-*", size)


@lru_cache(maxsize=2)
def hull(width: int, height: int) -> Image:
    return drawing("scene/hull", width).resize((width, height))

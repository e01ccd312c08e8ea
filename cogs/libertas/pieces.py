"""The table's colours, and its cards made up from the files in art/.

A flag's colour always comes with its own cut and emblem. The emblem is its emoji in text.
"""

from collections import Counter
from functools import lru_cache
from pathlib import Path

from PIL import Image

from cogs.drawing import art, lettering
from cogs.drawing.canvas import Canvas
from cogs.drawing.palette import Colour, mix
from engines.libertas.cards import COLOURS, LIBERTAS, NO_CARD, OCUPANTE, Card, colour_of, number_of

TABLE: Colour = (78, 26, 42)
TRAY: Colour = (52, 16, 29)
MEADOW: Colour = (92, 122, 66)
HEDGE: Colour = (66, 92, 50)
STONE: Colour = (122, 110, 102)
IVORY: Colour = (255, 250, 232)
GOLD: Colour = (255, 204, 77)
FADED: Colour = (222, 186, 178)
LOSS: Colour = (178, 28, 40)
WHITE: Colour = (255, 255, 255)

_CLOTHS: tuple[Colour, ...] = ((210, 47, 58), (36, 112, 216), (24, 138, 74), (247, 190, 34))
_INKS = (WHITE, WHITE, WHITE, TRAY)
_VIOLET: Colour = (112, 70, 184)
_CLEARING: Colour = (200, 226, 150)
_SLATE: Colour = (58, 60, 74)
_ART = Path(__file__).parent / "art"
# A narrower banner has room for its number alone.
_ROOM_FOR_EMBLEM = 40
_MOST_COLOURS = 8


def drawing(name: str, width: int, colour: Colour | None = None) -> Image.Image:
    return art.sprite(_ART / f"{name}.svg", width, colour)


@lru_cache(maxsize=160)
def tile(card: Card, width: int, height: int, lit: bool) -> Image.Image:
    """A cell of the board, opaque. A card lies on open land, which shows once it is taken."""
    canvas = Canvas(height, width, HEDGE)
    face = (2, 2, width - 4, height - 8)
    if card == NO_CARD:
        ground = _CLEARING if lit else MEADOW
        canvas.panel((2, 2, width - 4, height - 4), ground, 8, GOLD if lit else None, 4)
        if not lit:
            canvas.stamp(drawing("meadow", width - 8, HEDGE), width // 2, height // 2)
        return canvas.image
    ground = {OCUPANTE: _SLATE, LIBERTAS: _VIOLET if lit else mix(_VIOLET, STONE, 0.6)}.get(
        card, IVORY if lit else STONE
    )
    edge = GOLD if lit else mix(ground, TRAY, 0.4)
    canvas.panel((2, 10, width - 4, height - 12), edge, 9)
    canvas.panel(face, ground, 9, GOLD if lit else None, 4 if card >= LIBERTAS else 2)
    if card >= LIBERTAS:
        picture = drawing("dove" if card == LIBERTAS else "ocupante", height - 6)
        canvas.stamp(picture, width // 2, height // 2 - 3, 1 if lit or card == OCUPANTE else 0.7)
    else:
        _fly(canvas, card, 7, 3, width - 14, 0 if lit else 0.25)
    return _flattened(canvas.image)


def _flattened(image: Image.Image) -> Image.Image:
    """In its commonest colours alone, since a boardful of smooth edges makes too large a file."""
    levels = image.tobytes()
    pixels = Counter(levels[at : at + 3] for at in range(0, len(levels), 3))
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(b"".join(colour for colour, _count in pixels.most_common(_MOST_COLOURS)))
    return image.quantize(palette=swatch, dither=Image.Dither.NONE).convert("RGB")


@lru_cache(maxsize=44)
def last_flag(card: Card) -> Image.Image:
    canvas = Canvas(64, 100, TABLE)
    canvas.panel((0, 0, 100, 64), IVORY, 9)
    _fly(canvas, card, 7, 4, 86, 0)
    return canvas.image


def _fly(canvas: Canvas, card: Card, left: int, top: int, width: int, fade: float) -> None:
    colour, number = colour_of(card), str(number_of(card))
    cloth, ink = mix(_CLOTHS[colour], STONE, fade), mix(_INKS[colour], STONE, fade)
    canvas.paste(drawing(f"flag-{COLOURS[colour]}", width, cloth), left, top)
    middle, wide = top + round(width * 0.3), len(number) > 1
    emblem = drawing(f"emblem-{COLOURS[colour]}", round(width * (0.24 if wide else 0.3)), ink)
    canvas.stamp(emblem, left + round(width * (0.26 if wide else 0.32)), middle - 1)
    x, size = left + round(width * (0.64 if wide else 0.68)), width * (0.37 if wide else 0.44)
    canvas.text(x, middle + 1, number, round(size), ink, bold=True, align="centre")


@lru_cache(maxsize=400)
def banner(card: Card, width: int, ground: Colour, dim: bool = False) -> Image.Image:
    """A card as it hangs in a rack, opaque. `NO_CARD` is one that is face down."""
    height = -(-width * 4 // 3)
    canvas, x = Canvas(height, width, ground), width // 2
    if card == NO_CARD:
        canvas.paste(drawing("back", width), 0, 0)
    elif card == LIBERTAS:
        canvas.panel((1, 0, width - 2, height - 1), _VIOLET, width // 8)
        canvas.stamp(drawing("dove", width - 4), x, height // 2)
    else:
        colour, number = colour_of(card), str(number_of(card))
        canvas.paste(drawing(f"banner-{COLOURS[colour]}", width, _CLOTHS[colour]), 0, 0)
        size, y = round(width * 0.84), height * 0.48
        if width >= _ROOM_FOR_EMBLEM:
            size, y = round(width * 0.66), height * 0.35
            emblem = drawing(f"emblem-{COLOURS[colour]}", round(width * 0.38), _INKS[colour])
            canvas.stamp(emblem, x, round(height * 0.73))
        size = min(size, size * (width - 2) // lettering.measure(number, size, True))
        canvas.text(x, round(y), number, size, _INKS[colour], bold=True, align="centre")
    flat = _flattened(canvas.image)
    return Image.blend(flat, Image.new("RGB", flat.size, ground), 0.5) if dim else flat

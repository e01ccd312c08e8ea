"""Bold, narrow lettering, which stays tall enough for a phone where a name is long."""

from functools import lru_cache
from typing import Literal

from PIL import Image

from cogs.arena.colours import CHALK, OUTLINE
from cogs.drawing import lettering
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.flat import coarse
from cogs.drawing.palette import Colour

# The least that a phone can read.
LEGIBLE = 28
NARROW = 0.84
_NARROWEST = 0.6
_ANCHORS = {"left": 0, "centre": 0.5, "right": 1}


@lru_cache(maxsize=1024)
def _narrowed(text: str, size: int, room: int) -> tuple[Image.Image, int]:
    text, size = lettering.fit(text, size, round(room / _NARROWEST), True)
    mask, _, top = lettering.typeset(text, size, True)
    width = max(1, min(room, round(mask.width * NARROW)))
    return coarse(mask.resize((width, mask.height), Image.Resampling.BILINEAR)), top


def width_of(text: str, room: int = WIDTH) -> int:
    return _narrowed(text, LEGIBLE, room)[0].width


def write(
    canvas: Canvas,
    x: int,
    y: int,
    text: str,
    colour: Colour = CHALK,
    *,
    size: int = LEGIBLE,
    room: int = WIDTH,
    align: Literal["left", "centre", "right"] = "left",
) -> int:
    """One line with its middle at `y`. Returns the width that it took."""
    mask, top = _narrowed(text, size, max(room, size))
    canvas.spray(mask, x - round(mask.width * _ANCHORS[align]), y + top, colour)
    return mask.width


def write_upward(canvas: Canvas, x: int, y: int, text: str, colour: Colour, room: int) -> None:
    mask = _narrowed(text, 24, room)[0].transpose(Image.Transpose.ROTATE_90)
    canvas.spray(mask, x - mask.width // 2, y - mask.height // 2, colour)


def label(
    canvas: Canvas, x: int, y: int, text: str, fill: Colour = OUTLINE, ink: Colour = CHALK
) -> None:
    """A few words on a plate, by its centre, and kept inside the picture."""
    width = width_of(text, 240) + 16
    x = min(max(x, width // 2), WIDTH - width // 2)
    canvas.panel((x - width // 2, y - 17, width, 34), fill, 8, OUTLINE, 2)
    write(canvas, x, y, text, ink, room=240, align="centre")

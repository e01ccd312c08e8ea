"""A board picture in the making."""

from functools import lru_cache
from itertools import product
from typing import Any, Literal

from PIL import Image

from cogs.drawing import lettering, palette, sprites
from cogs.drawing.palette import Colour
from cogs.drawing.sprites import Box
from cogs.drawing.strokes import Drawing, Stroke

WIDTH = 800

# Colours already multiplied by their opacity, which Pillow lays several times as fast.
_PREMULTIPLIED = "RGBa"
_SHARE_LEFT_OF_ANCHOR = {"left": 0, "centre": 0.5, "right": 1}


@lru_cache(maxsize=256)
def _corners(
    reach: int, fill: Colour | None, radius: int, outline: Colour | None, stroke: int
) -> list[Any]:
    whole = _ready(sprites.plate(2 * reach, 2 * reach, fill, radius, outline, stroke).im, 1)
    return [whole.crop((x, y, x + reach, y + reach)) for x, y in product((0, reach), repeat=2)]


@lru_cache(maxsize=1024)
def _panel(
    box: Box, fill: Colour | None, radius: int, outline: Colour | None, stroke: int
) -> list[Stroke]:
    left, top, width, height = box
    reach = min(max(radius, stroke), width // 2, height // 2)
    if reach < 1:
        return []
    across, down = width - 2 * reach, height - 2 * reach
    strokes = []
    if fill:
        strokes += [
            _filling((left + reach, top, across, height), fill),
            _filling((left, top + reach, reach, down), fill),
            _filling((left + width - reach, top + reach, reach, down), fill),
        ]
    if outline:
        for y in (top, top + height - stroke):
            strokes.append(_filling((left + reach, y, across, stroke), outline))
        for x in (left, left + width - stroke):
            strokes.append(_filling((x, top + reach, stroke, down), outline))
    corners = _corners(reach, fill, min(radius, reach), outline, stroke)
    places = product((left, left + width - reach), (top, top + height - reach))
    for corner, (x, y) in zip(corners, places, strict=True):
        strokes.append((corner, (x, y, x + reach, y + reach), corner))
    return strokes


def _filling(box: Box, colour: Colour) -> Stroke:
    left, top, width, height = box
    return colour, (left, top, left + width, top + height)


@lru_cache(maxsize=512)
def _ready(pixels: Any, opacity: float) -> Any:
    ready = pixels.convert(_PREMULTIPLIED)
    if opacity < 1:
        return ready.point(4 * [round(level * opacity) for level in range(256)], None)
    return ready


@lru_cache(maxsize=384)
def _inked(text: str, size: int, bold: bool, colour: Colour) -> tuple[Any, int, int]:
    mask, left, top = lettering.stencil(text, size, bold)
    line = Image.new("RGBA", mask.size, colour)
    line.putalpha(mask)
    return line.im.convert(_PREMULTIPLIED), left, top


def _bounds(pixels: Any, left: int, top: int) -> tuple[int, int, int, int]:
    width, height = pixels.size
    return left, top, left + width, top + height


class Canvas:
    """An opaque picture. A box is (left, top, width, height); `image` is the result."""

    def __init__(self, height: int, width: int = WIDTH, colour: Colour = palette.TABLE) -> None:
        self.image = Drawing(width, height)
        self._add = self.image.strokes.append
        self.fill((0, 0, width, height), colour)

    def fill(self, box: Box, colour: Colour) -> None:
        self._add(_filling(box, colour))

    def panel(
        self,
        box: Box,
        fill: Colour | None = palette.PANEL,
        radius: int = 14,
        outline: Colour | None = None,
        stroke: int = 3,
    ) -> None:
        """A rounded rectangle: four cached corners joined by plain fills, so any size is cheap."""
        self.image.strokes += _panel(box, fill, radius, outline, stroke)

    def paste(self, sprite: Image.Image, left: int, top: int, opacity: float = 1) -> None:
        """Lay a sprite by its top left corner. An opacity of about 0.35 dims it."""
        pixels = _ready(sprite.im, opacity)
        self._add((pixels, _bounds(pixels, left, top), pixels))

    def spray(self, mask: Image.Image, left: int, top: int, colour: Colour) -> None:
        """Paint through a greyscale mask, for a shape too large to keep as a sprite."""
        self._add((colour, _bounds(mask, left, top), mask.im))

    def stamp(self, sprite: Image.Image, x: int, y: int, opacity: float = 1) -> None:
        """Lay a sprite by its centre."""
        width, height = sprite.size
        self.paste(sprite, x - width // 2, y - height // 2, opacity)

    def token(self, seat: int, x: int, y: int, size: int = 32) -> None:
        """A seat's token, by its centre."""
        self.stamp(sprites.token(seat, size), x, y)

    def text(
        self,
        x: int,
        y: int,
        text: str,
        size: int = 24,
        colour: Colour = palette.INK,
        *,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
        width: int | None = None,
    ) -> int:
        """Write one line with its middle at `y`, fitted to `width`. Returns the width it took."""
        if width is not None:
            text, size = lettering.fit(text, size, width, bold)
        taken = lettering.measure(text, size, bold)
        line, left, top = _inked(text, size, bold, colour)
        start = x - round(taken * _SHARE_LEFT_OF_ANCHOR[align])
        self._add((line, _bounds(line, start + left, y + top), line))
        return taken

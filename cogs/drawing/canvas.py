"""A board picture in the making."""

import weakref
from functools import lru_cache
from itertools import product
from typing import Literal

from PIL import Image

from cogs.drawing import lettering, palette, sprites
from cogs.drawing.palette import Colour
from cogs.drawing.sprites import Box

WIDTH = 800

# Colours already multiplied by their opacity, which Pillow lays over twice as fast.
_PREMULTIPLIED = "RGBa"
_SHARE_LEFT_OF_ANCHOR = {"left": 0, "centre": 0.5, "right": 1}


# By a sprite's id and an opacity, for as long as the sprite lives. An `Image` has no hash.
_MASKS: dict[tuple[int, float], Image.Image] = {}


def _mask_of(sprite: Image.Image, opacity: float) -> Image.Image:
    """Pillow lays a sprite through this twice as fast as through the sprite's own opacity."""
    key = id(sprite), opacity
    if (mask := _MASKS.get(key)) is None:
        mask = sprite.convert("RGBA").getchannel("A")
        if opacity < 1:
            mask = mask.point([round(level * opacity) for level in range(256)])
        _MASKS[key] = mask
        weakref.finalize(sprite, _MASKS.pop, key, None)
    return mask


@lru_cache(maxsize=256)
def _corners(
    reach: int, fill: Colour | None, radius: int, outline: Colour | None, stroke: int
) -> list[Image.Image]:
    plate = sprites.plate(2 * reach, 2 * reach, fill, radius, outline, stroke)
    whole = plate.convert(_PREMULTIPLIED)
    return [whole.crop((x, y, x + reach, y + reach)) for x, y in product((0, reach), repeat=2)]


class Canvas:
    """An opaque picture. A box is (left, top, width, height); `image` is the result."""

    # For its lettering, as in `lettering.stencil`. With fewer shades a PNG takes fewer bytes.
    shades = b""

    def __init__(self, height: int, width: int = WIDTH, colour: Colour = palette.TABLE) -> None:
        self.image = Image.new("RGB", (width, height), colour)

    def fill(self, box: Box, colour: Colour) -> None:
        left, top, width, height = box
        self.image.paste(colour, (left, top, left + width, top + height))

    def panel(
        self,
        box: Box,
        fill: Colour | None = palette.PANEL,
        radius: int = 14,
        outline: Colour | None = None,
        stroke: int = 3,
    ) -> None:
        """A rounded rectangle: four cached corners joined by plain fills, so any size is cheap."""
        left, top, width, height = box
        reach = min(max(radius, stroke), width // 2, height // 2)
        if reach < 1:
            return
        across, down = width - 2 * reach, height - 2 * reach
        if fill:
            self.fill((left + reach, top, across, height), fill)
            self.fill((left, top + reach, reach, down), fill)
            self.fill((left + width - reach, top + reach, reach, down), fill)
        if outline:
            for y in (top, top + height - stroke):
                self.fill((left + reach, y, across, stroke), outline)
            for x in (left, left + width - stroke):
                self.fill((x, top + reach, stroke, down), outline)
        corners = _corners(reach, fill, min(radius, reach), outline, stroke)
        places = product((left, left + width - reach), (top, top + height - reach))
        for corner, place in zip(corners, places, strict=True):
            self.image.paste(corner, place, corner)

    def paste(self, sprite: Image.Image, left: int, top: int, opacity: float = 1) -> None:
        """Lay a sprite by its top left corner. An opacity of about 0.35 dims it."""
        opaque = opacity == 1 and sprite.mode == "RGB"
        self.image.paste(sprite, (left, top), None if opaque else _mask_of(sprite, opacity))

    def spray(self, mask: Image.Image, left: int, top: int, colour: Colour) -> None:
        """Paint through a greyscale mask, for a shape too large to keep as a sprite."""
        # Pillow lays a picture through a mask three times as fast as it lays a colour.
        self.image.paste(Image.new("RGB", mask.size, colour), (left, top), mask)

    def stamp(self, sprite: Image.Image, x: int, y: int, opacity: float = 1) -> None:
        """Lay a sprite by its centre."""
        width, height = sprite.size
        self.paste(sprite, x - width // 2, y - height // 2, opacity)

    def token(self, seat: int, x: int, y: int, size: int = 32) -> None:
        """A seat's token, by its centre."""
        self.stamp(sprites.token(seat, size), x, y)

    def mark(self, box: Box) -> None:
        """Single out part of a move, by a ring round the box and a pointer at its corner."""
        left, top, width, height = box
        self.panel((left - 8, top - 8, width + 16, height + 16), None, 18, palette.BLACK, 11)
        self.panel((left - 6, top - 6, width + 12, height + 12), None, 16, palette.MARK, 7)
        self.paste(sprites.pointer(), max(0, left - 22), max(0, top - 22))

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
        mask, left, top = lettering.stencil(text, size, bold, self.shades)
        start = x - round(taken * _SHARE_LEFT_OF_ANCHOR[align])
        self.spray(mask, start + left, y + top, colour)
        return taken

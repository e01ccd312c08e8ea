"""Smooth edges are most of a PNG's bytes, and look the same in fewer shades."""

from math import dist
from typing import cast

from PIL import Image

from cogs.drawing.canvas import Canvas
from cogs.drawing.palette import Colour

_MOST_SHADES, _ALIKE = 32, 48
_THREE_LEVELS = [0] * 72 + [128] * 112 + [255] * 72


class FlatCanvas(Canvas):
    """Its letters have one shade between the ink and the ground."""

    def spray(self, mask: Image.Image, left: int, top: int, colour: Colour) -> None:
        super().spray(mask.point(_THREE_LEVELS), left, top, colour)


def flattened(image: Image.Image) -> Image.Image:
    """Slow, so for what is cached. The commonest shades stay exact, to match their surroundings."""
    colours = image.convert("RGB")
    counted = cast("list[tuple[int, Colour]]", colours.getcolors(image.width * image.height))
    counted.sort(reverse=True)
    kept: list[Colour] = []
    # A shade that covers this much is a fill, and not an edge.
    fill = image.width * image.height // 60
    for count, shade in counted:
        if count < 3 or len(kept) == _MOST_SHADES:
            break
        if count > fill or all(dist(shade, other) > _ALIKE for other in kept):
            kept.append(shade)
    shades = Image.new("P", (1, 1))
    shades.putpalette([level for shade in kept for level in shade])
    flat = colours.quantize(palette=shades, dither=Image.Dither.NONE).convert("RGB")
    if image.mode == "RGBA":
        flat.putalpha(image.getchannel("A").point(_THREE_LEVELS))
    return flat

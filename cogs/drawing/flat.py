"""Smooth edges are most of a PNG's bytes, and look the same in fewer shades."""

from math import dist
from typing import cast

from PIL import Image

from cogs.drawing.canvas import Canvas
from cogs.drawing.palette import Colour

FOUR_SHADES = bytes(round(level / 85) * 85 for level in range(256))

_MOST_SHADES, _ALIKE = 32, 48
_TWO_LEVELS = [0] * 128 + [255] * 128
_THREE_LEVELS = bytes([0] * 80 + [128] * 96 + [255] * 80)


def coarse(mask: Image.Image) -> Image.Image:
    """With one level between clear and solid."""
    return mask.point(_THREE_LEVELS)


class FlatCanvas(Canvas):
    """Its letters have one shade between the ink and the ground."""

    shades = _THREE_LEVELS


def hard_edged(sprite: Image.Image, shades: int) -> Image.Image:
    """In few colours and with a hard outline, which a phone smooths. Slow, so cache it."""
    colours = sprite.convert("RGB").quantize(shades, Image.Quantize.MAXCOVERAGE, kmeans=2)
    flat = colours.convert("RGB")
    flat.putalpha(sprite.getchannel("A").point(_TWO_LEVELS))
    return flat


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
        flat.putalpha(coarse(image.getchannel("A")))
    return flat

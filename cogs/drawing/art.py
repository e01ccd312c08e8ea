"""A game's artwork: SVG files that an artist can replace, each rendered once for each use."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

from cogs.drawing.palette import Colour


@lru_cache(maxsize=192)
def sprite(file: Path, width: int, colour: Colour | None = None) -> Image.Image:
    """The file at this width. `colour` is its `currentColor`. It is shared, so never draw on it."""
    style = "svg {{ color: rgb({}, {}, {}) }}".format(*colour) if colour else None
    png = resvg_py.svg_to_bytes(
        file.read_text("utf-8"), width=width, style_sheet=style, skip_system_fonts=True
    )
    return Image.open(BytesIO(png)).convert("RGBA")

"""A picture as the bytes that Discord is sent."""

from io import BytesIO

from PIL import Image


def encode(image: Image.Image) -> bytes:
    """A palette PNG, the same for the same picture. It is smaller and quicker than full colour."""
    opaque = image if image.mode == "RGB" else image.convert("RGB")
    paletted = opaque.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    file = BytesIO()
    paletted.save(file, "PNG", compress_level=3)
    return file.getvalue()

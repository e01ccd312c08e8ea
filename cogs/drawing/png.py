"""A picture as the bytes that Discord is sent.

Every turn needs several, and `Image.save` would cost more than all the rest of the turn. Flat
colours compress well with no filter and no palette, and ISA-L does that very quickly.
"""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BITS, _TRUE_COLOUR = 8, 2


def encode(image: Image.Image, *, passing: bool = False) -> bytes:
    """A picture as a PNG. `passing` is accepted, and has no effect.

    The same pixels nearly always give the same bytes, but ISA-L does not promise it.
    """
    if image.mode != "RGB":
        image = image.convert("RGB")
    # Each row must begin with a zero, for "no filter". Padding ends each with one instead.
    rows = image.tobytes("raw", "RGB", 3 * image.width + 1)
    deflate = isal_zlib.compressobj(1)
    pixels = deflate.compress(b"\0") + deflate.compress(memoryview(rows)[:-1]) + deflate.flush()
    header = struct.pack(">IIBB3x", *image.size, _EIGHT_BITS, _TRUE_COLOUR)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, body: bytes) -> bytes:
    checked = kind + body
    return struct.pack(">I", len(body)) + checked + struct.pack(">I", isal_zlib.crc32(checked))

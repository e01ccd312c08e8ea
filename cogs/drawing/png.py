"""A picture as the bytes that Discord is sent.

Every turn needs several, and `Image.save` would cost more than all the rest of the turn. Flat
colours compress well with no filter and no palette, and ISA-L does that very quickly.
"""

import struct
from threading import Lock

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BITS, _TRUE_COLOUR, _NO_FILTER = 8, 2, b"\0"
# A zlib stream begins with this, and an empty block ends its data.
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\0"

# One compressor serves every picture. ISA-L's output depends on where in memory a compressor is,
# so with a new one each time, one picture in 1,500 would seem to have changed when it had not.
_DEFLATE = isal_zlib.compressobj(1, wbits=-isal_zlib.MAX_WBITS)
_DEFLATING = Lock()


def encode(image: Image.Image, *, passing: bool = False) -> bytes:
    """A PNG, the same for the same picture. `passing` is accepted, and has no effect."""
    if image.mode != "RGB":
        image = image.convert("RGB")
    # The rows are made under the lock too, so that only one picture's are in memory.
    with _DEFLATING:
        # Each row must begin with its filter. Padding ends each with the next one's instead.
        rows = memoryview(image.tobytes("raw", "RGB", 3 * image.width + 1))[:-1]
        # A full flush leaves nothing of this picture for the next to refer to.
        blocks = _DEFLATE.compress(_NO_FILTER) + _DEFLATE.compress(rows)
        blocks += _DEFLATE.flush(isal_zlib.Z_FULL_FLUSH)
        checksum = isal_zlib.adler32(rows, isal_zlib.adler32(_NO_FILTER))
        del rows
    pixels = _ZLIB_HEADER + blocks + _LAST_BLOCK + struct.pack(">I", checksum)
    header = struct.pack(">IIBB3x", *image.size, _EIGHT_BITS, _TRUE_COLOUR)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, body: bytes) -> bytes:
    checked = kind + body
    return struct.pack(">I", len(body)) + checked + struct.pack(">I", isal_zlib.crc32(checked))

"""A picture as the bytes that Discord is sent.

Every turn needs several, and `Image.save` would cost more than all the rest of the turn. Flat
colours compress well with no filter and no palette, and ISA-L does that very quickly.
"""

import struct
from collections import OrderedDict
from collections.abc import Iterator
from threading import Lock

from isal import isal_zlib
from PIL import Image

from cogs.drawing.strokes import Drawing, Stroke

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BITS, _TRUE_COLOUR = 8, 2
# Few enough bytes to stay in the processor's cache between packing and compressing.
_BAND = 96 * 1024
# A turn's answer, board and next notice often share a picture. This is a few seconds' worth at
# Discord's limit: a board that is sent later than that costs more, just when the bot is behind.
_REMEMBERED = 96


class _Press:
    """Paints drawings one at a time on the same sheet, since a fresh one costs as much again."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._sheet = Image.new("RGB", (0, 0))
        self._recent: OrderedDict[tuple[Stroke, ...], bytes] = OrderedDict()

    def print(self, drawing: Drawing, passing: bool) -> bytes:
        # Strokes hold their sprites, so equal strokes can only mean equal pixels.
        strokes = tuple(drawing.strokes)
        with self._lock:
            if file := self._recent.get(strokes):
                return file
            if drawing.width > self._sheet.width or drawing.height > self._sheet.height:
                width, height = map(max, drawing.size, self._sheet.size)
                self._sheet = Image.new("RGB", (width, height))
            drawing.paint_on(self._sheet)
            file = _write(self._sheet, *drawing.size)
            if not passing:
                self._recent[strokes] = file
            if len(self._recent) > _REMEMBERED:
                self._recent.popitem(last=False)
            return file


_PRESS = _Press()


def encode(image: Image.Image, *, passing: bool = False) -> bytes:
    """A PNG, the same for the same picture. One that is `passing` will not be wanted again."""
    if isinstance(image, Drawing) and not image.loaded:
        return _PRESS.print(image, passing)
    image.load()
    return _write(image if image.mode == "RGB" else image.convert("RGB"), *image.size)


def _write(sheet: Image.Image, width: int, height: int) -> bytes:
    """The top left corner of a sheet."""
    deflate = isal_zlib.compressobj(1)
    pixels = b"".join([*map(deflate.compress, _rows(sheet, width, height)), deflate.flush()])
    header = struct.pack(">IIBB3x", width, height, _EIGHT_BITS, _TRUE_COLOUR)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")


def _rows(sheet: Image.Image, width: int, height: int) -> Iterator[bytes]:
    """Each row must begin with a zero, for "no filter". Padding ends each with one instead."""
    stride = 3 * width + 1
    packer = Image._getencoder("RGB", "raw", ("RGB", stride))
    packer.setimage(sheet.im, (0, 0, width, height))
    yield b"\0"
    done = 0
    while not done:
        _, done, band = packer.encode(max(_BAND, stride))
        yield band[:-1] if done else band


def _chunk(kind: bytes, body: bytes) -> bytes:
    checked = kind + body
    return struct.pack(">I", len(body)) + checked + struct.pack(">I", isal_zlib.crc32(checked))

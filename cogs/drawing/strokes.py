"""A picture that is only a list of pastes until somebody needs its pixels."""

from typing import Any, TypeAlias

from PIL import Image

# What Pillow's core pastes: a colour or a sprite's pixels, where, and perhaps through a mask.
# A board is hundreds of them, and `Image.paste` spends longer checking each than making it.
Stroke: TypeAlias = tuple[Any, ...]


class Drawing(Image.Image):
    """Like an image opened from a file, it gets its pixels when it is loaded."""

    def __init__(self, width: int = 0, height: int = 0) -> None:
        super().__init__()
        self._mode, self._size = "RGB", (width, height)
        # Those not yet made. The first covers the whole picture.
        self.strokes: list[Stroke] = []

    @property
    def loaded(self) -> bool:
        return self._im is not None

    def load(self) -> Any:
        if not self.loaded:
            self.im = Image.new(self.mode, self.size).im
        self.paint_on(self)
        self.strokes.clear()
        return super().load()

    def paint_on(self, sheet: Image.Image) -> None:
        paste = sheet.im.paste
        for stroke in self.strokes:
            paste(*stroke)

"""Released drawing names that the bot no longer uses."""

from typing import Any, TypeAlias

from PIL import Image

# The arguments of `Image.paste`: a colour or a sprite, where, and perhaps a mask.
Stroke: TypeAlias = tuple[Any, ...]


class Drawing:
    """A list of pastes, which stands in for the image that they make."""

    def __init__(self, width: int = 0, height: int = 0) -> None:
        self._image = Image.new("RGB", (width, height))
        self._loaded = False
        # Those not yet made.
        self.strokes: list[Stroke] = []

    @property
    def loaded(self) -> bool:
        return self._loaded

    def load(self) -> Any:
        self.paint_on(self._image)
        self.strokes.clear()
        self._loaded = True
        return self._image.load()

    def paint_on(self, sheet: Image.Image) -> None:
        for stroke in self.strokes:
            sheet.paste(*stroke)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self.load()
        return getattr(self._image, name)

"""Released Libertalia names that the bot no longer uses."""

from collections.abc import Sequence

from cogs.drawing.palette import Colour
from cogs.drawing.sprites import Point, Sketch


class Pen:
    """Draws on a square sprite as if it were 100 wide."""

    def __init__(self, size: int) -> None:
        self.sketch, self.scale = Sketch(size, size), size / 100

    def _points(self, flat: Sequence[float]) -> list[Point]:
        scaled = [value * self.scale for value in flat]
        return list(zip(scaled[::2], scaled[1::2], strict=True))

    def box(self, colour: Colour, x: int, y: int, width: int, height: int, radius: int = 0) -> None:
        box = [value * self.scale for value in (x, y, width, height)]
        self.sketch.rectangle(box, colour, radius * self.scale)

    def disc(self, colour: Colour, x: float, y: float, radius: float) -> None:
        self.sketch.circle((x * self.scale, y * self.scale), radius * self.scale, colour)

    def shape(self, colour: Colour, *corners: float) -> None:
        self.sketch.polygon(self._points(corners), colour)

    def line(self, colour: Colour, stroke: float, *points: float) -> None:
        self.sketch.line(self._points(points), colour, stroke * self.scale)

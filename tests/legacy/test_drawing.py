from PIL import Image

from cogs.drawing import png
from croupier.legacy.drawing import Drawing


def test_a_drawing_stands_in_for_the_image_that_its_strokes_make():
    drawing, sheet = Drawing(width=4, height=3), Image.new("RGB", (4, 3))
    drawing.strokes.append(((9, 8, 7), (0, 0, 2, 2)))
    drawing.paint_on(sheet=sheet)
    assert sheet.getpixel((1, 1)) == (9, 8, 7)
    assert not drawing.loaded
    assert png.encode(drawing) == png.encode(sheet)
    assert drawing.loaded and not drawing.strokes

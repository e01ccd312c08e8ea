from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import product

import pytest
from isal import isal_zlib
from PIL import Image, ImageChops

from cogs.drawing import lettering, palette, png, sprites
from cogs.drawing.canvas import Canvas


def sample(title="Friday Crew"):
    canvas = Canvas(240)
    canvas.panel((10, 10, 780, 220), outline=palette.GOLD)
    canvas.text(30, 40, title, 30, bold=True)
    for seat in range(6):
        canvas.token(seat, 50 + 50 * seat, 120)
    canvas.paste(sprites.card_face("10", "♥", 90, 126, palette.RED), 500, 60)
    canvas.paste(sprites.card_back(90, 126), 600, 60, opacity=0.4)
    return canvas.image


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("Жанна", "Жанна"),
        ("𝓐𝓭𝓪", "Ada"),
        ("Ａｄａ", "Ada"),
        ("🎲 Ada 🦊", "Ada"),
        ("A\u200dda\ufe0f", "Ada"),
        ("ᏣᎳᎩ", "Player 1"),
        ("ᏣᎳᎩx", "Player 1"),
        ("🦊 2", "Player 1"),
        ("007🦊", "007"),
        ("🦊", "Player 1"),
        ("\ud800", "Player 1"),
        ("", "Player 1"),
    ],
)
def test_a_name_is_never_drawn_as_boxes(name, shown):
    assert lettering.drawable([name]) == (shown,)


def test_names_stay_apart_once_their_emoji_are_dropped():
    assert lettering.drawable(["Ada 🦊", "Ada 🎲", "🦊"]) == ("Ada", "Ada 2", "Player 3")


@pytest.mark.parametrize("width", [60, 150, 333, 700])
def test_fitted_text_stays_within_its_width_and_stays_legible(width):
    text, size = lettering.fit("W" * 20, 40, width, True)
    assert lettering.measure(text, size, True) <= width
    assert size >= lettering.SMALLEST


def test_wrapping_keeps_every_word_within_the_width():
    sentence = "the lowest card that the foe can see takes it"
    lines = lettering.wrap(sentence, 24, 200)
    assert " ".join(lines) == sentence
    assert all(lettering.measure(line, 24) <= 200 for line in lines)


def test_every_seat_has_its_own_shape_and_colour():
    outlines = {sprites.token(seat, 32).getchannel("A").tobytes() for seat in range(6)}
    assert len(outlines) == len(set(palette.SEATS)) == 6


def luminance(colour):
    linear = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_inks_have_the_contrast_that_small_text_needs():
    inks = (palette.INK, palette.MUTED, palette.GOLD, palette.GOOD, palette.BAD)
    pairs = [(ink, palette.PANEL) for ink in inks]
    pairs += [(seat, palette.BLACK) for seat in palette.SEATS] + [(palette.PAPER, palette.RED)]
    for light, dark in pairs:
        assert (luminance(light) + 0.05) / (luminance(dark) + 0.05) >= 4.5


def test_a_panel_fills_its_box_and_no_more():
    canvas = Canvas(100)
    canvas.panel((10, 20, 301, 55))
    assert ImageChops.difference(canvas.image, Canvas(100).image).getbbox() == (10, 20, 311, 75)
    assert canvas.image.getpixel((10, 20)) == palette.TABLE


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (800, 240)])
def test_the_png_is_sound_and_holds_every_pixel(size):
    picture = sample().resize(size)
    file = png.encode(picture)
    Image.open(BytesIO(file)).verify()
    decoded = Image.open(BytesIO(file))
    assert (decoded.format, decoded.size) == ("PNG", size)
    assert decoded.tobytes() == picture.tobytes()
    assert len(file) < 30_000


def test_a_picture_gives_the_same_bytes_wherever_memory_happens_to_be_free():
    picture, other, held = sample().crop((0, 0, 800, 40)), Image.new("RGB", (9, 9)), []
    files = set()
    for _ in range(6000):
        # It takes the place that a new compressor would have had.
        held.append(isal_zlib.compressobj(0))
        files.add(png.encode(picture))
        png.encode(other)
    assert len(files) == 1


def test_threads_draw_the_same_pixels_as_one_does():
    titles = [f"Table {number}" for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda title: png.encode(sample(title)), titles))
    lettering.stencil.cache_clear()
    for file, title in zip(together, titles, strict=True):
        assert Image.open(BytesIO(file)).tobytes() == sample(title).tobytes()


def test_a_png_is_never_taken_for_that_of_a_picture_nearly_like_it():
    def variants():
        for height, left, opacity in product((90, 60), (10, 11), (1, 0.4)):
            canvas = Canvas(height)
            canvas.paste(sprites.card_back(30, 40), left, 10, opacity)
            yield canvas
        marked, marked_early = Canvas(60), Canvas(60)
        marked.image.putpixel((0, 0), (1, 2, 3))
        marked_early.image.putpixel((0, 0), (3, 2, 1))
        marked_early.token(0, 30, 30)
        yield from (Canvas(60), marked, marked_early)

    files = [png.encode(canvas.image) for canvas in variants()]
    assert len(set(files)) == 11
    for file, canvas in zip(files, variants(), strict=True):
        assert Image.open(BytesIO(file)).tobytes() == canvas.image.tobytes()


def test_a_sprite_is_never_taken_for_one_that_has_been_freed():
    for red in range(50):
        canvas = Canvas(4, 4)
        canvas.paste(Image.new("RGBA", (4, 4), (red, 0, 0)), 0, 0)
        assert canvas.image.getpixel((0, 0)) == (red, 0, 0)


def test_a_picture_in_another_mode_is_written_in_true_colour():
    decoded = Image.open(BytesIO(png.encode(Image.new("L", (3, 2), 7))))
    assert decoded.tobytes() == bytes([7]) * 18


@pytest.mark.parametrize("text", ["", "7", "AVATAR To.", "Жанна jiffy", " Zoë… "])
@pytest.mark.parametrize(("size", "bold"), [(22, False), (28, True)])
def test_a_line_on_a_canvas_is_the_line_that_the_font_sets(text, size, bold):
    canvas = Canvas(60, 300)
    canvas.text(20, 30, text, size, palette.GOLD, bold=bold)
    expected = Image.new("RGB", (300, 60), palette.TABLE)
    mask, left, top = lettering.typeset(text, size, bold)
    expected.paste(palette.GOLD, (20 + left, 30 + top), mask)
    assert canvas.image == expected


def test_a_dimmed_sprite_is_a_blend_of_itself_and_what_lies_under_it():
    whole, dimmed = Canvas(60), Canvas(60)
    whole.paste(sprites.card_back(30, 40), 10, 10)
    dimmed.paste(sprites.card_back(30, 40), 10, 10, 0.35)
    assert most_apart(dimmed.image, Image.blend(Canvas(60).image, whole.image, 0.35)) <= 2


def most_apart(one, other):
    return max(high for _, high in ImageChops.difference(one, other).getextrema())


def test_a_sprite_is_not_laid_through_the_mask_of_one_that_was_freed():
    canvas = Canvas(1, 50, (0, 0, 0))
    for x in range(50):
        canvas.paste(Image.new("RGBA", (1, 1), (255, 255, 255, 255 * (x % 3 == 0))), x, 0)
    assert [canvas.image.getpixel((x, 0))[0] for x in range(50)] == [255, 0, 0] * 16 + [255, 0]

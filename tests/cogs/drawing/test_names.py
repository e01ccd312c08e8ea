import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from cogs.drawing import lettering, noto, scripts
from cogs.language.text import LONGEST_PLAYER_NAME, size_of
from croupier.cli.doctor import NOTE, OK, check_fonts

needs_raqm = pytest.mark.skipif(not noto.can_shape(), reason="Pillow needs libfribidi for this")
UNSHAPED = ["山田さくら", "张伟", "陳美玲", "김민준", "ሰላም", "Ken 山田"]
SHAPED = ["محمد علي", "שָׂרָה", "प्रिया", "น้ำใจ", "தமிழ்", "বাংলা", "ខ្មែរ", "علی\u200cرضا", "Al علي99"]
NAMES = [*UNSHAPED, *(pytest.param(name, marks=needs_raqm) for name in SHAPED)]


def ink(text):
    mask = lettering.typeset(text, 96)[0]
    return mask.crop(mask.getbbox())


def ends_with(line, letter, side):
    """Whether a line's left or right end is that letter, give or take its soft edges."""
    line, letter = ink(line), ink(letter)
    left = 0 if side == "left" else line.width - letter.width
    end = line.crop((left, 0, left + letter.width, line.height))
    end = end.crop(end.getbbox()).resize(letter.size)
    apart = ImageChops.difference(end, letter).resize((1, 1), Image.Resampling.BOX)
    return apart.getpixel((0, 0)) < 30


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_drawn_in_its_own_script_and_cut_to_fit(name):
    assert lettering.drawable([name]) == (name,)
    for bold in (False, True):
        text, size = lettering.fit(name * 8, 30, 150, bold)
        mask, left, _ = lettering.typeset(text, size, bold)
        assert 90 < left + mask.getbbox()[2] <= 152
        assert text.endswith("…") and (name * 8).startswith(text[:-1])
        assert not scripts.is_mark((name * 8)[len(text) - 1])


@needs_raqm
def test_arabic_is_joined():
    columns, _ = ink("محمد").getprojection()
    assert all(columns)
    assert not all(ink("م\u200cح\u200cم\u200cد").getprojection()[0])


@needs_raqm
@pytest.mark.parametrize(
    ("line", "left", "right"),
    [
        ("אבש", "ש", "א"),
        ("د و", "و", "د"),
        ("K אבש", "K", "א"),
        ("אבש 山", "ש", "山"),
        ("אבש: 7", "ש", "7"),
        ("אבש7", "7", "א"),
        ("אב (ש)", "(", "א"),
    ],
)
def test_right_to_left_words_run_leftward_within_a_line(line, left, right):
    assert ends_with(line, left, "left") and ends_with(line, right, "right")
    assert not ends_with(line, right, "left")


def test_a_script_without_spaces_is_wrapped_between_its_letters():
    sentence = "山田太郎さんの番です" * 2
    lines = lettering.wrap(sentence, 24, 130)
    assert "".join(lines) == sentence
    assert [len(line) for line in lines] == [5, 5, 5, 5]


@pytest.mark.parametrize(
    ("names", "written"),
    [
        (["Ann 🦊", "🦊", "山田"], ("Ann 🦊", "Player 2 (🦊)", "山田")),
        (["🦊", "🦊"], ("Player 1 (🦊)", "Player 2 (🦊 2)")),
        (["Ada 🦊", "Ada 🎲"], ("Ada 🦊", "Ada 2")),
        (["Player 2", "🦊"], ("Player 2", "Player 2 2 (🦊)")),
        (["ᏣᎳᎩx" * 5, "🦊" * 20], ("Player 1 (ᏣᎳᎩxᏣᎳᎩx…)", "Player 2 (🦊🦊🦊🦊…)")),
        (["", "Player 1"], ("Player 1", "Player 1 2")),
    ],
)
def test_the_text_begins_with_the_label_that_the_picture_shows(names, written):
    assert lettering.labelled(names).plain == written
    for name, label in zip(written, lettering.drawable(written), strict=True):
        assert name.startswith(label) and "(" not in label
        assert size_of(name) <= LONGEST_PLAYER_NAME


async def test_a_table_and_its_replay_use_the_label(world):
    ann, fox = world.people("山田", "🦊")
    table = await world.start("libtis", ann, fox, computers=1)
    await table.play()
    replay = await ann.press("Replay")
    for message in (table.board, replay.message):
        text = str(message).replace("\\", "")
        labels = [f"Player {number} (🦊)" for number in (1, 2, 3)]
        assert "山田" in text
        assert 0 < text.count("🦊") == max(map(text.count, labels))


@needs_raqm
def test_the_doctor_is_content_with_raqm():
    assert check_fonts().verdict == OK


@pytest.fixture
def no_raqm(monkeypatch):
    def forget():
        for cached in (noto.can_shape, lettering.can_draw, lettering.legible):
            cached.cache_clear()

    monkeypatch.setattr("PIL.features.check_feature", lambda feature: False)
    forget()
    yield
    forget()


def test_without_raqm_shaped_names_are_labelled_and_the_doctor_says_why(no_raqm):
    written = lettering.labelled(["محمد", "שרה", "प्रिया", "山田"]).plain
    assert written[:2] == ("Player 1 (محمد)", "Player 2 (שרה)")
    assert lettering.drawable(written) == ("Player 1", "Player 2", "Player 3", "山田")
    assert ink("محمد") == ink("שרה")
    finding = check_fonts()
    assert finding.verdict == NOTE and "libfribidi0" in finding.text


def test_no_noto_font_is_opened_until_a_name_needs_it():
    program = """
from PIL import ImageFont
from cogs.drawing import lettering
opened, truetype = [], ImageFont.truetype
ImageFont.truetype = lambda path, *a, **k: opened.append(str(path)) or truetype(path, *a, **k)
for names in (["Zoë", "Жанна", "🦊"], ["山田"]):
    for name in lettering.drawable(names):
        lettering.typeset(name, 24)
    print(any("Noto" in path for path in opened))
"""
    root = Path(__file__).parents[3]
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True)
    assert printed.split() == ["False", "True"]

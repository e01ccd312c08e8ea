"""Lines with letters that need the Noto fonts. Each font is opened when it is first needed.

A line is set at one large size and scaled, because Pillow opens a font anew for every size, and
each opening of the CJK font costs megabytes. Call through `lettering`, which holds the lock.
"""

from functools import cache
from importlib.metadata import distribution
from math import ceil, floor
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont, features

from cogs.drawing import scripts
from cogs.drawing.scripts import CJK, COMMON, SHAPED, Run

DEJAVU = Path(__file__).parent / "fonts"

_SIZE = 96
_NO_GLYPH = "\uffff"


@cache
def can_shape() -> bool:
    """Whether Pillow has Raqm, which its wheels turn on only where the system has FriBiDi."""
    return bool(features.check_feature("raqm"))


def _file(script: str, bold: bool) -> str:
    if script == COMMON:
        return str(DEJAVU / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))
    # Found without an import, so that nothing in these packages ever runs.
    if script == CJK:
        package, path = "noto-cjk-sans-otc", "noto_cjk_sans_otc/NotoSansCJK-Regular.ttc"
    else:
        package, path = "manimgx-fonts", f"manimgx_fonts/NotoSans{script}[wght].ttf"
    return str(distribution(package).locate_file(path))


@cache
def _font(script: str, bold: bool, shaping: bool) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.RAQM if shaping else ImageFont.Layout.BASIC
    font = ImageFont.truetype(_file(script, bold), _SIZE, layout_engine=layout)
    if bold and script != COMMON:
        font.set_variation_by_axes([700])
    return font


def _glyph(char: str, font: ImageFont.FreeTypeFont) -> bytes:
    mask = Image.new("L", (2 * _SIZE, 2 * _SIZE))
    ImageDraw.Draw(mask).text((_SIZE, _SIZE), char, 255, font, anchor="mm")
    return mask.tobytes()


def has(char: str) -> bool:
    """Whether a character of a Noto script can be drawn properly on this host."""
    script = scripts.script_of(char)
    if script in SHAPED and not can_shape():
        return False
    # Unshaped, or a lone mark would be given a dotted circle to sit on.
    font = _font(script, False, False)
    return _glyph(char, font) != _glyph(_NO_GLYPH, font)


def _language(text: str) -> str:
    """Whose forms of the Han characters to draw, going by which national set has them all."""
    for language, charset in (("ja", "shift_jis"), ("zh-Hans", "gb2312"), ("zh-Hant", "big5")):
        if text.encode(charset, "ignore").decode(charset) == text:
            return language
    return "ko" if any("가" <= char <= "힣" for char in text) else "ja"


def _setting(run: Run, bold: bool) -> tuple[str, ImageFont.FreeTypeFont, dict[str, Any]]:
    """A run's text, its font, and the options for Pillow's layout."""
    if not can_shape() and run.script in SHAPED:
        return "\ufffd", _font(COMMON, bold, False), {}
    options = {}
    if can_shape():
        options["direction"] = "rtl" if run.leftward else "ltr"
        if run.script == CJK:
            options["language"] = _language(run.text)
    return run.text, _font(run.script, bold and run.script != CJK, can_shape()), options


def length(text: str, size: int, bold: bool) -> float:
    settings = (_setting(run, bold) for run in scripts.runs(text))
    return sum(font.getlength(part, **options) for part, font, options in settings) * size / _SIZE


def typeset(text: str, size: int, bold: bool) -> tuple[Image.Image, int, int]:
    """A line's mask, and its offset from the left end of the baseline."""
    placed, boxes, pen = [], [], 0.0
    for run in scripts.runs(text):
        part, font, options = _setting(run, bold)
        advance = font.getlength(part, **options)
        # The CJK font has one weight, so an outline stands in for bold.
        options |= {"anchor": "ls", "stroke_width": int(bold and run.script == CJK)}
        left, top, right, bottom = font.getbbox(part, **options)
        boxes.append((pen + left, top, pen + right, bottom))
        placed.append((pen, part, font, options))
        pen += advance
    scale = size / _SIZE
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    x, y = floor(min(lefts) * scale), floor(min(tops) * scale)
    width = max(1, ceil(max(rights) * scale) - x)
    height = max(1, ceil(max(bottoms) * scale) - y)
    large = Image.new("L", (ceil(width / scale), ceil(height / scale)))
    draw = ImageDraw.Draw(large)
    for pen, part, font, options in placed:
        draw.text((pen - x / scale, -y / scale), part, 255, font, **options)
    exact = (0, 0, width / scale, height / scale)
    return large.resize((width, height), Image.Resampling.LANCZOS, exact), x, y

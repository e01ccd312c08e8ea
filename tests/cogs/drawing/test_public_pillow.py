"""Pillow's version has no cap, so the source may use nothing that Pillow is free to change."""

import ast
import re
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).parents[3]
SOURCE = ("benchmarks", "cogs", "croupier", "demo", "engines", "examples", "referee", "storage")
# The ways into Pillow's C core that have no underscore.
CORE = {"im", "getim", "getmask", "getmask2"}
PARTS = (Image, ImageDraw, ImageFont, Image.new("L", (1, 1)), ImageDraw.ImageDraw)
PRIVATE = {name for part in PARTS for name in dir(part) if name[0] == "_" and name[-1] != "_"}


def private_uses(source):
    nodes = list(ast.walk(ast.parse(source)))
    imported = []
    for node in nodes:
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            imported += [f"{node.module}.{alias.name}" for alias in node.names]
    pillow = [name for name in imported if name.split(".")[0] == "PIL"]
    found = [name for name in pillow if "._" in name or name.endswith(".core")]
    # A module that does not import Pillow may have a `_size` of its own.
    forbidden = CORE | PRIVATE if pillow else {"im", "_im"}
    for node in nodes:
        if isinstance(node, ast.Attribute):
            use = ast.unparse(node)
            if node.attr in forbidden or re.search(r"Image\w*\.core$", use):
                found.append(use)
        elif isinstance(node, ast.ClassDef) and pillow:
            found += [base for base in map(ast.unparse, node.bases) if base.endswith("Image")]
    return found


def test_the_source_uses_only_pillows_public_interface():
    files = [ROOT / "bot.py", *(file for top in SOURCE for file in (ROOT / top).rglob("*.py"))]
    assert ROOT / "cogs/drawing/canvas.py" in files
    uses = {str(file): private_uses(file.read_text("utf-8")) for file in files}
    assert {file: found for file, found in uses.items() if found} == {}


@pytest.mark.parametrize(
    "source",
    [
        "canvas.image.im.paste(0, box)",
        "from PIL import Image; Image._getencoder('RGB', 'raw', ())",
        "from PIL import Image; Image.core.new('L', size)",
        "from PIL import Image; picture._size = 1, 1",
        "from PIL import Image\nclass Lazy(Image.Image): ...",
        "from PIL.Image import _getencoder",
        "import PIL._imaging",
    ],
)
def test_a_private_use_is_noticed(source):
    assert private_uses(source)

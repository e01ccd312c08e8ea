"""The few words on a card or under a tile, with drawings set among them."""

import re

from PIL.Image import Image

from cogs.drawing import lettering
from cogs.drawing.canvas import Canvas
from cogs.drawing.palette import Colour
from cogs.language.translation import N_
from cogs.libertalia import artwork
from engines.libertalia.booty import TILES
from engines.libertalia.options import Powers

# What a phone still shows legibly.
SIZE = 28

_STANDARD = {
    # Translators: a card has two lines of about 15 letters. Each {place} is a small drawing.
    1: N_("{day} Swap it for\nanother card"),
    2: N_("{day} Next player\ngets all your {relic}"),
    3: N_("{day} The top card\npays you 3{coin}"),
    4: N_("{day} Take one back\nfrom your den"),
    5: N_("{dusk} Takes no\nbooty"),
    6: N_("{day} Keep just 1 tile\n{end} +5{coin}"),
    7: N_("{night} +1{coin}\nevery night"),
    8: N_("{night} Must sell a {map}\nfor 3{coin}"),
    9: N_("{day} Lose half {coin}\n{end} +10{coin}"),
    10: N_("{day} +5{coin} if you\nhave under 9{coin}"),
    11: N_("{day} +2{coin} per card\nin your discards"),
    12: N_("{night} +2{coin} for each\nhigher in den"),
    13: N_("{night} Discards den's\nlowest, for +2{coin}"),
    14: N_("{day} Discards the\ntop card aboard"),
    15: N_("{day} −3{coin}, shoots\none in any den"),
    16: N_("{end} +5{coin} if your\nden is smallest"),
    17: N_("{day} Swaps your {officer}\nfor new tiles"),
    18: N_("{dusk} Takes two\ntiles"),
    19: N_("{night} +2{coin} for each\nlower in den"),
    20: N_("{night} +1{coin} for each\n{saber} you hold"),
    21: N_("{day} Sells a pair for\n3{coin}, three for 5"),
    22: N_("{day} Take back\none discard"),
    23: N_("{end} +1{coin} for each\n{chest} {jewel} {goods}"),
    24: N_("{day} −1{coin} per tile\n{end} +8{coin}"),
    25: N_("{end} +6{coin}, or −3\nif she has a rival"),
    26: N_("{day} +1{coin} per tile\n{end} −8{coin}"),
    27: N_("{night} +2{coin}, but lost\nif she has a rival"),
    28: N_("{end} +1{coin} per card\nin your den"),
    29: N_("{day} +3{coin}\n{end} −3{coin} per {relic}"),
    30: N_("{day} Discards your\nwhole den"),
}
GISTS: dict[Powers, dict[int, str]] = {
    "standard": _STANDARD,
    "printed": _STANDARD
    | {
        8: N_("{night} May sell a {map}\nfor 3{coin}"),
        12: N_("{night} +1{coin} for each\nhigher in den"),
        19: N_("{day} +2{coin} for each\nlower in den"),
    },
}
_TILES = {tile.word: tile for tile in TILES}
_PLACE = re.compile(r"\{(\w+)\}")


def _pieces(line: str, size: int) -> list[str | Image]:
    return [
        (artwork.tile(_TILES[p], size + 4) if p in _TILES else artwork.sign(p, size))
        if number % 2
        else p
        for number, p in enumerate(_PLACE.split(line))
        if p
    ]


def measure(line: str, size: int = SIZE, bold: bool = False) -> int:
    return sum(
        lettering.measure(piece, size, bold) if isinstance(piece, str) else piece.width
        for piece in _pieces(line, size)
    )


def write(
    canvas: Canvas,
    left: int,
    y: int,
    line: str,
    room: int,
    colour: Colour = artwork.INK,
    *,
    bold: bool = False,
    centred: bool = False,
) -> None:
    """One line, made smaller only if it would not fit its room."""
    size = min(SIZE, SIZE * room // max(1, measure(line, SIZE, bold)))
    if centred:
        left += (room - measure(line, size, bold)) // 2
    for piece in _pieces(line, size):
        if isinstance(piece, str):
            left += canvas.text(left, y, piece, size, colour, bold=bold)
        else:
            canvas.stamp(piece, left + piece.width // 2, y)
            left += piece.width

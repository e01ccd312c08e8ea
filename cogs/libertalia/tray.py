"""The foot of a seat's own picture: its booty, and its cards or whatever it is choosing from."""

from collections import Counter
from typing import NamedTuple

from cogs.drawing.canvas import WIDTH, Canvas
from cogs.language.translation import N_, _
from cogs.libertalia import artwork, captions, faces
from cogs.libertalia.artwork import CREAM, DARK_WOOD, GOLD, WOOD
from cogs.libertalia.hand import warning
from cogs.libertalia.words import crew_name, signed
from engines.contract import Offer, Parts
from engines.libertalia.booty import Tile, worth
from engines.libertalia.moves import Move
from engines.libertalia.notation import den_owner
from engines.libertalia.state import Ask, Phase
from engines.libertalia.view import View

BOOTY, HAND = 48, 120
_LEGEND, _ACROSS, _GAP = 38, 3, 6
# Translators: the key to the signs on cards. {day}, {night} and {end} are small drawings.
_KEY = N_("{day} today    {night} every night    {end} after day 6")


class Option(NamedTuple):
    rank: int
    # Whose den it is in, for a target.
    owner: int | None = None


def options(view: View, chosen: Parts, offer: Offer | None) -> list[Option]:
    """The cards that the seat is choosing from, or the one that it is asked to confirm."""
    parts = [(*chosen, part) for part in offer.parts] if offer else [chosen] if chosen else []
    if view.phase is Phase.SUNRISE and not parts:
        return [Option(rank) for rank in view.secrets.hand]
    if view.ask in (Ask.PLAY, Ask.REPLACE, Ask.RECRUIT, Ask.REVIVE):
        return [Option(int(each[-1])) for each in parts]
    if view.ask in (Ask.SHOOT, Ask.STRIKE) and not (offer and offer.kind == "den"):
        targets = ("-".join(each).split("-") for each in parts)
        return [Option(int(rank), den_owner(den)) for den, rank in targets]
    return []


def options_beside(view: View, move: Move) -> list[Option]:
    """The cards that a move is chosen from. Of targets, those in the same den."""
    if move.owner is not None:
        return [Option(rank, move.owner) for rank in view.pirates[move.owner].den]
    piles = {Ask.RECRUIT: view.me.den, Ask.REVIVE: view.secrets.discards}
    return [Option(rank) for rank in piles.get(move.ask, view.secrets.hand)]


def _pitch(with_gists: bool) -> int:
    return (faces.WITH_GIST if with_gists else faces.HEAD) + _GAP


def options_height(count: int, with_gists: bool) -> int:
    return (_LEGEND if with_gists else _GAP) + -(-count // _ACROSS) * _pitch(with_gists)


def draw_options(
    canvas: Canvas,
    top: int,
    view: View,
    cards: list[Option],
    with_gists: bool,
    marked: Move | None = None,
) -> None:
    canvas.fill((0, top, WIDTH, options_height(len(cards), with_gists)), DARK_WOOD)
    if with_gists:
        captions.write(canvas, 8, top + 19, _(_KEY), WIDTH - 16, CREAM, centred=True)
    top += _LEGEND if with_gists else _GAP
    ring = None
    for place, (rank, owner) in enumerate(cards):
        row, column = divmod(place, _ACROSS)
        across = min(_ACROSS, len(cards) - row * _ACROSS)
        left = (WIDTH - across * (faces.WIDE + _GAP) + _GAP) // 2 + column * (faces.WIDE + _GAP)
        upper = top + row * _pitch(with_gists)
        face = faces.wide(view.powers, rank, crew_name(rank), with_gists)
        if marked and rank == marked.rank:
            ring = (left + 3, upper + 2, face.width - 6, face.height - 4)
        picked = rank == view.secrets.pick
        if picked:
            canvas.panel((left - 6, upper - 6, face.width + 12, face.height + 12), GOLD, 14)
        canvas.paste(face, left, upper, 1 if picked or view.secrets.pick is None else 0.7)
        badge = left + faces.WIDE - 15, upper + 14
        if owner is not None:
            canvas.token(owner, *badge, 36)
        elif picked:
            canvas.stamp(artwork.sign("chosen", 40), *badge)
        elif view.ask in (Ask.PLAY, Ask.REPLACE) and warning(view, rank):
            canvas.stamp(artwork.sign("warning", 34), *badge)
    if ring:
        canvas.mark(ring)


def draw_hand(canvas: Canvas, top: int, view: View) -> None:
    canvas.fill((0, top, WIDTH, HAND), DARK_WOOD)
    hand = view.secrets.hand
    pitch = min(84, (WIDTH - 94) // max(1, len(hand) - 1))
    first = (WIDTH - 78 - pitch * (len(hand) - 1)) // 2
    for place, rank in enumerate(hand):
        canvas.paste(faces.small(view.powers, rank), first + place * pitch, top + 8)


def draw_booty(canvas: Canvas, top: int, view: View, marked: Tile | None = None) -> None:
    canvas.fill((0, top, WIDTH, BOOTY), WOOD)
    tiles, y = view.estate.tiles, top + BOOTY // 2
    left = 26 + canvas.text(12, y, _("Your booty"), 28, CREAM, width=160)
    for tile, count in Counter(tiles).items():
        canvas.paste(artwork.tile(tile, 44), left, y - 22)
        if tile is marked:
            canvas.mark((left + 4, y - 16, 36, 32))
        left += 50
        if count > 1:
            left += canvas.text(left - 2, y, f"×{count}", 28, CREAM) + 4
    value = f"{signed(worth(tiles))}{{coin}}"
    room = captions.measure(value, bold=True)
    captions.write(canvas, WIDTH - 12 - room, y, value, room, CREAM, bold=True)

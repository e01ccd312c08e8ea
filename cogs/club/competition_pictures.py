"""A league's standings, a knockout's bracket and a podium, as pictures that read on a phone.

Names and titles are plain text, not escaped, and people are told apart by their names.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Literal

from PIL.Image import Image

from cogs.drawing import art, lettering, palette, scripts, sprites
from cogs.drawing.canvas import WIDTH, Canvas
from cogs.drawing.flat import FOUR_SHADES
from cogs.drawing.palette import Colour
from cogs.language.translation import _, ngettext

TALLEST, SMALLEST = 1000, 28
MOST_ROWS = 12

_CUP = Path(__file__).parent / "art" / "cup.svg"
_MEDALS = {1: palette.GOLD, 2: (206, 216, 224), 3: (226, 156, 104)}
_MARGIN, _HEAD, _NOTE, _LINE, _GAP, _GUTTER = 16, 124, 44, 36, 8, 32
_INNER = WIDTH - 2 * _MARGIN
_COLUMNS = 3


@dataclass(frozen=True, slots=True)
class Row:
    """Someone in the standings or on the podium. Those who are level share a rank."""

    rank: int
    name: str
    # As it is to be shown, such as `7.5`. A knockout's podium has none.
    points: str = ""
    wins: int = 0
    games: int = 0


class Fate(Enum):
    PLAYING = auto()
    # In the final, the winner.
    THROUGH = auto()
    OUT = auto()


@dataclass(frozen=True, slots=True)
class Seat:
    # Empty until it is known who sits here.
    name: str = ""
    fate: Fate = Fate.PLAYING


@dataclass(frozen=True, slots=True)
class Round:
    """The last round of a bracket is its final. One still to be drawn has empty seats."""

    tables: Sequence[Sequence[Seat]]
    byes: Sequence[str] = ()


class _Poster(Canvas):
    shades = FOUR_SHADES

    def __init__(self, height: int, title: str, subtitle: str) -> None:
        super().__init__(height)
        self.fill((0, 0, WIDTH, _HEAD - 12), palette.WELL)
        self.fill((0, _HEAD - 12, WIDTH, 4), palette.GOLD)
        self.stamp(art.sprite(_CUP, 76, palette.GOLD), 58, 56)
        title = lettering.legible(title, _("Competition"))
        self.write(112, 38 if subtitle else 56, title, 672, 42, bold=True)
        self.write(112, 84, lettering.legible(subtitle), 672, 30, palette.MUTED)

    def write(
        self,
        x: int,
        y: int,
        text: str,
        width: int,
        size: int = SMALLEST,
        colour: Colour = palette.INK,
        *,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """Like `text`, but what is too long is cut before it gets too small for a phone."""
        while size > SMALLEST and lettering.measure(text, size, bold) > width:
            size -= 1
        kept = [*scripts.clusters(text)]
        while kept and lettering.measure(text, size, bold) > width:
            kept.pop()
            text = "".join(kept).rstrip() + "…"
        self.text(x, y, text, size, colour, bold=bold, align=align)

    def note(self, top: int, text: str) -> None:
        self.write(WIDTH // 2, top + _NOTE // 2, text, _INNER, colour=palette.MUTED, align="centre")


def standings(title: str, subtitle: str, rows: Sequence[Row]) -> Image:
    """The first `MOST_ROWS` of everyone's rows, and how many more there are."""
    shown, more = rows[:MOST_ROWS], len(rows[MOST_ROWS:])
    top, step = _HEAD + _NOTE, 64
    foot = top + step * len(shown)
    poster = _Poster(foot + _NOTE * bool(more) + _GAP, title, subtitle)
    if not rows:
        poster.note(_HEAD, _("No game has counted yet."))
        return poster.image
    poster.write(560, top - 24, _("Won"), 130, colour=palette.MUTED, align="centre")
    poster.write(768, top - 24, _("Points"), 136, colour=palette.MUTED, align="right")
    names = lettering.drawable([row.name for row in shown])
    for number, (row, name) in enumerate(zip(shown, names, strict=True)):
        y, medal = top + step * number + 29, _MEDALS.get(row.rank)
        edge = palette.GOLD if row.rank == 1 else None
        poster.panel((_MARGIN, y - 29, _INNER, 58), palette.PANEL, outline=edge)
        if medal:
            poster.stamp(sprites.shape("circle", 48, medal), 54, y)
        ink = palette.BLACK if medal else palette.MUTED
        poster.write(54, y, str(row.rank), 64, 30, ink, bold=True, align="centre")
        poster.write(96, y, name, 390, 34, bold=bool(medal))
        poster.write(560, y, f"{row.wins}/{row.games}", 130, 30, palette.MUTED, align="centre")
        poster.write(768, y, row.points, 136, 36, medal or palette.INK, bold=True, align="right")
    if more:
        words = ngettext(
            "{count} more player follows.", "{count} more players follow.", more
        ).format(count=more)
        poster.note(foot, words)
    return poster.image


def podium(title: str, subtitle: str, rows: Sequence[Row]) -> Image:
    """The ranks from 1 to 3, of everyone's rows. Those who are level share a step."""
    placed = [row for row in rows if row.rank in _MEDALS]
    names = lettering.drawable([row.name for row in placed])
    steps: dict[int, list[str]] = {}
    for row, name in zip(placed, names, strict=True):
        steps.setdefault(row.rank, []).append(name)
    for rank, level in steps.items():
        if more := len(level[4:]) and len(level[3:]):
            words = ngettext("{count} other", "{count} others", more).format(count=more)
            steps[rank] = [*level[:3], words]
    # The winners stand clear above the other names, and so have the picture's whole width.
    tallest = max(240, 180 + 42 * len(steps.get(2, ())), 130 + 42 * len(steps.get(3, ())))
    summit = _HEAD + 210 + 62 * len(steps.get(1, ()))
    floor = summit + tallest
    poster = _Poster(floor + _MARGIN, title, subtitle)
    _confetti(poster, Random(title))
    poster.stamp(art.sprite(_CUP, 170, palette.GOLD), WIDTH // 2, _HEAD + 105)
    for rank, x, height in ((2, 144, 160), (3, 656, 110), (1, 400, tallest)):
        top, medal = floor - height, _MEDALS[rank]
        poster.panel((x - 124, top, 248, height + 14), medal if rank in steps else palette.PANEL)
        if rank not in steps:
            continue
        points = next(row.points for row in placed if row.rank == rank)
        middle, size = top + height // 2, height // 2 if rank == 1 else 60
        poster.text(
            x, middle - 20 * bool(points), str(rank), size, palette.BLACK, bold=True, align="centre"
        )
        if points:
            words = _("Points: {points}").format(points=points)
            poster.write(x, floor - 26, words, 236, 30, palette.BLACK, align="centre")
        step, width, size = (62, _INNER, 56) if rank == 1 else (42, 248, 36)
        for number, name in enumerate(reversed(steps[rank])):
            y = top - step * number - step // 2 - 8
            poster.write(x, y, name, width, size, medal, bold=rank == 1, align="centre")
    poster.fill((0, floor, WIDTH, _MARGIN), palette.WELL)
    return poster.image


def _confetti(poster: _Poster, rng: Random) -> None:
    for left in (*range(36, 300, 44), *range(530, 790, 44)):
        for top in (_HEAD + 24, _HEAD + 112):
            shape = rng.choice(("diamond", "star", "circle"))
            piece = sprites.shape(shape, rng.choice((14, 20, 26)), rng.choice(palette.SEATS))
            poster.stamp(piece, left + rng.randint(-10, 10), top + rng.randint(0, 60))


def round_name(number: int, rounds: int) -> str:
    """Rounds are numbered from 1."""
    return _("Final") if number == rounds else _("Round {number}").format(number=number)


def bracket(title: str, subtitle: str, rounds: Sequence[Round]) -> Image:
    """The latest round that has been drawn, with as many of its neighbours as fit.

    A round too long for a column takes the whole picture, and one too long for that is counted.
    """
    everyone = [*dict.fromkeys(name for each in rounds for name in _names(each))]
    labels = dict(zip(everyone, lettering.drawable(everyone), strict=True))
    now = max((number for number, each in enumerate(rounds) if _names(each)), default=0)
    for first in range(max(0, min(now - 1, len(rounds) - _COLUMNS)), now + 1):
        shown = range(first, min(first + _COLUMNS, len(rounds)))
        columns = [_cards(rounds[number]) for number in shown]
        if max(map(_height, columns)) <= _room(rounds, shown):
            return _tree(title, subtitle, rounds, shown, columns, labels)
    shown, columns = range(now, now + 1), [[] for _column in range(_COLUMNS)]
    for card in _cards(rounds[now]):
        min(columns, key=_height).append(card)
    if max(map(_height, columns)) <= _room(rounds, shown):
        return _tree(title, subtitle, rounds, shown, columns, labels)
    return _overview(title, subtitle, rounds, now)


@dataclass(frozen=True, slots=True)
class _Card:
    seats: Sequence[Seat]
    byes: bool = False

    @property
    def height(self) -> int:
        return _LINE * (len(self.seats) + self.byes) + _GAP


def _names(played: Round) -> list[str]:
    seated = (seat.name for table in played.tables for seat in table)
    return [name for name in (*played.byes, *seated) if name]


def _cards(played: Round) -> list[_Card]:
    byes = [Seat(name, Fate.THROUGH) for name in played.byes]
    resting = [_Card(byes[first : first + 6], True) for first in range(0, len(byes), 6)]
    return resting + [_Card(table) for table in played.tables]


def _height(cards: Sequence[_Card]) -> int:
    return sum(card.height + _GAP for card in cards)


def _room(rounds: Sequence[Round], shown: range) -> int:
    notes = 1 + bool(shown.start) + (shown.stop < len(rounds))
    return TALLEST - _HEAD - _NOTE * notes - _GAP


def _tree(
    title: str,
    subtitle: str,
    rounds: Sequence[Round],
    shown: range,
    columns: Sequence[Sequence[_Card]],
    labels: Mapping[str, str],
) -> Image:
    """A column for each round that is shown, or all of them for one round."""
    tall, spread = max(map(_height, columns)), len(columns) > len(shown)
    poster = _Poster(TALLEST - _room(rounds, shown) + tall, title, subtitle)
    top = _HEAD + _NOTE * (1 + bool(shown.start))
    if shown.start:
        out = len(_names(rounds[0])) - len(_names(rounds[shown.start]))
        words = ngettext(
            "{count} player went out earlier.", "{count} players went out earlier.", out
        ).format(count=out)
        poster.note(_HEAD, words)
    if later := len(rounds) - shown.stop:
        words = ngettext(
            "{count} more round follows.", "{count} more rounds follow.", later
        ).format(count=later)
        poster.note(top + tall, words)
    gutter = _GAP if spread else _GUTTER
    width = (_INNER + gutter) // len(columns) - gutter
    lefts = [_MARGIN + (width + gutter) * column for column in range(len(columns))]
    for number, left in zip(shown, lefts, strict=False):
        name, x = round_name(number + 1, len(rounds)), WIDTH // 2 if spread else left + width // 2
        poster.write(x, top - 24, name, width, 30, palette.GOLD, bold=True, align="centre")
    middles = []
    for left, cards in zip(lefts, columns, strict=True):
        slack = 0 if spread else (tall - _height(cards)) // len(cards)
        final = shown.stop == len(rounds) and left == lefts[-1]
        y, column = top + slack // 2, []
        for card in cards:
            _card(poster, (left, y, width, card.height), card, labels, final)
            column.append(y + card.height // 2)
            y += card.height + _GAP + slack
        middles.append(column)
    if not spread:
        for left, (before, after) in zip(lefts[1:], pairwise(middles), strict=True):
            _join(poster, left - _GUTTER // 2, before, after)
    return poster.image


def _join(poster: _Poster, x: int, before: Sequence[int], after: Sequence[int]) -> None:
    """Every table feeds one line, since who meets whom is settled only when a round is drawn."""
    ends = [*before, *after]
    poster.fill((x - 2, min(ends) - 2, 4, max(ends) - min(ends) + 4), palette.LINE)
    for left, middles in ((x - _GUTTER // 2, before), (x, after)):
        for y in middles:
            poster.fill((left, y - 2, _GUTTER // 2, 4), palette.LINE)


def _card(
    poster: _Poster, box: sprites.Box, card: _Card, labels: Mapping[str, str], final: bool
) -> None:
    left, top, width, _tall = box
    fill = palette.WELL if card.byes else palette.PANEL
    poster.panel(box, fill, 10, palette.GOLD if final else None)
    y = top + (_GAP + _LINE) // 2
    if card.byes:
        heading = ngettext("Bye", "Byes", len(card.seats))
        poster.write(left + 12, y, heading, width - 24, colour=palette.MUTED)
    for line, seat in enumerate(card.seats, card.byes):
        middle = y + _LINE * line
        if not seat.name:
            poster.panel((left + 12, middle - 5, width // 2, 10), palette.RAISED, 5)
        elif seat.fate is Fate.THROUGH:
            ink = palette.GOLD if final else palette.GOOD
            poster.write(left + 12, middle, labels[seat.name], width - 46, colour=ink, bold=final)
            poster.text(left + width - 19, middle, "★" if final else "✔", 28, ink, align="centre")
        else:
            out = seat.fate is Fate.OUT
            ink = palette.mix(palette.MUTED, fill, 0.15) if out else palette.INK
            poster.write(left + 12, middle, labels[seat.name], width - 24, colour=ink)


def _overview(title: str, subtitle: str, rounds: Sequence[Round], now: int) -> Image:
    """Each round as a row of its tables, which fill as they end."""
    step = min(120, (TALLEST - _HEAD - _GAP) // len(rounds))
    poster = _Poster(_HEAD + step * len(rounds) + _GAP, title, subtitle)
    for number, each in enumerate(rounds):
        top, edge = _HEAD + step * number + 4, palette.GOLD if number == now else None
        poster.panel((_MARGIN, top, _INNER, step - _GAP), outline=edge)
        name, y = round_name(number + 1, len(rounds)), top + step // 4
        poster.write(32, y, name, 200, 32, edge or palette.INK, bold=True)
        done = sum(all(seat.fate is not Fate.PLAYING for seat in table) for table in each.tables)
        tables, people = len(each.tables), len(each.byes) + sum(map(len, each.tables))
        if number == now:
            words = ngettext(
                "{done} of {count} table done", "{done} of {count} tables done", tables
            ).format(done=done, count=tables)
        else:
            words = ngettext("{count} player", "{count} players", people).format(count=people)
        poster.write(768, y, words, 520, 30, align="right")
        pitch = min(48, 736 // tables)
        for table in range(tables):
            box = (32 + pitch * table, top + step // 2, pitch - 4, step // 4)
            poster.panel(box, palette.GOOD if table < done else palette.WELL, 4)
    return poster.image

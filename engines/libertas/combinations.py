"""What each combination is worth, and the best series that one colour can make."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from engines.libertas.cards import MOST_LIBERTAS, NUMBERS, Card, Numbers, bits

SERIES = {3: 60, 4: 120, 5: 240, 6: 480, 7: 960}
EACH_FLAG_PAST_SEVEN = 1000
SERIES_WITH_LIBERTAS = {3: 100, 4: 200, 5: 400, 6: 800}
THREE_OF_A_KIND = 480
THREE_WITH_LIBERTAS = 800
FOUR_OF_A_KIND = 960
STRAIGHT = 200
STRAIGHT_LENGTH = 7
LIBERTAS_CARD = 500


class Kind(Enum):
    SERIES = auto()
    # A series of consecutive numbers.
    RUN = auto()
    THREE_OF_A_KIND = auto()
    FOUR_OF_A_KIND = auto()
    # Seven consecutive numbers in any colours.
    STRAIGHT = auto()


@dataclass(frozen=True, slots=True)
class Combination:
    """`cards` may end with a Libertas card, whose own 500 is not in `points`."""

    kind: Kind
    cards: tuple[Card, ...]
    points: int


def runs_of(length: int) -> tuple[Numbers, ...]:
    return tuple(((1 << length) - 1) << start for start in range(NUMBERS - length + 1))


_RUNS = frozenset(run for length in range(3, NUMBERS + 1) for run in runs_of(length))


def is_run(numbers: Numbers) -> bool:
    return numbers in _RUNS


def _runs_in(numbers: Numbers) -> Iterator[Numbers]:
    for start in bits(numbers & numbers >> 1 & numbers >> 2):
        run = 0b111 << start
        while run & numbers == run:
            yield run
            run |= run << 1


def series_points(numbers: Numbers, with_libertas: bool) -> int:
    """What flags of one colour are worth as one series, or 0 if they cannot be one."""
    length = numbers.bit_count()
    if with_libertas:
        points = SERIES_WITH_LIBERTAS.get(length, 0)
    elif length > 7:
        points = SERIES[7] + EACH_FLAG_PAST_SEVEN * (length - 7)
    else:
        points = SERIES.get(length, 0)
    return 2 * points if is_run(numbers) else points


class Layout(NamedTuple):
    """One colour's flags as series, each with whether a Libertas card joins it."""

    points: int
    series: tuple[tuple[Numbers, bool], ...]


_NO_SERIES = Layout(0, ())


@cache
def best_layouts(numbers: Numbers) -> tuple[Layout, ...]:
    """A colour's best layout with no Libertas card to spend, with up to one, and so on.

    Two series that are not runs are always worth less than the two as one, and a series that is
    not a run gains by every flag. So a best layout is some runs, and all the rest together.
    """
    best = [_NO_SERIES] * (MOST_LIBERTAS + 1)
    for first in dict.fromkeys((numbers, *_runs_in(numbers))):
        for with_libertas in (False, True):
            if points := series_points(first, with_libertas):
                for to_spend, rest in enumerate(best_layouts(numbers ^ first), with_libertas):
                    if to_spend <= MOST_LIBERTAS and points + rest.points > best[to_spend].points:
                        series = ((first, with_libertas), *rest.series)
                        best[to_spend] = Layout(points + rest.points, series)
    return tuple(best)

"""The exact worth of a rack: the most that any split into combinations gives.

A search decides, number by number, which flags make three or four of a kind. What each colour has
left is then worth a known amount in series. Last, it asks whether giving up some of that for a
straight would pay. A branch is dropped only when a true ceiling shows that it cannot do better.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from operator import sub
from typing import TypeAlias

from engines.libertas.cards import (
    ALL_FLAGS,
    ALL_NUMBERS,
    LIBERTAS,
    NUMBERS,
    Card,
    Numbers,
    Rack,
    bits,
    libertas_in,
    rack_of,
)
from engines.libertas.combinations import (
    FOUR_OF_A_KIND,
    LIBERTAS_CARD,
    STRAIGHT,
    STRAIGHT_LENGTH,
    THREE_OF_A_KIND,
    THREE_WITH_LIBERTAS,
    Combination,
    Kind,
    best_layouts,
    is_run,
    runs_of,
    series_points,
)

# What a colour gains from up to 0, 1, 2... Libertas cards.
Gains: TypeAlias = tuple[int, ...]

_SHIFTS = (0, NUMBERS, 2 * NUMBERS, 3 * NUMBERS)
_ALL_ONES = rack_of(_SHIFTS)
_JOINING_THREE = THREE_WITH_LIBERTAS - THREE_OF_A_KIND
# No flag earns more than this in a set, once each Libertas card is allowed the excess.
_FLAG_IN_A_SET = FOUR_OF_A_KIND // 4
_LIBERTAS_EXCESS = THREE_WITH_LIBERTAS - 3 * _FLAG_IN_A_SET
# Three straights would share three numbers, which are worth more as three of a kind.
_MOST_STRAIGHTS = 2
_STRAIGHTS = runs_of(STRAIGHT_LENGTH)
_STRAIGHTS_AMONG = tuple(
    tuple([straight for straight in _STRAIGHTS if straight & numbers == straight])
    for numbers in range(ALL_NUMBERS + 1)
)


@dataclass(frozen=True, slots=True)
class Split:
    """A rack at its best. `points` counts every Libertas card, in a combination or not."""

    points: int
    combinations: tuple[Combination, ...]
    libertas: int
    left_over: tuple[Card, ...]


@lru_cache(maxsize=4096)
def rack_points(rack: Rack) -> int:
    return _Search(rack).best + LIBERTAS_CARD * libertas_in(rack)


def best_split(rack: Rack) -> Split:
    search = _Search(rack)
    made = sorted(search.combinations(), key=lambda combination: -combination.points)
    used = rack_of(card for combination in made for card in combination.cards)
    points = search.best + LIBERTAS_CARD * search.libertas
    return Split(points, tuple(made), search.libertas, tuple(bits(rack & ALL_FLAGS & ~used)))


def _by_colour(flags: Rack) -> tuple[Numbers, Numbers, Numbers, Numbers]:
    return (
        flags & ALL_NUMBERS,
        flags >> NUMBERS & ALL_NUMBERS,
        flags >> 2 * NUMBERS & ALL_NUMBERS,
        flags >> 3 * NUMBERS,
    )


@cache
def _points(numbers: Numbers) -> tuple[int, ...]:
    return tuple([layout.points for layout in best_layouts(numbers)])


@cache
def _worth(numbers: Numbers) -> tuple[int, Gains]:
    """A colour's points in series, and what Libertas cards would add."""
    points = _points(numbers)
    return points[0], tuple([more - points[0] for more in points])


@lru_cache(maxsize=8192)
def _share_out(libertas: int, threes: int, *colours: Gains) -> tuple[int, tuple[int, ...]]:
    """The most that Libertas cards add, and how many go to each colour. Threes get the rest."""
    if not colours:
        return _JOINING_THREE * min(libertas, threes), ()
    best: tuple[int, tuple[int, ...]] = (-1, ())
    for spent in range(libertas + 1):
        points, shares = _share_out(libertas - spent, threes, *colours[1:])
        if points + colours[0][spent] > best[0]:
            best = points + colours[0][spent], (spent, *shares)
    return best


@lru_cache(maxsize=32768)
def _ceiling(numbers: Numbers, undecided: Numbers, libertas: int) -> int:
    """The most a colour could earn, if any of its undecided flags could join the best of sets."""
    if not undecided:
        return _points(numbers)[libertas]
    number = undecided & -undecided
    return max(
        _ceiling(numbers, undecided ^ number, libertas),
        _ceiling(numbers ^ number, undecided ^ number, libertas) + _FLAG_IN_A_SET,
    )


@cache
def _gifts(numbers: Numbers, libertas: int, most_lost: int) -> tuple[tuple[int, Numbers], ...]:
    """What a colour might give up to straights, each with the least that it would lose."""

    before = _points(numbers)[: libertas + 1]
    singles = [1 << number for number in bits(numbers)]
    affordable = {0: (0,) * len(before)}
    for single in singles:
        for gift in list(affordable):
            losses = tuple(map(sub, before, _points(numbers ^ gift ^ single)))
            if min(losses) < most_lost:
                affordable[gift | single] = losses
    # A gift is never needed if one more flag can be added to it for nothing.
    return tuple(
        (min(losses), gift)
        for gift, losses in affordable.items()
        if all(gift & single or affordable.get(gift | single) != losses for single in singles)
    )


def _straights_in(flags: Rack) -> tuple[Numbers, ...]:
    """The numbers of as many straights as these flags can make."""
    red, blue, green, yellow = _by_colour(flags)
    once = red | blue | green | yellow
    possible = _STRAIGHTS_AMONG[once]
    if possible and flags.bit_count() >= _MOST_STRAIGHTS * STRAIGHT_LENGTH:
        twice = red & blue | green & yellow | (red | blue) & (green | yellow)
        for first, second in combinations_with_replacement(possible, _MOST_STRAIGHTS):
            if not first & second & ~twice:
                return first, second
    return possible[:1]


class _Search:
    """Finds the best points for a rack's combinations, and which flags go to which sort."""

    __slots__ = ("best", "flags", "in_series", "in_sets", "libertas")

    def __init__(self, rack: Rack) -> None:
        self.flags = rack & ALL_FLAGS
        self.libertas = libertas_in(rack)
        self.best = -1
        self.in_sets = self.in_series = 0
        red, blue, green, yellow = _by_colour(self.flags)
        held_thrice = red & blue & (green | yellow) | green & yellow & (red | blue)
        self._choose_sets(self.flags, held_thrice, 0, 0)

    def _choose_sets(self, flags: Rack, undecided: Numbers, points: int, threes: int) -> None:
        if not undecided:
            self._finish(flags, points, threes)
            return
        number = undecided & -undecided
        undecided ^= number
        alike = flags & number * _ALL_ONES
        if alike.bit_count() == 3:
            choices = [(flags ^ alike, points + THREE_OF_A_KIND, threes + 1)]
        else:
            choices = [(flags ^ alike, points + FOUR_OF_A_KIND, threes)] + [
                (flags ^ alike | number << shift, points + THREE_OF_A_KIND, threes + 1)
                for shift in _SHIFTS
            ]
        choices.append((flags, points, threes))
        if not undecided:
            for choice in choices:
                self._finish(*choice)
            return
        hopes = [(self._hope(undecided, *choice), choice) for choice in choices]
        for hope, (flags, points, threes) in sorted(hopes, reverse=True):
            if hope > self.best:
                self._choose_sets(flags, undecided, points, threes)

    def _hope(self, undecided: Numbers, flags: Rack, points: int, threes: int) -> int:
        """A total that no way of deciding the other numbers can pass."""
        libertas = self.libertas
        joined = min(libertas, threes)
        points += _JOINING_THREE * joined + _LIBERTAS_EXCESS * (libertas - joined)
        for numbers in _by_colour(flags):
            points += _ceiling(numbers, numbers & undecided, libertas)
        return points + STRAIGHT * len(_straights_in(flags))

    def _in_series(self, flags: Rack, threes: int) -> int:
        """What these flags make as series, with all that the Libertas cards add."""
        red, r = _worth(flags & ALL_NUMBERS)
        blue, b = _worth(flags >> NUMBERS & ALL_NUMBERS)
        green, g = _worth(flags >> 2 * NUMBERS & ALL_NUMBERS)
        yellow, y = _worth(flags >> 3 * NUMBERS)
        points = red + blue + green + yellow
        return (
            points + _share_out(self.libertas, threes, r, b, g, y)[0] if self.libertas else points
        )

    def _finish(self, flags: Rack, in_sets: int, threes: int) -> None:
        points = in_sets + self._in_series(flags, threes)
        if points > self.best:
            self.best, self.in_sets, self.in_series = points, self.flags ^ flags, flags
        if points + _MOST_STRAIGHTS * STRAIGHT <= self.best:
            return
        hope = points + STRAIGHT * len(_straights_in(flags))
        if hope <= self.best:
            return
        for given in self._spare_flags(flags, hope - self.best):
            if straights := len(_straights_in(given)):
                points = in_sets + self._in_series(flags ^ given, threes) + STRAIGHT * straights
                if points > self.best:
                    self.best, self.in_sets = points, self.flags ^ flags
                    self.in_series = flags ^ given

    def _spare_flags(self, flags: Rack, budget: int) -> list[Rack]:
        """The ways to take flags out of the series that may cost less than the budget."""
        # Rounded up, so that each colour needs only a table or two.
        most_lost = STRAIGHT if budget <= STRAIGHT else _MOST_STRAIGHTS * STRAIGHT
        colours = [_gifts(numbers, self.libertas, most_lost) for numbers in _by_colour(flags)]
        within_reach = 0
        for gifts in colours:
            for loss, gift in gifts:
                if loss < budget:
                    within_reach |= gift
        if not _STRAIGHTS_AMONG[within_reach]:
            return []
        ways = [(0, 0)]
        for shift, gifts in zip(_SHIFTS, colours, strict=True):
            ways = [
                (lost + loss, given | gift << shift)
                for loss, gift in gifts
                for lost, given in ways
                if lost + loss < budget
            ]
        return [given for _, given in ways if given.bit_count() >= STRAIGHT_LENGTH]

    def combinations(self) -> Iterator[Combination]:
        sets = [tuple(bits(self.in_sets & _ALL_ONES << number)) for number in range(NUMBERS)]
        threes = sum(len(cards) == 3 for cards in sets)
        colours = _by_colour(self.in_series)
        _, shares = _share_out(self.libertas, threes, *(_worth(numbers)[1] for numbers in colours))
        for shift, numbers, share in zip(_SHIFTS, colours, shares, strict=True):
            for series, joined in best_layouts(numbers)[share].series:
                cards = (*bits(series << shift), *[LIBERTAS] * joined)
                kind = Kind.RUN if is_run(series) else Kind.SERIES
                yield Combination(kind, cards, series_points(series, joined))
        yield from _sets(sets, self.libertas - sum(shares))
        yield from _straights(self.flags ^ self.in_sets ^ self.in_series)


def _sets(sets: list[tuple[Card, ...]], libertas: int) -> Iterator[Combination]:
    for cards in filter(None, sets):
        if len(cards) == 4:
            yield Combination(Kind.FOUR_OF_A_KIND, cards, FOUR_OF_A_KIND)
        elif libertas:
            libertas -= 1
            yield Combination(Kind.THREE_OF_A_KIND, (*cards, LIBERTAS), THREE_WITH_LIBERTAS)
        else:
            yield Combination(Kind.THREE_OF_A_KIND, cards, THREE_OF_A_KIND)


def _straights(flags: Rack) -> Iterator[Combination]:
    for numbers in _straights_in(flags):
        cards = tuple(bits(flags & _ALL_ONES << number)[0] for number in bits(numbers))
        flags -= rack_of(cards)
        yield Combination(Kind.STRAIGHT, cards, STRAIGHT)

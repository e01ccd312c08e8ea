from itertools import combinations
from random import Random

import pytest

from referee.competitions import seating


@pytest.mark.parametrize(
    ("people", "counts", "wanted", "sizes"),
    [
        (14, (3, 4, 5), 4, [4, 4, 3, 3]),
        (14, (3, 4, 5), 5, [5, 5, 4]),
        (7, (2, 3, 4, 5, 6), 2, [3, 2, 2]),
        (5, (3, 4, 5), 3, [5]),
        (10, (4, 6), 4, [6, 4]),
        # No split of these is legal, so computers fill as few seats as will do.
        (2, (3, 4, 5), 4, [2]),
        (14, (4,), 4, [4, 4, 3, 3]),
        (5, (4,), 4, [3, 2]),
        (1, (2, 3), 2, []),
    ],
)
def test_tables_are_as_near_the_wanted_size_as_is_legal(people, counts, wanted, sizes):
    assert seating.sizes(people, counts, wanted) == sizes


@pytest.mark.parametrize("counts", [(2, 3, 4, 5, 6), (3, 4, 5), (3, 4), (4,), (4, 6)])
def test_everyone_is_seated_with_another_person(counts):
    for people in range(2, 40):
        sizes = seating.sizes(people, counts, 4)
        assert sum(sizes) == people
        assert 2 <= min(sizes) <= max(sizes) <= counts[-1]


def every_split(people, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(people, sizes[0]):
        for rest in every_split([each for each in people if each not in table], sizes[1:]):
            yield [table, *rest]


@pytest.mark.parametrize("sizes", [(3, 3, 2), (4, 4), (4, 3)])
def test_no_other_seating_repeats_fewer_meetings(sizes):
    people, earlier = list(range(sum(sizes))), []
    for number in range(5):
        met = seating.meetings(earlier)
        tables = seating.split(people, sizes, met, Random(number))
        assert sorted(each for table in tables for each in table) == people
        assert tuple(map(len, tables)) == sizes
        fewest = min(seating.repeats(split, met) for split in every_split(people, sizes))
        assert seating.repeats(tables, met) == fewest
        earlier += tables


def test_a_full_league_plays_six_rounds_without_a_repeat():
    earlier = []
    for number in range(6):
        earlier += seating.split(range(120), [4] * 30, seating.meetings(earlier), Random(number))
    assert set(seating.meetings(earlier).values()) == {1}

"""The draws of competitions that run themselves, for every game and every number of entrants."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engines.registry import engine_for, game_names
from referee.competitions import draws, knockout, swiss
from storage.leagues import Format, Programme
from storage.models import Terms

ENTRANTS = range(4, 121)


# Games that seat the same numbers have the same draws.
every_game = pytest.mark.parametrize(
    "counts",
    sorted({each.player_counts(each.options_type()) for each in map(engine_for, game_names())}),
    ids=str,
)


def programme(kind, counts, size, **more):
    return Programme(kind, "", Terms(), counts, size, 0, **more)


@every_game
def test_every_knockout_comes_down_to_one_final_at_legal_tables(counts):
    luck = Random(0)
    for size, places in ((s, p) for s in counts for p in (1, 2) if 2 * p <= s):
        rules = programme(Format.KNOCKOUT, counts, size, places=places)
        for entrants in ENTRANTS:
            people, promised = list(range(entrants)), set()
            for number in range(1, 9):
                drawn = draws.draw(draws.Lineup(rules, number, people, [], []))
                promised.add(drawn.rounds)
                seated = [each for table in drawn.tables for each in table]
                assert sorted(drawn.byes + seated) == people
                assert drawn.byes == people[: len(drawn.byes)]
                # Only tables of exactly three can leave a final of two to be filled.
                final = number == drawn.rounds
                assert all(
                    len(t) in counts or (final and size == counts[0] > 2) for t in drawn.tables
                )
                sizes = [len(table) for table in sorted(drawn.tables, key=min)]
                assert sizes == sorted(sizes), "the top seeds have the short tables"
                assert drawn.places < sizes[0] >= sizes[-1] - 1 and sizes[-1] <= size
                heads = sorted(map(min, drawn.tables))
                assert heads == sorted(seated)[: len(heads)], "the top seeds are kept apart"
                if final:
                    break
                assert drawn.places == places
                assert number == 1 or not drawn.byes
                winners = [each for table in drawn.tables for each in luck.sample(table, places)]
                people = sorted(drawn.byes + winners)
            assert (len(drawn.tables), drawn.places, drawn.byes) == (1, 1, [])
            assert promised == {number}


@every_game
def test_every_swiss_round_seats_everyone_once(counts):
    rules = programme(Format.SWISS, counts, min(counts, key=lambda size: abs(size - 4)))
    for entrants in range(2, 121):
        tables = draws.draw(draws.Lineup(rules, 1, list(range(entrants)), [], [])).tables
        assert sorted(each for table in tables for each in table) == list(range(entrants))
        assert all(len(table) in counts or entrants < counts[0] for table in tables)
        assert all(max(table) - min(table) == len(table) - 1 for table in tables)


def test_swiss_passes_over_a_neighbour_who_has_been_met():
    assert swiss.split([1, 2, 3, 4], [2, 2], [[1, 2], [3, 4]]) == [[1, 3], [2, 4]]


def test_swiss_small_tables_go_round_though_the_standings_stand_still():
    earlier = []
    for _ in range(3):
        earlier += swiss.split(list(range(11)), [4, 4, 3], earlier)
    assert (
        max(Counter(each for table in earlier if len(table) == 3 for each in table).values()) == 1
    )


def test_a_tie_goes_to_the_higher_seed():
    assert knockout.rank({7: 2, 8: 1, 9: 2}, seeds=[9, 5, 7, 8]) == [8, 9, 7]


@pytest.mark.parametrize("kind", Format)
def test_any_chosen_pair_sits_together(kind):
    rules = programme(kind, (2, 3, 4), 2, places=1)
    for pair in combinations(range(7), 2):
        drawn = draws.draw(draws.Lineup(rules, 1, list(range(7)), [list(pair)], []))
        assert any(set(pair) <= set(table) for table in drawn.tables)
        assert sorted(drawn.byes + [n for table in drawn.tables for n in table]) == list(range(7))

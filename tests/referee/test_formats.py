"""The draws of competitions that run themselves, for every game and every number of entrants."""

from collections import Counter
from itertools import combinations

import pytest

from engines.registry import engine_for, game_names
from referee.competitions import draws, knockout, swiss
from storage.leagues import Format, Programme
from storage.models import Terms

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
    """Each round leaves a smaller field, which is checked in its turn, down to two."""
    for size, places in ((s, p) for s in counts for p in (1, 2) if 2 * p <= s):
        rules = programme(Format.KNOCKOUT, counts, size, places=places)
        draw_of = {}
        for entrants in range(2, 121):
            people = list(range(entrants))
            drawn = draw_of[entrants] = draws.draw(draws.Lineup(rules, 1, people, [], []))
            seated = sorted(each for table in drawn.tables for each in table)
            assert drawn.byes + seated == people, "the top seeds have the byes"
            sizes = [len(table) for table in sorted(drawn.tables, key=min)]
            assert sizes == sorted(sizes), "the top seeds have the short tables"
            assert drawn.places < sizes[0] >= sizes[-1] - 1 and sizes[-1] <= size
            assert sorted(map(min, drawn.tables)) == seated[: len(sizes)], "and are kept apart"
            if drawn.rounds == 1:
                assert (sizes, drawn.places) == ([entrants], 1)
                continue
            assert set(sizes) <= set(counts) and drawn.places == places
            left = len(drawn.byes) + places * len(sizes)
            assert (draw_of[left].rounds, draw_of[left].byes) == (drawn.rounds - 1, [])
            # Only tables of one size can leave a final for computers to fill.
            assert left >= counts[0] or size == counts[0]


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

from itertools import groupby

import pytest

from benchmarks.matches import wilson, wins_of
from benchmarks.strength import Row, measure
from engines.registry import engine_for


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (10, 10, (0.7225, 1)), (0, 20, (0, 0.1611))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


def test_the_challenger_sits_in_every_seat_in_turn():
    limbo, seats = engine_for("limbo"), []

    def challenger(state, seat, chance):
        seats.append(seat)
        return limbo.random_move(state, seat, chance)

    wins_of(limbo, limbo.options_type(), challenger, limbo.random_move, 3, 6, "test")
    assert [seat for seat, _ in groupby(seats)] == [0, 1, 2, 0, 1, 2]


def test_a_row_is_missed_unless_its_whole_interval_is_above_an_equal_share():
    row = Row("limbo", "hard", "normal", 3)
    assert row.verdict(share=0.5, low=0.33) == ("above 33%", "**missed**")
    assert row.verdict(share=0.4, low=0.34) == ("above 33%", "met")


def test_a_seed_repeats_a_row():
    row = Row("limbo", "easy", "random", 12)
    first, again = (measure(row, "test", 1).split(" | ")[:6] for _ in range(2))
    assert first == again
    assert first[:2] == ["| limbo/easy-random", "12"]

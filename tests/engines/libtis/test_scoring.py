import pytest

from engines.libtis.cards import Bonus, Location, Suit
from engines.libtis.scoring import awards, bonus_points, chip_points, final_result


def chips(**held):
    return [held.get(suit.part, 0) for suit in Suit]


@pytest.mark.parametrize(
    ("location", "cubes", "expected"),
    [
        ("desert", (3, 3, 1), "A Wyrms, B Wyrms"),
        ("desert", (3, 1, 1), "A Suns"),
        ("window", (3, 1, 1), "A Suns, B Knots, C Knots"),
        ("window", (2, 2, 1), "A Leaves, B Leaves, C Knots"),
        ("window", (2, 2, 2, 1), "A Leaves, B Leaves, C Leaves"),
        ("sea", (2, 2, 0), ""),
        ("mountain", (1, 0, 0), "A Moons"),
        ("window", (1, 2, 3), "C Suns, B Leaves, A Knots"),
        ("window", (3, 2, 1, 1), "A Suns, B Leaves"),
        ("window", (2, 1, 0), "A Suns, B Leaves"),
        ("forest", (0, 0, 0), ""),
        ("cave", (1, 1, 1, 1, 1), "A Wyrms, B Wyrms, C Wyrms, D Wyrms, E Wyrms"),
        ("darkness", (1, 2, 0), "B Waves, A Wyrms"),
        ("market", (2, 1, 0), "A Leaves, B Knots"),
        ("forest", (2, 1, 0), "A Moons, B Leaves"),
        ("mountain", (2, 1, 0), "A Moons, B Suns"),
        ("sea", (2, 1, 0), "A Waves"),
    ],
)
def test_who_takes_which_chip(location, cubes, expected):
    won = awards(Location.of(location), cubes)
    assert ", ".join(f"{'ABCDE'[seat]} {suit.title}" for seat, suit in won) == expected


def test_what_each_chip_is_worth():
    worth = {suit.part: chip_points(chips(**{suit.part: 1})) for suit in Suit}
    assert worth == {"moons": 6, "suns": 5, "waves": 5, "leaves": 4, "wyrms": 4, "knots": 3}


@pytest.mark.parametrize(
    ("bonus", "winning", "losing"),
    [
        (Bonus.END, chips(leaves=2), chips(leaves=1, wyrms=5, knots=5)),
        (Bonus.CALAMITY, chips(wyrms=2), chips(wyrms=1, leaves=5, knots=5)),
        (Bonus.WINDFALL, chips(knots=2), chips(knots=1, leaves=5, wyrms=5)),
        (Bonus.PACT, [2] * 6, [9, 9, 9, 9, 9, 1]),
        (Bonus.HARVEST, chips(knots=4), chips(moons=1, suns=1, waves=1)),
        (Bonus.EXCUSE, chips(moons=9), chips(moons=1, knots=1)),
    ],
)
def test_each_bonus_card_pays_its_holder_alone_for_its_own_condition(bonus, winning, losing):
    table = [winning, losing, losing]
    assert [bonus_points(seat, [bonus, None, None], table) for seat in range(3)] == [12, 0, 0]
    assert [bonus_points(seat, [None, bonus, None], table) for seat in range(3)] == [0, 0, 0]


@pytest.mark.parametrize(("level", "points"), [(1, 12), (2, 6), (3, 4), (4, 3), (5, 3)])
def test_a_tied_bonus_is_divided(level, points):
    table = [chips(knots=2)] * level + [chips(knots=1)] * (5 - level)
    assert bonus_points(0, [Bonus.WINDFALL], table) == points


def test_a_tie_at_zero_is_a_tie():
    assert bonus_points(0, [Bonus.PACT], [chips(moons=3), chips(suns=1), chips()]) == 4


@pytest.mark.parametrize(
    ("wyrms", "points"),
    [
        ((3, 2, 0), 9),
        ((3, 2, 4), 9),
        ((2, 2, 0), 6),
        ((2, 2, 4), 6),
        ((0, 0, 0), 6),
        ((1, 2, 3), 2),
        ((1, 2, 2), 1),
        ((1, 2, 1), 0),
    ],
)
def test_betrayal_against_one_rival(wyrms, points):
    table = [chips(wyrms=count) for count in wyrms]
    assert bonus_points(0, [Bonus.BETRAYAL, Bonus.CALAMITY, None], table) == points


def test_betrayal_adds_up_over_the_rivals_and_takes_nothing_from_them():
    table = [chips(leaves=2, knots=1), chips(leaves=1), chips(knots=1)]
    result = final_result([Bonus.BETRAYAL, Bonus.END, Bonus.WINDFALL], table)
    assert result.breakdown[0] == {"chips": 11, "bonus": 9 + 6}
    assert result.scores == (26, 4, 3 + 6)


def test_level_points_go_to_more_chips_and_then_the_win_is_shared():
    result = final_result([None] * 3, [chips(moons=2), chips(knots=4), chips(leaves=3)])
    assert (result.scores, result.places, result.winners) == ((12, 12, 12), (3, 1, 2), (1,))
    result = final_result([None] * 3, [chips(leaves=3), chips(knots=3), chips(wyrms=3)])
    assert (result.places, result.winners) == ((1, 3, 1), (0, 2))

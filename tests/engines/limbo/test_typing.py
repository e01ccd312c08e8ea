import pytest

from engines.errors import AmbiguousMove, IllegalMove, UnreadableMove
from engines.limbo import ENGINE
from tests.engines.limbo.arranged import arrange

STATE = arrange("5H 5C 7S 10D", "2H", "3H")
SPELLINGS = {
    "5H": ["5h", " 5 H ", "h5", "5♥", "♥5", "5♥️", "5❤️", "Five of Hearts", "play the 5 of hearts."],
    "10D": ["10d", "TD", "d10", "ten", "10", "diamond", "`10D`"],
    "7S": ["7", "7♤", "seven spades"],
    "random 5C": ["RANDOM 5c", "r5c", "5c, random", "random: 5♣", "set aside 5C"],
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant in SPELLINGS for typed in SPELLINGS[meant]]
)
def test_moves_are_read_as_people_type_them(typed, meant):
    assert ENGINE.notation(ENGINE.parse(STATE, 0, typed)) == meant


def test_a_number_held_twice_is_ambiguous():
    with pytest.raises(AmbiguousMove) as refusal:
        ENGINE.parse(STATE, 0, "random 5")
    assert refusal.value.meanings == ("random 5H", "random 5C")


@pytest.mark.parametrize("typed", ["", "play", "5x", "11H", "1H", "5H 7S", "-5H", "banana", "²H"])
def test_nonsense_is_unreadable(typed):
    with pytest.raises(UnreadableMove):
        ENGINE.parse(STATE, 0, typed)


@pytest.mark.parametrize("typed", ["QH", "queen of hearts", "joker", "9"])
def test_a_foe_or_a_number_not_held_is_illegal(typed):
    with pytest.raises(IllegalMove):
        ENGINE.parse(STATE, 0, typed)


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("5", ["5H", "5C", "random 5H", "random 5C"]),
        ("7♠", ["7S", "random 7S"]),
        ("ran 10", ["random 10D"]),
        ("banana", []),
    ],
)
def test_suggestions_follow_what_is_typed(typed, suggested):
    assert ENGINE.suggest(STATE, 0, typed) == suggested

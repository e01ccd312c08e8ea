"""Moves as people type them."""

import pytest

from engines.errors import AmbiguousMove, IllegalMove, UnreadableMove
from engines.libertalia import ENGINE
from engines.libertalia.moves import Reason
from tests.engines.libertalia.scene import TOPMAN, TREASURER, Scene

SCENES = {
    "sunrise": lambda: Scene(dens=[[7]]),
    "dusk": lambda: Scene(4, today="saber officer relic map").board(TREASURER, 16, 16, 16),
    "gunner": lambda: Scene(3, dens=[[], [7, 9], [7]]).board(15, TOPMAN, TOPMAN),
    "merchant": lambda: Scene(booty=["map map goods goods goods"]).board(21, TOPMAN),
    "surgeon": lambda: Scene(discards=[[2, 3]]).board(22, TOPMAN),
}


def read(where, text):
    return ENGINE.notation(ENGINE.parse(SCENES[where]().state, 0, text))


@pytest.mark.parametrize(
    ("where", "text", "meant"),
    [
        ("sunrise", "14", "play 14 Brute"),
        ("sunrise", "  Play the BRUTE! ", "play 14 Brute"),
        ("sunrise", "Brute (14)", "play 14 Brute"),
        ("sunrise", "１４", "play 14 Brute"),
        ("sunrise", "governor’s daughter", "play 25 Governor's Daughter"),
        ("sunrise", "governors daughter", "play 25 Governor's Daughter"),
        ("sunrise", "governor", "play 30 Spanish Governor"),
        ("sunrise", "quarter master", "play 26 Quartermaster"),
        ("sunrise", "cabinboy", "play 5 Cabin Boy"),
        ("sunrise", "cannoneer", "play 15 Gunner"),
        ("sunrise", "witch", "play 11 Voodoo Witch"),
        ("dusk", "sabre", "take saber"),
        ("dusk", "take the Spanish Officer", "take officer"),
        ("dusk", "pick cursed relic", "take relic"),
        ("dusk", "treasure map", "take map"),
        ("gunner", "carpenter", "shoot p2 9 Carpenter"),
        ("gunner", "kill player 3's barkeep", "shoot p3 7 Barkeep"),
        ("gunner", "p3", "shoot p3 7 Barkeep"),
        ("merchant", "maps", "sell 2 map"),
        ("merchant", "sell three goods", "sell 3 goods"),
        ("merchant", "2x goods", "sell 2 goods"),
        ("surgeon", "take back my monkey", "revive 2 Monkey"),
    ],
)
def test_what_people_type(where, text, meant):
    assert read(where, text) == meant


@pytest.mark.parametrize(
    ("where", "text", "meanings"),
    [
        ("sunrise", "officer", ("play 10 French Officer", "play 28 First Officer")),
        ("gunner", "barkeep", ("shoot p2 7 Barkeep", "shoot p3 7 Barkeep")),
        ("merchant", "goods", ("sell 2 goods", "sell 3 goods")),
    ],
)
def test_several_meanings_are_listed(where, text, meanings):
    with pytest.raises(AmbiguousMove) as refusal:
        read(where, text)
    assert refusal.value.meanings == meanings


@pytest.mark.parametrize(
    ("where", "text", "word"),
    [
        ("sunrise", "play 31", "31"),
        ("sunrise", "play -1", "-1"),
        ("sunrise", "15 brute", "15"),
        ("sunrise", "play kraken", "kraken"),
        ("dusk", "take 2", "2"),
        ("gunner", "p4 barkeep", "p4"),
    ],
)
def test_the_unreadable_word_is_named(where, text, word):
    with pytest.raises(UnreadableMove) as refusal:
        read(where, text)
    assert refusal.value.word == word


@pytest.mark.parametrize(
    ("where", "text", "reason"),
    [
        ("sunrise", "barkeep", Reason.NOT_IN_HAND),
        ("sunrise", "take chest", Reason.OTHER_QUESTION),
        ("dusk", "chest", Reason.NOT_ON_OFFER),
        ("gunner", "cook", Reason.NO_SUCH_TARGET),
        ("merchant", "pass", Reason.MUST_ANSWER),
        ("merchant", "3 maps", Reason.NO_SUCH_SALE),
        ("surgeon", "cook", Reason.NOT_IN_DISCARDS),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(where, text, reason):
    with pytest.raises(IllegalMove) as refusal:
        SCENES[where]().move(0, text)
    assert refusal.value.reason is reason

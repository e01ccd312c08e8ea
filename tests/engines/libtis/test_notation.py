import pytest

from engines.errors import AmbiguousMove, UnreadableMove
from engines.libtis import ENGINE
from tests.engines.libtis.tables import position, start

HAND = "ace-of-leaves author light-keeper huntress bard"


def read(text, state=None):
    state = state or position(HAND, cave=(1,), forest=(1,))
    return ENGINE.notation(ENGINE.parse(state, state.turn, text))


@pytest.mark.parametrize(
    ("meant", "typings"),
    [
        (
            "Author to Forest",
            [
                *(
                    "author forest",
                    "AUTH FOR",
                    "forest author",
                    "Author, Forest.",
                    "author->forest",
                ),
                *(
                    "play the Author on the Forest",
                    "author forest supply",
                    "ａｕｔｈｏｒ\u00a0forest",
                ),
                *(
                    "`Author to Forest`",
                    "Author 🌙🪢 → Forest 🌙🍃",
                    "author to forest from my supply",
                ),
            ],
        ),
        (
            "Author to Forest from Cave",
            [
                *("author forest cave", "author from cave to forest", "author cave to forest"),
                *("author: cave > forest", "move a cube from the Cave to the Forest with Author"),
            ],
        ),
        ("Ace of Leaves to Market", ["leaves market", "leaf market", "ace market", "a leaves mar"]),
        ("Light Keeper to Sea", ["lightkeeper sea", "light sea", "keeper sea", "sea", "li sea"]),
        ("Huntress to Mountain", ["crown of moons to mountain", "hunt mount"]),
        ("Bard to Window", ["bard wind", "crown suns window"]),
    ],
)
def test_moves_as_people_type_them(meant, typings):
    assert {text: read(text) for text in typings} == dict.fromkeys(typings, meant)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("author swamp", "swamp"),
        ("author bard forest", "bard"),
        ("author forest cave sea", "sea"),
        ("author to supply", "supply"),
        ("author to forest from", "from"),
        ("ace author forest", "ace"),
        ("play", ""),
    ],
)
def test_the_word_that_cannot_be_read_is_named(text, word):
    with pytest.raises(UnreadableMove) as refused:
        read(text)
    assert refused.value.word == word


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("huntress", {"Huntress to Mountain", "Huntress to Forest"}),
        ("desert", {"Light Keeper to Desert", "Bard to Desert"}),
        ("sa forest", {"Savage", "Sailor"}),
    ],
)
def test_nothing_is_guessed(text, meanings):
    with pytest.raises(AmbiguousMove) as refused:
        read(text)
    assert set(refused.value.meanings) == meanings


def test_with_an_empty_supply_the_source_is_filled_in_only_if_there_is_one():
    state = position(HAND, supply=0, cave=(1,), forest=(1,))
    assert read("author forest", state) == "Author to Forest from Cave"
    with pytest.raises(AmbiguousMove):
        read("author market", state)


def test_bonus_cards_by_name_or_suit():
    state, _ = start(variant="advanced")
    for text in ("keep Windfall", "wind", "knots", "Crown of Knots"):
        assert read(text, state) == "keep Windfall"


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("auth mar", "Author to Market"),
        ("author from ca", "Author to Mountain from Cave"),
        ("author to market f", "Author to Market from Forest"),
        ("keeper cave forest", "Light Keeper to Cave from Forest"),
        ("leaf market", "Ace of Leaves to Market"),
        ("lightkeeper sea", "Light Keeper to Sea"),
        ("author market supply", "Author to Market"),
    ],
)
def test_the_first_suggestion_is_what_was_meant(typed, first):
    assert ENGINE.suggest(position(HAND, cave=(1,), forest=(1,)), 0, typed)[0] == first


def test_before_anything_is_typed_new_cubes_are_suggested_first():
    suggested = ENGINE.suggest(position("author bard", cave=(1,)), 0, "")
    assert ["from" in text for text in suggested] == [False] * 7 + [True] * 7

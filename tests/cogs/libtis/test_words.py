import pytest

from cogs.language.text import Names
from cogs.libtis.presenter import LibtisPresenter
from cogs.libtis.prompts import REFUSALS
from cogs.libtis.words import TITLES
from engines.libtis import ENGINE
from engines.libtis.cards import Bonus, Card, Location, Suit
from engines.libtis.events import RoundScored
from engines.libtis.moves import Reason
from engines.libtis.options import LibtisOptions
from tests.engines.libtis.tables import position, type_move


def presenter(names=("Ann", "Bob", "Cy", "Dee"), **options):
    return LibtisPresenter(LibtisOptions(**options), Names(names))


def asked(state, *chosen, shown=None):
    offer = ENGINE.offer(state, 0, chosen)
    return (shown or presenter()).prompt(ENGINE.view(state, 0), chosen, offer)


def details(state, *chosen, shown=None):
    choices = asked(state, *chosen, shown=shown).choices
    return {choice.part.split()[0]: choice.detail for choice in choices}


def labels(prompt):
    return {choice.part: choice.label for choice in prompt.choices}


def test_a_card_shows_its_best_effect():
    state = position("author ace-of-waves", forest=(0, 2), sea=(0, 2), cave=(1,), darkness=(0, 1))
    assert labels(asked(state)) == {"ace-of-waves": "Ace of Waves +4", "author": "Author +6"}
    assert details(state)["author"] == "Mountain · You gain 1 Moon (+6)"


def test_with_no_supply_the_best_effect_counts_the_cheapest_cube():
    state = position("huntress", supply=0, sea=(1,), market=(1,))
    assert labels(asked(state)) == {"huntress": "Huntress +2"}
    assert asked(state, "huntress").other_way is None
    assert labels(asked(state, "huntress", "forest")) == {"market": "Market +2", "sea": "Sea +1"}


def test_a_cube_comes_from_the_supply_unless_one_is_to_move():
    assert asked(position("huntress"), "huntress").other_way is None
    prompt = asked(position("huntress", forest=(1,)), "huntress")
    assert labels(prompt) == {"mountain supply": "Mountain +6", "forest": "Forest ±0"}
    assert labels(prompt.other_way[1]) == {"mountain": "Mountain ±0"}


def test_each_location_says_what_it_would_change():
    state = position("author", mountain=(1, 1, 1), forest=(0, 1), market=(2, 1))
    assert details(state, "author") == {
        "mountain": "You swap 1 Sun for 1 Moon (+1) · Bob −5 · Cy −5",
        "forest": "You gain 1 Leaf (+4) · Bob −2",
        "market": "Your chips stay the same",
        "window": "You gain 1 Sun (+5)",
    }


def test_each_source_counts_what_the_cube_leaves_behind():
    state = position("author", mountain=(0, 3, 2), sea=(1, 1), cave=(1,))
    assert details(state, "author", "mountain") == {
        "supply": "Your chips stay the same",
        "cave": "You lose 1 Wave (−5)",
        "sea": "Your chips stay the same · Bob +5",
    }


def test_a_location_counts_the_source_when_no_step_follows():
    state = position("huntress", supply=0, sea=(1,))
    assert details(state, "huntress")["forest"] == "You swap 1 Wave for 1 Moon (+1)"


def test_long_names_give_way_to_a_total():
    state = position("author", players=5, mountain=(1, 1, 1, 1, 1))
    shown = presenter([letter * 20 for letter in "ABCDE"])
    assert details(state, "author", shown=shown)["mountain"].endswith("(+1) · others −20 in all")


def test_the_log_says_whom_a_move_set_back():
    (event,) = type_move(position("author bard", forest=(1, 2, 1), sea=(1,)), "author forest sea")
    shown = presenter()
    assert shown.tell(event) == (
        "Ann played Author: a cube from the Sea to the **Forest**. That set back Bob."
    )
    assert shown.brief(event) == "Ann played Author: Sea → Forest. 🟦−2"
    assert [shown.concerns(event, seat) for seat in range(4)] == [False, True, False, False]


def test_the_story_says_who_took_which_chip_and_why():
    cubes = [(0, 0, 0, 0)] * 8
    cubes[Location.DESERT] = (3, 1, 1, 0)
    cubes[Location.WINDOW] = (2, 2, 1, 0)
    story = presenter().story([RoundScored(1, tuple(cubes))])
    assert story.text == "🟠 Ann: **+9** ☀️🍃\n🟦 Bob: **+4** 🍃\n🔺 Cy: **+3** 🪢\n⭐ Dee: **+0**"
    assert story.sections[0].text.splitlines()[:2] == [
        "**Desert**: ☀️ Ann · Bob and Cy tied for no chip",
        "**Window**: 🍃 Ann and Bob (tied) · 🪢 Cy",
    ]


def test_the_finale_reveals_each_bonus_and_breaks_down_each_score():
    state = position("", players=3)
    state.turn = None
    state.bonuses = [Bonus.BETRAYAL, Bonus.END, Bonus.WINDFALL]
    state.chips = [[0, 0, 0, 2, 0, 1], [0, 1, 0, 1, 0, 0], [0, 0, 0, 0, 0, 1]]
    finale = presenter().finale(ENGINE.view(state, None), ENGINE.result(state))
    assert [(section.title, *section.text.splitlines()) for section in finale] == [
        (
            "1st · Ann · 26 points",
            "**11** for 2 Leaves and 1 Knot",
            "**15** for Betrayal: 9 ahead of Bob; 6 level with Cy",
        ),
        (
            "2nd · Bob · 9 points",
            "**9** for 1 Sun and 1 Leaf",
            "**0** for End: 1 Leaf chip, behind Ann with 2",
            "Tie-breaker: 2 chips",
        ),
        (
            "3rd · Cy · 9 points",
            "**3** for 1 Knot",
            "**6** for Windfall: 1 Knot chip, level with Ann",
            "Tie-breaker: 1 chip",
        ),
    ]


@pytest.mark.parametrize("viewer", [None, 0])
@pytest.mark.parametrize(("chips", "over"), [("hidden", False), ("hidden", True), ("open", False)])
def test_hidden_chips_show_in_nothing_until_the_end(viewer, chips, over):
    def sights(bobs_chips):
        state = position("author")
        state.round, state.bonuses[0], state.chips[1] = 2, Bonus.HARVEST, bobs_chips
        state.turn = None if over else 0
        view, shown = ENGINE.view(state, viewer), presenter(chips=chips)
        hand = [] if viewer is None else shown.hand(view)
        text = shown.finale(view, ENGINE.result(state)) if over else shown.board_text(view)
        return shown.picture(view).tobytes(), text, shown.summary(view), hand

    one, other = sights([1, 0, 0, 0, 0, 0]), sights([0, 2, 0, 0, 0, 3])
    if chips == "hidden" and not over:
        assert one == other
    else:
        assert one[0] != other[0]
        assert one[1] != other[1]


def test_the_board_in_text_has_what_the_picture_has():
    state = position("author", window=(1, 3, 1))
    text = "\n".join(part.text for part in presenter().board_text(ENGINE.view(state, None)))
    cubes = "Bob has 3 (Suns), Ann has 1 (Knots), Cy has 1"
    assert f"**Window** pays Suns, Leaves and Knots: {cubes}" in text
    assert "**Ann**: 1 card, 5 in supply. This round would add 3 points." in text


def test_every_card_and_location_can_be_looked_up():
    names = {topic.name for topic in LibtisPresenter.topics}
    assert {each.title for kind in (Card, Location, Bonus) for each in kind} <= names


def test_every_reason_has_words():
    assert set(REFUSALS) == set(Reason)


def test_every_name_is_marked_for_translation():
    assert set(TITLES) == {each.title for kind in (Card, Location, Bonus, Suit) for each in kind}

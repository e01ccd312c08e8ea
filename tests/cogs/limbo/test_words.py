import pytest
from PIL import ImageChops

from cogs.language.text import Names
from cogs.limbo.presenter import LimboPresenter
from engines.errors import IllegalMove
from engines.limbo import ENGINE, events
from tests.engines.limbo.arranged import arrange, cards, only, play

NAMES = ["Bo", "Cy", "Di", "Ada", "Eve"]


def presenter(state):
    return LimboPresenter(state.options, Names(NAMES[: len(state.hands)]))


def text_of(sections):
    return "\n".join(f"{section.title}\n{section.text}" for section in sections)


@pytest.mark.parametrize(
    ("cycle", "line"),
    [
        ("5H 5C 8C 7D", "The two 5s hide each other, so Ada's 7 takes the Queen of Hearts."),
        ("9H 9C 8C 7D", "Ada's 7 is the lowest, and takes the Queen of Hearts."),
        (
            "5H 5C 8C 5S",
            "The 5♧ and 5♤ hide each other but not the third 5, "
            "so Bo's 5♥ takes the Queen of Hearts.",
        ),
        (
            "5H 5C 8C 8D",
            "The two 5s hide each other, as do the two 8s: a draw. "
            "The Queen of Hearts stays, and Ada leads the replay.",
        ),
        ("2H 2D 2C 2S 10H", "The four 2s hide each other, so Eve's 10 takes the Queen of Hearts."),
        (
            "3H 3D 6C 6H 6S",
            "The two 3s hide each other, and the 6♧ and 6♤ hide each other but not the third 6, "
            "so Ada's 6♥ takes the Queen of Hearts.",
        ),
    ],
)
def test_each_outcome_is_explained_in_the_log_and_on_the_board(cycle, line):
    state = arrange(*cycle.split(), foes="QH JS")
    (ended,) = only(events.CycleEnded, play(state, *cycle.split()))
    assert presenter(state).tell(ended) == line
    assert line in text_of(presenter(state).summary(ENGINE.view(state, None)))


def details(state):
    seat = state.turn
    prompt = presenter(state).prompt(ENGINE.view(state, seat), (), ENGINE.offer(state, seat, ()))
    return {choice.label: choice.detail for choice in prompt.choices}


def test_each_card_says_how_it_would_end_the_cycle():
    state = arrange("5H", "5C", "8C", "5S 7D 8D 9D")
    play(state, "5H", "5C", "8C")
    said = details(state)
    assert said["5♤"] == "Hides itself and reveals 5♥: Bo takes the foe"
    assert said["7♦"] == "Lowest visible card: you take the foe"
    assert said["8♦"] == "Hides 8♧ and itself: a draw, and you lead the replay"
    assert said["9♦"] == "Not the lowest: Di takes the foe"


def test_a_card_promises_nothing_while_others_are_still_to_play():
    state = arrange("5H", "4C 5C 6C", "8C")
    play(state, "5H")
    said = details(state)
    assert said["4♧"].endswith("you would take the foe")
    assert said["5♧"].endswith("no card is visible so far")
    assert said["6♧"].endswith("Bo would take the foe")


@pytest.mark.parametrize(
    ("corner", "effect"),
    [
        ("QD", "make a pair (foes left: 1 → 0)"),
        ("JH KH", "complete a straight (foes left: 2 → 0)"),
        ("JD QD KD", "make a pair but break a straight (foes left: 0 → 2)"),
        ("QS", "cancel nothing (foes left: 1 → 2)"),
    ],
)
def test_the_hand_says_what_the_foe_would_do_to_your_corner(corner, effect):
    state = arrange("2H", "3H", "4H", foes="QH", corners=[corner, "", ""])
    assert f"For you, Q♥ would {effect}." in text_of(presenter(state).hand(ENGINE.view(state, 0)))


def test_the_chaos_is_told_corner_by_corner():
    corners = ["JH JD QH", "QC KC AC joker", ""]
    state = arrange("2H", "3H", "4H", foes="KH", corners=corners, match="wins")
    story = presenter(state).story(only(events.RoundEnded, play(state, "2H", "3H", "4H")))
    assert story.text.splitlines() == [
        "Bo: pair J♥ J♦ cancels; **2 left** (Q♥ K♥)",
        "Cy: straight Q♧ K♧ A♧ cancels; **1 left** (Joker)",
        "Di: no foes",
        "",
        "Di wins the round, with 0 foes left.",
    ]
    assert "Di: 1 of 2 wins" in text_of(story.sections)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("9S", "You do not hold 9♤. Your hand is 2♥ 6♧."),
        ("9", "You hold no such card"),
        ("QH", "are foes"),
        ("random", "sets aside one of 2♥ 6♧"),
    ],
)
def test_a_refusal_says_why(typed, reply):
    state = arrange("2H 6C", "3H", "4H")
    with pytest.raises(IllegalMove) as refusal:
        play(state, typed)
    assert reply in presenter(state).refusal(refusal.value)


def test_the_picture_dims_hidden_cards():
    def brightness_of_first_card(second):
        state = arrange("5H", second, "8C")
        play(state, "5H", second)
        picture = presenter(state).picture(ENGINE.view(state, None))
        return picture.convert("L").crop((100, 230, 185, 320)).getextrema()[1]

    assert brightness_of_first_card("5C") < 150 < brightness_of_first_card("6C")


def test_a_corner_with_every_foe_stays_clear_of_its_count():
    def picture(corner):
        state = arrange("2H", "3H", "4H", foes="QH", jokers=3)
        state.corners[0] = corner
        return presenter(state).picture(ENGINE.view(state, None))

    # Both corners leave one foe, so only their cards differ.
    changed = ImageChops.difference(picture(tuple(range(36, 55))), picture(cards("joker")))
    assert changed.getbbox()[2] <= 720

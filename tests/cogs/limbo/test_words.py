from itertools import combinations

import pytest

from cogs.language.text import Names
from cogs.limbo.odds import chance_of_taking
from cogs.limbo.presenter import LimboPresenter
from engines.errors import IllegalMove
from engines.limbo import ENGINE, events
from engines.limbo.cards import TACTICAL
from engines.limbo.cycle import taker
from tests.engines.limbo.arranged import arrange, only, play

NAMES = ["Bo", "Cy", "Di", "Ada", "Eve"]


def presenter(state):
    return LimboPresenter(state.options, Names(NAMES[: len(state.hands)]))


def text_of(sections):
    return "\n".join(f"{section.title}\n{section.text}" for section in sections)


@pytest.mark.parametrize(
    ("cycle", "line"),
    [
        ("5H 5C 8C 7D", "The two 5s hide each other. Ada's 7 takes the Queen of Hearts."),
        ("9H 9C 8C 7D", "Ada's 7 takes the Queen of Hearts."),
        (
            "5H 5C 8C 5S",
            "The 5 of Clubs and 5 of Spades hide each other, but not the third 5. "
            "Bo's 5 takes the Queen of Hearts.",
        ),
        (
            "5H 5C 8C 8D",
            "The two 5s hide each other. The two 8s hide each other. "
            "It is a draw, so the Queen of Hearts stays. Ada leads the replay.",
        ),
        ("2H 2D 2C 2S 10H", "The four 2s hide each other. Eve's 10 takes the Queen of Hearts."),
        (
            "3H 3D 6C 6H 6S",
            "The two 3s hide each other. The 6 of Clubs and 6 of Spades hide each other, "
            "but not the third 6. Ada's 6 takes the Queen of Hearts.",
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
    assert said["5♤ Spades"] == "It reveals the 5 of Hearts. Bo takes the foe."
    assert said["7♦ Diamonds"] == "You take the foe."
    assert said["8♦ Diamonds"] == "It hides the 8 of Clubs. It is a draw, and you lead the replay."
    assert said["9♦ Diamonds"] == "Di takes the foe."


def test_a_card_promises_nothing_while_others_are_still_to_play():
    state = arrange("5H", "4C 5C 6C", "8C")
    play(state, "5H")
    said = details(state)
    # Of 32 unseen cards, 11 are a 2, 3 or 4. Only 5♦ reveals 5♧, and either 5 hides 5♥.
    assert said["4♧ Clubs"] == "You take the foe 66% of the time."
    assert said["5♧ Clubs"] == "It hides the 5 of Hearts. You take the foe 3% of the time."
    assert said["6♧ Clubs"] == "You take the foe 6% of the time."


@pytest.mark.parametrize(
    ("corner", "effect"),
    [
        ("QD", "makes a pair: 1 → 0"),
        ("JH KH", "makes a straight: 2 → 0"),
        ("JD QD KD", "breaks a straight: 0 → 2"),
        ("QS", "cancels nothing: 1 → 2"),
    ],
)
def test_the_hand_says_what_the_foe_would_do_to_your_corner(corner, effect):
    state = arrange("2H", "3H", "4H", foes="QH", corners=[corner, "", ""])
    assert f"It {effect} foes." in text_of(presenter(state).hand(ENGINE.view(state, 0)))


def test_the_chaos_is_told_corner_by_corner():
    corners = ["JH JD QH", "QC KC AC joker", ""]
    state = arrange("2H", "3H", "4H", foes="KH", corners=corners, match="wins")
    story = presenter(state).story(only(events.RoundEnded, play(state, "2H", "3H", "4H")))
    assert story.text.splitlines() == [
        "Di wins the round, with 0 foes left.",
        "",
        "Bo: **2 foes** (Queen of Hearts and King of Hearts). The pair J♥ J♦ cancels.",
        "Cy: **1 foe** (Joker). The straight Q♧ K♧ A♧ in Clubs cancels.",
        "Di: **0 foes**.",
    ]
    assert "Di: 1/2 wins" in text_of(story.sections)


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ("9S", "You do not hold the 9 of Spades. You have the 2 of Hearts and 6 of Clubs."),
        ("9", "You hold no such card"),
        ("QH", "are foes"),
        ("random", "sets a card aside"),
    ],
)
def test_a_refusal_says_why(typed, reply):
    state = arrange("2H 6C", "3H", "4H")
    with pytest.raises(IllegalMove) as refusal:
        play(state, typed)
    assert reply in presenter(state).refusal(refusal.value)


def test_leading_low_and_leading_high_are_told_apart():
    # Two cards follow, of 32 unseen. The 10 needs a pair, of the 3 + 3 + 3 + 5 * 6 of lower
    # numbers, or 10♥ 10♦. The 2 needs no other 2 (29 of them are not), or else 2♧ 2♤.
    said = details(arrange("2H 5D 9C 10S", "3H", "4H"))
    assert said["2♥ Hearts"] == f"You take the foe {(29 * 28 / 2 + 1) / 496:.0%} of the time."
    assert said["10♤ Spades"] == f"You take the foe {(39 + 1) / 496:.0%} of the time."


@pytest.mark.parametrize("played", ["", "5H", "5H 5C", "3D 5H", "2S 2C 5H"])
def test_the_odds_agree_with_counting_every_way_the_cycle_could_end(played):
    before = played.split()
    state = arrange(
        *before, "2H 5S 6D 10C", *["9H", "9D", "9C"][: 3 + bool(before[1:]) - len(before)]
    )
    play(state, *before)
    view, corners = ENGINE.view(state, len(before)), len(state.corners)
    unseen = set(TACTICAL) - {*view.hand, *view.cycle}
    endings = list(combinations(unseen, corners - len(before) - 1))
    for card in view.hand:
        taken = sum(taker((*view.cycle, card, *rest), 0, corners) == view.seat for rest in endings)
        assert chance_of_taking(view, card) == pytest.approx(taken / len(endings))


@pytest.mark.parametrize(
    ("notation", "name"),
    [
        ("10S", "10 of Spades"),
        ("random 10C", "Random, setting aside the 10 of Clubs"),
        ("random", "Random"),
    ],
)
def test_a_move_is_named_in_words(notation, name):
    assert presenter(arrange("2H", "3H", "4H")).name_move(notation) == name


def test_a_recap_has_your_own_random_card_and_who_took_the_foe():
    state = arrange("2H", "3H", "4H", deck="9S 8C 7D", foes="QH JS")
    shown = presenter(state)
    shown.recent = [e for e in play(state, "random 2H", "random 3H", "4H") if e.seen_by(0)]
    assert [line for line in map(shown.brief, shown.recent) if line] == [
        "You turn up the 9 of Spades.",
        "Di's 4 takes the Queen of Hearts.",
    ]


def test_a_card_played_for_an_empty_hand_says_why():
    state = arrange("", "3H", "4H", deck="9S")
    (event,) = play(state, "random")
    shown, line = presenter(state), "Bo has no cards, so I turn up the 9 of Spades for them."
    assert shown.tell(event) == shown.brief(event) == line and shown.concerns(event, 0)

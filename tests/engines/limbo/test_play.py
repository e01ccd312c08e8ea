from collections import Counter
from itertools import combinations

import pytest

from engines.chance import QuickChance
from engines.errors import IllegalMove
from engines.limbo import ENGINE, events
from engines.limbo.cards import TACTICAL
from engines.limbo.cycle import taker
from tests.engines.limbo.arranged import arrange, cards, only, play, random_turns, start


@pytest.mark.parametrize(
    ("cycle", "place"),
    [
        ("5H 5C 8C 7D", 4),
        ("5H 5C 8C 5S", 1),
        ("5H 5C 8C 5D", 2),
        ("5H 5C 8C 9D", 3),
        ("2H 2D 2C 2S 10H", 5),
        ("9H 3C 4D", 2),
        ("4H 4D 4C", 3),
        ("3H 3D 6C 6H 6S", 4),
    ],
)
def test_the_lowest_visible_card_takes_the_foe_and_the_next_seat_leads(cycle, place):
    state = arrange(*cycle.split(), foes="QH JS")
    play(state, *cycle.split())
    assert state.corners[place - 1] == cards("QH")
    assert state.foes == list(cards("JS"))
    assert ENGINE.waiting(state) == (place % len(state.hands),)


@pytest.mark.parametrize("cycle", ["5H 5C 8C 8D", "5H 5D 8C 8S", "7H 7D 7C 7S"])
def test_with_nothing_visible_the_foe_stays_and_the_last_player_leads(cycle):
    state = arrange(*cycle.split(), foes="QH JS")
    play(state, *cycle.split())
    assert state.corners == [()] * 4
    assert ENGINE.view(state, None).foe == cards("QH")[0]
    assert ENGINE.waiting(state) == (3,)


@pytest.mark.parametrize("corners", [3, 5])
def test_only_four_corners_can_draw(corners):
    assert all(taker(cycle, 0, corners) is not None for cycle in combinations(range(16), corners))


@pytest.mark.parametrize(
    ("players", "options", "hand", "cycles", "left_over"),
    [
        (3, {}, 4, 8, 0),
        (4, {}, 4, 5, 0),
        (5, {}, 3, 4, 1),
        (3, {"shadow": True}, 4, 6, 0),
        (4, {"shadow": True}, 3, 4, 4),
        (3, {"mode": "solitaire", "hard": True}, 3, 9, 0),
        (4, {"mode": "solitaire", "hard": True}, 3, 6, 0),
    ],
)
def test_hand_sizes_and_when_the_deck_is_reshuffled(players, options, hand, cycles, left_over):
    state, _ = start(players, **options)
    corners = len(state.corners)
    assert [len(held) for held in state.hands] == [hand] * players
    assert len(state.deck) + len(state.cycle) == cycles * corners + left_over
    played = 0
    for happened in random_turns(state):
        played += len(only(events.CycleEnded, happened))
        if only(events.Reshuffled, happened):
            break
    assert played == cycles
    assert [len(held) for held in state.hands] == [hand] * players
    assert (state.discards, state.markers) == ([], [()] * players)
    assert len(state.deck) + len(state.cycle) == 36 - hand * players


def test_a_hand_card_is_replaced_from_the_deck():
    state = arrange("2H 9C", "3H", "4H", deck="7S")
    play(state, "9C")
    assert (sorted(state.hands[0]), state.cycle) == (list(cards("2H 7S")), list(cards("9C")))


def test_a_random_play_sets_the_chosen_card_aside_unseen_and_draws_nothing():
    state = arrange("2H 9C", "3H", "4H", deck="7S")
    happened = play(state, "random 2H")
    assert (state.hands[0], state.markers[0]) == (list(cards("9C")), cards("2H"))
    assert state.cycle == list(cards("7S"))
    assert [e for e in happened if e.seen_by(1)] == [events.PlayedRandom(0, *cards("7S"), True)]


def test_an_empty_hand_is_forced_to_play_the_deck_and_sets_nothing_aside():
    state = arrange("", "3H", "4H", deck="7S")
    assert ENGINE.moves(state, 0) == [ENGINE.forced(state, 0)]
    play(state, "random")
    assert (state.markers[0], state.cycle) == ((), list(cards("7S")))
    assert ENGINE.forced(state, 1) is None


@pytest.mark.parametrize("text", ["random", "3H", "random 3H"])
def test_a_move_must_use_a_card_of_your_own(text):
    state = arrange("2H 9C", "3H", "4H")
    before = state.copy()
    with pytest.raises(IllegalMove):
        play(state, text)
    assert state == before


def test_random_moves_are_uniform():
    state, chance = arrange("2H 5C 9C", "3H", "4H"), QuickChance(1)
    picks = Counter(ENGINE.random_move(state, 0, chance) for _ in range(3000))
    assert set(picks) == set(ENGINE.moves(state, 0))
    assert all(420 < count < 580 for count in picks.values())


def test_the_shadow_leads_every_round_and_seat_one_follows():
    state, opening = start(3, shadow=True, match="wins", target=3)
    assert (len(state.cycle), ENGINE.waiting(state)) == (1, (0,))
    happened = opening + [event for turn in random_turns(state) for event in turn]
    leaders = [began.leader for began in only(events.RoundBegan, happened)]
    assert len(leaders) >= 3
    assert set(leaders) == {3}


def test_a_shadow_that_ends_a_draw_leads_the_replay():
    state = arrange("5H", "5C", "8C", deck="2H 2D 2C 8D 9S", shadow=True)
    play(state, "5H", "5C", "8C")
    assert (state.leader, state.cycle) == (3, list(cards("9S")))
    assert ENGINE.waiting(state) == (0,)


def test_a_random_seat_leads_and_each_round_is_dealt_afresh_one_seat_on():
    assert {start(5, seed)[0].turn for seed in range(40)} == set(range(5))
    state, _ = start(3, match="wins", target=3)
    leaders = [state.turn]
    for happened in random_turns(state):
        if only(events.RoundBegan, happened):
            leaders.append(state.turn)
            assert (len(state.foes), len(state.deck), state.corners) == (18, 24, [()] * 3)
    assert len(leaders) >= 3
    assert leaders == [(leaders[0] + number) % 3 for number in range(len(leaders))]


@pytest.mark.parametrize(("mode", "reminders"), [("solitaire", 1), ("solo", 0), ("battle", 0)])
def test_only_team_solitaire_is_reminded_not_to_talk_and_only_once(mode, reminders):
    state, happened = start(mode=mode, match="wins")
    happened += [event for turn in random_turns(state) for event in turn]
    assert len(only(events.Hushed, happened)) == reminders


@pytest.mark.parametrize("text", ["2H", "random 2H"])
def test_every_move_shows_its_player_a_new_card_so_none_can_be_undone(text):
    happened = play(arrange("2H", "3H", "4H"), text)
    assert any(event.seen_by(0) and event.reveals_to(0) for event in happened)


def test_a_queued_move_waits_through_other_turns_and_is_played_if_legal():
    state = arrange("2H", "3H", "4H 9S")
    scope = ENGINE.order_scope(state, 2)
    assert ENGINE.order_offer(state, 2, ()).parts == ("4H", "9S", "random")
    assert ENGINE.order_offer(state, 2, ("random",)).parts == ("4H", "9S")
    play(state, "2H", "3H")
    assert ENGINE.order_scope(state, 2) == scope
    assert ENGINE.notation(ENGINE.obey(state, 2, ("9S",))) == "9S"
    assert ENGINE.notation(ENGINE.obey(state, 2, ("random", "4H"))) == "random 4H"
    assert ENGINE.obey(state, 2, ("10S",)) is None


def test_a_queued_move_lapses_with_the_round_and_an_empty_hand_has_none():
    state = arrange("2H", "3H", "", foes="QH", match="wins")
    scope = ENGINE.order_scope(state, 0)
    assert ENGINE.order_scope(state, 2) is None
    play(state, "2H", "3H", "random")
    assert ENGINE.order_scope(state, 0) not in (scope, None)


def test_imagined_hands_respect_what_was_seen_to_be_reshuffled():
    state, _ = start(3)
    for _ in range(24):
        play(state, ENGINE.notation(ENGINE.moves(state, state.turn)[0]))
    # All 24 discards have just become the deck, so the other 12 cards are known to be in hands.
    recycled = set(state.deck)
    assert len(recycled) == 24
    for seed in range(10):
        imagined = ENGINE.imagine(ENGINE.view(state, 0), QuickChance(seed))
        assert set(imagined.deck) == recycled
        assert set().union(*imagined.hands) == set(TACTICAL) - recycled

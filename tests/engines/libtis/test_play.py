from collections import Counter

import pytest

from engines.chance import QuickChance
from engines.errors import IllegalMove
from engines.libtis import ENGINE
from engines.libtis.cards import CARD_SUITS, Bonus, Card, Location, Suit
from engines.libtis.events import BonusesRevealed, CardPlayed, RoundBegan, RoundScored
from engines.libtis.moves import Play, Reason
from tests.engines.libtis.tables import play_on, position, start, type_move


def test_the_personalities_have_their_decktet_suits():
    suits = {c.title: " ".join(s.title for s in CARD_SUITS[c]) for c in Card if "ACE" not in c.name}
    assert suits == {
        "Author": "Moons Knots",
        "Painter": "Suns Knots",
        "Savage": "Leaves Wyrms",
        "Sailor": "Waves Leaves",
        "Soldier": "Wyrms Knots",
        "Lunatic": "Moons Waves",
        "Penitent": "Suns Wyrms",
        "Diplomat": "Moons Suns",
        "Merchant": "Leaves Knots",
        "Watchman": "Moons Wyrms Knots",
        "Light Keeper": "Suns Waves Knots",
        "Consul": "Moons Waves Knots",
        "Huntress": "Moons",
        "Bard": "Suns",
    }


@pytest.mark.parametrize(("players", "cards", "cubes"), [(3, 5, 13), (4, 5, 13), (5, 4, 10)])
def test_three_rounds_each_begun_one_seat_on(players, cards, cubes):
    state, events = start(players)
    assert [len(hand) for hand in state.hands] == [cards] * players
    assert state.supply == [cubes] * players
    first = state.turn
    events += play_on(state, 3 * cards * players)
    assert ENGINE.waiting(state) == ()
    seats = [event.seat for event in events if isinstance(event, CardPlayed)]
    turns = range(cards * players)
    assert seats == [(first + done + turn) % players for done in range(3) for turn in turns]
    assert events[-1] == BonusesRevealed(tuple(state.bonuses))


def test_any_seat_may_be_drawn_to_start():
    assert {start(5, seed)[0].turn for seed in range(40)} == {0, 1, 2, 3, 4}


def test_cubes_stay_between_rounds_and_chips_never_run_out():
    state = position("ace-of-moons", cave=(1, 1, 1, 1), darkness=(1, 1, 1, 1))
    state.hands[1:] = [()] * 3
    for held in state.chips:
        held[Suit.WYRMS] = 5
    events = type_move(state, "moons forest")
    assert [type(event) for event in events if event.seen_by(None)] == [
        CardPlayed,
        RoundScored,
        RoundBegan,
    ]
    assert state.chips == [[1, 0, 0, 0, 7, 0]] + [[0, 0, 0, 0, 7, 0]] * 3
    assert state.cubes[0] == [0, 0, 1, 0, 1, 1, 0, 0]


def test_a_cube_may_move_while_the_supply_lasts_and_from_anywhere():
    state = position("ace-of-moons bard", supply=5, sea=(2,))
    type_move(state, "moons to forest from sea")
    assert (state.supply[0], state.cubes[0]) == (5, [0, 0, 1, 0, 0, 0, 0, 1])


def test_each_source_counts_once_and_random_moves_are_uniform():
    state = position("ace-of-moons", forest=(3,), sea=(5,))
    expected = {
        "Ace of Moons to Mountain",
        "Ace of Moons to Mountain from Forest",
        "Ace of Moons to Mountain from Sea",
        "Ace of Moons to Forest",
        "Ace of Moons to Forest from Sea",
    }
    assert sorted(map(ENGINE.notation, ENGINE.moves(state, 0))) == sorted(expected)
    chance = QuickChance(1)
    drawn = Counter(ENGINE.notation(ENGINE.random_move(state, 0, chance)) for _ in range(5000))
    assert set(drawn) == expected
    assert all(900 < count < 1100 for count in drawn.values())


@pytest.mark.parametrize(
    ("supply", "text", "reason"),
    [
        (5, "Bard to Desert", Reason.NOT_IN_HAND),
        (5, "Author to Sea", Reason.NO_SHARED_SUIT),
        (5, "Author to Forest from Forest", Reason.SAME_LOCATION),
        (5, "Author to Forest from Cave", Reason.NO_CUBE_THERE),
        (0, "Author to Market from supply", Reason.SUPPLY_EMPTY),
        (0, "Author to Forest", Reason.SAME_LOCATION),
        (0, "Bard to Desert", Reason.NOT_IN_HAND),
        (5, "Bard", Reason.NOT_IN_HAND),
        (5, "Sea", Reason.NO_SHARED_SUIT),
        (5, "keep Pact", Reason.NO_DRAFT),
    ],
)
def test_a_refusal_names_the_rule(supply, text, reason):
    with pytest.raises(IllegalMove) as refused:
        type_move(position("author", supply, forest=(2,)), text)
    assert refused.value.reason is reason


def test_the_source_is_asked_for_only_when_there_is_a_choice():
    state = position("author", forest=(1,))
    assert ENGINE.offer(state, 0, ("author", "forest")) is None
    assert ENGINE.offer(state, 0, ("author", "market")).parts == ("supply", "forest")


def test_a_last_card_with_every_cube_in_one_place_is_forced():
    state = position("huntress", supply=0, forest=(13,))
    assert ENGINE.offer(state, 0, ("huntress",)).parts == ("mountain",)
    assert ENGINE.forced(state, 0) == Play(Card.HUNTRESS, Location.MOUNTAIN, Location.FOREST)
    assert ENGINE.forced(position("huntress"), 0) is None


def test_quickstart_has_no_bonus_cards():
    state, _ = start(variant="quickstart")
    play_on(state, 45)
    assert state.bonuses == [None] * 3
    assert [parts["bonus"] for parts in ENGINE.result(state).breakdown] == [0, 0, 0]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_draft_goes_left_from_the_third_player(players):
    state, _ = start(players, variant="advanced")
    pile = set(Bonus) - {state.set_aside}
    for step in range(players):
        seat = (state.starter + 2 + step) % players
        assert ENGINE.waiting(state) == (seat,)
        assert ENGINE.view(state, seat).hand
        assert {move.bonus for move in ENGINE.moves(state, seat)} == pile
        type_move(state, pile.pop().title)
    assert ENGINE.waiting(state) == (state.starter,)
    assert ENGINE.offer(state, state.starter, ()).kind == "card"


def test_the_draft_refuses_a_card_play_and_the_card_set_aside():
    state, _ = start(variant="advanced")
    card = state.hands[state.turn][0].title
    for text, reason in (
        (f"{card} to Window", Reason.DRAFT_FIRST),
        (card, Reason.DRAFT_FIRST),
        (state.set_aside.title, Reason.NOT_ON_OFFER),
    ):
        with pytest.raises(IllegalMove) as refused:
            type_move(state, text)
        assert refused.value.reason is reason


def test_a_drafter_imagines_later_picks_among_the_cards_passed_on():
    state, _ = start(variant="advanced")
    play_on(state, 1)
    seat = state.turn
    pile = {move.bonus for move in ENGINE.moves(state, seat)}
    play_on(state, 2)
    chance = QuickChance(0)
    guesses = [ENGINE.imagine(ENGINE.view(state, seat), chance).bonuses for _ in range(60)]
    assert {guess[(seat + 1) % 3] for guess in guesses} == pile - {state.bonuses[seat]}
    assert {guess[seat - 1] for guess in guesses} == set(Bonus) - pile


def test_a_queued_move_is_played_only_while_it_is_legal():
    state = position("author bard", forest=(1,))
    order = ("author", "market", "forest")
    assert ENGINE.obey(state, 0, order) == Play(Card.AUTHOR, Location.MARKET, Location.FOREST)
    assert ENGINE.obey(position("author bard"), 0, order) is None
    assert ENGINE.obey(position("bard", forest=(1,)), 0, order) is None


def test_a_queued_move_belongs_to_its_round():
    state, _ = start(variant="advanced")
    seat = state.starter
    assert ENGINE.order_scope(state, seat) is None
    play_on(state, 3)
    scope = ENGINE.order_scope(state, seat)
    play_on(state, 12)
    assert ENGINE.order_scope(state, seat) == scope is not None
    play_on(state, 1)
    assert ENGINE.order_scope(state, seat) is None
    play_on(state, 2)
    assert ENGINE.order_scope(state, seat) not in (None, scope)

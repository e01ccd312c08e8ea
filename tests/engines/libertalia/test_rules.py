"""Set-up, the order of a day, booty and scoring."""

import pytest

from engines.chance import KeyedChance, QuickChance
from engines.codec import dump_state, load_state
from engines.contract import Setup
from engines.errors import IllegalMove, NotYourTurn
from engines.libertalia import ENGINE
from engines.libertalia.events import Boarded, CampaignBegan
from engines.libertalia.moves import Reason
from engines.libertalia.state import Ask, influence
from tests.engines.libertalia.scene import TOPMAN, TREASURER, Scene, last_day
from tests.kits.libertalia import conserved


def start(players, secret="rules", powers="standard"):
    chance = KeyedChance(secret)
    options = ENGINE.options_type(powers=powers)
    return *ENGINE.start(options, [Setup()] * players, chance), chance


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_set_up(players):
    state, _, _ = start(players)
    assert [len(tiles) for tiles in state.spoils] == [players] * 6
    assert len(state.bag) == 50 - 6 * players
    assert len({pirate.colour for pirate in state.pirates}) == players
    for pirate in state.pirates:
        assert (len(pirate.hand), pirate.hand, pirate.doubloons) == (9, state.pirates[0].hand, 10)


def test_influence():
    yellow = "".join(str(influence(rank, 0)) for rank in range(1, 31))
    assert yellow == "123456612345561234456123345612"
    assert [influence(7, colour) for colour in range(6)] == [6, 1, 2, 3, 4, 5]


def test_more_influence_stands_higher_and_picks_first():
    scene = Scene(3).board(7, 7, 7)
    assert (scene.ship, scene.asked) == ([(1, 7), (2, 7), (0, 7)], (Ask.TAKE, 0))


def test_all_are_asked_at_sunrise_and_may_change_until_the_last_has_chosen():
    scene = Scene(3)
    assert scene.state.waiting == (0, 1, 2)
    scene.move(1, "barkeep")
    scene.move(0, "cook")
    assert (scene.state.waiting, ENGINE.revising(scene.state)) == ((2,), (0, 1))
    assert not any(event.seen_by(None) for event in scene.move(1, "topman"))
    scene.move(2, "treasurer")
    assert (scene.ship, ENGINE.revising(scene.state)) == ([(1, 16), (0, 18), (2, 23)], ())
    assert 7 in scene.pirates[1].hand
    with pytest.raises(NotYourTurn):
        scene.move(1, "play barkeep")


def test_a_saber_can_hit_a_character_that_has_just_gone_ashore():
    scene = Scene(today="saber chest").day(TOPMAN, TREASURER, then=["chest"])
    assert (scene.discards, scene.booty) == ([[], [23]], ["saber", "chest"])


def test_a_saber_reaches_both_neighbours_and_nobody_else():
    scene = Scene(4, today="saber", dens=[[2], [3], [4], [9]]).board(TREASURER, 16, 16, 16)
    assert scene.answer("saber").options_now == ["strike p2 3 Beggar", "strike p4 9 Carpenter"]
    with pytest.raises(IllegalMove) as refusal:
        scene.answer("p3 4")
    assert refusal.value.reason is Reason.NOT_ADJACENT


def test_with_two_players_the_opponent_is_the_one_neighbour():
    scene = Scene(today="saber", dens=[[2], [3]]).board(TREASURER, TOPMAN).answer("saber")
    assert scene.options_now == ["strike p2 3 Beggar"]


def test_a_saber_with_no_target_asks_nothing():
    scene = Scene(today="saber goods").board(TREASURER, TOPMAN).answer("saber")
    assert scene.asked == (Ask.TAKE, 1)


def test_an_officer_discards_its_taker_before_night_and_stays_in_the_booty():
    scene = Scene(today="officer officer").day(7, TOPMAN)
    assert (scene.discards, scene.purses) == ([[7], [16]], [10, 10])
    assert scene.booty == ["officer", "officer"]


@pytest.mark.parametrize(
    ("booty", "worth"),
    [
        ("chest", 5),
        ("jewel", 3),
        ("goods", 1),
        ("relic", -3),
        ("saber officer", 0),
        ("map map", 0),
        ("map " * 3, 12),
        ("map " * 5, 12),
        ("map " * 6, 24),
    ],
)
def test_what_booty_is_worth(booty, worth):
    assert last_day(booty=[booty])[0] == 10 + worth


def test_a_fortune_is_summed_first_and_then_floored():
    # 2 - 8 + 10 is 4, though the purse alone could not pay the Quartermaster.
    assert last_day(purses=[2, 2], dens=[[26], [26]], booty=["chest chest", "goods"]) == [4, 0]


def test_a_new_campaign_keeps_the_hand_and_resets_the_rest():
    scene = Scene(day=6, purses=[30], dens=[[7]], discards=[[2]], booty=["chest"])
    scene.state.undealt = (20, 21, 22, 23, 24, 25)
    scene.pirates[0].hand, scene.pirates[1].hand = [5, 8, 9, 10, 11], [5, 12]
    scene.day(5, 5)
    assert [pirate.hand for pirate in scene.pirates] == [
        [8, 9, 10, 11, 20, 21, 22, 23, 24, 25],
        [12, 20, 21, 22, 23, 24, 25],
    ]
    assert (scene.purses, scene.booty) == ([10, 10], ["", ""])
    assert scene.dens == scene.discards == [[], []]
    assert (scene.state.campaign, scene.state.day, len(scene.state.bag)) == (2, 1, 38)
    assert scene.pirates[0].score == 30 + 1 + 5


def test_a_tie_is_a_shared_win():
    result = ENGINE.result(Scene(3, day=6, campaign=3, purses=[12, 9, 12]).day(5, 5, 5).state)
    assert (result.winners, result.places) == ((0, 2), (1, 3, 1))


def test_a_gunner_with_more_targets_than_a_menu_holds_picks_a_den_first():
    scene = Scene(6, dens=[[2, 3, 4, 6, 9]] * 6).board(15, 16, 16, 16, 16, 16)
    assert ENGINE.offer(scene.state, 0, ()).parts == ("p1", "p2", "p3", "p4", "p5", "p6")
    assert list(ENGINE.walk(scene.state, 0)) == ENGINE.moves(scene.state, 0)
    assert len(scene.options_now) == 30


def test_random_games_account_for_everything_and_resume_at_every_question():
    asked = set()
    for game in range(30):
        powers = ("standard", "printed")[game % 2]
        state, events, chance = start(2 + game % 5, str(game), powers)
        player = QuickChance(game)
        while state.waiting:
            if state.ask not in (Ask.PLAY, Ask.TAKE):
                restored = load_state(ENGINE, dump_state(ENGINE, state))
                assert restored == state
                state = restored
            asked.add(state.ask)
            seat = player.pick(state.waiting)
            events += ENGINE.apply(state, seat, ENGINE.random_move(state, seat, player), chance)
            conserved(state)
        deals = [event.ranks for event in events if isinstance(event, CampaignBegan)]
        assert [len(deal) for deal in deals] == [9, 6, 6]
        assert len(set().union(*deals)) == 21
        assert sum(isinstance(event, Boarded) for event in events) == 18
    assert asked == set(Ask)

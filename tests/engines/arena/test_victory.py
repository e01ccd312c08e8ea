"""Section 7: how each mode ends."""

import pytest

from engines.arena import ENGINE
from engines.arena.events import CoreDropped, GameEnded, TurnEnded
from engines.arena.options import ArenaOptions
from engines.arena.reasons import Reason
from engines.arena.state import Ending
from engines.arena.terrain import Facing
from tests.engines.arena.field import Field, duel

SQUARE = (10, 10), (18, 10), (10, 26), (18, 26)


def test_the_last_crux_standing_wins_at_once():
    field = duel("Gun").set(1, health=5, shields=0).do("attack", 4, 1, 1)
    assert (field.result.winners, field.result.scores) == ((0,), (1, 0))
    assert [type(event) for event in field.events[-2:]] == [GameEnded, TurnEnded]


def test_a_crux_that_has_not_deployed_is_alive():
    field = Field(players=3).each("deploy 6,10", "deploy 6,16", "delay")
    field.arm(0, "Gun").set(1, health=5, shields=0).do("attack p2", 4, 1, 1)
    assert field.do("end").seat == 2


@pytest.mark.parametrize(("tournament", "winners"), [(False, ()), (True, (0,))])
def test_a_meltdown_that_takes_the_last_enemy_too(tournament, winners):
    field = duel(tournament=tournament).set(0, health=50, shields=0).set(1, health=20).do("end", 1)
    assert (field.result.winners, field.result.places) == (winners, (1, 1 + tournament))


def test_ones_own_blast_is_a_draw_even_in_a_tournament():
    field = duel("Lob", gap=0, tournament=True).set(0, health=5, shields=0)
    assert field.set(1, health=5, shields=0).do("attack", 4, 1, 1).result.winners == ()


def test_the_last_to_damage_a_crux_is_credited():
    field = duel("Gun").set(1, health=10, shields=0).do("attack", 4, 1, 1).do("pass")
    assert field.do("end", 2).result.scores == (1, 0)


def test_teammates_share_an_edge_that_the_other_team_may_not_use():
    field = Field(players=4, teams=True).do("deploy 3,18")
    field.refused("deploy 3,10", Reason.OUTSIDE_ZONE)
    assert field.do("deploy 18,3").refused("deploy 18,33", Reason.OUTSIDE_ZONE)["edges"] == ("w",)
    assert field.do("deploy 5,2").cruxes[2].edge is Facing.W


def test_a_team_shares_its_victory_with_its_fallen():
    field = Field(*SQUARE, teams=True).arm(0, "Gun").set(1, health=5, shields=0)
    for seat in (2, 3):
        field.set(seat, health=0, at=None, fell=0)
    result = field.do("attack p2", 4, 1, 1).result
    assert (result.winners, result.places, result.teams) == ((0, 2), (1, 3, 1, 3), (0, 1, 0, 1))


def test_a_teammate_is_no_target_and_no_kill():
    field = Field((10, 10), (18, 10), (18, 12), (30, 30), teams=True).arm(0, "Lob")
    field.refused("attack p3", Reason.FRIENDLY_TARGET)
    field.set(2, health=5, shields=0).do("attack p2", 4, 1, 1)
    assert (field.cruxes[2].alive, field.cruxes[0].kills) == (False, 0)


@pytest.mark.parametrize(
    ("first", "winners"),
    [
        ({"victory_points": 1, "kills": -1}, (0,)),
        ({"kills": 1, "health": 30}, (0,)),
        ({"health": 99, "shields": 60}, (1,)),
        ({"shields": 49}, (1,)),
        ({}, (0, 1)),
    ],
)
def test_the_tie_breakers_at_a_round_limit(first, winners):
    assert duel(rounds=2).set(0, **first).each("end", "end").result.winners == winners


def test_tie_breakers_are_summed_by_team():
    field = (
        Field(*SQUARE, teams=True, rounds=2).set(0, health=40).set(1, health=75).set(3, health=75)
    )
    assert field.each(*["end"] * 4).result.winners == (1, 3)


def test_when_time_is_called_the_round_is_finished():
    field = duel(minutes=60)
    assert ENGINE.time_limit(field.battle.options) == 60
    assert ENGINE.call_time(field.state)
    assert field.do("end").seat == 1
    assert field.do("end").battle.ending is Ending.TIME_LIMIT


def test_ten_quiet_rounds_or_the_hundredth_end_the_game():
    field = duel("Gun").do("attack", 4, 1, 1).do("pass").each(*["end"] * 21)
    assert (field.do("end").battle.ending, field.battle.round) == (Ending.STALEMATE, 12)
    field = duel()
    field.battle.round = field.battle.eventful = 100
    assert field.each("end", "end").battle.ending is Ending.ROUND_LIMIT


def test_five_turns_on_the_hill_win():
    field = Field((18, 15), (18, 22), mode="hill").unlock().each(*["end"] * 9)
    assert (field.result.winners, field.result.scores) == ((0,), (5, 0))


def test_a_contested_hill_scores_and_a_team_adds_its_points():
    assert Field((18, 15), (18, 21), mode="hill").unlock().do("end").cruxes[0].victory_points
    field = Field((18, 16), (5, 5), (18, 20), (30, 5), mode="hill", teams=True)
    assert field.unlock().each(*["end"] * 9).result.winners == (0, 2)


def test_the_core_is_picked_up_and_carried_to_an_opponents_edge():
    field = Field((15, 18), (30, 5), mode="flag").unlock()
    assert field.refused("interact", Reason.CORE_TOO_FAR) == {"over": 1}
    field.each("move 16,18", "interact", "end").refused("interact", Reason.NO_CORE)
    field.set(0, at=(3, 18)).do("move 1,18").set(0, at=(30, 18))
    field.each("move 34,18", "end", "move 35,18")
    assert (field.battle.ending, field.result.winners) == (Ending.FLAG, (0,))


def test_the_core_drops_where_its_carrier_is_destroyed():
    field = Field((16, 18), (24, 18), (5, 5), mode="flag").arm(1, "Gun")
    field.unlock().each("interact", "end")
    field.set(0, health=5, shields=0).do("attack p1", 4, 1, 1)
    assert field.told(CoreDropped) == [CoreDropped(0, (16, 18))]


@pytest.mark.parametrize("mode", ["hill", "flag"])
def test_the_last_side_alive_wins_every_mode(mode):
    field = duel("Gun", mode=mode).set(1, health=5, shields=0, victory_points=4)
    assert field.do("attack", 4, 1, 1).result.winners == (0,)


def test_each_of_at_most_four_sides_in_flag_has_its_own_edge():
    assert ENGINE.player_counts(ArenaOptions(mode="flag")) == (2, 3, 4)
    assert ENGINE.player_counts(ArenaOptions(mode="flag", teams=True)) == (4, 6)
    Field(mode="flag").do("deploy 3,18").refused("deploy 3,10", Reason.OUTSIDE_ZONE)


def test_free_turning_cannot_make_a_turn_endless():
    field = duel().each(*["face n"] * 8)
    assert field.refused("face s", Reason.TOO_MANY_TURNINGS) == {"limit": 8}
    assert field.each("end", "face s").cruxes[1].facing is Facing.S

"""The scripted player, and the levels that are built on it."""

from collections import Counter

import pytest

from engines.arena import ENGINE
from engines.arena.events import Cover
from engines.arena.maps import crater, wall
from engines.arena.objectives import zones_held
from engines.arena.options import ArenaOptions
from engines.arena.pilot import choose
from engines.arena.sight import sight_between
from engines.arena.state import Ending
from engines.arena.tactics import TACTICS, SteadyDice
from engines.chance import QuickChance
from engines.contract import Setup
from engines.levels import Level
from referee.records.simulation import computer, play_game
from tests.engines.arena.field import Field, duel


def fly(field, turns=1):
    """The scripted player takes seat 0's turns, and the others do nothing. Returns its moves."""
    chance, made, last = QuickChance(0), [], field.battle.round + turns - 1
    while ENGINE.waiting(field.state) and (field.battle.round, field.battle.active) <= (last, 0):
        if field.seat:
            field.do("end" if field.seat == field.battle.active else "pass")
        else:
            made.append(choose(ENGINE.view(field.state, 0)))
            ENGINE.apply(field.state, 0, made[-1], chance)
    return [ENGINE.notation(move) for move in made]


def test_it_arms_itself_at_a_node_and_then_shoots():
    field = duel(nodes=[(10, 16)])
    assert fly(field)[1:] == ["equip all", "attack Gun p2"]


def test_it_fires_both_guns_rather_than_move():
    assert fly(duel("Gun", "Pair", gap=10)) == ["attack Gun p2", "attack Pair p2"]


@pytest.mark.parametrize("piece", [crater(8, 14, 2), wall(9, 12, 10, 16)])
def test_it_takes_cover_with_a_point_to_spare(piece):
    field = duel("Pair", pieces=[piece]).arm(1, "Chain")
    assert "attack Pair p2" in fly(field)
    assert sight_between(field.battle, (18, 10), field.cruxes[0].at).cover is not Cover.NONE


def test_it_hunts_down_an_enemy_that_hides():
    field = duel("Sword", gap=18, pieces=[wall(20, 3, 21, 20)])
    fly(field, turns=5)
    assert field.vitals(1) < (50, 100)


def test_it_keeps_a_repair_until_it_is_hurt():
    assert "play Patch" not in fly(duel().give(0, "Patch").set(0, health=95))
    assert "play Patch" in fly(duel().give(0, "Patch").set(0, health=30))


def test_it_takes_a_gate_to_a_distant_enemy():
    field = Field((4, 4), (32, 32), fixtures={"gates": ((7, 3), (29, 33))}).arm(0, "Sword")
    fly(field)
    assert field.cruxes[0].at[0] > 20


def test_it_lays_a_mine_only_where_an_enemy_must_pass_it():
    assert any(move.startswith("play Mine") for move in fly(duel().give(0, "Mine")))
    assert not any("Mine" in move for move in fly(duel(gap=22).give(0, "Mine").set(0, at=(2, 30))))


def test_it_does_not_walk_past_a_mine_for_little():
    field = duel("Gun", "Pair", "Sidearm", nodes=[(10, 17)]).give(1, "Mine")
    fly(field.each("end", "play mine 12,13", "end"))
    assert field.vitals(0) == (50, 100)


def test_it_wakes_a_node_that_it_touches_and_locks_one_that_an_enemy_needs():
    field = duel(nodes=[(10, 12), (22, 10)]).give(0, "Rouse", "Jam")
    field.battle.wakes = (4, 0)
    assert {"play Rouse 10,12", "draw", "play Jam 22,10"} <= set(fly(field))


def test_it_looks_for_another_weapon_rather_than_fire_one_that_does_nothing():
    field = duel("Zapper", nodes=[(4, 22)]).arm(1, "Rubber")
    assert not any("Zapper" in move for move in fly(field, turns=2))
    assert field.vitals(1) < (50, 100) or "Gun" in field.cruxes[0].equipped


def test_it_does_not_shell_its_own_side():
    field = Field((10, 10), (18, 10), (18, 12), (30, 30), teams=True).arm(0, "Lob").arm(1, "Slab")
    fly(field)
    assert field.vitals(2) == (50, 100)


def test_it_takes_the_hill_and_stays_there():
    field = Field((5, 18), (34, 34), mode="hill", nodes=[(18, 10)]).arm(0, "Gun")
    fly(field.unlock(), turns=6)
    assert zones_held(field.battle, 0, field.cruxes[0].at)
    assert (field.battle.ending, field.result.winners) == (Ending.HILL, (0,))


def test_it_carries_the_core_off_even_from_under_an_enemy():
    field = Field((5, 18), (18, 18), mode="flag")
    fly(field, turns=6)
    assert (field.battle.ending, field.result.winners) == (Ending.FLAG, (0,))


@pytest.mark.parametrize(
    ("players", "options"),
    [(2, {"map": "citadel"}), (3, {"mode": "hill"}), (4, {"mode": "flag", "teams": True})],
)
def test_scripted_players_fight_a_game_to_its_end(players, options):
    chance = QuickChance(players)
    state, _ = ENGINE.start(ArenaOptions(**options), [Setup()] * players, chance)
    while waiting := ENGINE.waiting(state):
        ENGINE.apply(state, waiting[0], choose(ENGINE.view(state, waiting[0])), chance)
    assert state.battle.ending not in (Ending.STALEMATE, Ending.ROUND_LIMIT)


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_a_computer_beats_a_random_player(level):
    seats = [computer(ENGINE, level), ENGINE.random_move]
    games = [play_game(ENGINE, ArenaOptions(), seats, f"{level}{game}") for game in range(3)]
    assert [game.result.winners for game in games] == [(0,)] * 3


def test_a_position_is_worth_more_with_health_arms_or_the_objective():
    def worth(field):
        return TACTICS.worths(field.state, Level.HARD)[0]

    assert worth(duel()) == pytest.approx(0.5)
    assert worth(duel().set(1, shields=0)) > 0.5
    assert worth(duel("Gun")) > 0.5
    assert worth(duel(mode="hill").set(1, victory_points=3)) < 0.5
    assert worth(Field((16, 18), (20, 18), mode="flag").unlock().do("interact")) > 0.5
    assert worth(duel("Gun").set(1, health=5, shields=0).do("attack", 6, 6, 6)) == 1


def test_the_dice_of_a_playout_are_steady_but_fair():
    dice = SteadyDice(0)
    assert sorted(dice.roll(6) for _ in range(6)) == [1, 2, 3, 4, 5, 6]
    firsts = Counter(SteadyDice(seed).roll(6) for seed in range(600))
    assert all(70 < firsts[face] < 130 for face in range(1, 7))

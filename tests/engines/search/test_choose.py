"""What holds for the computer players of every game."""

from itertools import count

import pytest

from engines.chance import QuickChance
from engines.levels import Level
from engines.registry import engine_for, game_names
from engines.search import choose, tactics_for
from tests.games import matches, sample
from tests.kits import kit_for

pytestmark = pytest.mark.parametrize("game", game_names())


def chosen(game, state, seat, level, playouts=0, seed=1, **more):
    effort = playouts / tactics_for(game).playouts.get(level, 1)
    return choose(
        game, engine_for(game).view(state, seat), seat, level, seed, effort=effort, **more
    )


def assert_legal(step, text):
    engine = step.match.engine
    state = engine.copy(step.state)
    engine.apply(state, step.seat, engine.parse(state, step.seat, text), step.chance())


@pytest.mark.parametrize("level", [Level.RANDOM, Level.EASY, Level.NORMAL])
def test_every_sort_of_decision_gets_a_legal_move_without_search(game, level):
    for step in sample(game, 40):
        assert_legal(step, chosen(game, step.state, step.seat, level))


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_a_search_gives_a_legal_move_up_to_the_last_of_a_game(game, level):
    for step in [*sample(game, 8), *(match.steps[-1] for match in matches(game))]:
        assert_legal(step, chosen(game, step.state, step.seat, level, playouts=10))


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL, Level.HARD])
def test_the_choice_does_not_change_with_what_the_seat_may_not_know(game, level):
    chance = QuickChance(2)
    for step in sample(game, 6):
        disguised = kit_for(game).disguise(step.state, step.seat, chance)
        seen = chosen(game, step.state, step.seat, level, playouts=15)
        assert chosen(game, disguised, step.seat, level, playouts=15) == seen, step


def test_thinking_leaves_the_view_as_it_was(game):
    engine = engine_for(game)
    for step in sample(game, 3):
        view = engine.view(step.state, step.seat)
        choose(game, view, step.seat, Level.NORMAL, 1, effort=0.3)
        assert view == engine.view(step.state, step.seat)


def test_a_huge_budget_ends_when_the_time_is_up(game):
    step, looks = matches(game)[0].steps[2], count()
    move = chosen(game, step.state, step.seat, Level.HARD, 10**9, time_used=lambda: next(looks) / 9)
    assert_legal(step, move)
    assert next(looks) <= 11


def test_the_playout_policy_makes_only_legal_moves(game):
    # Playouts skip the check, so an illegal move there would go unnoticed.
    engine, tactics, chance = engine_for(game), tactics_for(game), QuickChance(3)
    for match in matches(game):
        state = engine.copy(match.steps[0].state)
        for _ in range(120):
            if waiting := engine.waiting(state):
                engine.apply(state, waiting[0], tactics.policy(state, waiting[0], chance), chance)
        kit_for(game).conserved(state)


def test_a_playout_makes_the_same_game_as_the_checked_path(game):
    engine = engine_for(game)
    for match in matches(game):
        state, _, chance = match.start()
        for step in match.steps:
            engine.play(state, step.seat, step.move, chance, events := [])
            assert events == step.events, step
        assert state == match.end


def test_every_move_that_the_search_tries_is_legal(game):
    tactics, chance = tactics_for(game), QuickChance(4)
    for step in sample(game, 25):
        state, seat = step.state, step.seat
        if seat in step.match.engine.waiting(state):
            shortlist = tactics.shortlist(state, seat, Level.HARD, chance)
            for move in (*shortlist, *tactics.replies(state, seat, chance)):
                step.match.engine.check(state, seat, move)

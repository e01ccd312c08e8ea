"""The search itself, on a game that teaches it nothing."""

import pytest

from engines.chance import QuickChance
from engines.levels import Level
from engines.registry import engine_for
from engines.search.race import Budget, race
from engines.search.tactics import Tactics, winning_chance
from referee.simulation import play_game
from tests.games import matches

LIMBO = engine_for("limbo")


class Lottery(Tactics):
    """A move is a number, and is worth that much plus a great deal of luck."""

    def __init__(self):
        super().__init__(LIMBO)
        self.tried = []

    def playout(self, state, seat, move, level, chance):
        self.tried.append(move)
        return move + 1000 * chance.random()


def run(moves, playouts):
    tactics, view = Lottery(), LIMBO.view(matches("limbo")[0].steps[0].state, 0)
    budget = Budget(playouts, lambda: 0.0)
    return race(tactics, view, 0, Level.NORMAL, moves, budget, QuickChance(0)), tactics.tried


def test_moves_share_their_luck_so_a_small_edge_shows():
    assert run([3, 1, 4, 8, 5, 2, 6, 7], playouts=48)[0] == 8


def test_the_budget_goes_to_the_best_moves():
    _, tried = run([3, 1, 4, 8, 5, 2, 6, 7], playouts=240)
    assert len(tried) == 240
    # Three stages of 80 playouts, shared by eight moves, then four, then two.
    assert [tried.count(move) for move in range(1, 9)] == [10, 10, 10, 10, 30, 30, 70, 70]


@pytest.mark.parametrize(("moves", "playouts"), [([1, 2], 0), ([1], 100)])
def test_with_no_budget_or_no_choice_the_first_move_is_made_at_once(moves, playouts):
    assert run(moves, playouts) == (1, [])


def test_a_game_with_no_tactics_of_its_own_can_still_be_searched():
    tactics = Tactics(LIMBO)

    def plain(state, seat, chance):
        moves, budget = tactics.shortlist(state, seat, chance), Budget(10, lambda: 0.0)
        return race(tactics, LIMBO.view(state, seat), seat, Level.NORMAL, moves, budget, chance)

    seats = [plain, LIMBO.random_move, LIMBO.random_move]
    assert play_game(LIMBO, LIMBO.options_type(), seats, "plain").result.winners


def test_level_sides_have_equal_chances_and_a_huge_lead_does_not_overflow():
    assert winning_chance([7, 7, 7, 7], 2, spread=3) == 0.25
    assert winning_chance([10**6, 0], 0, spread=1) == 1

"""The search itself, on a game that teaches it nothing."""

import pytest

from engines.chance import QuickChance
from engines.levels import Level
from engines.registry import engine_for
from engines.search import race as races
from engines.search.race import Budget, race
from engines.search.tactics import Tactics, winning_chances
from referee.records.simulation import play_game

LIMBO = engine_for("limbo")


class Story:
    """A toy engine, whose state is the moves made so far with the luck that came with each."""

    def __init__(self, movers):
        self.movers = movers
        self.tried = []

    def imagine(self, view, chance):
        return []

    copy = staticmethod(list.copy)

    def waiting(self, state):
        return self.movers[len(state) : len(state) + 1]

    def play(self, state, seat, move, chance, events):
        self.tried.append(move)
        state.append((move, chance.random()))


class Lottery(Tactics):
    """A move is a number, and is worth that much plus a great deal of luck."""

    def worths(self, state, level):
        ((move, luck),) = state
        return [move + 1000 * luck]


class Trap(Tactics):
    """The bait wins against the rival's habit, and loses to the rival's best reply."""

    def policy(self, state, seat, chance):
        return "habit"

    def worths(self, state, level):
        (first, _), (reply, _) = state
        own = 0.5 if first == "sound" else float(reply == "habit")
        return [own, 1 - own]


class WaryTrap(Trap):
    def replies(self, state, seat, chance):
        return ["habit", "refute"]


def best(tactics, moves, playouts):
    return race(tactics, None, 0, Level.NORMAL, moves, Budget(playouts, lambda: 0), QuickChance(0))


def run(moves, playouts):
    story = Story((0,))
    return best(Lottery(story), moves, playouts), story.tried


def test_searching_replies_sees_through_a_trap():
    assert best(Trap(Story((0, 1))), ["sound", "bait"], 100) == "bait"
    assert best(WaryTrap(Story((0, 1))), ["bait", "sound"], 100) == "sound"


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
        moves, budget = (
            tactics.shortlist(state, seat, Level.NORMAL, chance),
            Budget(10, lambda: 0.0),
        )
        return race(tactics, LIMBO.view(state, seat), seat, Level.NORMAL, moves, budget, chance)

    seats = [plain, LIMBO.random_move, LIMBO.random_move]
    assert play_game(LIMBO, LIMBO.options_type(), seats, "plain").result.winners


def test_level_sides_have_equal_chances_and_a_huge_lead_does_not_overflow():
    assert winning_chances([7, 7, 7, 7], spread=3) == [0.25] * 4
    assert winning_chances([10**6, 0], spread=1) == [1, 0]


class Coins(Tactics):
    """A move is its chance of winning, and no two moves share their luck."""

    stops_early = (Level.HARD,)

    def worths(self, state, level):
        ((move, luck),) = state
        return [float(QuickChance(f"{move} {luck}").random() < move)]


def finish(moves, level, playouts=3000):
    story, budget = Story((0,)), Budget(playouts, lambda: 0)
    return races.run(Coins(story), None, 0, level, moves, budget, QuickChance(0)), story.tried


def test_only_a_level_that_stops_early_leaves_its_budget_unspent_on_a_clear_choice():
    ending, tried = finish([0.2, 0.9, 0.1], Level.HARD)
    assert ending == races.Finish(0.9, None) and len(tried) < 150
    assert len(finish([0.2, 0.9], Level.NORMAL, 300)[1]) == 300


def test_a_move_is_called_close_only_when_the_laps_show_it():
    assert finish([0.999, 0.998], Level.HARD)[0].close in (0.999, 0.998)
    assert finish([0.999, 0.998], Level.HARD, playouts=10)[0].close is None
    assert finish([0.7, 0.5], Level.HARD)[0] == races.Finish(0.7, None)

"""Reviews of a lottery whose odds are known, and what holds for every game's."""

from dataclasses import dataclass, replace
from itertools import pairwise
from types import SimpleNamespace

import pytest

from engines.chance import QuickChance
from engines.contract import Engine, Offer
from engines.limbo.options import LimboOptions
from engines.limbo.prospects import by_lives, by_wins
from engines.limbo.scoring import Match
from engines.registry import catalogue, game_names
from engines.result import Result, shares
from engines.review import chances
from engines.review.decisions import Decision, review
from engines.review.trials import Estimate
from engines.review.work import finish
from referee.records.game_record import Record, RecordedSeat
from referee.records.reviewing import decisions_of, review_of
from tests.games import matches
from tests.kits import kit_for

# By turn: the tickets, of 100, that each door holds.
DOORS = ((5, 5, 5), (40, 0, 0), (0, 0, 0), (0, 20, 0), (5, 5, 5), (0, 0, 10))


@dataclass(slots=True)
class Tickets:
    turn: int = 0
    held: int = 0
    won: bool = False


class Lottery(Engine):
    """Seat 0 opens doors, and then wins as often in 100 as it has tickets."""

    name = "lottery"
    player_counts = start = parse = check = None

    def waiting(self, state):
        return (0,) * (state.turn < len(DOORS))

    def offer(self, state, seat, chosen):
        return None if chosen else Offer("door", ("0", "1", "2"))

    def moves(self, state, seat):
        return [0, 1, 2]

    def notation(self, move):
        return f"door {move}"

    def play(self, state, seat, move, chance, events):
        state.held += DOORS[state.turn][move]
        state.turn += 1
        state.won = chance.below(100) < state.held

    def view(self, state, seat=None):
        return replace(state)

    imagine = copy = view

    def result(self, state):
        return Result((0, 0), ({}, {}), (1, 1), (0 if state.won else 1,))


@pytest.fixture
def lottery(monkeypatch):
    engine = Lottery()
    monkeypatch.setitem(catalogue().games, "lottery", SimpleNamespace(engine=engine, tactics=None))

    def reviewed(*doors):
        state, decisions = Tickets(), []
        for number, door in enumerate(doors, 1):
            decisions.append(Decision(number, replace(state), door))
            engine.play(state, 0, door, QuickChance(0), [])
        return review("lottery", 0, decisions, effort=3)

    return reviewed


def test_mistakes_come_worst_first_with_what_they_cost(lottery):
    found = finish(lottery(0, 1, 2, 0, 1, 2))
    assert [(m.move, m.played, m.better) for m in found.moments] == [
        (2, "door 1", "door 0"),
        (4, "door 0", "door 1"),
    ]
    assert [m.cost for m in found.moments] == pytest.approx([0.4, 0.2], abs=0.08)
    assert (found.best.move, found.best.gain) == (6, pytest.approx(0.1, abs=0.06))


def test_perfect_play_has_no_mistake_and_its_best_move_is_the_weightiest(lottery):
    found = finish(lottery(2, 0, 1, 1, 0, 2))
    assert (found.decisions, found.moments, found.best.move) == (6, (), 2)


def test_no_playout_is_used_twice_and_no_slice_is_long(lottery):
    work, answer, seeds = lottery(0, 1, 2, 0, 1, 2), None, []
    with pytest.raises(StopIteration):
        while piece := work.send(answer):
            assert piece.playouts <= 60
            seeds += [piece.run.args[-2]] * bool(piece.playouts)
            answer = piece.run()
    assert len(set(seeds)) == len(seeds)
    assert {seed.split("/")[0] for seed in seeds} == {"screen", "pick", "confirm", "praise"}


def test_a_difference_that_luck_could_give_is_not_claimed():
    assert not Estimate.of([1, 1, 1, -1, 0, 1, -1, 1]).clears(0.03)
    assert not Estimate.of([0.05] * 4).clears(0.03)
    assert Estimate.of([0.05] * 40).clears(0.03)


def test_turning_points_are_the_sure_swings():
    lead = {0: 0.5, 4: 0.52, 8: 0.9, 12: 0.88, 16: 0.88, 20: 0.3, 24: 0.31}
    sure = {move: [Estimate(p, 0.01), Estimate(1 - p, 0.01)] for move, p in lead.items()}
    assert [(t.since, t.move, t.seat) for t in chances.turning_points(sure)] == [
        (4, 8, 0),
        (16, 20, 1),
    ]
    noisy = {move: [replace(each, error=0.2) for each in sure[move]] for move in sure}
    assert chances.turning_points(noisy) == ()


def test_partners_win_together_and_rivals_share():
    assert shares(Result((0,) * 4, (), (), (1, 3), (0, 1, 0, 1))) == [0, 1, 0, 1]
    assert shares(Result((0,) * 3, (), (), (0, 2))) == [0.5, 0, 0.5]


def test_a_match_is_reckoned_whole_and_not_by_its_round():
    options = LimboOptions(mode="battle", match="wins", target=2)
    one_up = Match(options, 4, ((0, 2, 0, 2),))
    assert by_wins(one_up) == [0.75, 0.25, 0.75, 0.25]
    assert by_wins(one_up, this_round=[0, 1, 0, 1]) == [0.5] * 4
    two_lives_up = Match(LimboOptions(match="lives"), 3, ((0, 2, 2),))
    assert by_lives(two_lives_up)[0] > 1 / 3
    assert by_lives(two_lives_up, left=[3, 1, 1]) == pytest.approx([1 / 3] * 3)


def recorded(match, kind=Record):
    engine = match.engine
    return kind(
        game=engine.name,
        rules_version=engine.rules_version,
        options=match.options.model_dump(mode="json"),
        seats=[RecordedSeat(name="")] * match.players,
        secret=match.secret,
        moves=[engine.notation(step.move) for step in match.steps],
        movers=[step.seat for step in match.steps],
        result=engine.result(match.end),
    )


@pytest.mark.parametrize("game", game_names())
def test_a_review_does_not_change_with_what_the_seat_could_not_know(game):
    match, chance = matches(game)[0], QuickChance(1)
    judged = decisions_of(recorded(match), 0)[:8][-2:]
    last = judged[-1].number
    others = [n for n in range(1, len(match.steps) + 1) if n not in (judged[0].number, last)]

    class Disguised(Record):
        def replay(self):
            for step in super().replay():
                yield replace(step, state=kit_for(game).disguised(step.state, 0, chance))

    def everything_found(record):
        record.automatic[:] = others
        work, answers = review_of(record, 0, 0.002), [None]
        with pytest.raises(StopIteration) as end:
            while True:
                answers.append(work.send(answers[-1]).run())
        return answers, end.value.value

    seen, found = everything_found(recorded(match))
    assert found.decisions
    # The game's end, and so every later card and die, is cut off too.
    cut = recorded(match, Disguised)
    del cut.moves[last:], cut.movers[last:]
    assert everything_found(cut) == (seen, found)


def test_only_a_seats_own_last_word_on_a_real_choice_is_judged():
    match = max(matches("libertalia"), key=lambda match: match.players)
    engine, own = match.engine, [step for step in match.steps if step.seat == 0]
    changed = {a.number + 1 for a, b in pairwise(own) if b.sort[1]}
    forced = {step.number + 1 for step in own if len(engine.moves(step.state, 0)) == 1}
    assert changed and forced
    chosen = [step.number + 1 for step in own if step.number + 1 not in changed | forced]
    record = recorded(match).model_copy(update={"automatic": chosen[:2]})
    assert [decision.number for decision in decisions_of(record, 0)] == chosen[2:]

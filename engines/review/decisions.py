"""A seat's costliest decisions and its best one, each judged from its view at the time.

Every decision is screened, the suspects are searched again to pick the better move, and that move
must then win on fresh playouts, which alone give the cost. So a lucky pick proves nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engines.chance import QuickChance
from engines.levels import Level
from engines.registry import engine_for
from engines.review.trials import Trial
from engines.review.work import Work, step
from engines.search import tactics_for

MOST_MOMENTS = 3
# Less than this is not worth a player's attention, however sure.
LEAST_COST = 0.03
_LEAST_GAIN = 0.01
# The shares of a review's playouts: to screen every decision, and then for each that goes on.
_TO_SCREEN, _TO_PICK, _TO_CONFIRM, _TO_PRAISE = 0.4, 0.045, 0.045, 0.03
_SUSPECTS, _ACCUSED, _PRAISED = 7, 5, 3
# The playouts that screening needs for a decision, and a race for each move in it.
_FOR_A_DECISION, _FOR_A_MOVE = 8, 8
_FEWEST_LAPS = 8


@dataclass(frozen=True, slots=True)
class Decision:
    # The move's number in the record, from 1.
    number: int
    view: Any
    played: Any


@dataclass(frozen=True, slots=True)
class Moment:
    move: int
    played: str
    better: str
    cost: float
    # Other moves that did nearly as well as `better`.
    also_good: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class BestMove:
    move: int
    played: str
    # Another move that was worth a thought, and how much likelier the played one was to win.
    instead_of: str
    gain: float


@dataclass(frozen=True, slots=True)
class Review:
    seat: int
    # How many were judged.
    decisions: int
    # Worst first.
    moments: tuple[Moment, ...]
    best: BestMove | None


@dataclass(slots=True)
class _Case:
    """A decision, and what its latest search found."""

    decision: Decision
    # Its place among the seat's decisions, which unlike its number tells nothing of others' moves.
    index: int
    # The moves not played: likeliest first, and after a search best first.
    others: list[Any]
    trial: Trial

    @property
    def loss(self) -> float:
        return self.trial.lead(self.others[0], self.decision.played).mean

    def afresh(self, purpose: str) -> Trial:
        return Trial(self.trial.game, self.trial.view, self.trial.seat, f"{purpose}/{self.index}")

    def search(self, purpose: str, playouts: int) -> Work[None]:
        self.trial, entrants = self.afresh(purpose), max(2, playouts // _FOR_A_MOVE)
        ranked = yield from self.trial.race(self.decision.played, self.others[:entrants], playouts)
        self.others[:entrants] = ranked


def alternatives(game: str, seat: int, decision: Decision) -> list[Any]:
    """The other moves that the hard player would think about."""
    tactics, chance = tactics_for(game), QuickChance(0)
    state = tactics.engine.imagine(decision.view, chance)
    moves = tactics.shortlist(state, seat, Level.HARD, chance)
    return [move for move in moves if move != decision.played]


def playouts_for(game: str, effort: float = 1.0) -> int:
    return round(tactics_for(game).review_playouts * effort)


def playouts_for_a_moment(game: str) -> int:
    """What is spent on picking and confirming one moment."""
    return round(playouts_for(game) * (_TO_PICK + _TO_CONFIRM))


def review(
    game: str, seat: int, decisions: Sequence[Decision], effort: float = 1.0
) -> Work[Review]:
    """Of a match too long for the budget, the latest decisions are judged."""
    budget = playouts_for(game, effort)
    judged = decisions[-max(1, int(playouts_for(game) * _TO_SCREEN) // _FOR_A_DECISION) :]
    cases = []
    for index, decision in enumerate(judged):
        if others := (yield from step(alternatives, game, seat, decision)):
            cases.append(_Case(decision, index, others, Trial(game, decision.view, seat, "")))
    for case in cases:
        yield from case.search("screen", int(budget * _TO_SCREEN / len(cases)))
    for case in (suspects := _costliest(cases, _SUSPECTS)):
        yield from case.search("pick", int(budget * _TO_PICK))
    moments = []
    for case in _costliest(suspects, _ACCUSED):
        if moment := (yield from _confirm(case, int(budget * _TO_CONFIRM))):
            moments.append(moment)
    moments.sort(key=lambda moment: -moment.cost)
    faulted = {moment.move for moment in moments}
    sound = [case for case in cases if case.decision.number not in faulted]
    best = yield from _best_move(sound, int(budget * _TO_PRAISE))
    return Review(seat, len(judged), tuple(moments[:MOST_MOMENTS]), best)


def _costliest(cases: Sequence[_Case], count: int) -> list[_Case]:
    losing = [case for case in cases if case.loss > LEAST_COST / 2]
    return sorted(losing, key=lambda case: -case.loss)[:count]


def _confirm(case: _Case, playouts: int) -> Work[Moment | None]:
    played, (better, *rest) = case.decision.played, case.others
    trial = case.afresh("confirm")
    yield from trial.run([played, better], max(_FEWEST_LAPS, playouts // 2))
    cost = trial.lead(better, played)
    if not cost.clears(LEAST_COST):
        return None
    picked, notation = case.trial, engine_for(trial.game).notation
    also_good = tuple(
        notation(move)
        for move in rest
        if move in picked.chances
        and picked.lead(move, played).clears(LEAST_COST)
        and picked.lead(better, move).mean < cost.mean / 3
    )
    number = case.decision.number
    return Moment(number, notation(played), notation(better), round(cost.mean, 3), also_good)


def _best_move(cases: Sequence[_Case], playouts: int) -> Work[BestMove | None]:
    """The move that most clearly beat the next best, or failing that a middling or a poor one."""

    def rivals_of(case: _Case) -> list[Any]:
        raced = [move for move in case.others if move in case.trial.chances]
        return [*dict.fromkeys([raced[0], raced[len(raced) // 2], raced[-1]])]

    def promise(case: _Case) -> float:
        return sum(case.trial.lead(case.decision.played, rival).mean for rival in rivals_of(case))

    found = []
    sound = [case for case in cases if case.loss < LEAST_COST]
    for case in sorted(sound, key=promise, reverse=True)[:_PRAISED]:
        played, rivals, trial = case.decision.played, rivals_of(case), case.afresh("praise")
        yield from trial.run([played, *rivals], max(_FEWEST_LAPS, playouts // (1 + len(rivals))))
        gains = [trial.lead(played, rival) for rival in rivals]
        notation = engine_for(trial.game).notation
        for rank, (rival, gain) in enumerate(zip(rivals, gains, strict=True)):
            if gain.clears(_LEAST_GAIN) and gains[0].mean > -LEAST_COST / 2:
                names = notation(played), notation(rival)
                # A slight gain comes after any that matters.
                merit = gain.mean >= LEAST_COST, -rank, gain.mean
                found.append((merit, BestMove(case.decision.number, *names, round(gain.mean, 3))))
    return max(found, key=lambda each: each[0])[1] if found else None

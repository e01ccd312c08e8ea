"""The search: moves race through the same imagined games, and the slower half keeps dropping out.

Every move still in the race is tried in the same imagined world with the same luck, so that a
difference between two of them comes from the moves, and a few dozen playouts already tell.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from operator import mul, sub
from statistics import NormalDist
from typing import Any, Generic, NamedTuple, TypeVar

from engines.chance import QuickChance
from engines.levels import Level
from engines.search.playout import Line, play_out
from engines.search.tactics import Tactics

MoveT = TypeVar("MoveT")

# A move enters the race only if the budget has this many playouts for it.
_PLAYOUTS_TO_ENTER = 5
# Gaps are first measured after this many laps, and again whenever the laps have grown by a quarter.
_FIRST_LOOK = 24
# What one lap might yet show that none has: a rare card, or a reply that the tree has not found.
_SURPRISE = 0.7
# A move is given up when all that more laps could gain by it is this, over the whole budget.
_NOT_WORTH_IT = 2.0
# The chance of winning within which two moves are about as good.
CLOSE = 0.03
_BELL = NormalDist()


@dataclass(slots=True)
class Budget:
    """It runs out with the playouts or with the time, whichever goes first."""

    playouts: int
    time_used: Callable[[], float]
    played: int = 0

    def used(self) -> float:
        return max(self.played / self.playouts, self.time_used())


class Gap(NamedTuple):
    """How far a move is behind the leader, and the standard error of that."""

    mean: float
    error: float

    @classmethod
    def between(cls, leader: Sequence[float], other: Sequence[float]) -> "Gap":
        gaps = list(map(sub, leader, other))
        laps = len(gaps)
        mean = sum(gaps) / laps
        variance = max(0.0, sum(map(mul, gaps, gaps)) / laps - mean * mean)
        return cls(mean, hypot(sqrt(variance / laps), _SURPRISE / laps))

    @property
    def regret(self) -> float:
        """What can be expected to be lost by never trying the move again."""
        lead = self.mean / self.error
        return self.error * (_BELL.pdf(lead) - lead * _BELL.cdf(-lead))


@dataclass(frozen=True, slots=True)
class Finish(Generic[MoveT]):
    best: MoveT
    # The runner-up, if the laps show it to be about as good.
    close: MoveT | None = None


def race(
    tactics: Tactics[Any, MoveT],
    view: object,
    seat: int,
    level: Level,
    moves: Sequence[MoveT],
    budget: Budget,
    chance: QuickChance,
) -> MoveT:
    """The best of `moves`, which come likeliest first."""
    return run(tactics, view, seat, level, moves, budget, chance).best


def run(
    tactics: Tactics[Any, MoveT],
    view: object,
    seat: int,
    level: Level,
    moves: Sequence[MoveT],
    budget: Budget,
    chance: QuickChance,
) -> Finish[MoveT]:
    engine = tactics.engine
    entrants = min(len(moves), budget.playouts // _PLAYOUTS_TO_ENTER)
    if entrants < 2:
        return Finish(moves[0])
    stages = (entrants - 1).bit_length()
    totals = [tactics.head_start / (1 + rank) for rank in range(entrants)]
    lines = [Line() for _ in range(entrants)]
    laps: list[list[float]] = [[] for _ in range(entrants)]
    running, next_look = list(range(entrants)), _FIRST_LOOK
    while (used := budget.used()) < 1:
        del running[max(2, -(-entrants >> int(used * stages))) :]
        world, luck = engine.imagine(view, chance), chance.below(1 << 30)
        worths = []
        for index in running:
            if budget.time_used() >= 1:
                # A lap that not every move has run would favour those that have.
                return _finish(moves, running, laps)
            trial, move, line = engine.copy(world), moves[index], lines[index]
            worths.append(play_out(tactics, trial, seat, move, line, level, tactics.luck(luck)))
        for index, worth in zip(running, worths, strict=True):
            totals[index] += worth
            laps[index].append(worth)
        budget.played += len(running)
        running.sort(key=totals.__getitem__, reverse=True)
        if level in tactics.stops_early and len(laps[running[0]]) >= next_look:
            next_look += next_look // 4
            if not (rivals := _worth_more_laps(running, laps, budget)):
                break
            running[1:] = rivals
    return _finish(moves, running, laps)


def _worth_more_laps(running: list[int], laps: list[list[float]], budget: Budget) -> list[int]:
    leader, least = laps[running[0]], _NOT_WORTH_IT / budget.playouts
    return [index for index in running[1:] if Gap.between(leader, laps[index]).regret > least]


def _finish(moves: Sequence[MoveT], running: list[int], laps: list[list[float]]) -> Finish[MoveT]:
    first, second = running[:2]
    if laps[first] and sum(Gap.between(laps[first], laps[second])) < CLOSE:
        return Finish(moves[first], moves[second])
    return Finish(moves[first])

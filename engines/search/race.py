"""The search: moves race through the same imagined games, and the slower half keeps dropping out.

Every move still in the race is tried in the same imagined world with the same luck, so that a
difference between two of them comes from the moves, and a few dozen playouts already tell.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from engines.chance import QuickChance
from engines.levels import Level
from engines.search.playout import Line, play_out
from engines.search.tactics import Tactics

MoveT = TypeVar("MoveT")

# A move enters the race only if the budget has this many playouts for it.
_PLAYOUTS_TO_ENTER = 5


@dataclass(slots=True)
class Budget:
    """It runs out with the playouts or with the time, whichever goes first."""

    playouts: int
    time_used: Callable[[], float]
    played: int = 0

    def used(self) -> float:
        return max(self.played / self.playouts, self.time_used())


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
    engine = tactics.engine
    entrants = min(len(moves), budget.playouts // _PLAYOUTS_TO_ENTER)
    if entrants < 2:
        return moves[0]
    stages = (entrants - 1).bit_length()
    totals = [tactics.head_start / (1 + rank) for rank in range(entrants)]
    lines = [Line() for _ in range(entrants)]
    running = list(range(entrants))
    while (used := budget.used()) < 1:
        del running[max(2, -(-entrants >> int(used * stages))) :]
        world, luck = engine.imagine(view, chance), chance.below(1 << 30)
        worths = []
        for index in running:
            if budget.time_used() >= 1:
                # A lap that not every move has run would favour those that have.
                return moves[running[0]]
            trial, move, line = engine.copy(world), moves[index], lines[index]
            worths.append(play_out(tactics, trial, seat, move, line, level, tactics.luck(luck)))
        for index, worth in zip(running, worths, strict=True):
            totals[index] += worth
        budget.played += len(running)
        running.sort(key=totals.__getitem__, reverse=True)
    return moves[running[0]]

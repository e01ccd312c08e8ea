"""Moves played out side by side, in the same imagined games with the same luck."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf, sqrt
from statistics import fmean, stdev
from typing import Any

from engines.chance import QuickChance
from engines.levels import Level
from engines.result import shares
from engines.review.work import Slice, Work
from engines.search import tactics_for
from engines.search.playout import Line, play_out
from engines.search.tactics import AnyTactics

# A slice has at most this share of a review's playouts.
_SLICE = 1 / 50
# The standard errors by which a difference must clear zero.
_SURE = 3.0


@dataclass(frozen=True, slots=True)
class Estimate:
    mean: float
    error: float

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        # A few playouts can agree by luck, so there is always some doubt.
        count = len(samples)
        return cls(fmean(samples), sqrt(stdev(samples) ** 2 + 0.05 / count) / sqrt(count))

    def clears(self, least: float) -> bool:
        return self.mean >= max(least, _SURE * self.error)


def known_chances(tactics: AnyTactics, state: Any, luck: QuickChance) -> Sequence[float] | None:
    """By seat, where a playout has stopped: the chances of winning, unless `worths` has them."""
    engine = tactics.engine
    return tactics.chances(state, luck) if engine.waiting(state) else shares(engine.result(state))


def run_laps(
    game: str, view: object, seat: int, lines: dict[Any, Line], seed: str, laps: int
) -> tuple[dict[Any, Line], list[list[float]]]:
    """The moves' trees as they have grown, and each move's chance of winning in each lap."""
    tactics, chance = tactics_for(game), QuickChance(seed)
    engine = tactics.engine
    found: list[list[float]] = [[] for _ in lines]
    for _ in range(laps):
        world, dice = engine.imagine(view, chance), chance.below(1 << 30)
        for (move, line), chances in zip(lines.items(), found, strict=True):
            state, luck = engine.copy(world), tactics.luck(dice)
            worth = play_out(tactics, state, seat, move, line, Level.HARD, luck)
            known = known_chances(tactics, state, luck)
            chances.append(worth if known is None else known[seat])
    return lines, found


@dataclass(slots=True)
class Trial:
    """Some moves of one decision. Trials with different seeds share no playout."""

    game: str
    view: object
    seat: int
    seed: str
    # By move, lap by lap. A move that drops out has only the first laps.
    chances: dict[Any, list[float]] = field(default_factory=dict)
    _lines: dict[Any, Line] = field(default_factory=dict)
    _laps: int = 0

    def run(self, moves: Sequence[Any], laps: int) -> Work[None]:
        """Give more laps to these moves, which have all run every lap so far."""
        at_once = max(1, int(tactics_for(self.game).review_playouts * _SLICE) // len(moves))
        for done in range(0, laps, at_once):
            count, seed = min(at_once, laps - done), f"{self.seed}/{self._laps}"
            lines = {move: self._lines.get(move) or Line() for move in moves}
            call = partial(run_laps, self.game, self.view, self.seat, lines, seed, count)
            lines, found = yield Slice(call, count * len(moves))
            self._lines.update(lines)
            self._laps += count
            for move, chances in zip(moves, found, strict=True):
                self.chances.setdefault(move, []).extend(chances)

    def race(self, played: Any, others: Sequence[Any], playouts: int) -> Work[list[Any]]:
        """The others, best first, by sequential halving. The played move runs every lap."""
        running, out = list(others), list[Any]()
        stages = max(1, (len(running) - 1).bit_length())
        for _ in range(stages):
            laps = max(2, playouts // stages // (len(running) + 1))
            yield from self.run([played, *running], laps)
            running.sort(key=lambda move: -sum(self.chances[move]))
            half = -(-len(running) // 2)
            running, out = running[:half], running[half:] + out
        self._lines.clear()
        return running + out

    def lead(self, move: Any, over: Any) -> Estimate:
        """How much likelier one move is to win than another, in the laps that both ran."""
        gaps = [a - b for a, b in zip(self.chances[move], self.chances[over], strict=False)]
        return Estimate.of(gaps) if len(gaps) > 1 else Estimate(gaps[0], inf)

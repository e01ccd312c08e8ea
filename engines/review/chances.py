"""Everyone's chances of winning through a game, as a spectator could have reckoned them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import hypot, sqrt

from engines.chance import QuickChance
from engines.levels import Level
from engines.result import Result, shares
from engines.review.trials import Estimate, known_chances
from engines.review.work import Slice, Work
from engines.search import tactics_for
from engines.search.playout import Line, play_out

MOST_POINTS = 32
MOST_TURNING_POINTS = 3
# The share of a review's playouts that its game's chart takes besides.
SHARE = 0.4
_FEWEST_PLAYOUTS = 4
_LEAST_SWING = 0.1
# The most stretches between points that one turning point covers.
_WIDEST = 3


@dataclass(frozen=True, slots=True)
class Point:
    # After this many moves.
    move: int
    # By seat. Partners have the same.
    chances: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A seat's chance after move `since`, and after move `move`."""

    since: int
    move: int
    seat: int
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Chart:
    points: tuple[Point, ...]
    # In the game's order.
    turning_points: tuple[TurningPoint, ...]


def charted_moves(moves: int) -> list[int]:
    """Where a game of so many moves is sampled, its end apart."""
    return sorted({moves * point // MOST_POINTS for point in range(MOST_POINTS)})


def reckon(game: str, view: object, playouts: int) -> list[Estimate]:
    """By seat. Every position gets the same seed, so that less of a swing is noise."""
    tactics, chance = tactics_for(game), QuickChance("chart")
    engine, laps = tactics.engine, []
    for _ in range(playouts):
        state, luck = engine.imagine(view, chance), tactics.luck(chance.below(1 << 30))
        seat = engine.waiting(state)[0]
        play_out(tactics, state, seat, tactics.policy(state, seat, luck), Line(), Level.HARD, luck)
        laps.append(known_chances(tactics, state, luck) or tactics.worths(state, Level.HARD))
    return [Estimate.of(by_lap) for by_lap in zip(*laps, strict=True)]


def chart(
    game: str, views: Mapping[int, object], moves: int, result: Result, effort: float
) -> Work[Chart]:
    """`views` are a spectator's, after each of the `charted_moves`."""
    budget = tactics_for(game).review_playouts * effort * SHARE
    playouts = max(_FEWEST_PLAYOUTS, int(budget / MOST_POINTS))
    found: dict[int, Sequence[Estimate]] = {}
    for move, view in views.items():
        found[move] = yield Slice(partial(reckon, game, view, playouts), playouts)
    found[moves] = [Estimate(share, 0) for share in shares(result)]
    points = (Point(move, tuple(round(e.mean, 3) for e in found[move])) for move in found)
    return Chart(tuple(points), turning_points(found))


def turning_points(chances: Mapping[int, Sequence[Estimate]]) -> tuple[TurningPoint, ...]:
    """The steepest swings that are more than noise, and do not overlap."""
    moves, swings = list(chances), []
    for width in range(1, _WIDEST + 1):
        for since, move in zip(moves, moves[width:], strict=False):
            changes = [
                Estimate(after.mean - before.mean, hypot(before.error, after.error))
                for before, after in zip(chances[since], chances[move], strict=True)
            ]
            seat = max(range(len(changes)), key=lambda seat: changes[seat].mean)
            # It is a fall only where the game itself gains.
            if changes[seat].mean <= 0:
                seat = min(range(len(changes)), key=lambda seat: changes[seat].mean)
            size = abs(changes[seat].mean)
            if Estimate(size, changes[seat].error).clears(_LEAST_SWING):
                ends = (round(chances[at][seat].mean, 3) for at in (since, move))
                swings.append((size / sqrt(width), TurningPoint(since, move, seat, *ends)))
    kept: list[TurningPoint] = []
    for _, swing in sorted(swings, key=lambda each: -each[0]):
        if all(swing.move <= other.since or swing.since >= other.move for other in kept):
            kept.append(swing)
    return tuple(sorted(kept[:MOST_TURNING_POINTS], key=lambda swing: swing.move))

"""Whether reviews find real mistakes, invent none, and are quick enough.

    python -m benchmarks.review [GAME]... [--seed WORD] [--games FACTOR]

Budgets are counts of playouts, so a seed repeats everything but the times. It exits with 1 if a
target is missed.
"""

import time
from dataclasses import dataclass, field
from itertools import count
from random import Random
from statistics import fmean
from typing import Annotated, Any

import typer

from engines.chance import Chance
from engines.levels import Level
from engines.registry import engine_for, game_names
from engines.review.decisions import Moment, Review, playouts_for_a_moment
from engines.review.trials import Estimate, Trial
from engines.review.work import finish
from referee.records.game_record import Record
from referee.records.reviewing import chart_of, review_of
from referee.records.simulation import Policy, computer, play_game, record_of

BLUNDER = 0.15
HARD_EFFORT = 0.1
# A game that offers no blunder is passed over, up to so many times for each that is wanted.
TRIES = 4


@dataclass(frozen=True)
class Plan:
    seats: int = 3
    planted: int = 20
    # Of random play, and as many of hard's.
    compared: int = 10
    moments: int = 40
    seconds: float = 10


PLANS = {"arena": Plan(seats=2, planted=10, compared=5, moments=15, seconds=30)}


def compare(game: str, view: object, seat: int, moves: list[Any], laps: int, seed: str) -> Trial:
    trial = Trial(game, view, seat, f"benchmark/{seed}/{laps}")
    finish(trial.run(moves, laps))
    return trial


@dataclass
class Blunderer:
    """Plays as hard does, but for one blunder: the first that turns up after some decisions."""

    game: str
    patience: int
    rng: Random
    # Which of its moves that was, from 0.
    planted: int | None = None
    made: int = 0

    def __call__(self, state: Any, seat: int, chance: Chance) -> Any:
        move = computer(engine_for(self.game), Level.HARD, HARD_EFFORT)(state, seat, chance)
        if self.planted is None and self.made >= self.patience:
            blunder = self.blunder(state, seat, move)
            if blunder is not None:
                move, self.planted = blunder, self.made
        self.made += 1
        return move

    def blunder(self, state: Any, seat: int, good: Any) -> Any:
        """Any move that costs enough, and not the worst, which would be the easiest to find."""
        engine, moment = engine_for(self.game), playouts_for_a_moment(self.game)
        view, seed = engine.view(state, seat), str(self.rng.random())
        others = [move for move in engine.moves(state, seat) if move != good]
        for move in self.rng.sample(others, min(6, len(others))):
            # The short searches only save time: the last, on playouts of its own, decides.
            trials = (
                compare(self.game, view, seat, [good, move], laps, seed)
                for laps in (moment // 40, moment // 4, 5 * moment // 2)
            )
            if all(trial.lead(good, move).mean >= BLUNDER for trial in trials):
                return move
        return None


@dataclass
class Measurement:
    game: str
    seed: str
    plan: Plan
    seconds: list[float] = field(default_factory=list)
    moments: list[tuple[Record, int, Moment]] = field(default_factory=list)

    def play(self, player: Policy, seat: int, name: str) -> Record:
        engine = engine_for(self.game)
        options, levels = engine.options_type(), [Level.NORMAL] * self.plan.seats
        players = [computer(engine, level) for level in levels]
        players[seat] = player
        played = play_game(engine, options, players, f"{self.seed}/{self.game}/{name}")
        return record_of(engine, options, levels, played)

    def review(self, record: Record, seat: int, *, with_chart: bool = False) -> Review:
        began = time.process_time()
        found = finish(review_of(record, seat))
        if with_chart:
            finish(chart_of(record))
            self.seconds.append(time.process_time() - began)
        self.moments += [(record, seat, moment) for moment in found.moments]
        return found

    def blunders(self, wanted: int) -> tuple[int, int]:
        """How many were found, and how many planted."""
        found = planted = 0
        rng, lengths = Random(self.seed), [10]
        for number in count():
            if planted == wanted or number == TRIES * wanted:
                break
            seat = number % self.plan.seats
            player = Blunderer(self.game, rng.randrange(round(fmean(lengths) * 0.8)), rng)
            record = self.play(player, seat, f"planted/{number}")
            lengths.append(player.made)
            if player.planted is not None:
                own = [n for n, mover in enumerate(record.movers, 1) if mover == seat]
                moments = self.review(record, seat).moments
                found += own[player.planted] in [moment.move for moment in moments]
                planted += 1
        return found, planted

    def cost_in(self, level: Level, games: int) -> float:
        """The mean, by game, of the moments' costs added up."""
        player, costs = computer(engine_for(self.game), level, HARD_EFFORT), []
        for number in range(games):
            seat = number % self.plan.seats
            found = self.review(self.play(player, seat, f"{level}/{number}"), seat, with_chart=True)
            costs.append(sum(moment.cost for moment in found.moments))
        return fmean(costs)

    def searched_again(self, record: Record, seat: int, moment: Moment) -> Estimate:
        """On ten times the playouts that picked and confirmed it."""
        engine = engine_for(self.game)
        state = next(s for n, (s, _) in enumerate(record.replay(), 1) if n == moment.move)
        moves = [engine.parse(state, seat, move) for move in (moment.better, moment.played)]
        laps = 10 * playouts_for_a_moment(self.game) // 2
        view = engine.view(state, seat)
        return compare(self.game, view, seat, moves, laps, self.seed).lead(*moves)

    def unconfirmed(self, wanted: int) -> tuple[int, int]:
        """How many of a sample of the moments are not two standard errors worse, and its size."""
        sample = Random(self.seed).sample(self.moments, min(wanted, len(self.moments)))
        costs = [self.searched_again(*each) for each in sample]
        return sum(cost.mean <= 2 * cost.error for cost in costs), len(costs)


def measure(game: str, seed: str, factor: float) -> tuple[str, bool]:
    began, plan = time.process_time(), PLANS.get(game, Plan())
    run = Measurement(game, seed, plan)
    planted, compared, moments = (
        max(1, round(size * factor)) for size in (plan.planted, plan.compared, plan.moments)
    )
    found, planted = run.blunders(planted)
    in_random, in_hard = (run.cost_in(level, compared) for level in (Level.RANDOM, Level.HARD))
    doubted, moments = run.unconfirmed(moments)
    cells = {
        f"{found} of {planted} found": planted > 0 and found >= 0.8 * planted,
        f"{doubted} of {moments}": doubted < 0.1 * moments,
        f"{in_random:.3f}, {in_hard:.3f} in {compared} games each": in_random >= 3 * in_hard,
        f"{fmean(run.seconds):.1f} s, {max(run.seconds):.1f} s": max(run.seconds) <= plan.seconds,
    }
    told = " | ".join(cell if met else f"{cell} **missed**" for cell, met in cells.items())
    return f"| {game} | {told} | {time.process_time() - began:.0f} |", all(cells.values())


def main(
    names: Annotated[list[str] | None, typer.Argument(metavar="[GAME]...")] = None,
    seed: Annotated[str, typer.Option(help="Another word deals other games.")] = "published",
    games: Annotated[float, typer.Option(min=0, help="Scales the size of each sample.")] = 1,
) -> None:
    if set(names or ()) - set(game_names()):
        raise typer.BadParameter(f"No such game. The games: {', '.join(game_names())}")
    print("| Game | Blunders | Unconfirmed | Cost: random, hard | CPU: mean, most | CPU s in all |")
    print("|---|---|---|---|---|---:|", flush=True)
    verdicts = []
    for game in names or game_names():
        row, met = measure(game, seed, games)
        print(row, flush=True)
        verdicts.append(met)
    raise typer.Exit(not all(verdicts))


if __name__ == "__main__":
    typer.run(main)

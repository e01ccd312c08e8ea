"""Computer players: one search for every game, from a seat's view alone."""

from collections.abc import Callable

from engines.chance import QuickChance
from engines.levels import Level
from engines.registry import rules_for
from engines.search.race import Budget, Finish, run
from engines.search.tactics import AnyTactics, Tactics


def tactics_for(game: str) -> AnyTactics:
    """A game that brings no tactics gets random playouts."""
    rules = rules_for(game)
    tactics: AnyTactics = rules.tactics or Tactics(rules.engine)
    return tactics


def choose(
    game: str,
    view: object,
    seat: int,
    level: Level,
    seed: int,
    *,
    effort: float = 1.0,
    time_used: Callable[[], float] = lambda: 0.0,
) -> str:
    """The notation of a waiting seat's move.

    `effort` scales the level's count of playouts. `time_used` gives the fraction of the time
    allowed that has gone; without it, the move depends on the arguments alone.
    """
    return advise(game, view, seat, level, seed, effort=effort, time_used=time_used).best


def advise(
    game: str,
    view: object,
    seat: int,
    level: Level,
    seed: int,
    *,
    effort: float = 1.0,
    time_used: Callable[[], float] = lambda: 0.0,
) -> Finish[str]:
    """As `choose`, with another move if the search finds it to be about as good."""
    tactics = tactics_for(game)
    engine, chance = tactics.engine, QuickChance(seed)
    state = engine.imagine(view, chance)
    if level is Level.RANDOM:
        return Finish(engine.notation(engine.random_move(state, seat, chance)))
    if level is Level.EASY:
        return Finish(engine.notation(tactics.beginner(state, seat, chance)))
    budget = Budget(round(tactics.playouts[level] * effort), time_used)
    moves = tactics.shortlist(state, seat, level, chance)
    finish = run(tactics, view, seat, level, moves, budget, chance)
    close = None if finish.close is None else engine.notation(finish.close)
    return Finish(engine.notation(finish.best), close)

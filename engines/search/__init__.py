"""Computer players: one search for every game, from a seat's view alone."""

from collections.abc import Callable

from engines.chance import QuickChance
from engines.levels import Level
from engines.registry import engine_for


def choose(
    game: str,
    view: object,
    seat: int,
    level: Level,
    seed: int,
    *,
    effort: float = 1.0,
    time_is_up: Callable[[], bool] = lambda: False,
) -> str:
    """The notation of a waiting seat's move."""
    engine = engine_for(game)
    chance = QuickChance(seed)
    return engine.notation(engine.random_move(engine.imagine(view, chance), seat, chance))

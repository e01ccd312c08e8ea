"""The one place where shared code names the games.

A game is `engines.NAME`, which has an `ENGINE`, and `cogs.NAME`, which has a `PRESENTER`.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from engines.contract import AnyEngine

GAMES = tuple(
    game
    for game in ("libtis", "limbo", "libertalia", "libertas", "arena")
    if (spec := find_spec(f"engines.{game}")) and spec.origin
)


@cache
def engine_for(game: str) -> AnyEngine:
    if game not in GAMES:
        raise KeyError(game)
    engine: AnyEngine = import_module(f"engines.{game}").ENGINE
    return engine

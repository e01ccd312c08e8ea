"""The one place where shared code names the games.

A game is `engines.NAME`, which has an `ENGINE`, and `cogs.NAME`, which has a `PRESENTER`.
"""

from functools import cache
from importlib import import_module

from engines.contract import AnyEngine

GAMES = ("libtis", "limbo", "libertalia", "libertas", "arena")


@cache
def engine_for(game: str) -> AnyEngine:
    if game not in GAMES:
        raise KeyError(game)
    engine: AnyEngine = import_module(f"engines.{game}").ENGINE
    return engine

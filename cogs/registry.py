"""Each game's cog package, found through the engines' registry."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import ModuleType

from cogs.table.presenter import AnyPresenter
from engines import registry

GAMES = registry.GAMES


@cache
def package_of(game: str) -> ModuleType:
    if game not in GAMES:
        raise KeyError(game)
    return import_module(f"cogs.{game}")


def presenter_for(game: str) -> type[AnyPresenter]:
    presenter: type[AnyPresenter] = package_of(game).PRESENTER
    return presenter


def console_commands() -> list[Callable[..., None]]:
    """What the games add to the command line."""
    return [command for game in GAMES for command in getattr(package_of(game), "CONSOLE", ())]

"""The games as a fixed list of packages."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType

from cogs.registry import game_for
from engines.registry import game_names

GAMES = game_names()


def package_of(game: str) -> ModuleType:
    return import_module(game_for(game).presenter.__module__.removesuffix(".presenter"))


def console_commands() -> list[Callable[..., None]]:
    return [command for game in game_names() for command in game_for(game).commands]

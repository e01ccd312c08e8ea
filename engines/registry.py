"""Finds the installed games, Croupier's own among them, by their entry points.

Nothing here may be called while a module is being imported: it imports every game.
"""

import sys
import tomllib
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from engines.contract import AnyEngine
from engines.errors import UnavailableGame

GROUP = "croupier.games"
# As many as one Discord menu holds, beside a choice of them all.
MOST_GAMES = 24

_PROJECT = "croupier"


class Rules:
    """The part of a `croupier.Game` that needs no words or pictures."""

    __slots__ = ()

    engine: AnyEngine
    tactics: Any
    order: int


@dataclass(slots=True)
class Catalogue:
    games: dict[str, Rules] = field(default_factory=dict)
    # Each game that is left out, by its name, and why.
    faults: list[tuple[str, str]] = field(default_factory=list)

    def leave_out(self, game: str, why: str) -> None:
        del self.games[game]
        self.faults.append((game, why))


@cache
def catalogue() -> Catalogue:
    """Croupier's own games come first, and so keep any name that another also wants."""
    found = Catalogue()
    for points in _entry_points():
        loaded = []
        for point in points:
            try:
                loaded.append((_load(point), point.value))
            except (Exception, SystemExit) as error:
                why = f"{point.value} failed to load ({type(error).__name__}: {error})"
                found.faults.append((point.name, why))
        for game, source in sorted(loaded, key=lambda each: (each[0].order, each[0].engine.name)):
            name = game.engine.name
            if name in found.games:
                found.faults.append((name, f"another installed game has the same name as {source}"))
            elif len(found.games) == MOST_GAMES:
                found.faults.append((name, f"a bot can have only {MOST_GAMES} games"))
            else:
                found.games[name] = game
    return found


def _entry_points() -> tuple[list[EntryPoint], list[EntryPoint]]:
    """Croupier's own, and other packages'."""
    installed = sorted(entry_points(group=GROUP), key=lambda point: point.value)
    own = [point for point in installed if point.dist and point.dist.name == _PROJECT]
    return own or _of_checkout(), [point for point in installed if point not in own]


def _of_checkout() -> list[EntryPoint]:
    """`python bot.py` also runs in a checkout that was never installed."""
    project = Path(__file__).parents[1] / "pyproject.toml"
    if not project.is_file():
        return []
    declared = tomllib.loads(project.read_text("utf-8"))["project"]["entry-points"][GROUP]
    return [EntryPoint(name, value, GROUP) for name, value in declared.items()]


def _load(point: EntryPoint) -> Rules:
    # Standard output carries the workers' answers, and the command line's JSON.
    with redirect_stdout(sys.stderr):
        game = point.load()
    if not isinstance(game, Rules):
        raise TypeError("it is not a croupier.Game")
    if game.engine.name != point.name:
        raise ValueError(f"its engine is named {game.engine.name!r}, unlike its entry point")
    return game


def game_names() -> tuple[str, ...]:
    return tuple(catalogue().games)


def is_available(game: str) -> bool:
    return game in catalogue().games


def rules_for(game: str) -> Rules:
    if not is_available(game):
        raise UnavailableGame(game)
    return catalogue().games[game]


def engine_for(game: str) -> AnyEngine:
    return rules_for(game).engine

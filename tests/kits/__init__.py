"""What the shared suites need to know of each game. `tests/kits/GAME.py` has its `KIT`."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module


@dataclass(frozen=True)
class Kit:
    # (players, options as a dict): every player count and every value of every option.
    tables: list
    # conserved(state) asserts that every piece is somewhere, once.
    conserved: Callable
    # disguise(state, viewer, chance) returns a copy in which what the viewer (a seat, or None)
    # may not know is changed. It is written from the rules' secrets, not from `view` or `imagine`.
    disguise: Callable
    # secret_choice(state, seat) says whether the others must not learn which move the waiting
    # seat now makes.
    secret_choice: Callable = lambda state, seat: False
    # As `disguise`, for a game whose secrets a seat was once told and so has in its view, though
    # no message may show them again.
    forget: Callable | None = None
    # No game at any table takes more moves than this.
    most_moves: int = 1000


def kit_for(game):
    return import_module(f"tests.kits.{game}").KIT

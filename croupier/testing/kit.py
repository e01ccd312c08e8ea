"""What the suites need to know of a game, beyond what the bot does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, TypeAlias

import pytest

from cogs.game import Game
from engines.chance import Chance
from engines.contract import AnyEngine

Disguise: TypeAlias = Callable[[Any, int | None, Chance], Any]


@dataclass(frozen=True, eq=False)
class Kit:
    game: Game
    # (players, options): every player count, and every value of each bool or Literal option.
    tables: Sequence[tuple[int, Mapping[str, Any]]]
    # conserved(state) asserts that every piece is somewhere, once.
    conserved: Callable[[Any], None]
    # disguise(state, viewer, chance) returns a copy in which what the viewer (a seat, or None)
    # may not know is changed. Write it from the rules' secrets, not from `view` or `imagine`.
    # A game that hides nothing has none.
    disguise: Disguise | None = None
    # secret_choice(state, seat) says whether the others must not learn which move the waiting
    # seat now makes.
    secret_choice: Callable[[Any, int], bool] = lambda state, seat: False
    # As `disguise`, for a game whose secrets a seat was once told and so has in its view, though
    # no message may show them again.
    forget: Disguise | None = None
    # No game at any table takes more moves than this, even at random.
    most_moves: int = 1000
    # Of some 800 moves tried at the wrong moment, at least this many break a rule. It is 0 for a
    # game in which every move is always legal.
    fewest_refusals: int = 1
    # A file that holds one whole game, so that a change of rules shows as a diff.
    # `RECORD_PLAYTHROUGHS=1` in the environment writes it.
    playthrough: Path | None = None

    @property
    def engine(self) -> AnyEngine:
        return self.game.engine

    def disguised(self, state: Any, viewer: int | None, chance: Chance) -> Any:
        return self.disguise(state, viewer, chance) if self.disguise else self.engine.copy(state)

    def __repr__(self) -> str:
        return f"<the kit of {self.game.name}>"


class Suite:
    """A subclass sets `kit`, or parametrizes it for several games."""

    kit: ClassVar[Kit]

    @pytest.fixture(name="kit")
    def _kit(self) -> Kit:
        return self.kit

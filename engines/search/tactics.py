"""What a game may teach the search. The defaults need nothing but the engine contract."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from engines.chance import QuickChance
from engines.contract import Engine
from engines.events import Event
from engines.levels import Level

StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")


class Tactics(Generic[StateT, MoveT]):
    """A game's rules of thumb. Every state that they get is imagined from a seat's view."""

    # The most playouts for one move.
    playouts: ClassVar[Mapping[Level, int]] = {Level.NORMAL: 100, Level.HARD: 1500}
    # What the first move of the shortlist is worth before any playout. It keeps a short search
    # from overruling the rules of thumb on noise alone.
    head_start: ClassVar[float] = 0.0

    def __init__(self, engine: Engine[Any, StateT, Any, MoveT]) -> None:
        self.engine = engine

    def beginner(self, state: StateT, seat: int, chance: QuickChance) -> MoveT:
        """The easy level's move."""
        return self.policy(state, seat, chance)

    def shortlist(self, state: StateT, seat: int, chance: QuickChance) -> Sequence[MoveT]:
        """The legal moves worth searching, likeliest first. With no search, the first is made."""
        moves = list(self.engine.moves(state, seat))
        chance.shuffle(moves)
        return moves

    def policy(self, state: StateT, seat: int, chance: QuickChance) -> MoveT:
        """A quick, plausible, legal move for any seat in a playout."""
        return self.engine.random_move(state, seat, chance)

    def horizon(self, state: StateT, level: Level) -> int | None:
        """The `progress` at which a playout from here stops, or None for the end of the game."""
        return None

    def progress(self, state: StateT) -> int:
        """How far the game has got, in any unit that only grows."""
        return 0

    def worth(self, state: StateT, seat: int, level: Level) -> float:
        """How well the seat's side stands where a playout stops, from about 0 to 1."""
        winners = self.engine.result(state).winners
        return float(seat in winners)

    def playout(
        self, state: StateT, seat: int, move: MoveT, level: Level, chance: QuickChance
    ) -> float:
        """Make the move, play on to the horizon, and judge the position."""
        waiting, play = self.engine.waiting, self.engine.play
        policy, progress = self.policy, self.progress
        horizon = self.horizon(state, level)
        events: list[Event] = []
        play(state, seat, move, chance, events)
        while (seats := waiting(state)) and (horizon is None or progress(state) < horizon):
            play(state, seats[0], policy(state, seats[0], chance), chance, events)
        return self.worth(state, seat, level)


AnyTactics: TypeAlias = Tactics[Any, Any]


def winning_chance(scores: Sequence[float], side: int, spread: float) -> float:
    """A side's chance of ending on top, if a lead of `spread` makes its odds e times better."""
    top = max(scores)
    odds = [exp((score - top) / spread) for score in scores]
    return odds[side] / sum(odds)

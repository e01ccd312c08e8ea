"""What a game may teach the search. The defaults need nothing but the engine contract."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from engines.chance import QuickChance
from engines.contract import Engine
from engines.levels import Level

StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")


class Tactics(Generic[StateT, MoveT]):
    """A game's rules of thumb. Every state that they get is imagined from a seat's view."""

    # The levels that give a move up once more playouts are unlikely to matter. Their `worths`
    # must be chances of winning.
    stops_early: ClassVar[tuple[Level, ...]] = ()
    # The most playouts for one move.
    playouts: ClassVar[Mapping[Level, int]] = {Level.NORMAL: 100, Level.HARD: 1500}
    # What the first move of the shortlist is worth before any playout. It keeps a short search
    # from overruling the rules of thumb on noise alone.
    head_start: ClassVar[float] = 0.0
    # The playouts of one seat's review, which should take a few seconds.
    review_playouts: ClassVar[int] = 3000

    def __init__(self, engine: Engine[Any, StateT, Any, MoveT]) -> None:
        self.engine = engine

    def beginner(self, state: StateT, seat: int, chance: QuickChance) -> MoveT:
        """The easy level's move."""
        return self.policy(state, seat, chance)

    def shortlist(
        self, state: StateT, seat: int, level: Level, chance: QuickChance
    ) -> Sequence[MoveT]:
        """The legal moves worth searching, likeliest first. With no search, the first is made."""
        moves = list(self.engine.moves(state, seat))
        chance.shuffle(moves)
        return moves

    def replies(self, state: StateT, seat: int, chance: QuickChance) -> Sequence[MoveT]:
        """The few moves to search at a later decision, likeliest first, or none.

        There must be none where seats choose at the same time, or rivals would seem to answer a
        choice that they cannot see.
        """
        return ()

    def policy(self, state: StateT, seat: int, chance: QuickChance) -> MoveT:
        """A quick, plausible, legal move for any seat in a playout."""
        return self.engine.random_move(state, seat, chance)

    def luck(self, seed: int) -> QuickChance:
        """The chance of one playout. The moves of a lap all get the same seed."""
        return QuickChance(seed)

    def horizon(self, state: StateT, level: Level) -> int | None:
        """The `progress` at which a playout from here stops, or None for the end of the game."""
        return None

    def progress(self, state: StateT) -> int:
        """How far the game has got, in any unit that only grows."""
        return 0

    def worths(self, state: StateT, level: Level) -> Sequence[float]:
        """By seat: how well its side stands where a playout stops, from about 0 to 1."""
        result = self.engine.result(state)
        return [float(seat in result.winners) for seat in range(len(result.scores))]

    def chances(self, state: StateT, chance: QuickChance) -> Sequence[float] | None:
        """For a review, by seat: the chance of winning the whole game, if `worths` is not that.

        The state is where a playout stopped, and may be played on.
        """
        return None

    def review_effort(self, options: Mapping[str, object]) -> float:
        """Scales `review_playouts`, at a table whose options make a playout dearer."""
        return 1


AnyTactics: TypeAlias = Tactics[Any, Any]


def winning_chances(scores: Sequence[float], spread: float) -> list[float]:
    """Each side's chance of ending on top, if a lead of `spread` makes its odds e times better."""
    top = max(scores)
    odds = [exp((score - top) / spread) for score in scores]
    total = sum(odds)
    return [own / total for own in odds]

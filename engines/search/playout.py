"""One imagined game, and the tree of replies that earlier ones have found to be good."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, TypeVar

from engines.chance import QuickChance
from engines.events import Event
from engines.levels import Level
from engines.search.tactics import Tactics

StateT = TypeVar("StateT")
MoveT = TypeVar("MoveT")

# A line has its replies searched once this many playouts have followed it.
_RIPE = 3
_CURIOSITY = 0.5


@dataclass(slots=True)
class Line:
    """A run of moves, in whichever imagined worlds allowed it."""

    visits: int = 0
    # For the seat that made the last move.
    total: float = 0.0
    replies: dict[Any, "Line"] = field(default_factory=dict)

    def reply(self, moves: Sequence[MoveT]) -> MoveT:
        """The move to try next: the best so far, or a likely one that has been tried little."""
        lines = [self.replies.get(move) or self.replies.setdefault(move, Line()) for move in moves]
        visits = sum([line.visits for line in lines])
        usual = sum([line.total for line in lines]) / max(1, visits)
        doubt = _CURIOSITY * sqrt(1 + visits)
        hopes = [
            (line.total + usual + doubt / (2 + rank)) / (1 + line.visits)
            for rank, line in enumerate(lines)
        ]
        return moves[hopes.index(max(hopes))]


def play_out(
    tactics: Tactics[StateT, MoveT],
    state: StateT,
    seat: int,
    move: MoveT,
    line: Line,
    level: Level,
    chance: QuickChance,
) -> float:
    """Make the move that begins `line`, play on to the horizon, and judge the position."""
    waiting, play = tactics.engine.waiting, tactics.engine.play
    policy, progress, replies = tactics.policy, tactics.progress, tactics.replies
    horizon = tactics.horizon(state, level)
    events: list[Event] = []
    followed = [(seat, line)]
    play(state, seat, move, chance, events)
    while (seats := waiting(state)) and (horizon is None or progress(state) < horizon):
        mover = seats[0]
        if line.visits >= _RIPE and (moves := replies(state, mover, chance)):
            move = line.reply(moves)
            line = line.replies[move]
            followed.append((mover, line))
        else:
            move = policy(state, mover, chance)
        play(state, mover, move, chance, events)
    worths = tactics.worths(state, level)
    for mover, line in followed:
        line.visits += 1
        line.total += worths[mover]
    return worths[seat]

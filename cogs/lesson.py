"""A guided first game, as data. The learner has the first seat, and every other is scripted.

Sentences are Markdown, marked with `N_`, of at most `MOST_WORDS` words each. A script is moves as
they are typed, with `;` between. Each is made by the first seat that is awaited, and a forced move
makes itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engines.contract import Setup

MOST_STEPS = 12
MOST_WORDS = 40


@dataclass(frozen=True, slots=True)
class Slip:
    """A tempting wrong move, and what it would have done."""

    # Notations with `;` between, in which `*` stands for anything.
    moves: str
    text: str
    # The rivals' answer, if it is not the step's own.
    replies: str | None = None


@dataclass(frozen=True, slots=True)
class LessonStep:
    """One idea, and the move that shows it."""

    text: str
    # The right move's notation. Others that do as well may follow, as in a `Slip`: the next step
    # goes on from the first.
    move: str
    praise: str
    # Follows the game's own words for any move that is neither right nor a slip.
    nudge: str
    # The script that leads here from the last step. It may move for the learner, to skip ahead.
    before: str = ""
    # The rivals' script that completes the move's outcome. After a wrong move it is followed for
    # as long as it is legal.
    replies: str = ""
    slips: Sequence[Slip] = ()
    # What the dice show during the move and its replies, before they go back to chance.
    dice: Sequence[int] = ()


# Compared by identity, so that it can be the key of a cache.
@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    players: int
    # The deal comes from this, as a table's does from its secret.
    secret: str
    steps: Sequence[LessonStep]
    # What to remember: how to win, and the great trap.
    closing: str
    options: Mapping[str, Any] = field(default_factory=dict)
    # One for each seat, if seats bring anything; and the text of the lesson's own card pack.
    setups: Sequence[Setup] = ()
    pack: str | None = None
    # Changes the state as it was dealt, for a deal that no secret is known to give.
    arrange: Callable[[Any], None] | None = None

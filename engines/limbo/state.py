"""Everything on the table, secrets included."""

from dataclasses import dataclass
from typing import NamedTuple

from engines.limbo.cards import Card, Cards
from engines.limbo.options import LimboOptions

# For each finished round, the foes that the chaos left in each corner.
History = tuple[tuple[int, ...], ...]


class Outcome(NamedTuple):
    """A finished cycle."""

    leader: int
    cards: Cards
    foe: Card
    # None for a draw.
    taker: int | None


@dataclass(frozen=True, slots=True)
class Shuffle:
    """What went into the deck when it was last made, for players who count cards."""

    discards: Cards
    # By seat: the markers given back, and how many cards stayed in hand.
    markers: tuple[Cards, ...]
    carried: tuple[int, ...]


@dataclass(slots=True)
class State:
    """Seat n has corner n, and the Shadow has the last. The top of a pile is its end."""

    options: LimboOptions
    history: History
    # The corner that began this round, the one that began this cycle, and the one to play.
    opener: int
    leader: int
    turn: int
    # Empty once the game is over.
    foes: list[Card]
    corners: list[Cards]
    deck: list[Card]
    hands: list[list[Card]]
    # By seat: the cards set aside face down for random plays.
    markers: list[Cards]
    cycle: list[Card]
    discards: list[Card]
    last: Outcome | None
    shuffle: Shuffle
    # By seat: the cards played from the hand since that shuffle.
    spent: list[Cards]

    def copy(self) -> "State":
        return State(
            self.options,
            self.history,
            self.opener,
            self.leader,
            self.turn,
            self.foes[:],
            self.corners[:],
            self.deck[:],
            [hand[:] for hand in self.hands],
            self.markers[:],
            self.cycle[:],
            self.discards[:],
            self.last,
            self.shuffle,
            self.spent[:],
        )

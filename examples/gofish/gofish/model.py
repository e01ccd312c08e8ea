"""The state, a seat's view of it, the move and the events. Suits do not matter in Go Fish."""

from dataclasses import dataclass
from enum import Enum

from croupier import Event, Options, PrivateEvent

# A card is an index into this.
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
Reason = Enum("Reason", ["NOT_HELD", "NOT_A_RIVAL"])


class FishOptions(Options):
    short: bool = False


@dataclass(slots=True)
class State:
    ranks: tuple[int, ...]
    hands: list[list[int]]
    pond: list[int]
    # By seat: the cards that everyone knows to be in its hand, and the ranks it has laid down.
    known: list[list[int]]
    books: list[list[int]]
    turn: int = 0


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    ranks: tuple[int, ...]
    hand: list[int]
    sizes: list[int]
    pond: int
    known: list[list[int]]
    books: list[list[int]]
    turn: int


@dataclass(frozen=True, slots=True)
class Ask:
    rank: int
    rival: int


@dataclass(slots=True)
class Asked(Event):
    seat: int
    ask: Ask
    given: int
    lucky: bool

    def reveals_to(self, seat: int) -> bool:
        return True  # So an ask cannot be undone.


@dataclass(slots=True)
class Booked(Event):
    seat: int
    rank: int


@dataclass(slots=True)
class Dealt(PrivateEvent):
    deals_hand = True
    cards: list[int]


@dataclass(slots=True)
class Drew(PrivateEvent):
    rank: int

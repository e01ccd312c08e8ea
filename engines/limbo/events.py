"""What happens in a game of Limbo."""

from dataclasses import dataclass
from typing import ClassVar

from engines.events import Event, PrivateEvent
from engines.limbo.cards import Card, Cards
from engines.limbo.state import History, Outcome


@dataclass(slots=True)
class _Turned(Event):
    """Chance, shown to the whole table."""

    def reveals_to(self, seat: int) -> bool:
        return True


@dataclass(slots=True)
class _Received(PrivateEvent):
    """Cards from the deck, shown to one seat."""

    def reveals_to(self, seat: int) -> bool:
        return seat == self.seat


@dataclass(slots=True)
class Hushed(Event):
    """A team solitaire begins, in which nobody may talk about numbers."""

    ends_story: ClassVar[bool] = True


@dataclass(slots=True)
class RoundBegan(_Turned):
    number: int
    leader: int


@dataclass(slots=True)
class Dealt(_Received):
    deals_hand: ClassVar[bool] = True
    cards: Cards


@dataclass(slots=True)
class FoeAppeared(_Turned):
    foe: Card


@dataclass(slots=True)
class Played(Event):
    seat: int
    card: Card

    def reveals_to(self, seat: int) -> bool:
        return seat != self.seat


@dataclass(slots=True)
class Drew(_Received):
    card: Card


@dataclass(slots=True)
class SetAside(PrivateEvent):
    card: Card


@dataclass(slots=True)
class PlayedRandom(_Turned):
    corner: int
    card: Card
    # False for the Shadow, and for a player with an empty hand.
    set_aside: bool


@dataclass(slots=True)
class CycleEnded(Event):
    outcome: Outcome


@dataclass(slots=True)
class Reshuffled(Event):
    pass


@dataclass(slots=True)
class Refilled(_Received):
    cards: Cards


@dataclass(slots=True)
class RoundEnded(Event):
    ends_story: ClassVar[bool] = True
    # As they stood before the chaos.
    corners: tuple[Cards, ...]
    history: History


EVENT_TYPES = (
    Hushed,
    RoundBegan,
    Dealt,
    FoeAppeared,
    Played,
    Drew,
    SetAside,
    PlayedRandom,
    CycleEnded,
    Reshuffled,
    Refilled,
    RoundEnded,
)

"""What happens in a game of Libtis."""

from dataclasses import dataclass
from typing import ClassVar

from engines.events import Event, PrivateEvent
from engines.libtis.cards import Bonus, Card, Location


@dataclass(slots=True)
class RoundBegan(Event):
    round: int
    starter: int


@dataclass(slots=True)
class Shown(PrivateEvent):
    """Cards that one seat now sees for the first time."""

    def reveals_to(self, seat: int) -> bool:
        return seat == self.seat


@dataclass(slots=True)
class HandDealt(Shown):
    deals_hand: ClassVar[bool] = True

    cards: tuple[Card, ...]


@dataclass(slots=True)
class BonusDealt(Shown):
    bonus: Bonus


@dataclass(slots=True)
class BonusesOffered(Shown):
    bonuses: tuple[Bonus, ...]


@dataclass(slots=True)
class BonusKept(PrivateEvent):
    bonus: Bonus


@dataclass(slots=True)
class BonusChosen(Event):
    """What the table sees of a pick in the draft."""

    seat: int


@dataclass(slots=True)
class CardPlayed(Event):
    seat: int
    card: Card
    location: Location
    # None is the supply.
    source: Location | None
    # Each seat's cubes at the location, this one included.
    cubes: tuple[int, ...]

    def reveals_to(self, seat: int) -> bool:
        return seat != self.seat


@dataclass(slots=True)
class RoundScored(Event):
    ends_story: ClassVar[bool] = True

    round: int
    # By location, then by seat. `scoring.awards` says what each location gave for them.
    cubes: tuple[tuple[int, ...], ...]


@dataclass(slots=True)
class BonusesRevealed(Event):
    bonuses: tuple[Bonus, ...]

    def reveals_to(self, seat: int) -> bool:
        return True


EVENT_TYPES = (
    RoundBegan,
    HandDealt,
    BonusDealt,
    BonusesOffered,
    BonusKept,
    BonusChosen,
    CardPlayed,
    RoundScored,
    BonusesRevealed,
)

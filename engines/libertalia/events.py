"""What happens in a game of Libertalia."""

from dataclasses import dataclass
from typing import ClassVar

from engines.events import Event, PrivateEvent
from engines.libertalia.booty import Tile
from engines.libertalia.state import Character, Fortune


@dataclass(slots=True)
class CampaignBegan(Event):
    """Everyone is dealt the same `ranks`, so they are no secret."""

    deals_hand: ClassVar[bool] = True
    campaign: int
    ranks: tuple[int, ...]

    def reveals_to(self, seat: int) -> bool:
        return True


@dataclass(slots=True)
class Picked(PrivateEvent):
    rank: int


@dataclass(slots=True)
class Ready(Event):
    """A seat's first choice of the sunrise. A change of card is not announced."""

    seat: int


@dataclass(slots=True)
class Boarded(Event):
    campaign: int
    day: int
    ship: tuple[Character, ...]

    def reveals_to(self, seat: int) -> bool:
        return True


@dataclass(slots=True)
class Deed(Event):
    """Something that a seat's character of this rank did."""

    seat: int
    rank: int


@dataclass(slots=True)
class Idled(Deed):
    """Its day action found nothing to do."""


@dataclass(slots=True)
class Replaced(Deed):
    replacement: int

    def reveals_to(self, seat: int) -> bool:
        return seat != self.seat


@dataclass(slots=True)
class Gained(Deed):
    amount: int


@dataclass(slots=True)
class Lost(Deed):
    amount: int
    owed: int


@dataclass(slots=True)
class Begged(Deed):
    payer: int
    amount: int


@dataclass(slots=True)
class PassedRelics(Deed):
    receiver: int
    count: int


@dataclass(slots=True)
class Recruited(Deed):
    recruit: int


@dataclass(slots=True)
class Preached(Deed):
    discarded: int


@dataclass(slots=True)
class Kept(PrivateEvent):
    tile: Tile


@dataclass(slots=True)
class Spied(Deed):
    officers: int


@dataclass(slots=True)
class Drew(PrivateEvent):
    tiles: tuple[Tile, ...]

    def reveals_to(self, seat: int) -> bool:
        return seat == self.seat


@dataclass(slots=True)
class Sold(Deed):
    tile: Tile
    count: int
    amount: int


@dataclass(slots=True)
class Declined(Deed):
    """It sold nothing, by choice or for want of the tile: the others are not told which."""


@dataclass(slots=True)
class Operated(Deed):
    """It took back a discarded character, unseen."""


@dataclass(slots=True)
class Revived(PrivateEvent):
    rank: int


@dataclass(slots=True)
class Discarded(Deed):
    """It discarded some of `owner`'s characters, by its power or by the `tile` that it took."""

    owner: int
    victims: tuple[int, ...]
    tile: Tile | None = None


@dataclass(slots=True)
class Glimpsed(Event):
    """What a power did, or failed to do, says something of a seat's unseen tiles."""

    seat: int

    def reveals_to(self, seat: int) -> bool:
        return seat != self.seat


@dataclass(slots=True)
class DuskFell(Event):
    pass


@dataclass(slots=True)
class Took(Deed):
    tile: Tile


@dataclass(slots=True)
class TookNothing(Deed):
    pass


@dataclass(slots=True)
class NightFell(Event):
    unclaimed: tuple[Tile, ...]


@dataclass(slots=True)
class DayEnded(Event):
    ends_story: ClassVar[bool] = True
    campaign: int
    day: int
    doubloons: tuple[int, ...]


@dataclass(slots=True)
class CampaignEnded(Event):
    ends_story: ClassVar[bool] = True
    campaign: int
    fortunes: tuple[Fortune, ...]
    scores: tuple[int, ...]

    def reveals_to(self, seat: int) -> bool:
        return True


EVENT_TYPES: tuple[type[Event], ...] = (
    CampaignBegan,
    Picked,
    Ready,
    Boarded,
    Idled,
    Replaced,
    Gained,
    Lost,
    Begged,
    PassedRelics,
    Recruited,
    Preached,
    Kept,
    Spied,
    Drew,
    Sold,
    Declined,
    Operated,
    Revived,
    Discarded,
    Glimpsed,
    DuskFell,
    Took,
    TookNothing,
    NightFell,
    DayEnded,
    CampaignEnded,
)

"""What happens in Libertas. All of it is public, and points are at full size."""

from dataclasses import dataclass
from typing import ClassVar

from engines.events import Event
from engines.libertas.board import Cell
from engines.libertas.cards import Card, Rack


@dataclass(slots=True)
class BoardDealt(Event):
    side: int
    first: int

    def reveals_to(self, seat: int) -> bool:
        return True


@dataclass(slots=True)
class Took(Event):
    seat: int
    card: Card
    cell: Cell
    squares: int
    lines: int
    bonus: int


@dataclass(slots=True)
class Placed(Event):
    seat: int
    card: Card
    cell: Cell
    squares: int
    lines: int
    penalty: int


@dataclass(slots=True)
class OcupanteMoved(Event):
    """It completes squares and lines, at a price, only in the occupation."""

    seat: int
    source: Cell
    cell: Cell
    squares: int = 0
    lines: int = 0
    penalty: int = 0


@dataclass(slots=True)
class Passed(Event):
    seat: int


@dataclass(slots=True)
class LiberationEnded(Event):
    """`seat` could take nothing, and the racks are shown."""

    seat: int
    racks_were_hidden: bool

    def reveals_to(self, seat: int) -> bool:
        return self.racks_were_hidden


@dataclass(slots=True)
class OccupationBegan(Event):
    ends_story: ClassVar[bool] = True

    leader: int
    racks: tuple[Rack, ...]
    bonuses: tuple[int, ...]


@dataclass(slots=True)
class OccupationEnded(Event):
    """Nobody can place a card."""


EVENT_TYPES = (
    BoardDealt,
    Took,
    Placed,
    OcupanteMoved,
    Passed,
    LiberationEnded,
    OccupationBegan,
    OccupationEnded,
)

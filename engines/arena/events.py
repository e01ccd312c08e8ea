"""What happens in the arena. A `unit` is a seat or a device's id, and a `card` is a name."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from engines.arena.cards import DamageType, DeviceKind, Slot, Template
from engines.arena.scenery import Scenery
from engines.arena.state import Condition, Ending
from engines.arena.terrain import Facing, Point
from engines.events import Event, PrivateEvent


class Cover(StrEnum):
    NONE = "none"
    PARTIAL = "partial"
    FULL = "full"


class Shelter(StrEnum):
    """What gives cover."""

    TERRAIN = "terrain"
    LOW_WALL = "low wall"
    CRATER = "crater"
    CRUX = "crux"
    SMOKE = "smoke"


class Cause(StrEnum):
    ATTACK = "attack"
    CARD = "card"
    BURN = "burn"
    FALL = "fall"
    COLLISION = "collision"
    INTERNAL = "internal"
    MELTDOWN = "meltdown"


class Failure(StrEnum):
    STABILIZED = "stabilized"
    UNSTABLE = "unstable"
    PARALYSIS = "paralysis"
    WEAPON_JAM = "weapon jam"
    POWER_DRAIN = "power drain"
    INTERNAL_DAMAGE = "internal damage"
    MELTDOWN = "meltdown"


@dataclass(frozen=True, slots=True)
class Odds:
    """How an attack stands against one unit, before the dice."""

    unit: int
    distance: float
    # The card's Target D6 Roll, and four signed modifiers to it.
    base: int
    long_range: int
    evasion: int
    elevation: int
    targeting: int
    # For each hit, with bonuses, or the splash in a circle's outer ring.
    damage: int
    cover: Cover
    shelter: Shelter | None
    armor: int
    immune: bool
    # From the rear arc every hit is critical. A Rear Strike also needs no roll.
    rear: bool
    automatic: bool

    @property
    def needed(self) -> int:
        """The Target Number. Whatever it is, a 6 hits and a 1 misses."""
        return self.base + self.long_range + self.evasion + self.elevation + self.targeting


@dataclass(slots=True)
class Revealing(Event):
    """Shows everyone something random."""

    def reveals_to(self, seat: int) -> bool:
        return True


@dataclass(slots=True)
class Showing(Event):
    """Shows one of a seat's cards to the others."""

    seat: int

    def reveals_to(self, seat: int) -> bool:
        return seat != self.seat


@dataclass(slots=True)
class OrderRolled(Revealing):
    # By seat: its D20, then any rolls that broke a tie.
    rolls: tuple[tuple[int, ...], ...]
    order: tuple[int, ...]
    cruxes: tuple[str, ...]


@dataclass(slots=True)
class TurnBegan(Event):
    seat: int
    round: int


@dataclass(slots=True)
class TurnEnded(Event):
    """The last event of every turn, the one that ends the game included."""

    ends_story: ClassVar[bool] = True

    seat: int
    round: int
    # None if the Crux is not in the arena.
    facing: Facing | None


@dataclass(slots=True)
class TurnLost(Event):
    """It is stunned."""

    seat: int


@dataclass(slots=True)
class Delayed(Event):
    seat: int


@dataclass(slots=True)
class Deployed(Showing):
    at: Point
    edge: Facing
    card: str | None


@dataclass(slots=True)
class Moved(Event):
    seat: int
    start: Point
    end: Point
    cost: float
    evasive: bool


@dataclass(slots=True)
class Turned(Event):
    seat: int
    facing: Facing


@dataclass(slots=True)
class Jumped(Event):
    seat: int
    start: Point
    end: Point


@dataclass(slots=True)
class Shoved(Event):
    seat: int
    start: Point
    end: Point
    pulled: bool
    # Inches fallen.
    fell: float
    collided: bool


@dataclass(slots=True)
class NodeChanged(Event):
    """A seat activated a node, or woke or locked it with a card."""

    seat: int
    at: Point
    # The first round in which it is awake.
    wakes: int
    card: str | None


@dataclass(slots=True)
class Drew(Event):
    seat: int
    count: int
    reshuffled: bool


@dataclass(slots=True)
class CardsSeen(PrivateEvent):
    cards: tuple[str, ...]

    def reveals_to(self, seat: int) -> bool:
        return seat == self.seat


@dataclass(slots=True)
class Equipped(Showing):
    card: str
    slot: Slot
    # The card that a swap put back in the inventory.
    replaced: str | None
    linked: bool


@dataclass(slots=True)
class Discarded(Showing):
    card: str


@dataclass(slots=True)
class Played(Showing):
    card: str
    unit: int | None
    point: Point | None
    linked: bool


@dataclass(slots=True)
class Attacked(Revealing):
    """One roll. A `Struck` follows for each unit that it was made against."""

    seat: int
    card: str
    # The unit aimed at, or None if a template was aimed at a bare point.
    unit: int | None
    point: Point
    template: Template | None
    # Empty for a Rear Strike.
    dice: tuple[int, ...]
    return_fire: bool
    # The turret that fired, if the Crux did not.
    turret: int | None


@dataclass(slots=True)
class Struck(Event):
    """A roll against one unit. If any die hit, its `Damaged` follows."""

    seat: int
    odds: Odds
    # The damage of each die: 0 for a miss.
    damages: tuple[int, ...]
    hits: int
    criticals: int


@dataclass(slots=True)
class Damaged(Event):
    """Each step from the damage rolled to the Health lost."""

    unit: int
    by: int | None
    cause: Cause
    card: str | None
    damage_type: DamageType
    rolled: int
    after_cover: int
    armor: int
    immune: bool
    after_armor: int
    shields_lost: int
    health_lost: int
    # What is left.
    shields: int
    health: int


@dataclass(slots=True)
class Restored(Event):
    """Health or Shields gained: from a card or a zone, or from a station if `card` is None."""

    seat: int
    health: int
    shields: int
    card: str | None


@dataclass(slots=True)
class Drained(Event):
    seat: int
    shields: int
    card: str


@dataclass(slots=True)
class GainedActions(Event):
    seat: int
    points: int


@dataclass(slots=True)
class StatusGained(Event):
    seat: int
    condition: Condition
    turns: int | None
    card: str


@dataclass(slots=True)
class StatusEnded(Event):
    seat: int
    condition: Condition
    card: str | None


@dataclass(slots=True)
class BreakRolled(Revealing):
    seat: int
    roll: int
    freed: bool


@dataclass(slots=True)
class FailureRolled(Revealing):
    seat: int
    roll: int
    failure: Failure


@dataclass(slots=True)
class ReactionRolled(Revealing):
    seat: int
    roll: int
    points: int


@dataclass(slots=True)
class ReactionDeclined(Event):
    seat: int
    # The RP given up, or 0 if it saved its roll.
    points: int


@dataclass(slots=True)
class DevicePlaced(Event):
    seat: int
    unit: int
    kind: DeviceKind
    card: str
    at: Point


class Fate(StrEnum):
    TRIGGERED = "triggered"
    DESTROYED = "destroyed"
    EXPIRED = "expired"


@dataclass(slots=True)
class DeviceRemoved(Event):
    # Its owner.
    seat: int
    unit: int
    card: str
    fate: Fate


@dataclass(slots=True)
class Destroyed(Event):
    seat: int
    by: int | None
    at: Point


@dataclass(slots=True)
class CoreTaken(Event):
    """Any scenario's item. Here and below, the defaults are what version 1 stored."""

    seat: int
    name: str = "the Data Core"


@dataclass(slots=True)
class CoreDropped(Event):
    seat: int
    at: Point
    name: str = "the Data Core"


@dataclass(slots=True)
class Claimed(Event):
    seat: int
    name: str
    at: Point
    # The seat that held the switch until now.
    former: int | None


@dataclass(slots=True)
class ClaimLost(Event):
    """To a heavy blow."""

    seat: int
    name: str
    at: Point


@dataclass(slots=True)
class Opened(Revealing):
    """The scenario's things can now be held, taken or claimed."""

    names: tuple[str, ...]


@dataclass(slots=True)
class Scored(Event):
    seat: int
    # Its side's Victory Points now.
    total: int
    goal: int = 5
    gained: int = 1
    names: tuple[str, ...] = ("the hill",)


@dataclass(slots=True)
class TimeCalled(Event):
    # The round that will be the last.
    round: int


@dataclass(slots=True)
class GameEnded(Event):
    ending: Ending
    winners: tuple[int, ...]


@dataclass(slots=True)
class PlacingBegan(Event):
    seat: int


@dataclass(slots=True)
class Placed(Event):
    seat: int
    scenery: Scenery
    at: Point


@dataclass(slots=True)
class Scattered(Revealing):
    """What the seat places from now on is drawn by chance."""

    seat: int


@dataclass(slots=True)
class PlacingEnded(Event):
    ends_story: ClassVar[bool] = True

    seat: int


EVENT_TYPES: tuple[type[Event], ...] = (
    OrderRolled, TurnBegan, TurnEnded, TurnLost, Delayed, Deployed, Moved, Jumped, Shoved,
    NodeChanged, Drew, CardsSeen, Equipped, Discarded, Played, Attacked, Struck, Damaged, Restored,
    Drained, GainedActions, StatusGained, StatusEnded, BreakRolled, FailureRolled, ReactionRolled,
    ReactionDeclined, DevicePlaced, DeviceRemoved, Destroyed, CoreTaken, CoreDropped, Scored,
    TimeCalled, GameEnded, Turned, Claimed, ClaimLost, Opened,
    PlacingBegan, Placed, Scattered, PlacingEnded,
)  # fmt: skip

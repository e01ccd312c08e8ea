"""What a scenario can say: a map, things to hold, carry or claim, and what wins."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engines.arena.terrain import Map, Point

# A scenario with no map of its own gives its points as in an arena of this size.
USUAL_SIZE = 36


class Zone(NamedTuple):
    """Scores for a Crux that ends its turn in it."""

    name: str
    at: Point
    radius: int
    points: int
    # Whether it scores with an enemy in it too.
    contested: bool
    # Restored to a Crux that scores there.
    shields: int
    # A Crux in it scores again for dealing an enemy so much damage in one blow.
    bonus_damage: int | None


class Delivery(StrEnum):
    ENEMY_EDGE = "enemy edge"
    OWN_EDGE = "own edge"


class Item(NamedTuple):
    """Taken with Interact, and carried to an edge or a point."""

    name: str
    at: Point
    to: Delivery | Point
    # Scored for a delivery, after which it goes back. With 0, a delivery wins.
    points: int
    # The most Movement that its carrier has, and the damage in one blow that makes it let go.
    movement: int | None
    drop_damage: int | None


class Switch(NamedTuple):
    """Claimed with Interact. It scores as each of its holder's turns ends."""

    name: str
    at: Point
    points: int
    # The damage in one blow that costs its holder the nearest such switch.
    drop_damage: int | None


@dataclass(frozen=True, slots=True, eq=False)
class Scenario:
    name: str
    about: str = ""
    map: Map | None = None
    zones: tuple[Zone, ...] = ()
    items: tuple[Item, ...] = ()
    switches: tuple[Switch, ...] = ()
    # The Victory Points that win, or 0, and whether the round is played out before they count.
    points: int = 0
    finish_round: bool = True
    # Nothing is scored, taken or claimed before this round.
    opens: int = 1
    # Whether it opens at a turn of that round that is drawn by lot, and not at the first.
    surprise: bool = False
    # The size of the arena in which its points are given.
    drawn_for: int = USUAL_SIZE

    @property
    def has_goal(self) -> bool:
        return bool(self.zones or self.items or self.switches)

    @property
    def names(self) -> tuple[str, ...]:
        """Of its zones, items and switches."""
        things: tuple[Zone | Item | Switch, ...] = (*self.zones, *self.items, *self.switches)
        return tuple(dict.fromkeys(thing.name for thing in things))

    @property
    def owns_edges(self) -> bool:
        """Whether it matters on which edge each side deployed."""
        return any(isinstance(item.to, Delivery) for item in self.items)

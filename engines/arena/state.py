"""A game in play: the battle, which everyone sees, and each seat's hidden cards.

A *unit* is a Crux, named by its seat, or a device, named by an id from `FIRST_DEVICE` up.
Fields hold immutable values, so a shallow copy of each part is a whole copy.
"""

from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from engines.arena.cards import SLOTS, DeviceKind
from engines.arena.options import ArenaOptions
from engines.arena.scenery import Scenery
from engines.arena.terrain import Facing, Map, Point, Spot
from engines.arena.versions import RULES, Rules

ACTION_POINTS = 2
INVENTORY_LIMIT = 4
CRITICAL_HEALTH = 20
FIRST_DEVICE = 10


class Condition(StrEnum):
    GRAPPLED = "grappled"
    STUNNED = "stunned"
    BURNING = "burning"
    # The `passive` of the status's card applies.
    MODIFIED = "modified"
    PARALYSED = "paralysed"
    JAMMED = "jammed"


class Status(NamedTuple):
    condition: Condition
    # The Crux's own turns still to end or, for a burn, to begin. None lasts until it is removed.
    turns: int | None
    card: str | None = None
    by: int | None = None
    amount: int = 0


class Device(NamedTuple):
    id: int
    kind: DeviceKind
    card: str
    owner: int
    at: Point
    health: int
    turns: int | None


class Phase(StrEnum):
    DEPLOY = "deploy"
    ACT = "act"
    # Whether to roll for a reaction.
    REACT = "react"
    # How to spend Reaction Points.
    SPEND = "spend"
    # What to do with cards drawn outside the Action Phase, or beyond the inventory's limit.
    LOOT = "loot"
    # The terrain, before anyone deploys.
    PLACE = "place"


class Decision(NamedTuple):
    phase: Phase
    seat: int
    # The AP or RP left, and the weapons already fired with them.
    points: int = 0
    fired: tuple[str, ...] = ()
    attacker: int | None = None


class MarkKind(StrEnum):
    MOVE = "move"
    JUMP = "jump"
    PUSH = "push"
    SHOT = "shot"
    CIRCLE = "circle"
    CONE = "cone"


class Mark(NamedTuple):
    """A move's path, or the two ends of a shot, for drawing."""

    # `Battle.turn` when it was made.
    turn: int
    kind: MarkKind
    seat: int
    points: tuple[Spot, ...]


class Ending(StrEnum):
    LAST_STANDING = "last standing"
    MUTUAL_DESTRUCTION = "mutual destruction"
    TOURNAMENT_RULING = "tournament ruling"
    # In any scenario: a win on Victory Points, and a win by a delivery.
    HILL = "hill"
    FLAG = "flag"
    ROUND_LIMIT = "round limit"
    TIME_LIMIT = "time limit"
    STALEMATE = "stalemate"


@dataclass(slots=True)
class Crux:
    seat: int
    # Its team, or its seat when there are no teams.
    side: int
    card: str
    health: int
    shields: int
    # The number of cards in its Loadout Deck, and in its inventory.
    pile: int
    held: int = 0
    # None before it deploys, and once it is destroyed.
    at: Point | None = None
    facing: Facing = Facing.N
    # The edge that it deployed on, and the card that it revealed then.
    edge: Facing | None = None
    deployment: str | None = None
    # The card on each hardpoint, in the order of `SLOTS`.
    equipped: tuple[str | None, ...] = (None,) * len(SLOTS)
    discards: tuple[str, ...] = ()
    # Cards that everyone knows to be in its inventory, and in its inventory or its deck.
    stowed: tuple[str, ...] = ()
    reshuffled: tuple[str, ...] = ()
    statuses: tuple[Status, ...] = ()
    stabilized: bool = False
    # The last round in which it rolled for a reaction.
    reacted: int = 0
    # Seats that it has fought since its last turn ended, and those that have had its Rear Strike.
    fought: tuple[int, ...] = ()
    struck: tuple[int, ...] = ()
    last_hurt_by: int | None = None
    kills: int = 0
    victory_points: int = 0
    # `Battle.step` when it was destroyed.
    fell: int | None = None

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def critical(self) -> bool:
        """Whether it is in Critical System Failure."""
        return 0 < self.health <= CRITICAL_HEALTH and not self.stabilized

    def has(self, condition: Condition) -> bool:
        return bool(self.statuses) and any(s.condition is condition for s in self.statuses)


@dataclass(slots=True)
class Battle:
    """Everything public."""

    options: ArenaOptions
    map: Map
    # The table's own pack, compressed, or empty. `pack.pack_of(battle)` gives the cards.
    pack: str
    cruxes: list[Crux]
    # Seats in turn order, and the one whose turn it is.
    order: tuple[int, ...]
    active: int
    # By node: the first round in which it is awake.
    wakes: tuple[int, ...]
    round: int = 1
    # Turns begun, and resolution steps that have destroyed a Crux.
    turn: int = 0
    step: int = 0
    # The last is being decided now, and has interrupted the others.
    decisions: tuple[Decision, ...] = ()
    # Cards that a Link has just made free for the deciding seat.
    links: tuple[str, ...] = ()
    # Cards played or swapped in this turn.
    plays: int = 0
    # Whether the active seat's facing is one that it chose, and will keep as its turn ends.
    faced: bool = False
    devices: tuple[Device, ...] = ()
    next_device: int = FIRST_DEVICE
    # Where the scenario's first item lies, or who carries it. See `objectives.items`.
    core: Point | None = None
    carrier: int | None = None
    # The moves and shots of this turn and of one turn for each seat before it, oldest first.
    marks: tuple[Mark, ...] = ()
    # The last round with any damage or Victory Point.
    eventful: int = 0
    time_called: bool = False
    ending: Ending | None = None
    # The winning sides, once it has ended.
    victors: tuple[int, ...] = ()
    # The snapshots of version 1 do not name it.
    rules_version: int = 1
    # The unit that the active seat has last attacked in this turn.
    target: int | None = None
    # The server's own scenario, compressed, or empty. `objectives.scenario_of(battle)` reads it.
    scenario: str = ""
    # As `core` and `carrier`, for each later item.
    more_items: tuple[tuple[Point | None, int | None], ...] = ()
    # By switch: the seat that holds it.
    claims: tuple[int | None, ...] = ()
    # Whether the scenario has yet to open.
    locked: bool = False
    # Times that the active seat has turned on the spot in this turn.
    turnings: int = 0
    # What the active seat has put in the arena so far, while the players place the terrain.
    placed: tuple[Scenery, ...] = ()

    @property
    def rules(self) -> Rules:
        return RULES[self.rules_version]

    @property
    def decision(self) -> Decision:
        return self.decisions[-1]

    def awake(self, node: int) -> bool:
        return self.wakes[node] <= self.round

    def standing(self) -> list[tuple[Crux, Point]]:
        """The Cruxes in the arena, and where."""
        return [(crux, crux.at) for crux in self.cruxes if crux.at]

    def enemies(self, seat: int) -> list[tuple[Crux, Point]]:
        side = self.cruxes[seat].side
        return [(crux, crux.at) for crux in self.cruxes if crux.at and crux.side != side]

    def others(self, seat: int) -> tuple[Point, ...]:
        """Where the bases that are in this seat's way stand."""
        return tuple([crux.at for crux in self.cruxes if crux.at and crux.seat != seat])

    def device(self, unit: int) -> Device | None:
        return next((device for device in self.devices if device.id == unit), None)

    def locate(self, unit: int) -> Point | None:
        if 0 <= unit < len(self.cruxes):
            return self.cruxes[unit].at
        device = self.device(unit)
        return device.at if device else None

    def place(self, unit: int) -> Point:
        """Where a unit that is known to be in the arena stands."""
        at = self.locate(unit)
        assert at is not None
        return at

    def mark(self, kind: MarkKind, seat: int, *points: Spot) -> None:
        self.marks += (Mark(self.turn, kind, seat, points),)

    def copy(self) -> "Battle":
        twin = Battle(*_battle_fields(self))
        twin.cruxes = [Crux(*_crux_fields(crux)) for crux in self.cruxes]
        return twin


_battle_fields = attrgetter(*(field.name for field in fields(Battle)))
_crux_fields = attrgetter(*(field.name for field in fields(Crux)))


@dataclass(slots=True)
class Hand:
    """A seat's hidden cards."""

    # Drawn from the end. In a view it is sorted by name, since its order is known to nobody.
    deck: tuple[str, ...]
    inventory: tuple[str, ...] = ()
    # Until it is revealed.
    deployment: str | None = None


@dataclass(slots=True)
class State:
    battle: Battle
    hands: list[Hand]

    def copy(self) -> "State":
        hands = [Hand(hand.deck, hand.inventory, hand.deployment) for hand in self.hands]
        return State(self.battle.copy(), hands)


@dataclass(slots=True)
class View:
    battle: Battle
    # Both None for a spectator.
    seat: int | None
    hand: Hand | None

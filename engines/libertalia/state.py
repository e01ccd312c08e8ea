"""Where everything is. Crew are known by their rank, and kept in order of it."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from operator import itemgetter
from typing import NamedTuple

from engines.libertalia.booty import Booty, Tile
from engines.libertalia.options import Powers

RANKS = range(1, 31)
DAYS = 6
CREW_DEALT = (9, 6, 6)
CAMPAIGNS = len(CREW_DEALT)
STARTING_DOUBLOONS = 10
COLOURS = ("yellow", "red", "blue", "green", "black", "white")
_AMOUNT = itemgetter(1)


class Phase(StrEnum):
    SUNRISE = "sunrise"
    DAY = "day"
    DUSK = "dusk"
    NIGHT = "night"
    OVER = "over"


class Ask(StrEnum):
    """The question that the day has paused for."""

    PLAY = "play"
    REPLACE = "replace"
    RECRUIT = "recruit"
    KEEP = "keep"
    SHOOT = "shoot"
    SELL = "sell"
    REVIVE = "revive"
    TAKE = "take"
    STRIKE = "strike"
    TRADE = "trade"


class Character(NamedTuple):
    """A card in play. The greater of two stands higher on the ship."""

    rank: int
    influence: int
    seat: int


NOBODY = Character(0, 0, 0)


def influence(rank: int, colour: int) -> int:
    return (rank - 1 - (rank - 1) // 6 + colour) % 6 + 1


@cache
def character(rank: int, colour: int, seat: int) -> Character:
    return Character(rank, influence(rank, colour), seat)


class Revival(NamedTuple):
    """All that the table knows of a card that a Surgeon took back and that is still in hand."""

    campaign: int
    among: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Fortune:
    """What a campaign brought one player."""

    doubloons: int
    # (rank, doubloons) for each end action.
    crew: tuple[tuple[int, int], ...]
    tiles: tuple[Tile, ...]
    booty: int

    @property
    def from_crew(self) -> int:
        return sum(map(_AMOUNT, self.crew))

    @property
    def total(self) -> int:
        return max(0, self.doubloons + self.from_crew + self.booty)


@dataclass(slots=True)
class Pirate:
    colour: int
    doubloons: int = 0
    hand: list[int] = field(default_factory=list)
    # The card chosen this sunrise. It stays in the hand until all have chosen.
    pick: int | None = None
    den: list[int] = field(default_factory=list)
    discards: list[int] = field(default_factory=list)
    # The dens and discards of earlier campaigns.
    retired: tuple[int, ...] = ()
    revivals: tuple[Revival, ...] = ()
    booty: Booty = field(default_factory=Booty)
    fortunes: tuple[Fortune, ...] = ()

    def copy(self) -> "Pirate":
        return Pirate(
            self.colour,
            self.doubloons,
            self.hand[:],
            self.pick,
            self.den[:],
            self.discards[:],
            self.retired,
            self.revivals,
            self.booty.copy(),
            self.fortunes,
        )

    @property
    def score(self) -> int:
        return sum([fortune.total for fortune in self.fortunes])

    def play_from_hand(self, rank: int) -> None:
        self.hand.remove(rank)
        if not self.revivals:
            return
        for solved, revival in enumerate(self.revivals):
            if rank in revival.among:
                # A later revival chose from all that this one did, so the earliest is solved.
                self.revivals = tuple(
                    Revival(campaign, tuple(other for other in among if other != rank))
                    for index, (campaign, among) in enumerate(self.revivals)
                    if index != solved
                )
                return


@dataclass(slots=True)
class State:
    powers: Powers
    pirates: list[Pirate]
    undealt: tuple[int, ...] = tuple(RANKS)
    bag: list[Tile] = field(default_factory=list)
    # The face-up tiles of each day.
    spoils: list[list[Tile]] = field(default_factory=list)
    # Both count from 1.
    campaign: int = 0
    day: int = 1
    phase: Phase = Phase.SUNRISE
    # Lowest first.
    ship: list[Character] = field(default_factory=list)
    # The character that is acting, or that acted last.
    actor: Character = NOBODY
    # What the highest character on the ship has taken so far this dusk.
    taken: tuple[Tile, ...] = ()
    # Those still to act tonight, the next one last.
    watch: list[Character] = field(default_factory=list)
    ask: Ask | None = None
    waiting: tuple[int, ...] = ()

    def copy(self) -> "State":
        return State(
            self.powers,
            [pirate.copy() for pirate in self.pirates],
            self.undealt,
            self.bag[:],
            [tiles[:] for tiles in self.spoils],
            self.campaign,
            self.day,
            self.phase,
            self.ship[:],
            self.actor,
            self.taken,
            self.watch[:],
            self.ask,
            self.waiting,
        )

    @property
    def today(self) -> list[Tile]:
        return self.spoils[self.day - 1]

    def left_of(self, seat: int) -> int:
        return (seat + 1) % len(self.pirates)

    def neighbours(self, seat: int) -> tuple[int, ...]:
        return _neighbours(seat, len(self.pirates))


@cache
def _neighbours(seat: int, players: int) -> tuple[int, ...]:
    return tuple(sorted({(seat + 1) % players, (seat - 1) % players}))

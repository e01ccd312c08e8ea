"""What every game's engine provides, and all that shared code knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict

from engines.chance import Chance
from engines.errors import NotYourTurn
from engines.events import Event
from engines.result import Result

# One Discord menu holds 25 options, and a control's id must hold the parts chosen so far.
MOST_PARTS_OFFERED = 25
LONGEST_PARTS = 60
LONGEST_NOTATION = 100

Parts: TypeAlias = tuple[str, ...]


class Options(BaseModel):
    """A table's options. Every one has a default, and an impossible mix is refused."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def implied_by(cls, chosen: Mapping[str, Any]) -> Mapping[str, Any]:
        """What else changes when a lobby's owner chooses these."""
        return {}


class Setup(BaseModel):
    """What a seat brings from the lobby. None leaves the choice to the game."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    side: int | None = None
    # Card names. Secret.
    deck: tuple[str, ...] | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """The next step of a move: what is being chosen, and the answers that lead to a legal move.

    A part is a short word with no space or colon in it.
    """

    kind: str
    parts: Parts


OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
MoveT = TypeVar("MoveT")


class Engine(ABC, Generic[OptionsT, StateT, ViewT, MoveT]):
    """A game's rules. An engine holds nothing: the state is passed in, and changed in place.

    States and views are `slots` dataclasses that compare by value. Moves are hashable.
    """

    name: ClassVar[str]
    # Raised whenever the same moves from the same secret would give another game.
    rules_version: ClassVar[int]
    options_type: type[OptionsT]
    state_type: type[StateT]
    event_types: ClassVar[tuple[type[Event], ...]]
    # False when some legal moves are in no offer, such as a move to any point of a map.
    offers_every_move: ClassVar[bool] = True
    # True when a standing order outlives its first use.
    orders_repeat: ClassVar[bool] = False
    # True when a seat's moves in a row are one turn, on one clock, until an event ends a story.
    long_turns: ClassVar[bool] = False
    # True when every move, view and picture takes only milliseconds, so that none needs a thread.
    quick: ClassVar[bool] = False

    # Before the game

    def under_rules(self, version: int) -> "AnyEngine | None":
        """The engine that starts a game under this version of the rules, if it is still kept."""
        return self if version == self.rules_version else None

    @abstractmethod
    def player_counts(self, options: OptionsT) -> tuple[int, ...]:
        """The numbers of players that these options allow, lowest first."""

    def sides(self, options: OptionsT) -> int:
        """How many equal teams play against each other, or 0. Seat n is on side n % sides."""
        return 0

    def cooperative(self, options: OptionsT) -> bool:
        """Whether all the players are on one team, against the game itself."""
        return False

    def check_setup(self, options: OptionsT, setup: Setup, pack: str | None) -> None:
        """Raise `IllegalSetup` if a seat may not bring this."""

    @abstractmethod
    def start(
        self, options: OptionsT, setups: Sequence[Setup], chance: Chance, pack: str | None = None
    ) -> tuple[StateT, list[Event]]:
        """Set up a game for one seat per setup. `pack` is the text of a table's own card pack."""

    # Whose decision it is

    @abstractmethod
    def waiting(self, state: StateT) -> tuple[int, ...]:
        """The seats that owe a decision. Empty when, and only when, the game is over."""

    def revising(self, state: StateT) -> tuple[int, ...]:
        """The seats that have decided, and may still decide again."""
        return ()

    def forced(self, state: StateT, seat: int) -> MoveT | None:
        """A waiting seat's only move, if playing it at once gives no secret away."""
        return None

    # Moves

    @abstractmethod
    def offer(self, state: StateT, seat: int, chosen: Parts) -> Offer | None:
        """The step that follows `chosen`, or None once they make a whole move.

        Asked only of a waiting or revising seat, with parts that earlier steps offered.
        """

    def accepts(self, state: StateT, seat: int, parts: Parts) -> bool:
        """Whether a run that no offer lists is a whole legal move, such as one to any point."""
        return False

    def risky(self, state: StateT, seat: int, move: MoveT) -> Parts | None:
        """A move's parts, if it is legal and must be confirmed even when it is typed."""
        return None

    def assemble(self, state: StateT, seat: int, parts: Parts) -> MoveT:
        """The move that a whole run of offered parts makes."""
        return self.parse(state, seat, " ".join(parts))

    def moves(self, state: StateT, seat: int) -> Sequence[MoveT]:
        """Every move on offer, each once."""
        return list(dict.fromkeys(self.walk(state, seat)))

    def walk(self, state: StateT, seat: int, chosen: Parts = ()) -> Iterator[MoveT]:
        """The moves that begin with `chosen`, found step by step."""
        offer = self.offer(state, seat, chosen)
        if offer is None:
            yield self.assemble(state, seat, chosen)
            return
        for part in offer.parts:
            yield from self.walk(state, seat, (*chosen, part))

    def random_move(self, state: StateT, seat: int, chance: Chance) -> MoveT:
        return chance.pick(self.moves(state, seat))

    @abstractmethod
    def notation(self, move: MoveT) -> str:
        """Short text that a person can read and type, and that `parse` gives back."""

    @abstractmethod
    def parse(self, state: StateT, seat: int, text: str) -> MoveT:
        """Read a waiting or revising seat's move as people type it, in any letter case.

        Raises a `Refusal`. The state only fills in what the text leaves out.
        """

    def suggest(self, state: StateT, seat: int, typed: str) -> list[str]:
        """The notation of legal moves that fit what has been typed so far."""
        words = typed.casefold().replace(",", " ").split()
        notations = map(self.notation, self.moves(state, seat))
        fitting = (text for text in notations if all(word in text.casefold() for word in words))
        return list(islice(fitting, MOST_PARTS_OFFERED))

    @abstractmethod
    def check(self, state: StateT, seat: int, move: MoveT) -> None:
        """Raise `IllegalMove` unless a waiting or revising seat may make this move."""

    @abstractmethod
    def play(
        self, state: StateT, seat: int, move: MoveT, chance: Chance, events: list[Event]
    ) -> None:
        """Carry out a move known to be legal, up to the next decision. Tables use `apply`."""

    def may_move(self, state: StateT, seat: int) -> bool:
        return seat in self.waiting(state) or seat in self.revising(state)

    def apply(self, state: StateT, seat: int, move: MoveT, chance: Chance) -> list[Event]:
        """Make a move, or raise a `Refusal` and change nothing."""
        if not self.may_move(state, seat):
            raise NotYourTurn
        self.check(state, seat, move)
        events: list[Event] = []
        self.play(state, seat, move, chance, events)
        return events

    # Standing orders: parts chosen ahead of a decision, and kept outside the state

    def order_scope(self, state: StateT, seat: int) -> str | None:
        """What an order given now is for, such as this round, or None if none can be given.

        An order lapses as soon as this changes.
        """
        return None

    def order_offer(self, state: StateT, seat: int, chosen: Parts) -> Offer | None:
        """As `offer`, for an order. Asked only while the seat's scope is not None."""
        return None

    def obey(self, state: StateT, seat: int, order: Parts) -> MoveT | None:
        """The legal move that the order makes for a waiting seat, if it makes one."""
        return None

    # A limit in minutes: the referee has the clock, and says when they are up

    def time_limit(self, options: OptionsT) -> int | None:
        """The minutes that the game may last."""
        return None

    def call_time(self, state: StateT) -> list[Event]:
        """Note that the minutes are up. It changes nobody's decision in hand."""
        return []

    # Knowledge

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """What a seat, or a spectator (None), knows. Shares nothing mutable with the state."""

    @abstractmethod
    def imagine(self, view: ViewT, chance: Chance) -> StateT:
        """A whole state, drawn at random from those that would give this view."""

    @abstractmethod
    def copy(self, state: StateT) -> StateT:
        """A cheap copy that can be played on without changing the original."""

    @abstractmethod
    def result(self, state: StateT) -> Result:
        """The outcome of a game that is over."""


AnyEngine: TypeAlias = Engine[Any, Any, Any, Any]

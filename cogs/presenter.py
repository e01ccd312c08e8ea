"""What a game's cog provides: its words and its picture, made from views and events alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeAlias

from PIL.Image import Image

from cogs.language.text import Names, escape
from cogs.language.translation import N_, _
from cogs.language.vocabulary import Vocabulary
from engines.contract import Offer, OptionsT, Parts, ViewT
from engines.errors import BrokenRule
from engines.events import Event
from engines.result import Result

# Characters that each part may take at worst, so that a turn fits Discord's 6,000 for a message.
ROOM_FOR_SUMMARY = 900
ROOM_FOR_BOARD_TEXT = 2600
ROOM_FOR_HAND = 1800
ROOM_FOR_PROMPT = 1000
ROOM_FOR_FINALE = 3500
ROOM_FOR_STORY = 5500
# About two lines on a phone.
ROOM_FOR_BRIEF = 90
# About four.
ROOM_FOR_REASONS = 170
# Bytes of PNG, which a host on a home line must upload for each step.
LARGEST_PICTURE = 120_000

# What `Canvas.image` is.
Picture: TypeAlias = Image


@dataclass(frozen=True, slots=True)
class Section:
    """A heading, which holds no player's name unescaped, and the Markdown under it."""

    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Choice:
    """How one offered part is shown. Both texts are plain: no Markdown, names unescaped."""

    # Followed by later parts, with spaces between, if choosing it settles those too.
    part: str
    # At most 80 characters, and best under 30.
    label: str
    # What choosing it would do. At most 100 characters.
    detail: str = ""
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Prompt:
    """One step of a move or an order: a question in Markdown, and a choice for every part."""

    question: str
    choices: Sequence[Choice]
    # Up to 15 choices can be buttons, whose details are listed under the question and count
    # toward the prompt's room. A menu shows each detail itself.
    menu: bool = False
    # A rarer way of taking this step: the label of a button, and the prompt that it leads to.
    other_way: "tuple[str, Prompt] | None" = None
    # Whether a whole move that is chosen here is first shown with its `adjustment`, if it has one.
    adjusts: bool = False
    # Above the choices, which are then buttons: a menu's placeholder and choices of its own,
    top_menu: tuple[str, Sequence[Choice]] | None = None
    # and up to five buttons that each make a whole move, with no confirmation.
    shortcuts: Sequence[Choice] = ()


@dataclass(frozen=True, slots=True)
class Nudge:
    """A button that swaps a whole move for one like it. With no parts, it is disabled."""

    label: str
    parts: Parts | None


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A whole move that is not yet made: what it would do, in Markdown, and how to alter it."""

    question: str
    # The label of the button that makes the move.
    confirm: str
    # Up to three rows.
    nudges: Sequence[Sequence[Nudge]]
    # Lines for Details and text mode, on what the picture shows.
    details: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Story:
    """A message for the channel. The title is plain, and names no player."""

    title: str
    text: str
    sections: Sequence[Section] = ()


@dataclass(frozen=True, slots=True)
class Topic:
    """A term, card or ruling that the `rules` command can look up."""

    # The reference page that it is printed on. A page holds at most 4,000 characters.
    chapter: str
    name: str
    text: str
    aliases: tuple[str, ...] = ()


def also(names: str) -> tuple[str, ...]:
    """A topic's aliases from one line, in which a translator can have more of them or fewer."""
    return tuple(name.strip() for name in names.split(","))


class Presenter(ABC, Generic[OptionsT, ViewT]):
    """One viewer's words and picture. Methods may run on any thread, and do no I/O."""

    game: ClassVar[str]
    title: ClassVar[str]
    # What the game is, in at most 100 characters.
    tagline: ClassVar[str]
    # How long it takes in one sitting, and in turns each.
    length: ClassVar[str]
    # Who made it and, for someone else's game, that this version is unofficial.
    credit: ClassVar[str]
    colour: ClassVar[int]
    # The game taught in one phone screen, and the reference behind it. To be translated, each is
    # a `PerLanguage`.
    lesson: ClassVar[Sequence[Section]]
    topics: ClassVar[Sequence[Topic]]
    # A line of at most 100 characters for each option, shown by the `new` command.
    option_help: ClassVar[Mapping[str, str]] = {}
    # A move as it is typed.
    example_move: ClassVar[str]
    # The words and names of typed moves, so that they can be typed in other languages.
    vocabulary: ClassVar[Vocabulary | None] = None
    # The button that begins a standing order.
    order_label: ClassVar[str] = N_("Queue a move")
    # True when what concerns a seat goes on to the end of its story, as a fight does.
    keeps_sequels: ClassVar[bool] = False
    # True when the picture, the question and the controls hold all that is needed to choose. The
    # summary, the hand, the finale and buttons' details are then left to Details and text mode.
    picture_tells_all: ClassVar[bool] = False
    side_names: ClassVar[Sequence[str]] = (N_("Side A"), N_("Side B"))

    # For the picture to mark: what a seat has seen since its last move, that move included, or
    # for a spectator the latest events. The oldest is first, and there may be none.
    recent: Sequence[Event] = ()
    # For the picture too: whether the seat has asked for its prompt's `other_way`.
    other_way: bool = False

    def __init__(self, options: OptionsT, names: Names) -> None:
        self.options = options
        self.names = names

    def describe_options(self) -> list[str]:
        """A line for the lobby on each option that shapes this table. `names` may be empty."""
        return []

    def turns_in_a_row(self, players: int) -> int | None:
        """About how many turns a game takes in all, counting those taken together as one.

        The lobby works out from it how many days the game will take.
        """
        return None

    # The board, from a seat's view or a spectator's

    @abstractmethod
    def headline(self, view: ViewT) -> str:
        """Where the game stands, plainly and with no names: `Round 2 of 3`."""

    @abstractmethod
    def picture(self, view: ViewT, chosen: Parts = (), offer: Offer | None = None) -> Picture:
        """The board, 800 pixels wide, which a phone shows at 280.

        A seat's own has its hand, and marks the step that it is on.
        """

    @abstractmethod
    def summary(self, view: ViewT) -> Sequence[Section]:
        """The few lines that go with the picture."""

    @abstractmethod
    def board_text(self, view: ViewT) -> Sequence[Section]:
        """All that the picture and the summary show and leave out, fit for a screen reader."""

    # A seat's own

    @abstractmethod
    def hand(self, view: ViewT) -> Sequence[Section]:
        """What only this seat knows, and what it is worth. Also asked for after the game."""

    @abstractmethod
    def task(self, view: ViewT) -> str:
        """What a waiting seat must do, in a few plain words for a push notice: `pick booty`."""

    def awaited_for(self, view: ViewT) -> str:
        """What the table is waiting for, if that needs saying: `to react`. Any viewer's view."""
        return ""

    @abstractmethod
    def prompt(self, view: ViewT, chosen: Parts, offer: Offer) -> Prompt:
        """One step of a move."""

    def confirmation(self, view: ViewT, parts: Parts) -> str | None:
        """What a whole move will do, if one tap could spoil it. None plays it at once."""
        return None

    def adjustment(self, view: ViewT, parts: Parts) -> Adjustment | None:
        """Takes the confirmation's place, for a move that has others like it."""
        return None

    def order_prompt(self, view: ViewT, chosen: Parts, offer: Offer) -> Prompt:
        """One step of a standing order, in a game that has them."""
        raise NotImplementedError

    def order_picture(self, view: ViewT, chosen: Parts, offer: Offer) -> Picture:
        """The seat's picture at one step of a standing order."""
        return self.picture(view)

    def describe_order(self, view: ViewT, order: Parts) -> str:
        """What a standing order will do, in a sentence."""
        raise NotImplementedError

    def reasons(self, view: ViewT, move: Any) -> Sequence[str]:
        """What any legal move does, good or bad, in short sentences that the board bears out.

        The weightiest comes first. With none, a hint repeats what the move's controls say.
        """
        return ()

    def marked_picture(self, view: ViewT, move: Any) -> Picture | None:
        """The seat's picture with a legal move marked. None shows it as the only choice left."""
        return None

    @abstractmethod
    def refusal(self, error: BrokenRule) -> str:
        """Why a move or a setup is against the rules, in a sentence or two."""

    # What happened

    @abstractmethod
    def tell(self, event: Event) -> str | None:
        """An event as a line of the log, or None to leave it out. A private one says `you`."""

    def brief(self, event: Event) -> str | None:
        """One short line for a turn's recap, or None if the picture says enough."""
        return self.tell(event)

    def name_move(self, notation: str) -> str:
        """A move in the game's own words, plain and short enough for a button."""
        return notation

    def tell_forced(self, notation: str) -> str | None:
        """Tells a seat that its only move was made for it, and why. None if an event says so."""
        return _("You had no other move, so I made it for you: **{move}**.").format(
            move=escape(self.name_move(notation))
        )

    def concerns(self, event: Event, seat: int) -> bool:
        """Whether something was done to this seat, so that its recap should mark it."""
        return False

    def story(self, events: Sequence[Event]) -> Story | None:
        """The public events since the last story, the last of which has `ends_story`."""
        return None

    @abstractmethod
    def finale(self, view: ViewT, result: Result) -> Sequence[Section]:
        """The last post, from a spectator's view: what was hidden, and every score's parts."""

    def verdict(self, result: Result) -> str:
        """Who won, in a sentence."""
        if not result.winners:
            return _("Nobody wins.")
        names = self.names.listed(result.winners)
        if len(result.winners) == 1:
            return _("{player} wins.").format(player=names)
        return _("{players} share the win.").format(players=names)


AnyPresenter: TypeAlias = Presenter[Any, Any]

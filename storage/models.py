"""What is stored. A new field needs a default, so that older rows still load."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter

T = TypeVar("T")

NO_SERVER = 0


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(model: object) -> str:
    kind: type = type(model)
    return _adapter(kind).dump_json(model, by_alias=True).decode()


def load(kind: type[T], facts: str | bytes) -> T:
    key: type = kind
    model: T = _adapter(key).validate_json(facts)
    return model


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"


class Pace(StrEnum):
    LIVE = "live"
    DAILY = "daily"
    RELAXED = "relaxed"
    NONE = "none"


class Cause(StrEnum):
    """Why a table is paused or closed."""

    AGREED = "agreed"
    MODERATOR = "moderator"
    OWNER = "owner"
    DESERTED = "deserted"
    EXPIRED = "expired"
    CHANNEL_GONE = "channel_gone"
    BOT_REMOVED = "bot_removed"
    UNFINISHABLE = "unfinishable"
    # By the only person who had a say.
    ALONE = "alone"
    # A resignation left one side, which won; or left nobody.
    CONCEDED = "conceded"
    ABANDONED = "abandoned"


class Parting(StrEnum):
    """How a person came to give up a seat."""

    RESIGNED = "resigned"
    LEFT = "left"
    REPLACED = "replaced"


@dataclass(frozen=True, slots=True)
class Rest:
    """When a person's clocks stand still."""

    zone: str = "UTC"
    # From and until, in minutes after midnight.
    quiet: tuple[int, int] | None = None
    away_until: float = 0.0
    # Whether they want a stand-in to play during this absence.
    stand_in: bool = False


@dataclass(slots=True)
class Profile:
    """What a person has chosen, and how to reach them. It holds on every server."""

    user_id: int
    reminders: bool = True
    mention_instead: bool = False
    text_only: bool = False
    rest: Rest = Rest()
    dm_channel_id: int | None = None
    dm_refused_at: float | None = None
    # The times away that still count toward their bound.
    absences: list[tuple[float, float]] = field(default_factory=list)
    # The language that they chose, if any; and their Discord's, if the bot has it.
    language: str = ""
    discord_language: str = ""
    # By game, the steps done of a lesson that they are in the middle of.
    lessons: dict[str, int] = field(default_factory=dict, kw_only=True)

    @property
    def reads(self) -> str:
        return self.language or self.discord_language


@dataclass(slots=True)
class Server:
    """What a server's managers chose. An empty list allows everything."""

    guild_id: int
    channels: list[int] = field(default_factory=list)
    games: list[str] = field(default_factory=list)
    pace: Pace = Pace.DAILY
    moderator_role_id: int | None = None
    tables_each: int | None = None
    tables_in_all: int | None = None
    table_talk: bool = True
    # Of its channels' messages. With none, each table keeps to its opener's.
    language: str = ""


@dataclass(slots=True)
class Clock:
    """`left` seconds remained at `since`. An outage after that can only delay `deadline`."""

    left: float
    since: float
    deadline: float = 0.0
    reminded: bool = False
    # Times that its person has moved their quiet hours while it ran.
    shifts: int = 0


@dataclass(slots=True)
class Seat:
    name: str
    # None for a computer.
    user_id: int | None = None
    level: str = "normal"
    side: int | None = None
    # Given up by its person, and free for another to take.
    vacant: bool = False
    # Still its person's, but the computer keeps it until they take it back.
    kept: bool = False
    # Out of time: a stand-in makes the next move.
    overdue: bool = False
    misses: int = 0
    decision: int = 0
    waiting_since: float | None = None
    revising: bool = False
    clock: Clock | None = None
    # The rest that the clock runs by, so that a change of it never reaches into the past.
    rest: Rest = Rest()
    # Where in the log its person last acted.
    acted_at: int = 0
    # Dealt a hand that its person is still to be sent.
    owed_hand: bool = False
    moves: int = 0
    # Turns that its person has been called to since Discord was asked if they are still a member.
    unchecked_turns: int = 0
    # In this wait: a player has nudged it, it was reminded with no clock, its person has been away,
    # and since when the others can vote a stand-in into it.
    nudged: bool = False
    reminded: bool = False
    was_away: bool = False
    votable_since: float | None = None
    # How often that vote has been offered in this wait.
    times_offered: int = 0
    # In this wait, a vote on a stand-in has failed.
    waited_for: bool = False
    # Kept only while its person is away, so the moves count as theirs.
    covered: bool = False
    # Until then, the others' vote covers any absence of its person.
    voted_until: float = 0.0
    # Kept by a vote with no clock. Until then, a rated game cannot be closed without its person.
    say_until: float = 0.0
    absence_told_at: float = 0.0
    # What the others said before this has been shown with a turn that its person took.
    heard_until: float = 0.0
    muted: bool = False

    @property
    def waiting(self) -> bool:
        return self.waiting_since is not None

    @property
    def attended(self) -> bool:
        """Whether a person is playing it."""
        return self.user_id is not None and not self.kept

    @property
    def forsaken(self) -> bool:
        """Whether its person has stopped playing it, and not by being away."""
        return self.kept and not self.covered


@dataclass(slots=True)
class Stay:
    """One person's stay in a seat, from the start of the game on. They have seen its hand."""

    # None once the person has had their data deleted.
    user_id: int | None
    name: str
    seat: int
    from_move: int = 0
    parting: Parting | None = None
    # Where in the log they stopped playing, once they have parted.
    left_at: int = 0
    hints: int = 0
    # Of the seat's moves, those made while they were playing it.
    moves: int = 0
    # Before and after the game, if it was rated.
    rating: tuple[int, int] | None = None


@dataclass(slots=True)
class Proposal:
    """Something that the players may agree on."""

    motion: str
    seats: list[int]
    expires_at: float
    against: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class SeatOffer:
    """A moderator's offer of a seat, good only until that seat next changes hands."""

    seat: int
    tenure: int
    user_id: int
    moderator_id: int
    expires_at: float


@dataclass(slots=True)
class Follow:
    """When a spectator first followed a table. It outlasts their following, as their trace does."""

    # None once the person has had their data deleted.
    user_id: int | None
    at: float


@dataclass(slots=True)
class Terms:
    """What a table was opened with. A rematch has the same."""

    options: dict[str, Any] = field(default_factory=dict)
    pace: Pace = Pace.DAILY
    hints: bool = False
    # 0 stands for someone who has had their data deleted.
    invited: list[int] = field(default_factory=list)
    role_id: int | None = None
    # Start without the owner once this many are seated.
    start_at: int | None = None


@dataclass(slots=True)
class Countdown:
    """Where a lobby stands on its way to starting or expiring."""

    # Since when it has had a legal number of players.
    ready_at: float | None = None
    # When a full lobby starts by itself.
    starts_at: float | None = None
    # When its owner was last told that it can start, or is to be.
    called_at: float = 0.0
    anyone_starts: bool = False
    # Of its expiry.
    warned: bool = False


@dataclass(slots=True)
class Stake:
    """What a table means to a competition that runs itself. People are indexes of its stays."""

    round: int
    rounds: int
    # How many go on, or 0 in a league.
    places: int
    # Once the game has settled the matter.
    settled: bool = False
    through: list[int] = field(default_factory=list)
    by_seed: bool = False
    # In sixtieths.
    points: dict[int, int] = field(default_factory=dict)


@dataclass(slots=True)
class Earnings:
    """What a game came to in a league that is run by hand. People are indexes of its stays."""

    league: str
    # In sixtieths.
    points: dict[int, int] = field(default_factory=dict)
    # Those whom the league's limits left out.
    uncounted: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Table:
    """A table, with no game secret in it."""

    id: int
    game: str
    guild_id: int
    channel_id: int
    name: str
    owner_id: int | None
    terms: Terms
    secret_hash: str
    opened_at: float
    phase: Phase = Phase.LOBBY
    seats: list[Seat] = field(default_factory=list)
    # Stored under its released name.
    stays: Annotated[list[Stay], Field(alias="sitters")] = field(default_factory=list)
    rules_version: int = 0
    started_at: float | None = None
    ended_at: float | None = None
    paused: Cause | None = None
    # The pause that the bot's removal interrupted.
    paused_before: Cause | None = None
    closed: Cause | None = None
    # When a lobby or a pause runs out.
    expires_at: float | None = None
    countdown: Countdown = field(default_factory=Countdown, kw_only=True)
    # Each time that its lobby came to know of someone with no seat, after the opening.
    traced_at: list[float] = field(default_factory=list, kw_only=True)
    # The game's own limit in minutes.
    time_limit: Clock | None = None
    proposals: list[Proposal] = field(default_factory=list)
    rematch_of: int | None = None
    # The channel that its thread is in.
    parent_id: int | None = None
    channel_gone: bool = False
    offers: list[SeatOffer] = field(default_factory=list)
    voided: bool = False
    wake_at: float | None = None
    # Times in a row that the table's own business has failed.
    failures: int = 0
    # The seat whose press set off the computers that are now moving. Its panel follows them.
    watcher: int | None = None
    stake: Stake | None = None
    earnings: list[Earnings] = field(default_factory=list)
    # Its round's deadline has passed, so stand-ins make every move.
    overtime: bool = False
    # What the players' votes have used up: pauses, their seconds in all, and changes of pace.
    pauses: int = 0
    paused_for: float = 0.0
    pace_changes: int = 0
    # The spectators who are to be sent the result.
    followers: list[int] = field(default_factory=list)
    follows: list[Follow] = field(default_factory=list)
    # That of whoever opened it.
    language: str = ""
    # Its name is someone's own words, and so is never translated.
    name_typed: bool = False

    @property
    def open(self) -> bool:
        return self.phase in (Phase.LOBBY, Phase.PLAYING)

    @property
    def private(self) -> bool:
        """Whether it is one person's game in a DM, with no server and no channel."""
        return self.guild_id == NO_SERVER

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def awaits(self, user_id: int) -> bool:
        """Whether it is waiting for a move that this person could make now."""
        theirs = (seat for seat in self.seats if seat.user_id == user_id)
        return not self.paused and any(seat.waiting and seat.attended for seat in theirs)

    def knows(self, user_id: int) -> bool:
        """Whether the person sits here, or has done."""
        return self.seat_of(user_id) is not None or any(
            stay.user_id == user_id for stay in self.stays
        )


@dataclass(slots=True)
class Order:
    scope: str
    parts: tuple[str, ...]


@dataclass(slots=True)
class UndoCounts:
    seat_moves: list[int]
    stay_moves: list[int]
    # The mover's own.
    misses: int
    acted_at: int
    shifts: int


@dataclass(slots=True)
class Undo:
    """The game as it was before a seat's last move."""

    seat: int
    snapshot: str
    moves: int
    logged: int
    story_from: int
    time_left: float | None
    notation: str = ""
    # The counts that the move and its replies change. None if stored by a release without them.
    counts: UndoCounts | None = None
    # How long the table had waited for the move.
    waited: float = 0.0
    # Whether the mover had been away in that time.
    was_away: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """Something said to the table."""

    text: str
    at: float


@dataclass(slots=True)
class Vault:
    """A table's secrets, which only the referee opens."""

    secret: str
    draws: int = 0
    moves: int = 0
    logged: int = 0
    story_from: int = 0
    # Of the snapshot, in which one wrong digit would still load, and be another game.
    checksum: int | None = None
    # By person in the lobby, and by seat once the game has begun.
    decks: dict[int, tuple[str, ...]] = field(default_factory=dict)
    setups: list[dict[str, Any]] = field(default_factory=list)
    orders: dict[int, Order] = field(default_factory=dict)
    undo: Undo | None = None
    # By seat, the moves so far of a stand-in who is in the middle of its turn.
    stood_in: dict[int, list[str]] = field(default_factory=dict)
    # While the game lasts: a keyed hash of each person who saw a hand and then deleted their data.
    witnesses: list[str] = field(default_factory=list)
    # By person: their latest lines, and while the game lasts their private note.
    said: dict[int, list[Line]] = field(default_factory=dict)
    notes: dict[int, str] = field(default_factory=dict)

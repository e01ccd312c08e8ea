"""One table, taken out of storage to be looked at or changed, and put back in one transaction."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from sqlite3 import Connection
from typing import Any

from engines import codec
from engines.contract import AnyEngine, Options, Setup
from engines.errors import UnavailableGame
from engines.events import Event
from engines.registry import engine_for, is_available
from referee import timing
from referee.records import game_record
from referee.refusals import RefereeRefusal, Why
from referee.tables.notes import Note, NoteKind
from storage import history, leagues, models, outbox, preferences, tables
from storage.models import Phase, Rest, Seat, Table, Vault
from storage.outbox import Job, JobKind, key_of

log = logging.getLogger(__name__)

JOB_LIFE = 14 * timing.DAY
_EVERYONE = 2**16 - 1
_EPOCH = 1_700_000_000


def fresh_id(last: int, now: float) -> int:
    """Ids follow the clock, so that none is used twice even after a backup is restored."""
    return max(last + 1, int(now) - _EPOCH)


class Session:
    def __init__(self, table: Table, vault: Vault, snapshot: str, now: float) -> None:
        self.table, self.vault, self.snapshot, self.now = table, vault, snapshot, now
        self.pack: str | None = None
        # Whether this is the lobby of a league's round.
        self.drawn = False
        self.profiles: dict[int, models.Profile] = {}
        self.outages: Sequence[timing.Span] = ()
        self.state: Any = None
        self.was = table.phase
        self._were_seated = {seat.user_id for seat in table.seats}
        # What this change adds, and how it is to be told.
        self.writes: list[Callable[[Connection], object]] = []
        self.jobs: dict[str, Job] = {}
        self.priority = outbox.URGENT
        self.board_behind = False
        self.story_ended = False
        self.moved: set[int] = set()
        self.dealt: set[int] = set()
        self.called: set[int] = set()
        # The seat whose own press this is: it sees the outcome in the answer.
        self.presser: int | None = None

    @classmethod
    def load(cls, db: Connection, table_id: int, now: float) -> "Session":
        table = tables.get(db, table_id)
        if table is None:
            raise RefereeRefusal(Why.NO_SUCH_TABLE)
        session = cls(table, *tables.vault(db, table_id), now)
        session.load_profiles(db)
        if table.started_at is None:
            session.pack = tables.pack(db, table_id)
            session.drawn = leagues.league_of_table(db, table_id) is not None
        elif is_available(table.game):
            session._resume(db)
        return session

    def load_profiles(self, db: Connection) -> None:
        """Load the settings of everyone seated, including any who have just sat down."""
        for seat in self.table.seats:
            if seat.user_id is not None and seat.user_id not in self.profiles:
                self.profiles[seat.user_id] = preferences.profile_of(db, seat.user_id)

    def _resume(self, db: Connection) -> None:
        """Load the snapshot, or rebuild it. Failing both, the table can still be closed."""
        table, vault = self.table, self.vault
        try:
            self.state = codec.load_state(self.engine, self.snapshot)
            self.engine.waiting(self.state)
            return
        except Exception:
            log.warning("Table %d: its snapshot is damaged; replaying its moves", table.id)
        self.state = None
        moves = [(notation, seat) for seat, notation in history.moves(db, table.id)]
        try:
            pack = tables.pack(db, table.id)
            *_, last = game_record.replay(
                table.game,
                self.options,
                self.setups,
                pack,
                vault.secret,
                moves,
                table.rules_version,
            )
        except Exception as error:
            # The error's text could hold a move that is still secret.
            log.error("Table %d: its moves do not replay (%s)", table.id, type(error).__name__)
            return
        self.state, vault.draws = last.state, last.draws
        self.snapshot = codec.dump_state(self.engine, self.state)

    def save(self, db: Connection) -> None:
        tables.save(db, self.table)
        tables.save_vault(db, self.table.id, self.vault, self.snapshot)
        for write in self.writes:
            write(db)
        for job in self.jobs.values():
            outbox.enqueue(db, job)

    @cached_property
    def engine(self) -> AnyEngine:
        """Without its game a table can still be left, paused or closed. This refuses the rest."""
        return engine_for(self.table.game)

    @cached_property
    def options(self) -> Options:
        options: Options = self.engine.options_type.model_validate(self.table.terms.options)
        return options

    @property
    def setups(self) -> list[Setup]:
        return [Setup.model_validate(setup) for setup in self.vault.setups]

    @property
    def newcomers(self) -> set[int]:
        """The people whom this change has seated."""
        return {seat.user_id for seat in self.table.seats if seat.user_id} - self._were_seated

    # Checks

    def need_lobby(self) -> None:
        if self.table.phase is not Phase.LOBBY:
            raise RefereeRefusal(Why.STARTED if self.table.open else Why.OVER)

    def need_game(self) -> None:
        if self.table.phase is not Phase.PLAYING:
            raise RefereeRefusal(Why.NOT_STARTED if self.table.open else Why.OVER)

    def need_play(self) -> None:
        """Refuse unless moves can be made."""
        self.need_game()
        if not is_available(self.table.game):
            raise UnavailableGame(self.table.game)
        if self.state is None:
            raise RefereeRefusal(Why.DAMAGED)
        if self.table.paused:
            raise RefereeRefusal(Why.PAUSED, cause=self.table.paused)

    def seat_of(self, user_id: int) -> int:
        seat = self.table.seat_of(user_id)
        if seat is None:
            raise RefereeRefusal(Why.NOT_SEATED)
        return seat

    def stay_in(self, seat: int) -> int:
        """The index of the seat's latest stay."""
        return max(n for n, stay in enumerate(self.table.stays) if stay.seat == seat)

    def stops(self, rest: Rest, since: float) -> Iterator[timing.Span]:
        return timing.stops(rest, self.table.terms.pace, self.outages, since)

    # The log

    def record_move(self, seat: int | None, notation: str) -> None:
        move = (self.vault.moves, seat, notation)
        self.writes.append(partial(history.add_moves, table_id=self.table.id, moves=[move]))
        self.vault.moves += 1

    def record_events(self, events: Iterable[Event]) -> None:
        viewers = (None, *range(len(self.table.seats)))
        for event in events:
            audience = [viewer for viewer in viewers if event.seen_by(viewer)]
            self._enter(sum(map(history.audience_bit, audience)), *codec.dump_event(event))
            if event.deals_hand:
                self.dealt.update(seat for seat in audience if seat is not None)
            if event.ends_story:
                first, end = self.vault.story_from, self.vault.logged
                self.enqueue(JobKind.STORY, end, first=first, end=end)
                self.vault.story_from, self.story_ended = end, True

    def note(
        self, what: NoteKind, seat: int | None = None, detail: str = "", *, private: bool = False
    ) -> Note:
        note = Note(what, None if seat is None else self.stay_in(seat), detail)
        audience = history.audience_bit(seat) if private else _EVERYONE
        self._enter(audience, history.NOTE, models.dump(note))
        return note

    def announce(self, what: NoteKind, seat: int | None = None, detail: str = "") -> None:
        """Log a note, and post it in the channel."""
        note = self.note(what, seat, detail)
        self.enqueue(JobKind.ANNOUNCEMENT, self.vault.logged, note=models.dump(note))

    def confide(self, what: NoteKind, seat: int, detail: str = "") -> None:
        """Log a note for one seat, and send it to its person."""
        note = self.note(what, seat, detail, private=True)
        self.enqueue(
            JobKind.WORD, self.vault.logged, self.table.seats[seat], note=models.dump(note)
        )

    def _enter(self, audience: int, kind: str, facts: str) -> None:
        entry = history.Entry(self.vault.logged, audience, kind, facts)
        self.writes.append(partial(history.add_entries, table_id=self.table.id, entries=[entry]))
        self.vault.logged += 1
        if audience & history.audience_bit(None):
            self.board_behind = True

    # Jobs

    def enqueue(
        self, kind: JobKind, detail: object = "", to: Seat | int | None = None, **facts: object
    ) -> Job:
        """Queue a job for the channel, a seat's person or a user. `detail` makes it unique."""
        user_id = to.user_id if isinstance(to, Seat) else to
        key = key_of(kind, user_id, detail)
        self.jobs[key] = job = Job(
            self.table.id, key, kind, user_id, self.now, self.now + JOB_LIFE, facts
        )
        job.priority = self.priority
        return job

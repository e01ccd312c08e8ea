"""The way of a move: one table at a time, one transaction, and only then a word to anyone."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from hashlib import sha256
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from engines.errors import UnavailableGame
from engines.levels import Level
from engines.registry import game_names, is_available
from engines.search.race import Finish
from referee.clocks import missing_games, timeouts
from referee.clocks.outages import Uptime
from referee.competitions import results, rulings, seasons
from referee.competitions.leagues import Leagues
from referee.competitions.rebuilder import RatingRebuilder
from referee.computers.pool import ComputerPool
from referee.computers.reviews import Reviews
from referee.delivery.outbox import Outbox
from referee.delivery.panels import Panels
from referee.reader import Reader
from referee.refusals import RefereeRefusal, Why
from referee.runtime.dispatcher import Dispatcher, Tasks
from referee.runtime.executor import TableExecutor
from referee.runtime.health import HealthMonitor
from referee.runtime.priority import PressPriority
from referee.tables import (
    after_change,
    last_roll,
    lifecycle,
    lobby,
    moves,
    sides,
    stand_ins,
    visibility,
    votes,
)
from referee.tables.decks import Decks
from referee.tables.session import Session
from referee.tables.visibility import Look, Step
from referee.timing import HOUR, MINUTE, Span
from storage import history, metadata, outbox, preferences, tables
from storage.database import Database
from storage.errors import ChannelTaken, StorageError
from storage.models import Profile, Table

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

TABLES_AT_ONCE = 64
# An alarm this late means that the machine slept or its clock jumped.
LATE = 2 * MINUTE
# A computer whose move has failed this often plays at random, to get the table past the fault.
TRIES_AT_THINKING = 2


def new_secret() -> str:
    return secrets.token_hex(16)


class Referee:
    def __init__(
        self,
        database: Database,
        computers: ComputerPool,
        now: Callable[[], float],
        new_secret: Callable[[], str] = new_secret,
        steady: Callable[[], float] | None = None,
    ) -> None:
        """`steady` is a clock that nobody can set, by which to notice that `now` has jumped."""
        self.database, self.computers, self.now = database, computers, now
        self.uptime = Uptime()
        self.priority = PressPriority()
        self.executor = TableExecutor(database)
        self.health = HealthMonitor(database, self.uptime, now, steady or now, self._go_on)
        # Called after each commit that queued jobs.
        self.on_jobs: Callable[[], None] = lambda: None
        self.find_gone: last_roll.FindGone | None = None
        self.rebuilder = RatingRebuilder(database, now)
        self.reader = Reader(database)
        self.outbox = Outbox(database, now, lambda: self.on_jobs())
        self.panels = Panels(database, lambda: self.on_jobs())
        # The people whose data is being deleted, who can begin nothing meanwhile.
        self.erasing: Counter[int] = Counter()
        self.leagues = Leagues(database, now, self._leagues_changed, self.erasing, new_secret)
        self.reviews = Reviews(database, computers, now, lambda: self.on_jobs())
        self.decks = Decks(database)
        self._missing_games = missing_games.MissingGames()
        self._new_secret = new_secret
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._changes = Tasks()
        self._alarm = Dispatcher(self._due_tables, self._attend, now, TABLES_AT_ONCE)
        # Tables whose computers are answering a person, who is watching.
        self._watched: set[int] = set()
        self._scanned_at = 0.0
        self._closing = False

    async def open(self) -> None:
        await self.database.open()
        await self.database.read(self.uptime.load, self.now())
        await self.health.check_clock()
        await self._follow_games()
        if await self.database.read(tables.any_asleep):
            await self.database.write(tables.wake_long_waits, self.now())
        self.computers.warm_up()

    async def _follow_games(self) -> None:
        installed = sorted(game_names())
        self._missing_games = await self.database.read(missing_games.load)
        if self._missing_games.installed != installed:
            self._missing_games = await self.database.write(
                missing_games.follow, installed, self.uptime.saved_at, self.now()
            )

    async def close(self) -> None:
        """Finish the moves in hand, and take no more."""
        self._closing = True
        await self.reviews.stop()
        await self.computers.close()
        await self._alarm.stop(patience=3)
        await self.rebuilder.stop()
        await self._changes.finish(patience=5)
        await self.health.stop()
        try:
            if self.database.is_open:
                await self.database.write(self.uptime.save, self.now())
        except StorageError as error:
            log.error("The time of stopping could not be stored: %s", error)

    async def hold_still(self) -> None:
        """Run no clock and no computer from now on, for work done while the bot is stopped."""
        await self._alarm.stop(patience=0)
        await self.reviews.stop()

    def went_down(self, cause: str) -> None:
        self.uptime.went_down(cause, self.now())

    def came_up(self, cause: str) -> None:
        self.uptime.came_up(cause, self.now())
        self._go_on()

    def outages(self, game: str, now: float) -> list[Span]:
        """The times when this game could not be played."""
        return sorted([*self.uptime.outages(now), *self._missing_games.outages(game, now)])

    def _leagues_changed(self) -> None:
        self.rebuilder.poke()
        self.on_jobs()

    def _go_on(self) -> None:
        self.on_jobs()
        self.rebuilder.poke()
        self.reviews.poke()
        self._alarm.poke()

    async def recall(self, name: str) -> str | None:
        """Something that the bot has noted of itself, to outlast a restart."""
        return await self.database.read(metadata.get, name)

    async def remember(self, name: str, value: str) -> None:
        await self.database.write(metadata.put, name, value)

    # Looking

    async def look(self, table_id: int, user_id: int | None, step: Step | None = None) -> Look:
        return (await self.show(table_id, user_id, lambda look: None, step))[0]

    async def show(
        self,
        table_id: int,
        user_id: int | None,
        render: Callable[[Look], T],
        step: Step | None = None,
    ) -> tuple[Look, T]:
        """A look, and what `render` makes of it."""
        take = partial(
            visibility.take, table_id=table_id, user_id=user_id, step=step, now=self.now()
        )
        return await self.executor.read_then(table_id, take, lambda look: (look, render(look)))

    async def suggest(self, table_id: int, user_id: int, typed: str) -> list[str]:
        session = await self.database.read(Session.load, table_id, self.now())
        return await asyncio.to_thread(visibility.suggestions, session, user_id, typed)

    async def hint(self, table_id: int, user_id: int, decision: int) -> str:
        return (await self.advice(table_id, user_id, decision)).best

    async def advice(self, table_id: int, user_id: int, decision: int) -> Finish[str]:
        def count(session: Session) -> int:
            seat = moves.deciding_seat(session, user_id, decision)
            if not sides.allows_hints(session.table):
                raise RefereeRefusal(Why.NO_HINTS)
            if not session.table.seats[seat].waiting:
                raise RefereeRefusal(Why.STALE, waiting=False)
            session.table.stays[session.stay_in(seat)].hints += 1
            return seat

        session, seat = await self._see_through(table_id, count)
        view = await self.executor.work(session.engine, session.engine.view, session.state, seat)
        return await self.computers.advise(session.table.game, view, seat, _seed(session))

    # Changing

    async def open_table(
        self, opening: lobby.Opening, furnish: Callable[[Session], None], *, limited: bool = False
    ) -> Table:
        """Open a table, with whatever `furnish` puts in its lobby.

        If the server's limits apply they are checked here too, where no other opening can race.
        """

        def create(db: Connection) -> Session:
            if limited:
                lobby.check_welcome(db, opening, opening.parent_id)
            session = lobby.new_table(db, opening, self._new_secret(), self.now())
            furnish(session)
            session.load_profiles(db)
            stand_ins.follow(session)
            after_change.wrap_up(session)
            self._save(db, session)
            return session

        if self._closing:
            raise RefereeRefusal(Why.SHUTTING_DOWN)
        session = await self.database.write(create)
        self._committed(session)
        return session.table

    async def change(
        self,
        table_id: int,
        act: Callable[Concatenate[Session, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Do something to a table. If this raises, nothing was changed."""
        return (await self._see_through(table_id, lambda s: act(s, *args, **kwargs)))[1]

    async def act(
        self, table_id: int, user_id: int, act: Callable[[Session], object]
    ) -> Awaitable[Look]:
        """A person's own change. Once it is stored, gives what they see straight after it."""
        entries: list[history.Entry] = []

        def watched(session: Session) -> None:
            if not is_available(session.table.game):
                raise UnavailableGame(session.table.game)
            act(session)
            # Holding the session itself would make a cycle, which is freed only much later.
            table = session.table
            session.writes.append(
                lambda db: entries.extend(visibility.recent_entries(db, table, user_id))
            )

        session, _ = await self._see_through(table_id, watched)
        return self.executor.work(
            session.engine, visibility.look_at, session, entries, user_id, None
        )

    async def change_profile(self, user_id: int, change: Callable[[Profile], Profile]) -> Profile:
        """Store a person's choices, and apply them at every table where they sit."""

        def store(db: Connection) -> tuple[Profile, list[Table]]:
            rest = preferences.profile_of(db, user_id).rest
            profile = preferences.change_profile(db, user_id, change)
            return profile, tables.open_with(db, user_id) if profile.rest != rest else []

        profile, affected = await self.database.write(store)
        for table in affected:
            await self.change(table.id, _release_held_notices, user_id)
        self.on_jobs()
        return profile

    @asynccontextmanager
    async def holding(self, table_ids: Iterable[int]) -> AsyncIterator[None]:
        """Keep every change away from these tables, while their rows are written directly."""
        async with AsyncExitStack() as held:
            for table_id in sorted(table_ids):
                await held.enter_async_context(self._locks.setdefault(table_id, asyncio.Lock()))
            yield

    async def _see_through(self, table_id: int, act: Callable[[Session], T]) -> tuple[Session, T]:
        """A change that neither its caller's cancellation nor a shutdown can cut short."""
        if self._closing:
            raise RefereeRefusal(Why.SHUTTING_DOWN)
        return await asyncio.shield(self._changes.start(self._change(table_id, act)))

    async def _change(self, table_id: int, act: Callable[[Session], T]) -> tuple[Session, T]:
        def carry_out(db: Connection, now: float) -> tuple[Session, T]:
            session = Session.load(db, table_id, now)
            session.outages = sorted(
                [*outages, *self._missing_games.outages(session.table.game, now)]
            )
            outcome = act(session)
            session.load_profiles(db)
            stand_ins.follow(session)
            lifecycle.follow_attendance(session)
            votes.tally(session)
            after_change.wrap_up(session)
            return session, outcome

        async with self._locks.setdefault(table_id, asyncio.Lock()):
            await self.health.check_clock()
            now = self.now()
            outages = self.uptime.outages(now)
            session, outcome = await self.executor.read(table_id, partial(carry_out, now=now))
            await last_roll.call(session, self.find_gone)
            await self.database.write(self._save, session)
        self._committed(session)
        return session, outcome

    def _save(self, db: Connection, session: Session) -> None:
        if any(user_id in self.erasing for user_id in session.newcomers):
            raise RefereeRefusal(Why.BEING_ERASED)
        if session.table.phase is not session.was and not session.table.open:
            results.record(db, session)
            rulings.table_ended(db, session)
            seasons.table_ended(db, session)
        try:
            session.save(db)
        except ChannelTaken:
            raise RefereeRefusal(Why.CHANNEL_TAKEN) from None
        self.uptime.save(db, session.now)

    def _committed(self, session: Session) -> None:
        table = session.table
        if session.jobs:
            self.on_jobs()
        if not table.open:
            self.rebuilder.poke()
        if table.wake_at is None:
            return
        if table.wake_at <= session.now and session.priority == outbox.URGENT:
            self._watched.add(table.id)
            self._alarm.run(table.id)
        else:
            self._alarm.expect(table.wake_at)

    # The tables' own business: clocks and computers

    async def _due_tables(self, limit: int) -> tuple[list[int], float | None]:
        await self.health.check_clock()
        now = self.now()
        if self._scanned_at and now > self._alarm.wakes_at + LATE:
            self.uptime.excuse(self._scanned_at, now)
        self._scanned_at = now
        if self.uptime.down:
            return [], None
        if now - self.uptime.saved_at > 5 * MINUTE:
            await self.database.write(self.uptime.save, now)
        return self.database.read_on_loop(tables.due, now + timeouts.SLACK, limit)

    async def _attend(self, table_id: int) -> None:
        priority = outbox.URGENT if table_id in self._watched else outbox.ROUTINE
        queue = "tables", priority

        def keep_time(session: Session) -> None:
            session.priority = priority
            timeouts.keep_time(session)

        def move(seat: int, decision: int, notation: str, session: Session) -> None:
            session.priority, session.table.failures = priority, 0
            moves.computer_moves(session, seat, decision, notation)
            timeouts.keep_time(session)

        try:
            async with self.priority.giving_way(queue):
                load = partial(Session.load, table_id=table_id, now=self.now())
                session = await self.executor.read(table_id, load)
                if session.state is None or after_change.computer_to_move(session.table) is None:
                    session, _ = await self._change(table_id, keep_time)
            while not self._closing and session.state is not None:
                number = after_change.computer_to_move(session.table)
                if number is None:
                    break
                seat = session.table.seats[number]
                stuck = session.table.failures >= TRIES_AT_THINKING
                level = Level.RANDOM if stuck else Level(seat.level)
                notation = await self._think(session, number, level)
                act = partial(move, number, seat.decision, notation)
                async with self.priority.giving_way(queue):
                    session, _ = await self._change(table_id, act)
        except StorageError:
            raise
        except Exception as error:
            if not (isinstance(error, RefereeRefusal) and error.why is Why.NO_SUCH_TABLE):
                log.exception("Table %d: its clocks or computers failed", table_id)
                async with self._locks.setdefault(table_id, asyncio.Lock()):
                    await self.database.write(_put_off, table_id, self.now())
        finally:
            self._watched.discard(table_id)

    async def _think(self, session: Session, seat: int, level: Level) -> str:
        view = await self.executor.work(session.engine, session.engine.view, session.state, seat)
        return await self.computers.choose(session.table.game, view, seat, level, _seed(session))


def _seed(session: Session) -> int:
    """Not the table's chance, and nothing of that can be worked out from it."""
    mix = f"computer:{session.vault.secret}:{session.vault.moves}:{session.table.failures}"
    return int.from_bytes(sha256(mix.encode()).digest()[:6])


def _release_held_notices(session: Session, user_id: int) -> None:
    lane = outbox.Lane(session.table.id, user_id)
    session.writes.append(partial(outbox.hasten, lane=lane, now=session.now))


def _put_off(db: Connection, table_id: int, now: float) -> None:
    """Try a failing table again later, less and less often, so that it harms no other."""
    try:
        table = tables.get(db, table_id)
    except ValueError:
        table = None
    if table is None:
        tables.put_off(db, table_id, now + HOUR)
        return
    table.wake_at = now + min(HOUR, 10.0 * 2 ** min(table.failures, 10))
    table.failures += 1
    tables.save(db, table)

"""The way of a move: one table at a time, one transaction, and only then a word to anyone."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from hashlib import sha256
from sqlite3 import Connection
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from engines.levels import Level
from referee import aftermath, lobby, looks, motions, play, results, standing, timekeeping
from referee.bookkeeper import Bookkeeper
from referee.clocks import HOUR, MINUTE
from referee.desk import Desk
from referee.dispatcher import Dispatcher, Tasks
from referee.looks import Look, Step
from referee.refusals import Refused, Why
from referee.rush import Rush
from referee.sitting import Sitting
from referee.thinkers import Thinkers
from referee.uptime import Uptime
from referee.vigil import Vigil
from storage import errands, history, preferences, tables
from storage.database import Database
from storage.errors import ChannelTaken, StorageError
from storage.models import Person, Table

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
        thinkers: Thinkers,
        now: Callable[[], float],
        new_secret: Callable[[], str] = new_secret,
        steady: Callable[[], float] | None = None,
    ) -> None:
        """`steady` is a clock that nobody can set, by which to notice that `now` has jumped."""
        self.database, self.thinkers, self.now = database, thinkers, now
        self.uptime = Uptime()
        self.rush = Rush()
        self.desk = Desk(database)
        self.vigil = Vigil(database, self.uptime, now, steady or now, self._go_on)
        # Called after each commit that filed errands.
        self.on_errands: Callable[[], None] = lambda: None
        self.bookkeeper = Bookkeeper(database, now)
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
        await self.vigil.check_clock()
        self.thinkers.warm_up()

    async def close(self) -> None:
        """Finish the moves in hand, and take no more."""
        self._closing = True
        await self.thinkers.close()
        await self._alarm.stop(patience=3)
        await self.bookkeeper.stop()
        await self._changes.finish(patience=5)
        await self.vigil.stop()
        try:
            await self.database.write(self.uptime.save, self.now())
        except StorageError as error:
            log.error("The time of stopping could not be stored: %s", error)

    async def hold_still(self) -> None:
        """Run no clock and no computer from now on, for work done while the bot is stopped."""
        await self._alarm.stop(patience=0)

    def went_down(self, cause: str) -> None:
        self.uptime.went_down(cause, self.now())

    def came_up(self, cause: str) -> None:
        self.uptime.came_up(cause, self.now())
        self._go_on()

    def _go_on(self) -> None:
        self.on_errands()
        self.bookkeeper.poke()
        self._alarm.poke()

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
        take = partial(looks.take, table_id=table_id, user_id=user_id, step=step, now=self.now())
        return await self.desk.read_then(table_id, take, lambda look: (look, render(look)))

    async def suggest(self, table_id: int, user_id: int, typed: str) -> list[str]:
        sitting = await self.database.read(Sitting.load, table_id, self.now())
        return await asyncio.to_thread(looks.suggestions, sitting, user_id, typed)

    async def hint(self, table_id: int, user_id: int, decision: int) -> str:
        def count(sitting: Sitting) -> int:
            seat = play.deciding_seat(sitting, user_id, decision)
            if not sitting.table.terms.hints:
                raise Refused(Why.NO_HINTS)
            if not sitting.table.seats[seat].waiting:
                raise Refused(Why.STALE, waiting=False)
            sitting.table.sitters[sitting.sitter_in(seat)].hints += 1
            return seat

        sitting, seat = await self._see_through(table_id, count)
        return await self._think(sitting, seat, Level.NORMAL)

    # Changing

    async def open_table(
        self, opening: lobby.Opening, furnish: Callable[[Sitting], None], *, limited: bool = False
    ) -> Table:
        """Open a table, with whatever `furnish` puts in its lobby.

        If the server's limits apply they are checked here too, where no other opening can race.
        """

        def create(db: Connection) -> Sitting:
            if limited:
                lobby.check_welcome(db, opening, opening.parent_id)
            sitting = lobby.lay_table(db, opening, self._new_secret(), self.now())
            furnish(sitting)
            sitting.meet_people(db)
            aftermath.wrap_up(sitting)
            self._save(db, sitting)
            return sitting

        if self._closing:
            raise Refused(Why.SHUTTING_DOWN)
        sitting = await self.database.write(create)
        self._committed(sitting)
        return sitting.table

    async def change(
        self,
        table_id: int,
        act: Callable[Concatenate[Sitting, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Do something to a table. If this raises, nothing was changed."""
        return (await self._see_through(table_id, lambda s: act(s, *args, **kwargs)))[1]

    async def act(
        self, table_id: int, user_id: int, act: Callable[[Sitting], object]
    ) -> Awaitable[Look]:
        """A person's own change. Once it is stored, gives what they see straight after it."""
        entries: list[history.Entry] = []

        def watched(sitting: Sitting) -> None:
            act(sitting)
            # Holding the sitting itself would make a cycle, which is freed only much later.
            table = sitting.table
            sitting.writes.append(
                lambda db: entries.extend(looks.recent_entries(db, table, user_id))
            )

        sitting, _ = await self._see_through(table_id, watched)
        return self.desk.work(sitting.engine, looks.look_at, sitting, entries, user_id, None)

    async def change_person(self, user_id: int, change: Callable[[Person], Person]) -> Person:
        """Store a person's choices, and apply them at every table where they sit."""

        def store(db: Connection) -> tuple[Person, list[Table]]:
            rest = preferences.person(db, user_id).rest
            person = preferences.change_person(db, user_id, change)
            return person, tables.open_with(db, user_id) if person.rest != rest else []

        person, affected = await self.database.write(store)
        for table in affected:
            await self.change(table.id, _release_held_notices, user_id)
        self.on_errands()
        return person

    @asynccontextmanager
    async def holding(self, table_ids: Iterable[int]) -> AsyncIterator[None]:
        """Keep every change away from these tables, while their rows are written directly."""
        async with AsyncExitStack() as held:
            for table_id in sorted(table_ids):
                await held.enter_async_context(self._locks.setdefault(table_id, asyncio.Lock()))
            yield

    async def _see_through(self, table_id: int, act: Callable[[Sitting], T]) -> tuple[Sitting, T]:
        """A change that neither its caller's cancellation nor a shutdown can cut short."""
        if self._closing:
            raise Refused(Why.SHUTTING_DOWN)
        return await asyncio.shield(self._changes.start(self._change(table_id, act)))

    async def _change(self, table_id: int, act: Callable[[Sitting], T]) -> tuple[Sitting, T]:
        def carry_out(db: Connection, now: float) -> tuple[Sitting, T]:
            sitting = Sitting.load(db, table_id, now)
            sitting.outages = outages
            outcome = act(sitting)
            sitting.meet_people(db)
            standing.follow_attendance(sitting)
            motions.tally(sitting)
            aftermath.wrap_up(sitting)
            return sitting, outcome

        async with self._locks.setdefault(table_id, asyncio.Lock()):
            await self.vigil.check_clock()
            now = self.now()
            outages = self.uptime.outages(now)
            sitting, outcome = await self.desk.read(table_id, partial(carry_out, now=now))
            await self.database.write(self._save, sitting)
        self._committed(sitting)
        return sitting, outcome

    def _save(self, db: Connection, sitting: Sitting) -> None:
        if sitting.table.phase is not sitting.was and not sitting.table.open:
            results.record(db, sitting)
        try:
            sitting.save(db)
        except ChannelTaken:
            raise Refused(Why.CHANNEL_TAKEN) from None
        self.uptime.save(db, sitting.now)

    def _committed(self, sitting: Sitting) -> None:
        table = sitting.table
        if sitting.errands:
            self.on_errands()
        if not table.open:
            self.bookkeeper.poke()
        if table.wake_at is None:
            return
        if table.wake_at <= sitting.now and sitting.priority == errands.URGENT:
            self._watched.add(table.id)
            self._alarm.run(table.id)
        else:
            self._alarm.expect(table.wake_at)

    # The tables' own business: clocks and computers

    async def _due_tables(self, limit: int) -> tuple[list[int], float | None]:
        await self.vigil.check_clock()
        now = self.now()
        if self._scanned_at and now > self._alarm.wakes_at + LATE:
            self.uptime.excuse(self._scanned_at, now)
        self._scanned_at = now
        if self.uptime.down:
            return [], None
        if now - self.uptime.saved_at > 5 * MINUTE:
            await self.database.write(self.uptime.save, now)
        return await self.database.read(tables.due, now + timekeeping.SLACK, limit)

    async def _attend(self, table_id: int) -> None:
        priority = errands.URGENT if table_id in self._watched else errands.ROUTINE
        queue = "tables", priority

        def keep_time(sitting: Sitting) -> None:
            sitting.priority = priority
            timekeeping.keep_time(sitting)

        def move(seat: int, decision: int, notation: str, sitting: Sitting) -> None:
            sitting.priority, sitting.table.failures = priority, 0
            play.computer_moves(sitting, seat, decision, notation)
            timekeeping.keep_time(sitting)

        try:
            async with self.rush.giving_way(queue):
                load = partial(Sitting.load, table_id=table_id, now=self.now())
                sitting = await self.desk.read(table_id, load)
                if sitting.state is None or aftermath.computer_to_move(sitting.table) is None:
                    sitting, _ = await self._change(table_id, keep_time)
            while not self._closing and sitting.state is not None:
                number = aftermath.computer_to_move(sitting.table)
                if number is None:
                    break
                seat = sitting.table.seats[number]
                stuck = sitting.table.failures >= TRIES_AT_THINKING
                level = Level.RANDOM if stuck else Level(seat.level)
                notation = await self._think(sitting, number, level)
                act = partial(move, number, seat.decision, notation)
                async with self.rush.giving_way(queue):
                    sitting, _ = await self._change(table_id, act)
        except StorageError:
            raise
        except Exception as error:
            if not (isinstance(error, Refused) and error.why is Why.NO_SUCH_TABLE):
                log.exception("Table %d: its clocks or computers failed", table_id)
                async with self._locks.setdefault(table_id, asyncio.Lock()):
                    await self.database.write(_put_off, table_id, self.now())
        finally:
            self._watched.discard(table_id)

    async def _think(self, sitting: Sitting, seat: int, level: Level) -> str:
        table, vault = sitting.table, sitting.vault
        # Not the table's chance, and nothing of that can be worked out from it.
        mix = f"computer:{vault.secret}:{vault.moves}:{table.failures}"
        seed = int.from_bytes(sha256(mix.encode()).digest()[:6])
        view = await self.desk.work(sitting.engine, sitting.engine.view, sitting.state, seat)
        return await self.thinkers.choose(table.game, view, seat, level, seed)


def _release_held_notices(sitting: Sitting, user_id: int) -> None:
    lane = errands.Lane(sitting.table.id, user_id)
    sitting.writes.append(partial(errands.hasten, lane=lane, now=sitting.now))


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

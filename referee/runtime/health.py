"""Notices trouble on the bot's own machine: a database that takes no writes, a clock that jumps."""

import asyncio
import logging
from collections.abc import Callable
from sqlite3 import Connection

from referee.clocks.outages import STORAGE, Uptime
from referee.runtime.dispatcher import Tasks
from storage import metadata, outbox, tables
from storage.database import Database
from storage.errors import StorageError

log = logging.getLogger(__name__)

# Less than this is a clock being trimmed, and harms nobody.
LEAST_JUMP = 20.0
FIRST_PROBE, RAREST_PROBE = 1.0, 60.0
# More than a move writes: a disk that is nearly full may still take something small.
PROBE_BYTES = 64 * 1024


class HealthMonitor:
    """`steady` is a clock that nobody can set. `recovered` is called when work can go on."""

    def __init__(
        self,
        database: Database,
        uptime: Uptime,
        now: Callable[[], float],
        steady: Callable[[], float],
        recovered: Callable[[], None],
    ) -> None:
        self._database, self._uptime, self._recovered = database, uptime, recovered
        self._now, self._steady = now, steady
        self._offset: float | None = None
        # Seconds by which the clock has gone back, and stored times have not yet followed.
        self._set_back = 0.0
        self._tasks = Tasks()
        self._timer: asyncio.TimerHandle | None = None
        self._stopped = False
        self.unwritable = False
        database.on_write = self._hear_of_write

    async def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        await self._tasks.finish(patience=2)

    async def check_clock(self) -> None:
        """Call before acting on the time. A jump either way takes no time from any player."""
        now = self._now()
        offset = now - self._steady()
        if self._offset is None:
            jump = min(0.0, now - self._uptime.latest)
        else:
            jump = offset - self._offset
        self._offset = offset
        if jump >= LEAST_JUMP:
            log.warning("The clock jumped %d s forward, or the machine slept", jump)
            self._uptime.excuse(now - jump, now)
        elif jump <= -LEAST_JUMP:
            log.warning("The clock jumped %d s back", -jump)
            self._uptime.set_back(now)
            self._set_back -= jump
        if self._set_back:
            seconds, self._set_back = self._set_back, 0.0
            try:
                await self._database.write(self._follow_clock_back, seconds, now)
            except StorageError:
                self._set_back += seconds
                raise
            self._recovered()

    def _follow_clock_back(self, db: Connection, seconds: float, now: float) -> None:
        tables.bring_forward(db, seconds)
        outbox.hasten_all(db, now)
        self._uptime.save_set_back(db, now)

    async def check_storage(self) -> None:
        """Find out now, and not at the next probe, whether the database has recovered."""
        if self.unwritable:
            if self._timer:
                self._timer.cancel()
            self._timer = None
            await self._probe(FIRST_PROBE)

    def _hear_of_write(self, error: StorageError | None) -> None:
        if error and not self.unwritable:
            log.error("The database takes no writes (%s); clocks stand still until it does", error)
            self.unwritable = True
            self._uptime.went_down(STORAGE, self._now())
            self._probe_in(FIRST_PROBE)
        elif not error and self._timer:
            self._probe_in(0.0)

    def _probe_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._stopped:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._begin_probe, seconds)

    def _begin_probe(self, waited: float) -> None:
        self._timer = None
        self._tasks.start(self._probe(waited))

    async def _probe(self, waited: float) -> None:
        try:
            await self._database.write(metadata.put, "probe", "." * PROBE_BYTES)
            await self._database.write(metadata.put, "probe", "")
        except StorageError:
            self._probe_in(min(RAREST_PROBE, max(FIRST_PROBE, 2 * waited)))
            return
        if self.unwritable:
            log.info("The database takes writes again")
            self.unwritable = False
            self._uptime.came_up(STORAGE, self._now())
            self._recovered()

"""Works ratings and standings out again, in steps so short that no move waits long for one."""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection

import storage.ratings
import storage.standings
from referee.competitions import ratings, standings
from referee.runtime.dispatcher import Dispatcher
from referee.timing import DAY
from storage.database import Database
from storage.ratings import Ladder

# Between steps, so that the work takes only a share of the processor.
BREATH = 0.01


class RatingRebuilder:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._jobs = Dispatcher(self._owed, self._step, now, 1, longest_sleep=DAY)
        self._model_checked = False
        # Called whenever a league's post may have fallen behind.
        self.on_leagues: Callable[[], None] = lambda: None

    def poke(self) -> None:
        """Call after a commit that changed results or leagues."""
        self._jobs.poke()
        self.on_leagues()

    async def stop(self) -> None:
        await self._jobs.stop(patience=1)

    async def _owed(self, limit: int) -> tuple[list[Ladder | int], None]:
        if not self._model_checked:
            if not await self._database.read(ratings.model_is_current):
                await self._database.write(ratings.adopt_model)
            self._model_checked = True
        return await self._database.read(_owed, limit), None

    async def _step(self, job: Ladder | int) -> None:
        if isinstance(job, Ladder):
            await self._database.write(ratings.rework_some, job)
        else:
            await self._database.write(standings.recount_some, job)
            self.on_leagues()
        await asyncio.sleep(BREATH)


def _owed(db: Connection, limit: int) -> list[Ladder | int]:
    recounts = storage.standings.being_recounted(db, limit)
    return [*recounts, *storage.ratings.being_reworked(db, limit)]

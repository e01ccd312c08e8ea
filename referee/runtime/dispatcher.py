"""Runs jobs that are rows in the database: one timer, and a short task for each job."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Sequence
from typing import Any, Generic, TypeVar

from storage.errors import StorageError

log = logging.getLogger(__name__)

Key = TypeVar("Key", bound=Hashable)
T = TypeVar("T")

LONGEST_SLEEP = 3600.0
COOLING = 15.0


class Tasks:
    """Keeps tasks alive, and lets a shutdown wait for them."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def finish(self, patience: float) -> None:
        await finish(self._tasks, patience)


async def finish(tasks: set[asyncio.Task[Any]], patience: float) -> None:
    """Wait for those in hand, and cancel any that outlast the patience."""
    if tasks:
        _, late = await asyncio.wait(tasks, timeout=patience)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)


class Dispatcher(Generic[Key]):
    """`find(limit)` gives the keys that are due and when the next will be. `work` does one.

    A key is never worked on twice at once, and one whose work raises is left alone for a while.
    It looks at least every `longest_sleep` seconds, in case the clock has jumped.
    """

    def __init__(
        self,
        find: Callable[[int], Awaitable[tuple[Sequence[Key], float | None]]],
        work: Callable[[Key], Awaitable[None]],
        now: Callable[[], float],
        width: int,
        longest_sleep: float = LONGEST_SLEEP,
    ) -> None:
        self._find, self._work, self._now, self._width = find, work, now, width
        self._longest_sleep = longest_sleep
        self._tasks = Tasks()
        self._working: set[Key] = set()
        self._cooling: dict[Key, float] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._scanning = self._again = self._stopped = False
        self.wakes_at = float("inf")

    def poke(self) -> None:
        """Look for work now."""
        self._again = True
        if not self._scanning and not self._stopped:
            self._scanning = True
            self._tasks.start(self._scan())

    def expect(self, at: float) -> None:
        """Look for work no later than this."""
        if self._scanning:
            self._again = True
        elif at < self.wakes_at:
            self._arm(at)

    def run(self, key: Key) -> None:
        """Work on a key now, ahead of any queue."""
        if key not in self._working and not self._stopped:
            self._working.add(key)
            self._tasks.start(self._job(key))

    async def stop(self, patience: float) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        await self._tasks.finish(patience)

    def _arm(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._stopped:
            self.wakes_at = at
            delay = max(at - self._now(), 0.001)
            self._timer = asyncio.get_running_loop().call_later(delay, self.poke)

    async def _scan(self) -> None:
        later: float | None = None
        try:
            while self._again and not self._stopped:
                self._again = False
                later = await self._start_due()
        except StorageError as error:
            log.error("The database cannot be read: %s", error)
            later = self._now() + COOLING
        finally:
            self._scanning = False
            self._arm(min(later or float("inf"), self._now() + self._longest_sleep))

    async def _start_due(self) -> float | None:
        if len(self._working) >= self._width:
            # The next job to end looks again.
            return None
        now = self._now()
        # The upper bound is for a clock that has been set back.
        self._cooling = {key: at for key, at in self._cooling.items() if now < at <= now + COOLING}
        due, later = await self._find(self._width + len(self._cooling))
        for key in due:
            if len(self._working) < self._width and key not in self._cooling:
                self.run(key)
        return min([*self._cooling.values(), later or float("inf")])

    async def _job(self, key: Key) -> None:
        try:
            await self._work(key)
        except StorageError as error:
            log.error("Work on %s is put off, as the database refused: %s", key, error)
            self._cooling[key] = self._now() + COOLING
        except Exception:
            log.exception("Work on %s failed", key)
            self._cooling[key] = self._now() + COOLING
        finally:
            self._working.discard(key)
            self.poke()

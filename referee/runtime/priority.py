"""Keeps the processor for people who are waiting on an answer. Other work can wait a moment."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress

# A press that takes longer than this is waiting on something else, and holds nothing up.
RIGHT_OF_WAY = 0.15
# However many presses come, other work goes on after this long.
LONGEST_WAIT = 1.0
# Work that has begun cannot give way, so little of it begins at once.
AT_ONCE = 2


class PressPriority:
    def __init__(self) -> None:
        # When each press came whose answer is not yet ready, the oldest first.
        self._presses: dict[object, float] = {}
        self._over = asyncio.Event()
        self._queues: dict[Hashable, asyncio.Semaphore] = {}

    def join(self, press: object) -> None:
        self._presses[press] = asyncio.get_running_loop().time()
        self._over.clear()

    def leave(self, press: object) -> None:
        self._presses.pop(press, None)
        if not self._presses:
            self._over.set()

    async def lull(self) -> None:
        now = asyncio.get_running_loop().time
        give_up = now() + LONGEST_WAIT
        while self._presses:
            wait = min(give_up, next(reversed(self._presses.values())) + RIGHT_OF_WAY) - now()
            if wait < 0.001:
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await self._over.wait()

    @asynccontextmanager
    async def giving_way(self, queue: Hashable) -> AsyncIterator[None]:
        """Around a few milliseconds of other work, and never around a request.

        Each kind of work names a queue of its own, so that a backlog of one delays no other.
        """
        async with self._queues.setdefault(queue, asyncio.Semaphore(AT_ONCE)):
            # Work that never awaits would otherwise all be done before a new press was heard.
            await asyncio.sleep(0)
            await self.lull()
            yield

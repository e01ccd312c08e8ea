"""Shares out Discord's requests a second: evenly, and to people's own turns first."""

import asyncio
import heapq
import itertools
import math
from collections import deque
from contextvars import ContextVar
from dataclasses import dataclass

from storage.outbox import URGENT

# The priority of the job that the current task is running.
PRIORITY: ContextVar[int] = ContextVar("priority", default=URGENT)

# Requests that may go at once after a lull.
BURST = 10
# The pace holds over every stretch of this many seconds, bursts included. It is more than
# Discord's one, since some requests take longer than others to arrive.
STRETCH = 1.06
# A backlog runs flat out for minutes, so it keeps further from the limit.
ROUTINE_SHARE = 0.93
# From its turn until a request leaves. `STRETCH` allows for this much.
_USUAL_DELAY = 0.03
_INSTANT = 1e-6


@dataclass(slots=True, order=True)
class Turn:
    """When a request counts as sent."""

    at: float

    def leaving(self) -> None:
        """One that a busy bot sends late would otherwise crowd those after it."""
        self.at = max(self.at, asyncio.get_running_loop().time() - _USUAL_DELAY)


class RequestLimiter:
    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._most = math.ceil(per_second * STRETCH)
        self._free_at = 0.0
        self._sent: deque[Turn] = deque()
        self._waiting: list[tuple[int, int, asyncio.Future[Turn]]] = []
        self._arrivals = itertools.count()
        self._timer: asyncio.TimerHandle | None = None

    async def wait_for_turn(self) -> Turn:
        turn: asyncio.Future[Turn] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (PRIORITY.get(), next(self._arrivals), turn))
        self._let_through()
        return await turn

    def hold_back(self, seconds: float) -> None:
        self._free_at = max(self._free_at, asyncio.get_running_loop().time()) + seconds

    def _let_through(self) -> None:
        loop = asyncio.get_running_loop()
        if self._timer:
            self._timer.cancel()
        while self._waiting:
            now, (priority, _, turn) = loop.time(), self._waiting[0]
            if not turn.cancelled():
                if (wait := self._next_at(priority) - now) > _INSTANT:
                    self._timer = loop.call_later(wait, self._let_through)
                    return
                turn.set_result(self._count(now))
            heapq.heappop(self._waiting)

    def _next_at(self, priority: int) -> float:
        if len(self._sent) < self._most:
            return self._free_at
        stretch = self._most * self._gap / (1 if priority == URGENT else ROUTINE_SHARE)
        return max(self._free_at, min(self._sent).at + stretch)

    def _count(self, now: float) -> Turn:
        self._free_at = max(self._free_at, now - (BURST - 1) * self._gap) + self._gap
        self._sent.append(turn := Turn(now))
        # Not simply the first, since a request that is tried again leaves again.
        if len(self._sent) > self._most:
            self._sent.remove(min(self._sent))
        while self._sent[0].at < now - 2 * STRETCH:
            self._sent.popleft()
        return turn

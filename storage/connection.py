"""An aiosqlite connection that runs a whole function on its thread.

aiosqlite hands its thread one statement at a time, so two tasks' transactions could interleave.
This is the only file that uses its private parts, and the reason that it is pinned.
"""

import contextvars
import sqlite3
from collections.abc import Callable
from typing import TypeVar

import aiosqlite

T = TypeVar("T")


class ThreadConnection(aiosqlite.Connection):
    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        # One that is never closed must not keep the process from ending.
        self._thread.daemon = True

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        context = contextvars.copy_context()
        answer: T = await self._execute(context.run, work, self._conn)  # type: ignore[no-untyped-call]
        return answer

    def finish(self) -> None:
        """Wait for the work in hand, and close. It blocks, and so needs no event loop."""
        if self._thread.is_alive():
            self.stop()
            self._thread.join()

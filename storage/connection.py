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
        self.busy = False

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """If the caller is cancelled, work that has not begun is dropped."""
        context, wanted = contextvars.copy_context(), True

        def job(db: sqlite3.Connection) -> T | None:
            self.busy = True
            try:
                return context.run(work, db) if wanted else None
            finally:
                self.busy = False

        try:
            answer: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        finally:
            wanted = False
        return answer

    def finish(self) -> None:
        """Wait for the work in hand, and close. It blocks, so it can follow the loop's end."""
        if self._thread.is_alive():
            self.stop()
            self._thread.join()
        if self._connection:
            self._connection.close()

"""One writer and a few readers, each on a thread of its own.

A query is a plain function of a connection. It runs whole, in one transaction, so nothing can
await in the middle of one and no two can interleave. Only a `lookup` goes without.
"""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from storage import backups
from storage.errors import StorageError, UnusableData
from storage.lookups import LOOKUPS, RECEIPTS
from storage.migrate import migrate

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")

FILE_NAME = "croupier.db"
BUSY_SECONDS = 1.0
# Enough that a slow table or a long listing leaves some free.
READERS = 4

_READ = ("BEGIN",)
_WRITE = ("PRAGMA synchronous = FULL", "BEGIN IMMEDIATE")
_RECEIPT = ("PRAGMA synchronous = NORMAL", "BEGIN IMMEDIATE")


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA foreign_keys = ON")
    # A move that was acknowledged must outlive a power cut, and deleted data must be gone.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
    return connection


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._writer = ThreadPoolExecutor(1, "database-writer")
        self._readers = ThreadPoolExecutor(READERS, "database-reader")
        self._exporter = ThreadPoolExecutor(1, "database-exporter")
        self._connections: dict[int, sqlite3.Connection] = {}
        self._open = self._refused = False
        # Told of each write: with its error if the file refused it.
        self.on_write: Callable[[StorageError | None], None] = lambda error: None

    async def open(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writer, self._prepare)
        self._open = True

    async def read(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        if self._open and query in LOOKUPS:
            return self._transact((), lambda db: query(db, *args, **kwargs))
        run = partial(self._transact, _READ, lambda db: query(db, *args, **kwargs))
        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def read_then(
        self, query: Callable[[sqlite3.Connection], T], then: Callable[[T], U], *, on_loop: bool
    ) -> U:
        """`then` follows the transaction, since an open one keeps the log from being emptied."""

        def run() -> U:
            return then(self._transact(_READ, query))

        if self._open and on_loop:
            return run()
        return await asyncio.get_running_loop().run_in_executor(self._readers, run)

    async def read_at_length(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """For exports. They queue for a thread of their own, since every move needs a reader."""
        run = partial(self._transact, _READ, lambda db: query(db, *args, **kwargs))
        return await asyncio.get_running_loop().run_in_executor(self._exporter, run)

    async def write(
        self,
        query: Callable[Concatenate[sqlite3.Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        begin = _RECEIPT if query in RECEIPTS else _WRITE
        run = partial(self._write, begin, lambda db: query(db, *args, **kwargs))
        try:
            answer = await asyncio.get_running_loop().run_in_executor(self._writer, run)
        except StorageError as error:
            self.on_write(error)
            raise
        self.on_write(None)
        return answer

    async def wipe_journal(self) -> None:
        """After a deletion, since the write-ahead log still holds the pages as they were.

        If a backup is reading, the log is left to be overwritten in the usual way.
        """

        def wipe() -> None:
            with suppress(sqlite3.OperationalError):
                self._connection().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await asyncio.get_running_loop().run_in_executor(self._writer, wipe)

    def close(self) -> None:
        """Wait for the queries in hand, then let go of the file."""
        self._open = False
        self._exporter.shutdown(cancel_futures=True)
        self._readers.shutdown()
        self._writer.shutdown()
        while self._connections:
            self._connections.popitem()[1].close()

    def _connection(self) -> sqlite3.Connection:
        thread = threading.get_ident()
        if thread not in self._connections:
            self._connections[thread] = connect(self.path)
        return self._connections[thread]

    def _prepare(self) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            connection = self._connection()
            backups.before_upgrade(self.path, connection)
            migrate(connection)
            connection.execute("PRAGMA journal_mode = WAL")
        except (OSError, sqlite3.Error) as error:
            raise UnusableData(f"The database {self.path} cannot be opened: {error}.") from error

    def _write(self, begin: tuple[str, ...], query: Callable[[sqlite3.Connection], T]) -> T:
        """Only the first write waits for another program's lock, or each would queue behind it."""
        if self._refused:
            begin = ("PRAGMA busy_timeout = 0", *begin)
        try:
            answer = self._transact(begin, query)
        except StorageError:
            self._refused = True
            raise
        if self._refused:
            self._refused = False
            self._connection().execute(f"PRAGMA busy_timeout = {round(1000 * BUSY_SECONDS)}")
        return answer

    def _transact(self, begin: tuple[str, ...], query: Callable[[sqlite3.Connection], T]) -> T:
        try:
            connection = self._connection()
            for statement in begin:
                connection.execute(statement)
            try:
                answer = query(connection)
                connection.commit()
            finally:
                connection.rollback()
        except sqlite3.DatabaseError as error:
            # Its other subclasses mean a mistake in a query, not trouble with the file.
            if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise StorageError(str(error)) from error
            raise
        return answer

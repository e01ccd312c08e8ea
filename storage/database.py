"""One writer and a few readers, each an aiosqlite connection with a thread of its own.

A query is a plain function of a connection. It runs whole, in one transaction, so nothing can
await in the middle of one and no two can interleave. The method that is called says where the
query runs, and whether a write waits for the disk.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from storage import backups
from storage.connection import ThreadConnection
from storage.errors import StorageError, UnusableData
from storage.migrate import migrate

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")
Query: TypeAlias = Callable[Concatenate[sqlite3.Connection, P], T]

FILE_NAME = "croupier.db"
BUSY_SECONDS = 1.0
# Enough that a slow table or a long listing leaves some free.
READERS = 4

_READ = ("BEGIN",)
_SYNCED = ("PRAGMA synchronous = FULL", "BEGIN IMMEDIATE")
_UNSYNCED = ("PRAGMA synchronous = NORMAL", "BEGIN IMMEDIATE")


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    connection.execute("PRAGMA foreign_keys = ON")
    # A move that was acknowledged must outlive a power cut, and deleted data must be gone.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
    return connection


def _connect_to_read(path: Path) -> sqlite3.Connection:
    connection = connect(path)
    connection.execute("PRAGMA query_only = ON")
    # In kB. Every write empties a reader's cache, so a larger one would be of no use.
    connection.execute("PRAGMA cache_size = -256")
    return connection


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.is_open = self._was_closed = self._refused = False
        self._opening = asyncio.Lock()
        self._threads: list[ThreadConnection] = []
        self._idle_readers: list[ThreadConnection] = []
        self._reader_free = asyncio.Semaphore(READERS)
        # Told of each write: with its error if the file refused it.
        self.on_write: Callable[[StorageError | None], None] = lambda error: None

    async def open(self) -> None:
        async with self._opening:
            if not self.is_open:
                try:
                    await self._open()
                except BaseException:
                    self.close()
                    raise

    async def _open(self) -> None:
        to_read = partial(_connect_to_read, self.path)
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._writer = await self._start(partial(connect, self.path))
            await self._writer.run(self._prepare)
            self._exporter = await self._start(to_read)
            self._idle_readers = [await self._start(to_read) for _ in range(READERS)]
            self._on_loop = to_read()
        except (OSError, sqlite3.Error) as error:
            raise UnusableData(f"The database {self.path} cannot be opened: {error}.") from error
        self.is_open = True

    def close(self) -> None:
        """Wait for the queries in hand, then let go of the file."""
        if self.is_open:
            self._on_loop.close()
        self.is_open, self._was_closed = False, True
        # The writer goes last, and so is the one to empty the write-ahead log.
        while self._threads:
            self._threads.pop().finish()

    async def read(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """On a reader's thread."""
        return await self._on_a_reader(partial(_transact, _READ, _bound(query, *args, **kwargs)))

    def read_on_loop(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a few rows found by an index, which cost less than a trip to a thread.

        With a write-ahead log, no writer makes it wait. It has no transaction, so a write may
        land between two of its statements.
        """
        self._need_open()
        return _transact((), _bound(query, *args, **kwargs), self._on_loop)

    async def read_then(
        self, query: Callable[[sqlite3.Connection], T], then: Callable[[T], U], *, on_loop: bool
    ) -> U:
        """`then` follows the transaction, since an open one keeps the log from being emptied."""

        def work(db: sqlite3.Connection) -> U:
            return then(_transact(_READ, query, db))

        await self._ready()
        return work(self._on_loop) if on_loop else await self._on_a_reader(work)

    async def read_at_length(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For exports. They queue for a thread of their own, since every move needs a reader."""
        await self._ready()
        return await self._exporter.run(partial(_transact, _READ, _bound(query, *args, **kwargs)))

    async def write(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """On the writer's thread. It waits for the disk, and so outlives a power cut."""
        return await self._write(_SYNCED, _bound(query, *args, **kwargs))

    async def write_unsynced(self, query: Query[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """For a write that only records a delivery, and need not wait for the disk.

        It outlives a crash. A power cut may lose the latest, and those deliveries are then retried.
        """
        return await self._write(_UNSYNCED, _bound(query, *args, **kwargs))

    async def wipe_journal(self) -> None:
        """After a deletion, since the write-ahead log still holds the pages as they were.

        If a backup is reading, the log is left to be overwritten in the usual way.
        """
        await self._ready()
        with suppress(sqlite3.OperationalError):
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _start(self, connector: Callable[[], sqlite3.Connection]) -> ThreadConnection:
        self._threads.append(connection := ThreadConnection(connector))
        await connection
        return connection

    def _prepare(self, db: sqlite3.Connection) -> None:
        backups.before_upgrade(self.path, db)
        migrate(db)
        db.execute("PRAGMA journal_mode = WAL")

    async def _ready(self) -> None:
        if not (self.is_open or self._was_closed):
            await self.open()
        self._need_open()

    def _need_open(self) -> None:
        if not self.is_open:
            raise StorageError("it is not open")

    async def _on_a_reader(self, work: Callable[[sqlite3.Connection], T]) -> T:
        async with self._reader_free:
            await self._ready()
            # One whose caller was cancelled may still be at work.
            reader = min(self._idle_readers, key=lambda each: each.busy)
            self._idle_readers.remove(reader)
            try:
                return await reader.run(work)
            finally:
                self._idle_readers.append(reader)

    async def _write(self, begin: tuple[str, ...], query: Callable[[sqlite3.Connection], T]) -> T:
        await self._ready()
        try:
            answer = await self._writer.run(partial(self._try_write, begin, query))
        except StorageError as error:
            self.on_write(error)
            raise
        self.on_write(None)
        return answer

    def _try_write(
        self,
        begin: tuple[str, ...],
        query: Callable[[sqlite3.Connection], T],
        db: sqlite3.Connection,
    ) -> T:
        """Only the first write waits for another program's lock, or each would queue behind it."""
        if self._refused:
            begin = ("PRAGMA busy_timeout = 0", *begin)
        try:
            answer = _transact(begin, query, db)
        except StorageError:
            self._refused = True
            raise
        if self._refused:
            self._refused = False
            db.execute(f"PRAGMA busy_timeout = {round(1000 * BUSY_SECONDS)}")
        return answer


def _bound(
    query: Query[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> Callable[[sqlite3.Connection], T]:
    return lambda db: query(db, *args, **kwargs)


def _transact(
    begin: tuple[str, ...], query: Callable[[sqlite3.Connection], T], db: sqlite3.Connection
) -> T:
    try:
        for statement in begin:
            db.execute(statement)
        try:
            answer = query(db)
            db.commit()
        finally:
            db.rollback()
    except sqlite3.DatabaseError as error:
        # Its other subclasses mean a mistake in a query, not trouble with the file.
        if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
            raise StorageError(str(error)) from error
        raise
    return answer

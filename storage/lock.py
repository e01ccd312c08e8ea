"""Keeps a second process away from a data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from storage.errors import UnusableData

LOCK = "croupier.lock"
_ADVICE = "Stop it first, or set CROUPIER_DATA to another folder."


@contextmanager
def sole_use_of(folder: Path, advice: str = _ADVICE) -> Iterator[None]:
    """Hold the folder. SQLite's own file lock works on every system and dies with its process."""
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None)
            stack.enter_context(closing(lock))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise UnusableData(
                    f"Another Croupier is already using the data folder {folder}. {advice}"
                ) from None
            raise UnusableData(f"CROUPIER_DATA: cannot use the folder {folder}: {error}.") from None
        yield


def in_use(folder: Path) -> bool:
    if not (folder / LOCK).exists():
        return False
    try:
        with closing(sqlite3.connect(folder / LOCK, timeout=0)) as lock:
            lock.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False

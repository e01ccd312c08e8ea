"""Brings a database up to this release's format."""

import sqlite3
from importlib.resources import files

from storage.errors import UnusableData

# For RETURNING, without which games could be played but none could end.
OLDEST_SQLITE = (3, 35)


def migrations() -> dict[int, str]:
    """Each `NNNN_name.sql` by its number, in order."""
    scripts = (each for each in (files("storage") / "migrations").iterdir() if each.is_file())
    return dict(sorted((int(each.name[:4]), each.read_text("utf-8")) for each in scripts))


def format_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def is_blank(connection: sqlite3.Connection) -> bool:
    return not connection.execute("SELECT 1 FROM sqlite_master").fetchone()


def is_ours(connection: sqlite3.Connection) -> bool:
    ours = "SELECT count(*) FROM sqlite_master WHERE name IN ('tables', 'vaults')"
    return bool(connection.execute(ours).fetchone() == (2,))


def refuse_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableData(
            f"SQLite {sqlite3.sqlite_version} is too old. Use Docker, or a Python that has "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or newer."
        )


def refuse_newer(connection: sqlite3.Connection) -> None:
    found, latest = format_of(connection), max(migrations())
    if found > latest:
        raise UnusableData(
            f"The database is from a newer Croupier (format {found}; this one reads up to "
            f"{latest}). Upgrade Croupier. The database was not changed."
        )


def migrate(connection: sqlite3.Connection) -> None:
    """Apply what is missing in one transaction, so that an interruption changes nothing."""
    refuse_old_sqlite()
    refuse_newer(connection)
    scripts = migrations()
    found, latest = format_of(connection), max(scripts)
    if found == latest:
        return
    missing = "\n".join(script for number, script in scripts.items() if number > found)
    try:
        connection.executescript(
            f"BEGIN IMMEDIATE;\n{missing}\nPRAGMA user_version = {latest};\nCOMMIT;"
        )
    finally:
        connection.rollback()

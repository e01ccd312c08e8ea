"""Brings a database up to this release's format."""

import sqlite3
from importlib.resources import files

from storage.errors import UnusableData


def migrations() -> dict[int, str]:
    """Each `NNNN_name.sql` by its number, in order."""
    scripts = (each for each in (files("storage") / "migrations").iterdir() if each.is_file())
    return dict(sorted((int(each.name[:4]), each.read_text("utf-8")) for each in scripts))


def format_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def refuse_newer(connection: sqlite3.Connection) -> None:
    found, latest = format_of(connection), max(migrations())
    if found > latest:
        raise UnusableData(
            f"The database is from a newer Croupier (format {found}; this one reads up to "
            f"{latest}). Upgrade Croupier. The database was not changed."
        )


def migrate(connection: sqlite3.Connection) -> None:
    """Apply what is missing in one transaction, so that an interruption changes nothing."""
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

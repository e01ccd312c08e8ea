"""What has happened at a table: its moves, and its log of events and notes."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

# The kind of a log entry that is the referee's note, not an engine's event.
NOTE = ""
_NO_END = 2**62


class Entry(NamedTuple):
    number: int
    audience: int
    kind: str
    facts: str


def audience_bit(viewer: int | None) -> int:
    return 1 if viewer is None else 2 << viewer


def moves(db: Connection, table_id: int) -> list[tuple[int | None, str]]:
    """Each move's seat and notation, in order."""
    return db.execute(
        "SELECT seat, notation FROM moves WHERE table_id = ? ORDER BY number", (table_id,)
    ).fetchall()


def add_moves(db: Connection, table_id: int, moves: Iterable[tuple[int, int | None, str]]) -> None:
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", [(table_id, *move) for move in moves])


def entries(
    db: Connection,
    table_id: int,
    viewer: int | None,
    *,
    first: int = 0,
    end: int = _NO_END,
    latest: int = -1,
) -> list[Entry]:
    """What a viewer saw from `first` up to `end`, in order; if asked, only the latest few."""
    rows = db.execute(
        "SELECT number, audience, kind, facts FROM log"
        " WHERE table_id = ? AND number >= ? AND number < ? AND audience & ?"
        " ORDER BY number DESC LIMIT ?",
        (table_id, first, end, audience_bit(viewer), latest),
    ).fetchall()
    return [Entry(*row) for row in reversed(rows)]


def notes(db: Connection, table_id: int) -> list[tuple[int, str]]:
    """Each note's facts, whoever saw it, after the number of events logged before it."""
    return db.execute(
        "SELECT events, facts FROM (SELECT number, kind, facts,"
        " sum(kind != :note) OVER (ORDER BY number) AS events FROM log WHERE table_id = :table)"
        " WHERE kind = :note ORDER BY number",
        {"table": table_id, "note": NOTE},
    ).fetchall()


def add_entries(db: Connection, table_id: int, entries: Iterable[Entry]) -> None:
    db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?)", [(table_id, *row) for row in entries])


def rewind(db: Connection, table_id: int, moves: int, logged: int) -> None:
    """Forget later moves and their events. Notes stay, but for those of forced moves."""
    db.execute("DELETE FROM moves WHERE table_id = ? AND number >= ?", (table_id, moves))
    db.execute(
        "DELETE FROM log WHERE table_id = ? AND number >= ?"
        " AND (kind != ? OR json_extract(facts, '$.what') = 'forced')",
        (table_id, logged, NOTE),
    )

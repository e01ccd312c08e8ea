"""Reviews that people have asked for, and the charts of their games."""

from sqlite3 import Connection
from typing import NamedTuple


class Request(NamedTuple):
    asked_at: float
    failed: bool
    # None until it has been worked out.
    facts: str | None


def get(db: Connection, table_id: int, user_id: int) -> Request | None:
    query = "SELECT asked_at, failed, facts FROM reviews WHERE table_id = ? AND user_id = ?"
    return next((Request(*row) for row in db.execute(query, (table_id, user_id))), None)


def ask(db: Connection, table_id: int, user_id: int, now: float) -> None:
    db.execute("REPLACE INTO reviews VALUES (?, ?, ?, 0, NULL)", (table_id, user_id, now))


def times_asked(db: Connection, user_id: int, since: float, until: float) -> list[float]:
    query = "SELECT asked_at FROM reviews WHERE user_id = ? AND asked_at > ? AND asked_at <= ?"
    return sorted(at for (at,) in db.execute(query, (user_id, since, until)))


def owed(db: Connection, limit: int) -> list[tuple[int, int]]:
    """Each one's table and person, the oldest first."""
    return db.execute(
        "SELECT table_id, user_id FROM reviews WHERE facts IS NULL AND NOT failed"
        " ORDER BY asked_at LIMIT ?",
        (limit,),
    ).fetchall()


def settle(db: Connection, table_id: int, user_id: int, facts: str | None) -> None:
    """None is a failure. A request that was deleted meanwhile stays deleted."""
    db.execute(
        "UPDATE reviews SET facts = ?, failed = ? WHERE table_id = ? AND user_id = ?",
        (facts, facts is None, table_id, user_id),
    )


def chart(db: Connection, table_id: int) -> str | None:
    rows = db.execute("SELECT facts FROM charts WHERE table_id = ?", (table_id,))
    return next((facts for (facts,) in rows), None)


def save_chart(db: Connection, table_id: int, facts: str) -> None:
    db.execute("REPLACE INTO charts SELECT id, ? FROM tables WHERE id = ?", (facts, table_id))

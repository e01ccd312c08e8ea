"""What the bot remembers of itself: named values, and the times that it was down.

The values are in the table `marks`.
"""

from sqlite3 import Connection


def get(db: Connection, name: str) -> str | None:
    row = db.execute("SELECT value FROM marks WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def put(db: Connection, name: str, value: str) -> None:
    db.execute("REPLACE INTO marks VALUES (?, ?)", (name, value))


def outages(db: Connection) -> list[tuple[float, float]]:
    return db.execute("SELECT began_at, ended_at FROM outages ORDER BY began_at").fetchall()


def add_outage(db: Connection, span: tuple[float, float], forget_before: float) -> bool:
    """False if it was there already."""
    if db.execute("SELECT 1 FROM outages WHERE began_at = ? AND ended_at = ?", span).fetchone():
        return False
    db.execute("DELETE FROM outages WHERE ended_at < ?", (forget_before,))
    db.execute("INSERT INTO outages VALUES (?, ?)", span)
    return True


def cut_outages(db: Connection, at: float) -> None:
    db.execute("DELETE FROM outages WHERE began_at >= ?", (at,))
    db.execute("UPDATE outages SET ended_at = :at WHERE ended_at > :at", {"at": at})

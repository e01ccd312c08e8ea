"""Where a person appears, whether or not they have a seat there: `traces` and `sitters`."""

from collections.abc import Iterator
from sqlite3 import Connection

from storage.models import Table


def add(db: Connection, table_id: int, user_id: int, *, gave_its_name: bool = False) -> None:
    db.execute("INSERT OR IGNORE INTO traces VALUES (?, ?, ?)", (table_id, user_id, gave_its_name))


def add_opening(db: Connection, table: Table, *, named_by_owner: bool) -> None:
    """A rematch inherits its name, and so whoever gave it."""
    db.execute(
        "INSERT INTO traces SELECT ?, user_id, 1 FROM traces WHERE table_id = ? AND gave_its_name",
        (table.id, table.rematch_of),
    )
    if table.owner_id:
        add(db, table.id, table.owner_id, gave_its_name=named_by_owner)
    for user_id in filter(None, table.terms.invited):
        add(db, table.id, user_id)


def note_naming(db: Connection, table_id: int, user_id: int) -> None:
    query = "UPDATE traces SET gave_its_name = (user_id = ?) WHERE table_id = ?"
    db.execute(query, (user_id, table_id))


def tables_of(db: Connection, user_id: int, *, only_open: bool = False) -> dict[int, bool]:
    """Every table that knows of the person, the oldest first, and whether they named it."""
    rows = db.execute(
        "SELECT table_id, max(named) FROM ("
        " SELECT table_id, 0 AS named FROM sitters WHERE user_id = :user UNION ALL"
        " SELECT table_id, gave_its_name FROM traces WHERE user_id = :user"
        ") WHERE NOT :only_open OR (SELECT open FROM tables WHERE id = table_id)"
        " GROUP BY table_id ORDER BY table_id",
        {"user": user_id, "only_open": only_open},
    )
    return {table_id: bool(named) for table_id, named in rows}


def everyone(db: Connection) -> Iterator[tuple[int, int]]:
    """Each table's id with each person whom it knows."""
    return db.execute(
        "SELECT table_id, user_id FROM sitters UNION SELECT table_id, user_id FROM traces"
    )


def knows(db: Connection, table_id: int, user_id: int) -> bool:
    where = "WHERE table_id = :table AND user_id = :user"
    query = f"SELECT 1 FROM sitters {where} UNION ALL SELECT 1 FROM traces {where}"
    return bool(db.execute(query, {"table": table_id, "user": user_id}).fetchone())


def at(db: Connection, table_id: int) -> list[int]:
    """Those who opened, named or were invited to a table, were offered a seat or followed it."""
    rows = db.execute("SELECT user_id FROM traces WHERE table_id = ?", (table_id,))
    return [user_id for (user_id,) in rows]


def forget(db: Connection, table_id: int, user_id: int) -> None:
    """Remove the rows that tie a person to a table, with whatever was still to be sent to them."""
    for name in ("traces", "sitters", "errands", "reviews"):
        db.execute(f"DELETE FROM {name} WHERE table_id = ? AND user_id = ?", (table_id, user_id))
    db.execute("DELETE FROM posts WHERE table_id = ? AND key LIKE ?", (table_id, f"%:{user_id}"))
    db.execute(
        "UPDATE vaults SET facts = json_remove(facts, ?, ?, ?)"
        " WHERE table_id = ? AND json_valid(facts)",
        (*(f'$.{part}."{user_id}"' for part in ("decks", "said", "notes")), table_id),
    )

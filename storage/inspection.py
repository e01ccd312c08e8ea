"""What the host's tools ask of the database."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any


@dataclass(frozen=True, slots=True)
class Workload:
    open_tables: int
    tables_due: int
    errands_due: int
    # How long the job that is most overdue has waited.
    backlog_seconds: float


def workload(db: Connection, now: float) -> Workload:
    """From indexes alone, so that it stays cheap however many tables there are."""
    (open_tables,) = db.execute("SELECT count(*) FROM tables WHERE open").fetchone()
    (due,) = db.execute("SELECT count(*) FROM tables WHERE wake_at <= ?", (now,)).fetchone()
    jobs, oldest = db.execute(
        "SELECT count(*), min(not_before) FROM errands WHERE not_before <= ?", (now,)
    ).fetchone()
    return Workload(open_tables, due, jobs, now - oldest if jobs else 0.0)


def open_table_ids(db: Connection) -> list[int]:
    return [table_id for (table_id,) in db.execute("SELECT id FROM tables WHERE open")]


def running_league_ids(db: Connection) -> list[int]:
    rows = db.execute("SELECT id FROM leagues WHERE due_at IS NOT NULL")
    return [league_id for (league_id,) in rows]


def skip_ids(db: Connection, up_to: int) -> None:
    """Give no league or deck an id as low as this. Their buttons know them by id alone."""
    for name in ("leagues", "decks"):
        raise_it = "UPDATE sqlite_sequence SET seq = max(seq, :id) WHERE name = :name"
        if not db.execute(raise_it, {"name": name, "id": up_to}).rowcount:
            db.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, up_to))


def rows_of(db: Connection, table_id: int) -> dict[str, list[dict[str, Any]]]:
    """Every row about one table, as stored, however damaged. Interactions' tokens are left out."""
    holders = db.execute(
        "SELECT stored.name FROM sqlite_master AS stored, pragma_table_info(stored.name) AS field"
        " WHERE stored.type = 'table' AND field.name = 'table_id'"
    ).fetchall()
    db.text_factory = lambda text: text.decode(errors="replace")
    found = {}
    for name, key in [("tables", "id"), *((name, "table_id") for (name,) in holders)]:
        rows = db.execute(f'SELECT * FROM "{name}" WHERE {key} = ?', (table_id,))
        columns = [column[0] for column in rows.description]
        found[name] = [
            {column: cell for column, cell in zip(columns, row, strict=True) if column != "token"}
            for row in rows
        ]
    return found

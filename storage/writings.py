"""What one person has written at a table, read without opening the rest of its vault."""

from sqlite3 import Connection

from storage.models import Line, load


def _part(db: Connection, table_id: int, path: str) -> str | None:
    row = db.execute(
        "SELECT json_extract(facts, ?) FROM vaults WHERE table_id = ? AND json_valid(facts)",
        (path, table_id),
    ).fetchone()
    return row[0] if row else None


def note_of(db: Connection, table_id: int, user_id: int) -> str:
    return _part(db, table_id, f'$.notes."{user_id}"') or ""


def lines_of(db: Connection, table_id: int, user_id: int) -> list[Line]:
    return load(list[Line], _part(db, table_id, f'$.said."{user_id}"') or "[]")

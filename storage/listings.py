"""A server's tables, for lists. A table whose row cannot be read is still listed."""

from sqlite3 import Connection
from typing import NamedTuple

from storage.models import Phase, Table, Terms, load


class Listing(NamedTuple):
    id: int
    game: str
    channel_id: int
    parent_id: int | None
    name: str
    phase: str | None


def _listings(db: Connection, where: str, *values: object) -> list[Listing]:
    facts = ", ".join(
        f"iif(json_valid(facts), json_extract(facts, '$.{name}'), NULL)"
        for name in ("parent_id", "name", "phase")
    )
    rows = db.execute(f"SELECT id, game, channel_id, {facts} FROM tables WHERE {where}", values)
    return [
        Listing(table_id, game, channel_id, parent_id, str(name or nameless(table_id)), phase)
        for table_id, game, channel_id, parent_id, name, phase in rows
    ]


def open_on(db: Connection, guild_id: int) -> list[Listing]:
    """The newest first."""
    return _listings(db, "guild_id = ? AND open = 1 ORDER BY id DESC", guild_id)


def with_results(db: Connection, guild_id: int, limit: int) -> list[Listing]:
    latest = "SELECT table_id FROM results WHERE guild_id = ? ORDER BY id DESC LIMIT ?"
    return _listings(db, f"id IN ({latest}) ORDER BY id DESC", guild_id, limit)


def nameless(table_id: int) -> str:
    return f"Table {table_id}"


def salvage(db: Connection, table_id: int) -> Table | None:
    """The table, or if its row is damaged what the columns still tell: it then has no hash."""
    row = db.execute(
        "SELECT game, guild_id, channel_id, open, CAST(facts AS BLOB) FROM tables WHERE id = ?",
        (table_id,),
    ).fetchone()
    if row is None:
        return None
    game, guild_id, channel_id, is_open, facts = row
    try:
        return load(Table, facts.decode())
    except ValueError:
        table = Table(
            table_id, game, guild_id, channel_id, nameless(table_id), None, Terms(), "", 0
        )
        table.phase = Phase.PLAYING if is_open else Phase.CLOSED
        return table


def is_wreck(table: Table) -> bool:
    return not table.secret_hash


def one(db: Connection, guild_id: int, table_id: int) -> Listing | None:
    return next(iter(_listings(db, "id = ? AND guild_id = ?", table_id, guild_id)), None)

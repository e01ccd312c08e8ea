"""Which servers the bot is in, and the deletion of those that it was removed from."""

from collections.abc import Collection
from sqlite3 import Connection

# `halted` is 0, 1, or this while some of the games may be paused and others not.
_PART_WAY = 2
_IN_FLUX = "(removed_at IS NOT NULL OR halted)"


def joined(db: Connection, *guild_ids: int) -> None:
    db.executemany(
        "INSERT INTO memberships (guild_id) VALUES (?) ON CONFLICT (guild_id) DO UPDATE"
        " SET removed_at = NULL WHERE removed_at IS NOT NULL",
        [(guild_id,) for guild_id in guild_ids],
    )


def is_member(db: Connection, guild_id: int) -> bool:
    query = "SELECT 1 FROM memberships WHERE guild_id = ? AND removed_at IS NULL"
    return bool(db.execute(query, (guild_id,)).fetchone())


def removed(db: Connection, guild_id: int, now: float) -> None:
    db.execute(
        "INSERT INTO memberships (guild_id, removed_at) VALUES (:guild, :now)"
        " ON CONFLICT (guild_id) DO UPDATE SET removed_at = coalesce(removed_at, :now)",
        {"guild": guild_id, "now": now},
    )


def members(db: Connection) -> set[int]:
    rows = db.execute("SELECT guild_id FROM memberships WHERE removed_at IS NULL")
    return {guild_id for (guild_id,) in rows}


def call_roll(db: Connection, present: Collection[int], now: float) -> None:
    for guild_id in members(db).difference(present):
        removed(db, guild_id, now)
    joined(db, *present)


def removed_at(db: Connection, guild_id: int) -> float | None:
    row = db.execute("SELECT removed_at FROM memberships WHERE guild_id = ?", (guild_id,))
    return next((at for (at,) in row), None)


def due(db: Connection, removed_by: float, limit: int) -> tuple[list[int], float | None]:
    """The servers to halt, wake or delete, and the earliest removal after `removed_by`."""
    rows = db.execute(
        f"SELECT guild_id FROM memberships WHERE {_IN_FLUX}"
        " AND (removed_at IS NULL OR halted != 1 OR removed_at <= ?) ORDER BY halted = 1 LIMIT ?",
        (removed_by, limit),
    ).fetchall()
    (later,) = db.execute(
        f"SELECT min(removed_at) FROM memberships WHERE {_IN_FLUX} AND removed_at > ?",
        (removed_by,),
    ).fetchone()
    return [guild_id for (guild_id,) in rows], later


def set_part_way(db: Connection, guild_id: int) -> None:
    """It stays due until `set_halted`, even if the bot dies, and comes or goes again meanwhile."""
    db.execute("UPDATE memberships SET halted = ? WHERE guild_id = ?", (_PART_WAY, guild_id))


def set_halted(db: Connection, guild_id: int, halted: bool) -> None:
    db.execute("UPDATE memberships SET halted = ? WHERE guild_id = ?", (halted, guild_id))


def delete_tables(db: Connection, guild_id: int, limit: int) -> int:
    """Delete some of a server's tables, and the settings of people who then have none."""
    rows = db.execute("SELECT id FROM tables WHERE guild_id = ? LIMIT ?", (guild_id, limit))
    doomed = rows.fetchall()
    for table in doomed:
        people = db.execute("SELECT user_id FROM sitters WHERE table_id = ?", table).fetchall()
        db.execute("DELETE FROM tables WHERE id = ?", table)
        db.executemany(
            "DELETE FROM people WHERE user_id = ?"
            " AND NOT EXISTS (SELECT 1 FROM sitters WHERE user_id = people.user_id)",
            people,
        )
    return len(doomed)


def delete_server(db: Connection, guild_id: int) -> None:
    for name in ("acts", "servers", "memberships"):
        db.execute(f"DELETE FROM {name} WHERE guild_id = ?", (guild_id,))

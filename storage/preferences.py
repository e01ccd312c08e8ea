"""What people and servers have chosen. Whoever has chosen nothing gets the defaults."""

from collections.abc import Callable
from sqlite3 import Connection

from storage.models import Profile, Server, dump, load


def profile_of(db: Connection, user_id: int) -> Profile:
    row = db.execute("SELECT facts FROM people WHERE user_id = ?", (user_id,)).fetchone()
    return load(Profile, row[0]) if row else Profile(user_id)


def change_profile(db: Connection, user_id: int, change: Callable[[Profile], Profile]) -> Profile:
    changed = change(profile_of(db, user_id))
    if changed == Profile(user_id):
        db.execute("DELETE FROM people WHERE user_id = ?", (user_id,))
    else:
        db.execute("REPLACE INTO people VALUES (?, ?)", (user_id, dump(changed)))
    return changed


def forget_profile(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM people WHERE user_id = ?", (user_id,))


def server(db: Connection, guild_id: int) -> Server:
    row = db.execute("SELECT facts FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return load(Server, row[0]) if row else Server(guild_id)


def change_server(db: Connection, guild_id: int, change: Callable[[Server], Server]) -> Server:
    changed = change(server(db, guild_id))
    db.execute("REPLACE INTO servers VALUES (?, ?)", (guild_id, dump(changed)))
    return changed


def language_at(db: Connection, table_id: int) -> str:
    """The language of a table's channel: its server's, or else its opener's."""
    row = db.execute(
        "SELECT json_extract(servers.facts, '$.language'), CASE WHEN json_valid(tables.facts)"
        " THEN json_extract(tables.facts, '$.language') END"
        " FROM tables LEFT JOIN servers USING (guild_id) WHERE tables.id = ?",
        (table_id,),
    ).fetchone()
    return next(filter(None, row or ()), "")

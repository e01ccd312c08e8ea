"""What people and servers have chosen. Whoever has chosen nothing gets the defaults."""

from collections.abc import Callable
from sqlite3 import Connection

from storage.lookups import lookup
from storage.models import Person, Server, dump, load


@lookup
def person(db: Connection, user_id: int) -> Person:
    row = db.execute("SELECT facts FROM people WHERE user_id = ?", (user_id,)).fetchone()
    return load(Person, row[0]) if row else Person(user_id)


def change_person(db: Connection, user_id: int, change: Callable[[Person], Person]) -> Person:
    changed = change(person(db, user_id))
    if changed == Person(user_id):
        db.execute("DELETE FROM people WHERE user_id = ?", (user_id,))
    else:
        db.execute("REPLACE INTO people VALUES (?, ?)", (user_id, dump(changed)))
    return changed


def forget_person(db: Connection, user_id: int) -> None:
    db.execute("DELETE FROM people WHERE user_id = ?", (user_id,))


@lookup
def server(db: Connection, guild_id: int) -> Server:
    row = db.execute("SELECT facts FROM servers WHERE guild_id = ?", (guild_id,)).fetchone()
    return load(Server, row[0]) if row else Server(guild_id)


def change_server(db: Connection, guild_id: int, change: Callable[[Server], Server]) -> Server:
    changed = change(server(db, guild_id))
    db.execute("REPLACE INTO servers VALUES (?, ?)", (guild_id, dump(changed)))
    return changed

"""Panels of games that servers are owed. They belong to no table, and so are rows of `marks`."""

import secrets
from sqlite3 import Connection
from typing import NamedTuple


class Welcome(NamedTuple):
    guild_id: int
    # 0 leaves the choice to the bot.
    channel_id: int
    nonce: str


def _name(guild_id: int, channel_id: int) -> str:
    return f"welcome:{guild_id}:{channel_id}"


def owe(db: Connection, guild_id: int, channel_id: int = 0) -> None:
    row = _name(guild_id, channel_id), secrets.token_hex(10)
    db.execute("INSERT OR IGNORE INTO marks VALUES (?, ?)", row)


def owed(db: Connection) -> list[Welcome]:
    rows = db.execute("SELECT name, value FROM marks WHERE name GLOB 'welcome:*'")
    named = ((name.split(":"), nonce) for name, nonce in rows)
    return [Welcome(int(name[1]), int(name[2]), nonce) for name, nonce in named]


def settle(db: Connection, welcome: Welcome) -> None:
    db.execute("DELETE FROM marks WHERE name = ?", (_name(welcome.guild_id, welcome.channel_id),))

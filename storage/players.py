"""People as a server's results know them."""

import json
from collections.abc import Collection
from sqlite3 import Connection
from typing import NamedTuple


class Player(NamedTuple):
    id: int
    # None, with an empty name, once the person has had their data deleted.
    user_id: int | None
    name: str


def enrol(db: Connection, guild_id: int, user_id: int | None, name: str) -> int:
    """The person's player, under their latest name. Without a person, a new anonymous one."""
    player_id: int = db.execute(
        "INSERT INTO players (guild_id, user_id, name) VALUES (?, ?, ?)"
        " ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name RETURNING id",
        (guild_id, user_id, "" if user_id is None else name),
    ).fetchone()[0]
    return player_id


def rename(db: Connection, guild_id: int, user_id: int, name: str) -> None:
    query = "UPDATE players SET name = ? WHERE user_id = ? AND guild_id = ?"
    db.execute(query, (name, user_id, guild_id))


def called(db: Connection, guild_id: int, names: Collection[str]) -> list[Player]:
    """A server's people who have one of these names, the earliest first."""
    rows = db.execute(
        "SELECT id, user_id, name FROM players WHERE guild_id = ? AND user_id IS NOT NULL"
        " AND name COLLATE NOCASE IN (SELECT value FROM json_each(?)) ORDER BY id",
        (guild_id, json.dumps(list(names))),
    )
    return list(map(Player._make, rows))


def find(db: Connection, guild_id: int, user_id: int) -> Player | None:
    rows = db.execute(
        "SELECT id, user_id, name FROM players WHERE user_id = ? AND guild_id = ?",
        (user_id, guild_id),
    )
    return next(map(Player._make, rows), None)


def get(db: Connection, player_id: int) -> Player:
    row = db.execute("SELECT id, user_id, name FROM players WHERE id = ?", (player_id,))
    return Player(*row.fetchone())


def by_server(db: Connection, user_id: int) -> dict[int, Player]:
    rows = db.execute("SELECT guild_id, id, name FROM players WHERE user_id = ?", (user_id,))
    return {guild_id: Player(player_id, user_id, name) for guild_id, player_id, name in rows}


def anonymise(db: Connection, player_id: int) -> None:
    db.execute("DELETE FROM ratings WHERE player_id = ?", (player_id,))
    db.execute("DELETE FROM sign_ups WHERE player_id = ?", (player_id,))
    db.execute("UPDATE players SET user_id = NULL, name = '' WHERE id = ?", (player_id,))


def delete_some(db: Connection, guild_id: int, limit: int) -> int:
    """For a server whose results and leagues are gone."""
    some = "SELECT id FROM players WHERE guild_id = ? ORDER BY id LIMIT ?"
    db.execute(f"DELETE FROM ratings WHERE player_id IN ({some})", (guild_id, limit))
    return db.execute(f"DELETE FROM players WHERE id IN ({some})", (guild_id, limit)).rowcount

"""Tables and their vaults."""

import logging
from sqlite3 import Connection
from zlib import crc32

from storage import metadata
from storage.errors import ChannelTaken
from storage.models import Table, Vault, dump, load

log = logging.getLogger(__name__)

_WOKEN = "long_waits_woken"


def _tables(db: Connection, where: str, *values: object) -> list[Table]:
    rows = db.execute(f"SELECT CAST(facts AS BLOB) FROM tables WHERE {where}", values)
    return [load(Table, facts) for (facts,) in rows]


def get(db: Connection, table_id: int) -> Table | None:
    return next(iter(_tables(db, "id = ?", table_id)), None)


def game_of(db: Connection, table_id: int) -> str | None:
    row = db.execute("SELECT game FROM tables WHERE id = ?", (table_id,)).fetchone()
    return row[0] if row else None


def open_in_channel(db: Connection, channel_id: int) -> Table | None:
    return next(iter(_tables(db, "channel_id = ? AND open", channel_id)), None)


def open_rematch(db: Connection, guild_id: int, table_id: int) -> Table | None:
    rematch_of = "iif(json_valid(facts), json_extract(facts, '$.rematch_of'), NULL)"
    found = _tables(db, f"guild_id = ? AND open = 1 AND {rematch_of} = ?", guild_id, table_id)
    return next(iter(found), None)


def open_with(db: Connection, user_id: int, *, but: int = 0) -> list[Table]:
    """The open tables at which a person has a seat, on every server, but for any too damaged."""
    found = []
    for table_id in sorted(ids_open_with(db, user_id) - {but}):
        try:
            found += _tables(db, "id = ?", table_id)
        except ValueError:
            log.error("Table %d: its row is damaged", table_id)
    return found


def hosted_by(db: Connection, user_id: int) -> list[Table]:
    """The open tables that a person owns, with no seat."""
    opened = "id IN (SELECT table_id FROM traces WHERE user_id = ?)"
    owned = _tables(
        db, f"{opened} AND open AND owner_id = ? AND json_valid(facts)", user_id, user_id
    )
    return [table for table in owned if table.seat_of(user_id) is None]


def ids_open_with(db: Connection, user_id: int) -> set[int]:
    rows = db.execute("SELECT table_id FROM sitters WHERE user_id = ? AND playing = 1", (user_id,))
    return {table_id for (table_id,) in rows}


def misnaming(db: Connection, guild_id: int, user_id: int, name: str) -> list[int]:
    """A server's open tables that have the person under another name.

    It runs at every press, so of the tables that they no longer play at it tries only the latest.
    """
    rows = db.execute(
        "SELECT tables.id FROM ("
        " SELECT table_id FROM sitters WHERE user_id = :user"
        " ORDER BY playing DESC, table_id DESC LIMIT 100"
        ") CROSS JOIN tables ON tables.id = table_id"
        " WHERE guild_id = :guild AND open AND iif(json_valid(facts), EXISTS ("
        "  SELECT 1 FROM json_each(facts, iif(json_array_length(facts, '$.sitters'),"
        "                                     '$.sitters', '$.seats'))"
        "  WHERE json_extract(value, '$.user_id') = :user"
        "  AND json_extract(value, '$.name') != :name), 0)",
        {"guild": guild_id, "user": user_id, "name": name},
    )
    return [table_id for (table_id,) in rows]


def ids_open_of(db: Connection, game: str) -> list[int]:
    rows = db.execute("SELECT id FROM tables WHERE open AND game = ?", (game,))
    return [table_id for (table_id,) in rows]


def count_open(db: Connection, guild_id: int, owner_id: int | None = None) -> int:
    count: int = db.execute(
        "SELECT count(*) FROM tables"
        " WHERE guild_id = :guild AND open = 1 AND (:owner IS NULL OR owner_id = :owner)",
        {"guild": guild_id, "owner": owner_id},
    ).fetchone()[0]
    return count


def count_lobbies(db: Connection, guild_id: int, owner_id: int) -> int:
    count: int = db.execute(
        "SELECT count(*) FROM tables WHERE guild_id = ? AND open = 1 AND owner_id = ?"
        " AND iif(json_valid(facts), json_extract(facts, '$.phase') = 'lobby', 0)",
        (guild_id, owner_id),
    ).fetchone()[0]
    return count


def last_id(db: Connection) -> int:
    last: int = db.execute("SELECT coalesce(max(id), 0) FROM tables").fetchone()[0]
    return last


def due(db: Connection, now: float, limit: int) -> tuple[list[int], float | None]:
    """The tables that need attention, the longest overdue first, and when the next one will."""
    rows = db.execute(
        "SELECT id FROM tables WHERE wake_at <= ? ORDER BY wake_at LIMIT ?", (now, limit)
    ).fetchall()
    (later,) = db.execute("SELECT min(wake_at) FROM tables WHERE wake_at > ?", (now,)).fetchone()
    return [table_id for (table_id,) in rows], later


def save(db: Connection, table: Table) -> None:
    rival = "SELECT 1 FROM tables WHERE channel_id = ? AND open AND id != ?"
    if table.open and db.execute(rival, (table.channel_id, table.id)).fetchone():
        raise ChannelTaken
    db.execute(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
        " channel_id = excluded.channel_id, owner_id = excluded.owner_id, open = excluded.open,"
        " wake_at = excluded.wake_at, facts = excluded.facts",
        (
            table.id,
            table.game,
            table.guild_id,
            table.channel_id,
            table.owner_id,
            table.open,
            table.wake_at,
            dump(table),
        ),
    )
    playing = {stay.user_id: False for stay in table.stays}
    playing |= {seat.user_id: table.open for seat in table.seats}
    playing.pop(None, None)
    stored = db.execute("SELECT user_id, playing FROM sitters WHERE table_id = ?", (table.id,))
    if dict(stored.fetchall()) != playing:
        db.execute("DELETE FROM sitters WHERE table_id = ?", (table.id,))
        db.executemany(
            "INSERT INTO sitters VALUES (?, ?, ?)", [(table.id, *row) for row in playing.items()]
        )


def put_off(db: Connection, table_id: int, until: float) -> None:
    """Set the alarm alone, for a table too damaged to be saved."""
    db.execute("UPDATE tables SET wake_at = ? WHERE id = ?", (until, table_id))


def bring_forward(db: Connection, seconds: float) -> None:
    """Ring every alarm this much sooner."""
    db.execute("UPDATE tables SET wake_at = wake_at - ? WHERE wake_at IS NOT NULL", (seconds,))


def any_asleep(db: Connection) -> bool:
    """Whether the games in hand may be those of a release that set no alarm for a long wait."""
    return metadata.get(db, _WOKEN) is None


def wake_long_waits(db: Connection, now: float) -> None:
    db.execute(
        "UPDATE tables SET wake_at = :now WHERE open AND iif(json_valid(facts),"
        " json_extract(facts, '$.phase') = 'lobby'"
        " OR json_extract(facts, '$.phase') = 'playing' AND ("
        "  json_extract(facts, '$.terms.pace') = 'none' OR EXISTS ("
        "   SELECT 1 FROM json_each(facts, '$.seats')"
        "   WHERE json_extract(value, '$.rest.away_until') > :now)), 0)",
        {"now": now},
    )
    metadata.put(db, _WOKEN, "yes")


def vault(db: Connection, table_id: int) -> tuple[Vault, str]:
    """A table's secrets, and its snapshot: empty if that is not as it was written."""
    # Read as bytes, since what is damaged may not even be text.
    facts, snapshot = db.execute(
        "SELECT CAST(facts AS BLOB), CAST(snapshot AS BLOB) FROM vaults WHERE table_id = ?",
        (table_id,),
    ).fetchone()
    secrets = load(Vault, facts)
    whole = secrets.checksum in (None, crc32(snapshot))
    return secrets, snapshot.decode(errors="replace") if whole else ""


def save_vault(db: Connection, table_id: int, vault: Vault, snapshot: str) -> None:
    vault.checksum = crc32(snapshot.encode())
    db.execute("REPLACE INTO vaults VALUES (?, ?, ?)", (table_id, dump(vault), snapshot))


def pack(db: Connection, table_id: int) -> str | None:
    row = db.execute("SELECT pack FROM table_packs WHERE table_id = ?", (table_id,)).fetchone()
    return row[0] if row else None


def save_pack(db: Connection, table_id: int, pack: str) -> None:
    db.execute("INSERT INTO table_packs VALUES (?, ?)", (table_id, pack))

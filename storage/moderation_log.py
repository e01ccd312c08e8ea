"""The moderation log, in the table `acts`."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from sqlite3 import Connection


class Action(StrEnum):
    PAUSED = "paused"
    RESUMED = "resumed"
    # The detail is a number of seconds.
    EXTENDED = "extended"
    # The detail is the new channel's id.
    MOVED = "moved"
    CLOSED = "closed"
    OFFERED = "offered"
    WITHDREW = "withdrew"
    REPLACED = "replaced"
    REMOVED = "removed"
    VOIDED = "voided"
    # The detail is JSON: a setting's name and its new value.
    SET = "set"
    # The detail of the rest is a league's name.
    STARTED_LEAGUE = "started_league"
    CHANGED_LEAGUE = "changed_league"
    DELETED_LEAGUE = "deleted_league"
    DREW_ROUND = "drew_round"
    UNLISTED = "unlisted"
    PAUSED_LEAGUE = "paused_league"
    RESUMED_LEAGUE = "resumed_league"
    REPLACED_ENTRANT = "replaced_entrant"
    CHOSE_TABLE = "chose_table"
    DECIDED = "decided"
    REPLAYED = "replayed"


@dataclass(frozen=True, slots=True)
class ModerationEntry:
    guild_id: int
    at: float
    action: Action
    moderator_id: int | None
    table_id: int | None = None
    # Who lost a seat or a sign-up, and who was offered the seat.
    player_id: int | None = None
    newcomer_id: int | None = None
    detail: str = ""


def add(db: Connection, act: ModerationEntry) -> None:
    db.execute("INSERT INTO acts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", astuple(act))


def _acts(db: Connection, where: str, *values: object) -> list[ModerationEntry]:
    rows = db.execute(f"SELECT * FROM acts WHERE {where}", values)
    return [
        ModerationEntry(guild_id, at, Action(action), *rest)
        for _, guild_id, at, action, *rest in rows
    ]


def latest(db: Connection, guild_id: int, skip: int, limit: int) -> list[ModerationEntry]:
    return _acts(db, "guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?", guild_id, limit, skip)


def concerning(db: Connection, user_id: int) -> list[ModerationEntry]:
    return _acts(db, "moderator_id = ? OR player_id = ? OR newcomer_id = ?", *[user_id] * 3)


def forget(db: Connection, user_id: int) -> None:
    for column in ("moderator_id", "player_id", "newcomer_id"):
        db.execute(f"UPDATE acts SET {column} = NULL WHERE {column} = ?", (user_id,))

"""The outbox: what Discord is still owed, written in the same transaction as its cause.

Its table in the database is `errands`.
"""

import json
from dataclasses import dataclass, field
from enum import StrEnum
from sqlite3 import Connection
from typing import Any, NamedTuple

URGENT, ROUTINE = 0, 1


class JobKind(StrEnum):
    # In the table's channel
    BOARD = "board"
    LOBBY_OVER = "lobby_over"
    STORY = "story"
    ANNOUNCEMENT = "announcement"
    SAID = "said"
    SIGNPOST = "signpost"
    ROLL_CALL = "roll_call"
    # In the channel, and to each of the others
    ABSENCE = "absence"
    # In the channel of the table's competition
    BULLETIN = "bulletin"
    # To one person
    PROGRESS = "progress"
    NOTICE = "notice"
    LATE_HAND = "late_hand"
    REMINDER = "reminder"
    NUDGE = "nudge"
    WORD = "word"
    CANVASS = "canvass"
    PLAYERS_NUDGE = "players_nudge"
    STAND_IN_OFFER = "stand_in_offer"
    VOTED_IN = "voted_in"
    RESULT = "result"
    WITHDRAWAL = "withdrawal"
    PANEL = "panel"
    FOLLOW = "follow"
    REVIEW = "review"
    INVITATION = "invitation"
    CAN_START = "can_start"
    LAST_CALL = "last_call"
    TERMS_CHANGED = "terms_changed"
    DECK_DROPPED = "deck_dropped"
    REMATCH = "rematch"
    SEAT_OFFER = "seat_offer"
    MEMBER_CHECK = "member_check"


def key_of(kind: JobKind, user_id: int | None = None, detail: object = "") -> str:
    return f"{kind}:{user_id or ''}:{detail}"


class Lane(NamedTuple):
    """Jobs that are run in order: those for a table's channel, or for one of its people."""

    table_id: int
    user_id: int | None


@dataclass(slots=True)
class Job:
    table_id: int
    # Unique at its table. Queuing a key again merges the two, which is how bursts become one.
    key: str
    kind: str
    user_id: int | None
    not_before: float
    expires_at: float
    facts: dict[str, Any] = field(default_factory=dict)
    priority: int = URGENT
    id: int = 0
    attempts: int = 0
    # Counts merges, so that one which arrives while the job is being run is not lost.
    stamp: int = 0
    nonce: str = ""


def enqueue(db: Connection, job: Job) -> None:
    """New facts make it another message, with a new nonce. The same facts keep the old one."""
    db.execute(
        "INSERT INTO errands"
        " (table_id, key, kind, user_id, not_before, expires_at, facts, priority)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (table_id, key) DO UPDATE SET"
        " not_before = iif(facts = excluded.facts, min(not_before, excluded.not_before),"
        "                  excluded.not_before),"
        " nonce = iif(facts = excluded.facts, nonce, excluded.nonce), facts = excluded.facts,"
        " priority = min(priority, excluded.priority), expires_at = excluded.expires_at,"
        " stamp = stamp + 1",
        (
            job.table_id,
            job.key,
            job.kind,
            job.user_id,
            job.not_before,
            job.expires_at,
            json.dumps(job.facts, sort_keys=True),
            job.priority,
        ),
    )


def due_lanes(db: Connection, now: float, limit: int) -> tuple[list[Lane], float | None]:
    """The lanes with work, the urgent first, and when the next job falls due."""
    rows = db.execute(
        "SELECT table_id, user_id FROM errands WHERE priority IN (0, 1) AND not_before <= ?"
        " ORDER BY priority, not_before LIMIT ?",
        (now, 4 * limit),
    ).fetchall()
    (later,) = db.execute(
        "SELECT min(soonest) FROM ("
        " SELECT min(not_before) AS soonest FROM errands WHERE priority = 0 AND not_before > :now"
        " UNION ALL SELECT min(not_before) FROM errands WHERE priority = 1 AND not_before > :now)",
        {"now": now},
    ).fetchone()
    return [Lane(*row) for row in dict.fromkeys(rows)], later


def due_in(db: Connection, lane: Lane, now: float) -> list[Job]:
    rows = db.execute(
        "SELECT key, kind, not_before, expires_at, facts, priority, id, attempts, stamp, nonce"
        " FROM errands WHERE table_id = ? AND user_id IS ? AND not_before <= ? ORDER BY id",
        (*lane, now),
    )
    return [
        Job(lane.table_id, key, kind, lane.user_id, start, end, json.loads(facts), *rest)
        for key, kind, start, end, facts, *rest in rows
    ]


def finish(db: Connection, job: Job) -> None:
    """Done, unless it was queued again meanwhile: then it stays, as a new message."""
    db.execute("DELETE FROM errands WHERE id = ? AND stamp = ?", (job.id, job.stamp))
    renew_nonce(db, job)


def renew_nonce(db: Connection, job: Job) -> None:
    db.execute(
        "UPDATE errands SET nonce = hex(randomblob(10)), attempts = 0 WHERE id = ?", (job.id,)
    )


def postpone(db: Connection, jobs: list[Job], until: float, *, failed: bool) -> None:
    db.executemany(
        "UPDATE errands SET not_before = ?, attempts = attempts + ? WHERE id = ?",
        [(until, failed, job.id) for job in jobs],
    )


def reschedule(db: Connection, table_id: int, key: str, at: float) -> None:
    query = "UPDATE errands SET not_before = ? WHERE table_id = ? AND key = ?"
    db.execute(query, (at, table_id, key))


def hasten(db: Connection, lane: Lane, now: float) -> None:
    """Make everything in a lane due, as when what it was waiting for has changed."""
    db.execute(
        "UPDATE errands SET not_before = min(not_before, ?) WHERE table_id = ? AND user_id IS ?",
        (now, *lane),
    )


def hasten_game(db: Connection, game: str, now: float) -> None:
    db.execute(
        "UPDATE errands SET not_before = :now WHERE not_before > :now"
        " AND (SELECT game FROM tables WHERE id = table_id) = :game",
        {"now": now, "game": game},
    )


def hasten_all(db: Connection, now: float) -> None:
    db.execute("UPDATE errands SET not_before = :now WHERE not_before > :now", {"now": now})


def put_off(
    db: Connection, guild_id: int | None, now: float, channel_id: int | None = None
) -> list[int]:
    """The ids of the jobs that failed and wait for another try. None stands for any place."""
    rows = db.execute(
        "SELECT errands.id FROM errands CROSS JOIN tables ON tables.id = table_id"
        " WHERE priority IN (0, 1) AND not_before > :now AND attempts"
        " AND (:guild IS NULL OR guild_id = :guild)"
        " AND (:channel IS NULL OR channel_id = :channel)",
        {"now": now, "guild": guild_id, "channel": channel_id},
    )
    return [job_id for (job_id,) in rows]


def retry(db: Connection, job_ids: list[int], now: float) -> None:
    """They may well fail again, so they go behind people's own turns."""
    db.executemany(
        "UPDATE errands SET not_before = min(not_before, ?), priority = ? WHERE id = ?",
        [(now, ROUTINE, job_id) for job_id in job_ids],
    )


def nonce_of(db: Connection, table_id: int, key: str) -> str | None:
    rows = db.execute("SELECT nonce FROM errands WHERE table_id = ? AND key = ?", (table_id, key))
    return next((nonce for (nonce,) in rows), None)


def amend(db: Connection, table_id: int, key: str, facts: dict[str, Any]) -> None:
    """Change a job's facts, and leave it the same message."""
    db.execute(
        "UPDATE errands SET facts = ? WHERE table_id = ? AND key = ?",
        (json.dumps(facts, sort_keys=True), table_id, key),
    )


def facts_of(db: Connection, table_id: int, key: str) -> dict[str, Any] | None:
    rows = db.execute("SELECT facts FROM errands WHERE table_id = ? AND key = ?", (table_id, key))
    return next((json.loads(facts) for (facts,) in rows), None)


def drop(db: Connection, table_id: int, key: str) -> None:
    db.execute("DELETE FROM errands WHERE table_id = ? AND key = ?", (table_id, key))


def drop_all(db: Connection, table_id: int) -> None:
    db.execute("DELETE FROM errands WHERE table_id = ?", (table_id,))

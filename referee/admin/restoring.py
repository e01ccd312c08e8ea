"""Makes a backup fit to play on, when Discord shows moves that it knows nothing of."""

import logging
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from referee.clocks.outages import Uptime
from referee.tables import after_change
from referee.tables.notes import NoteKind
from referee.tables.session import Session, fresh_id
from storage import appearances, inspection, leagues, listings, metadata, outbox, posts
from storage.database import connect
from storage.migrate import migrate
from storage.models import Phase, Table

log = logging.getLogger(__name__)


def catch_up(path: Path, now: float) -> None:
    """Owe every open table a new board, and everyone who is awaited a new turn."""
    with closing(connect(path)) as db:
        migrate(db)
        db.execute("BEGIN IMMEDIATE")
        uptime = Uptime()
        uptime.load(db, now)
        for table_id in inspection.open_table_ids(db):
            db.execute("SAVEPOINT one_table")
            try:
                _recall(db, Session.load(db, table_id, now), uptime)
            except Exception as error:
                db.execute("ROLLBACK TO one_table")
                log.warning("Table %d: restored as it was (%s)", table_id, type(error).__name__)
            db.execute("RELEASE one_table")
        for league_id in inspection.running_league_ids(db):
            with suppress(ValueError):
                _recall_league(db, league_id)
        inspection.skip_ids(db, fresh_id(0, now))
        # Discord may hold the commands of a later release.
        metadata.put(db, "commands", "")
        db.commit()


def _recall(db: Connection, session: Session, uptime: Uptime) -> None:
    table = session.table
    session.outages, session.priority = uptime.outages(session.now), outbox.ROUTINE
    session.board_behind, session.vault.undo = True, None
    if table.phase is Phase.PLAYING:
        session.announce(NoteKind.RESTORED)
        for number, seat in enumerate(table.seats):
            if seat.waiting:
                after_change.begin_wait(session, number)
    after_change.wrap_up(session)
    session.save(db)
    posts.outdate(db, table.id)


def _recall_league(db: Connection, league_id: int) -> None:
    if kept := leagues.upkeep(db, league_id):
        kept.post.showing = ""
        leagues.attended(db, kept, again_at=0)


def deleted_since(backup: Connection, replaced: Connection) -> set[int]:
    """The people in a backup whose data has been deleted from the database that it replaces.

    No list of them is kept, so they are known by the gaps that they have left at tables.
    """
    deleted: set[int] = set()
    for table_id, user_id in appearances.everyone(backup):
        if user_id in deleted or appearances.knows(replaced, table_id, user_id):
            continue
        then, now = listings.salvage(backup, table_id), listings.salvage(replaced, table_id)
        if not then or not now or listings.is_wreck(then) or then.secret_hash != now.secret_hash:
            continue
        # Only a deletion removes a lobby's appearances, but an earlier restore may have lost some.
        same_past = now.traced_at[: len(then.traced_at)] == then.traced_at
        at_opening = (
            appearances.at(backup, table_id) if then.started_at is None else then.terms.invited
        )
        traced = same_past and user_id in at_opening
        if traced or _lost_their_name(user_id, then, now) or _lost_their_follow(user_id, then, now):
            deleted.add(user_id)
    return deleted


def _lost_their_follow(user_id: int, then: Table, now: Table) -> bool:
    return any(
        (before.user_id, after.user_id) == (user_id, None) and before.at == after.at
        for before, after in zip(then.follows, now.follows, strict=False)
    )


def _lost_their_name(user_id: int, then: Table, now: Table) -> bool:
    """Starts and arrivals must match: after an earlier restore, others may have the same seats."""
    return then.started_at == now.started_at and any(
        (before.user_id, after.user_id) == (user_id, None)
        and (before.seat, before.from_move) == (after.seat, after.from_move)
        for before, after in zip(then.stays, now.stays, strict=False)
    )

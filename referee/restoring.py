"""Makes a backup fit to play on, when Discord shows moves that it knows nothing of."""

import logging
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection

from referee import aftermath
from referee.notes import Happening
from referee.sitting import Sitting
from referee.uptime import Uptime
from storage import errands, inspection, marks, posts
from storage.database import connect
from storage.migrate import migrate
from storage.models import Phase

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
                _recall(db, Sitting.load(db, table_id, now), uptime)
            except Exception as error:
                db.execute("ROLLBACK TO one_table")
                log.warning("Table %d: restored as it was (%s)", table_id, type(error).__name__)
            db.execute("RELEASE one_table")
        # Discord may hold the commands of a later release.
        marks.put(db, "commands", "")
        db.commit()


def _recall(db: Connection, sitting: Sitting, uptime: Uptime) -> None:
    table = sitting.table
    sitting.outages, sitting.priority = uptime.outages(sitting.now), errands.ROUTINE
    sitting.board_behind, sitting.vault.undo = True, None
    if table.phase is Phase.PLAYING:
        sitting.announce(Happening.RESTORED)
        for number, seat in enumerate(table.seats):
            if seat.waiting:
                aftermath.begin_wait(sitting, number)
    aftermath.wrap_up(sitting)
    sitting.save(db)
    posts.outdate(db, table.id)

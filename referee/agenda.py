"""A person's open tables, in the order that they should see to them."""

from math import inf
from sqlite3 import Connection

from storage import tables
from storage.models import Phase, Table


def agenda(db: Connection, user_id: int, *, but: int = 0) -> list[Table]:
    def urgency(table: Table) -> tuple[bool, bool, bool, float]:
        seat = next(seat for seat in table.seats if seat.user_id == user_id)
        due = seat.clock.deadline if seat.clock else inf
        return not table.awaits(user_id), not seat.kept, table.phase is Phase.LOBBY, due

    return sorted(tables.open_with(db, user_id, but=but), key=urgency)

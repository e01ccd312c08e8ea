"""One person's game against computers, which belongs to no server."""

from collections.abc import Callable
from sqlite3 import Connection

from referee.refusals import RefereeRefusal, Why
from referee.tables import lifecycle, lobby, rematch
from referee.tables.session import Session
from storage.models import Cause, Table


def deal(session: Session, name: str, players: int | None) -> None:
    """With no number given, the fewest players that give the person company."""
    counts, owner_id = session.engine.player_counts(session.options), session.table.owner_id or 0
    lobby.join(session, owner_id, name)
    fewest = next((count for count in counts if count > 1), counts[-1])
    lobby.start_with_computers(session, owner_id, players or fewest)


def take_back_deal(session: Session, user_id: int) -> None:
    """Close a game that its person has not yet moved in, so that they can set up another."""
    session.need_game()
    session.presser = number = session.seat_of(user_id)
    if not session.table.private or session.table.seats[number].acted_at:
        raise RefereeRefusal(Why.STARTED)
    lifecycle.close(session, Cause.OWNER)


def plan_lobby(
    db: Connection, table: Table, user_id: int
) -> tuple[lobby.Opening, Callable[[Session], None]]:
    """The same table again, waiting in its lobby."""
    return rematch.plan(db, table, user_id, table.stays[0].name, deal=False)

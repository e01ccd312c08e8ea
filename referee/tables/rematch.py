"""The same table again. The first to ask opens it, and nobody else is seated unasked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from engines.contract import Setup
from engines.levels import Level
from referee.refusals import RefereeRefusal, Why
from referee.tables import lobby
from referee.tables.session import Session
from storage import appearances, tables
from storage.models import Phase, Table
from storage.outbox import JobKind


def already_open(db: Connection, table: Table, user_id: int) -> Table | None:
    """The rematch that another of the table's players has opened, for this one to join."""
    _need_player(table, user_id)
    return tables.open_rematch(db, table.guild_id, table.id)


def plan(
    db: Connection, table: Table, user_id: int, name: str, *, deal: bool = True
) -> tuple[lobby.Opening, Callable[[Session], None]]:
    """The arguments of `Referee.open_table`: the same terms, cards and computers.

    A private game has nobody to wait for, and starts at once if it is to `deal`.
    """
    _need_player(table, user_id)
    terms, deck = table.terms, deck_played(db, table.id, user_id)
    if terms.invited or terms.role_id:
        players = [stay.user_id for stay in table.stays if stay.user_id]
        terms = replace(terms, invited=list(dict.fromkeys([*terms.invited, *players])))
    if terms.start_at and terms.start_at < len(table.seats):
        # Computers filled it past that number, and would start this one without its people.
        terms = replace(terms, start_at=len(table.seats))

    def furnish(session: Session) -> None:
        lobby.join(session, user_id, name, deck=deck)
        for seat in table.seats:
            if seat.user_id is None and not seat.vacant:
                lobby.add_computer(session, user_id, Level(seat.level))
        if session.table.phase is Phase.LOBBY and table.private and deal:
            lobby.start(session, user_id)
        for seat in table.seats:
            if seat.user_id not in (None, user_id):
                session.enqueue(JobKind.REMATCH, to=seat)
                trace = partial(appearances.add, table_id=session.table.id, user_id=seat.user_id)
                session.writes.append(trace)

    where = table.game, table.guild_id, table.channel_id, table.name
    how = user_id, terms, tables.pack(db, table.id)
    return lobby.Opening(
        *where, *how, table.id, table.parent_id, name_typed=table.name_typed
    ), furnish


def deck_played(db: Connection, table_id: int | None, user_id: int) -> tuple[str, ...] | None:
    """The deck that a person brought to an earlier table, for its rematch."""
    table = tables.get(db, table_id) if table_id else None
    if table is None:
        return None
    # Whoever took a seat over played somebody else's deck.
    starters = {stay.seat: stay.user_id for stay in reversed(table.stays)}
    seat = next((seat for seat, starter in starters.items() if starter == user_id), None)
    if seat is None:
        return None
    return Setup.model_validate(tables.vault(db, table.id)[0].setups[seat]).deck


def _need_player(table: Table, user_id: int) -> None:
    if not table.knows(user_id):
        raise RefereeRefusal(Why.NOT_A_PLAYER, game=table.game)

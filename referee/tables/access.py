"""Who may reach, watch or moderate a table, and which of a person's tables wait for them."""

from collections.abc import Collection
from math import inf
from sqlite3 import Connection

from engines.registry import is_available
from referee.refusals import RefereeRefusal, Why
from storage import listings, tables
from storage.models import Parting, Phase, Server, Table


def reach(table: Table | None, user_id: int, guild_id: int | None) -> Table:
    """A table of the server that the person asks from, or one of their own. No other exists."""
    if table is None or not (
        table.guild_id == guild_id or table.knows(user_id) or table.owner_id == user_id
    ):
        raise RefereeRefusal(Why.NO_SUCH_TABLE)
    partings = [stay.parting for stay in table.stays if stay.user_id == user_id]
    # Or someone who is banned could take their seat back, or join a rematch, from a DM.
    if table.guild_id != guild_id and partings and partings[-1] is Parting.LEFT:
        raise RefereeRefusal(Why.LEFT_THE_SERVER)
    return table


def reach_to_moderate(db: Connection, table_id: int, guild_id: int) -> Table:
    """Any table of the moderator's own server, however damaged."""
    table = listings.salvage(db, table_id)
    if table is None or table.guild_id != guild_id:
        raise RefereeRefusal(Why.NO_SUCH_TABLE)
    return table


def check_may_watch(table: Table, user_id: int, *, sees_channel: bool) -> None:
    if not (sees_channel or table.knows(user_id)):
        raise RefereeRefusal(Why.OUT_OF_SIGHT)


def is_moderator(server: Server, role_ids: Collection[int], *, manages_server: bool) -> bool:
    return manages_server or server.moderator_role_id in role_ids


def waits_for(table: Table, user_id: int) -> bool:
    return is_available(table.game) and table.awaits(user_id)


def tables_by_urgency(db: Connection, user_id: int, *, but: int = 0) -> list[Table]:
    """A person's open tables, in the order that they should see to them."""

    def urgency(table: Table) -> tuple[bool, bool, bool, float]:
        seat = next(seat for seat in table.seats if seat.user_id == user_id)
        due = seat.clock.deadline if seat.clock else inf
        return not waits_for(table, user_id), not seat.kept, table.phase is Phase.LOBBY, due

    return sorted(tables.open_with(db, user_id, but=but), key=urgency)


def next_table(db: Connection, user_id: int, but: int) -> Table | None:
    """Where else a move is most urgently due."""
    others = tables_by_urgency(db, user_id, but=but)
    return next((table for table in others if waits_for(table, user_id)), None)

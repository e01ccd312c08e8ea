"""A server that has removed the bot: its games wait, and in the end its data is deleted."""

import logging
from sqlite3 import Connection

from referee.admin.moderation import change_if_sound
from referee.clocks import timeouts
from referee.competitions import results
from referee.referee import Referee
from referee.refusals import RefereeRefusal
from referee.runtime.dispatcher import Dispatcher
from referee.tables import lifecycle
from referee.tables.session import Session
from referee.timing import DAY
from storage import decks, listings, memberships, tables, welcomes
from storage.models import Cause, Phase

log = logging.getLogger(__name__)

KEPT_FOR = 30 * DAY
# Few enough that no move waits long for the writer.
TABLES_AT_ONCE = 20


class Removals:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.database = referee, referee.database
        self._alarm = Dispatcher(self._due, self._attend, referee.now, width=1, longest_sleep=DAY)
        self._roll_called = False

    async def call_roll(self, present: set[int]) -> None:
        """Learn of the removals and invitations that came while the bot was not listening."""
        await self.database.write(_call_roll, present, self.referee.now())
        self._roll_called = True
        self._alarm.poke()

    def lose_touch(self) -> None:
        """Delete nothing until the next roll call: any server may have the bot back by now."""
        self._roll_called = False

    async def joined(self, guild_id: int) -> None:
        await self.database.write(_join, guild_id)
        self._alarm.poke()

    async def removed(self, guild_id: int) -> None:
        await self.database.write(memberships.removed, guild_id, self.referee.now())
        self._alarm.poke()

    async def stop(self) -> None:
        await self._alarm.stop(patience=1)

    async def _due(self, limit: int) -> tuple[list[int], float | None]:
        if not self._roll_called:
            return [], None
        due, later = await self.database.read(memberships.due, self._cut_off(), limit)
        return due, later and later + KEPT_FOR

    def _cut_off(self) -> float:
        return self.referee.now() + timeouts.SLACK - KEPT_FOR

    async def _attend(self, guild_id: int) -> None:
        removed_at = await self.database.read(memberships.removed_at, guild_id)
        if removed_at is not None and removed_at <= self._cut_off():
            if await self.database.write(_delete_some, guild_id, removed_at):
                await self.database.wipe_journal()
                log.info("Server %d removed the bot, and its data is now deleted", guild_id)
            return
        act = _wake if removed_at is None else _halt
        await self.database.write(memberships.set_part_way, guild_id)
        try:
            for listing in await self.database.read(listings.open_on, guild_id):
                await change_if_sound(self.referee, listing.id, act)
        except RefereeRefusal:
            # The bot is stopping. The server is still due when it starts again.
            self.lose_touch()
            return
        await self.database.write(memberships.set_halted, guild_id, removed_at is not None)


def _call_roll(db: Connection, present: set[int], now: float) -> None:
    # With no server on record this is a new database, and any of them may know the bot well.
    if known := memberships.members(db):
        for guild_id in present - known:
            _join(db, guild_id)
    memberships.call_roll(db, present, now)


def _join(db: Connection, guild_id: int) -> None:
    """A server whose games are waiting for the bot needs no introduction."""
    if not (memberships.is_member(db, guild_id) or tables.count_open(db, guild_id)):
        welcomes.owe(db, guild_id)
    memberships.joined(db, guild_id)


def _halt(session: Session) -> None:
    """Discord refuses DMs without a shared server, so the clocks would run out on everyone."""
    table = session.table
    table.channel_gone = True
    if table.phase is Phase.PLAYING and table.paused is not Cause.BOT_REMOVED:
        table.paused_before = table.paused
        lifecycle.pause(session, Cause.BOT_REMOVED)
        # Only the bot's return or the deletion ends this pause.
        table.expires_at = None


def _wake(session: Session) -> None:
    table = session.table
    table.channel_gone, session.board_behind = False, True
    before, table.paused_before = table.paused_before, None
    if table.paused is Cause.BOT_REMOVED and before:
        lifecycle.pause(session, before)
    elif table.paused is Cause.BOT_REMOVED:
        lifecycle.resume(session, Cause.BOT_REMOVED)


def _delete_some(db: Connection, guild_id: int, removed_at: float) -> bool:
    """Whether all is now gone."""
    if memberships.removed_at(db, guild_id) != removed_at:
        return False
    if not results.delete_some(db, guild_id):
        return False
    if memberships.delete_tables(db, guild_id, TABLES_AT_ONCE) == TABLES_AT_ONCE:
        return False
    decks.delete_server_packs(db, guild_id)
    memberships.delete_server(db, guild_id)
    return True

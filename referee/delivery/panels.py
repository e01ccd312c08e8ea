"""Panels that a person has opened: the notices that they spare, and the updates they are owed."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection

from referee.tables.visibility import Look
from referee.timing import MINUTE
from storage import appearances, outbox, posts, preferences, tables
from storage.database import Database
from storage.errors import StorageError
from storage.models import Pace
from storage.outbox import Job, JobKind, Lane, key_of
from storage.posts import Post

# Discord's tokens last fifteen minutes.
TOKEN_LIFE = 14 * MINUTE
# An edit notifies nobody, so a turn that was shown by one and not taken up is still sent.
LOOKED_AWAY = 10 * MINUTE


@dataclass(frozen=True, slots=True)
class Press:
    """The interaction that a panel was shown in answer to."""

    user_id: int
    token: str
    in_dm: bool
    # Whether the panel took the place of a DM, and so can be found again.
    lasts: bool
    channel_id: int = 0


def panel_key(user_id: int) -> str:
    return f"panel:{user_id}"


def follow_key(user_id: int) -> str:
    return f"follow:{user_id}"


def alive(panel: Post | None, now: float) -> bool:
    return panel is not None and panel.token is not None and now - panel.posted_at < TOKEN_LIFE


class Panels:
    def __init__(self, database: Database, wake: Callable[[], None]) -> None:
        self._database, self._wake = database, wake

    async def shown(self, look: Look, press: Press) -> None:
        if look.seat is None:
            return
        live = look.table.terms.pace is Pace.LIVE and look.table.open
        reachable_again = press.in_dm and look.profile and look.profile.dm_refused_at is not None
        notice = key_of(JobKind.NOTICE, press.user_id)
        # The person has their answer. If this is lost they only get a notice that they could spare.
        with suppress(StorageError):
            owed = self._database.read_on_loop(outbox.facts_of, look.table.id, notice)
            watching = look.table.watcher == look.seat
            if live or watching or reachable_again or (owed and owed["own"]):
                await self._database.write(_settle, press, look, look.seat, live=live)
                self._wake()

    async def refreshed(self, look: Look) -> None:
        if look.seat is not None and await self._database.read(_overtaken, look):
            await self._database.write(_owe, look, look.seat, JobKind.PANEL)

    async def followed(self, look: Look, panel: Post, *, shown: bool) -> None:
        """The computers are done, and the panel that set them off is updated, or cannot be."""
        await self._database.write(_settle_following, look, panel, shown=shown)
        self._wake()

    async def expire(self, panel: Post) -> None:
        await self._database.write(_expire, panel)


def _settle(db: Connection, press: Press, look: Look, seat: int, *, live: bool) -> None:
    table, user_id = look.table, press.user_id
    decision = table.seats[seat].decision
    notice = key_of(JobKind.NOTICE, user_id)
    owed = outbox.facts_of(db, table.id, notice)
    if owed and owed["own"] and owed["decision"] == decision:
        # A new hand and a result are worth keeping, and a private reply does not last.
        if (owed["dealt"] or not table.open) and not press.lasts:
            outbox.amend(db, table.id, notice, owed | {"seen": True})
            outbox.hasten(db, Lane(table.id, user_id), look.now)
        else:
            outbox.drop(db, table.id, notice)
    if press.in_dm and look.profile and look.profile.dm_refused_at is not None:
        preferences.change_profile(
            db, user_id, lambda profile: replace(profile, dm_refused_at=None)
        )
    # The person may have deleted their data while this was being shown.
    if not appearances.knows(db, table.id, user_id):
        return
    busy = str(decision) if look.step and (look.step.parts or look.step.ordering) else ""
    if table.watcher == seat:
        # A live panel in the channel is kept up to date anyway.
        token = None if live and not press.in_dm else press.token
        where = press.channel_id * press.lasts, 0
        posts.save(db, Post(table.id, follow_key(user_id), *where, look.now, busy, token))
        if (latest := tables.get(db, table.id)) and latest.watcher != seat:
            _owe(db, look, seat, JobKind.FOLLOW)
    if live:
        nudge = key_of(JobKind.NUDGE, user_id)
        if outbox.facts_of(db, table.id, nudge) == {"decision": decision}:
            outbox.drop(db, table.id, nudge)
        token = None if press.in_dm else press.token
        posts.save(db, Post(table.id, panel_key(user_id), 0, 0, look.now, busy, token))
        if _overtaken(db, look):
            _owe(db, look, seat, JobKind.PANEL)


def _settle_following(db: Connection, look: Look, panel: Post, *, shown: bool) -> None:
    assert look.seat is not None
    table, seat = look.table, look.table.seats[look.seat]
    if posts.get(db, table.id, panel.key) == panel:
        posts.forget(db, table.id, panel.key)
    notice = key_of(JobKind.NOTICE, seat.user_id)
    owed = outbox.facts_of(db, table.id, notice)
    if not owed or owed["own"] or owed["decision"] != seat.decision:
        return
    # Only a panel that is a DM has a channel. A private reply does not last.
    # A result or a new hand brings no new decision, and may have come since the panel was drawn.
    if not (shown and panel.channel_id) or (not seat.waiting and _overtaken(db, look)):
        outbox.reschedule(db, table.id, notice, look.now)
    elif seat.waiting:
        outbox.amend(db, table.id, notice, owed | {"own": True, "dealt": False})
        outbox.reschedule(db, table.id, notice, look.now + _patience(look))
    else:
        outbox.drop(db, table.id, notice)


def _patience(look: Look) -> float:
    return MINUTE / 2 if look.table.terms.pace is Pace.LIVE else LOOKED_AWAY


def _overtaken(db: Connection, look: Look) -> bool:
    """Whether the table went on while this was being shown, perhaps on top of a later update."""
    return tables.get(db, look.table.id) != look.table


def _owe(db: Connection, look: Look, seat: int, kind: JobKind) -> None:
    user_id, until = look.table.seats[seat].user_id, look.now + TOKEN_LIFE
    key = key_of(kind, user_id)
    if appearances.knows(db, look.table.id, user_id or 0):
        outbox.enqueue(db, Job(look.table.id, key, kind, user_id, look.now, until))


def _expire(db: Connection, panel: Post) -> None:
    if posts.get(db, panel.table_id, panel.key) == panel:
        posts.save(db, replace(panel, token=None))

"""Panels that a person has opened: what they settle, and how a live one is kept up to date."""

from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection
from typing import cast

import discord

from cogs.table.call import Call
from cogs.table.delivery.courier import draw
from cogs.table.delivery.line import Line
from cogs.table.pages.panel import panel_page
from referee.clocks import MINUTE
from referee.errands import Kind, key_of
from referee.looks import Look
from referee.referee import Referee
from storage import errands, posts, preferences, tables, traces
from storage.errands import Errand, Lane
from storage.errors import StorageError
from storage.models import Pace
from storage.posts import Post

# Discord's tokens last fifteen minutes.
TOKEN_LIFE = 14 * MINUTE


class _Original:
    """Stands for an interaction's own message in an address. As a string it would be escaped."""

    def __str__(self) -> str:
        return "@original"


def panel_key(user_id: int) -> str:
    return f"panel:{user_id}"


def alive(panel: Post | None, now: float) -> bool:
    return panel is not None and panel.token is not None and now - panel.posted_at < TOKEN_LIFE


async def shown(referee: Referee, call: Call, look: Look) -> None:
    """A person has just been shown their panel, in answer to their own press."""
    if look.seat is None:
        return
    live = look.table.terms.pace is Pace.LIVE and look.table.open
    reachable_again = call.in_dm and look.person and look.person.dm_refused_at is not None
    notice = key_of(Kind.NOTICE, call.user_id)
    # The person has their answer. If this is lost they only get a notice that they could spare.
    with suppress(StorageError):
        owed = await referee.database.read(errands.facts_of, look.table.id, notice)
        if live or reachable_again or (owed and owed["own"]):
            await referee.database.write(_settle, call, look, look.seat, live=live)
            referee.on_errands()


def _settle(db: Connection, call: Call, look: Look, seat: int, *, live: bool) -> None:
    table, user_id = look.table, call.user_id
    decision = table.seats[seat].decision
    notice = key_of(Kind.NOTICE, user_id)
    owed = errands.facts_of(db, table.id, notice)
    if owed and owed["own"] and owed["decision"] == decision:
        # A new hand and a result are worth keeping, and a private reply does not last.
        if (owed["dealt"] or not table.open) and not (call.in_dm and call.on_private_message):
            errands.amend(db, table.id, notice, owed | {"seen": True})
            errands.hasten(db, Lane(table.id, user_id), look.now)
        else:
            errands.drop(db, table.id, notice)
    if call.in_dm and look.person and look.person.dm_refused_at is not None:
        preferences.change_person(db, user_id, lambda person: replace(person, dm_refused_at=None))
    # The person may have deleted their data while this was being shown.
    if live and traces.knows(db, table.id, user_id):
        nudge = key_of(Kind.NUDGE, user_id)
        if errands.facts_of(db, table.id, nudge) == {"decision": decision}:
            errands.drop(db, table.id, nudge)
        token = None if call.in_dm else call.interaction.token
        busy = str(decision) if look.step and (look.step.parts or look.step.ordering) else ""
        posts.save(db, Post(table.id, panel_key(user_id), 0, 0, look.now, busy, token))
        if _overtaken(db, look):
            _owe_update(db, look, seat)


def _overtaken(db: Connection, look: Look) -> bool:
    """Whether the table went on while this was being shown, perhaps on top of a later update."""
    return tables.get(db, look.table.id) != look.table


def _owe_update(db: Connection, look: Look, seat: int) -> None:
    user_id, until = look.table.seats[seat].user_id, look.now + TOKEN_LIFE
    key = key_of(Kind.PANEL, user_id)
    if traces.knows(db, look.table.id, user_id or 0):
        errands.file(db, Errand(look.table.id, key, Kind.PANEL, user_id, look.now, until))


async def refresh(referee: Referee, line: Line, look: Look, panel: Post) -> bool:
    """Update a live panel, unless that would wipe a move half made. False if it is gone."""
    assert look.seat is not None and panel.token and line.client.application_id
    if look.table.open and panel.showing == str(look.table.seats[look.seat].decision):
        return True
    page = await draw(referee, panel_page, look)
    hook = discord.Webhook.partial(line.client.application_id, panel.token, client=line.client)
    try:
        await line.request(
            lambda: hook.edit_message(cast(int, _Original()), **page.to_edit()), paced=False
        )
    except discord.HTTPException as error:
        # Its token has lapsed, it was dismissed, or its thread is archived or locked.
        if error.status not in (400, 401, 403, 404):
            raise
        await referee.database.write(_expire, panel)
        return False
    if await referee.database.read(_overtaken, look):
        await referee.database.write(_owe_update, look, look.seat)
    return True


def _expire(db: Connection, panel: Post) -> None:
    if posts.get(db, panel.table_id, panel.key) == panel:
        posts.save(db, replace(panel, token=None))

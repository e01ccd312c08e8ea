"""A game against computers in the bot's DM: no server, no clock and no rating."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from cogs.language.errors import WordedRefusal
from cogs.language.text import listed
from cogs.language.translation import _
from cogs.messages.page import Button, Page, control_id
from cogs.table import words
from cogs.table.call import Call
from cogs.table.opening import open_checked
from cogs.table.pages.board import hand_button
from cogs.table.pages.lobby import lobby_page
from referee.tables import private_games, rematch
from referee.tables.lobby import Opening
from storage.models import Pace, Table

# What `new` may be asked for in a DM, of the options that are for a server.
_HARMLESS = {"pace": Pace.NONE, "thread": False, "invite": None, "role": None, "sit": True}


async def deal(call: Call, opening: Opening, asked: Mapping[str, Any]) -> None:
    """`start_at` is how many play."""
    if needless := [f"`{name}`" for name, ok in _HARMLESS.items() if asked.get(name, ok) != ok]:
        raise WordedRefusal(
            _("A game in a DM is against computers and has no clock. Leave out {options}.").format(
                options=listed(needless)
            )
        )
    furnish = partial(private_games.deal, name=call.name, players=opening.terms.start_at)
    opening = replace(opening, terms=replace(opening.terms, start_at=None))
    await call.send(dealt(await open_checked(call, opening, furnish)))


async def deal_again(call: Call, table: Table) -> None:
    name = call.name if call.in_dm else table.stays[0].name
    opening, furnish = await call.referee.reader.read(rematch.plan, table, call.user_id, name)
    await call.send(dealt(await open_checked(call, opening, furnish)))


async def show_lobby(call: Call, table: Table) -> None:
    """With no channel to post it in, a lobby is the answer to each press."""
    await call.show(lobby_page(await call.referee.look(table.id, call.user_id)))


def dealt(table: Table) -> Page:
    text = _(
        "**{table}** is dealt: a private game, with no clock and no rating. Your turns come here, "
        "and `/games` finds it again."
    ).format(table=words.heading(table))
    promise = _("Hash: {hash}").format(hash=table.secret_hash)
    set_up = Button(_("Change the set-up"), control_id("redeal", table.id))
    return Page(f"{text}\n-# {promise}", rows=[[hand_button(table), set_up]])

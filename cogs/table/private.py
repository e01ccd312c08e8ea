"""A game against computers in the bot's DM: no server, no clock and no rating."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from cogs.language.errors import WordedRefusal
from cogs.language.text import listed
from cogs.language.translation import _
from cogs.messages.page import Button, Page, control_id
from cogs.table import table_names, words
from cogs.table.call import Call
from cogs.table.opening import open_checked
from cogs.table.pages.board import hand_button
from cogs.table.pages.lobby import lobby_page
from engines.registry import engine_for
from referee.tables import private_games, rematch
from referee.tables.lobby import Opening
from storage import tables
from storage.models import NO_SERVER, Pace, Table, Terms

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


async def deal_first_game(call: Call, game: str, players: int) -> None:
    """After a lesson, which may have been taken in a server."""
    theirs = await call.referee.reader.read(tables.open_with, call.user_id)
    name = table_names.default_name(call.name, (each for each in theirs if each.game == game))
    options = engine_for(game).options_type()
    terms = Terms(options.model_dump(mode="json"), Pace.NONE, hints=True)
    opening = Opening(game, NO_SERVER, 0, name, call.user_id, terms)
    allowed = players in engine_for(game).player_counts(options)
    furnish = partial(private_games.deal, name=call.name, players=players if allowed else None)
    await call.show(dealt(await open_checked(call, opening, furnish), in_dm=call.in_dm))


async def deal_again(call: Call, table: Table) -> None:
    name = call.name if call.in_dm else table.stays[0].name
    opening, furnish = await call.referee.reader.read(rematch.plan, table, call.user_id, name)
    await call.send(dealt(await open_checked(call, opening, furnish), in_dm=call.in_dm))


async def show_lobby(call: Call, table: Table) -> None:
    """With no channel to post it in, a lobby is the answer to each press."""
    await call.show(lobby_page(await call.referee.look(table.id, call.user_id)))


def dealt(table: Table, *, in_dm: bool = True) -> Page:
    text = _(
        "**{table}** is dealt: a private game, with no clock and no rating. Your turns come here, "
        "and `/games` finds it again."
    ).format(table=words.heading(table))
    if not in_dm:
        text = _(
            "**{table}** is dealt: a private game, with no clock and no rating. Play it under "
            "**My hand** or in your DMs, and `/games` finds it again."
        ).format(table=words.heading(table))
    promise = _("Hash: {hash}").format(hash=table.secret_hash)
    set_up = Button(_("Change the set-up"), control_id("redeal", table.id))
    return Page(f"{text}\n-# {promise}", rows=[[hand_button(table), set_up]])

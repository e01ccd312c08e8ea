"""`/manage`: the way in to a table's moderation, the server's settings and the log of both."""

import json
import re
from contextlib import suppress
from sqlite3 import Connection

import discord
from discord import app_commands
from discord.ext import commands

from cogs import registry
from cogs.club.server_settings import TITLES, described
from cogs.table import words
from cogs.table.base import CroupierCog, control
from cogs.table.call import Call
from cogs.table.page import Button, Menu, Page, control_id, size_of
from cogs.table.presenter import Choice
from cogs.table.refusals import Sorry
from cogs.table.text import clip, escape, quote
from storage import acts, listings
from storage.acts import Act, Deed
from storage.errors import StorageError
from storage.listings import Listing
from storage.models import Phase

# How far back a finished game can be found by its name. Its number finds any.
SEARCHED = 1000
LOG_PAGE, LOG_ROOM = 10, 1900
_NUMBER = re.compile(r"\(?(?:table|game)? ?#?([0-9]{1,18})\)?", re.IGNORECASE)
_CHANNEL = re.compile(r"<#([0-9]+)>|https://[\w.]+/channels/[0-9]+/([0-9]+)[/0-9]*")
_ENDED = (Phase.FINISHED, Phase.CLOSED)
_DEEDS = {
    Deed.PAUSED: "paused {table}",
    Deed.RESUMED: "resumed {table}",
    Deed.EXTENDED: "gave {detail} more at {table}",
    Deed.MOVED: "moved {table} to <#{detail}>",
    Deed.CLOSED: "closed {table}",
    Deed.OFFERED: "offered {newcomer} {seat} at {table}",
    Deed.WITHDREW: "withdrew the offer to {newcomer} at {table}",
    Deed.REPLACED: "gave {newcomer} {seat} at {table}",
    Deed.REMOVED: "gave a computer {seat} at {table}",
    Deed.VOIDED: "voided the result of {table}",
    Deed.SET: "set {detail}",
    Deed.STARTED_LEAGUE: "started {league}",
    Deed.CHANGED_LEAGUE: "changed {league}",
    Deed.DELETED_LEAGUE: "deleted {league}",
    Deed.DREW_ROUND: "drew a round of {league}",
    Deed.UNLISTED: "took {player} off {league}",
}


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Manage(
    CroupierCog, commands.GroupCog, group_name="manage", group_description="For moderators"
):
    @app_commands.command(description="Pause, extend, move, close, replace a player or void a game")
    @app_commands.describe(table="Its name, number or channel, if it is not the open table here")
    async def table(
        self, interaction: discord.Interaction, table: app_commands.Range[str, 1, 200] = ""
    ) -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            typed = table.strip()
            found = await self.database.read(_search, call.guild_id, typed)
            here = [
                each
                for each in found
                if each.channel_id == interaction.channel_id and each.phase not in _ENDED
            ]
            meant = found if typed else here
            if len(meant) == 1:
                await self.bot.controls["mod"](call, str(meant[0].id))
            elif found:
                choices = [Choice(str(each.id), _label(each)) for each in found[:25]]
                more = " To find another, type its name in `table`." * (len(found) > 25)
                menu = Menu("Choose a table…", control_id("mod"), choices)
                await call.send(Page(f"Which table?{more}", rows=[menu]))
            elif typed:
                raise Sorry(f"This server has no table called {quote(typed)}.")
            else:
                raise Sorry("This server has no open table and no finished game.")

    @table.autocomplete("table")
    async def _tables(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        call = Call(interaction, self.referee)
        with suppress(Sorry, StorageError):
            if await call.moderates(call.guild_id):
                found = await self.database.read(_search, call.guild_id, typed.strip())
                return [app_commands.Choice(name=_label(t), value=str(t.id)) for t in found[:25]]
        return []

    @app_commands.command(description="Choose channels, games, pace, a moderator role and limits")
    async def server(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as call:
            await self.bot.controls["server"](call)

    @app_commands.command(description="What moderators have done on this server")
    async def log(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as call:
            await self.turn_page(call, "0")

    @control("modlog")
    async def turn_page(self, call: Call, skip: str, _: str = "") -> None:
        await call.need_moderator(call.guild_id)
        await call.show(await self.database.read(_log_page, call.guild_id, max(0, int(skip))))


def _search(db: Connection, guild_id: int, typed: str) -> list[Listing]:
    """Open tables, then finished games, each the newest first."""
    number = _NUMBER.fullmatch(typed)
    if number and (hit := listings.one(db, guild_id, int(number[1]))):
        return [hit]
    every = listings.open_on(db, guild_id) + listings.with_results(db, guild_id, SEARCHED)
    every = [each for each in every if each.game in registry.GAMES]
    if channel := _CHANNEL.fullmatch(typed):
        there = [each for each in every if each.channel_id == int(channel[1] or channel[2])]
        return [each for each in there if each.phase not in _ENDED] or there
    wanted = typed.casefold()
    named = [each for each in every if each.name.casefold() == wanted]
    return named or [each for each in every if wanted in _label(each).casefold()]


def _label(listing: Listing) -> str:
    title = registry.presenter_for(listing.game).title
    return clip(f"{title} · {listing.name} · {listing.phase or 'damaged'} · {listing.id}", 100)


def _log_page(db: Connection, guild_id: int, skip: int) -> Page:
    """In the message's content, since Discord may show a mention in an embed as a bare id."""
    found = acts.latest(db, guild_id, skip, LOG_PAGE + 1)
    lines: list[str] = []
    for act in found[:LOG_PAGE]:
        line = _told(db, act)
        if size_of("\n".join([*lines, line])) > LOG_ROOM:
            break
        lines.append(line)
    if not lines:
        return Page("No moderator has done anything on this server yet.")
    more = len(found) > len(lines)
    buttons = [
        Button("Newest", control_id("modlog", 0, 0, "newest"), disabled=not skip),
        Button("Older", control_id("modlog", 0, skip + len(lines)), disabled=not more),
    ]
    return Page("\n".join(["## Moderation log", *lines]), rows=[buttons if skip or more else []])


def _told(db: Connection, act: Act) -> str:
    table = listings.salvage(db, act.table_id) if act.table_id else None
    detail = act.detail
    if act.deed is Deed.EXTENDED:
        detail = words.length(float(detail))
    elif act.deed is Deed.SET:
        ((setting, value),) = json.loads(detail).items()
        detail = f"**{TITLES[setting]}** to {described(setting, value)}"
    deed = _DEEDS[act.deed].format(
        table=f"**{words.heading(table)}** ({table.id})" if table else "a table",
        detail=detail,
        league=f"the league **{escape(act.detail)}**",
        player=_mention(act.player_id),
        newcomer=_mention(act.newcomer_id),
        seat=f"the seat of <@{act.player_id}>" if act.player_id else "a seat",
    )
    return f"{words.moment(act.at, 'f')} · {_mention(act.moderator_id)} {deed}."


def _mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else "someone whose data is deleted"

"""`/manage`: the way in to a table's moderation, the server's settings and the log of both."""

import json
import re
from contextlib import suppress
from sqlite3 import Connection

import discord
from discord import app_commands
from discord.ext import commands

from cogs.club.moderation import show_panel
from cogs.club.server_settings import TITLES, described, show_settings
from cogs.language.errors import WordedRefusal
from cogs.language.stored_names import table_name
from cogs.language.text import clip, escape, quote, sentences, size_of
from cogs.language.translation import N_, _, gettext
from cogs.messages.page import Button, Menu, Page, control_id
from cogs.presenter import Choice
from cogs.registry import title_of
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.opening import check_here
from referee.tables import lobby
from storage import listings, moderation_log
from storage.errors import StorageError
from storage.listings import Listing
from storage.models import Phase
from storage.moderation_log import Action, ModerationEntry

# How far back a finished game can be found by its name. Its number finds any.
SEARCHED = 1000
LOG_PAGE, LOG_ROOM = 10, 1900
_NUMBER = re.compile(r"\(?(?:table|game)? ?#?([0-9]{1,18})\)?", re.IGNORECASE)
_CHANNEL = re.compile(r"<#([0-9]+)>|https://[\w.]+/channels/[0-9]+/([0-9]+)[/0-9]*")
_ENDED = (Phase.FINISHED, Phase.CLOSED)
_ACTIONS = {
    Action.PAUSED: N_("{moderator} paused {table}."),
    Action.RESUMED: N_("{moderator} resumed {table}."),
    Action.EXTENDED: N_("{moderator} gave {detail} more at {table}."),
    Action.MOVED: N_("{moderator} moved {table} to <#{detail}>."),
    Action.CLOSED: N_("{moderator} closed {table}."),
    Action.OFFERED: N_("{moderator} offered {newcomer} the seat of {player} at {table}."),
    Action.WITHDREW: N_("{moderator} withdrew the offer to {newcomer} at {table}."),
    Action.REPLACED: N_("{moderator} gave {newcomer} the seat of {player} at {table}."),
    Action.REMOVED: N_("{moderator} gave a computer the seat of {player} at {table}."),
    Action.VOIDED: N_("{moderator} voided the result of {table}."),
    Action.SET: N_("{moderator} set **{setting}** to {detail}."),
    Action.STARTED_LEAGUE: N_("{moderator} started the league **{league}**."),
    Action.CHANGED_LEAGUE: N_("{moderator} changed the league **{league}**."),
    Action.DELETED_LEAGUE: N_("{moderator} deleted the league **{league}**."),
    Action.DREW_ROUND: N_("{moderator} drew a round of the league **{league}**."),
    Action.UNLISTED: N_("{moderator} took {player} off the league **{league}**."),
    Action.PAUSED_LEAGUE: N_("{moderator} paused the league **{league}**."),
    Action.RESUMED_LEAGUE: N_("{moderator} resumed the league **{league}**."),
    Action.REPLACED_ENTRANT: N_(
        "{moderator} gave {newcomer} the place of {player} in the league **{league}**."
    ),
    Action.CHOSE_TABLE: N_(
        "{moderator} chose a table for the next round of the league **{league}**."
    ),
    Action.DECIDED: N_("{moderator} decided {table} in the league **{league}**."),
    Action.REPLAYED: N_("{moderator} had {table} replayed in the league **{league}**."),
}
# For a seat that no person held.
_OF_A_FREE_SEAT = {
    Action.OFFERED: N_("{moderator} offered {newcomer} a seat at {table}."),
    Action.REPLACED: N_("{moderator} gave {newcomer} a seat at {table}."),
    Action.REMOVED: N_("{moderator} gave a computer a seat at {table}."),
}
_PHASES = {
    Phase.LOBBY.value: N_("lobby"),
    Phase.PLAYING.value: N_("playing"),
    Phase.FINISHED.value: N_("finished"),
    Phase.CLOSED.value: N_("closed"),
}


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class ManageCog(
    BaseCog, commands.GroupCog, group_name="manage", group_description="For moderators"
):
    @app_commands.command(description="Pause, extend, move, close, replace a player or void a game")
    @app_commands.describe(table="Its name, number or channel, if it is not the open table here")
    async def table(
        self, interaction: discord.Interaction, table: app_commands.Range[str, 1, 200] = ""
    ) -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            typed = table.strip()
            found = await self.reader.read(_search, call.guild_id, typed)
            here = [
                each
                for each in found
                if each.channel_id == interaction.channel_id and each.phase not in _ENDED
            ]
            meant = found if typed else here
            if len(meant) == 1:
                await show_panel(call, str(meant[0].id))
            elif found:
                choices = [Choice(str(each.id), _label(each)) for each in found[:25]]
                more = _("To find another, type its name in `table`.") * (len(found) > 25)
                menu = Menu(_("Choose a table…"), control_id("mod"), choices)
                await call.send(Page(sentences(_("Which table?"), more), rows=[menu]))
            elif typed:
                raise WordedRefusal(
                    _("This server has no table called {name}.").format(name=quote(typed))
                )
            else:
                raise WordedRefusal(_("This server has no open table and no finished game."))

    @table.autocomplete("table")
    async def _tables(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        call = Call(interaction, self.referee)
        with suppress(WordedRefusal, StorageError):
            if await call.moderates(call.guild_id):
                found = await self.reader.read(_search, call.guild_id, typed.strip())
                return [app_commands.Choice(name=_label(t), value=str(t.id)) for t in found[:25]]
        return []

    @app_commands.command(description="Choose channels, games, pace, a moderator role and limits")
    async def server(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as call:
            await show_settings(call)

    @app_commands.command(description="Post a button for each game in this channel, to pin")
    async def panel(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            check_here(call)
            channel_id = interaction.channel_id or 0
            parent_id = getattr(interaction.channel, "parent_id", None)
            await self.reader.read(lobby.check_channel, call.guild_id, channel_id, parent_id)
            await self.referee.outbox.owe_panel(call.guild_id, channel_id)
            interaction.client.dispatch("welcome_owed")
            await call.send(gettext("I am posting the panel here. Pin it, so that people find it."))

    @app_commands.command(description="What moderators have done on this server")
    async def log(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as call:
            await self.turn_page(call, "0")

    @control("modlog")
    async def turn_page(self, call: Call, skip: str, _: str = "") -> None:
        await call.need_moderator(call.guild_id)
        await call.show(await self.reader.read(_log_page, call.guild_id, max(0, int(skip))))


def _search(db: Connection, guild_id: int, typed: str) -> list[Listing]:
    """Open tables, then finished games, each the newest first."""
    number = _NUMBER.fullmatch(typed)
    if number and (hit := listings.one(db, guild_id, int(number[1]))):
        return [hit]
    every = listings.open_on(db, guild_id) + listings.with_results(db, guild_id, SEARCHED)
    if channel := _CHANNEL.fullmatch(typed):
        there = [each for each in every if each.channel_id == int(channel[1] or channel[2])]
        return [each for each in there if each.phase not in _ENDED] or there
    wanted = typed.casefold()
    named = [
        each for each in every if wanted in (each.name.casefold(), table_name(each.name).casefold())
    ]
    return named or [each for each in every if wanted in _label(each).casefold()]


def _label(listing: Listing) -> str:
    title = title_of(listing.game)
    phase = _(_PHASES[listing.phase]) if listing.phase in _PHASES else _("damaged")
    return clip(f"{title} · {table_name(listing.name)} · {phase} · {listing.id}", 100)


def _log_page(db: Connection, guild_id: int, skip: int) -> Page:
    """In the message's content, since Discord may show a mention in an embed as a bare id."""
    found = moderation_log.latest(db, guild_id, skip, LOG_PAGE + 1)
    lines: list[str] = []
    for act in found[:LOG_PAGE]:
        line = _told(db, act)
        if size_of("\n".join([*lines, line])) > LOG_ROOM:
            break
        lines.append(line)
    if not lines:
        return Page(_("No moderator has done anything on this server yet."))
    more = len(found) > len(lines)
    buttons = [
        Button(_("Newest"), control_id("modlog", 0, 0, "newest"), disabled=not skip),
        Button(_("Older"), control_id("modlog", 0, skip + len(lines)), disabled=not more),
    ]
    return Page("\n".join([_("## Moderation log"), *lines]), rows=[buttons if skip or more else []])


def _told(db: Connection, act: ModerationEntry) -> str:
    table = listings.salvage(db, act.table_id) if act.table_id else None
    detail, title = act.detail, ""
    if act.action is Action.EXTENDED:
        detail = words.length(float(detail))
    elif act.action is Action.SET:
        ((setting, value),) = json.loads(detail).items()
        title, detail = _(TITLES[setting]), described(setting, value)
    sentence = (not act.player_id and _OF_A_FREE_SEAT.get(act.action)) or _ACTIONS[act.action]
    action = _(sentence).format(
        moderator=_mention(act.moderator_id),
        setting=title,
        table=f"**{words.heading(table)}** ({table.id})" if table else _("a table"),
        detail=detail,
        league=escape(act.detail),
        player=_mention(act.player_id),
        newcomer=_mention(act.newcomer_id),
    )
    return f"{words.moment(act.at, 'f')} · {action}"


def _mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else _("someone whose data is deleted")

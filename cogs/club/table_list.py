"""`/tables`: the server's lobbies and running games, to join or to watch."""

import asyncio
from collections.abc import Callable
from functools import cache
from math import inf
from sqlite3 import Connection

import discord
from discord import ButtonStyle, app_commands

from cogs.language.errors import WordedRefusal
from cogs.language.text import sentences
from cogs.language.translation import N_, _, gettext, ngettext
from cogs.messages.page import Button, Menu, Page, Row, Sheet, control_id
from cogs.messages.paging import Pager
from cogs.presenter import Choice, Section
from cogs.registry import title_of
from cogs.table import table_names, words
from cogs.table.base_cog import BaseCog, control, lists_games
from cogs.table.call import Call
from cogs.table.controls.lobby import join_table
from cogs.table.opening import may_read
from cogs.table.pages import board, company
from engines.registry import is_available
from referee.refusals import RefereeRefusal, Why
from referee.tables import access
from storage import listings, tables
from storage.models import Phase, Table, Terms

# Eight tables at their longest fit in one message.
PAGE = 8
SHUT_OUT = N_(
    "I cannot show a table whose channel is hidden from me. Someone who manages the channel can "
    "give me **View Channel** there."
)


def sight_of(call: Call) -> Callable[[int, int | None], bool]:
    """Whether the caller can see a channel. An archived thread is known only by its parent."""
    guild, member = call.interaction.guild, call.interaction.user

    @cache
    def sees(channel_id: int) -> bool:
        if guild is None or not isinstance(member, discord.Member):
            return False
        channel = guild.get_channel_or_thread(channel_id)
        if isinstance(channel, discord.Thread):
            return sees(channel.parent_id)
        return channel is not None and may_read(channel, member)

    here = call.interaction.channel_id
    return lambda channel_id, parent_id: channel_id == here or sees(parent_id or channel_id)


def _hidden_from_bot(call: Call, channel_id: int) -> bool:
    """Discord then says that nobody may view it, whoever really may."""
    guild = call.interaction.guild
    channel = guild.get_channel(channel_id) if guild else None
    return channel is not None and not channel.permissions_for(channel.guild.me).view_channel


def need_sight(call: Call, table: Table) -> None:
    sees_channel = sight_of(call)(table.channel_id, table.parent_id)
    stranger = not (sees_channel or table.knows(call.user_id))
    if stranger and _hidden_from_bot(call, table.parent_id or table.channel_id):
        raise WordedRefusal(_(SHUT_OUT))
    access.check_may_watch(table, call.user_id, sees_channel=sees_channel)


class TableListCog(BaseCog):
    @app_commands.command(name="tables", description="Find a lobby to join, or a game to watch")
    @app_commands.describe(game="Only this game's tables")
    @lists_games
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def find(self, interaction: discord.Interaction, game: str = "") -> None:
        async with self.answering(interaction) as call:
            await self.turn_page(call, game, "0")

    @control("tables")
    async def turn_page(self, call: Call, game: str, number: str, _: str = "") -> None:
        sees = sight_of(call)
        own = await self.reader.read(tables.ids_open_with, call.user_id)
        listed = await self.reader.read(listings.open_on, call.guild_id)
        listed = [each for each in listed if game in ("", each.game)]
        found = [each for each in listed if each.id in own or sees(each.channel_id, each.parent_id)]
        if not found:
            hidden = any(_hidden_from_bot(call, e.parent_id or e.channel_id) for e in listed)
            await call.show(gettext(SHUT_OUT) if hidden else _none_open(game))
            return
        found.sort(key=lambda each: each.phase != Phase.LOBBY)
        pager = Pager.nearest(int(number), len(found), PAGE)
        shown = await self.reader.read(_salvaged, [each.id for each in found[pager.skip :][:PAGE]])
        await call.show(
            list_page(table_names.told_apart(shown), game, pager, len(found), self.referee.now())
        )

    @control("sit")
    async def join(self, call: Call) -> None:
        await join_table(call, await self._in_sight(call, call.values[0]))

    @control("watch")
    async def watch(self, call: Call, table_id: str = "") -> None:
        table = await self._in_sight(call, table_id or call.values[0])
        if table.started_at is None:
            raise RefereeRefusal(Why.NOT_STARTED if table.open else Why.OVER)
        page = await asyncio.to_thread(board.board_page, await self.referee.look(table.id, None))
        reading = board.reading(table)[:3]
        moving = [
            Button(_("Refresh"), control_id("watch", 0, table.id), ButtonStyle.primary),
            Button(_("All tables"), control_id("tables", 0, "", 0)),
            Button(_("Table"), words.address(table), ButtonStyle.link),
        ]
        if table.open and any(seat.vacant for seat in table.seats):
            moving.append(board.take_button(table))
        if table.open and table.seat_of(call.user_id) is None:
            reading.append(company.follow_button(table, call.user_id))
        page.rows = [moving, reading]
        await call.show(page)

    async def _in_sight(self, call: Call, table_id: str) -> Table:
        table = await call.table(int(table_id))
        need_sight(call, table)
        return table


def _none_open(game: str) -> str:
    if not game:
        return _(
            "No table is open in the channels that you can see. `/help` shows what you can open."
        )
    return _(
        "No {game} table is open in the channels that you can see. `/{command} new` opens one."
    ).format(game=title_of(game), command=game)


def _salvaged(db: Connection, table_ids: list[int]) -> list[Table]:
    return [table for table_id in table_ids if (table := listings.salvage(db, table_id))]


def list_page(shown: list[Table], game: str, pager: Pager, total: int, now: float = inf) -> Page:
    sections = [
        Section(words.heading(table), f"{where(table)} · {state(table, now)}") for table in shown
    ]
    footer = pager.footer(
        ngettext("{count} open table", "{count} open tables", total).format(count=total)
    )
    rows: list[Row] = []
    for phase, verb, invitation in (
        (Phase.LOBBY, "sit", _("Join a lobby (I will DM you your turns)…")),
        (Phase.PLAYING, "watch", _("Watch a game…")),
    ):
        choices = [
            Choice(
                str(table.id), words.plain_heading(table), ", ".join(words.names_at(table).plain)
            )
            for table in shown
            if table.phase is phase and is_available(table.game) and not listings.is_wreck(table)
        ]
        if choices:
            rows.append(Menu(invitation, control_id(verb), choices))
    refresh = Button(_("Refresh"), control_id("tables", 0, game, pager.at))
    rows.append([*pager.buttons("tables", game), refresh])
    return Page(sheets=[Sheet(_("Tables"), sections=sections, footer=footer)], rows=rows)


def where(table: Table) -> str:
    return _("Its channel is gone") if table.channel_gone else f"<#{table.channel_id}>"


def _for_whom(terms: Terms) -> str:
    role = f"<@&{terms.role_id}>"
    if terms.role_id and terms.invited:
        return _("for {role} and invited people").format(role=role)
    if terms.role_id:
        return _("for {role}").format(role=role)
    return _("invited people only") if terms.invited else ""


def state(table: Table, now: float = inf) -> str:
    """Who is awaited and since when, from what is public about a table."""
    if table.closed:
        return words.why_closed(table.closed)
    if listings.is_wreck(table):
        return _("Its saved state is damaged. A moderator can close it with `/manage table`.")
    if table.open and not is_available(table.game):
        return words.unavailable(table.game)
    names = words.names_at(table)
    if table.phase is Phase.LOBBY:
        seated = names.listed(range(len(names)))
        lobby = _("Lobby: {players}").format(players=seated) if seated else _("Lobby: nobody yet")
        facts = " · ".join(filter(None, [lobby, _for_whom(table.terms)]))
        return f"{words.pace_name(table.terms.pace)}\n🪑 {facts}"
    players = ", ".join(names[number] for number in range(len(names)))
    if not table.open:
        ended = words.moment(table.ended_at or 0)
        void = _("The result is void.") * table.voided
        return f"{players}\n" + sentences(_("Finished {when}.").format(when=ended), void)
    free = " · 🪑 " + _("a seat is free") if any(seat.vacant for seat in table.seats) else ""
    if table.paused:
        return f"{players}{free}\n⏸️ {words.why_paused(table.paused)}"
    awaited = {n: s.waiting_since for n, s in enumerate(table.seats) if s.waiting_since}
    since = words.moment(min(awaited.values(), default=table.opened_at))
    waiting = _("Waiting for **{players}** since {time}").format(
        players=names.listed(awaited), time=since
    )
    away = [words.absence(table, n) for n in awaited if table.seats[n].rest.away_until > now]
    return "\n".join([f"{players}{free}", f"⏳ {waiting}", *away[:2]])

"""`/games`: a person's tables on every server, and the way to each move."""

from math import inf

import discord
from discord import ButtonStyle, app_commands

from cogs.language.text import clip
from cogs.language.translation import _, ngettext, pgettext
from cogs.messages.page import Button, Page, Row, Sheet, control_id, rows_of
from cogs.presenter import Section
from cogs.table import table_names, words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from engines.registry import is_available
from referee.tables.access import tables_by_urgency, waits_for
from storage import tables
from storage.models import Phase, Table

PAGE = 8


class GamesCog(BaseCog):
    @app_commands.command(description="Your tables on every server, those that wait for you first")
    async def games(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as call:
            await self.turn_page(call, "0")

    @control("games")
    async def turn_page(self, call: Call, first: str) -> None:
        seated = await self.reader.read(tables_by_urgency, call.user_id)
        hosted = await self.reader.read(tables.hosted_by, call.user_id)
        seated = table_names.told_apart([*seated, *hosted])
        await call.show(games_page(seated, call.user_id, int(first), self.referee.now()))


def games_page(seated: list[Table], user_id: int, first: int, now: float = inf) -> Page:
    if not seated:
        return Page(
            _("You have no open table. `/help` starts one, and `/tables` finds one to join.")
        )
    first = first if first < len(seated) else 0
    shown = list(enumerate(seated[first : first + PAGE], first + 1))
    due = sum(waits_for(table, user_id) for table in seated)
    sheet = Sheet(
        _("Your tables"),
        ngettext("{count} table waits for you.", "{count} tables wait for you.", due).format(
            count=due
        )
        if due
        else _("No move is due."),
        [
            Section(f"{n}. {words.heading(table)}", _state(table, user_id, now))
            for n, table in shown
        ],
    )
    buttons = [
        Button(
            clip(f"{number}. {words.plain_heading(table)}", 38),
            control_id("hand" if table.phase is Phase.PLAYING else "setup", table.id),
            ButtonStyle.primary if waits_for(table, user_id) else ButtonStyle.secondary,
        )
        for number, table in shown
        if (table.phase is Phase.PLAYING or table.private)
        and is_available(table.game)
        and table.seat_of(user_id) is not None
    ]
    turns = ((_("Earlier"), first - PAGE), (_("Later"), first + PAGE))
    paging: Row = [
        Button(label, control_id("games", 0, to)) for label, to in turns if 0 <= to < len(seated)
    ]
    return Page(sheets=[sheet], rows=[*rows_of(buttons), paging])


def _state(table: Table, user_id: int, now: float) -> str:
    own = next((seat for seat in table.seats if seat.user_id == user_id), None)
    awaited = [number for number, seat in enumerate(table.seats) if seat.waiting]
    deadlines = [seat.clock.deadline for seat in table.seats if seat.clock]
    if not is_available(table.game):
        state = words.unavailable(table.game)
    elif table.phase is Phase.LOBBY:
        state = ngettext(
            "In the lobby, with {count} player",
            "In the lobby, with {count} players",
            len(table.seats),
        ).format(count=len(table.seats))
    elif own and own.kept:
        state = _("💤 The computer is keeping your seat")
    elif table.paused:
        state = _("⏸️ Paused")
    elif own and own.waiting:
        state = _("🔔 **Your move**")
        if own.clock:
            state = _("🔔 **Your move**, due {when}").format(when=words.moment(own.clock.deadline))
    else:
        players = words.names_at(table).listed(awaited)
        state = _("Waiting for {players}").format(players=players)
        if deadlines:
            when = words.moment(max(deadlines))
            state = _("Waiting for {players}, due {when}").format(players=players, when=when)
        state = " · ".join([state, *words.absences(table, now)[:2]])
    if table.private:
        return " · ".join([state, _("private game")])
    link = pgettext("a link", "table")
    return state if table.channel_gone else f"{state} · [{link}]({words.address(table)})"

"""A moderator's panel for one table. Every control checks again who is pressing it."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import discord
from discord import ButtonStyle

from cogs.club import table_list
from cogs.language.errors import WordedRefusal
from cogs.language.translation import N_, _
from cogs.messages.page import SURE, Button, Menu, Page, Picker, Row, confirmation, control_id
from cogs.presenter import Choice
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.opening import check_permissions
from referee.admin import moderation
from referee.refusals import RefereeRefusal, Why
from referee.tables import access, lifecycle, lobby
from referee.timing import DAY, HOUR, MINUTE
from storage import listings, results
from storage.models import Cause, Phase, Table

EXTENSIONS = [int(n) for n in (5 * MINUTE, 15 * MINUTE, HOUR, 6 * HOUR, DAY, 3 * DAY, 7 * DAY)]
_PLACES = tuple(
    discord.ChannelType[kind] for kind in ("text", "news", "public_thread", "news_thread")
)
# The referee's refusals speak to whoever wants the seat.
_OF_A_NEWCOMER = {
    Why.ALREADY_SEATED: N_("{who} already has a seat at this table."),
    Why.SEEN_A_HAND: N_("{who} has seen another hand in this game, and so cannot take this seat."),
}


class ModerationCog(BaseCog):
    """The panel and Close carry their table as a detail, since the router needs one that loads."""

    @control("mod")
    async def panel(self, call: Call, table_id: str = "", *, news: str = "") -> None:
        await show_panel(call, table_id or call.values[0], news)

    @control("shut")
    async def close(self, call: Call, table_id: str, sure: str = "") -> None:
        table = await _moderated(call, table_id)
        if not table.open:
            raise RefereeRefusal(Why.OVER)
        if not sure:
            question = _("Close **{table}** for everyone, with no result?").format(
                table=words.heading(table)
            )
            target = control_id("shut", 0, table.id, SURE)
            await call.show(confirmation(question, _("Yes, close it"), target, _back(table)))
            return
        await moderation.close(self.referee, table.id, call.user_id)
        await call.show(_("The table is closed."))

    @control("modpause")
    async def pause(self, call: Call, table: Table) -> None:
        await self._do(call, table, _("Paused."), moderation.pause)

    @control("modresume")
    async def resume(self, call: Call, table: Table) -> None:
        await self._do(call, table, _("Resumed."), moderation.resume)

    @control("modextend")
    async def extend(self, call: Call, table: Table) -> None:
        seconds = int(call.values[0])
        if seconds not in EXTENSIONS:
            raise RefereeRefusal(Why.NOT_OFFERED)
        await self._do(
            call,
            table,
            _("Added {length}.").format(length=words.length(seconds)),
            moderation.extend,
            seconds,
        )

    @control("modmove")
    async def move(self, call: Call, table: Table) -> None:
        await call.need_moderator(table.guild_id)
        guild = call.interaction.guild
        channel = guild.get_channel_or_thread(int(call.values[0])) if guild else None
        thread = channel if isinstance(channel, discord.Thread) else None
        parent_id = thread.parent_id if thread else None
        if channel is None or not table_list.sight_of(call)(channel.id, parent_id):
            raise WordedRefusal(
                _(
                    "I can't find that among this server's channels that you can see. If it is an "
                    "archived thread, post in it first."
                )
            )
        if channel.type not in _PLACES or (thread and thread.locked):
            raise WordedRefusal(
                _("A table needs a text channel, or a public thread that is not locked.")
            )
        granted = channel.permissions_for(channel.guild.me)
        check_permissions(granted, in_thread=thread is not None, where=f"in {channel.mention}")
        await self.reader.read(lobby.check_channel, table.guild_id, channel.id, parent_id)
        try:
            await self._do(call, table, _("Moved."), moderation.move, channel.id, parent_id)
        except RefereeRefusal as refusal:
            if refusal.why is Why.CHANNEL_TAKEN:
                raise WordedRefusal(
                    _("{channel} already has an open table.").format(channel=channel.mention)
                ) from None
            raise

    @control("modvoid")
    async def void(self, call: Call, table: Table, sure: str = "") -> None:
        await call.need_moderator(table.guild_id)
        if sure:
            news = _("Voided. Ratings and standings are being worked out again.")
            await self._do(call, table, news, moderation.void)
            return
        question = _(
            "Void the result of **{table}**? Ratings and standings are worked out again without "
            "it. This cannot be undone."
        ).format(table=words.heading(table))
        target = control_id("modvoid", table.id, SURE)
        await call.show(confirmation(question, _("Yes, void it"), target, _back(table)))

    @control("modseat")
    async def seat(self, call: Call, table: Table) -> None:
        await call.need_moderator(table.guild_id)
        seat, tenure = map(int, call.values[0].split())
        moderation.check_seat(table, seat, tenure)
        await call.show(seat_page(table, seat, self.referee.now()))

    @control("modoffer")
    async def offer(self, call: Call, table: Table, seat: str, tenure: str) -> None:
        await call.need_moderator(table.guild_id)
        user_id = int(call.values[0])
        data: Any = call.interaction.data
        resolved, who = data.get("resolved", {}), f"<@{user_id}>"
        if str(user_id) not in resolved.get("members", ()):
            raise WordedRefusal(_("That person is not on this server."))
        if resolved["users"][str(user_id)].get("bot"):
            raise WordedRefusal(
                _("That is a bot. **Give it to a computer** has one of mine play the seat.")
            )
        if table.channel_gone:
            raise WordedRefusal(
                _("The offer is made in the table's channel, which is gone. Move it first.")
            )
        news = _("I am asking {who} in {channel}. Nothing changes until they accept.").format(
            who=who, channel=f"<#{table.channel_id}>"
        )
        try:
            await self._do(
                call, table, news, moderation.offer_seat, int(seat), int(tenure), user_id
            )
        except RefereeRefusal as refusal:
            if refusal.why in _OF_A_NEWCOMER:
                raise WordedRefusal(_(_OF_A_NEWCOMER[refusal.why]).format(who=who)) from None
            raise

    @control("modwithdraw")
    async def withdraw(self, call: Call, table: Table, seat: str) -> None:
        await self._do(
            call, table, _("The offer is withdrawn."), moderation.withdraw_offer, int(seat)
        )

    @control("modremove")
    async def remove(self, call: Call, table: Table, seat: str, tenure: str) -> None:
        news = _("A computer now plays that seat.")
        await self._do(call, table, news, moderation.remove_player, int(seat), int(tenure))

    async def _do(
        self, call: Call, table: Table, news: str, act: Callable[..., None], *details: object
    ) -> None:
        await call.need_moderator(table.guild_id)
        await self.referee.change(table.id, act, call.user_id, *details)
        call.stored = True
        await show_panel(call, str(table.id), news)


async def show_panel(call: Call, table_id: str, news: str = "") -> None:
    table = await _moderated(call, table_id)
    played = await call.referee.reader.read(results.of_table, table.id)
    voidable = played is not None and not played.void
    await call.show(panel_page(table, call.referee.now(), news, voidable=voidable))


async def _moderated(call: Call, table_id: str) -> Table:
    await call.need_moderator(call.guild_id)
    table = await call.referee.reader.read(access.reach_to_moderate, int(table_id), call.guild_id)
    call.table_id = table.id
    return table


def _back(table: Table) -> Button:
    return Button(_("Back"), control_id("mod", 0, table.id), emoji="⬅️")


def panel_page(table: Table, now: float, news: str, *, voidable: bool) -> Page:
    """Made from the `Table` alone, which holds no secret."""
    names = words.names_at(table)
    lines = [
        f"✅ {news}" if news else "",
        _("**{table}** (table {number})").format(table=words.heading(table), number=table.id),
        f"{table_list.where(table)} · {table_list.state(table, now)}",
    ]
    deadlines = [seat.clock.deadline for seat in table.seats if seat.clock and not table.paused]
    if deadlines:
        lines.append(_("The next deadline is {when}.").format(when=words.moment(min(deadlines))))
    uses = Counter(seat.name.casefold() for seat in table.seats)
    for number, each in enumerate(table.seats):
        if each.user_id and uses[each.name.casefold()] > 1:
            who = f"<@{each.user_id}>"
            lines.append(_("{name} is {mention}.").format(name=names[number], mention=who))
    for offer in moderation.open_offers(table, now):
        lines.append(
            _("The seat of {player} is on offer to {newcomer}.").format(
                player=names[offer.seat], newcomer=f"<@{offer.user_id}>"
            )
        )
    rows: list[Row] = []
    buttons = []
    sound = table.open and not listings.is_wreck(table)
    if sound and table.phase is Phase.PLAYING:
        if table.paused in (*lifecycle.BY_PLAYERS, Cause.MODERATOR):
            buttons.append(
                Button(_("Resume"), control_id("modresume", table.id), ButtonStyle.success)
            )
        if table.paused is not Cause.MODERATOR:
            buttons.append(Button(_("Pause"), control_id("modpause", table.id)))
        if deadlines:
            lengths = [Choice(str(seconds), words.length(seconds)) for seconds in EXTENSIONS]
            rows.append(Menu(_("Give more time…"), control_id("modextend", table.id), lengths))
        seats = [
            Choice(f"{seat} {moderation.tenure(table, seat)}", names.plain[seat])
            for seat in moderation.replaceable(table)
        ]
        if seats:
            rows.append(Menu(_("Replace a player…"), control_id("modseat", table.id), seats))
    if sound:
        rows.append(Picker(_("Move to another channel…"), control_id("modmove", table.id), _PLACES))
    if table.open:
        buttons.append(Button(_("Close"), control_id("shut", 0, table.id), ButtonStyle.danger))
    elif voidable:
        buttons.append(Button(_("Void"), control_id("modvoid", table.id), ButtonStyle.danger))
    if buttons:
        lines.append(_("-# The table is told of whatever you do here, and `/manage log` keeps it."))
    return Page("\n".join(filter(None, lines)), rows=[*rows, buttons])


def seat_page(table: Table, seat: int, now: float) -> Page:
    which = (table.id, seat, moderation.tenure(table, seat))
    text = f"**{words.heading(table)}**\n" + _(
        "Who is to take the seat of {player}? They get it, and see its hand, only once they "
        "accept. It cannot be anyone who has seen another hand in this game."
    ).format(player=words.names_at(table)[seat])
    buttons = [_back(table)]
    if not table.seats[seat].vacant:
        target = control_id("modremove", *which)
        buttons.append(Button(_("Give it to a computer"), target, ButtonStyle.danger))
    if any(offer.seat == seat for offer in moderation.open_offers(table, now)):
        buttons.append(Button(_("Withdraw the offer"), control_id("modwithdraw", table.id, seat)))
    picker = Picker(_("Offer the seat to…"), control_id("modoffer", *which), "user")
    return Page(text, rows=[picker, buttons])

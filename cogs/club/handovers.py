"""What a moderator's act asks of others: a seat to accept, and a table to follow elsewhere."""

from typing import TYPE_CHECKING

import discord
from discord import ButtonStyle

from cogs.table import words
from cogs.table.base import CroupierCog, control
from cogs.table.call import Call
from cogs.table.controls.moves import act
from cogs.table.delivery.notices import keep_quiet
from cogs.table.page import Button, Page, control_id
from referee import moderation
from referee.errands import Kind
from storage import preferences, tables
from storage.errands import Errand
from storage.models import Table

if TYPE_CHECKING:
    from cogs.client import Croupier


class Handovers(CroupierCog):
    def __init__(self, bot: "Croupier") -> None:
        super().__init__(bot)
        self.line = bot.courier.line
        bot.courier.runners |= {Kind.SEAT_OFFER: self._offer, Kind.SIGNPOST: self._signpost}

    @control("accept")
    async def accept(self, call: Call, table: Table, seat: str) -> None:
        user_id, name = call.user_id, call.name
        await act(
            self.bot, call, table, lambda s: moderation.accept_seat(s, user_id, name, int(seat))
        )

    @control("decline")
    async def decline(self, call: Call, table: Table, seat: str) -> None:
        await self.referee.change(table.id, moderation.decline_seat, call.user_id, int(seat))
        await call.nod("You have declined the seat.")

    async def _offer(self, errand: Errand) -> None:
        """Only ever a mention: nobody gets a DM because someone else named them."""
        table = await self.database.read(tables.get, errand.table_id)
        if table is None or table.channel_gone:
            return
        for offer in moderation.standing_offers(table, self.referee.now()):
            if offer.user_id == errand.user_id:
                person = await self.database.read(preferences.person, offer.user_id)
                keep_quiet(table, person, self.referee.now())
                text = (
                    f"<@{offer.user_id}> {words.heading(table)} · a moderator offers you the seat "
                    f"of {words.names_at(table)[offer.seat]}. If you accept, I send you DMs with "
                    f"your hand and your turns. The offer lapses {words.moment(offer.expires_at)}."
                )
                accept = control_id("accept", table.id, offer.seat)
                buttons = [
                    Button("Accept the seat", accept, ButtonStyle.success),
                    Button("Decline", control_id("decline", table.id, offer.seat)),
                ]
                page = Page(text, rows=[buttons])
                await self.line.send(table.channel_id, page, errand.nonce, mentions=[offer.user_id])

    async def _signpost(self, errand: Errand) -> None:
        table = await self.database.read(tables.get, errand.table_id)
        left = errand.facts["channel_id"]
        if table is None or table.channel_id == left:
            return
        page = Page(f"A moderator moved **{words.heading(table)}** to <#{table.channel_id}>.")
        try:
            await self.line.send(left, page, errand.nonce, silent=True)
        except discord.HTTPException as error:
            # That the old channel is shut may be the very reason for the move.
            if error.status not in (400, 403, 404):
                raise

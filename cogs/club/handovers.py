"""What a moderator's act asks of others: a seat to accept, and a table to follow elsewhere."""

import discord
from discord import ButtonStyle

from cogs.delivery.messenger import keep_quiet
from cogs.delivery.outbox_worker import OutboxWorker
from cogs.language.translation import _, switch_language
from cogs.messages.page import Button, Page, control_id
from cogs.table import turns, words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.throttle import Throttle
from referee.admin import moderation
from referee.referee import Referee
from storage.models import Table
from storage.outbox import Job, JobKind


class HandoverCog(BaseCog):
    def __init__(self, referee: Referee, worker: OutboxWorker, throttle: Throttle) -> None:
        super().__init__(referee)
        self.sender, self._throttle = worker.sender, throttle
        worker.runners |= {JobKind.SEAT_OFFER: self._offer, JobKind.SIGNPOST: self._signpost}

    @control("accept")
    async def accept(self, call: Call, table: Table, seat: str) -> None:
        user_id, name = call.user_id, call.name
        await turns.act(
            call,
            table,
            self._throttle,
            lambda s: moderation.accept_seat(s, user_id, name, int(seat)),
        )

    @control("decline")
    async def decline(self, call: Call, table: Table, seat: str) -> None:
        await self.referee.change(table.id, moderation.decline_seat, call.user_id, int(seat))
        await call.nod(_("You have declined the seat."))

    async def _offer(self, job: Job) -> None:
        """Only ever a mention: nobody gets a DM because someone else named them."""
        table = self.reader.table(job.table_id)
        if table is None or table.channel_gone:
            return
        for offer in moderation.open_offers(table, self.referee.now()):
            if offer.user_id == job.user_id:
                profile = self.reader.profile(offer.user_id)
                keep_quiet(table, profile, self.referee.now())
                switch_language(profile.reads or self.reader.language_at(table.id))
                text = f"<@{offer.user_id}> {words.heading(table)} · " + _(
                    "a moderator offers you the seat of {player}. If you accept, I send you DMs "
                    "with your hand and your turns. The offer lapses {when}."
                ).format(
                    player=words.names_at(table)[offer.seat], when=words.moment(offer.expires_at)
                )
                accept = control_id("accept", table.id, offer.seat)
                buttons = [
                    Button(_("Accept the seat"), accept, ButtonStyle.success),
                    Button(_("Decline"), control_id("decline", table.id, offer.seat)),
                ]
                page = Page(text, rows=[buttons])
                await self.sender.send(table.channel_id, page, job.nonce, mentions=[offer.user_id])

    async def _signpost(self, job: Job) -> None:
        table = self.reader.table(job.table_id)
        left = job.facts["channel_id"]
        if table is None or table.channel_id == left:
            return
        page = Page(
            _("A moderator moved **{table}** to {channel}.").format(
                table=words.heading(table), channel=f"<#{table.channel_id}>"
            )
        )
        try:
            await self.sender.send(left, page, job.nonce, silent=True)
        except discord.HTTPException as error:
            # That the old channel is shut may be the very reason for the move.
            if error.status not in (400, 403, 404):
                raise

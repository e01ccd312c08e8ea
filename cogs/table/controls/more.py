"""The More menu: resigning, what the players can agree on, and a moderator's way in."""

from discord import ButtonStyle

from cogs.language.errors import WordedRefusal
from cogs.language.translation import _
from cogs.messages.page import SURE, Button, Menu, Page, Row, confirmation, control_id
from cogs.presenter import Choice
from cogs.table import proposals, words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.pages.board import further_reading
from cogs.table.pages.lobby import moderate_button
from referee.refusals import RefereeRefusal, Why
from referee.tables import seats, votes
from referee.tables.session import Session
from storage.models import Parting, Phase, Table


class MoreCog(BaseCog):
    @control("more")
    async def more(self, call: Call, table: Table) -> None:
        if table.phase is not Phase.PLAYING:
            raise RefereeRefusal(Why.NOT_STARTED if table.open else Why.OVER)
        rows: list[Row] = []
        buttons = []
        deserted = not any(seat.user_id for seat in table.seats)
        if table.seat_of(call.user_id) is not None:
            choices = [
                Choice(motion, proposals.menu_label(motion))
                for motion in votes.MOTIONS
                if votes.makes_sense(table, motion)
            ]
            rows.append(Menu(_("Propose to the table…"), control_id("propose", table.id), choices))
            buttons.append(Button(_("Resign"), control_id("resign", table.id), ButtonStyle.danger))
        elif deserted and table.knows(call.user_id):
            buttons.append(
                Button(_("Close the game"), control_id("propose", table.id, votes.CLOSE))
            )
        if await call.moderates(table.guild_id):
            shut = control_id("shut", 0, table.id)
            buttons.append(moderate_button(table))
            buttons.append(Button(_("Close as moderator"), shut, ButtonStyle.danger))
        if not buttons:
            raise WordedRefusal(_("That is for this table's players, and for moderators."))
        text = _(
            "**{table}** (table {number})\n"
            "Pace: {pace}. A proposal passes when most of the people still playing agree.\n"
            "`/settings` has your reminders and quiet hours, and `/away` stops your clocks."
        ).format(
            table=words.heading(table), number=table.id, pace=words.pace_name(table.terms.pace)
        )
        await call.send(Page(text, rows=[*rows, buttons, further_reading(table)]))

    @control("propose")
    async def propose(self, call: Call, table: Table, confirmed: str = "") -> None:
        motion = confirmed or call.values[0]
        alone = votes.still_playing(table, self.referee.now()) <= {table.seat_of(call.user_id)}
        if motion == votes.CLOSE and alone and not confirmed:
            target = control_id("propose", table.id, motion)
            question = _(
                "Close this game unfinished? In a rated game, anyone who has left it loses. It "
                "earns no league points unless it is played to its end."
            )
            await call.show(confirmation(question, _("Close the game"), target))
        else:
            await call.show(await self._vote(call, table, motion, propose=True))

    @control("agree")
    async def agree(self, call: Call, table: Table, motion: str) -> None:
        await call.send(await self._vote(call, table, motion, propose=False))

    async def _vote(self, call: Call, table: Table, motion: str, *, propose: bool) -> str:
        def vote(session: Session) -> int:
            short = votes.vote(session, call.user_id, motion, propose=propose)
            if short is None:
                return 0
            return votes.votes_needed(session.table, short, session.now) - len(short.seats)

        return proposals.after_vote(motion, await self.referee.change(table.id, vote))

    @control("resign")
    async def resign(self, call: Call, table: Table, sure: str = "") -> None:
        if not sure:
            question = _(
                "Resign? A computer plays on in your seat, and anyone else may take it. In a rated "
                "game it counts as last place."
            )
            target = control_id("resign", table.id, SURE)
            await call.show(confirmation(question, _("Yes, resign"), target))
            return
        await self.referee.change(table.id, seats.give_up, call.user_id, Parting.RESIGNED)
        await call.show(_("You have resigned from **{table}**.").format(table=words.heading(table)))

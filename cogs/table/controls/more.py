"""The More menu: nudging, resigning, what the players can agree on, and a moderator's way in."""

from discord import ButtonStyle

from cogs.language.translation import N_, _
from cogs.messages.page import SURE, Button, Menu, Page, Row, confirmation, control_id
from cogs.presenter import Choice
from cogs.table import proposals, turns, words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.pages import company
from cogs.table.pages.board import agree_button, further_reading, nudge_button
from cogs.table.pages.lobby import moderate_button
from engines.registry import is_available
from referee.refusals import RefereeRefusal, Why
from referee.tables import seats, votes, waits
from referee.tables.session import Session
from storage.models import Cause, Parting, Phase, Table

_RESIGN = {
    None: N_(
        "Resign? A computer plays on in your seat, and anyone else may take it. In a rated "
        "game it counts as last place."
    ),
    Cause.CONCEDED: N_("Resign? The game ends at once, and the other side wins."),
    Cause.ABANDONED: N_("Resign? You are the last person here, so the table closes."),
}


class MoreCog(BaseCog):
    @control("more")
    async def more(self, call: Call, table: Table) -> None:
        if table.phase is not Phase.PLAYING:
            raise RefereeRefusal(Why.NOT_STARTED if table.open else Why.OVER)
        rows: list[Row] = []
        buttons, now = [], self.referee.now()
        deserted = not any(seat.user_id for seat in table.seats)
        if (seat := table.seat_of(call.user_id)) is not None:
            talk = self.reader.server(table.guild_id).table_talk
            rows += [*_votes(table, seat, now), company.seat_buttons(table, seat, talk=talk)]
            if not table.seats[seat].waiting and waits.awaited_people(table):
                buttons.append(nudge_button(table))
            buttons.append(Button(_("Resign"), control_id("resign", table.id), ButtonStyle.danger))
        elif deserted and table.knows(call.user_id):
            buttons.append(
                Button(_("Close the game"), control_id("propose", table.id, votes.CLOSE))
            )
        if seat is None:
            buttons.append(company.follow_button(table, call.user_id))
        if await call.moderates(table.guild_id):
            shut = control_id("shut", 0, table.id)
            buttons.append(moderate_button(table))
            buttons.append(Button(_("Close as moderator"), shut, ButtonStyle.danger))
        text = _(
            "**{table}** (table {number})\n"
            "Pace: {pace}. Most proposals need a majority, but closing a rated game needs "
            "everyone who is still playing.\n"
            "`/settings` has your reminders and quiet hours, and `/away` stops your clocks."
        ).format(
            table=words.heading(table), number=table.id, pace=words.pace_name(table.terms.pace)
        )
        if table.private:
            text = _("**{table}** is a private game, with no clock and no rating.").format(
                table=words.heading(table)
            )
        await call.send(Page(text, rows=[*rows, buttons, further_reading(table)]))

    @control("propose")
    async def propose(self, call: Call, table: Table, confirmed: str = "") -> None:
        motion = confirmed or call.values[0]
        if motion == votes.CLOSE and self._alone(call, table, motion) and not confirmed:
            target = control_id("propose", table.id, motion)
            question = _(
                "Close this game unfinished? In a rated game, anyone who has left it loses. It "
                "earns no league points unless it is played to its end."
            )
            question = _("Close this game unfinished?") if table.private else question
            await call.show(confirmation(question, _("Close the game"), target))
        else:
            await call.show(await self._vote(call, table, motion, propose=True))

    @control("agree")
    async def agree(self, call: Call, table: Table, motion: str) -> None:
        await call.send(await self._vote(call, table, motion, propose=False))

    @control("standin")
    async def stand_in(self, call: Call, table: Table, motion: str) -> None:
        await call.send(await self._vote(call, table, motion, propose=True))

    @control("decline-vote")
    async def decline(self, call: Call, table: Table, motion: str) -> None:
        await self.referee.change(table.id, votes.decline, call.user_id, motion)
        call.stored = True
        await call.send(_("Your vote against is counted."))

    @control("nudge")
    async def nudge(self, call: Call, table: Table) -> None:
        nudged = await self.referee.change(table.id, waits.nudge, call.user_id)
        call.stored = True
        await call.send(
            _("I nudged {players}.").format(players=words.names_at(table).listed(nudged))
        )

    def _alone(self, call: Call, table: Table, motion: str) -> bool:
        return votes.voters(table, motion, self.referee.now()) <= {table.seat_of(call.user_id)}

    async def _vote(self, call: Call, table: Table, motion: str, *, propose: bool) -> str:
        def vote(session: Session) -> int:
            short = votes.vote(session, call.user_id, motion, propose=propose)
            if short is None:
                return 0
            return votes.votes_needed(session.table, short, session.now) - len(short.seats)

        missing = await self.referee.change(table.id, vote)
        voters = votes.voters(table, motion, self.referee.now())
        # Either of two can end a pause.
        alone = self._alone(call, table, motion) or (motion == votes.RESUME and len(voters) == 2)
        return proposals.after_vote(motion, missing, alone=alone)

    @control("resign")
    async def resign(self, call: Call, table: Table, sure: str = "") -> None:
        if not sure:
            seat = table.seat_of(call.user_id)
            question = _(_RESIGN[None if seat is None else seats.ending_without(table, seat)])
            target = control_id("resign", table.id, SURE)
            await call.show(confirmation(question, _("Yes, resign"), target))
            return
        await self.referee.change(table.id, seats.give_up, call.user_id, Parting.RESIGNED)
        call.stored = True
        after = self.reader.table(table.id)
        if after and not after.open and is_available(table.game):
            await turns.show_panel(call, await self.referee.look(table.id, call.user_id))
            return
        await call.show(_("You have resigned from **{table}**.").format(table=words.heading(table)))


def _votes(table: Table, seat: int, now: float) -> list[Row]:
    """What can be proposed, and the proposals that the seat has yet to answer."""
    motions = votes.motions(table)
    choices = [Choice(m, proposals.menu_label(m)) for m in motions if m in votes.MOTIONS]
    stand_ins = [m for m in motions if votes.stand_in_seat(m) not in (None, seat)]
    pending = [each.motion for each in votes.undecided(table, now) if votes.may_answer(each, seat)]
    asked = [*dict.fromkeys([*stand_ins, *pending])]
    answers = [[agree_button(table, m), proposals.decline_button(table, m)] for m in asked[:1]]
    asks = _("End the game…") if table.private else _("Propose to the table…")
    return [Menu(asks, control_id("propose", table.id), choices), *answers]

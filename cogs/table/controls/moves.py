"""A seat's own controls: its hand, the steps of a move or an order, undo and hints."""

from collections.abc import Callable
from functools import partial
from sqlite3 import Connection
from typing import TYPE_CHECKING

from discord import ButtonStyle

from cogs.table import words
from cogs.table.base import CroupierCog, control
from cogs.table.call import Call
from cogs.table.delivery import panels
from cogs.table.page import Button, Page, control_id
from cogs.table.pages.panel import CONFIRMED, TYPED, panel_page
from cogs.table.refusals import Sorry
from cogs.table.text import escape
from referee import orders, play, seats, undo
from referee.agenda import agenda
from referee.looks import Look, Step
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage.models import Table

if TYPE_CHECKING:
    from cogs.client import Croupier


async def act(bot: "Croupier", call: Call, table: Table, deed: Callable[[Sitting], object]) -> None:
    """Store what a player does, and only then show them the outcome."""
    looking = await bot.referee.act(table.id, call.user_id, deed)
    call.stored = True
    look = await looking
    if any(
        now.acted_at > was.acted_at for now, was in zip(look.table.seats, table.seats, strict=False)
    ):
        bot.throttle.forgive(call.user_id)
    page = await bot.referee.desk.read_then(
        table.id,
        partial(_next_table, user_id=call.user_id, but=table.id),
        partial(panel_page, look),
    )
    await _answer(bot, call, look, page)


async def show_panel(
    bot: "Croupier", call: Call, look: Look, next_table: Table | None = None, *, anew: bool = False
) -> None:
    page = await bot.referee.desk.work(look.engine, panel_page, look, next_table)
    await _answer(bot, call, look, page, anew=anew)


async def _answer(
    bot: "Croupier", call: Call, look: Look, page: Page, *, anew: bool = False
) -> None:
    if await (call.send if anew else call.show)(page):
        await panels.shown(bot.referee, call, look)


def _next_table(db: Connection, user_id: int, but: int) -> Table | None:
    return next((table for table in agenda(db, user_id, but=but) if table.awaits(user_id)), None)


def _next_question(look: Look) -> Page | None:
    """None once the move is whole, unless it must be confirmed."""
    assert look.step
    asks = look.offer or words.presenter_at(look).confirmation(look.view, look.step.parts)
    return panel_page(look) if asks else None


class MoveControls(CroupierCog):
    @control("hand")
    async def hand(self, call: Call, table: Table, here: str = "") -> None:
        look = await self.referee.look(table.id, call.user_id)
        if look.seat is None:
            raise Sorry("You have no seat at this table. **Details** and **Log** are for everyone.")
        if table.started_at is None:
            raise Refused(Why.NOT_STARTED if table.open else Why.OVER)
        await show_panel(self.bot, call, look, anew=not here)

    @control("move")
    async def move(self, call: Call, table: Table, decision: str, name: str, *rest: str) -> None:
        user_id, chosen = call.user_id, ":".join(rest)
        if name == TYPED:
            await act(
                self.bot,
                call,
                table,
                lambda s: play.move_by_text(s, user_id, int(decision), chosen),
            )
            return
        step = Step(int(decision), (*chosen.split(), *call.values))
        if name != CONFIRMED:
            look, page = await self.referee.show(table.id, user_id, _next_question, step)
            if page:
                await _answer(self.bot, call, look, page)
                return
        await act(
            self.bot, call, table, lambda s: play.move_by_parts(s, user_id, step.ticket, step.parts)
        )

    @control("order")
    async def order(self, call: Call, table: Table, ticket: str, _: str, chosen: str) -> None:
        user_id = call.user_id
        step = Step(int(ticket), (*chosen.split(), *call.values), ordering=True)
        look = await self.referee.look(table.id, user_id, step)
        if look.offer:
            await show_panel(self.bot, call, look)
        else:
            await act(
                self.bot, call, table, lambda s: orders.give(s, user_id, step.ticket, step.parts)
            )

    @control("back")
    async def back(self, call: Call, table: Table, ticket: str, kind: str, chosen: str) -> None:
        step = Step(int(ticket), tuple(chosen.split()), ordering=kind == "order")
        await show_panel(self.bot, call, await self.referee.look(table.id, call.user_id, step))

    @control("withdraw")
    async def withdraw(self, call: Call, table: Table) -> None:
        await act(self.bot, call, table, lambda s: orders.withdraw(s, call.user_id))

    @control("undo")
    async def undo(self, call: Call, table: Table, decision: str) -> None:
        await act(self.bot, call, table, lambda s: undo.take_back(s, call.user_id, int(decision)))
        # The move's presses were wasted after all.
        self.bot.throttle.forgive(call.user_id, moves=-1)

    @control("return")
    async def take_seat_back(self, call: Call, table: Table) -> None:
        await act(self.bot, call, table, lambda s: seats.take_back(s, call.user_id))

    @control("take")
    async def take_seat(self, call: Call, table: Table) -> None:
        user_id, name, role_ids = call.user_id, call.name, call.role_ids
        await act(self.bot, call, table, lambda s: seats.take(s, user_id, name, role_ids))

    @control("hint")
    async def hint(self, call: Call, table: Table, decision: str) -> None:
        move = await self.referee.hint(table.id, call.user_id, int(decision))
        target = control_id("move", table.id, decision, TYPED, move)
        buttons = [Button("Play it", target, ButtonStyle.success)] if len(target) <= 100 else []
        await call.send(Page(f"💡 My move would be: **{escape(move)}**.", rows=[buttons]))

"""A seat's own controls: its hand, the steps of a move or an order, undo and hints."""

from functools import partial

from cogs.language.errors import WordedRefusal
from cogs.language.translation import _
from cogs.messages.page import Page
from cogs.table import turns, words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.pages.hint import hint_page
from cogs.table.pages.panel import panel_page
from cogs.table.pages.questions import CONFIRMED, OTHER_WAY, TYPED, needs_asking
from cogs.table.throttle import Throttle
from referee.referee import Referee
from referee.refusals import RefereeRefusal, Why
from referee.tables import moves, orders, seats, undo
from referee.tables.visibility import Look, Step
from storage.models import Table


def _next_question(name: str, look: Look) -> Page | None:
    """None once the move is whole, unless it must be confirmed."""
    return panel_page(look) if needs_asking(look, words.presenter_at(look), name) else None


def _parts(call: Call, chosen: str) -> tuple[str, ...]:
    return tuple(" ".join([chosen, *call.values]).split())


class MoveCog(BaseCog):
    def __init__(self, referee: Referee, throttle: Throttle) -> None:
        super().__init__(referee)
        self._throttle = throttle

    @control("hand")
    async def hand(self, call: Call, table: Table, here: str = "") -> None:
        look = await self.referee.look(table.id, call.user_id)
        if look.seat is None:
            raise WordedRefusal(
                _("You have no seat at this table. **Details** and **Log** are for everyone.")
            )
        if table.started_at is None:
            raise RefereeRefusal(Why.NOT_STARTED if table.open else Why.OVER)
        await turns.show_panel(call, look, anew=not here)

    @control("move")
    async def move(self, call: Call, table: Table, decision: str, name: str, *rest: str) -> None:
        user_id, chosen = call.user_id, ":".join(rest)
        if name == TYPED:
            await turns.act(
                call,
                table,
                self._throttle,
                lambda s: moves.move_by_text(s, user_id, int(decision), chosen),
            )
            return
        step = Step(int(decision), _parts(call, chosen), other_way=name == OTHER_WAY)
        if name != CONFIRMED:
            render = partial(_next_question, name)
            look, page = await self.referee.show(table.id, user_id, render, step)
            if page:
                await turns.answer(call, look, page)
                return
        await turns.act(
            call,
            table,
            self._throttle,
            lambda s: moves.move_by_parts(s, user_id, step.ticket, step.parts),
        )

    @control("order")
    async def order(self, call: Call, table: Table, ticket: str, _: str, chosen: str) -> None:
        user_id = call.user_id
        step = Step(int(ticket), _parts(call, chosen), ordering=True, other_way=_ == OTHER_WAY)
        look = await self.referee.look(table.id, user_id, step)
        if look.offer:
            await turns.show_panel(call, look)
        else:
            await turns.act(
                call,
                table,
                self._throttle,
                lambda s: orders.give(s, user_id, step.ticket, step.parts),
            )

    @control("back")
    async def back(self, call: Call, table: Table, ticket: str, kind: str, chosen: str) -> None:
        step = Step(int(ticket), tuple(chosen.split()), ordering=kind == "order")
        await turns.show_panel(call, await self.referee.look(table.id, call.user_id, step))

    @control("withdraw")
    async def withdraw(self, call: Call, table: Table) -> None:
        await turns.act(call, table, self._throttle, lambda s: orders.withdraw(s, call.user_id))

    @control("undo")
    async def undo(self, call: Call, table: Table, decision: str) -> None:
        await turns.act(
            call, table, self._throttle, lambda s: undo.take_back(s, call.user_id, int(decision))
        )
        # The move's presses were wasted after all.
        self._throttle.forgive(call.user_id, moves=-1)

    @control("return")
    async def take_seat_back(self, call: Call, table: Table) -> None:
        await turns.act(call, table, self._throttle, lambda s: seats.take_back(s, call.user_id))

    @control("take")
    async def take_seat(self, call: Call, table: Table) -> None:
        user_id, name, role_ids = call.user_id, call.name, call.role_ids
        await turns.act(
            call, table, self._throttle, lambda s: seats.take(s, user_id, name, role_ids)
        )

    @control("hint")
    async def hint(self, call: Call, table: Table, decision: str) -> None:
        advice = await self.referee.advice(table.id, call.user_id, int(decision))
        draw = partial(hint_page, advice=advice)
        look, page = await self.referee.show(table.id, call.user_id, draw, Step(int(decision)))
        await turns.answer(call, look, page)

"""Answering a seated player with their panel, however they came to ask for it."""

from collections.abc import Callable
from functools import partial

from cogs.messages.page import Page
from cogs.table.call import Call
from cogs.table.pages.panel import panel_page
from cogs.table.throttle import Throttle
from referee.delivery.panels import Press
from referee.tables import access
from referee.tables.session import Session
from referee.tables.visibility import Look
from storage.models import Table


async def act(
    call: Call, table: Table, throttle: Throttle, action: Callable[[Session], object]
) -> None:
    """Store what a player does, and only then show them the outcome."""
    looking = await call.referee.act(table.id, call.user_id, action)
    call.stored = True
    look = await looking
    if any(
        now.acted_at > was.acted_at for now, was in zip(look.table.seats, table.seats, strict=False)
    ):
        throttle.forgive(call.user_id)
    page = await call.referee.executor.read_then(
        table.id,
        partial(access.next_table, user_id=call.user_id, but=table.id),
        partial(panel_page, look),
    )
    await answer(call, look, page)


async def show_panel(call: Call, look: Look, *, anew: bool = False) -> None:
    page = await call.referee.executor.work(look.engine, panel_page, look)
    await answer(call, look, page, anew=anew)


async def answer(call: Call, look: Look, page: Page, *, anew: bool = False) -> None:
    if await (call.send if anew else call.show)(page):
        await call.referee.panels.shown(look, press_of(call))


def press_of(call: Call) -> Press:
    lasts = call.in_dm and call.on_private_message
    return Press(
        call.user_id, call.interaction.token, call.in_dm, lasts, call.interaction.channel_id or 0
    )

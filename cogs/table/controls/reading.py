"""Controls that only show something: the board as text, the log and the rules."""

import asyncio
from contextlib import suppress

from cogs.language.translation import N_, _
from cogs.messages.page import Page, Sheet, in_pieces
from cogs.messages.paging import Pager
from cogs.registry import presenter_for
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.pages import rules
from cogs.table.pages.board import details_page
from cogs.table.pages.panel import own_details_page
from cogs.table.pages.questions import step_in_details
from engines.errors import Refusal
from referee.tables.visibility import Look, decoded
from storage import history
from storage.models import Table

LOG_PAGE = 1500


class ReadingCog(BaseCog):
    @control("details")
    async def details(
        self, call: Call, table: Table, decision: str = "", chosen: str = "", way: str = ""
    ) -> None:
        look = await self.referee.look(table.id, call.user_id)
        if step := step_in_details(look, decision, chosen, way):
            # An order's parts may have left the offer since, and Details still has the board.
            with suppress(Refusal):
                look = await self.referee.look(table.id, call.user_id, step)
        page_of = details_page if look.seat is None or look.view is None else own_details_page
        await call.send(await asyncio.to_thread(page_of, look))

    @control("log")
    async def log(self, call: Call, table: Table, number: str = "", _: str = "") -> None:
        look = await self.referee.look(table.id, call.user_id)
        entries = await self.reader.read(history.entries, table.id, look.seat)
        page = await asyncio.to_thread(log_page, look, entries, int(number) if number else None)
        await (call.show if number else call.send)(page)

    @control("rules")
    async def lesson(self, call: Call, game: str = "") -> None:
        await call.send(rules.lesson_page(presenter_for(game or call.values[0])))

    @control("chapter")
    async def chapter(self, call: Call, game: str) -> None:
        await call.show(rules.chapter_page(presenter_for(game), call.values[0]))


def log_page(look: Look, entries: list[history.Entry], number: int | None) -> Page:
    table, presenter = look.table, words.presenter_at(look)
    lines = (words.told(table, presenter, each) for each in decoded(look.engine, entries))
    split = (part for line in lines if line for part in line.splitlines())
    pages = list(in_pieces(split, LOG_PAGE)) or [_("Nothing has happened yet.")]
    pager = Pager.nearest(len(pages) if number is None else number, len(pages), 1)
    at, last = pager.at, pager.last
    turns = ((N_("First"), 0), (N_("Earlier"), at - 1), (N_("Later"), at + 1), (N_("Latest"), last))
    title = _("{table} · log").format(table=words.heading(table))
    sheet = Sheet(title, pages[at], colour=presenter.colour)
    sheet.footer = _("Page {page} of {pages}").format(page=at + 1, pages=last + 1)
    return Page(sheets=[sheet], rows=[pager.turning(turns, "log", table.id) if last else []])

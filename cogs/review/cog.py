"""The Review button, and all that follows from it. Each of a game's players gets their own."""

import asyncio
from typing import Any

import discord

from cogs.delivery.outbox_worker import OutboxWorker, after_presses
from cogs.delivery.panels import edit_answer
from cogs.language.errors import WordedRefusal
from cogs.language.translation import _
from cogs.messages.page import Page
from cogs.review import moments, overview
from cogs.review.overview import AGAIN, BEST, DETAILS
from cogs.review.reviewed import Reviewed
from cogs.table.base_cog import control
from cogs.table.call import Call
from cogs.table.controls.practice import PracticeCog
from cogs.table.pages.practice import Practice
from cogs.table.router import UNKNOWN_CONTROL
from engines.registry import engine_for
from referee.computers import reviews
from referee.computers.reviews import Failed, Finished, TooMany, Working
from referee.delivery.panels import alive
from referee.records import replays
from referee.referee import Referee
from storage import posts
from storage.models import Table
from storage.outbox import Job, JobKind


class ReviewCog(PracticeCog):
    kind = moments.KIND

    def __init__(self, referee: Referee, worker: OutboxWorker) -> None:
        super().__init__(referee)
        self._sender = worker.sender
        worker.runners[JobKind.REVIEW] = self._deliver

    @control("review")
    async def review(self, call: Call, table: Table, what: str = "", then: str = "") -> None:
        if what in ("", AGAIN):
            await self._open(call, table, in_place=bool(what))
            return
        game, text_only = await self._reviewed(call, table), self._text_only(call.user_id)
        if what == DETAILS:
            await call.send(await asyncio.to_thread(overview.details_page, game))
        elif what == BEST and (best := game.review.best):
            await call.show(await asyncio.to_thread(moments.best_page, game, best, text_only))
        elif then == moments.ANSWER:
            await self._answer(call, game, _index(game, what), None)
        else:
            practice = await asyncio.to_thread(moments.second_try, game, _index(game, what))
            await call.show(await self.page(call, practice))

    async def practice(self, call: Call, key: str) -> Practice:
        game, what = await self._at(call, key)
        if what == BEST and (best := game.review.best):
            return await asyncio.to_thread(moments.best_move, game, best)
        return await asyncio.to_thread(moments.second_try, game, _index(game, what))

    async def tried(self, call: Call, key: str, practice: Practice, move: Any) -> None:
        game, what = await self._at(call, key)
        await self._answer(call, game, _index(game, what), game.engine.notation(move))

    async def _answer(self, call: Call, game: Reviewed, index: int, tried: str | None) -> None:
        text_only = self._text_only(call.user_id)
        await call.show(await asyncio.to_thread(moments.answer_page, game, index, tried, text_only))

    async def _open(self, call: Call, table: Table, *, in_place: bool) -> None:
        _need_player(table, call.user_id)
        standing = await self.referee.reviews.ask(table.id, call.user_id)
        page = await self._page(table, call.user_id, standing)
        await (call.show if in_place else call.send)(page)
        # After a late answer to a press on a DM, the token would edit that DM, not the answer.
        deferred = discord.InteractionResponseType.deferred_message_update
        if not isinstance(standing, Working):
            await self.referee.reviews.unwatch(table.id, call.user_id)
        elif in_place or call.interaction.response.type is not deferred:
            await self.referee.reviews.watch(table.id, call.user_id, call.interaction.token)

    async def _deliver(self, job: Job) -> None:
        """Put the review in place of the message that said to wait, if that is still there."""
        table, user_id = self.reader.table(job.table_id), job.user_id or 0
        post = await self.reader.read(posts.get, job.table_id, reviews.waiting_key(user_id))
        if table and post and post.token and alive(post, self.referee.now()):
            standing = await self.referee.reviews.standing(table.id, user_id)
            async with after_presses(self.referee):
                page = await self._page(table, user_id, standing)
            await edit_answer(self._sender, post.token, page)
        await self.referee.reviews.unwatch(job.table_id, user_id)

    async def _page(
        self, table: Table, user_id: int, standing: Finished | Working | Failed | TooMany
    ) -> Page:
        if not isinstance(standing, Finished):
            return overview.waiting_page(table, standing)
        game = await self._with_record(table, user_id, standing)
        return await asyncio.to_thread(overview.overview_page, game, self._text_only(user_id))

    async def _at(self, call: Call, key: str) -> tuple[Reviewed, str]:
        table_id, _dot, what = key.partition(".")
        if not (table_id.isdecimal() and len(table_id) < 19):
            raise WordedRefusal(_(UNKNOWN_CONTROL))
        return await self._reviewed(call, await call.table(int(table_id))), what

    async def _reviewed(self, call: Call, table: Table) -> Reviewed:
        _need_player(table, call.user_id)
        found = await self.reader.read(reviews.finished, table.id, call.user_id)
        if found is None:
            raise WordedRefusal(_("That review is not ready. Press **Review** under the game."))
        return await self._with_record(table, call.user_id, found)

    async def _with_record(self, table: Table, user_id: int, found: Finished) -> Reviewed:
        record = await self.reader.read(replays.record_of, table.id)
        return Reviewed(table, user_id, record, found.review, found.chart)

    def _text_only(self, user_id: int) -> bool:
        return self.reader.profile(user_id).text_only


def _need_player(table: Table, user_id: int) -> None:
    if reviews.seat_in(table, user_id) is None:
        raise WordedRefusal(_("A review is for the game's own players. Try **Replay** instead."))
    if not engine_for(table.game).under_rules(table.rules_version):
        raise WordedRefusal(
            _("This game was played under another version of the rules, so I cannot review it.")
        )


def _index(game: Reviewed, detail: str) -> int:
    if detail not in map(str, range(len(game.review.moments))):
        raise WordedRefusal(_(UNKNOWN_CONTROL))
    return int(detail)

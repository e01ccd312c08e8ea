"""The controls of a turn that belongs to no table. Each names its position, so none is stored."""

import asyncio
from abc import abstractmethod
from typing import Any, ClassVar

from cogs.messages.page import Page
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.pages.practice import (
    ANOTHER,
    BACK,
    FIRST_STEP,
    Practice,
    practice_details_page,
    practice_page,
)
from cogs.table.pages.questions import OTHER_WAY, needs_asking
from referee.refusals import RefereeRefusal, Why
from referee.tables.visibility import Step


class PracticeCog(BaseCog):
    """A subclass finds the practice at each address `kind:key`, and answers a whole move."""

    kind: ClassVar[str]

    @abstractmethod
    async def practice(self, call: Call, key: str) -> Practice:
        """Asked at every press, so it must refuse whoever may not see the position."""

    @abstractmethod
    async def tried(self, call: Call, key: str, practice: Practice, move: Any) -> None:
        """Answer a legal move, which has not been played."""

    async def page(self, call: Call, practice: Practice, step: Step = FIRST_STEP) -> Page:
        text_only = self.reader.profile(call.user_id).text_only
        return await self.referee.executor.work(
            practice.position.engine, practice_page, practice, step, text_only=text_only
        )

    @control("move:0:{cog.kind}")
    async def _move(self, call: Call, key: str, name: str, chosen: str) -> None:
        practice = await self.practice(call, key)
        if not practice.asks:
            raise RefereeRefusal(Why.NOT_OFFERED)
        step = Step(0, tuple(" ".join([chosen, *call.values]).split()), other_way=name == OTHER_WAY)
        move = await self.referee.executor.work(
            practice.position.engine, _whole_move, practice, step, name
        )
        if move is None:
            await call.show(await self.page(call, practice, step))
        else:
            await self.tried(call, key, practice, move)

    @control("try:0:{cog.kind}")
    async def _look(self, call: Call, key: str, what: str, chosen: str) -> None:
        practice = await self.practice(call, key)
        step = Step(0, tuple(chosen.split()), other_way=ANOTHER in what)
        if what == BACK:
            await call.show(await self.page(call, practice, step))
        else:
            await call.send(await asyncio.to_thread(practice_details_page, practice, step))


def _whole_move(practice: Practice, step: Step, name: str) -> Any:
    """None while there is more to choose, or a confirmation to give."""
    position = practice.position
    look = position.look(step)
    if needs_asking(look, words.presenter_at(look), name):
        return None
    return position.engine.assemble(position.state, position.seat, step.parts)

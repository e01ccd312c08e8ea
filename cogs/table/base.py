"""What every cog is built on: the referee, and controls that are routed by `custom_id`."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import discord
from discord.ext import commands

from cogs.table.call import Call, answering

if TYPE_CHECKING:
    from cogs.client import Croupier

Handler: TypeAlias = Callable[..., Awaitable[object]]
HandlerT = TypeVar("HandlerT", bound=Handler)


def control(verb: str) -> Callable[[HandlerT], HandlerT]:
    """Handle `verb:table:details` as `(self, call, table, *details)`.

    The table is one that the caller may reach. For table 0 the handler gets `(call, *details)`.
    """

    def mark(handler: HandlerT) -> HandlerT:
        handler.__dict__["verb"] = verb
        return handler

    return mark


class CroupierCog(commands.Cog):
    def __init__(self, bot: "Croupier") -> None:
        self.bot = bot
        self.referee = bot.referee
        self.database = bot.referee.database

    async def cog_load(self) -> None:
        for name, method in inspect.getmembers(type(self), inspect.isfunction):
            if verb := getattr(method, "verb", None):
                self.bot.controls[verb] = getattr(self, name)

    def answering(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[Call]:
        """Every command's body runs inside this."""
        return answering(interaction, self.referee)

"""What every cog is built on: the referee, and controls that are routed by `custom_id`."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.registry import title_of
from cogs.table.call import Call, answering
from engines.registry import game_names
from referee.referee import Referee

Handler: TypeAlias = Callable[..., Awaitable[object]]
HandlerT = TypeVar("HandlerT", bound=Handler)


def control(verb: str) -> Callable[[HandlerT], HandlerT]:
    """Handle `verb:table:details` as `(self, call, table, *details)`.

    The table is one that the caller may reach. For table 0 the handler gets `(call, *details)`.
    `verb:0:detail` handles only that first detail, which may be written `{cog.attribute}`.
    """

    def mark(handler: HandlerT) -> HandlerT:
        handler.__dict__["verb"] = verb
        return handler

    return mark


def lists_games(callback: HandlerT) -> HandlerT:
    """The command's `game` option is a choice among the games, once those have been loaded."""
    callback.__dict__["lists_games"] = True
    return callback


def fill_game_choices(tree: app_commands.CommandTree[Any]) -> None:
    choices = [app_commands.Choice(name=title_of(game), value=game) for game in game_names()]
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command) and hasattr(command.callback, "lists_games"):
            app_commands.choices(game=choices)(command)


class BaseCog(commands.Cog):
    def __init__(self, referee: Referee) -> None:
        self.referee, self.reader = referee, referee.reader

    def controls(self) -> dict[str, Handler]:
        """Its handlers, by verb."""
        methods = inspect.getmembers(type(self), inspect.isfunction)
        verbs = {name: each.verb for name, each in methods if hasattr(each, "verb")}
        return {verb.format(cog=self): getattr(self, name) for name, verb in verbs.items()}

    def answering(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[Call]:
        """Every command's body runs inside this."""
        return answering(interaction, self.referee)

"""`/help`: from nothing to a first game."""

from collections.abc import Mapping

import discord
from discord import app_commands

from cogs.messages.page import Menu, Page, Row, Sheet, control_id
from cogs.presenter import Choice, Section
from cogs.registry import game_for, presenter_for
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.game_cog import GameCog
from engines.registry import game_names
from referee.referee import Referee

STEPS = (
    "1. Pick a game under **Open a table**{where}, or type its `new` command for more options.\n"
    "2. Friends press **Join**. **Add computer** fills a seat, so you can play alone.\n"
    "3. Press **Start**. Each of your turns comes by DM, with buttons for every legal move."
)
YOURS = (
    "`/games` lists your tables, those that wait for you first.\n"
    "`/settings` has reminders, quiet hours, and text in place of pictures.\n"
    "`/away` stops your clocks while you are gone.\n"
    "`/privacy` shows, sends or deletes what is kept about you."
)
SERVERS = (
    "`/tables` lists games to join or watch.\n"
    "`/stats` and `/league` have ratings and seasons, and `/manage` is for moderators.\n"
    "Report a problem to a moderator, or to whoever runs the bot."
)


class HelpCog(BaseCog):
    def __init__(self, referee: Referee, games: Mapping[str, GameCog]) -> None:
        super().__init__(referee)
        self._games = games

    @app_commands.command(description="What Croupier is, and how to start your first game")
    async def help(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as call:
            await call.send(help_page(in_dm=call.in_dm))

    @control("open")
    async def open_table(self, call: Call) -> None:
        await self._games[game_for(call.values[0]).name].open_lobby(call, {}, {})


def help_page(*, in_dm: bool) -> Page:
    games = [presenter_for(game) for game in game_names()]
    listing = "\n".join(f"**{game.title}** `/{game.game} new`\n{game.tagline}" for game in games)
    sheet = Sheet(
        "Croupier",
        "I deal, referee and score tabletop games, in one sitting or a move a day. "
        "You need not know the rules.",
        [
            Section("Your first game", STEPS.format(where=" in a server's `/help`" * in_dm)),
            Section("The games", listing),
            Section("For you", YOURS),
            Section("For the server", SERVERS),
        ],
    )
    choices = [Choice(game.game, game.title, game.tagline) for game in games]
    rows: list[Row] = [
        [] if in_dm else Menu("Open a table", control_id("open"), choices),
        Menu("Learn a game", control_id("rules"), choices),
    ]
    return Page(sheets=[sheet], rows=rows)

"""`/help`: from nothing to a first game."""

from collections.abc import Mapping

import discord
from discord import app_commands

from cogs.language.translation import N_, _
from cogs.messages.page import Menu, Page, Row, Sheet, control_id
from cogs.presenter import Choice, Section
from cogs.registry import game_for, presenter_for
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.game_cog import GameCog
from cogs.table.pages.rules import teach_me
from engines.registry import game_names
from referee.referee import Referee

COMMANDS = N_(
    "`/games` your tables\n"
    "`/tables` games to join or watch\n"
    "`/settings` reminders and text mode\n"
    "`/away` stop your clocks\n"
    "`/stats` ratings\n"
    "`/league` seasons and knockouts\n"
    "`/privacy` your data\n"
    "`/manage` for moderators"
)
FIRST_STEP = N_("Pick a game under **Open a table**, or type its `new` command for more options.")
FIRST_STEP_IN_DM = N_(
    "Pick a game under **Play the computers** for a private game here. To play with friends, "
    "type `/help` in a server."
)
LATER_STEPS = (
    N_("Friends press **Join**. **Add computer** fills a seat, so you can play alone."),
    N_("Press **Start**. Your turns come by DM, with a button for every legal move."),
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
    async def open_table(self, call: Call, game: str = "") -> None:
        await self._games[game_for(game or call.values[0]).name].open_lobby(call, {}, {})


def help_page(*, in_dm: bool) -> Page:
    games = [presenter_for(game) for game in game_names()]
    steps = "\n".join(
        f"{n}. {step}" for n, step in enumerate(map(_, (FIRST_STEP, *LATER_STEPS)), 1)
    )
    sheet = Sheet(
        "Croupier",
        _("I deal, referee and score tabletop games. You need not know the rules."),
        # The way in goes last, beside the menus.
        [
            Section(
                _("Commands"),
                "\n".join([_(COMMANDS), _("Report a problem to whoever runs the bot.")]),
            ),
            Section(
                _("The games"),
                "\n".join(
                    f"**{g.title}** " + _("`/{game} new`").format(game=g.game) for g in games
                ),
            ),
            Section(
                _("Your first game"),
                _(FIRST_STEP_IN_DM) if in_dm else steps,
            ),
        ],
    )
    choices = [Choice(game.game, game.title, _(game.tagline)) for game in games]
    rows: list[Row] = [
        Menu(_("Play the computers") if in_dm else _("Open a table"), control_id("open"), choices),
        Menu(_("Learn a game"), control_id("rules"), choices),
        teach_me(),
    ]
    return Page(sheets=[sheet], rows=rows)

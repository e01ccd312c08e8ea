"""`/stats`: a server's leaderboards, and each person's games."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.club import exports, spreadsheets, stats_pages
from cogs.club.namesakes import Roster
from cogs.language.errors import WordedRefusal
from cogs.language.text import sentences
from cogs.language.translation import _
from cogs.messages.page import Page
from cogs.table.base_cog import BaseCog, control, lists_games
from cogs.table.call import Call
from engines.registry import game_names
from engines.result import Result
from referee.refusals import RefereeRefusal, Why
from storage import models, results
from storage.ratings import Ladder


def _game(name: str) -> str | None:
    return name if name in game_names() else None


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class StatsCog(BaseCog, commands.GroupCog, name="stats", description="Ratings and past games"):
    @app_commands.command(description="The best-rated players on this server")
    @app_commands.describe(game="This game's whole leaderboard")
    @lists_games
    async def leaderboard(self, interaction: discord.Interaction, game: str = "") -> None:
        async with self.answering(interaction) as call:
            await self.ladder(call, game)

    @control("ladder")
    async def ladder(self, call: Call, game: str = "", number: str = "0", _: str = "") -> None:
        if chosen := _game(next(iter(call.values), game)):
            asked = Ladder(call.guild_id, chosen), call.user_id, int(number)
            await call.show(await self.reader.read(stats_pages.ladder_page, *asked))
        else:
            await call.show(await self.reader.read(stats_pages.leaders_page, call.guild_id))

    @app_commands.command(description="Your ratings and past games, to replay or download")
    @app_commands.describe(person="Someone else's instead", game="Only this game")
    @lists_games
    async def history(
        self, interaction: discord.Interaction, person: discord.User | None = None, game: str = ""
    ) -> None:
        async with self.answering(interaction) as call:
            await self.career(call, str(person.id if person else call.user_id), game)

    @control("career")
    async def career(
        self, call: Call, user_id: str, game: str = "", number: str = "0", _: str = ""
    ) -> None:
        asked = call.guild_id, int(user_id), _game(next(iter(call.values), game)), int(number)
        await call.show(await self.reader.read(stats_pages.career_page, *asked))

    @control("result")
    async def result(self, call: Call) -> None:
        table = await call.table(int(call.values[0]))
        played = await self.reader.read(results.of_table, table.id)
        if played is None:
            raise RefereeRefusal(Why.NO_RESULT)
        moderator = await call.moderates(table.guild_id)
        roster = await self.reader.read(Roster.read, table.guild_id, played.placings)
        outcome = await self.reader.read(results.outcome, table.id)
        result = models.load(Result, outcome) if outcome else None
        await call.send(
            stats_pages.result_page(
                table, played, moderator=moderator, roster=roster, result=result
            )
        )

    @app_commands.command(description="How you have done against someone")
    @app_commands.describe(opponent="Against whom", person="Someone else instead of you")
    async def versus(
        self,
        interaction: discord.Interaction,
        opponent: discord.User,
        person: discord.User | None = None,
    ) -> None:
        async with self.answering(interaction) as call:
            pair = person.id if person else call.user_id, opponent.id
            if pair[0] == pair[1]:
                raise WordedRefusal(_("That takes two different people."))
            await call.send(await self.reader.read(stats_pages.versus_page, call.guild_id, *pair))

    @app_commands.command(description="Moderators: every result on this server, as CSV")
    @app_commands.describe(game="Only this game")
    @lists_games
    async def export(self, interaction: discord.Interaction, game: str = "") -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            guild_id, only = call.guild_id, _game(game)
            with exports.one_for(guild_id):
                sheet = await spreadsheets.results_csv(
                    self.referee,
                    lambda db, first, limit: results.onward(db, guild_id, only, first, limit),
                )
                files = await exports.packed({"results.csv": sheet})
                if files is None:
                    way_out = (
                        _("`/league export` gives a season.") if only else _("Export one `game`.")
                    )
                    raise WordedRefusal(
                        sentences(_("That is too large for Discord, even zipped."), way_out)
                    )
                await call.send(Page(_("One row for each person in each game."), files=files))

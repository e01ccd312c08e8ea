"""`/league`: seasons, their sign-ups and their rounds."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

import storage.standings
from cogs.club import (
    attendance,
    competition_pages,
    exports,
    league_pages,
    spreadsheets,
)
from cogs.club.league_setup import WHICH, LeagueSetup, Size, Text
from cogs.language.text import escape, listed, sentences
from cogs.language.translation import _, ngettext
from cogs.messages.page import SURE, Page, confirmation, control_id
from cogs.registry import title_of
from cogs.request_errors import UNREACHABLE
from cogs.table import words
from cogs.table.base_cog import control, lists_games
from cogs.table.call import Call
from referee.competitions import rounds
from referee.refusals import RefereeRefusal, Why
from storage.leagues import Fixture, League


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class LeagueCog(LeagueSetup, commands.GroupCog, name="league", description="Seasons and standings"):
    async def _pressed(self, call: Call, league_id: str) -> League:
        return await self._leagues.get(call.guild_id, int(league_id))

    # For everyone

    @app_commands.command(description="A league's standings, and signing up for its rounds")
    @app_commands.describe(league=WHICH)
    @app_commands.autocomplete(league=LeagueSetup.names)
    async def standings(self, interaction: discord.Interaction, league: Text | None = None) -> None:
        async with self.answering(interaction) as call:
            await self.turn_page(call, str((await self._meant(call, league)).id))

    @control("standings")
    async def turn_page(self, call: Call, league_id: str, number: str = "0", _: str = "") -> None:
        asked = await self._pressed(call, league_id), self.referee.now(), call.user_id, int(number)
        await call.show(await self.reader.read(league_pages.standings_page, *asked))

    @control("signup")
    async def sign_up(self, call: Call, league_id: str) -> None:
        league = await self._pressed(call, league_id)
        game = self._games.get(league.programme.game) if league.programme else None
        rows = await game.entry_rows(call, league) if game else []
        try:
            league = await self._leagues.sign_up(call.guild_id, league.id, call.user_id, call.name)
        except RefereeRefusal as refusal:
            # Pressing it again is the way to bring another deck.
            if not (rows and refusal.why is Why.ALREADY_SIGNED_UP):
                raise
        if league.programme:
            text = await self.reader.read(competition_pages.welcome, league, call.user_id)
            bring = _("Choose your deck, or I deal you one. Press again later to change it.")
            await self._stored(call, Page(sentences(text, bring if rows else ""), rows=rows))
            return
        await self._stored(
            call,
            _(
                "You are signed up for **{league}**. In each round I seat you at a table, mention "
                "you in its thread, and send you your turns by DM. **Withdraw** ends that."
            ).format(league=escape(league.name)),
        )

    @control("signoff")
    async def withdraw(self, call: Call, league_id: str, sure: str = "") -> None:
        league = await self._pressed(call, league_id)
        if league.programme and league.programme.knockout and league.programme.seeds and not sure:
            question = _("Withdraw from this knockout? Those who are out stay out.")
            target = control_id("signoff", 0, league.id, SURE)
            await call.send(confirmation(question, _("Yes, withdraw"), target))
            return
        await self._leagues.withdraw(league, call.user_id)
        await self._stored(
            call,
            _("You are in no further round. Your points stay, and so does any game you are in."),
        )

    @control("entrants")
    async def entrants(self, call: Call, league_id: str, number: str = "", _: str = "") -> None:
        league = await self._pressed(call, league_id)
        organiser = await call.moderates(call.guild_id)
        page = await self.reader.read(
            league_pages.entrants_page, league, int(number or 0), organiser=organiser
        )
        await (call.show if number else call.send)(page)

    # For organisers

    @control("unlist")
    async def unlist(self, call: Call, league_id: str, number: str) -> None:
        await call.need_moderator(call.guild_id)
        league = await self._pressed(call, league_id)
        await self._leagues.unlist(call.user_id, league, int(call.values[0]))
        await self.entrants(call, league_id, number)

    @control("disband")
    async def disband(self, call: Call, league_id: str, sure: str = "") -> None:
        await call.need_moderator(call.guild_id)
        league = await self._pressed(call, league_id)
        if not sure:
            target = control_id("disband", 0, league.id, SURE)
            text = _(
                "Delete **{league}**, with its standings and sign-ups? That cannot be undone. Its "
                "games and their ratings stay, and open tables play on."
            ).format(league=escape(league.name))
            await call.show(confirmation(text, _("Delete it"), target))
            return
        post = await self._leagues.disband(call.user_id, league)
        call.stored = True
        await call.show(_("**{league}** is deleted.").format(league=escape(league.name)))
        if post and post.channel_id and post.message_id:
            # A post that is left behind only says, when pressed, that the league is gone.
            with suppress(*UNREACHABLE):
                await self._sender.delete(post.channel_id, post.message_id)

    @app_commands.command(description="Moderators: seat those who signed up, in threads here")
    @app_commands.describe(
        game="The game, if the league has several",
        league=WHICH,
        size=f"The best number of players at a table (otherwise {rounds.USUAL_TABLE})",
        pace="How long a turn may take",
        options="The game's options, as in its new command: mode=battle",
        lobbies="Let each table start when its players are ready, not at once",
        overlap="Go ahead although the last round has unfinished tables",
    )
    @lists_games
    @app_commands.choices(
        pace=[app_commands.Choice(name=text, value=p.value) for p, text in words.PACES.items()],
    )
    @app_commands.autocomplete(league=LeagueSetup.names)
    async def round(
        self,
        interaction: discord.Interaction,
        game: str = "",
        league: Text | None = None,
        size: Size | None = None,
        pace: str = "",
        options: Text | None = None,
        lobbies: bool = False,
        overlap: bool = False,
    ) -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            season = await self._meant(call, league)
            game = rounds.game_of_round(season, game, self.referee.now())
            asked = await self._request(call, game, size, pace, options or "", lobbies)
            await attendance.withdraw_departed(self.referee, self._sender, season)
            fixtures, repeats = await self._leagues.draw_round(
                call.user_id, season, asked, overlap=overlap
            )
            await self._stored(call, _drawn(fixtures, repeats))

    @app_commands.command(description="Moderators: a league's standings and results, as CSV")
    @app_commands.describe(league=WHICH)
    @app_commands.autocomplete(league=LeagueSetup.names)
    async def export(self, interaction: discord.Interaction, league: Text | None = None) -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            season = await self._meant(call, league)
            with exports.one_for(call.guild_id):
                await call.send(await self._sheets(season))

    async def _sheets(self, league: League) -> Page:
        fixtures = await self._leagues.fixtures(league)
        games = await spreadsheets.results_csv(
            self.referee,
            lambda db, first, limit: storage.standings.onward(db, league, first, limit),
            league,
            {fixture.table_id: fixture.round for fixture in fixtures},
        )
        table = {"standings.csv": await self.reader.read(spreadsheets.standings_csv, league)}
        text = _("**{league}**: its standings, and each person's result in each game.").format(
            league=escape(league.name)
        )
        files = await exports.packed(table | {"results.csv": games})
        if files is None:
            text = _("The results are too large for Discord. `/stats export` takes one `game`.")
        return Page(text, files=files or table)


def _drawn(fixtures: list[Fixture], repeats: int) -> str:
    sizes = [len(fixture.player_ids) for fixture in fixtures]
    computers = sum(fixture.seats for fixture in fixtures) - sum(sizes)
    of = listed(map(str, dict.fromkeys(sizes)), "or")
    drawn = ngettext(
        "**Round {round}** of {game}: {people} people at {count} table of {size}. I am opening a "
        "thread for each.",
        "**Round {round}** of {game}: {people} people at {count} tables of {size}. I am opening a "
        "thread for each.",
        len(fixtures),
    ).format(
        count=len(fixtures),
        round=fixtures[0].round,
        game=title_of(fixtures[0].game),
        people=sum(sizes),
        size=of,
    )
    lines = [
        drawn,
        ngettext(
            "Computers fill {count} seat, and score no points.",
            "Computers fill {count} seats, and score no points.",
            computers,
        ).format(count=computers)
        if computers
        else "",
    ]
    if fixtures[0].round > 1:
        again = _("Earlier meetings that it repeats: {count}.").format(count=repeats)
        lines.append(again if repeats else _("Nobody meets an opponent from an earlier round."))
    return "\n".join(filter(None, lines))

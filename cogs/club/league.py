"""`/league`: seasons, their sign-ups and their rounds."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.ext import commands

import storage.standings
from cogs.club import attendance, exports, league_input, league_pages, spreadsheets
from cogs.club.league_input import Typed
from cogs.language import zones
from cogs.language.errors import WordedRefusal
from cogs.language.text import counted, escape, listed, quote
from cogs.language.translation import gettext
from cogs.messages.page import SURE, Button, Page, confirmation, control_id
from cogs.messages.sender import Sender
from cogs.registry import title_of
from cogs.request_errors import UNREACHABLE
from cogs.table import words
from cogs.table.base_cog import BaseCog, control, lists_games
from cogs.table.call import Call
from cogs.table.game_cog import GameCog
from cogs.table.opening import check_here
from engines.registry import engine_for
from referee.competitions import league_rules, limits, rounds
from referee.referee import Referee
from referee.tables import lobby
from storage.leagues import Fixture, League
from storage.models import Pace, Terms

Text = app_commands.Range[str, 1, 200]
Limit = app_commands.Range[int, 1, 100]
_WHICH = "Which league, if more than one is running"
_TERMS = {
    "name": "The season's name",
    "ends": "Its last day or its length: 31 March, 8 weeks",
    "starts": "Its first day, which may be past (otherwise now)",
    "games": "Its games: Libtis, Limbo (otherwise all)",
    "points": "For first place, second and so on (otherwise 5, 3, 2, 1)",
    "rounds_only": "Count only the tables of its rounds, not every table on the server",
    "same_opponents": (
        f"How many games count against the same opponents (otherwise {limits.USUAL_LIMIT})"
    ),
}


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class LeagueCog(BaseCog, commands.GroupCog, name="league", description="Seasons and standings"):
    def __init__(self, referee: Referee, sender: Sender, games: Mapping[str, GameCog]) -> None:
        super().__init__(referee)
        self._leagues, self._sender, self._games = referee.leagues, sender, games

    async def _names(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        known = await self._leagues.of_server(interaction.guild_id or 0)
        fitting = [each.name for each in known if typed.casefold() in each.name.casefold()]
        return [app_commands.Choice(name=name, value=name) for name in fitting[:25]]

    async def _meant(self, call: Call, named: str | None) -> League:
        """The one named, else the only one that is not over, else the newest."""
        known = await self._leagues.of_server(call.guild_id)
        if not known:
            raise WordedRefusal(
                "This server has no league. A moderator can start one with `/league new`."
            )
        found = [each for each in known if each.ends_at > self.referee.now()] or known[:1]
        if named:
            wanted = " ".join(named.casefold().split())
            found = [each for each in known if wanted == each.name.casefold()]
            found = found or [each for each in known if wanted in each.name.casefold()]
        if len(found) == 1:
            return found[0]
        names = listed((f"**{escape(each.name)}**" for each in (found or known)[:10]), "or")
        trouble = "" if found else f"No league here is called {quote(named or '')}. "
        raise WordedRefusal(f"{trouble}Say which with the `league` option: {names}.")

    async def _pressed(self, call: Call, league_id: str) -> League:
        return await self._leagues.get(call.guild_id, int(league_id))

    # For everyone

    @app_commands.command(description="A league's standings, and signing up for its rounds")
    @app_commands.describe(league=_WHICH)
    @app_commands.autocomplete(league=_names)
    async def standings(self, interaction: discord.Interaction, league: Text | None = None) -> None:
        async with self.answering(interaction) as call:
            await self.turn_page(call, str((await self._meant(call, league)).id))

    @control("standings")
    async def turn_page(self, call: Call, league_id: str, number: str = "0", _: str = "") -> None:
        asked = await self._pressed(call, league_id), self.referee.now(), call.user_id, int(number)
        await call.show(await self.reader.read(league_pages.standings_page, *asked))

    @control("signup")
    async def sign_up(self, call: Call, league_id: str) -> None:
        league = await self._leagues.sign_up(call.guild_id, int(league_id), call.user_id, call.name)
        await self._stored(
            call,
            f"You are signed up for **{escape(league.name)}**. In each round I seat you at a "
            "table, mention you in its thread, and send you your turns by DM. **Withdraw** ends "
            "that.",
        )

    @control("signoff")
    async def withdraw(self, call: Call, league_id: str) -> None:
        league = await self._pressed(call, league_id)
        await self._leagues.withdraw(league, call.user_id)
        await self._stored(
            call, "You are in no further round. Your points stay, and so does any game you are in."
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

    @app_commands.command(description="Moderators: start a season, with its standings posted here")
    @app_commands.describe(**_TERMS)
    async def new(
        self,
        interaction: discord.Interaction,
        name: Text,
        ends: Text,
        starts: Text | None = None,
        games: Text | None = None,
        points: Text | None = None,
        rounds_only: bool | None = None,
        same_opponents: Limit | None = None,
    ) -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            blank = league_rules.blank(call.guild_id, _postable(call), self.referee.now())
            typed = Typed(name, ends, starts, games, points, rounds_only, same_opponents)
            await self._settle(call, blank, typed)

    @app_commands.command(description="Moderators: change a season, move its post, or delete it")
    @app_commands.describe(
        league=_WHICH,
        post_here="Post its standings anew, in this channel",
        **{term: line.partition(" (otherwise")[0] for term, line in _TERMS.items()},
    )
    @app_commands.autocomplete(league=_names)
    async def edit(
        self,
        interaction: discord.Interaction,
        league: Text | None = None,
        name: Text | None = None,
        ends: Text | None = None,
        starts: Text | None = None,
        games: Text | None = None,
        points: Text | None = None,
        rounds_only: bool | None = None,
        post_here: bool = False,
        same_opponents: Limit | None = None,
    ) -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            typed = Typed(name, ends, starts, games, points, rounds_only, same_opponents)
            here = _postable(call) if post_here else None
            await self._settle(call, await self._meant(call, league), typed, here)

    async def _settle(self, call: Call, old: League, typed: Typed, here: int | None = None) -> None:
        zone = self.reader.profile(call.user_id).rest.zone
        now = datetime.fromtimestamp(self.referee.now(), ZoneInfo(zone))
        amend = partial(league_input.amended, typed=typed, now=now)
        # Read once beforehand: the first date takes too long for the database's one writer.
        await asyncio.to_thread(amend, old)
        league = await self._leagues.settle(call.user_id, old, amend, here)
        text = f"**{escape(league.name)}**\n{league_pages.terms_of(league, now.timestamp())}"
        if typed.starts or typed.ends:
            text += "\n" + gettext(
                "A date that names no zone is read in {zone}, your time zone in `/settings`."
            ).format(zone=zones.zone_name(zone))
        text += (
            f"\nIts standings keep themselves up to date in <#{league.channel_id}>. Once people "
            "have signed up there, `/league round` seats them."
        )
        delete = Button("Delete this league", control_id("disband", 0, league.id))
        await self._stored(call, Page(text, rows=[[delete] * bool(old.id)]))

    @control("disband")
    async def disband(self, call: Call, league_id: str, sure: str = "") -> None:
        await call.need_moderator(call.guild_id)
        league = await self._pressed(call, league_id)
        if not sure:
            target = control_id("disband", 0, league.id, SURE)
            text = (
                f"Delete **{escape(league.name)}**, with its standings and sign-ups? That cannot "
                "be undone. Its games and their ratings stay, and open tables play on."
            )
            await call.show(confirmation(text, "Delete it", target))
            return
        post = await self._leagues.disband(call.user_id, league)
        call.stored = True
        await call.show(f"**{escape(league.name)}** is deleted.")
        if post and post.channel_id and post.message_id:
            # A post that is left behind only says, when pressed, that the league is gone.
            with suppress(*UNREACHABLE):
                await self._sender.delete(post.channel_id, post.message_id)

    @app_commands.command(description="Moderators: seat those who signed up, in threads here")
    @app_commands.describe(
        game="The game, if the league has several",
        league=_WHICH,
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
    @app_commands.autocomplete(league=_names)
    async def round(
        self,
        interaction: discord.Interaction,
        game: str = "",
        league: Text | None = None,
        size: app_commands.Range[int, 2, 6] | None = None,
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

    async def _request(
        self, call: Call, game: str, size: int | None, pace: str, options: str, lobbies: bool
    ) -> rounds.Request:
        channel, engine = call.interaction.channel, engine_for(game)
        if not isinstance(channel, discord.TextChannel):
            raise WordedRefusal("A round's threads need a text channel. Use this command in one.")
        check_here(call, new_thread=True)
        server = self.reader.server(call.guild_id)
        lobby.check_game(server, game)
        await self.reader.read(lobby.check_channel, call.guild_id, channel.id, None)
        chosen = league_input.read_options(engine, options)
        counts = rounds.table_sizes(engine, chosen, size)
        terms = Terms(chosen.model_dump(mode="json"), Pace(pace or server.pace))
        pack = await self._games[game].pack_for(call.guild_id)
        size = size or rounds.USUAL_TABLE
        return rounds.Request(game, counts, size, terms, pack, channel.id, at_once=not lobbies)

    @app_commands.command(description="Moderators: a league's standings and results, as CSV")
    @app_commands.describe(league=_WHICH)
    @app_commands.autocomplete(league=_names)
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
        text = f"**{escape(league.name)}**: its standings, and each person's result in each game."
        files = await exports.packed(table | {"results.csv": games})
        if files is None:
            text = "The results are too large for Discord. `/stats export` takes one `game`."
        return Page(text, files=files or table)

    async def _stored(self, call: Call, answer: Page | str) -> None:
        call.stored = True
        await call.send(answer)


def _postable(call: Call) -> int:
    """The caller's channel, if standings can be kept there."""
    check_here(call)
    return call.interaction.channel_id or 0


def _drawn(fixtures: list[Fixture], repeats: int) -> str:
    sizes = [len(fixture.player_ids) for fixture in fixtures]
    computers = sum(fixture.seats for fixture in fixtures) - sum(sizes)
    of = listed(map(str, dict.fromkeys(sizes)), "or")
    lines = [
        f"**Round {fixtures[0].round}** of {title_of(fixtures[0].game)}: {sum(sizes)} people at "
        f"{counted(len(fixtures), 'table')} of {of}. I am opening a thread for each.",
        f"Computers fill {counted(computers, 'seat')}, and score no points." if computers else "",
    ]
    if fixtures[0].round > 1:
        again = f"Earlier meetings that it repeats: {repeats}."
        lines.append(again if repeats else "Nobody meets an opponent from an earlier round.")
    return "\n".join(filter(None, lines))

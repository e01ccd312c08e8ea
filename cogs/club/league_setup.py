"""Starting a league or a knockout, and changing its terms."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, Literal
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from cogs.club import (
    league_input,
    league_pages,
)
from cogs.club.competition_facts import Competition
from cogs.club.league_input import Typed
from cogs.language import zones
from cogs.language.errors import WordedRefusal
from cogs.language.text import escape, listed, quote, sentences
from cogs.language.translation import _, current_language
from cogs.messages.page import Button, Page, control_id
from cogs.messages.sender import Sender
from cogs.table import words
from cogs.table.base_cog import BaseCog, lists_games
from cogs.table.call import Call
from cogs.table.game_cog import GameCog
from cogs.table.opening import check_here
from engines.registry import engine_for
from referee.competitions import league_rules, limits, programmes, rounds
from referee.referee import Referee
from referee.tables import lobby
from storage.leagues import Format, League
from storage.models import Pace, Terms

Text = app_commands.Range[str, 1, 200]
Limit = app_commands.Range[int, 1, 100]
Size = app_commands.Range[int, 2, 6]
WHICH = "Which league, if more than one is running"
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
_ROUNDS = {
    "round_length": "After this, stand-ins finish a round's games: 10 days",
    "size": f"Players at a table (otherwise {rounds.USUAL_TABLE})",
    "pace": "How long a turn may take",
    "options": "The game's options, as in its new command: mode=battle",
}
_TIMED = [app_commands.Choice(name=words.PACES[p], value=p.value) for p in programmes.USUAL_ROUND]
_SEATINGS = [
    app_commands.Choice(name="fewest repeats", value=Format.FEWEST_REPEATS.value),
    app_commands.Choice(name="Swiss: by the standings", value=Format.SWISS.value),
]


class LeagueSetup(BaseCog):
    def __init__(self, referee: Referee, sender: Sender, games: Mapping[str, GameCog]) -> None:
        super().__init__(referee)
        self._leagues, self._sender, self._games = referee.leagues, sender, games

    def _blank(self, call: Call) -> League:
        where = call.guild_id, _postable(call)
        return league_rules.blank(*where, self.referee.now(), current_language().code)

    async def names(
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
                _("This server has no league. A moderator can start one with `/league new`.")
            )
        found = [each for each in known if each.ends_at > self.referee.now()] or known[:1]
        if named:
            wanted = " ".join(named.casefold().split())
            found = [each for each in known if wanted == each.name.casefold()]
            found = found or [each for each in known if wanted in each.name.casefold()]
        if len(found) == 1:
            return found[0]
        names = listed((f"**{escape(each.name)}**" for each in (found or known)[:10]), "or")
        trouble = _("No league here is called {name}.").format(name=quote(named or ""))
        which = _("Say which with the `league` option: {leagues}.").format(leagues=names)
        raise WordedRefusal(which if found else sentences(trouble, which))

    @app_commands.command(description="Moderators: start a season, with its standings posted here")
    @app_commands.describe(
        **_TERMS,
        **_ROUNDS,
        rounds="Instead of an end: this many rounds, which run themselves once it starts",
        seating="How those rounds are seated (otherwise by fewest repeats)",
    )
    @app_commands.choices(pace=_TIMED, seating=_SEATINGS)
    async def new(
        self,
        interaction: discord.Interaction,
        name: Text,
        ends: Text | None = None,
        starts: Text | None = None,
        games: Text | None = None,
        points: Text | None = None,
        rounds_only: bool | None = None,
        same_opponents: Limit | None = None,
        rounds: app_commands.Range[int, 1, programmes.MOST_ROUNDS] | None = None,
        seating: str = "",
        round_length: Text | None = None,
        size: Size | None = None,
        pace: str = "",
        options: Text | None = None,
    ) -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            typed = Typed(name, ends, starts, games, points, rounds_only, same_opponents)
            if rounds is None:
                league_input.check_by_hand(typed, seating, round_length, size, pace, options)
                blank = self._blank(call)
                await self._settle(call, blank, typed)
                return
            game = league_input.game_of_rounds(typed)
            asked = await self._request(call, game, size, pace, options or "", lobbies=False)
            kind = Format(seating or Format.FEWEST_REPEATS)
            await self._launch(call, typed, kind, asked, round_length, count=rounds)

    @app_commands.command(description="Moderators: start a knockout, which runs itself to a final")
    @app_commands.describe(
        name="The knockout's name",
        game="Its game",
        starts="When sign-up closes and round 1 starts: Friday 8pm, 3 days",
        go_on="How many go on from each table (otherwise 2, or 1 from tables under 4)",
        seeding="Top seeds get byes and short tables, and win ties (otherwise by rating)",
        **_ROUNDS,
    )
    @lists_games
    @app_commands.choices(pace=_TIMED)
    async def knockout(
        self,
        interaction: discord.Interaction,
        name: Text,
        game: str,
        starts: Text,
        size: Size | None = None,
        go_on: app_commands.Range[int, 1, 2] | None = None,
        seeding: Literal["rating", "lot"] = "rating",
        round_length: Text | None = None,
        pace: str = "",
        options: Text | None = None,
    ) -> None:
        async with self.answering(interaction) as call:
            await call.need_moderator(call.guild_id)
            asked = await self._request(call, game, size, pace, options or "", lobbies=False)
            typed = Typed(name, None, starts, None, None, None)
            how = {"places": go_on, "by_rating": seeding == "rating"}
            await self._launch(call, typed, Format.KNOCKOUT, asked, round_length, **how)

    async def _launch(
        self,
        call: Call,
        typed: Typed,
        kind: Format,
        asked: rounds.Request,
        round_length: str | None,
        **how: Any,
    ) -> None:
        league = self._blank(call)
        length, secret = league_input.read_round_length(round_length), self._leagues.new_secret()
        league.programme = await asyncio.to_thread(
            programmes.plan, kind, asked, secret, round_length=length, **how
        )
        league.games = [asked.game]
        await self._settle(call, league, replace(typed, rounds_only=True))

    @app_commands.command(description="Moderators: change a season, move its post, or delete it")
    @app_commands.describe(
        league=WHICH,
        post_here="Post its standings anew, in this channel",
        **{term: line.partition(" (otherwise")[0] for term, line in _TERMS.items()},
    )
    @app_commands.autocomplete(league=names)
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
            season = await self._meant(call, league)
            if here and season.programme:
                await self._thread_home(call)
            await self._settle(call, season, typed, here)

    async def _settle(self, call: Call, old: League, typed: Typed, here: int | None = None) -> None:
        zone = self.reader.profile(call.user_id).rest.zone
        now = datetime.fromtimestamp(self.referee.now(), ZoneInfo(zone))
        amend = partial(league_input.amended, typed=typed, now=now)
        # Read once beforehand: the first date takes too long for the database's one writer.
        await asyncio.to_thread(amend, old)
        league = await self._leagues.settle(call.user_id, old, amend, here)
        text = f"**{escape(league.name)}**\n{league_pages.terms_of(league, now.timestamp())}"
        if league.programme:
            shown = await self.reader.read(Competition.read, league)
            text = f"**{shown.title}**\n{shown.terms()}\n{shown.status()}"
        if typed.starts or typed.ends:
            text += "\n" + _(
                "A date that names no zone is read in {zone}, your time zone in `/settings`."
            ).format(zone=zones.zone_name(zone))
        if not league.programme:
            text += "\n" + _(
                "Its standings keep themselves up to date in {channel}. Once people have signed "
                "up there, `/league round` seats them."
            ).format(channel=f"<#{league.channel_id}>")
        delete = Button(_("Delete this league"), control_id("disband", 0, league.id))
        await self._stored(call, Page(text, rows=[[delete] * bool(old.id)]))

    async def _request(
        self, call: Call, game: str, size: int | None, pace: str, options: str, lobbies: bool
    ) -> rounds.Request:
        channel_id, engine = await self._thread_home(call), engine_for(game)
        server = self.reader.server(call.guild_id)
        lobby.check_game(server, game)
        chosen = league_input.read_options(engine, options)
        counts = rounds.table_sizes(engine, chosen, size)
        terms = Terms(chosen.model_dump(mode="json"), Pace(pace or server.pace))
        pack = await self._games[game].pack_for(call.guild_id)
        size = size or rounds.USUAL_TABLE
        return rounds.Request(game, counts, size, terms, pack, channel_id, at_once=not lobbies)

    async def _thread_home(self, call: Call) -> int:
        """The caller's channel, if rounds can have their threads there."""
        channel = call.interaction.channel
        if not isinstance(channel, discord.TextChannel):
            raise WordedRefusal(
                _("A round's threads need a text channel. Use this command in one.")
            )
        check_here(call, new_thread=True)
        await self.reader.read(lobby.check_channel, call.guild_id, channel.id, None)
        return channel.id

    async def _stored(self, call: Call, answer: Page | str) -> None:
        call.stored = True
        await call.send(answer)


def _postable(call: Call) -> int:
    """The caller's channel, if standings can be kept there."""
    check_here(call)
    return call.interaction.channel_id or 0

"""The way in to leagues: for the people who run and join them, and for their delivery."""

import asyncio
import secrets
from collections.abc import Callable, Container
from dataclasses import replace
from random import Random
from sqlite3 import Connection

from referee.competitions import league_rules, programmes, rounds
from referee.competitions.league_rules import Organiser
from referee.refusals import RefereeRefusal, Why
from storage import leagues
from storage.database import Database
from storage.leagues import Fixture, League, LeaguePost, Upkeep
from storage.models import Profile


class Leagues:
    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        changed: Callable[[], None],
        erasing: Container[int | None] = (),
        new_secret: Callable[[], str] = secrets.token_hex,
    ) -> None:
        """`changed` is called after each commit that may have left something to count or post."""
        self._database, self._now, self._changed = database, now, changed
        self._erasing, self.new_secret = erasing, new_secret

    async def of_server(self, guild_id: int) -> list[League]:
        return await self._database.read(leagues.of_server, guild_id)

    async def get(self, guild_id: int, league_id: int) -> League:
        return await self._database.read(league_rules.existing, guild_id, league_id)

    async def fixtures(self, league: League) -> list[Fixture]:
        return await self._database.read(leagues.fixtures, league.id)

    # Entrants

    async def sign_up(self, guild_id: int, league_id: int, user_id: int, name: str) -> League:
        asked = guild_id, league_id, user_id, name, self._now()
        league = await self._database.write(league_rules.sign_up, *asked)
        self._changed()
        return league

    async def withdraw(self, league: League, user_id: int) -> None:
        await self._database.write(league_rules.withdraw, league, user_id)
        self._changed()

    async def bring_deck(self, league: League, user_id: int, deck: tuple[str, ...]) -> None:
        await self._database.write(programmes.bring_deck, league, user_id, deck)

    # Organisers

    async def settle(
        self, by: int, old: League, amend: Callable[[League], League], here: int | None = None
    ) -> League:
        league = await self._database.write(Organiser(by, self._now()).settle, old, amend, here)
        self._changed()
        return league

    async def unlist(self, by: int, league: League, player_id: int) -> None:
        await self._database.write(Organiser(by, self._now()).unlist, league, player_id)
        self._changed()

    async def disband(self, by: int, league: League) -> LeaguePost | None:
        """Gives the post that is left behind."""
        kept = await self.upkeep(league.id)
        await self._database.write(Organiser(by, self._now()).disband, league)
        return kept.post if kept else None

    async def draw_round(
        self, by: int, league: League, asked: rounds.Request, *, overlap: bool = False
    ) -> tuple[list[Fixture], int]:
        """The round's tables, still to be opened, and how many earlier meetings they repeat."""
        signed_up = await self._database.read(leagues.signed_up, league.id)
        entrants = [each for each in signed_up if each.user_id not in self._erasing]
        if len(entrants) < rounds.FEWEST_PEOPLE:
            raise RefereeRefusal(Why.TOO_FEW_SIGNED_UP, count=len(entrants))
        earlier = await self.fixtures(league)
        fixtures, repeats = await asyncio.to_thread(
            rounds.draw, league.id, entrants, earlier, asked, Random(f"{league.id} {earlier}")
        )
        for fixture in fixtures:
            await asyncio.to_thread(rounds.check_deal, fixture)
        await self._database.write(Organiser(by, self._now()).fix_round, league, fixtures, overlap)
        self._changed()
        return fixtures, repeats

    # What Discord is still owed

    async def due(self, limit: int) -> tuple[list[int], float | None]:
        return await self._database.read(leagues.due, self._now() + 0.01, limit)

    async def upkeep(self, league_id: int) -> Upkeep | None:
        return await self._database.read(leagues.upkeep, league_id)

    async def pending(self, league: League) -> list[Fixture]:
        return await self._database.read(leagues.pending, league.id)

    async def turnout(self, fixture: Fixture) -> list[tuple[Profile, str]]:
        people = await self._database.read(rounds.turnout, fixture)
        return [(each, name) for each, name in people if each.user_id not in self._erasing]

    async def note_thread(self, fixture: Fixture, thread_id: int) -> None:
        fixture.thread_id = thread_id
        await self._database.write(leagues.save_fixture, fixture)

    async def cancel(self, fixture: Fixture, *, undealt: bool = False) -> None:
        given_up = replace(fixture, cancelled=True, undealt=undealt, pack=None)
        await self._database.write(_give_up, given_up)

    async def attended(self, kept: Upkeep, again_at: float | None) -> None:
        await self._database.write(leagues.attended, kept, again_at)

    async def retry_failed(self, guild_id: int, channel_id: int | None) -> None:
        """The bot may have got a way back into a channel, or with None into any of a server's."""
        for league_id in await self._database.read(_failing, guild_id, channel_id):
            await self._database.write(leagues.hasten, league_id)
            self._changed()


def _failing(db: Connection, guild_id: int, channel_id: int | None) -> list[int]:
    failing = (leagues.get(db, guild_id, each) for each in leagues.failing(db, guild_id))
    return [each.id for each in failing if each and channel_id in (None, each.channel_id)]


def _give_up(db: Connection, fixture: Fixture) -> None:
    leagues.save_fixture(db, fixture)
    # A programme must now rule on it.
    leagues.touch(db, fixture.league_id)

"""Changes to a league, each one transaction. An organiser's goes in the moderation log too."""

from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection

from cogs.club import league_terms
from cogs.club.league_terms import Typed
from cogs.table.refusals import Sorry
from cogs.table.text import counted, quote
from referee import rounds, standings
from storage import acts, leagues, players
from storage.acts import Act, Deed
from storage.leagues import Fixture, League

MOST_LEAGUES = 50


def existing(db: Connection, guild_id: int, league_id: int | str) -> League:
    league = leagues.get(db, guild_id, int(league_id))
    if league is None:
        raise Sorry("That league has been deleted, or belongs to another server.")
    return league


def sign_up(
    db: Connection, guild_id: int, league_id: str, user_id: int, name: str, now: float
) -> League:
    league = existing(db, guild_id, league_id)
    if league.ends_at <= now:
        raise Sorry("That season is over.")
    if not leagues.sign_up(db, league.id, players.enrol(db, guild_id, user_id, name)):
        raise Sorry("You are already signed up.")
    if len(leagues.signed_up(db, league.id)) > rounds.MOST_SIGN_UPS:
        raise Sorry(f"This league is full: it has {rounds.MOST_SIGN_UPS} people.")
    leagues.touch(db, league.id)
    return league


def withdraw(db: Connection, league: League, user_id: int) -> None:
    player = players.find(db, league.guild_id, user_id)
    if not (player and leagues.withdraw(db, league.id, player.id)):
        raise Sorry("You are not signed up.")
    leagues.touch(db, league.id)


@dataclass(frozen=True, slots=True)
class Organiser:
    user_id: int
    now: float

    def settle(
        self, db: Connection, old: League, typed: Typed, now: datetime, here: int | None
    ) -> League:
        """Start a league, or change one. With `here`, its standings are posted anew there."""
        if old.id:
            old = existing(db, old.guild_id, old.id)
        league = league_terms.amended(old, typed, now)
        if here:
            league.channel_id, league.edition = here, league.edition + 1
        others = [each for each in leagues.of_server(db, old.guild_id) if each.id != old.id]
        if any(each.name.casefold() == league.name.casefold() for each in others):
            raise Sorry(f"This server already has a league called {quote(league.name)}.")
        if len(others) >= MOST_LEAGUES:
            raise Sorry(
                f"A server keeps {MOST_LEAGUES} leagues. Export an old one, and delete it under "
                "`/league edit`."
            )
        (leagues.save if old.id else leagues.add)(db, league)
        if not old.id or league.reach != old.reach:
            standings.begin_recount(db, league)
        leagues.hasten(db, league.id)
        if league != old:
            self._log(db, Deed.CHANGED_LEAGUE if old.id else Deed.STARTED_LEAGUE, league)
        return league

    def unlist(self, db: Connection, league: League, player_id: int) -> None:
        if leagues.withdraw(db, league.id, player_id):
            leagues.touch(db, league.id)
            self._log(db, Deed.UNLISTED, league, players.get(db, player_id).user_id)

    def fix_round(
        self, db: Connection, league: League, fixtures: list[Fixture], overlap: bool
    ) -> None:
        existing(db, league.guild_id, league.id)
        last = leagues.last_round(db, league.id)
        if last >= fixtures[0].round:
            raise Sorry(f"Round {last} was drawn a moment ago, so nothing was changed.")
        if not overlap and (unfinished := rounds.unfinished(db, league.id)):
            raise Sorry(
                f"Round {last} still has {counted(unfinished, 'unfinished table')}. Wait, or add "
                "`overlap: True` to start the next round beside it."
            )
        for fixture in fixtures:
            leagues.save_fixture(db, fixture)
        leagues.hasten(db, league.id)
        self._log(db, Deed.DREW_ROUND, league)

    def disband(self, db: Connection, league: League) -> None:
        leagues.delete(db, existing(db, league.guild_id, league.id).id)
        self._log(db, Deed.DELETED_LEAGUE, league)

    def _log(self, db: Connection, deed: Deed, league: League, about: int | None = None) -> None:
        act = Act(league.guild_id, self.now, deed, self.user_id, None, about, detail=league.name)
        acts.add(db, act)

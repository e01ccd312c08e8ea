"""What a league allows. Each change is one transaction, and an organiser's is logged."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from sqlite3 import Connection

from referee.competitions import entrants, rounds, standings
from referee.competitions.limits import USUAL_LIMIT
from referee.refusals import RefereeRefusal, Why
from referee.timing import DAY
from storage import leagues, moderation_log, players
from storage.leagues import Fixture, League
from storage.moderation_log import Action, ModerationEntry

MOST_LEAGUES = 50
LONGEST_SEASON = 3 * 366 * DAY
MOST_POINTS = 1000
USUAL_POINTS = [5, 3, 2, 1]


def blank(guild_id: int, channel_id: int, now: float, language: str = "") -> League:
    """A league that is not yet stored, for its organiser's terms to fill."""
    league = League(0, guild_id, channel_id, "", [], now, now, USUAL_POINTS)
    return replace(league, same_opponents=USUAL_LIMIT, announces=True, language=language)


def check_points(points: list[int]) -> None:
    if len(points) > standings.MOST_PLACES:
        raise RefereeRefusal(Why.TOO_MANY_PLACES, limit=standings.MOST_PLACES, count=len(points))
    if not 0 < max(points) <= MOST_POINTS:
        raise RefereeRefusal(Why.POINTS_OUT_OF_RANGE, limit=MOST_POINTS)
    if points != sorted(points, reverse=True):
        raise RefereeRefusal(Why.POINTS_OUT_OF_ORDER, points=points)


def check_terms(league: League) -> None:
    check_points(league.points)
    season = {"starts_at": league.starts_at, "ends_at": league.ends_at}
    if league.ends_at <= league.starts_at:
        raise RefereeRefusal(Why.SEASON_BACKWARDS, **season)
    if league.ends_at - league.starts_at > LONGEST_SEASON:
        raise RefereeRefusal(Why.SEASON_TOO_LONG, **season)


def _fit_programme(old: League, league: League, now: float) -> None:
    """A competition that runs itself stays open until it has a winner."""
    moved = league.starts_at != old.starts_at
    programme = entrants.programme_of(league)
    begun = programme.seeds or programme.ending
    if old.id and (
        replace(league, starts_at=old.starts_at).reach != old.reach or (moved and begun)
    ):
        raise RefereeRefusal(Why.TERMS_FIXED)
    if programme.ending and league.points != old.points:
        raise RefereeRefusal(Why.COMPETITION_OVER)
    if not old.id and league.starts_at <= now:
        raise RefereeRefusal(Why.START_PASSED)
    if moved:
        league.ends_at = league.starts_at + LONGEST_SEASON


def existing(db: Connection, guild_id: int, league_id: int | str) -> League:
    league = leagues.get(db, guild_id, int(league_id))
    if league is None:
        raise RefereeRefusal(Why.NO_SUCH_LEAGUE)
    return league


def sign_up(
    db: Connection, guild_id: int, league_id: int | str, user_id: int, name: str, now: float
) -> League:
    league = existing(db, guild_id, league_id)
    if league.ends_at <= now:
        raise RefereeRefusal(Why.SEASON_OVER)
    player_id = players.enrol(db, guild_id, user_id, name)
    if league.programme:
        entrants.check_entry(db, league, player_id)
    if not leagues.sign_up(db, league.id, player_id):
        raise RefereeRefusal(Why.ALREADY_SIGNED_UP)
    if len(leagues.signed_up(db, league.id)) > rounds.MOST_SIGN_UPS:
        raise RefereeRefusal(Why.LEAGUE_FULL, limit=rounds.MOST_SIGN_UPS)
    leagues.touch(db, league.id)
    return league


def withdraw(db: Connection, league: League, user_id: int) -> None:
    player = players.find(db, league.guild_id, user_id)
    if not (player and leagues.withdraw(db, league.id, player.id)):
        raise RefereeRefusal(Why.NOT_SIGNED_UP)
    leagues.touch(db, league.id)


@dataclass(frozen=True, slots=True)
class Organiser:
    user_id: int
    now: float

    def settle(
        self, db: Connection, old: League, amend: Callable[[League], League], here: int | None
    ) -> League:
        """Start a league, or change one. With `here`, its standings are posted anew there."""
        if old.id:
            old = existing(db, old.guild_id, old.id)
        league = amend(old)
        if league.programme:
            _fit_programme(old, league, self.now)
        check_terms(league)
        if (league.reach, league.points) != (old.reach, old.points):
            league = replace(league, crowned=False)
        if here:
            league = replace(league, channel_id=here, edition=league.edition + 1)
        others = [each for each in leagues.of_server(db, old.guild_id) if each.id != old.id]
        if any(each.name.casefold() == league.name.casefold() for each in others):
            raise RefereeRefusal(Why.LEAGUE_NAME_TAKEN, name=league.name)
        if len(others) >= MOST_LEAGUES:
            raise RefereeRefusal(Why.TOO_MANY_LEAGUES, limit=MOST_LEAGUES)
        action = Action.CHANGED_LEAGUE if old.id else Action.STARTED_LEAGUE
        (leagues.save if old.id else leagues.add)(db, league)
        if action is Action.STARTED_LEAGUE or league.reach != old.reach:
            standings.begin_recount(db, league)
        leagues.hasten(db, league.id)
        if league != old:
            self._log(db, action, league)
        return league

    def unlist(self, db: Connection, league: League, player_id: int) -> None:
        if leagues.withdraw(db, league.id, player_id):
            entrants.bar(db, existing(db, league.guild_id, league.id), player_id, self.now)
            leagues.touch(db, league.id)
            self._log(db, Action.UNLISTED, league, players.get(db, player_id).user_id)

    def fix_round(
        self, db: Connection, league: League, fixtures: list[Fixture], overlap: bool
    ) -> None:
        existing(db, league.guild_id, league.id)
        last = leagues.last_round(db, league.id)
        if last >= fixtures[0].round:
            raise RefereeRefusal(Why.ROUND_JUST_DRAWN, round=last)
        if not overlap and (unfinished := rounds.unfinished(db, league.id)):
            raise RefereeRefusal(Why.ROUND_UNFINISHED, round=last, count=unfinished)
        for fixture in fixtures:
            leagues.save_fixture(db, fixture)
        leagues.hasten(db, league.id)
        self._log(db, Action.DREW_ROUND, league)

    def disband(self, db: Connection, league: League) -> None:
        leagues.delete(db, existing(db, league.guild_id, league.id).id)
        self._log(db, Action.DELETED_LEAGUE, league)

    def _log(
        self, db: Connection, action: Action, league: League, about: int | None = None
    ) -> None:
        who = self.user_id, None, about
        entry = ModerationEntry(league.guild_id, self.now, action, *who, detail=league.name)
        moderation_log.add(db, entry)

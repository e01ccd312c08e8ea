"""A league that is run by hand: what each game earned, and the podium at the season's end."""

from sqlite3 import Connection

import storage.standings
from referee.competitions import bulletins, entrants, standings
from referee.competitions.bulletins import News
from referee.competitions.limits import Limits
from referee.tables.session import Session
from referee.tables.sides import is_rated
from referee.timing import DAY, HOUR
from storage import leagues, listings, results
from storage.leagues import League
from storage.models import Earnings, Table
from storage.results import Part

# For games begun within the season. One with no clock could keep the podium back for ever.
LONGEST_WAIT = 14 * DAY
# So that a last post has room, however many leagues a game belongs to.
MOST_LEAGUES_SHOWN = 3


def table_ended(db: Connection, session: Session) -> None:
    """Runs in the transaction that ends a table, once its result is stored."""
    table = session.table
    seasons = [each for each in leagues.of_server(db, table.guild_id) if _announces(each)]
    played = results.of_table(db, table.id) if seasons else None
    if played is None:
        return
    own = [each for each in seasons if storage.standings.onward(db, each, played.id, 1, played.id)]
    stayed = [each for each in played.placings if each.part is Part.STAYED]
    for league in own[:MOST_LEAGUES_SHOWN]:
        counted, earnings = Limits(db, league).counted(played), Earnings(league.name)
        for placing in stayed:
            stay = session.stay_in(placing.seat)
            if placing.player_id in counted:
                earnings.points[stay] = standings.earned(league, played, placing)
            else:
                earnings.uncounted.append(stay)
        table.earnings.append(earnings)


def _announces(league: League) -> bool:
    return league.announces and league.programme is None


def owes_podium(league: League, now: float) -> bool:
    return _announces(league) and not league.crowned and league.ends_at <= now


def crown(db: Connection, league_id: int, now: float) -> float | None:
    """Announce the podium, or give when to look again."""
    kept = leagues.upkeep(db, league_id)
    if kept is None or not owes_podium(league := kept.league, now):
        return None
    recounting = storage.standings.recount_from(db, league_id) is not None
    if recounting or (now < league.ends_at + LONGEST_WAIT and _still_playing(db, league)):
        return now + HOUR
    league.crowned = True
    leagues.save(db, league)
    if standings.podium(db, league):
        bulletins.tell(db, league, entrants.signed_up(db, league), News.END, now)
        bulletins.announce(db, league, News.END, now)
    return None


def _still_playing(db: Connection, league: League) -> bool:
    opened = (listings.salvage(db, each.id) for each in listings.open_on(db, league.guild_id))
    pending = leagues.pending(db, league.id)
    return bool(pending) or any(_may_count(db, league, table) for table in opened if table)


def _may_count(db: Connection, league: League, table: Table) -> bool:
    if owner := leagues.league_of_table(db, table.id):
        return owner == league.id
    in_season = league.starts_at <= (table.started_at or league.ends_at) < league.ends_at
    its_game = not league.games or table.game in league.games
    return in_season and its_game and not league.rounds_only and is_rated(table)

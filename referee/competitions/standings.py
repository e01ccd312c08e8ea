"""What places are worth in a league, and keeping its count up to date."""

from sqlite3 import Connection

from storage import leagues, results, standings
from storage.leagues import League
from storage.results import Part, Placing, Played
from storage.standings import Standing

MOST_PLACES = 6
# Points are counted in sixtieths, which any number up to six can share exactly.
WHOLE = 60
# Results counted in one transaction.
RESULTS_AT_ONCE = 500


def worth(league: League, place: int, sharing: int) -> int:
    """Those who share a place split the points of the places that they cover."""
    return WHOLE * sum(league.points[place - 1 : place - 1 + sharing]) // sharing


def earned(league: League, played: Played, placing: Placing) -> int:
    counts = placing.part is Part.STAYED and not played.void
    return worth(league, placing.place, placing.sharing) if counts else 0


def figure(sixtieths: int) -> str:
    """`7`, `7.5`, `7.33`."""
    return f"{sixtieths / WHOLE:.2f}".rstrip("0").rstrip(".")


def read(db: Connection, league: League) -> list[Standing]:
    table = {
        (place, sharing): worth(league, place, sharing)
        for sharing in range(1, MOST_PLACES + 1)
        for place in range(1, MOST_PLACES + 2 - sharing)
    }
    return standings.read(db, league.id, table)


def count(db: Connection, played: Played, sign: int = 1) -> None:
    """Add a result to its leagues, or take it away. A recount finds those ahead of it itself."""
    for league in leagues.of_server(db, played.guild_id):
        counted = played.id < _frontier(db, league)
        if counted and standings.tally(db, league, played.id, played.id, sign):
            leagues.touch(db, league.id)


def _frontier(db: Connection, league: League) -> int:
    first = standings.recount_from(db, league.id)
    return results.LAST if first is None else first


def begin_recount(db: Connection, league: League) -> None:
    standings.begin_recount(db, league.id)
    recount_some(db, league.id)


def recount_some(db: Connection, league_id: int) -> None:
    kept, first = leagues.upkeep(db, league_id), standings.recount_from(db, league_id)
    if kept is None or first is None:
        return
    end = standings.result_after(db, kept.league.guild_id, first, RESULTS_AT_ONCE)
    standings.tally(db, kept.league, first, (end or results.LAST) - 1)
    standings.set_recount(db, league_id, end)
    if end is None:
        leagues.touch(db, league_id)

"""What places are worth in a league, and keeping its count up to date."""

from sqlite3 import Connection

from referee.competitions.limits import Limits
from storage import leagues, results, standings
from storage.leagues import League
from storage.results import Part, Placing, Played
from storage.standings import Standing

MOST_PLACES, PODIUM = 6, 3
# Points are counted in sixtieths, which any number up to six can share exactly.
WHOLE = 60
# Results counted in one transaction, and in a league whose limits must be applied to each.
RESULTS_AT_ONCE, JUDGED_AT_ONCE = 500, 25


def worth(league: League, place: int, sharing: int) -> int:
    """Those who share a place split the points of the places that they cover."""
    return WHOLE * sum(league.points[place - 1 : place - 1 + sharing]) // sharing


def earned(league: League, played: Played, placing: Placing) -> int:
    """What a place is worth, if `Limits` lets it count."""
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


def podium(db: Connection, league: League) -> list[tuple[int, int]]:
    """Ranks and players. Nobody stands on it without a point."""
    scorers = (each for each in read(db, league) if each.points)
    return [(each.rank, each.player_id) for each in scorers if each.rank <= PODIUM]


def count(db: Connection, played: Played, sign: int = 1) -> None:
    """Add a result to its leagues, or take it away. A recount finds those ahead of it itself."""
    for league in leagues.of_server(db, played.guild_id):
        frontier, limits = _frontier(db, league), Limits(db, league)
        if played.id >= frontier or not _tally(db, league, played.id, played.id, limits, sign):
            continue
        leagues.touch(db, league.id)
        if sign < 0:
            afterwards = Limits(db, league, without=played.id)
            for later in limits.next_in_line(played) - {played.id}:
                if later < frontier:
                    _tally(db, league, later, later, limits, -1)
                    _tally(db, league, later, later, afterwards, 1)


def _tally(
    db: Connection, league: League, first: int, last: int, limits: Limits, sign: int
) -> bool:
    """Says whether any of the run of results was the league's."""
    if league.same_opponents is None:
        return standings.tally(db, league, first, last, sign)
    games = standings.onward(db, league, first, JUDGED_AT_ONCE, last)
    for played in games:
        standings.tally(db, league, played.id, played.id, sign, limits.counted(played))
    return bool(games)


def _frontier(db: Connection, league: League) -> int:
    first = standings.recount_from(db, league.id)
    return results.LAST if first is None else first


def begin_recount(db: Connection, league: League) -> None:
    standings.begin_recount(db, league.id)
    recount_some(db, league.id)


def _end_of_step(db: Connection, league: League, first: int) -> int | None:
    """Results that are not the league's cost little, so a step may pass over many."""
    end = standings.result_after(db, league.guild_id, first, RESULTS_AT_ONCE)
    own = standings.onward(db, league, first, JUDGED_AT_ONCE + 1, (end or results.LAST) - 1)
    return own[-1].id if len(own) > JUDGED_AT_ONCE else end


def recount_some(db: Connection, league_id: int) -> None:
    kept, first = leagues.upkeep(db, league_id), standings.recount_from(db, league_id)
    if kept is None or first is None:
        return
    league = kept.league
    if league.same_opponents is None:
        end = standings.result_after(db, league.guild_id, first, RESULTS_AT_ONCE)
    else:
        end = _end_of_step(db, league, first)
    _tally(db, league, first, (end or results.LAST) - 1, Limits(db, league), 1)
    standings.set_recount(db, league_id, end)
    if end is None:
        leagues.touch(db, league_id)

"""A league's running count of places, from which its standings are read."""

import json
from collections.abc import Collection, Iterator, Mapping
from sqlite3 import Connection
from typing import NamedTuple

from storage import results
from storage.leagues import League
from storage.results import Played

# The one statement of which results belong to a league. A round's belongs to its own alone.
_BELONGS = """
    results.guild_id = :guild AND results.id BETWEEN :first AND :last AND kind = 'contest'
    AND coalesce(
        (SELECT league_id = :league FROM fixtures WHERE fixtures.table_id = results.table_id),
        NOT :rounds_only AND started_at >= :starts AND started_at < :ends
        AND (:games = '[]' OR results.game IN (SELECT value FROM json_each(:games)))
    )"""


class Standing(NamedTuple):
    rank: int
    player_id: int
    user_id: int
    name: str
    # In the unit of the `worth` that was given.
    points: int
    games: int
    wins: int


def _asking(league: League, first: int, last: int) -> dict[str, object]:
    return {
        "league": league.id,
        "guild": league.guild_id,
        "games": json.dumps(league.games),
        "starts": league.starts_at,
        "ends": league.ends_at,
        "rounds_only": league.rounds_only,
        "first": first,
        "last": last,
    }


def tally(
    db: Connection,
    league: League,
    first: int,
    last: int,
    sign: int = 1,
    only: Collection[int] | None = None,
) -> bool:
    """Add a run of results, for `only` some players or all. Says whether any counted.

    A `sign` of -1 takes them away.
    """
    return bool(
        db.execute(
            "INSERT INTO tallies SELECT :league, player_id, iif(part = 'left', 0, place), sharing,"
            " :sign * count(*) FROM results INDEXED BY results_by_guild"
            " CROSS JOIN placings ON result_id = results.id"
            f" WHERE {_BELONGS} AND NOT results.void AND part != 'substitute'"
            " AND (:all OR player_id IN (SELECT value FROM json_each(:only))) GROUP BY 2, 3, 4"
            " ON CONFLICT DO UPDATE SET games = games + excluded.games",
            _asking(league, first, last)
            | {"sign": sign, "all": only is None, "only": json.dumps([*(only or ())])},
        ).rowcount
    )


def onward(
    db: Connection, league: League, first: int, limit: int, last: int = results.LAST
) -> list[Played]:
    """The league's results in order, void ones included, from the id `first` on."""
    rows = db.execute(
        f"SELECT id FROM results INDEXED BY results_by_guild WHERE {_BELONGS}"
        " ORDER BY id LIMIT :limit",
        _asking(league, first, last) | {"limit": limit},
    )
    return results.load(db, [result_id for (result_id,) in rows])


def meetings(db: Connection, league: League, one: int, other: int) -> Iterator[tuple[int, int]]:
    """The league's results and tables, outside its rounds, in which two players were opposed."""
    return db.execute(
        "SELECT results.id, results.table_id FROM placings AS one INDEXED BY placings_by_player"
        " CROSS JOIN placings AS other ON other.result_id = one.result_id"
        " CROSS JOIN results ON results.id = one.result_id"
        " WHERE one.player_id = :one AND other.player_id = :other AND one.side != other.side"
        f" AND 'substitute' NOT IN (one.part, other.part) AND NOT results.void AND {_BELONGS}"
        " AND NOT EXISTS (SELECT 1 FROM fixtures WHERE fixtures.table_id = results.table_id)"
        " ORDER BY one.result_id",
        _asking(league, 0, results.LAST) | {"one": one, "other": other},
    )


def starters(db: Connection, result_id: int) -> list[tuple[int, int, bool]]:
    """The seat and side of everyone who was dealt in, and whether they left."""
    return db.execute(
        "SELECT seat, side, part = 'left' FROM placings"
        " WHERE result_id = ? AND part != 'substitute'",
        (result_id,),
    ).fetchall()


def read(db: Connection, league_id: int, worth: Mapping[tuple[int, int], int]) -> list[Standing]:
    """Everyone with a game, by points and then wins. `worth` is by place and number sharing it."""
    cases = " ".join(
        f"WHEN {100 * place + sharing:d} THEN {points:d}"
        for (place, sharing), points in worth.items()
    )
    rows = db.execute(
        "SELECT id, user_id, name, points, played, wins FROM ("
        f" SELECT player_id, sum(games * CASE 100 * place + sharing {cases} ELSE 0 END) AS points,"
        " sum(games) AS played, sum(games * (place = 1)) AS wins"
        " FROM tallies WHERE league_id = ? GROUP BY player_id"
        ") CROSS JOIN players ON id = player_id WHERE played AND user_id IS NOT NULL"
        " ORDER BY points DESC, wins DESC, name COLLATE NOCASE, id",
        (league_id,),
    )
    found: list[Standing] = []
    rank, above = 0, None
    for number, (player_id, user_id, name, points, games, wins) in enumerate(rows, 1):
        if (points, wins) != above:
            rank, above = number, (points, wins)
        found.append(Standing(rank, player_id, user_id, name, points, games, wins))
    return found


# Counting again, after the league's games or dates have changed


def begin_recount(db: Connection, league_id: int) -> None:
    db.execute("DELETE FROM tallies WHERE league_id = ?", (league_id,))
    set_recount(db, league_id, 0)


def set_recount(db: Connection, league_id: int, first: int | None) -> None:
    db.execute("UPDATE leagues SET recount_from = ? WHERE id = ?", (first, league_id))


def recount_from(db: Connection, league_id: int) -> int | None:
    row = db.execute("SELECT recount_from FROM leagues WHERE id = ?", (league_id,)).fetchone()
    return row[0] if row else None


def being_recounted(db: Connection, limit: int) -> list[int]:
    rows = db.execute("SELECT id FROM leagues WHERE recount_from IS NOT NULL LIMIT ?", (limit,))
    return [league_id for (league_id,) in rows]


def result_after(db: Connection, guild_id: int, first: int, skip: int) -> int | None:
    """The id of the server's result that comes `skip` results after the id `first`."""
    row = db.execute(
        "SELECT id FROM results WHERE guild_id = ? AND id >= ? ORDER BY id LIMIT 1 OFFSET ?",
        (guild_id, first, skip),
    ).fetchone()
    return row[0] if row else None

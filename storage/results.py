"""How games came out, and for whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from sqlite3 import Connection
from typing import Any, NamedTuple

LAST = 2**62


class GameKind(StrEnum):
    # Played out or conceded, between at least two opposed people. Only these count in a league.
    CONTEST = "contest"
    # A contest that was closed after someone had left it.
    FORFEIT = "forfeit"
    HINTED = "hinted"
    COOPERATIVE = "cooperative"
    AGAINST_COMPUTERS = "against computers"


class Part(StrEnum):
    """The part that a person played in a game."""

    STAYED = "stayed"
    LEFT = "left"
    SUBSTITUTE = "substitute"


@dataclass(slots=True)
class Placing:
    player_id: int
    seat: int
    # The team, or without teams the seat.
    side: int
    part: Part
    # 0 for a substitute. `sharing` counts everyone in that place, this person included.
    place: int
    sharing: int
    out_of: int
    score: int | None
    won: bool
    rated: bool
    mu: float | None = None
    mu_before: float | None = None
    # None, with an empty name, for someone who has had their data deleted.
    user_id: int | None = None
    name: str = ""


@dataclass(slots=True)
class Played:
    """A game that has a result."""

    id: int
    table_id: int
    guild_id: int
    game: str
    kind: GameKind
    side_size: int
    started_at: float
    ended_at: float
    void: bool = False
    placings: list[Placing] = field(default_factory=list)

    def placing_of(self, player_id: int) -> Placing:
        return next(each for each in self.placings if each.player_id == player_id)


class Career(NamedTuple):
    game: str
    games: int
    wins: int
    left: int


class Rivalry(NamedTuple):
    """Two people's games together, from the side of the first."""

    game: str
    ahead: int
    behind: int
    level: int
    together: int


def add(db: Connection, played: Played) -> None:
    """Store a result, and give it its id."""
    (played.id,) = db.execute(
        "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, 0) RETURNING id",
        (
            played.table_id,
            played.guild_id,
            played.game,
            played.kind,
            played.side_size,
            played.started_at,
            played.ended_at,
        ),
    ).fetchone()
    for each in played.placings:
        who = (played.id, each.player_id, played.game, each.seat, each.side, each.part)
        how = (each.place, each.sharing, each.out_of, each.score, each.won, each.rated)
        db.execute(
            "INSERT INTO placings VALUES (?, ?, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
            " NULL, NULL, NULL, NULL)",
            (*who, *how),
        )


def save_outcome(db: Connection, table_id: int, facts: str) -> None:
    db.execute("INSERT INTO outcomes VALUES (?, ?)", (table_id, facts))


def outcome(db: Connection, table_id: int) -> str | None:
    row = db.execute("SELECT facts FROM outcomes WHERE table_id = ?", (table_id,)).fetchone()
    return row[0] if row else None


def void(db: Connection, result_id: int) -> None:
    db.execute("UPDATE results SET void = 1 WHERE id = ?", (result_id,))
    db.execute(
        "UPDATE placings SET void = 1, rated = 0, mu = NULL, sigma = NULL, games = NULL,"
        " mu_before = NULL WHERE result_id = ?",
        (result_id,),
    )


def load(db: Connection, ids: Sequence[int]) -> list[Played]:
    """Results in the order asked for, each with its placings, the best first."""
    marks = ", ".join("?" * len(ids))
    found = {}
    for *head, kind, side_size, started_at, ended_at, voided in db.execute(
        f"SELECT * FROM results WHERE id IN ({marks})", ids
    ):
        row: list[Any] = [*head, GameKind(kind), side_size, started_at, ended_at, bool(voided)]
        found[head[0]] = Played(*row)
    for result_id, player_id, seat, side, part, *rest in db.execute(
        "SELECT result_id, player_id, seat, side, part, place, sharing, out_of, score, won, rated,"
        " mu, mu_before, user_id, name FROM placings JOIN players ON players.id = player_id"
        f" WHERE result_id IN ({marks}) ORDER BY result_id, place = 0, place, seat",
        ids,
    ):
        found[result_id].placings.append(Placing(player_id, seat, side, Part(part), *rest))
    return [found[result_id] for result_id in ids]


def _chosen(db: Connection, query: str, *values: object) -> list[Played]:
    return load(db, [result_id for (result_id,) in db.execute(query, values)])


def of_table(db: Connection, table_id: int) -> Played | None:
    return next(iter(_chosen(db, "SELECT id FROM results WHERE table_id = ?", table_id)), None)


def _of_game(game: str | None) -> tuple[str, tuple[str, ...]]:
    """Written into the query, so that SQLite can choose the index that fits."""
    return ("AND game = ?", (game,)) if game else ("", ())


def onward(db: Connection, guild_id: int, game: str | None, first: int, limit: int) -> list[Played]:
    """A server's results in order, from the id `first` on."""
    only, values = _of_game(game)
    query = f"SELECT id FROM results WHERE guild_id = ? {only} AND id >= ? ORDER BY id LIMIT ?"
    return _chosen(db, query, guild_id, *values, first, limit)


def count_of(db: Connection, player_id: int, game: str | None) -> int:
    only, values = _of_game(game)
    query = f"SELECT count(*) FROM placings WHERE player_id = ? {only}"
    count: int = db.execute(query, (player_id, *values)).fetchone()[0]
    return count


def history(
    db: Connection, player_id: int, game: str | None, skip: int, limit: int
) -> list[Played]:
    """Some of a player's results, the latest first."""
    only, values = _of_game(game)
    theirs = f"SELECT result_id FROM placings WHERE player_id = ? {only} ORDER BY result_id DESC"
    return _chosen(db, f"{theirs} LIMIT ? OFFSET ?", player_id, *values, limit, skip)


def careers(db: Connection, player_id: int) -> list[Career]:
    rows = db.execute(
        "SELECT game, count(*), sum(won), sum(part = 'left') FROM placings"
        " WHERE player_id = ? AND NOT void GROUP BY game",
        (player_id,),
    )
    return list(map(Career._make, rows))


_MEETINGS = (
    "FROM placings AS one INDEXED BY placings_by_game CROSS JOIN placings AS other"
    " ON other.player_id = :other AND other.game = one.game AND other.result_id = one.result_id"
    " WHERE one.player_id = :one AND one.rated AND other.rated"
)


def head_to_head(
    db: Connection, one: int, other: int, limit: int
) -> tuple[list[Rivalry], list[Played]]:
    """Two players' rated games together: counted by game, and the latest few."""
    rows = db.execute(
        "SELECT one.game, sum(one.side != other.side AND one.place < other.place),"
        " sum(one.side != other.side AND one.place > other.place),"
        " sum(one.side != other.side AND one.place = other.place), sum(one.side = other.side)"
        f" {_MEETINGS} GROUP BY one.game",
        {"one": one, "other": other},
    )
    rivalries = list(map(Rivalry._make, rows))
    ids = [
        result_id
        for rivalry in rivalries
        for (result_id,) in db.execute(
            f"SELECT one.result_id {_MEETINGS} AND one.game = :game"
            " ORDER BY one.result_id DESC LIMIT :limit",
            {"one": one, "other": other, "game": rivalry.game, "limit": limit},
        )
    ]
    return rivalries, load(db, sorted(ids, reverse=True)[:limit])


def delete_some(db: Connection, guild_id: int, limit: int) -> int:
    db.execute("DELETE FROM reworks WHERE guild_id = ?", (guild_id,))
    some = "SELECT id FROM results WHERE guild_id = ? LIMIT ?"
    return db.execute(f"DELETE FROM results WHERE id IN ({some})", (guild_id, limit)).rowcount

"""Skill after each rated game, and each server's ladder for each game."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from storage.results import LAST

# A rating that rests on fewer games is provisional, and is listed below the others.
SETTLED_AFTER = 5
_LADDER = "FROM ratings WHERE guild_id = :guild AND game = :game"


class Ladder(NamedTuple):
    guild_id: int
    game: str


class Skill(NamedTuple):
    mu: float
    sigma: float
    games: int


class LadderRow(NamedTuple):
    rank: int
    user_id: int
    name: str
    mu: float
    games: int


def skill_before(db: Connection, player_id: int, game: str, result_id: int = LAST) -> Skill | None:
    rows = db.execute(
        "SELECT mu, sigma, games FROM placings INDEXED BY placings_by_game"
        " WHERE player_id = ? AND game = ? AND result_id < ? AND rated"
        " ORDER BY result_id DESC LIMIT 1",
        (player_id, game, result_id),
    )
    return next(map(Skill._make, rows), None)


def save_skill(db: Connection, result_id: int, player_id: int, before: Skill, after: Skill) -> None:
    db.execute(
        "UPDATE placings SET mu = ?, sigma = ?, games = ?, mu_before = ?"
        " WHERE result_id = ? AND player_id = ?",
        (*after, before.mu, result_id, player_id),
    )


def refresh(db: Connection, ladder: Ladder, player_ids: Iterable[int]) -> None:
    """Put each player on the ladder at their latest skill. The anonymous are left off it."""
    for player_id in player_ids:
        if skill := skill_before(db, player_id, ladder.game):
            db.execute(
                "INSERT INTO ratings SELECT ?, ?, id, ?, ? FROM players"
                " WHERE id = ? AND user_id IS NOT NULL"
                " ON CONFLICT DO UPDATE SET mu = excluded.mu, games = excluded.games",
                (*ladder, skill.mu, skill.games, player_id),
            )
        else:
            db.execute(
                "DELETE FROM ratings WHERE guild_id = ? AND game = ? AND player_id = ?",
                (*ladder, player_id),
            )


def count(db: Connection, ladder: Ladder) -> int:
    asked = {"guild": ladder.guild_id, "game": ladder.game}
    ladder_rows: int = db.execute(f"SELECT count(*) {_LADDER}", asked).fetchone()[0]
    return ladder_rows


def ladder_rows(db: Connection, ladder: Ladder, skip: int, limit: int) -> list[LadderRow]:
    rows = db.execute(
        f"SELECT player_id {_LADDER} ORDER BY games < {SETTLED_AFTER}, mu DESC, player_id"
        " LIMIT :limit OFFSET :skip",
        {"guild": ladder.guild_id, "game": ladder.game, "limit": limit, "skip": skip},
    )
    ranked = (_row(db, ladder, player_id, rank) for rank, (player_id,) in enumerate(rows, skip + 1))
    return [row for row in ranked if row]


def row_of(db: Connection, ladder: Ladder, player_id: int) -> LadderRow | None:
    found = _row(db, ladder, player_id, 0)
    if found is None:
        return None
    (above,) = db.execute(
        f"SELECT count(*) {_LADDER}"
        f" AND (games < {SETTLED_AFTER}, -mu, player_id) < (:provisional, -:mu, :player)",
        {
            "guild": ladder.guild_id,
            "game": ladder.game,
            "provisional": found.games < SETTLED_AFTER,
            "mu": found.mu,
            "player": player_id,
        },
    ).fetchone()
    return found._replace(rank=above + 1)


def _row(db: Connection, ladder: Ladder, player_id: int, rank: int) -> LadderRow | None:
    row = db.execute(
        "SELECT user_id, name, mu, games FROM ratings JOIN players ON players.id = player_id"
        " WHERE ratings.guild_id = ? AND game = ? AND player_id = ?",
        (*ladder, player_id),
    ).fetchone()
    return LadderRow(rank, *row) if row else None


# Working a ladder out again


def rework_from(db: Connection, ladder: Ladder) -> int | None:
    query = "SELECT from_result FROM reworks WHERE guild_id = ? AND game = ?"
    row = db.execute(query, ladder).fetchone()
    return row[0] if row else None


def set_rework(db: Connection, ladder: Ladder, from_result: int | None) -> None:
    if from_result is None:
        db.execute("DELETE FROM reworks WHERE guild_id = ? AND game = ?", ladder)
    else:
        db.execute("REPLACE INTO reworks VALUES (?, ?, ?)", (*ladder, from_result))


def rework_all(db: Connection) -> None:
    db.execute("REPLACE INTO reworks SELECT guild_id, game, min(id) FROM results GROUP BY 1, 2")


def being_reworked(db: Connection, limit: int) -> list[Ladder]:
    rows = db.execute("SELECT guild_id, game FROM reworks LIMIT ?", (limit,))
    return list(map(Ladder._make, rows))

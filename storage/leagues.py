"""Leagues: their terms, sign-ups, rounds, and the post that shows them."""

import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple

from storage.models import Clock, Terms, dump, load
from storage.players import Player


class Format(StrEnum):
    FEWEST_REPEATS = "fewest_repeats"
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Ending(StrEnum):
    WON = "won"
    TOO_FEW = "too_few"
    NO_WINNER = "no_winner"


class Ruling(StrEnum):
    """How a table of a programme was settled."""

    PLAYED = "played"
    WALKOVER = "walkover"
    DECIDED = "decided"
    # It had no result twice.
    LAPSED = "lapsed"
    REPLAYED = "replayed"


@dataclass(slots=True)
class Programme:
    """What makes a league run itself, from `League.starts_at` on. People are players' ids."""

    format: Format
    game: str
    terms: Terms
    counts: tuple[int, ...]
    size: int
    round_length: float
    # A knockout's is worked out at each draw.
    rounds: int = 0
    # How many go on from each table of a knockout.
    places: int = 0
    by_rating: bool = False
    # The seed of every lot that it draws.
    secret: str = ""
    decks: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # The entrants, top seed first, once sign-up has closed. Later sign-ups are reserves.
    seeds: list[int] = field(default_factory=list)
    # Those who may not come back, beside a knockout's losers.
    barred: list[int] = field(default_factory=list)
    # Which reserve took whose place in a knockout.
    successors: dict[int, int] = field(default_factory=dict)
    # Those whom an organiser wants together in the next round.
    chosen: list[list[int]] = field(default_factory=list)
    round: int = 0
    # The last round whose results the channel is owed or has had.
    reported: int = 0
    clock: Clock | None = None
    paused: bool = False
    ending: Ending | None = None
    # Ranks and players.
    podium: list[tuple[int, int]] = field(default_factory=list)

    @property
    def knockout(self) -> bool:
        return self.format is Format.KNOCKOUT


@dataclass(slots=True)
class League:
    id: int
    guild_id: int
    # Where its standings are posted.
    channel_id: int
    name: str
    # Empty for every game.
    games: list[str]
    starts_at: float
    ends_at: float
    # For first place, second place and so on.
    points: list[int]
    rounds_only: bool = False
    # Raised when the standings are to be posted anew.
    edition: int = 0
    # How many games count against the same opponents. With None, every game counts.
    same_opponents: int | None = None
    programme: Programme | None = None
    # For one run by hand: whether it tells of points and a podium, which 0.1.0's do not, and
    # whether the channel is owed that podium or has had it.
    announces: bool = False
    crowned: bool = False
    # That of whoever set it up.
    language: str = ""

    @property
    def decided(self) -> bool:
        return bool(self.programme.ending) if self.programme else self.crowned

    @property
    def reach(self) -> tuple[object, ...]:
        """All that decides which results count."""
        return self.games, self.starts_at, self.ends_at, self.rounds_only, self.same_opponents


@dataclass(slots=True)
class LeaguePost:
    """Where the standings are, what they last showed, and how sending them has gone."""

    channel_id: int | None = None
    message_id: int | None = None
    edition: int = 0
    showing: str = ""
    nonce: str = field(default_factory=lambda: secrets.token_hex(10))
    attempts: int = 0
    # A programme is attended to sooner, and leaves a failing Discord alone until then.
    retry_at: float = 0.0


@dataclass(slots=True)
class Fixture:
    """One table of a round."""

    league_id: int
    round: int
    number: int
    game: str
    player_ids: list[int]
    # Computers take those that the players do not.
    seats: int
    terms: Terms
    # The channel that its thread is started in.
    channel_id: int
    pack: str | None = None
    thread_id: int | None = None
    table_id: int | None = None
    # It was given up: its channel is gone, or too few of its players are left.
    cancelled: bool = False
    # It was given up because its game could not be dealt.
    undealt: bool = False
    # A round's byes are kept with its first table. The rest is for a programme.
    byes: list[int] = field(default_factory=list)
    places: int = 0
    replay_of: int | None = None
    ruling: Ruling | None = None
    # Those who saw it out, the best first, and those of them who go on.
    ranking: list[int] = field(default_factory=list)
    through: list[int] = field(default_factory=list)
    # It has no result, and waits until then for an organiser.
    in_doubt_until: float | None = None
    # The places that an organiser gave at a league's table, and how many share each.
    awarded: dict[int, tuple[int, int]] = field(default_factory=dict)

    @property
    def pending(self) -> bool:
        return self.table_id is None and not self.cancelled


class Upkeep(NamedTuple):
    league: League
    post: LeaguePost
    stamp: int


def add(db: Connection, league: League) -> None:
    """Store a new league, and give it its id."""
    (league.id,) = db.execute(
        "INSERT INTO leagues (guild_id, facts, post) VALUES (?, '', ?) RETURNING id",
        (league.guild_id, dump(LeaguePost())),
    ).fetchone()
    save(db, league)


def save(db: Connection, league: League) -> None:
    db.execute("UPDATE leagues SET facts = ? WHERE id = ?", (dump(league), league.id))


def get(db: Connection, guild_id: int, league_id: int) -> League | None:
    query = "SELECT facts FROM leagues WHERE id = ? AND guild_id = ?"
    row = db.execute(query, (league_id, guild_id)).fetchone()
    return load(League, row[0]) if row else None


def of_server(db: Connection, guild_id: int) -> list[League]:
    """The newest first."""
    rows = db.execute("SELECT facts FROM leagues WHERE guild_id = ? ORDER BY id DESC", (guild_id,))
    return [load(League, facts) for (facts,) in rows]


def delete(db: Connection, league_id: int) -> None:
    db.execute("DELETE FROM leagues WHERE id = ?", (league_id,))


# What Discord is still owed

# A programme has rounds to start, whatever becomes of its post.
_WAITS = "json_extract(post, '$.attempts') AND json_extract(facts, '$.programme') IS NULL"


def touch(db: Connection, league_id: int) -> None:
    """Note that the post is behind. One that is failing keeps to its time for the next try."""
    query = f"UPDATE leagues SET stamp = stamp + 1, due_at = iif({_WAITS}, due_at, 0) WHERE id = ?"
    db.execute(query, (league_id,))


def hasten(db: Connection, league_id: int) -> None:
    db.execute(
        "UPDATE leagues SET stamp = stamp + 1, due_at = 0, post = json_remove(post, '$.retry_at')"
        " WHERE id = ?",
        (league_id,),
    )


def failing(db: Connection, guild_id: int) -> list[int]:
    query = "SELECT id FROM leagues WHERE guild_id = ? AND json_extract(post, '$.attempts')"
    return [league_id for (league_id,) in db.execute(query, (guild_id,))]


def due(db: Connection, now: float, limit: int) -> tuple[list[int], float | None]:
    rows = db.execute(
        "SELECT id FROM leagues WHERE due_at <= ? ORDER BY due_at LIMIT ?", (now, limit)
    ).fetchall()
    (later,) = db.execute("SELECT min(due_at) FROM leagues WHERE due_at > ?", (now,)).fetchone()
    return [league_id for (league_id,) in rows], later


def upkeep(db: Connection, league_id: int) -> Upkeep | None:
    row = db.execute("SELECT facts, post, stamp FROM leagues WHERE id = ?", (league_id,)).fetchone()
    return Upkeep(load(League, row[0]), load(LeaguePost, row[1]), row[2]) if row else None


def attended(db: Connection, kept: Upkeep, again_at: float | None) -> None:
    """Store the post. A league that has changed meanwhile stays due, unless it is failing."""
    waits = bool(kept.post.attempts) and not kept.league.programme
    db.execute(
        "UPDATE leagues SET post = ?, due_at = iif(stamp = ? OR ?, ?, 0) WHERE id = ?",
        (dump(kept.post), kept.stamp, waits, again_at, kept.league.id),
    )


# Sign-ups


def sign_up(db: Connection, league_id: int, player_id: int) -> bool:
    query = "INSERT OR IGNORE INTO sign_ups VALUES (?, ?)"
    return bool(db.execute(query, (league_id, player_id)).rowcount)


def forget_deck(db: Connection, league_id: int, player_id: int) -> None:
    query = "UPDATE leagues SET facts = json_remove(facts, ?) WHERE id = ? AND json_valid(facts)"
    db.execute(query, (f'$.programme.decks."{player_id}"', league_id))


def withdraw(db: Connection, league_id: int, player_id: int) -> bool:
    forget_deck(db, league_id, player_id)
    query = "DELETE FROM sign_ups WHERE league_id = ? AND player_id = ?"
    return bool(db.execute(query, (league_id, player_id)).rowcount)


def signed_up(db: Connection, league_id: int) -> list[Player]:
    rows = db.execute(
        "SELECT id, user_id, name FROM sign_ups JOIN players ON id = player_id"
        " WHERE league_id = ? ORDER BY id",
        (league_id,),
    )
    return list(map(Player._make, rows))


def joined_by(db: Connection, player_id: int) -> set[int]:
    rows = db.execute("SELECT league_id FROM sign_ups WHERE player_id = ?", (player_id,))
    return {league_id for (league_id,) in rows}


# Rounds


def save_fixture(db: Connection, fixture: Fixture) -> None:
    """Nothing is stored if its league has been deleted meanwhile."""
    db.execute(
        "REPLACE INTO fixtures SELECT id, ?, ?, ?, ? FROM leagues WHERE id = ?",
        (fixture.round, fixture.number, fixture.table_id, dump(fixture), fixture.league_id),
    )


def fixtures(db: Connection, league_id: int, first_round: int = 1) -> list[Fixture]:
    rows = db.execute(
        "SELECT facts FROM fixtures WHERE league_id = ? AND round >= ? ORDER BY round, number",
        (league_id, first_round),
    )
    return [load(Fixture, facts) for (facts,) in rows]


def pending(db: Connection, league_id: int) -> list[Fixture]:
    rows = db.execute(
        "SELECT facts FROM fixtures WHERE league_id = ? AND table_id IS NULL"
        " ORDER BY round, number",
        (league_id,),
    )
    return [fixture for (facts,) in rows if (fixture := load(Fixture, facts)).pending]


def with_tables_to_open(db: Connection) -> list[int]:
    rows = db.execute("SELECT DISTINCT league_id FROM fixtures WHERE table_id IS NULL")
    return [league_id for (league_id,) in rows]


def last_round(db: Connection, league_id: int) -> int:
    query = "SELECT coalesce(max(round), 0) FROM fixtures WHERE league_id = ?"
    number: int = db.execute(query, (league_id,)).fetchone()[0]
    return number


def league_of_table(db: Connection, table_id: int) -> int | None:
    row = db.execute("SELECT league_id FROM fixtures WHERE table_id = ?", (table_id,)).fetchone()
    return row[0] if row else None


def award(db: Connection, league_id: int, player_id: int, place: int, sharing: int) -> None:
    """Count a place that no result gave. A programme is never counted again once it has begun."""
    db.execute(
        "INSERT INTO tallies VALUES (?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET games = games + 1",
        (league_id, player_id, place, sharing),
    )


def at_table(db: Connection, table_id: int) -> Fixture | None:
    row = db.execute("SELECT facts FROM fixtures WHERE table_id = ?", (table_id,)).fetchone()
    return load(Fixture, row[0]) if row else None

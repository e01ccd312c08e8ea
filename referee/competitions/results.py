"""Keeping, voiding and forgetting results, with the ratings and standings that rest on them."""

from datetime import UTC, datetime
from functools import partial
from sqlite3 import Connection
from typing import Any

import storage.ratings
from engines.registry import is_available
from referee.competitions import placings, ratings, standings
from referee.refusals import RefereeRefusal, Why
from referee.tables.session import Session
from referee.tables.sides import sides_of
from storage import leagues, models, players, results, tables
from storage.models import NO_SERVER, Phase
from storage.ratings import Ladder
from storage.results import Played

DELETED_AT_ONCE = 100
_EXPORTED_AT_ONCE = 500


def record(db: Connection, session: Session) -> None:
    """Runs in the transaction that ends a table."""
    table = session.table
    if league_id := leagues.league_of_table(db, table.id):
        leagues.touch(db, league_id)
    if table.started_at is None or not is_available(table.game):
        return
    engine = session.engine
    result = engine.result(session.state) if table.phase is Phase.FINISHED else None
    sides = sides_of(engine, session.options, len(table.seats))
    judged = placings.judge(table, result, sides)
    if judged is None:
        return
    kind, placed = judged
    for placing in placed:
        placing.player_id = players.enrol(db, table.guild_id, placing.user_id, placing.name)
    size, span = sides.count(0), (table.started_at, session.now)
    played = Played(0, table.id, table.guild_id, table.game, kind, size, *span)
    played.placings = placed
    # A league's limits read from the table how far the game had got.
    tables.save(db, table)
    keep(db, played)
    if result:
        results.save_outcome(db, table.id, models.dump(result))
    for placing in placed:
        if change := ratings.shown_change(placing):
            stay = [each for each in table.stays if each.user_id == placing.user_id][-1]
            stay.rating = change


def keep(db: Connection, played: Played) -> None:
    results.add(db, played)
    ratings.apply(db, [played])
    standings.count(db, played)


def void(session: Session) -> None:
    """For `Referee.change`. Refused unless the table has a result that still stands."""
    for stay in session.table.stays:
        stay.rating = None
    session.board_behind = True
    session.writes.append(partial(strike, table_id=session.table.id))


def strike(db: Connection, table_id: int) -> None:
    played = results.of_table(db, table_id)
    if played is None:
        raise RefereeRefusal(Why.NO_RESULT)
    if played.void:
        raise RefereeRefusal(Why.ALREADY_VOID)
    standings.count(db, played, -1)
    results.void(db, played.id)
    if rated := [placing.player_id for placing in played.placings if placing.rated]:
        ladder = Ladder(played.guild_id, played.game)
        storage.ratings.refresh(db, ladder, rated)
        ratings.begin_rework(db, ladder, played.id)


def data_of(db: Connection, user_id: int) -> list[dict[str, Any]]:
    """All that results and leagues hold about a person, by server, ready for JSON."""
    found = []
    for guild_id, player in players.by_server(db, user_id).items():
        games: list[dict[str, Any]] = []
        while some := results.history(db, player.id, None, len(games), _EXPORTED_AT_ONCE):
            games += [_own_part(played, player.id) for played in some]
        skills = {
            career.game: storage.ratings.skill_before(db, player.id, career.game)
            for career in results.careers(db, player.id)
        }
        found.append(
            {
                "server": None if guild_id == NO_SERVER else str(guild_id),
                "name": player.name,
                "ratings": {game: ratings.shown(s.mu) for game, s in skills.items() if s},
                "leagues": _own_leagues(db, guild_id, player.id),
                "results": games,
            }
        )
    return found


def _own_part(played: Played, player_id: int) -> dict[str, Any]:
    placing = played.placing_of(player_id)
    return {
        "table": played.table_id,
        "game": played.game,
        "ended": datetime.fromtimestamp(played.ended_at, UTC).isoformat(timespec="seconds"),
        "kind": played.kind,
        "void": played.void,
        "part": placing.part,
        "place": placing.place or None,
        "score": placing.score,
        "rating_after": None if placing.mu is None else ratings.shown(placing.mu),
    }


def _own_leagues(db: Connection, guild_id: int, player_id: int) -> list[dict[str, Any]]:
    joined, found = leagues.joined_by(db, player_id), []
    for league in leagues.of_server(db, guild_id):
        own = [each for each in standings.read(db, league) if each.player_id == player_id]
        if own or league.id in joined:
            points = sum(each.points for each in own) / standings.WHOLE
            found.append({"name": league.name, "signed_up": league.id in joined, "points": points})
            if league.programme and (deck := league.programme.decks.get(player_id)):
                found[-1]["deck"] = deck
    return found


def anonymise(db: Connection, user_id: int) -> None:
    """The person leaves every ladder and league. Nobody else's rating or points change."""
    for guild_id, player in players.by_server(db, user_id).items():
        players.anonymise(db, player.id)
        for league in leagues.of_server(db, guild_id):
            leagues.forget_deck(db, league.id, player.id)
            leagues.touch(db, league.id)


def delete_some(db: Connection, guild_id: int) -> bool:
    """One short step of deleting a server's results and leagues. Says whether all are gone."""
    for league in leagues.of_server(db, guild_id)[:1]:
        leagues.delete(db, league.id)
        return False
    return not (
        results.delete_some(db, guild_id, DELETED_AT_ONCE)
        or players.delete_some(db, guild_id, DELETED_AT_ONCE)
    )

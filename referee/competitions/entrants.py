"""Who is in a programme, who is out, and who is a reserve."""

from sqlite3 import Connection

from referee.competitions import bulletins
from referee.competitions.bulletins import News
from referee.refusals import RefereeRefusal, Why
from storage import leagues
from storage.leagues import League, Programme


def programme_of(league: League) -> Programme:
    assert league.programme
    return league.programme


def check_entry(db: Connection, league: League, player_id: int) -> None:
    programme = programme_of(league)
    if programme.ending:
        raise RefereeRefusal(Why.COMPETITION_OVER)
    once_only = programme.barred + (programme.seeds if programme.knockout else [])
    if player_id in once_only and player_id not in still_in(db, league):
        raise RefereeRefusal(Why.STAYS_OUT)


def unbeaten(db: Connection, league: League) -> list[int]:
    """The seeds who have not been put out, though they may have withdrawn."""
    programme = programme_of(league)
    out = set(programme.barred)
    for fixture in leagues.fixtures(db, league.id) if programme.knockout else ():
        if fixture.ruling:
            out |= set(fixture.player_ids) - set(fixture.through)
    return [each for each in programme.seeds if each not in out]


def signed_up(db: Connection, league: League) -> list[int]:
    return [each.id for each in leagues.signed_up(db, league.id)]


def still_in(db: Connection, league: League) -> list[int]:
    """The top seed first. Until sign-up closes, everyone who has signed up."""
    present = signed_up(db, league)
    if not programme_of(league).seeds:
        return present
    return [each for each in unbeaten(db, league) if each in present]


def reserves(db: Connection, league: League) -> list[int]:
    seeds = programme_of(league).seeds
    return [each for each in signed_up(db, league) if seeds and each not in seeds]


def withdraw_from_all(db: Connection, player_id: int) -> None:
    for league_id in leagues.joined_by(db, player_id):
        leagues.withdraw(db, league_id, player_id)
        leagues.touch(db, league_id)


def bar(db: Connection, league: League, player_id: int, now: float) -> None:
    """An organiser has withdrawn them, which they cannot undo by signing up again."""
    programme = league.programme
    if programme and not programme.ending and player_id in unbeaten(db, league):
        if not programme.knockout:
            programme.barred.append(player_id)
            leagues.save(db, league)
        bulletins.tell(db, league, [player_id], News.WITHDRAWN, now)

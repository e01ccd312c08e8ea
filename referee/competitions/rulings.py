"""Settling a programme's table: by its game, or for want of one. See docs/organisers.md."""

from dataclasses import replace
from sqlite3 import Connection

from engines.result import Result
from referee.competitions import bulletins, entrants, knockout, rounds, seating, standings
from referee.competitions.bulletins import News
from referee.competitions.entrants import programme_of
from referee.tables.session import Session
from referee.timing import DAY
from storage import decks, leagues, listings, models, players, results
from storage.leagues import Fixture, League, Ruling
from storage.models import Cause, Clock, Table
from storage.results import GameKind, Part, Played

# How long a table with no result waits for an organiser, unless the round is shorter.
ORGANISERS_TIME = DAY


def table_ended(db: Connection, session: Session) -> None:
    """Runs in the transaction that ends a table, once its result is stored."""
    table, stake = session.table, session.table.stake
    fixture = leagues.at_table(db, table.id) if stake else None
    if fixture is None:
        # Any competition that it belonged to has been deleted.
        table.stake = None
    if not (stake and fixture) or fixture.ruling:
        return
    league = leagues.get(db, table.guild_id, fixture.league_id)
    assert league
    programme, played = programme_of(league), results.of_table(db, table.id)
    outcome = results.outcome(db, table.id)
    result = models.load(Result, outcome) if outcome else None
    seats = _seats_seen_out(db, table, fixture, played)
    places = {each: result.places[seat] if result else 1 for each, seat in seats.items()}
    fixture.ranking = knockout.rank(places, programme.seeds)
    left = contenders(db, league, fixture)
    # A team that wins by resignation leaves enough people for a game, and has had its points.
    if not result and table.closed is not Cause.CONCEDED and worth_playing(fixture, left):
        doubt(db, league, fixture, session.now)
        return
    settle(db, league, fixture, Ruling.PLAYED if result else Ruling.WALKOVER, left, session.now)
    stake.settled = True
    stake.through = [session.stay_in(seats[each]) for each in fixture.through]
    at_the_cut = [places[each] for each in left[fixture.places - 1 : fixture.places + 1]]
    stake.by_seed = programme.knockout and len(at_the_cut) == 2 and len(set(at_the_cut)) == 1
    if played and not programme.knockout:
        stake.points = {
            session.stay_in(each.seat): standings.earned(league, played, each)
            for each in played.placings
            if each.part is Part.STAYED and played.kind is GameKind.CONTEST
        }
        _drop_the_vanished(db, league, table, fixture, session.now)


def _seats_seen_out(
    db: Connection, table: Table, fixture: Fixture, played: Played | None
) -> dict[int, int]:
    """The seat of each entrant who did not leave the game."""
    gone = {each.player_id for each in played.placings if each.part is Part.LEFT} if played else ()
    found = {}
    for player_id in fixture.player_ids:
        seat = table.seat_of(players.get(db, player_id).user_id or 0)
        if seat is not None and not table.seats[seat].forsaken and player_id not in gone:
            found[player_id] = seat
    return found if table.stays else {}


def _drop_the_vanished(
    db: Connection, league: League, table: Table, fixture: Fixture, now: float
) -> None:
    """Or every later table of theirs would wait for two clocks to run out."""
    programme = programme_of(league)
    for seat in table.seats if fixture.round < programme.rounds else ():
        player = players.find(db, league.guild_id, seat.user_id or 0)
        if seat.forsaken and player and leagues.withdraw(db, league.id, player.id):
            bulletins.tell(db, league, [player.id], News.DROPPED, now)


def contenders(db: Connection, league: League, fixture: Fixture) -> list[int]:
    present = entrants.signed_up(db, league)
    return [each for each in fixture.ranking if each in present]


def worth_playing(fixture: Fixture, left: list[int]) -> bool:
    return len(left) >= max(rounds.FEWEST_PEOPLE, fixture.places + 1)


def settle(
    db: Connection, league: League, fixture: Fixture, ruling: Ruling, order: list[int], now: float
) -> None:
    """The first of `order` go on. A walkover on a void game is settled again at every step."""
    told = fixture.through
    fixture.ruling, fixture.in_doubt_until = ruling, None
    fixture.through = order[: fixture.places]
    fixture.ranking = order + [each for each in fixture.ranking if each not in order]
    leagues.save_fixture(db, fixture)
    programme = programme_of(league)
    # The finalists hear of the end instead.
    if programme.knockout and fixture.round < programme.rounds:
        present = entrants.signed_up(db, league)
        out = [
            each for each in fixture.player_ids if each in present and each not in fixture.through
        ]
        going_on = [each for each in fixture.through if each not in told]
        bulletins.tell(db, league, going_on, News.GOES_ON, now, round=fixture.round + 1)
        bulletins.tell(db, league, out, News.OUT, now, round=fixture.round)


def doubt(db: Connection, league: League, fixture: Fixture, now: float) -> None:
    wait = min(ORGANISERS_TIME, programme_of(league).round_length)
    fixture.ruling, fixture.through, fixture.in_doubt_until = None, [], now + wait
    leagues.save_fixture(db, fixture)
    bulletins.announce(db, league, News.IN_DOUBT, now, round=fixture.round, table=fixture.number)


def is_void(db: Connection, fixture: Fixture) -> bool:
    """Whether it stands on a game that has since been voided."""
    by_its_game = fixture.ruling in (Ruling.PLAYED, Ruling.WALKOVER)
    played = results.of_table(db, fixture.table_id) if by_its_game and fixture.table_id else None
    return bool(played and played.void)


def start_over(league: League, fixture: Fixture) -> None:
    """Nothing that happened at the table counts, not even leaving it."""
    programme = programme_of(league)
    # A reserve who took a winner's place must now play for it.
    fixture.player_ids = [programme.successors.get(each, each) for each in fixture.player_ids]
    fixture.ranking = knockout.rank(dict.fromkeys(fixture.player_ids, 1), programme.seeds)


def review(db: Connection, league: League, fixture: Fixture, now: float) -> None:
    """Move on a table that no game is going to settle."""
    if fixture.in_doubt_until is None:
        voided = fixture.round > programme_of(league).reported and is_void(db, fixture)
        if not (voided or _came_to_nothing(db, fixture)):
            return
        start_over(league, fixture)
    left = contenders(db, league, fixture)
    if not worth_playing(fixture, left):
        settle(db, league, fixture, Ruling.WALKOVER, left, now)
    elif fixture.in_doubt_until is None:
        doubt(db, league, fixture, now)
    elif fixture.in_doubt_until <= now and fixture.replay_of:
        settle(db, league, fixture, Ruling.LAPSED, left, now)
    elif fixture.in_doubt_until <= now:
        replay(db, league, fixture, left, now)


def _came_to_nothing(db: Connection, fixture: Fixture) -> bool:
    if fixture.ruling or fixture.pending:
        return False
    table = listings.salvage(db, fixture.table_id) if fixture.table_id else None
    return table is None or not table.open


def replay(db: Connection, league: League, fixture: Fixture, left: list[int], now: float) -> None:
    """A new table in the same round, whose clock starts again. The caller saves `league`."""
    programme = programme_of(league)
    same_round = [each for each in leagues.fixtures(db, league.id) if each.round == fixture.round]
    people = [each for each in fixture.player_ids if each in left]
    again = new_fixture(db, league, fixture.round, same_round[-1].number + 1, people)
    leagues.save_fixture(db, replace(again, places=fixture.places, replay_of=fixture.number))
    fixture.ruling, fixture.through, fixture.in_doubt_until = Ruling.REPLAYED, people, None
    leagues.save_fixture(db, fixture)
    programme.clock = Clock(programme.round_length, now, now + programme.round_length)


def new_fixture(
    db: Connection, league: League, round_number: int, number: int, people: list[int]
) -> Fixture:
    programme = programme_of(league)
    seats = seating.seats_for(len(people), programme.counts)
    terms = replace(programme.terms, start_at=seats)
    pack = decks.server_pack(db, league.guild_id, programme.game)
    where = league.id, round_number, number, programme.game
    return Fixture(*where, people, seats, terms, league.channel_id, pack)

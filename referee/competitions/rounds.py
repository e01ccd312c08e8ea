"""A league's rounds: drawing the tables, and seating each."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from sqlite3 import Connection

from engines.contract import AnyEngine, Options
from engines.registry import engine_for, game_names
from referee.competitions import seating
from referee.refusals import RefereeRefusal, Why
from referee.tables import lobby
from referee.tables.session import Session
from storage import leagues, listings, players, preferences
from storage.leagues import Fixture, League
from storage.models import Profile, Terms
from storage.outbox import JobKind
from storage.players import Player

FEWEST_PEOPLE, MOST_SIGN_UPS = 2, 120
USUAL_TABLE = 4


@dataclass(frozen=True, slots=True)
class Request:
    """What an organiser asks of a round."""

    game: str
    counts: tuple[int, ...]
    size: int
    terms: Terms
    pack: str | None
    channel_id: int
    # Otherwise each table is a lobby, for its players to bring decks and to start.
    at_once: bool


def game_of_round(league: League, game: str, now: float) -> str:
    """The game of a round that may be played now. A league of one game need not name it."""
    if league.programme:
        raise RefereeRefusal(Why.RUNS_ITSELF)
    if now < league.starts_at:
        raise RefereeRefusal(Why.ROUND_BEFORE_SEASON, starts_at=league.starts_at)
    if now >= league.ends_at:
        raise RefereeRefusal(Why.ROUND_AFTER_SEASON)
    allowed = league.games or game_names()
    game = game or (allowed[0] if len(allowed) == 1 else "")
    if game not in allowed:
        raise RefereeRefusal(Why.GAME_NOT_IN_LEAGUE, games=allowed)
    return game


def table_sizes(engine: AnyEngine, options: Options, wanted: int | None = None) -> tuple[int, ...]:
    """The sizes that a round's tables may have, if these options and that size suit a round."""
    if engine.cooperative(options):
        raise RefereeRefusal(Why.COOPERATIVE_ROUND)
    counts = engine.player_counts(options)
    if wanted and wanted not in counts:
        raise RefereeRefusal(Why.TABLE_SIZE, counts=counts)
    return counts


def draw(
    league_id: int, entrants: list[Player], earlier: list[Fixture], asked: Request, rng: Random
) -> tuple[list[Fixture], int]:
    """The next round's tables, and how many earlier meetings they repeat."""
    number = 1 + max((fixture.round for fixture in earlier), default=0)
    sat = [fixture for fixture in earlier if not fixture.cancelled]
    tables = [fixture.player_ids for fixture in sat]
    met = seating.meetings(tables)
    favours = seating.favours(
        [fixture.player_ids for fixture in sat if fixture.round == each] for each in range(number)
    )
    people = [player.id for player in entrants]
    byes = seating.sitting_out(people, asked.counts, (n for each in earlier for n in each.byes))
    people = [each for each in people if each not in byes]
    sizes = seating.sizes(len(people), asked.counts, asked.size)
    groups = seating.split(people, sizes, met, rng, favours)
    groups = [seating.seat_order(group, tables, rng) for group in groups]
    fixtures = []
    for table, group in enumerate(groups, 1):
        seats = seating.seats_for(len(group), asked.counts)
        terms = replace(asked.terms, start_at=seats if asked.at_once else None)
        where = (league_id, number, table, asked.game)
        fixtures.append(Fixture(*where, group, seats, terms, asked.channel_id, asked.pack))
    fixtures[0].byes = byes
    return fixtures, seating.repeats(groups, met)


def check_deal(fixture: Fixture) -> None:
    """Refuse a table that could never start. Only a person in a lobby can bring a deck."""
    if fixture.terms.start_at or len(fixture.player_ids) < fixture.seats:
        engine = engine_for(fixture.game)
        options = engine.options_type.model_validate(fixture.terms.options)
        lobby.check_deal(engine, options, fixture.pack)


def unfinished(db: Connection, league_id: int) -> int:
    """How many of the latest round's tables are still to be opened or played."""
    latest = leagues.fixtures(db, league_id, leagues.last_round(db, league_id))
    opened = (listings.salvage(db, fixture.table_id) for fixture in latest if fixture.table_id)
    waiting = sum(fixture.pending for fixture in latest)
    return waiting + sum(table.open for table in opened if table)


def turnout(db: Connection, fixture: Fixture) -> list[tuple[Profile, str]]:
    """A table's people and their names, without any who have had their data deleted since."""
    drawn = (players.get(db, player_id) for player_id in fixture.player_ids)
    return [(preferences.profile_of(db, each.user_id), each.name) for each in drawn if each.user_id]


def opening_for(league: League, fixture: Fixture, name: str, owner_id: int) -> lobby.Opening:
    assert fixture.thread_id
    where = fixture.game, league.guild_id, fixture.thread_id, name
    how = owner_id, fixture.terms, fixture.pack
    return lobby.Opening(
        *where, *how, parent_id=fixture.channel_id, named_by_owner=False, language=league.language
    )


def seat(
    session: Session,
    fixture: Fixture,
    people: list[tuple[Profile, str]],
    decks: dict[int, tuple[str, ...]] | None = None,
) -> None:
    """Furnish a fixture's table. The fixture is marked in the transaction that opens it."""
    table, session.drawn = session.table, True
    if table.terms.start_at is None:
        table.terms = replace(table.terms, invited=[profile.user_id for profile, _ in people])
    session.enqueue(JobKind.ROLL_CALL)
    for profile, name in people:
        lobby.join(session, profile.user_id, name, deck=(decks or {}).get(profile.user_id))
    while len(table.seats) < fixture.seats:
        lobby.add_computer(session, people[0][0].user_id)
    opened = replace(fixture, table_id=table.id, pack=None)
    session.writes.append(partial(_mark_opened, fixture=opened, seated=session.newcomers))


def _mark_opened(db: Connection, fixture: Fixture, seated: set[int]) -> None:
    if seated - {profile.user_id for profile, _ in turnout(db, fixture)}:
        raise RefereeRefusal(Why.BEING_ERASED)
    leagues.save_fixture(db, fixture)

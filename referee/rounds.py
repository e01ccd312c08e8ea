"""A league's rounds: drawing the tables, and seating each."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from sqlite3 import Connection

from referee import lobby, pairing
from referee.errands import Kind
from referee.sitting import Sitting
from storage import leagues, listings, players, preferences
from storage.leagues import Fixture
from storage.models import Person, Terms
from storage.players import Player

MOST_SIGN_UPS = 120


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


def draw(
    league_id: int, entrants: list[Player], earlier: list[Fixture], asked: Request, rng: Random
) -> tuple[list[Fixture], int]:
    """The next round's tables, and how many earlier meetings they repeat."""
    number = 1 + max((fixture.round for fixture in earlier), default=0)
    met = pairing.meetings(fixture.player_ids for fixture in earlier if not fixture.cancelled)
    sizes = pairing.sizes(len(entrants), asked.counts, asked.size)
    groups = pairing.split([player.id for player in entrants], sizes, met, rng)
    fixtures = []
    for table, group in enumerate(groups, 1):
        seats = pairing.seats_for(len(group), asked.counts)
        terms = replace(asked.terms, start_at=seats if asked.at_once else None)
        where = (league_id, number, table, asked.game)
        fixtures.append(Fixture(*where, group, seats, terms, asked.channel_id, asked.pack))
    return fixtures, pairing.repeats(groups, met)


def unfinished(db: Connection, league_id: int) -> int:
    """How many of the latest round's tables are still to be opened or played."""
    latest = leagues.fixtures(db, league_id, leagues.last_round(db, league_id))
    opened = (listings.salvage(db, fixture.table_id) for fixture in latest if fixture.table_id)
    waiting = sum(fixture.pending for fixture in latest)
    return waiting + sum(table.open for table in opened if table)


def turnout(db: Connection, fixture: Fixture) -> list[tuple[Person, str]]:
    """A table's people and their names, without any who have had their data deleted since."""
    drawn = (players.get(db, player_id) for player_id in fixture.player_ids)
    return [(preferences.person(db, each.user_id), each.name) for each in drawn if each.user_id]


def seat(sitting: Sitting, fixture: Fixture, people: list[tuple[Person, str]]) -> None:
    """Furnish a fixture's table. The fixture is marked in the transaction that opens it."""
    table = sitting.table
    if table.terms.start_at is None:
        table.terms = replace(table.terms, invited=[person.user_id for person, _ in people])
    sitting.file(Kind.ROLL_CALL)
    for person, name in people:
        lobby.join(sitting, person.user_id, name)
    while len(table.seats) < fixture.seats:
        lobby.add_computer(sitting, people[0][0].user_id)
    opened = replace(fixture, table_id=table.id, pack=None)
    sitting.writes.append(partial(leagues.save_fixture, fixture=opened))

"""A game that is uninstalled: its tables stand still, and go on when it is back."""

from dataclasses import dataclass, field
from sqlite3 import Connection

from referee.clocks.outages import MEMORY
from referee.timing import Span
from storage import leagues, listings, metadata, models, outbox, tables

_KEY = "games"


@dataclass(slots=True)
class MissingGames:
    """As of the bot's last start."""

    installed: list[str] = field(default_factory=list)
    missing_since: dict[str, float] = field(default_factory=dict)
    past: dict[str, list[Span]] = field(default_factory=dict)

    def outages(self, game: str, now: float) -> list[Span]:
        going_on = [(self.missing_since[game], now)] if game in self.missing_since else []
        return [*self.past.get(game, ()), *going_on]


def load(db: Connection) -> MissingGames:
    return models.load(MissingGames, metadata.get(db, _KEY) or "{}")


def follow(db: Connection, installed: list[str], last_up: float, now: float) -> MissingGames:
    """Note the games that have gone since the bot was last up, and wake those that are back."""
    known = load(db)
    for game in set(known.installed).difference(installed):
        known.missing_since[game] = last_up
    for game in set(known.missing_since).intersection(installed):
        since = min(known.missing_since.pop(game), now)
        recent = [span for span in known.past.get(game, ()) if span[1] > since - MEMORY]
        known.past[game] = [*recent, (since, now)]
        _wake(db, game, since, now)
    known.installed = installed
    metadata.put(db, _KEY, models.dump(known))
    return known


def _wake(db: Connection, game: str, since: float, now: float) -> None:
    for table_id in tables.ids_open_of(db, game):
        table = listings.salvage(db, table_id)
        if table and not listings.is_wreck(table):
            if table.expires_at is not None:
                table.expires_at += now - since
            table.wake_at = now
            tables.save(db, table)
    outbox.hasten_game(db, game, now)
    for league_id in leagues.with_tables_to_open(db):
        leagues.hasten(db, league_id)

"""A finished table's record, and the game as it stood after any of its moves."""

from dataclasses import dataclass
from itertools import islice
from sqlite3 import Connection
from typing import Any

from engines.contract import Setup
from engines.events import Event
from engines.levels import Level
from engines.registry import engine_for
from engines.result import Result
from referee.records import game_record
from referee.records.game_record import Record, RecordedSeat
from referee.refusals import RefereeRefusal, Why
from storage import history, models, results, tables
from storage.models import Phase, Table


@dataclass(frozen=True, slots=True)
class Frame:
    """The game after a number of its moves, with nothing hidden."""

    number: int
    # What that move set off.
    events: list[Event]
    board: Any
    # Each seat's view.
    views: list[Any]


def record_of(db: Connection, table_id: int) -> Record:
    """The only way to a table's secret and moves, and so refused unless it was played out."""
    table, outcome = tables.get(db, table_id), results.outcome(db, table_id)
    if table is None:
        raise RefereeRefusal(Why.NO_SUCH_TABLE)
    if table.phase is not Phase.FINISHED or outcome is None:
        raise RefereeRefusal(Why.NOT_FINISHED)
    vault, _ = tables.vault(db, table_id)
    moves = history.moves(db, table_id)
    return Record(
        game=table.game,
        rules_version=table.rules_version,
        options=table.terms.options,
        pack=tables.pack(db, table_id),
        seats=[_seat(table, number, Setup(**setup)) for number, setup in enumerate(vault.setups)],
        secret=vault.secret,
        moves=[notation for _, notation in moves],
        movers=[seat for seat, _ in moves],
        result=models.load(Result, outcome),
    )


def _seat(table: Table, number: int, setup: Setup) -> RecordedSeat:
    """A seat that changed hands names everyone who had it, in order."""
    seat = table.seats[number]
    stays = [stay for stay in table.stays if stay.seat == number]
    if not stays:
        return RecordedSeat(name=seat.name, computer=Level(seat.level), setup=setup)
    names = [*dict.fromkeys(stay.name for stay in stays)]
    if stays[-1].parting:
        names.append("a computer")
    return RecordedSeat(name=", then ".join(names)[:200], setup=setup)


def frame(record: Record, number: int) -> Frame:
    """Raises `UnavailableGame`, or a `RecordError` if today's rules cannot replay it."""
    engine, number = engine_for(record.game), max(0, min(number, len(record.moves)))
    game_record.check_rules(record)
    state, events = next(islice(record.replay(), number, None))
    views = [engine.view(state, seat) for seat in range(len(record.seats))]
    return Frame(number, events, engine.view(state, None), views)

"""Which moves in people's seats were not theirs, as the table's log tells it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from sqlite3 import Connection

from engines.registry import is_available
from referee.records import replays
from referee.records.game_record import Record, RecordError, check_rules
from referee.tables.notes import Note, NoteKind
from storage import history, models, tables
from storage.models import Stay

_GONE = {
    NoteKind.RESIGNED,
    NoteKind.LEFT,
    NoteKind.REPLACED,
    NoteKind.SEAT_KEPT,
    NoteKind.COVERED,
    NoteKind.VOTED_IN,
}
# A miss shows that a vote gave the stand-in only that turn.
_BACK = {NoteKind.TOOK_SEAT, NoteKind.CAME_BACK, NoteKind.UNCOVERED, NoteKind.MISSED}
_LISTING = {NoteKind.STOOD_IN, NoteKind.ORDER_PLAYED}
_TELLING = _GONE | _LISTING | {NoteKind.MISSED, NoteKind.OVERTIME}


def full_record(db: Connection, table_id: int) -> Record:
    """With its `automatic` moves, if the game can be replayed to find them."""
    record, table = replays.record_of(db, table_id), tables.get(db, table_id)
    notes = [(at, models.load(Note, facts)) for at, facts in history.notes(db, table_id)]
    if table and is_available(table.game) and any(note.what in _TELLING for _, note in notes):
        try:
            check_rules(record)
            return record.model_copy(update={"automatic": _automatic(record, table.stays, notes)})
        except RecordError:
            pass
    return record


def _automatic(
    record: Record, stays: Sequence[Stay], notes: Sequence[tuple[int, Note]]
) -> list[int]:
    # How many events had been logged after each number of moves.
    logged = [*accumulate(len(step.events) for step in record.replay())]
    moves = [*enumerate(zip(record.movers, record.moves, strict=True), 1)]
    found: set[int] = set()
    for events, note in notes:
        seats = {stay.seat for stay in stays} if note.stay is None else {stays[note.stay].seat}
        # The two differ only beside a move that set off no event.
        fewest, most = bisect_left(logged, events), bisect_right(logged, events) - 1
        later = [number for number, (seat, _) in moves[fewest:] if seat in seats]
        if note.what in _LISTING:
            earlier = ((n, text) for n, (seat, text) in reversed(moves[:most]) if seat in seats)
            for listed in reversed(note.detail.split("; ")):
                found.add(next((number for number, text in earlier if text == listed), 0))
        elif note.what in _GONE or note.what is NoteKind.OVERTIME:
            found.update(later)
        elif note.what in _BACK:
            found.difference_update(later)
        if note.what is NoteKind.MISSED:
            found.update(later[:1])
    return sorted(found - {0})


def as_played_by(record: Record, stays: Sequence[Stay], user_id: int) -> Record:
    """The moves of anyone else who had the person's seat are not theirs either."""
    others = set(record.automatic)
    for number, seat in enumerate(record.movers, 1):
        sitters = [stay.user_id for stay in stays if stay.seat == seat and stay.from_move < number]
        if sitters[-1:] != [user_id]:
            others.add(number)
    return record.model_copy(update={"automatic": sorted(others)})

"""Taking a move back. `play` drops the chance to as soon as it could show or reroll anything."""

from functools import partial
from itertools import zip_longest

from engines import codec
from referee.refusals import RefereeRefusal, Why
from referee.tables import after_change
from referee.tables.notes import NoteKind
from referee.tables.session import Session
from referee.timing import MINUTE
from storage import history
from storage.models import Table, UndoCounts
from storage.outbox import JobKind


def take_back(session: Session, user_id: int, decision: int) -> None:
    number = session.seat_of(user_id)
    session.need_play()
    table, vault, undo = session.table, session.vault, session.vault.undo
    if undo is None or undo.seat != number or table.seats[number].decision != decision:
        raise RefereeRefusal(Why.NO_UNDO)
    session.writes.append(
        partial(history.rewind, table_id=table.id, moves=undo.moves, logged=undo.logged)
    )
    # A story that was posted needs a message to take it back.
    tell = session.announce if vault.story_from != undo.story_from else session.note
    vault.undo, vault.moves, vault.story_from = None, undo.moves, undo.story_from
    session.snapshot = undo.snapshot
    session.state = codec.load_state(session.engine, undo.snapshot)
    tell(NoteKind.UNDID, number)
    # A move queued since was meant for the turn after, and would be played on this one.
    if number in vault.orders and not session.engine.orders_repeat:
        del vault.orders[number]
        session.note(NoteKind.ORDER_LAPSED, number, private=True)

    waiting = session.engine.waiting(session.state)
    for other, seat in enumerate(table.seats):
        if seat.waiting and seat.user_id is not None and other not in waiting:
            session.enqueue(JobKind.WITHDRAWAL, seat.decision, seat, decision=seat.decision)
    session.presser = number
    session.moved.add(number)
    after_change.follow_engine(session)
    if undo.counts:
        _restore_counts(table, number, undo.counts)
    # The wait and the clock go on from where they were, or undoing could stall a table for ever.
    if table.seats[number].waiting:
        table.seats[number].waiting_since = session.now - undo.waited
        table.seats[number].was_away = undo.was_away
    clock = table.seats[number].clock
    if clock and undo.time_left is not None:
        clock.left = min(clock.left, max(undo.time_left, MINUTE))
        clock.reminded = (
            after_change.reminder_time(session, table.seats[number], clock) <= session.now
        )


def _restore_counts(table: Table, number: int, counts: UndoCounts) -> None:
    for seat, moves in zip(table.seats, counts.seat_moves, strict=True):
        seat.moves = moves
    for stay, moves in zip_longest(table.stays, counts.stay_moves):
        # None for someone who has sat down since.
        stay.moves = moves or 0
    mover = table.seats[number]
    mover.misses, mover.acted_at = counts.misses, counts.acted_at
    if mover.clock:
        mover.clock.shifts = counts.shifts

"""Taking a move back. `moves` drops the chance to as soon as it could show or reroll anything."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest

from engines import codec
from referee import timing
from referee.refusals import RefereeRefusal, Why
from referee.tables import after_change
from referee.tables.notes import NoteKind
from referee.tables.session import Session
from storage import history
from storage.models import Table, Undo, UndoCounts
from storage.outbox import JobKind


def open_to(session: Session, number: int) -> Undo | None:
    """The move that a seat can take back, if any."""
    undo = session.vault.undo
    if undo is None or undo.seat != number or session.table.seats[number].overdue:
        return None
    if _shifts(session, undo) > after_change.MOST_SHIFTS:
        return None
    left = _time_left(session, undo)
    return undo if left is None or left > 0 else None


def _shifts(session: Session, undo: Undo) -> int:
    """How often the mover has moved their quiet hours, before the move and since."""
    clock = session.table.seats[undo.seat].clock
    before, now = undo.counts.shifts if undo.counts else 0, clock.shifts if clock else 0
    same_clock = undo.time_left is None
    return max(before, now) if same_clock else before + now


def _time_left(session: Session, undo: Undo) -> float | None:
    """A move can lead straight to the mover's next turn, and the time spent on that counts too."""
    if undo.time_left is None:
        return None
    seat, spent = session.table.seats[undo.seat], 0.0
    # 0.1.0 stored no counts, and did not tell a next turn from the rest of the same one.
    if seat.clock and undo.counts:
        clock = replace(seat.clock)
        timing.wind_on(clock, session.now, session.stops(seat.rest, clock.since))
        spent = max(0.0, timing.ALLOWANCE[session.table.terms.pace] - clock.left)
    return max(undo.time_left, timing.MINUTE) - spent


def take_back(session: Session, user_id: int, decision: int) -> None:
    number = session.seat_of(user_id)
    session.need_play()
    table, vault, undo = session.table, session.vault, open_to(session, number)
    mover = table.seats[number]
    if undo is None or mover.decision != decision:
        raise RefereeRefusal(Why.NO_UNDO)
    time_left, shifts, was_away = _time_left(session, undo), _shifts(session, undo), undo.was_away
    waiting_since = (mover.waiting_since or session.now) - undo.waited
    was_away |= mover.waiting and mover.was_away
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
    if mover.waiting:
        mover.waiting_since, mover.was_away = waiting_since, was_away
    if mover.clock:
        mover.clock.shifts = shifts
    if (clock := mover.clock) and time_left is not None:
        after_change.wind_clocks(session)
        clock.left = min(clock.left, max(time_left, timing.MINUTE))
        clock.reminded = after_change.reminder_time(session, mover, clock) <= session.now


def _restore_counts(table: Table, number: int, counts: UndoCounts) -> None:
    for seat, moves in zip(table.seats, counts.seat_moves, strict=True):
        seat.moves = moves
    for stay, moves in zip_longest(table.stays, counts.stay_moves):
        # None for someone who has sat down since.
        stay.moves = moves or 0
    mover = table.seats[number]
    mover.misses, mover.acted_at = counts.misses, counts.acted_at

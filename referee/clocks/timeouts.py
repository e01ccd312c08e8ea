"""What a table does when its alarm rings: expiries, reminders and missed deadlines."""

from engines import codec
from engines.registry import is_available
from referee.records import game_record
from referee.tables import after_change, lifecycle, lobby, votes, waits
from referee.tables.session import Session
from storage.models import Cause, Phase, Rest
from storage.outbox import JobKind

# Timers and clocks disagree by a hair.
SLACK = 0.01


def keep_time(session: Session) -> None:
    table, now = session.table, session.now + SLACK
    if not is_available(table.game):
        return
    votes.lapse(session, SLACK)
    if table.phase is Phase.LOBBY:
        lobby.keep_time(session, now)
    if table.open and table.expires_at is not None and table.expires_at <= now:
        _expire(session)
    if table.phase is Phase.PLAYING and not table.paused and session.state is not None:
        _watch_seats(session, now)
        _remind_without_clock(session, now)
        _watch_time_limit(session, now)


def _expire(session: Session) -> None:
    if session.table.phase is Phase.LOBBY:
        lifecycle.close(session, Cause.EXPIRED)
    elif session.table.paused is Cause.DESERTED:
        lifecycle.close(session, Cause.DESERTED)
    else:
        lifecycle.resume(session, Cause.EXPIRED)


def _watch_seats(session: Session, now: float) -> None:
    for seat in session.table.seats:
        clock = seat.clock
        if clock is None:
            continue
        if after_change.deadline(session, clock, seat.rest) <= now:
            seat.clock, seat.overdue = None, True
            session.enqueue(JobKind.MEMBER_CHECK, to=seat)
        elif not clock.reminded and after_change.reminder_time(session, seat, clock) <= now:
            clock.reminded = True
            session.enqueue(JobKind.REMINDER, to=seat, decision=seat.decision)
            after_change.wind_clocks(session)


def _remind_without_clock(session: Session, now: float) -> None:
    # A computer may just have moved, and ended a wait.
    after_change.follow_engine(session)
    for seat in (session.table.seats[number] for number in waits.awaited_people(session.table)):
        if (due := waits.reminder_without_clock(session, seat)) and due <= now:
            seat.reminded = True
            session.enqueue(JobKind.REMINDER, to=seat, decision=seat.decision)


def _watch_time_limit(session: Session, now: float) -> None:
    limit = session.table.time_limit
    if limit and after_change.deadline(session, limit, Rest()) <= now:
        session.table.time_limit = session.vault.undo = None
        session.record_move(None, game_record.TIME)
        session.record_events(session.engine.call_time(session.state))
        session.snapshot = codec.dump_state(session.engine, session.state)
        session.board_behind = True

"""What keeps a lobby from lying forgotten: its alarms, and who is told when each rings."""

from functools import partial

from referee.tables.session import Session
from referee.timing import DAY, HOUR, MINUTE
from storage import outbox
from storage.models import Table
from storage.outbox import JobKind, key_of

LAST_CALL = DAY
FULL_WAIT = 10 * MINUTE
# A league seats people who are not there, and they may have decks to bring.
DRAWN_WAIT = DAY
OWNERS_TIME = DAY
# An owner who is at the lobby needs no message about it.
JUST_OPENED, JUST_PRESSED = MINUTE, 15 * MINUTE
# Or someone who joins and leaves could ring the owner's phone without end.
BETWEEN_CALLS = HOUR


def could_start(session: Session) -> bool:
    seats = session.table.seats
    legal = len(seats) in session.engine.player_counts(session.options)
    return legal and any(seat.user_id for seat in seats)


def may_start(table: Table, user_id: int) -> bool:
    left_to_them = table.countdown.anyone_starts or table.countdown.warned
    return user_id == table.owner_id or (left_to_them and table.seat_of(user_id) is not None)


def follow(session: Session, *, by_owner: bool = False) -> None:
    """Set the alarms by who is seated now."""
    table, now, countdown = session.table, session.now, session.table.countdown
    if table.private or not could_start(session):
        countdown.starts_at = countdown.ready_at = None
        countdown.anyone_starts = False
        return
    if len(table.seats) < session.engine.player_counts(session.options)[-1]:
        countdown.starts_at = None
    elif countdown.starts_at is None:
        countdown.starts_at = now + (DRAWN_WAIT if session.drawn else FULL_WAIT)
    if countdown.ready_at is None:
        countdown.ready_at = now
        call_owner(session, now + JUST_PRESSED if by_owner else now)


def call_owner(session: Session, at: float) -> None:
    table, countdown = session.table, session.table.countdown
    if table.owner_id is None or session.drawn:
        return
    if countdown.called_at <= session.now:
        countdown.called_at = max(
            at, table.opened_at + JUST_OPENED, countdown.called_at + BETWEEN_CALLS
        )
    session.enqueue(JobKind.CAN_START, to=table.owner_id).not_before = countdown.called_at


def stop(session: Session) -> None:
    """The game has begun."""
    key = key_of(JobKind.CAN_START, session.table.owner_id)
    session.jobs.pop(key, None)
    session.writes.append(partial(outbox.drop, table_id=session.table.id, key=key))


def alarms(table: Table) -> list[float | None]:
    countdown, times = table.countdown, [table.countdown.starts_at]
    if countdown.ready_at is not None and not countdown.anyone_starts:
        times.append(countdown.ready_at + OWNERS_TIME)
    if table.expires_at is not None and not (countdown.warned or table.private):
        times.append(table.expires_at - LAST_CALL)
    return times


def ring(session: Session, now: float) -> None:
    table, countdown = session.table, session.table.countdown
    seated = [seat.user_id for seat in table.seats if seat.user_id]
    lain = countdown.ready_at is not None and countdown.ready_at + OWNERS_TIME <= now
    newly_theirs, countdown.anyone_starts = lain and not countdown.anyone_starts, lain
    last_day = table.expires_at is not None and table.expires_at - LAST_CALL <= now
    if last_day and not (countdown.warned or table.private):
        # A warning that is late, as after an outage, still leaves a whole day.
        countdown.warned, table.expires_at = True, session.now + LAST_CALL
        session.board_behind = True
        for user_id in filter(None, dict.fromkeys([table.owner_id, *seated])):
            session.enqueue(JobKind.LAST_CALL, to=user_id)
    elif newly_theirs:
        session.board_behind = True
        for user_id in seated:
            if user_id != table.owner_id:
                session.enqueue(JobKind.CAN_START, to=user_id)

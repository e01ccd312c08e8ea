"""Whether a table is running, paused or closed, and at what pace."""

from referee import timing
from referee.refusals import RefereeRefusal, Why
from referee.tables import after_change
from referee.tables.notes import NoteKind
from referee.tables.session import Session
from storage.models import Cause, Pace, Phase

# After this a deserted table closes, and any other pause ends.
LONGEST_PAUSE = 14 * timing.DAY
BY_PLAYERS = (Cause.AGREED, Cause.ALONE)


def close(session: Session, cause: Cause) -> None:
    table = session.table
    if not table.open:
        raise RefereeRefusal(Why.OVER)
    table.phase, table.closed, table.ended_at = Phase.CLOSED, cause, session.now
    table.paused, table.expires_at, table.proposals = None, None, []
    session.vault.undo, session.vault.orders = None, {}


def pause(session: Session, cause: Cause) -> None:
    session.need_game()
    after_change.wind_clocks(session)
    _give_back_unused_days(session)
    table = session.table
    table.paused, table.expires_at = cause, session.now + LONGEST_PAUSE
    if cause in BY_PLAYERS and sum(seat.user_id is not None for seat in table.seats) > 1:
        # All the days that the players have left are booked.
        table.expires_at, table.paused_for = table.expires_at - table.paused_for, LONGEST_PAUSE
    session.announce(NoteKind.PAUSED, detail=cause)


def _give_back_unused_days(session: Session) -> None:
    """Of the players' own pause, whoever ends it."""
    table = session.table
    if table.paused in BY_PLAYERS and table.expires_at:
        table.paused_for = max(0.0, table.paused_for - max(0.0, table.expires_at - session.now))


def resume(session: Session, cause: Cause) -> None:
    session.need_game()
    table = session.table
    if not table.paused:
        raise RefereeRefusal(Why.ALREADY_SO)
    _give_back_unused_days(session)
    table.expires_at = None
    after_change.wind_clocks(session)
    table.paused = None
    session.announce(NoteKind.RESUMED, detail=cause)
    for number, seat in enumerate(table.seats):
        if seat.waiting:
            after_change.begin_wait(session, number)
    follow_attendance(session)


def change_pace(session: Session, pace: Pace) -> None:
    """Everyone who is awaited starts afresh, so that a faster pace times nobody out at once."""
    after_change.wind_clocks(session)
    session.table.terms.pace = pace
    session.announce(NoteKind.PACE_CHANGED, detail=pace)
    for number, seat in enumerate(session.table.seats):
        if seat.waiting:
            after_change.begin_wait(session, number)


def follow_attendance(session: Session) -> None:
    """Pause when computers hold every seat, and go on when a person is back."""
    table = session.table
    attended = table.overtime or any(seat.attended for seat in table.seats)
    if table.phase is Phase.PLAYING and not attended and not table.paused:
        pause(session, Cause.DESERTED)
    elif attended and table.paused is Cause.DESERTED:
        resume(session, Cause.DESERTED)


def lose_channel(session: Session) -> None:
    """A game goes on by DM without its channel, but nobody could join a lobby."""
    table = session.table
    was_gone, table.channel_gone = table.channel_gone, True
    if table.phase is Phase.LOBBY:
        close(session, Cause.CHANNEL_GONE)
    # Whoever is awaited may have been told so only in the channel.
    for number, seat in enumerate(table.seats):
        if seat.waiting and not (was_gone or table.paused):
            after_change.begin_wait(session, number)

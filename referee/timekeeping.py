"""What a table does when its alarm rings: expiries, reminders and missed deadlines."""

from engines import codec
from referee import aftermath, records, standing
from referee.errands import Kind
from referee.sitting import Sitting
from storage.models import Cause, Phase, Rest

# Timers and clocks disagree by a hair.
SLACK = 0.01


def keep_time(sitting: Sitting) -> None:
    table, now = sitting.table, sitting.now + SLACK
    if any(proposal.expires_at <= now for proposal in table.proposals):
        table.proposals = [each for each in table.proposals if each.expires_at > now]
        sitting.board_behind = True
    if table.open and table.expires_at is not None and table.expires_at <= now:
        _expire(sitting)
    if table.phase is Phase.PLAYING and not table.paused and sitting.state is not None:
        _watch_seats(sitting, now)
        _watch_time_limit(sitting, now)


def _expire(sitting: Sitting) -> None:
    if sitting.table.phase is Phase.LOBBY:
        standing.close(sitting, Cause.EXPIRED)
    elif sitting.table.paused is Cause.DESERTED:
        standing.close(sitting, Cause.DESERTED)
    else:
        standing.resume(sitting, Cause.EXPIRED)


def _watch_seats(sitting: Sitting, now: float) -> None:
    for seat in sitting.table.seats:
        clock = seat.clock
        if clock is None:
            continue
        if aftermath.deadline(sitting, clock, seat.rest) <= now:
            seat.clock, seat.overdue = None, True
            sitting.file(Kind.MEMBER_CHECK, to=seat)
        elif not clock.reminded and aftermath.reminder_time(sitting, seat, clock) <= now:
            clock.reminded = True
            sitting.file(Kind.REMINDER, to=seat, decision=seat.decision)
            aftermath.wind_clocks(sitting)


def _watch_time_limit(sitting: Sitting, now: float) -> None:
    limit = sitting.table.time_limit
    if limit and aftermath.deadline(sitting, limit, Rest()) <= now:
        sitting.table.time_limit = sitting.vault.undo = None
        sitting.record_move(None, records.TIME)
        sitting.record_events(sitting.engine.call_time(sitting.state))
        sitting.snapshot = codec.dump_state(sitting.engine, sitting.state)
        sitting.board_behind = True

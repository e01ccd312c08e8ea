"""A long wait for one person: when they can be nudged, and when a stand-in can be voted in."""

from referee import timing
from referee.refusals import RefereeRefusal, Why
from referee.tables.session import Session
from storage.models import Clock, Pace, Seat, Table
from storage.outbox import JobKind

# Of a turn's allowance. With no clock, it is a day.
NUDGE_SHARE = 1 / 3
PATIENCE_WHEN_AWAY = 3 * timing.DAY
PATIENCE_WITH_NO_CLOCK = 7 * timing.DAY


def awaited_people(table: Table) -> list[int]:
    if table.paused:
        return []
    return [n for n, s in enumerate(table.seats) if s.waiting and s.attended and not s.overdue]


def nudge_time(table: Table, seat: Seat) -> float:
    """Only time that the seat's clock has run counts."""
    if seat.clock is None:
        return (seat.waiting_since or 0) + timing.DAY
    pace = table.terms.pace
    left = timing.ALLOWANCE[pace] * (1 - NUDGE_SHARE)
    if seat.clock.left <= left:
        return seat.waiting_since or 0
    return timing.runs_down_to(
        seat.clock, left, timing.stops(seat.rest, pace, (), seat.clock.since)
    )


def ripe_for_nudge(table: Table, now: float) -> list[int]:
    def ripe(seat: Seat) -> bool:
        away = timing.is_away(seat.rest, table.terms.pace, now)
        return not (seat.nudged or away) and nudge_time(table, seat) <= now

    return [number for number in awaited_people(table) if ripe(table.seats[number])]


def nudge(session: Session, user_id: int) -> list[int]:
    """Remind whoever is awaited and may be reminded. Gives their seats."""
    table, now, own = session.table, session.now, session.seat_of(user_id)
    session.need_play()
    if table.seats[own].waiting:
        raise RefereeRefusal(Why.MOVE_FIRST)
    awaited = [table.seats[number] for number in awaited_people(table)]
    if awaited and all(seat.nudged for seat in awaited):
        raise RefereeRefusal(Why.ALREADY_NUDGED)
    nudged = []
    for number in ripe_for_nudge(table, now):
        seat = table.seats[number]
        profile = session.profiles[seat.user_id or 0]
        if profile.reminders and not timing.quiet_until(profile.rest, table.terms.pace, now):
            seat.nudged = True
            by = session.stay_in(own)
            session.enqueue(JobKind.PLAYERS_NUDGE, to=seat, decision=seat.decision, by=by)
            nudged.append(number)
    if nudged:
        return nudged
    here = (s for s in awaited if not timing.is_away(s.rest, table.terms.pace, now))
    if later := [time for seat in here if (time := nudge_time(table, seat)) > now]:
        raise RefereeRefusal(Why.TOO_SOON_TO_NUDGE, when=min(later))
    raise RefereeRefusal(Why.NOBODY_TO_NUDGE)


def _after(session: Session, seat: Seat, patience: float) -> float:
    """When the table will have waited so long. Outages do not count."""
    return timing.runs_down_to(Clock(patience, seat.waiting_since or 0), 0, session.outages)


def reminder_without_clock(session: Session, seat: Seat) -> float | None:
    if session.table.terms.pace is not Pace.NONE or seat.reminded:
        return None
    return max(_after(session, seat, PATIENCE_WITH_NO_CLOCK), seat.rest.away_until)


def patience_ends(session: Session, seat: Seat) -> float | None:
    """When the others can vote a stand-in into a seat that is awaited, if ever."""
    pace = session.table.terms.pace
    if seat.was_away and pace is not Pace.LIVE:
        ends = _after(session, seat, PATIENCE_WHEN_AWAY)
        # At daily pace, coming back just in time would otherwise buy a fourth and a fifth day.
        # At any other, coming back calls the vote off only once.
        regardless = pace is Pace.DAILY or seat.times_offered > 1
        if regardless or seat.rest.away_until > max(ends, session.now):
            return ends
    return _after(session, seat, PATIENCE_WITH_NO_CLOCK) if pace is Pace.NONE else None


def alarms(session: Session) -> list[float | None]:
    table = session.table
    times: list[float | None] = [seat.rest.away_until for seat in table.seats if seat.covered]
    for seat in (table.seats[number] for number in awaited_people(table)):
        times.append(reminder_without_clock(session, seat))
        if (ends := patience_ends(session, seat)) and ends > session.now:
            times.append(ends)
    return times

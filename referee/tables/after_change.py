"""What follows any change to a table: who is waited for, until when, and who must be told."""

from dataclasses import replace

from engines.registry import is_available
from referee import timing
from referee.tables import countdown, waits
from referee.tables.session import Session, fresh_id
from storage.models import Clock, Pace, Phase, Rest, Seat, Table
from storage.outbox import ROUTINE, JobKind

# A presser sees the outcome in the answer. Their notice is only for an answer that is lost.
ANSWER_GRACE = 20.0
# Computers that are about to move would put the board out of date again at once.
BOARD_GRACE = 6.0
# Quiet hours that were moved twice a day would stop a clock for ever.
MOST_SHIFTS = 4
# Someone who keeps changing their plans is heard of no more often.
BETWEEN_ABSENCES_TOLD = timing.HOUR
# For a bot too busy to ask the gateway at every turn. A fifth of a request a turn fits the budget.
TURNS_BETWEEN_MEMBER_CHECKS = 5


def wrap_up(session: Session) -> None:
    table = session.table
    if table.phase is Phase.PLAYING and session.state is not None:
        follow_engine(session)
        follow_rests(session)
        _set_deadlines(session)
    elif not table.open:
        table.offers, session.vault.witnesses, session.vault.notes = [], [], {}
        for user_id in table.followers:
            if table.seat_of(user_id) is None:
                session.enqueue(JobKind.RESULT, to=user_id).priority = ROUTINE
        table.followers = []
        for seat in table.seats:
            seat.waiting_since, seat.clock, seat.revising = None, None, False
    table.wake_at = _next_wake(session)
    _file_notices(session)
    if session.board_behind or table.phase is not session.was:
        _file_boards(session)


def computer_to_move(table: Table) -> int | None:
    if table.phase is not Phase.PLAYING or table.paused:
        return None
    idle = (n for n, s in enumerate(table.seats) if s.waiting and (s.overdue or not s.attended))
    return next(idle, None)


def wind_clocks(session: Session) -> None:
    """Bring every clock up to now. Do so before changing what stops them."""
    timed = [(seat.clock, seat.rest) for seat in session.table.seats]
    for clock, rest in [*timed, (session.table.time_limit, Rest())]:
        if clock and session.table.paused:
            clock.since = session.now
        elif clock:
            timing.wind_on(clock, session.now, session.stops(rest, clock.since))


def begin_wait(session: Session, number: int) -> None:
    """Give a seat that the engine is waiting for a new decision, a full clock and a notice."""
    seat = session.table.seats[number]
    seat.decision = fresh_id(seat.decision, session.now)
    seat.waiting_since, seat.overdue = session.now, session.table.overtime
    seat.nudged = seat.reminded = seat.was_away = seat.waited_for = False
    seat.votable_since, seat.times_offered = None, 0
    seat.clock = full_clock(session, seat)
    session.vault.stood_in.pop(number, None)
    session.called.add(number)
    session.board_behind = True


def full_clock(session: Session, seat: Seat) -> Clock | None:
    allowance = timing.ALLOWANCE.get(session.table.terms.pace)
    return Clock(allowance, session.now) if allowance and seat.attended else None


def reminder_time(session: Session, seat: Seat, clock: Clock) -> float:
    left = timing.ALLOWANCE[session.table.terms.pace] * timing.REMINDER_SHARE
    return timing.runs_down_to(clock, left, session.stops(seat.rest, clock.since))


def deadline(session: Session, clock: Clock, rest: Rest) -> float:
    return timing.runs_down_to(clock, 0.0, session.stops(rest, clock.since))


def turn_goes_on(session: Session, number: int) -> bool:
    """Whether a seat that has just moved is still in the same turn."""
    seat, engine = session.table.seats[number], session.engine
    same_turn = engine.long_turns and seat.waiting and not session.story_ended
    return same_turn and number in engine.waiting(session.state)


def follow_engine(session: Session) -> None:
    """Make the seats agree with the engine on who owes a decision."""
    waiting = session.engine.waiting(session.state)
    revising = session.engine.revising(session.state)
    for number, seat in enumerate(session.table.seats):
        moved = number in session.moved
        if moved and turn_goes_on(session, number):
            seat.decision = fresh_id(seat.decision, session.now)
            session.called.add(number)
        elif number in waiting and (moved or not seat.waiting):
            begin_wait(session, number)
        elif number not in waiting and (moved or seat.waiting):
            session.board_behind |= seat.waiting
            seat.decision = fresh_id(seat.decision, session.now)
            seat.waiting_since, seat.clock, seat.overdue = None, None, False
        seat.revising = number in revising
    session.moved.clear()


def follow_rests(session: Session) -> None:
    for number, seat in enumerate(session.table.seats):
        profile = session.profiles.get(seat.user_id or 0)
        if profile is None or profile.rest == seat.rest:
            continue
        wind_clocks(session)
        session.board_behind |= profile.rest.away_until != seat.rest.away_until
        if profile.rest.away_until > max(seat.rest.away_until, session.now):
            _tell_of_absence(session, number)
        away_until, stand_in = profile.rest.away_until, profile.rest.stand_in
        seat.rest = replace(seat.rest, away_until=away_until, stand_in=stand_in)
        if seat.clock is None:
            seat.rest = profile.rest
        elif seat.rest != profile.rest and seat.clock.shifts < MOST_SHIFTS:
            seat.rest = profile.rest
            seat.clock.shifts += 1


def _tell_of_absence(session: Session, number: int) -> None:
    seat = session.table.seats[number]
    others = [each for each in session.table.seats if each.attended and each is not seat]
    if seat.absence_told_at <= session.now:
        seat.absence_told_at = max(session.now, seat.absence_told_at + BETWEEN_ABSENCES_TOLD)
    for to in (None, *others) if others else ():
        session.enqueue(JobKind.ABSENCE, number, to, seat=number).not_before = seat.absence_told_at


def _set_deadlines(session: Session) -> None:
    timed = [(seat.clock, seat.rest) for seat in session.table.seats]
    for clock, rest in [*timed, (session.table.time_limit, Rest())]:
        if clock and not session.table.paused:
            # It was wound in the future only if the machine's clock has since been set back.
            clock.since = min(clock.since, session.now)
            due = deadline(session, clock, rest)
            session.board_behind |= abs(due - clock.deadline) >= timing.MINUTE
            clock.deadline = due


def _next_wake(session: Session) -> float | None:
    table = session.table
    if not (table.open and is_available(table.game)):
        return None
    times = [table.expires_at, *(proposal.expires_at for proposal in table.proposals)]
    if table.phase is Phase.LOBBY:
        times += countdown.alarms(table)
    if session.state is not None and not table.paused:
        if computer_to_move(table) is not None:
            return session.now
        times += waits.alarms(session)
        if table.time_limit:
            times.append(table.time_limit.deadline)
        for seat in table.seats:
            if clock := seat.clock:
                times.append(
                    clock.deadline if clock.reminded else reminder_time(session, seat, clock)
                )
    return min((time for time in times if time is not None), default=None)


def _file_notices(session: Session) -> None:
    table = session.table
    ended = session.was is Phase.PLAYING and not table.open
    thinking = computer_to_move(table) is not None
    watcher = _follow_computers(session, thinking)
    for number, seat in enumerate(table.seats):
        called = number in session.called and seat.waiting
        dealt = number in session.dealt or seat.owed_hand
        # Computers are quick, and their moves may make a new hand and a turn one message.
        seat.owed_hand = dealt and thinking and not called and number != session.presser
        dealt &= not seat.owed_hand
        playing = seat.attended and not table.overtime
        if seat.user_id is None or not (ended or (playing and (called or dealt))):
            continue
        # The log's length makes each notice differ from the last, and so gives it its own nonce.
        notice = session.enqueue(
            JobKind.NOTICE,
            to=seat,
            decision=seat.decision,
            logged=session.vault.logged,
            dealt=dealt,
            own=number == session.presser,
        )
        if number in (session.presser, watcher):
            notice.not_before += ANSWER_GRACE
        if called and (number not in (session.presser, watcher) or _begins_alone(session, seat)):
            _count_turn(session, seat)


def _begins_alone(session: Session, seat: Seat) -> bool:
    """Against computers alone, every turn comes of the person's own press and needs no notice."""
    alone = sum(each.attended for each in session.table.seats) == 1
    return alone and seat.waiting_since == session.now and not session.table.private


def _count_turn(session: Session, seat: Seat) -> None:
    seat.unchecked_turns = (seat.unchecked_turns + 1) % TURNS_BETWEEN_MEMBER_CHECKS
    if not seat.unchecked_turns:
        session.enqueue(JobKind.MEMBER_CHECK, to=seat).priority = ROUTINE


def _follow_computers(session: Session, thinking: bool) -> int | None:
    """The seat, if any, whose panel is now to show what the computers made of its press."""
    table = session.table
    watcher = table.watcher
    if thinking:
        table.watcher = session.presser if watcher is None else watcher
        return watcher
    table.watcher = None
    if watcher is None or table.seats[watcher].user_id is None:
        return None
    session.enqueue(JobKind.FOLLOW, to=table.seats[watcher])
    return watcher


def _file_boards(session: Session) -> None:
    table = session.table
    if session.was is Phase.LOBBY and table.phase is not Phase.LOBBY:
        # First, so that the lobby is put to rest before anything else is posted under it.
        lobby_over = session.enqueue(JobKind.LOBBY_OVER)
        session.jobs = {lobby_over.key: lobby_over} | session.jobs
    if table.open or table.started_at is not None:
        board = session.enqueue(JobKind.BOARD)
        board.expires_at = float("inf")
        if computer_to_move(table) is not None and session.was is Phase.PLAYING:
            board.not_before += BOARD_GRACE
    if table.terms.pace is Pace.LIVE and session.was is Phase.PLAYING:
        for number, seat in enumerate(table.seats):
            if seat.user_id is not None and number != session.presser:
                session.enqueue(JobKind.PANEL, to=seat)

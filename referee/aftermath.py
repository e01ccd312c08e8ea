"""What follows any change to a table: who is waited for, until when, and who must be told."""

from dataclasses import replace

from referee import clocks
from referee.errands import Kind
from referee.sitting import Sitting, fresh_id
from storage.models import Clock, Pace, Phase, Rest, Seat, Table

# A presser sees the outcome in the answer. Their notice is only for an answer that is lost.
ANSWER_GRACE = 20.0
# Computers that are about to move would put the board out of date again at once.
BOARD_GRACE = 6.0
# Quiet hours that were moved twice a day would stop a clock for ever.
MOST_SHIFTS = 4


def wrap_up(sitting: Sitting) -> None:
    table = sitting.table
    if table.phase is Phase.PLAYING and sitting.state is not None:
        follow_engine(sitting)
        _follow_rests(sitting)
        _set_deadlines(sitting)
    elif not table.open:
        table.offers, sitting.vault.witnesses = [], []
        for seat in table.seats:
            seat.waiting_since, seat.clock, seat.revising = None, None, False
    table.wake_at = _next_wake(sitting)
    _file_notices(sitting)
    if sitting.board_behind or table.phase is not sitting.was:
        _file_boards(sitting)


def computer_to_move(table: Table) -> int | None:
    if table.phase is not Phase.PLAYING or table.paused:
        return None
    idle = (n for n, s in enumerate(table.seats) if s.waiting and (s.overdue or not s.attended))
    return next(idle, None)


def wind_clocks(sitting: Sitting) -> None:
    """Bring every clock up to now. Do so before changing what stops them."""
    timed = [(seat.clock, seat.rest) for seat in sitting.table.seats]
    for clock, rest in [*timed, (sitting.table.time_limit, Rest())]:
        if clock and sitting.table.paused:
            clock.since = sitting.now
        elif clock:
            clocks.wind_on(clock, sitting.now, sitting.stops(rest, clock.since))


def begin_wait(sitting: Sitting, number: int) -> None:
    """Give a seat that the engine is waiting for a new decision, a full clock and a notice."""
    seat = sitting.table.seats[number]
    seat.decision = fresh_id(seat.decision, sitting.now)
    seat.waiting_since, seat.overdue = sitting.now, False
    seat.clock = full_clock(sitting, seat)
    sitting.vault.stood_in.pop(number, None)
    sitting.called.add(number)
    sitting.board_behind = True


def full_clock(sitting: Sitting, seat: Seat) -> Clock | None:
    allowance = clocks.ALLOWANCE.get(sitting.table.terms.pace)
    return Clock(allowance, sitting.now) if allowance and seat.attended else None


def reminder_time(sitting: Sitting, seat: Seat, clock: Clock) -> float:
    left = clocks.ALLOWANCE[sitting.table.terms.pace] * clocks.REMINDER_SHARE
    return clocks.runs_down_to(clock, left, sitting.stops(seat.rest, clock.since))


def deadline(sitting: Sitting, clock: Clock, rest: Rest) -> float:
    return clocks.runs_down_to(clock, 0.0, sitting.stops(rest, clock.since))


def turn_goes_on(sitting: Sitting, number: int) -> bool:
    """Whether a seat that has just moved is still in the same turn."""
    seat, engine = sitting.table.seats[number], sitting.engine
    same_turn = engine.long_turns and seat.waiting and not sitting.story_ended
    return same_turn and number in engine.waiting(sitting.state)


def follow_engine(sitting: Sitting) -> None:
    """Make the seats agree with the engine on who owes a decision."""
    waiting = sitting.engine.waiting(sitting.state)
    revising = sitting.engine.revising(sitting.state)
    for number, seat in enumerate(sitting.table.seats):
        moved = number in sitting.moved
        if moved and turn_goes_on(sitting, number):
            seat.decision = fresh_id(seat.decision, sitting.now)
            sitting.called.add(number)
        elif number in waiting and (moved or not seat.waiting):
            begin_wait(sitting, number)
        elif number not in waiting and (moved or seat.waiting):
            sitting.board_behind |= seat.waiting
            seat.decision = fresh_id(seat.decision, sitting.now)
            seat.waiting_since, seat.clock, seat.overdue = None, None, False
        seat.revising = number in revising
    sitting.moved.clear()


def _follow_rests(sitting: Sitting) -> None:
    for seat in sitting.table.seats:
        person = sitting.people.get(seat.user_id or 0)
        if person is None or person.rest == seat.rest:
            continue
        wind_clocks(sitting)
        sitting.board_behind |= person.rest.away_until != seat.rest.away_until
        seat.rest = replace(seat.rest, away_until=person.rest.away_until)
        if seat.clock is None:
            seat.rest = person.rest
        elif seat.rest != person.rest and seat.clock.shifts < MOST_SHIFTS:
            seat.rest = person.rest
            seat.clock.shifts += 1


def _set_deadlines(sitting: Sitting) -> None:
    timed = [(seat.clock, seat.rest) for seat in sitting.table.seats]
    for clock, rest in [*timed, (sitting.table.time_limit, Rest())]:
        if clock and not sitting.table.paused:
            # It was wound in the future only if the machine's clock has since been set back.
            clock.since = min(clock.since, sitting.now)
            due = deadline(sitting, clock, rest)
            sitting.board_behind |= abs(due - clock.deadline) >= clocks.MINUTE
            clock.deadline = due


def _next_wake(sitting: Sitting) -> float | None:
    table = sitting.table
    if not table.open:
        return None
    times = [table.expires_at, *(proposal.expires_at for proposal in table.proposals)]
    if sitting.state is not None and not table.paused:
        if computer_to_move(table) is not None:
            return sitting.now
        if table.time_limit:
            times.append(table.time_limit.deadline)
        for seat in table.seats:
            if clock := seat.clock:
                times.append(
                    clock.deadline if clock.reminded else reminder_time(sitting, seat, clock)
                )
    return min((time for time in times if time is not None), default=None)


def _file_notices(sitting: Sitting) -> None:
    table = sitting.table
    ended = sitting.was is Phase.PLAYING and not table.open
    thinking = computer_to_move(table) is not None
    for number, seat in enumerate(table.seats):
        called = number in sitting.called and seat.waiting
        dealt = number in sitting.dealt or seat.owed_hand
        # Computers are quick, and their moves may make a new hand and a turn one message.
        seat.owed_hand = dealt and thinking and not called and number != sitting.presser
        dealt &= not seat.owed_hand
        if seat.user_id is None or not (ended or (seat.attended and (called or dealt))):
            continue
        # The log's length makes each notice differ from the last, and so gives it its own nonce.
        notice = sitting.file(
            Kind.NOTICE,
            to=seat,
            decision=seat.decision,
            logged=sitting.vault.logged,
            dealt=dealt,
            own=number == sitting.presser,
        )
        if number == sitting.presser:
            notice.not_before += ANSWER_GRACE


def _file_boards(sitting: Sitting) -> None:
    table = sitting.table
    if sitting.was is Phase.LOBBY and table.phase is not Phase.LOBBY:
        # First, so that the lobby is put to rest before anything else is posted under it.
        lobby_over = sitting.file(Kind.LOBBY_OVER)
        sitting.errands = {lobby_over.key: lobby_over} | sitting.errands
    if table.open or table.started_at is not None:
        board = sitting.file(Kind.BOARD)
        board.expires_at = float("inf")
        if computer_to_move(table) is not None and sitting.was is Phase.PLAYING:
            board.not_before += BOARD_GRACE
    if table.terms.pace is Pace.LIVE and sitting.was is Phase.PLAYING:
        for number, seat in enumerate(table.seats):
            if seat.user_id is not None and number != sitting.presser:
                sitting.file(Kind.PANEL, to=seat)

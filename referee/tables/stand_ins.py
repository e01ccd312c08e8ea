"""Stand-ins for someone who is away or silent: at their own wish, or by the others' vote."""

from referee import timing
from referee.tables import after_change, waits
from referee.tables.notes import NoteKind
from referee.tables.session import Session
from storage.models import Phase, Seat, Table
from storage.outbox import JobKind

# With no clock, someone who has been awaited for this long has no say unless they turn up.
LONGEST_SILENCE = 14 * timing.DAY
# Timers ring a hair early.
_SLACK = 0.01


def follow(session: Session) -> None:
    """Part of every change: make the seats agree with their people's absences."""
    table = session.table
    if table.phase is not Phase.PLAYING or session.state is None:
        return
    after_change.follow_engine(session)
    after_change.follow_rests(session)
    for number, seat in enumerate(table.seats):
        wanted = _wants_cover(session, number)
        if wanted and seat.attended:
            _cover(session, number)
        elif seat.covered and not wanted:
            _give_back(session, number)
        elif seat.covered and seat.voted_until > session.now:
            seat.voted_until = max(seat.voted_until, seat.rest.away_until)
    awaited = waits.awaited_people(table)
    company = sum(seat.user_id is not None for seat in table.seats) > 1
    for number, seat in enumerate(table.seats):
        seat.was_away |= number in awaited and _is_away(session, seat)
        ends = waits.patience_ends(session, seat) if company and number in awaited else None
        if ends is None or ends > session.now + _SLACK:
            seat.votable_since = None
        elif seat.votable_since is None:
            _offer(session, number)


def _is_away(session: Session, seat: Seat) -> bool:
    return timing.is_away(seat.rest, session.table.terms.pace, session.now + _SLACK)


def others_playing(table: Table, number: int) -> list[int]:
    return [n for n, seat in enumerate(table.seats) if seat.attended and n != number]


def _wants_cover(session: Session, number: int) -> bool:
    """With nobody else to play for, the table waits: computers would finish it in a moment."""
    seat = session.table.seats[number]
    if seat.user_id is None or not _is_away(session, seat):
        return False
    asked = session.profiles[seat.user_id].rest.stand_in or seat.voted_until > session.now
    return asked and bool(others_playing(session.table, number))


def _cover(session: Session, number: int) -> None:
    seat = session.table.seats[number]
    seat.kept, seat.covered, seat.clock, seat.overdue = True, True, None, False
    session.vault.undo = None
    session.note(NoteKind.COVERED, number)


def _give_back(session: Session, number: int) -> None:
    seat = session.table.seats[number]
    seat.kept = seat.covered = False
    session.note(NoteKind.UNCOVERED, number)
    if seat.waiting:
        after_change.begin_wait(session, number)


def _offer(session: Session, number: int) -> None:
    table = session.table
    table.seats[number].votable_since = session.now
    table.seats[number].times_offered += 1
    # Taking back the move that led to this wait would end the vote.
    if session.vault.undo and session.vault.undo.seat == number:
        session.vault.undo = None
    for other, seat in enumerate(table.seats):
        if other != number and (seat.attended or seat.covered):
            # Someone who is away themselves gets it when they are back.
            offer = session.enqueue(JobKind.STAND_IN_OFFER, number, seat, seat=number)
            offer.expires_at += timing.LONGEST_AWAY


def vote_in(session: Session, number: int) -> None:
    """The vote holds for all of the absence, so ending it and starting another gains nothing."""
    seat = session.table.seats[number]
    if _is_away(session, seat):
        seat.voted_until = seat.rest.away_until
    elif seat.clock:
        # They are back, and lose only this turn.
        seat.clock, seat.overdue = None, True
    else:
        seat.kept, seat.say_until = True, (seat.waiting_since or 0) + LONGEST_SILENCE
        session.vault.undo = None
    session.announce(NoteKind.VOTED_IN, number)
    if not seat.overdue:
        session.enqueue(JobKind.VOTED_IN, to=seat)
    follow(session)

"""What the players can agree on: a majority of the people still playing carries a motion."""

from referee import timing
from referee.refusals import RefereeRefusal, Why
from referee.tables import lifecycle
from referee.tables.notes import NoteKind
from referee.tables.session import Session
from storage.models import Cause, Pace, Proposal, Seat, Table
from storage.outbox import JobKind

CLOSE, PAUSE, RESUME = "close", "pause", "resume"
# A pace's own name is the motion to change to it.
MOTIONS = (CLOSE, PAUSE, RESUME, *(pace.value for pace in Pace))
PROPOSAL_LIFE = 3 * timing.DAY
LONGEST_SILENCE = 14 * timing.DAY


def still_playing(table: Table, now: float) -> set[int]:
    """With no clock no seat is ever kept, so there a long silence counts the same."""

    def vanished(seat: Seat) -> bool:
        if table.terms.pace is not Pace.NONE or table.paused or seat.waiting_since is None:
            return False
        return now - max(seat.waiting_since, seat.rest.away_until) > LONGEST_SILENCE

    return {n for n, seat in enumerate(table.seats) if seat.attended and not vanished(seat)}


def votes_needed(table: Table, proposal: Proposal, now: float) -> int:
    """Someone who is no longer playing has a say only if they turn up to give it."""
    return len(still_playing(table, now) | set(proposal.seats)) // 2 + 1


def makes_sense(table: Table, motion: str) -> bool:
    if table.private:
        return motion == CLOSE
    if motion == PAUSE:
        return not table.paused
    if motion == RESUME:
        return table.paused is Cause.AGREED
    return motion in MOTIONS and motion != table.terms.pace


def vote(session: Session, user_id: int, motion: str, *, propose: bool) -> Proposal | None:
    """Back a motion. Returns its proposal while it is still short of votes."""
    table = session.table
    session.need_game()
    table.proposals = [each for each in table.proposals if each.expires_at > session.now]
    if motion == CLOSE and table.knows(user_id) and not any(s.user_id for s in table.seats):
        # Everyone has given up their seat, so any of them may clear the table away.
        lifecycle.close(session, Cause.AGREED)
        return None
    seat = session.seat_of(user_id)
    if motion == RESUME and table.paused is Cause.MODERATOR:
        raise RefereeRefusal(Why.MODERATOR_PAUSED)
    if not makes_sense(table, motion):
        raise RefereeRefusal(Why.ALREADY_SO)
    proposal = next((each for each in table.proposals if each.motion == motion), None)
    if proposal is None:
        if not propose:
            raise RefereeRefusal(Why.PROPOSAL_GONE)
        proposal = Proposal(motion, [seat], session.now + PROPOSAL_LIFE)
        table.proposals.append(proposal)
        if votes_needed(table, proposal, session.now) > 1:
            _put_to_the_table(session, seat, motion)
    elif seat not in proposal.seats:
        proposal.seats.append(seat)
    session.board_behind = True
    tally(session)
    return proposal if proposal in table.proposals else None


def _put_to_the_table(session: Session, proposer: int, motion: str) -> None:
    session.announce(NoteKind.PROPOSED, proposer, motion)
    # Other proposals ride on the next turn's notice, but a paused table sends none.
    if motion == RESUME:
        for number in still_playing(session.table, session.now) - {proposer}:
            session.enqueue(JobKind.CANVASS, to=session.table.seats[number])


def tally(session: Session) -> None:
    """Carry out whatever has its votes, which it can also gain by others ceasing to play."""
    table = session.table
    for proposal in table.proposals[:]:
        if proposal not in table.proposals or proposal.expires_at <= session.now:
            continue
        if not makes_sense(table, proposal.motion):
            table.proposals.remove(proposal)
        elif len(proposal.seats) >= votes_needed(table, proposal, session.now):
            table.proposals.remove(proposal)
            _carry_out(session, proposal)


def _carry_out(session: Session, proposal: Proposal) -> None:
    table, motion = session.table, proposal.motion
    if motion == CLOSE:
        present = still_playing(table, session.now) | set(proposal.seats)
        # Whoever was passed over for their silence has left, as if their clock had run out.
        for number, seat in enumerate(table.seats):
            seat.kept |= seat.attended and number not in present
        lifecycle.close(session, Cause.AGREED)
    elif motion == PAUSE:
        lifecycle.pause(session, Cause.AGREED)
    elif motion == RESUME:
        lifecycle.resume(session, Cause.AGREED)
    else:
        lifecycle.change_pace(session, Pace(motion))


def forget_votes(table: Table, seat: int) -> None:
    for proposal in table.proposals:
        proposal.seats = [voter for voter in proposal.seats if voter != seat]
    table.proposals = [proposal for proposal in table.proposals if proposal.seats]

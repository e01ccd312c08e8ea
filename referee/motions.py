"""What the players can agree on: a majority of the people still playing carries a motion."""

from referee import clocks, standing
from referee.errands import Kind
from referee.notes import Happening
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage.models import Cause, Pace, Proposal, Seat, Table

CLOSE, PAUSE, RESUME = "close", "pause", "resume"
# A pace's own name is the motion to change to it.
MOTIONS = (CLOSE, PAUSE, RESUME, *(pace.value for pace in Pace))
PROPOSAL_LIFE = 3 * clocks.DAY
LONGEST_SILENCE = 14 * clocks.DAY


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
    if motion == PAUSE:
        return not table.paused
    if motion == RESUME:
        return table.paused is Cause.AGREED
    return motion in MOTIONS and motion != table.terms.pace


def vote(sitting: Sitting, user_id: int, motion: str, *, propose: bool) -> Proposal | None:
    """Back a motion. Returns its proposal while it is still short of votes."""
    table = sitting.table
    sitting.need_game()
    table.proposals = [each for each in table.proposals if each.expires_at > sitting.now]
    if motion == CLOSE and table.knows(user_id) and not any(s.user_id for s in table.seats):
        # Everyone has given up their seat, so any of them may clear the table away.
        standing.close(sitting, Cause.AGREED)
        return None
    seat = sitting.seat_of(user_id)
    if motion == RESUME and table.paused is Cause.MODERATOR:
        raise Refused(Why.MODERATOR_PAUSED)
    if not makes_sense(table, motion):
        raise Refused(Why.ALREADY_SO)
    proposal = next((each for each in table.proposals if each.motion == motion), None)
    if proposal is None:
        if not propose:
            raise Refused(Why.PROPOSAL_GONE)
        proposal = Proposal(motion, [seat], sitting.now + PROPOSAL_LIFE)
        table.proposals.append(proposal)
        if votes_needed(table, proposal, sitting.now) > 1:
            _put_to_the_table(sitting, seat, motion)
    elif seat not in proposal.seats:
        proposal.seats.append(seat)
    sitting.board_behind = True
    tally(sitting)
    return proposal if proposal in table.proposals else None


def _put_to_the_table(sitting: Sitting, proposer: int, motion: str) -> None:
    sitting.announce(Happening.PROPOSED, proposer, motion)
    # Other proposals ride on the next turn's notice, but a paused table sends none.
    if motion == RESUME:
        for number in still_playing(sitting.table, sitting.now) - {proposer}:
            sitting.file(Kind.CANVASS, to=sitting.table.seats[number])


def tally(sitting: Sitting) -> None:
    """Carry out whatever has its votes, which it can also gain by others ceasing to play."""
    table = sitting.table
    for proposal in table.proposals[:]:
        if proposal not in table.proposals or proposal.expires_at <= sitting.now:
            continue
        if not makes_sense(table, proposal.motion):
            table.proposals.remove(proposal)
        elif len(proposal.seats) >= votes_needed(table, proposal, sitting.now):
            table.proposals.remove(proposal)
            _carry_out(sitting, proposal)


def _carry_out(sitting: Sitting, proposal: Proposal) -> None:
    table, motion = sitting.table, proposal.motion
    if motion == CLOSE:
        present = still_playing(table, sitting.now) | set(proposal.seats)
        # Whoever was passed over for their silence has left, as if their clock had run out.
        for number, seat in enumerate(table.seats):
            seat.kept |= seat.attended and number not in present
        standing.close(sitting, Cause.AGREED)
    elif motion == PAUSE:
        standing.pause(sitting, Cause.AGREED)
    elif motion == RESUME:
        standing.resume(sitting, Cause.AGREED)
    else:
        standing.change_pace(sitting, Pace(motion))


def forget_votes(table: Table, seat: int) -> None:
    for proposal in table.proposals:
        proposal.seats = [voter for voter in proposal.seats if voter != seat]
    table.proposals = [proposal for proposal in table.proposals if proposal.seats]

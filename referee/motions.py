"""What the players can agree on: a majority of the people still playing carries a motion."""

from referee import clocks, standing
from referee.notes import Happening
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage.models import Cause, Pace, Proposal, Table

CLOSE, PAUSE, RESUME = "close", "pause", "resume"
# A pace's own name is the motion to change to it.
MOTIONS = (CLOSE, PAUSE, RESUME, *(pace.value for pace in Pace))
PROPOSAL_LIFE = 3 * clocks.DAY


def votes_needed(table: Table, proposal: Proposal) -> int:
    """Someone whose seat the computer keeps has a say only if they turn up to give it."""
    attended = {number for number, seat in enumerate(table.seats) if seat.attended}
    return len(attended | set(proposal.seats)) // 2 + 1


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
        if votes_needed(table, proposal) > 1:
            sitting.announce(Happening.PROPOSED, seat, motion)
    elif seat not in proposal.seats:
        proposal.seats.append(seat)
    sitting.board_behind = True
    if len(proposal.seats) < votes_needed(table, proposal):
        return proposal
    table.proposals.remove(proposal)
    _carry_out(sitting, motion)
    drop_senseless(table)
    return None


def drop_senseless(table: Table) -> None:
    table.proposals = [each for each in table.proposals if makes_sense(table, each.motion)]


def _carry_out(sitting: Sitting, motion: str) -> None:
    if motion == CLOSE:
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

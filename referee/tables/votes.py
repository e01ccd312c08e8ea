"""What the players can agree on, and how many of them it takes. See docs/playing.md."""

from referee import timing
from referee.refusals import RefereeRefusal, Why
from referee.tables import lifecycle, stand_ins
from referee.tables.notes import NoteKind
from referee.tables.session import Session
from referee.tables.sides import is_rated
from referee.tables.stand_ins import LONGEST_SILENCE
from storage.models import Cause, Pace, Proposal, Seat, Table
from storage.outbox import JobKind

CLOSE, PAUSE, RESUME = "close", "pause", "resume"
# A pace's own name is the motion to change to it.
MOTIONS = (CLOSE, PAUSE, RESUME, *(pace.value for pace in Pace))
# Followed by the number of a seat.
STAND_IN = "stand-in-"
PROPOSAL_LIFE = 3 * timing.DAY
# A vote on a stand-in is counted this long after the others were asked, so that someone who has
# vanished cannot hold it up.
STAND_IN_VOTE = 20 * timing.HOUR
MOST_PAUSES = 3
# Each gives a fresh clock, so a majority that could go on changing it would never have to move.
PACE_CHANGES_BY_MAJORITY = 2


def stand_in_seat(motion: str) -> int | None:
    number = motion.removeprefix(STAND_IN)
    return int(number) if number != motion and number.isdecimal() else None


def motions(table: Table) -> list[str]:
    """All that could be proposed now, the most pressing first."""
    stand_in = (f"{STAND_IN}{number}" for number in range(len(table.seats)))
    return [motion for motion in (*stand_in, *MOTIONS) if makes_sense(table, motion)]


def still_playing(table: Table, now: float) -> set[int]:
    """With no clock no seat is ever kept, so there a long silence counts the same."""

    def vanished(seat: Seat) -> bool:
        if table.terms.pace is not Pace.NONE or table.paused or seat.waiting_since is None:
            return False
        return now - max(seat.waiting_since, seat.rest.away_until) > LONGEST_SILENCE

    return {n for n, seat in enumerate(table.seats) if seat.attended and not vanished(seat)}


def needs_everyone(table: Table, motion: str) -> bool:
    """What losers could use against a winner. A live clock would time a sleeper out of the game."""
    changed_enough = table.pace_changes >= PACE_CHANGES_BY_MAJORITY and motion in tuple(Pace)
    grave = motion in (CLOSE, Pace.LIVE, Pace.NONE) or changed_enough
    return grave and is_rated(table)


def voters(table: Table, motion: str, now: float) -> set[int]:
    playing, seats = still_playing(table, now), table.seats
    if (target := stand_in_seat(motion)) is not None:
        return {n for n in playing - {target} if seats[n].rest.away_until <= now}
    # A stand-in is no way round the person whose seat it plays.
    playing |= {n for n, seat in enumerate(seats) if seat.covered}
    if needs_everyone(table, motion):
        playing |= {n for n, seat in enumerate(seats) if seat.kept and seat.say_until > now}
    return playing


def _electorate(table: Table, proposal: Proposal, now: float) -> set[int]:
    """Someone who is no longer playing has a say only if they turn up to give it."""
    return voters(table, proposal.motion, now) | set(proposal.seats)


def votes_needed(table: Table, proposal: Proposal, now: float) -> int:
    count = len(_electorate(table, proposal, now))
    if proposal.motion == RESUME:
        # A pause lasts only while a majority wants it.
        return (count + 1) // 2
    return count if needs_everyone(table, proposal.motion) else count // 2 + 1


def is_lost(table: Table, proposal: Proposal, now: float) -> bool:
    """It is kept until it lapses, so that nobody can be asked again and again."""
    if not proposal.against:
        return False
    possible = _electorate(table, proposal, now).difference(proposal.against)
    return len(possible) < votes_needed(table, proposal, now)


def undecided(table: Table, now: float) -> list[Proposal]:
    return [each for each in table.proposals if each.seats and not is_lost(table, each, now)]


def may_answer(proposal: Proposal, seat: int) -> bool:
    return seat not in (*proposal.seats, *proposal.against, stand_in_seat(proposal.motion))


def _people(table: Table) -> int:
    return sum(seat.user_id is not None for seat in table.seats)


def _out_of_pauses(table: Table) -> bool:
    used_up = table.pauses >= MOST_PAUSES or table.paused_for >= lifecycle.LONGEST_PAUSE
    return used_up and _people(table) > 1


def makes_sense(table: Table, motion: str) -> bool:
    if table.private:
        return motion == CLOSE
    if (target := stand_in_seat(motion)) is not None:
        return target < len(table.seats) and table.seats[target].votable_since is not None
    if motion == PAUSE:
        return not (table.paused or _out_of_pauses(table))
    if motion == RESUME:
        return table.paused in lifecycle.BY_PLAYERS
    return motion in MOTIONS and motion != table.terms.pace


def vote(session: Session, user_id: int, motion: str, *, propose: bool) -> Proposal | None:
    """Back a motion. Returns its proposal while it is still short of votes."""
    table = session.table
    session.need_game()
    lapse(session)
    if motion == CLOSE and table.knows(user_id) and not _people(table):
        # Everyone has given up their seat, so any of them may clear the table away.
        lifecycle.close(session, Cause.ALONE)
        return None
    seat = session.seat_of(user_id)
    _check(table, seat, motion)
    proposal = _proposal(table, motion)
    if proposal is None:
        if not propose:
            raise RefereeRefusal(Why.PROPOSAL_GONE)
        proposal = _propose(session, seat, motion)
    elif seat not in proposal.seats:
        proposal.seats.append(seat)
        proposal.against = [voter for voter in proposal.against if voter != seat]
    if is_lost(table, proposal, session.now):
        raise RefereeRefusal(Why.TURNED_DOWN, when=proposal.expires_at)
    session.board_behind = True
    tally(session)
    lapse(session)
    return proposal if proposal in table.proposals else None


def decline(session: Session, user_id: int, motion: str) -> None:
    """A stand-in is offered to everyone at once, so it can be declined before anyone backs it."""
    session.need_game()
    lapse(session)
    seat, proposal = session.seat_of(user_id), _proposal(session.table, motion)
    if proposal is None and stand_in_seat(motion) is None:
        raise RefereeRefusal(Why.PROPOSAL_GONE)
    _check(session.table, seat, motion)
    proposal = proposal or _open(session, motion)
    if seat not in proposal.against:
        was_lost = is_lost(session.table, proposal, session.now)
        proposal.seats = [voter for voter in proposal.seats if voter != seat]
        proposal.against.append(seat)
        session.board_behind = True
        if proposal.seats and is_lost(session.table, proposal, session.now) and not was_lost:
            session.note(NoteKind.TURNED_DOWN, seat, motion)


def _proposal(table: Table, motion: str) -> Proposal | None:
    return next((each for each in table.proposals if each.motion == motion), None)


def _check(table: Table, seat: int, motion: str) -> None:
    if motion == RESUME and table.paused is Cause.MODERATOR:
        raise RefereeRefusal(Why.MODERATOR_PAUSED)
    if motion == PAUSE and not table.paused and _out_of_pauses(table):
        raise RefereeRefusal(Why.NO_MORE_PAUSES)
    target = stand_in_seat(motion)
    if target == seat:
        raise RefereeRefusal(Why.MOVE_FIRST)
    if not makes_sense(table, motion):
        raise RefereeRefusal(Why.ALREADY_SO if target is None else Why.PROPOSAL_GONE)


def _offered_at(table: Table, motion: str) -> float | None:
    """When everyone was asked about this motion already, as they are about a first stand-in."""
    target = stand_in_seat(motion)
    if target is None or table.seats[target].waited_for:
        return None
    return table.seats[target].votable_since


def _open(session: Session, motion: str) -> Proposal:
    life = PROPOSAL_LIFE if stand_in_seat(motion) is None else STAND_IN_VOTE
    ends = max(session.now, (_offered_at(session.table, motion) or session.now) + life)
    session.table.proposals.append(proposal := Proposal(motion, [], ends))
    return proposal


def _propose(session: Session, proposer: int, motion: str) -> Proposal:
    table, now, proposal = session.table, session.now, _open(session, motion)
    proposal.seats.append(proposer)
    offered = _offered_at(table, motion) is not None
    if votes_needed(table, proposal, now) > 1 and proposal.expires_at > now:
        session.announce(NoteKind.PROPOSED, proposer, motion)
        for number in () if offered else voters(table, motion, now) - {proposer}:
            by = session.stay_in(proposer)
            session.enqueue(JobKind.CANVASS, motion, table.seats[number], motion=motion, by=by)
    return proposal


def lapse(session: Session, slack: float = 0.0) -> None:
    """End the proposals whose time is up. A stand-in then needs only more for than against."""
    table = session.table
    for proposal in [each for each in table.proposals if each.expires_at <= session.now + slack]:
        table.proposals.remove(proposal)
        session.board_behind = True
        target = stand_in_seat(proposal.motion)
        if target is None or not makes_sense(table, proposal.motion):
            continue
        if len(proposal.seats) > len(proposal.against):
            _carry_out(session, proposal)
        else:
            table.seats[target].waited_for = True


def tally(session: Session) -> None:
    """Carry out whatever has its votes, which it can also gain by others ceasing to play."""
    table = session.table
    for proposal in table.proposals[:]:
        if proposal not in table.proposals or proposal.expires_at <= session.now:
            continue
        if not makes_sense(table, proposal.motion):
            table.proposals.remove(proposal)
            session.board_behind = True
        elif len(proposal.seats) >= max(1, votes_needed(table, proposal, session.now)):
            table.proposals.remove(proposal)
            _carry_out(session, proposal)


def _carry_out(session: Session, proposal: Proposal) -> None:
    table, motion = session.table, proposal.motion
    cause = Cause.AGREED if len(proposal.seats) > 1 else Cause.ALONE
    if (target := stand_in_seat(motion)) is not None:
        stand_ins.vote_in(session, target)
        lifecycle.follow_attendance(session)
    elif motion == CLOSE:
        present = still_playing(table, session.now) | set(proposal.seats)
        # Whoever was passed over for their silence has left, as if their clock had run out.
        for number, seat in enumerate(table.seats):
            seat.kept |= seat.attended and number not in present
        lifecycle.close(session, cause)
    elif motion == PAUSE:
        lifecycle.pause(session, cause)
        table.pauses += _people(table) > 1
    elif motion == RESUME:
        lifecycle.resume(session, cause)
    else:
        table.pace_changes += 1
        lifecycle.change_pace(session, Pace(motion))


def forget_votes(table: Table, seat: int) -> None:
    for proposal in table.proposals:
        proposal.seats = [voter for voter in proposal.seats if voter != seat]
        proposal.against = [voter for voter in proposal.against if voter != seat]
    table.proposals = [proposal for proposal in table.proposals if proposal.seats]

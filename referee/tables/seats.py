"""Seats changing hands during a game."""

from collections.abc import Collection
from hashlib import sha256

from engines.levels import Level
from referee.refusals import RefereeRefusal, Why
from referee.tables import after_change, lifecycle, lobby, votes
from referee.tables.notes import NoteKind
from referee.tables.session import Session
from referee.tables.sides import sides_at
from storage.models import Cause, Parting, Phase, Rest, Stay, Table


def give_up(session: Session, user_id: int, parting: Parting) -> None:
    """A computer plays the seat on until another person takes it, if there is a game left."""
    number = session.seat_of(user_id)
    session.need_game()
    table, vault = session.table, session.vault
    seat = table.seats[number]
    ending = ending_without(table, number) if parting is Parting.RESIGNED else None
    if ending:
        session.note(NoteKind.CONCEDED, number)
    else:
        session.announce(NoteKind(parting), number)
    stay = table.stays[session.stay_in(number)]
    stay.parting, stay.left_at = parting, seat.acted_at if seat.forsaken else vault.logged
    if ending:
        _end(session, number, ending)
        return
    seat.covered, seat.muted, seat.voted_until, seat.say_until = False, False, 0.0, 0.0
    vault.notes.pop(user_id, None)
    seat.name, seat.user_id, seat.level = lobby.computer_name(table), None, Level.NORMAL
    seat.vacant, seat.kept, seat.misses, seat.clock, seat.rest = True, False, 0, None, Rest()
    vault.orders.pop(number, None)
    vault.undo = None
    if table.owner_id == user_id:
        table.owner_id = next((s.user_id for s in table.seats if s.user_id is not None), None)
    votes.forget_votes(table, number)


def ending_without(table: Table, number: int) -> Cause | None:
    """How the game would end if this seat resigned. A computer that was dealt in is a side too."""
    rest = [n for n, seat in enumerate(table.seats) if n != number and not seat.vacant]
    if all(table.seats[n].user_id is None for n in rest):
        return Cause.ABANDONED
    sides = sides_at(table)
    left = {sides[n] for n in rest}
    return Cause.CONCEDED if len(left) == 1 and sides[number] not in left else None


def _end(session: Session, number: int, cause: Cause) -> None:
    """The seat keeps its person's name, and they are sent the result like anyone else."""
    others = [s for n, s in enumerate(session.table.seats) if n != number and s.user_id is not None]
    if all(seat.forsaken for seat in others):
        # They were resigned to, so they win although a computer had their seats.
        for seat in others:
            seat.kept = False
    session.presser = number
    lifecycle.close(session, cause)


def depart(session: Session, user_id: int, parting: Parting = Parting.LEFT) -> None:
    """The person is gone, from the server or altogether, so whatever seat they have is given up."""
    table = session.table
    if table.seat_of(user_id) is not None and table.phase is Phase.LOBBY:
        lobby.leave(session, user_id)
    elif table.seat_of(user_id) is not None and table.phase is Phase.PLAYING:
        give_up(session, user_id, parting)


def check_newcomer(session: Session, user_id: int, number: int) -> None:
    """Refuse anyone who is at the table, or who has seen another of its hands."""
    session.need_game()
    table = session.table
    if table.seat_of(user_id) is not None:
        raise RefereeRefusal(Why.ALREADY_SEATED)
    if any(stay.user_id == user_id and stay.seat != number for stay in table.stays):
        raise RefereeRefusal(Why.SEEN_A_HAND)
    if witness(session, user_id) in session.vault.witnesses:
        raise RefereeRefusal(Why.SEEN_A_HAND)


def witness(session: Session, user_id: int) -> str:
    """Knows a person again at this table alone, without keeping their id."""
    return sha256(f"witness:{session.vault.secret}:{user_id}".encode()).hexdigest()


def take(session: Session, user_id: int, name: str, role_ids: Collection[int]) -> None:
    """Take a seat that was given up: their own old one, if that is free."""
    session.need_game()
    table = session.table
    free = [number for number, seat in enumerate(table.seats) if seat.vacant]
    if not free:
        raise RefereeRefusal(Why.SEAT_CHANGED)
    own = [s.seat for s in table.stays if s.user_id == user_id and s.seat in free]
    if not table.knows(user_id):
        lobby.check_invited(table, user_id, role_ids)
    if any(s.user_id == user_id and s.parting is Parting.REPLACED for s in table.stays):
        raise RefereeRefusal(Why.REPLACED)
    occupy(session, user_id, name, (own or free)[0])


def occupy(session: Session, user_id: int, name: str, number: int) -> None:
    check_newcomer(session, user_id, number)
    table = session.table
    if number not in range(len(table.seats)) or not table.seats[number].vacant:
        raise RefereeRefusal(Why.SEAT_CHANGED)
    seat = table.seats[number]
    seat.user_id, seat.name, seat.vacant = user_id, name, False
    table.stays.append(Stay(user_id, name, number, session.vault.moves))
    table.owner_id = table.owner_id or user_id
    session.announce(NoteKind.TOOK_SEAT, number)
    session.dealt.add(number)
    _attend(session, number)


def take_back(session: Session, user_id: int) -> None:
    number = session.seat_of(user_id)
    session.need_game()
    seat = session.table.seats[number]
    if seat.covered:
        raise RefereeRefusal(Why.STILL_AWAY)
    if seat.kept:
        seat.kept, seat.misses, seat.say_until = False, 0, 0.0
        session.note(NoteKind.CAME_BACK, number)
        _attend(session, number)


def _attend(session: Session, number: int) -> None:
    session.presser = number
    if session.table.seats[number].waiting:
        after_change.begin_wait(session, number)
    lifecycle.follow_attendance(session)

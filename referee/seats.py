"""Seats changing hands during a game."""

from collections.abc import Collection
from hashlib import sha256

from engines.levels import Level
from referee import aftermath, lobby, motions, standing
from referee.notes import Happening
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage.models import Parting, Phase, Rest, Sitter


def give_up(sitting: Sitting, user_id: int, parting: Parting) -> None:
    """A computer plays the seat on, until another person takes it."""
    number = sitting.seat_of(user_id)
    sitting.need_game()
    table, vault = sitting.table, sitting.vault
    seat = table.seats[number]
    sitting.announce(Happening(parting), number)
    sitter = table.sitters[sitting.sitter_in(number)]
    sitter.parting, sitter.left_at = parting, seat.acted_at if seat.kept else vault.logged
    seat.name, seat.user_id, seat.level = lobby.computer_name(table), None, Level.NORMAL
    seat.vacant, seat.kept, seat.misses, seat.clock, seat.rest = True, False, 0, None, Rest()
    vault.orders.pop(number, None)
    vault.undo = None
    if table.owner_id == user_id:
        table.owner_id = next((s.user_id for s in table.seats if s.user_id is not None), None)
    motions.forget_votes(table, number)


def depart(sitting: Sitting, user_id: int, parting: Parting = Parting.LEFT) -> None:
    """The person is gone, from the server or altogether, so whatever seat they have is given up."""
    table = sitting.table
    if table.seat_of(user_id) is not None and table.phase is Phase.LOBBY:
        lobby.leave(sitting, user_id)
    elif table.seat_of(user_id) is not None and table.phase is Phase.PLAYING:
        give_up(sitting, user_id, parting)


def check_newcomer(sitting: Sitting, user_id: int, number: int) -> None:
    """Refuse anyone who is at the table, or who has seen another of its hands."""
    sitting.need_game()
    table = sitting.table
    if table.seat_of(user_id) is not None:
        raise Refused(Why.ALREADY_SEATED)
    if any(sitter.user_id == user_id and sitter.seat != number for sitter in table.sitters):
        raise Refused(Why.SEEN_A_HAND)
    if witness(sitting, user_id) in sitting.vault.witnesses:
        raise Refused(Why.SEEN_A_HAND)


def witness(sitting: Sitting, user_id: int) -> str:
    """Knows a person again at this table alone, without keeping their id."""
    return sha256(f"witness:{sitting.vault.secret}:{user_id}".encode()).hexdigest()


def take(sitting: Sitting, user_id: int, name: str, role_ids: Collection[int]) -> None:
    """Take a seat that was given up: their own old one, if that is free."""
    sitting.need_game()
    table = sitting.table
    free = [number for number, seat in enumerate(table.seats) if seat.vacant]
    if not free:
        raise Refused(Why.SEAT_CHANGED)
    own = [s.seat for s in table.sitters if s.user_id == user_id and s.seat in free]
    if not table.knows(user_id):
        lobby.check_invited(table, user_id, role_ids)
    if any(s.user_id == user_id and s.parting is Parting.REPLACED for s in table.sitters):
        raise Refused(Why.REPLACED)
    occupy(sitting, user_id, name, (own or free)[0])


def occupy(sitting: Sitting, user_id: int, name: str, number: int) -> None:
    check_newcomer(sitting, user_id, number)
    table = sitting.table
    if number not in range(len(table.seats)) or not table.seats[number].vacant:
        raise Refused(Why.SEAT_CHANGED)
    seat = table.seats[number]
    seat.user_id, seat.name, seat.vacant = user_id, name, False
    table.sitters.append(Sitter(user_id, name, number, sitting.vault.moves))
    table.owner_id = table.owner_id or user_id
    sitting.announce(Happening.TOOK_SEAT, number)
    sitting.dealt.add(number)
    _attend(sitting, number)


def take_back(sitting: Sitting, user_id: int) -> None:
    number = sitting.seat_of(user_id)
    sitting.need_game()
    seat = sitting.table.seats[number]
    if seat.kept:
        seat.kept, seat.misses = False, 0
        sitting.note(Happening.CAME_BACK, number)
        _attend(sitting, number)


def _attend(sitting: Sitting, number: int) -> None:
    sitting.presser = number
    if sitting.table.seats[number].waiting:
        aftermath.begin_wait(sitting, number)
    standing.follow_attendance(sitting)

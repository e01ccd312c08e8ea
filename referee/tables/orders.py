"""Standing orders: decisions made ahead of time, which only their owner knows of."""

from zlib import crc32

from engines.contract import Offer, Parts
from referee.refusals import RefereeRefusal, Why
from referee.tables import moves
from referee.tables.session import Session
from storage.models import Order, Phase


def ticket(session: Session, number: int) -> int | None:
    """Names what an order given now is for, as a decision names a move. None if none can be."""
    table, seat = session.table, session.table.seats[number]
    if table.phase is not Phase.PLAYING or table.paused or seat.kept:
        return None
    repeats = session.engine.orders_repeat
    scope = session.engine.order_scope(session.state, number)
    if scope is None or (seat.waiting and not repeats):
        return None
    return crc32(f"{scope}:{'' if repeats else seat.decision}".encode())


def step(session: Session, seat: int, for_ticket: int, parts: Parts) -> Offer | None:
    session.need_play()
    if ticket(session, seat) != for_ticket:
        raise RefereeRefusal(Why.NO_ORDERS, waiting=session.table.seats[seat].waiting)
    return moves.follow(parts, lambda p: session.engine.order_offer(session.state, seat, p))


def give(session: Session, user_id: int, for_ticket: int, parts: Parts) -> None:
    seat = session.seat_of(user_id)
    if step(session, seat, for_ticket, parts) is not None:
        raise RefereeRefusal(Why.NOT_OFFERED)
    scope = session.engine.order_scope(session.state, seat)
    session.vault.orders[seat] = Order(scope or "", parts)
    session.presser, session.table.seats[seat].misses = seat, 0
    moves.settle(session)


def withdraw(session: Session, user_id: int) -> None:
    session.vault.orders.pop(session.seat_of(user_id), None)

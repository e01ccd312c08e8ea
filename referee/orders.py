"""Standing orders: decisions made ahead of time, which only their owner knows of."""

from zlib import crc32

from engines.contract import Offer, Parts
from referee import play
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage.models import Order, Phase


def ticket(sitting: Sitting, number: int) -> int | None:
    """Names what an order given now is for, as a decision names a move. None if none can be."""
    table, seat = sitting.table, sitting.table.seats[number]
    if table.phase is not Phase.PLAYING or table.paused or seat.kept:
        return None
    repeats = sitting.engine.orders_repeat
    scope = sitting.engine.order_scope(sitting.state, number)
    if scope is None or (seat.waiting and not repeats):
        return None
    return crc32(f"{scope}:{'' if repeats else seat.decision}".encode())


def step(sitting: Sitting, seat: int, for_ticket: int, parts: Parts) -> Offer | None:
    sitting.need_play()
    if ticket(sitting, seat) != for_ticket:
        raise Refused(Why.NO_ORDERS, waiting=sitting.table.seats[seat].waiting)
    return play.follow(parts, lambda p: sitting.engine.order_offer(sitting.state, seat, p))


def give(sitting: Sitting, user_id: int, for_ticket: int, parts: Parts) -> None:
    seat = sitting.seat_of(user_id)
    if step(sitting, seat, for_ticket, parts) is not None:
        raise Refused(Why.NOT_OFFERED)
    scope = sitting.engine.order_scope(sitting.state, seat)
    sitting.vault.orders[seat] = Order(scope or "", parts)
    sitting.presser, sitting.table.seats[seat].misses = seat, 0
    play.settle(sitting)


def withdraw(sitting: Sitting, user_id: int) -> None:
    sitting.vault.orders.pop(sitting.seat_of(user_id), None)

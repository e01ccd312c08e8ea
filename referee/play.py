"""Moves: a person's, a computer's, and those that follow by themselves."""

from collections.abc import Callable
from typing import Any

from engines import codec
from engines.chance import KeyedChance
from engines.contract import Offer, Parts
from engines.errors import NotYourTurn, Refusal
from engines.events import Event
from referee import aftermath
from referee.notes import Happening
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage.models import Phase, Undo


def deciding_seat(sitting: Sitting, user_id: int, decision: int | None) -> int:
    """The person's seat, if it may move now. A control gives the decision that it was made for."""
    number = sitting.seat_of(user_id)
    sitting.need_play()
    seat = sitting.table.seats[number]
    if seat.kept:
        raise Refused(Why.SEAT_KEPT)
    if decision is None and not (seat.waiting or seat.revising):
        raise NotYourTurn
    if decision is not None and (decision != seat.decision or not (seat.waiting or seat.revising)):
        raise Refused(Why.STALE, waiting=seat.waiting)
    return number


def follow(parts: Parts, offer: Callable[[Parts], Offer | None]) -> Offer | None:
    """The step after these parts, once each is found to have been on offer."""
    step = offer(())
    for taken, part in enumerate(parts, 1):
        if step is None or part not in step.parts:
            raise Refused(Why.NOT_OFFERED)
        step = offer(parts[:taken])
    return step


def move_by_parts(sitting: Sitting, user_id: int, decision: int, parts: Parts) -> str:
    seat = deciding_seat(sitting, user_id, decision)
    engine, state = sitting.engine, sitting.state
    if follow(parts, lambda chosen: engine.offer(state, seat, chosen)) is not None:
        raise Refused(Why.NOT_OFFERED)
    return _person_moves(sitting, seat, engine.assemble(state, seat, parts))


def move_by_text(sitting: Sitting, user_id: int, decision: int | None, text: str) -> str:
    seat = deciding_seat(sitting, user_id, decision)
    return _person_moves(sitting, seat, sitting.engine.parse(sitting.state, seat, text))


def _person_moves(sitting: Sitting, number: int, move: Any) -> str:
    seat, vault = sitting.table.seats[number], sitting.vault
    aftermath.wind_clocks(sitting)
    undo = Undo(
        number,
        sitting.snapshot,
        vault.moves,
        vault.logged,
        vault.story_from,
        seat.clock.left if seat.clock else None,
    )
    vault.undo = undo if seat.waiting else None
    seat.misses, seat.acted_at = 0, vault.logged
    sitting.presser = number
    if seat.overdue:
        # Ahead of the stand-in, so the rest of the turn is theirs.
        aftermath.begin_wait(sitting, number)
    notation = _make(sitting, number, move)
    settle(sitting)
    return notation


def computer_moves(sitting: Sitting, number: int, decision: int, notation: str) -> None:
    """Play what a computer or a stand-in thought of, unless the table has gone on without it."""
    seat = sitting.table.seats[number]
    if aftermath.computer_to_move(sitting.table) != number or seat.decision != decision:
        return
    stood_in = seat.attended
    played = sitting.vault.stood_in.pop(number, [])
    if stood_in and not played:
        _count_miss(sitting, number)
    move = sitting.engine.parse(sitting.state, number, notation)
    played.append(_make(sitting, number, move))
    settle(sitting)
    if stood_in and not seat.kept and aftermath.turn_goes_on(sitting, number):
        sitting.vault.stood_in[number] = played
    elif stood_in:
        what = Happening.SEAT_KEPT if seat.kept else Happening.STOOD_IN
        sitting.confide(what, number, "; ".join(played))


def _count_miss(sitting: Sitting, number: int) -> None:
    seat = sitting.table.seats[number]
    seat.misses += 1
    seat.kept = seat.misses >= 2
    sitting.vault.undo = None
    sitting.note(Happening.SEAT_KEPT if seat.kept else Happening.MISSED, number)


def _make(sitting: Sitting, seat: int, move: Any) -> str:
    vault = sitting.vault
    chance = KeyedChance(vault.secret, vault.draws)
    events = sitting.engine.apply(sitting.state, seat, move, chance)
    if vault.undo and (chance.draws != vault.draws or _shows_too_much(sitting, vault.undo, events)):
        vault.undo = None
    vault.draws = chance.draws
    notation: str = sitting.engine.notation(move)
    sitting.record_move(seat, notation)
    sitting.table.seats[seat].moves += 1
    if sitting.table.seats[seat].attended:
        sitting.table.sitters[sitting.sitter_in(seat)].moves += 1
    sitting.record_events(events)
    sitting.moved.add(seat)
    return notation


def _shows_too_much(sitting: Sitting, undo: Undo, events: list[Event]) -> bool:
    """Whether the mover saw something hidden, or anyone was shown something in private."""
    return any(
        event.seen_by(seat) and event.reveals_to(seat)
        for event in events
        for seat in range(len(sitting.table.seats))
        if seat == undo.seat or not event.seen_by(None)
    )


def settle(sitting: Sitting) -> None:
    """Play forced moves and standing orders until someone must really decide, or the game ends."""
    ordered: dict[int, list[str]] = {}
    while waiting := sitting.engine.waiting(sitting.state):
        _lapse_orders(sitting)
        if not any(_plays_itself(sitting, seat, ordered) for seat in waiting):
            break
    else:
        table = sitting.table
        table.phase, table.ended_at, table.proposals = Phase.FINISHED, sitting.now, []
        sitting.vault.undo, sitting.vault.orders = None, {}
    for seat, played in ordered.items():
        sitting.confide(Happening.ORDER_PLAYED, seat, "; ".join(played))
    sitting.snapshot = codec.dump_state(sitting.engine, sitting.state)


def _plays_itself(sitting: Sitting, seat: int, ordered: dict[int, list[str]]) -> bool:
    engine = sitting.engine
    forced = engine.forced(sitting.state, seat)
    # A queued move is used up by this decision even if it is forced, so its owner must be told.
    if (forced is None or not engine.orders_repeat) and _obeys(sitting, seat, ordered):
        return True
    if forced is not None:
        _make(sitting, seat, forced)
    return forced is not None


def _obeys(sitting: Sitting, seat: int, ordered: dict[int, list[str]]) -> bool:
    engine, vault = sitting.engine, sitting.vault
    order = vault.orders.get(seat) if engine.orders_repeat else vault.orders.pop(seat, None)
    if order is None:
        return False
    try:
        move = engine.obey(sitting.state, seat, order.parts)
    except Refusal:
        move = None
    if move is None:
        if not engine.orders_repeat:
            sitting.note(Happening.ORDER_LAPSED, seat, private=True)
        return False
    # An order is a person's choice, and undoing it would let another player peek at it.
    vault.undo = None
    ordered.setdefault(seat, []).append(_make(sitting, seat, move))
    return True


def _lapse_orders(sitting: Sitting) -> None:
    for seat, order in list(sitting.vault.orders.items()):
        if sitting.engine.order_scope(sitting.state, seat) != order.scope:
            del sitting.vault.orders[seat]
            if not sitting.engine.orders_repeat:
                sitting.note(Happening.ORDER_LAPSED, seat, private=True)

"""Moves: a person's, a computer's, and those that follow by themselves."""

from collections.abc import Callable
from typing import Any

from engines import codec
from engines.chance import KeyedChance
from engines.contract import AnyEngine, Offer, Parts
from engines.errors import NotYourTurn, Refusal
from engines.events import Event
from referee.refusals import RefereeRefusal, Why
from referee.tables import after_change
from referee.tables.notes import NoteKind
from referee.tables.session import Session
from storage.models import Phase, Undo, UndoCounts


class Unconfirmed(Refusal):
    """A typed move was not made, since the player must first see what it would do."""

    def __init__(self, decision: int, parts: Parts) -> None:
        super().__init__(parts)
        self.decision, self.parts = decision, parts


def deciding_seat(session: Session, user_id: int, decision: int | None) -> int:
    """The person's seat, if it may move now. A control gives the decision that it was made for."""
    number = session.seat_of(user_id)
    session.need_play()
    seat = session.table.seats[number]
    if seat.kept:
        raise RefereeRefusal(Why.STILL_AWAY if seat.covered else Why.SEAT_KEPT)
    if decision is None and not (seat.waiting or seat.revising):
        raise NotYourTurn
    if decision is not None and (decision != seat.decision or not (seat.waiting or seat.revising)):
        raise RefereeRefusal(Why.STALE, waiting=seat.waiting)
    return number


def follow(parts: Parts, offer: Callable[[Parts], Offer | None]) -> Offer | None:
    """The step after these parts, once each is found to have been on offer."""
    step = offer(())
    for taken, part in enumerate(parts, 1):
        if step is None or part not in step.parts:
            raise RefereeRefusal(Why.NOT_OFFERED)
        step = offer(parts[:taken])
    return step


def step_after(engine: AnyEngine, state: Any, seat: int, parts: Parts) -> Offer | None:
    """As `follow`, for a move, which may also be one that the engine accepts unlisted."""
    if engine.accepts(state, seat, parts):
        return None
    return follow(parts, lambda chosen: engine.offer(state, seat, chosen))


def move_by_parts(session: Session, user_id: int, decision: int, parts: Parts) -> str:
    seat = deciding_seat(session, user_id, decision)
    engine, state = session.engine, session.state
    if step_after(engine, state, seat, parts) is not None:
        raise RefereeRefusal(Why.NOT_OFFERED)
    return _person_moves(session, seat, engine.assemble(state, seat, parts))


def move_by_text(session: Session, user_id: int, decision: int | None, text: str) -> str:
    seat = deciding_seat(session, user_id, decision)
    return _person_moves(session, seat, session.engine.parse(session.state, seat, text))


def move_unless_risky(session: Session, user_id: int, text: str) -> str:
    seat = deciding_seat(session, user_id, None)
    move = session.engine.parse(session.state, seat, text)
    if parts := session.engine.risky(session.state, seat, move):
        raise Unconfirmed(session.table.seats[seat].decision, parts)
    return _person_moves(session, seat, move)


def _person_moves(session: Session, number: int, move: Any) -> str:
    seat, vault = session.table.seats[number], session.vault
    after_change.wind_clocks(session)
    undo = Undo(
        number,
        session.snapshot,
        vault.moves,
        vault.logged,
        vault.story_from,
        seat.clock.left if seat.clock else 0.0 if seat.overdue else None,
        session.engine.notation(move),
        UndoCounts(
            [each.moves for each in session.table.seats],
            [each.moves for each in session.table.stays],
            seat.misses,
            seat.acted_at,
            seat.clock.shifts if seat.clock else 0,
        ),
        session.now - (seat.waiting_since or session.now),
        seat.was_away,
    )
    # A move ends any vote on a stand-in, so taking it back would start the wait for one again.
    vault.undo = undo if seat.waiting and not seat.times_offered else None
    seat.misses, seat.acted_at = 0, vault.logged
    # A line said since their notice was sent is still news to someone who plays by DM.
    seat.heard_until = seat.waiting_since or seat.heard_until
    session.presser = number
    if seat.overdue:
        # Ahead of the stand-in, so the rest of the turn is theirs.
        after_change.begin_wait(session, number)
    notation = _make(session, number, move)
    settle(session)
    if after_change.turn_goes_on(session, number):
        # The seat's own wait and clock run on, so an undo has neither to put back.
        undo.waited, undo.time_left = 0.0, None
    return notation


def computer_moves(session: Session, number: int, decision: int, notation: str) -> None:
    """Play what a computer or a stand-in thought of, unless the table has gone on without it."""
    seat = session.table.seats[number]
    if after_change.computer_to_move(session.table) != number or seat.decision != decision:
        return
    stood_in = seat.attended and not session.table.overtime
    played = session.vault.stood_in.pop(number, [])
    if stood_in and not played:
        _count_miss(session, number)
    move = session.engine.parse(session.state, number, notation)
    played.append(_make(session, number, move))
    settle(session)
    if stood_in and not seat.kept and after_change.turn_goes_on(session, number):
        session.vault.stood_in[number] = played
    elif stood_in:
        what = NoteKind.SEAT_KEPT if seat.kept else NoteKind.STOOD_IN
        session.confide(what, number, "; ".join(played))


def _count_miss(session: Session, number: int) -> None:
    seat = session.table.seats[number]
    seat.misses += 1
    seat.kept = seat.misses >= 2
    session.vault.undo = None
    session.note(NoteKind.SEAT_KEPT if seat.kept else NoteKind.MISSED, number)


def _make(session: Session, seat: int, move: Any) -> str:
    vault = session.vault
    chance = KeyedChance(vault.secret, vault.draws)
    events = session.engine.apply(session.state, seat, move, chance)
    if vault.undo and (chance.draws != vault.draws or _shows_too_much(session, vault.undo, events)):
        vault.undo = None
    vault.draws = chance.draws
    notation: str = session.engine.notation(move)
    session.record_move(seat, notation)
    session.table.seats[seat].moves += 1
    if session.table.seats[seat].attended or session.table.seats[seat].covered:
        session.table.stays[session.stay_in(seat)].moves += 1
    session.record_events(events)
    session.moved.add(seat)
    return notation


def _shows_too_much(session: Session, undo: Undo, events: list[Event]) -> bool:
    """Whether the mover saw something hidden, or anyone was shown something in private."""
    return any(
        event.seen_by(seat) and event.reveals_to(seat)
        for event in events
        for seat in range(len(session.table.seats))
        if seat == undo.seat or not event.seen_by(None)
    )


def settle(session: Session) -> None:
    """Play forced moves and standing orders until someone must really decide, or the game ends."""
    ordered: dict[int, list[str]] = {}
    while waiting := session.engine.waiting(session.state):
        _lapse_orders(session)
        if not any(_plays_itself(session, seat, ordered) for seat in waiting):
            break
    else:
        table = session.table
        table.phase, table.ended_at, table.proposals = Phase.FINISHED, session.now, []
        session.vault.undo, session.vault.orders = None, {}
    for seat, played in ordered.items():
        session.confide(NoteKind.ORDER_PLAYED, seat, "; ".join(played))
    session.snapshot = codec.dump_state(session.engine, session.state)


def _plays_itself(session: Session, seat: int, ordered: dict[int, list[str]]) -> bool:
    engine = session.engine
    forced = engine.forced(session.state, seat)
    # A queued move is used up by this decision even if it is forced, so its owner must be told.
    if (forced is None or not engine.orders_repeat) and _obeys(session, seat, ordered):
        return True
    if forced is not None:
        if session.table.seats[seat].attended:
            session.note(NoteKind.FORCED, seat, engine.notation(forced), private=True)
        _make(session, seat, forced)
    return forced is not None


def _obeys(session: Session, seat: int, ordered: dict[int, list[str]]) -> bool:
    engine, vault = session.engine, session.vault
    order = vault.orders.get(seat) if engine.orders_repeat else vault.orders.pop(seat, None)
    if order is None:
        return False
    try:
        move = engine.obey(session.state, seat, order.parts)
    except Refusal:
        move = None
    if move is None:
        if not engine.orders_repeat:
            session.note(NoteKind.ORDER_LAPSED, seat, private=True)
        return False
    # An order is a person's choice, and undoing it would let another player peek at it.
    vault.undo = None
    ordered.setdefault(seat, []).append(_make(session, seat, move))
    return True


def _lapse_orders(session: Session) -> None:
    for seat, order in list(session.vault.orders.items()):
        if session.engine.order_scope(session.state, seat) != order.scope:
            del session.vault.orders[seat]
            if not session.engine.orders_repeat:
                session.note(NoteKind.ORDER_LAPSED, seat, private=True)

"""The one gate out of the referee: what a seat or a spectator may be shown of a table."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any, TypeAlias

from engines import codec
from engines.contract import AnyEngine, Offer, Options, Parts
from engines.events import Event
from engines.result import Result
from referee.tables import company, moves, orders, undo
from referee.tables.notes import Note
from referee.tables.session import Session
from storage import history, models
from storage.models import Phase, Profile, Table

Happened: TypeAlias = Event | Note

# More than any message has room to tell.
RECAP_ENTRIES = 120
# The board tells only a few lines, though some entries have none.
LATEST_ENTRIES = 24


@dataclass(frozen=True, slots=True)
class Step:
    """How far someone has got with a move, or with an order."""

    # The decision that the move is for, or the ticket that the order is.
    ticket: int
    parts: Parts = ()
    ordering: bool = False
    # Whether the step's rarer way was asked for.
    other_way: bool = False


@dataclass(slots=True)
class Look:
    table: Table
    engine: AnyEngine
    options: Options
    now: float
    # None for a spectator.
    seat: int | None = None
    profile: Profile | None = None
    # None in a lobby, and at a table that cannot be loaded.
    view: Any = None
    # The latest entries of the log; for a seat, those since it last acted.
    recent: list[Happened] = field(default_factory=list)
    # The step that the seat is on, and its choices: None once the parts are whole.
    step: Step | None = None
    offer: Offer | None = None
    order: Parts | None = None
    order_ticket: int | None = None
    first_order_offer: Offer | None = None
    may_undo: bool = False
    deck: tuple[str, ...] | None = None
    # Both only once the game has been played to its end.
    result: Result | None = None
    secret: str | None = None
    # The notation of the move that an undo would take back.
    undoable: str = ""
    # For a seat alone: what the others have said lately, and its person's own note.
    said: list[company.Said] = field(default_factory=list)
    note: str = ""


def decoded(engine: AnyEngine, entries: Iterable[history.Entry]) -> list[Happened]:
    return [
        models.load(Note, entry.facts)
        if entry.kind == history.NOTE
        else codec.load_event(engine, entry.kind, entry.facts)
        for entry in entries
    ]


def take(db: Connection, table_id: int, user_id: int | None, step: Step | None, now: float) -> Look:
    session = Session.load(db, table_id, now)
    return look_at(session, recent_entries(db, session.table, user_id), user_id, step)


def recent_entries(db: Connection, table: Table, user_id: int | None) -> list[history.Entry]:
    seat = None if user_id is None else table.seat_of(user_id)
    if seat is None:
        return history.entries(db, table.id, None, latest=LATEST_ENTRIES)
    first = table.seats[seat].acted_at
    return history.entries(db, table.id, seat, first=first, latest=RECAP_ENTRIES)


def look_at(
    session: Session, entries: list[history.Entry], user_id: int | None, step: Step | None
) -> Look:
    """Someone with no seat gets a spectator's look, unless they are trying to take a step."""
    table, engine = session.table, session.engine
    look = Look(table, engine, session.options, session.now)
    if user_id is not None:
        look.seat = session.seat_of(user_id) if step else table.seat_of(user_id)
        look.profile = session.profiles.get(user_id)
        look.deck = session.vault.decks.get(user_id)
    if step:
        session.need_play()
    if session.state is None:
        return look
    look.view = engine.view(session.state, look.seat)
    look.recent = decoded(engine, entries)
    if user_id is not None and look.seat is not None:
        look.said = company.heard_by(table, session.vault, look.seat)
        look.note = session.vault.notes.get(user_id, "")
    if table.phase is Phase.FINISHED:
        look.result, look.secret = engine.result(session.state), session.vault.secret
    elif user_id is not None and look.seat is not None and table.open:
        _add_choices(look, session, user_id, look.seat, step)
    return look


def _add_choices(
    look: Look, session: Session, user_id: int, number: int, step: Step | None
) -> None:
    seat, vault = session.table.seats[number], session.vault
    able = not (seat.kept or session.table.paused)
    if able and (last := undo.open_to(session, number)):
        look.may_undo, look.undoable = True, last.notation
    look.order = vault.orders[number].parts if number in vault.orders else None
    look.order_ticket = orders.ticket(session, number)
    if step is None and able and (seat.waiting or seat.revising):
        step = Step(seat.decision)
        if seat.revising and look.order is None and look.order_ticket is not None:
            look.first_order_offer = orders.step(session, number, look.order_ticket, ())
    look.step = step
    if step and step.ordering:
        look.offer = orders.step(session, number, step.ticket, step.parts)
    elif step:
        moves.deciding_seat(session, user_id, step.ticket)
        look.offer = moves.step_after(session.engine, session.state, number, step.parts)


def suggestions(session: Session, user_id: int, typed: str) -> list[str]:
    seat = moves.deciding_seat(session, user_id, None)
    return session.engine.suggest(session.state, seat, typed)

"""What a lobby's owner can still choose: everything that the table was opened with."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import Any

from engines.contract import Setup
from engines.errors import Refusal
from referee.refusals import RefereeRefusal, Why
from referee.tables import countdown, lobby
from referee.tables.session import Session
from storage import appearances
from storage.models import Pace, Table
from storage.outbox import JobKind

# Changes made one after another are told as one.
CHANGE_GRACE = 30.0


def set_options(session: Session, user_id: int, chosen: Mapping[str, Any]) -> None:
    """Empty text is an option's default. A mix that the game rules out is a `ValidationError`."""
    _need_say(session, user_id)
    table, engine = session.table, session.engine
    every = {**table.terms.options, **engine.options_type.implied_by(chosen), **chosen}
    asked = {name: value for name, value in every.items() if value != ""}
    options = engine.options_type.model_validate(asked)
    if options == session.options:
        return
    counts = engine.player_counts(options)
    if len(table.seats) > counts[-1]:
        raise RefereeRefusal(Why.PLAYER_COUNT, counts=counts, seated=len(table.seats))
    if (engine.sides(options), counts) != (
        engine.sides(session.options),
        engine.player_counts(session.options),
    ):
        for seat in table.seats:
            seat.side = None
    session.options = options
    start_at = table.terms.start_at if table.terms.start_at in counts else None
    table.terms = replace(table.terms, options=options.model_dump(mode="json"), start_at=start_at)
    for bringer, deck in list(session.vault.decks.items()):
        try:
            engine.check_setup(options, Setup(deck=deck), session.pack)
        except Refusal:
            del session.vault.decks[bringer]
            session.enqueue(JobKind.DECK_DROPPED, to=bringer)
    _tell_players(session)


def set_terms(session: Session, /, user_id: int, **chosen: Any) -> None:
    """`chosen` has fields of `Terms`, other than the game's options."""
    _need_say(session, user_id)
    table, before = session.table, session.table.terms
    table.terms = terms = replace(before, **chosen)
    if table.private and (terms.pace is not Pace.NONE or terms.invited or terms.role_id):
        raise RefereeRefusal(Why.NOT_OFFERED)
    sizes = sizes_ahead(table, session.engine.player_counts(session.options))
    if terms.start_at not in (None, before.start_at, *sizes):
        raise RefereeRefusal(Why.NOT_OFFERED)
    guests = [guest for guest in terms.invited if guest not in before.invited]
    lobby.trace(session, guests)
    lobby.invite(session, [guest for guest in guests if guest != user_id])
    if replace(terms, invited=before.invited, role_id=before.role_id) != before:
        _tell_players(session)
    elif terms != before:
        lobby.renew(session)


def sizes_ahead(table: Table, counts: tuple[int, ...]) -> list[int]:
    return [count for count in counts if count > len(table.seats)]


def rename(session: Session, user_id: int, name: str) -> None:
    _need_say(session, user_id)
    session.table.name, session.table.name_typed = name, True
    lobby.trace(session, [user_id])
    session.writes.append(
        partial(appearances.note_naming, table_id=session.table.id, user_id=user_id)
    )
    lobby.renew(session)


def move_to_thread(session: Session, user_id: int, thread_id: int, parent_id: int) -> None:
    _need_say(session, user_id)
    session.table.channel_id, session.table.parent_id = thread_id, parent_id
    _tell_players(session)


def check_say(db: Connection, table_id: int, user_id: int, now: float) -> None:
    _need_say(Session.load(db, table_id, now), user_id)


def _need_say(session: Session, user_id: int) -> None:
    lobby.need_owner(session, user_id)
    if session.drawn:
        raise RefereeRefusal(Why.LEAGUES_TERMS)


def _tell_players(session: Session) -> None:
    table = session.table
    # A full lobby's wait begins again, so that nobody is dealt into what they have not seen.
    table.countdown.starts_at = None
    lobby.renew(session)
    countdown.follow(session, by_owner=True)
    for seat in table.seats:
        if seat.user_id not in (None, table.owner_id):
            session.enqueue(JobKind.TERMS_CHANGED, to=seat).not_before += CHANGE_GRACE

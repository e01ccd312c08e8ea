"""A person's own data: a copy of it, and its deletion. See docs/privacy.md."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, datetime
from functools import partial
from sqlite3 import Connection
from typing import Any

from referee.admin.moderation import change_if_sound
from referee.competitions import entrants, results
from referee.referee import Referee
from referee.tables import seats
from referee.tables.session import Session
from storage import (
    appearances,
    decks,
    history,
    listings,
    moderation_log,
    players,
    preferences,
    reviews,
    tables,
    writings,
)
from storage.models import Parting, Phase, Rest, Table

ANONYMOUS = "Former player"
# Few enough that no move waits long for the writer.
TABLES_AT_ONCE = 25


def export(db: Connection, user_id: int, now: float) -> dict[str, Any]:
    """All that is kept about a person. It names nobody else, and shows no game secret."""
    known = appearances.tables_of(db, user_id)
    found = filter(None, (listings.salvage(db, table_id) for table_id in known))
    return {
        "format": "croupier-personal-data",
        "made_at": _date(now),
        "user_id": str(user_id),
        "settings": asdict(preferences.profile_of(db, user_id)) | {"user_id": str(user_id)},
        "tables": [_part_in(db, table, user_id, named=known[table.id]) for table in found],
        "decks": [asdict(deck) for deck in decks.decks_of(db, user_id)],
        "results": results.data_of(db, user_id),
        "moderation": [_part_of(act, user_id) for act in moderation_log.concerning(db, user_id)],
    }


def _part_in(db: Connection, table: Table, user_id: int, *, named: bool) -> dict[str, Any]:
    stays = [asdict(stay) for stay in table.stays if stay.user_id == user_id]
    if table.started_at is None:
        stays = [{"name": seat.name} for seat in table.seats if seat.user_id == user_id]
    # Even a person's own moves can be sealed, and a game that was closed reveals nothing.
    moves = history.moves(db, table.id) if stays and table.phase is Phase.FINISHED else []
    for stay in stays:
        stay.pop("user_id", None)
        if moves:
            stay["moves_of_the_seat"] = [move for seat, move in moves if seat == stay["seat"]]
    return {
        "id": table.id,
        "game": table.game,
        "name": table.name,
        "server_id": None if table.private else str(table.guild_id),
        "channel_id": None if table.private else str(table.channel_id),
        "phase": table.phase,
        "opened_at": _date(table.opened_at),
        "ended_at": table.ended_at and _date(table.ended_at),
        "named_by_you": named,
        "invited": user_id in table.terms.invited,
        "following": user_id in table.followers,
        "first_followed_at": next(
            (_date(each.at) for each in table.follows if each.user_id == user_id), None
        ),
        "seats": stays,
        "muted": any(seat.muted for seat in table.seats if seat.user_id == user_id),
        "review": _review_of(db, table.id, user_id),
        "note": writings.note_of(db, table.id, user_id),
        "said": [
            {"at": _date(line.at), "text": line.text}
            for line in writings.lines_of(db, table.id, user_id)
        ],
    }


def _review_of(db: Connection, table_id: int, user_id: int) -> dict[str, Any] | None:
    if request := reviews.get(db, table_id, user_id):
        return {"asked_at": _date(request.asked_at), **json.loads(request.facts or "{}")}
    return None


def _part_of(act: moderation_log.ModerationEntry, user_id: int) -> dict[str, Any]:
    parts = {"moderator": act.moderator_id, "player": act.player_id, "newcomer": act.newcomer_id}
    return {
        "at": _date(act.at),
        "server_id": str(act.guild_id),
        "table": act.table_id,
        "act": act.action,
        "detail": act.detail,
        "you_were": [part for part, who in parts.items() if who == user_id],
    }


def _date(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds")


def open_tables(db: Connection, user_id: int) -> list[Table]:
    known = appearances.tables_of(db, user_id, only_open=True)
    return [table for table_id in known if (table := listings.salvage(db, table_id))]


async def erase(referee: Referee, user_id: int) -> None:
    """Leave every open table, then delete the rest. If cut short it can be asked for again."""
    referee.erasing[user_id] += 1
    try:
        await _erase(referee, user_id)
    finally:
        referee.erasing -= Counter([user_id])


async def _erase(referee: Referee, user_id: int) -> None:
    database = referee.database
    await database.write(_leave_leagues, user_id)
    # Read by the writer, and so after any seat of theirs that it is storing at this moment.
    known = list((await database.write(appearances.tables_of, user_id)).items())
    for table_id, named in (
        await database.read(appearances.tables_of, user_id, only_open=True)
    ).items():
        await change_if_sound(referee, table_id, partial(_walk_out, user_id=user_id, named=named))
    for first in range(0, len(known), TABLES_AT_ONCE):
        some = dict(known[first : first + TABLES_AT_ONCE])
        async with referee.holding(some):
            await database.write(_erase_from, some, user_id)
    await database.write(_erase_the_rest, user_id)
    referee.rebuilder.poke()
    await database.wipe_journal()


def _leave_leagues(db: Connection, user_id: int) -> None:
    """First, or a competition that their leaving ends would store news for them afterwards."""
    for player in players.by_server(db, user_id).values():
        entrants.withdraw_from_all(db, player.id)


def _walk_out(session: Session, user_id: int, *, named: bool) -> None:
    table = session.table
    seats.depart(session, user_id, Parting.RESIGNED)
    if table.open and table.knows(user_id):
        session.vault.witnesses.append(seats.witness(session, user_id))
    _anonymise(table, user_id, named=named)
    session.board_behind |= table.open


def _erase_from(db: Connection, known: dict[int, bool], user_id: int) -> None:
    for table_id, named in known.items():
        if table := listings.salvage(db, table_id):
            if table.open and table.knows(user_id):
                _leave_witness(db, table, user_id)
            _anonymise(table, user_id, named=named)
            tables.save(db, table)
            appearances.forget(db, table_id, user_id)


def _leave_witness(db: Connection, table: Table, user_id: int) -> None:
    """At a table that could not be left in the usual way, but may yet go on."""
    with suppress(ValueError):
        session = Session(table, *tables.vault(db, table.id), now=0)
        session.vault.witnesses.append(seats.witness(session, user_id))
        tables.save_vault(db, table.id, session.vault, session.snapshot)


def _erase_the_rest(db: Connection, user_id: int) -> None:
    results.anonymise(db, user_id)
    decks.delete_decks_of(db, user_id)
    moderation_log.forget(db, user_id)
    preferences.forget_profile(db, user_id)


def _anonymise(table: Table, user_id: int, *, named: bool) -> None:
    if named:
        table.name, table.name_typed = listings.nameless(table.id), False
    for stay in table.stays:
        if stay.user_id == user_id:
            stay.user_id, stay.name, stay.rating = None, ANONYMOUS, None
    for seat in table.seats:
        if seat.user_id == user_id:
            seat.user_id, seat.name, seat.vacant, seat.rest = None, ANONYMOUS, True, Rest()
    if table.owner_id == user_id:
        table.owner_id = next((seat.user_id for seat in table.seats if seat.user_id), None)
    table.followers = [each for each in table.followers if each != user_id]
    for follow in table.follows:
        if follow.user_id == user_id:
            follow.user_id = None
    # Emptying the list would throw the table open to everyone.
    table.terms.invited = [0 if each == user_id else each for each in table.terms.invited]
    table.offers = [
        each for each in table.offers if user_id not in (each.user_id, each.moderator_id)
    ]

"""Drives competitions that run themselves, where that takes their tables as well as their rows."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from sqlite3 import Connection

from referee.admin.moderation import change_if_sound
from referee.clocks.timeouts import SLACK
from referee.competitions import draws, programmes, rulings, seasons
from referee.competitions.entrants import programme_of
from referee.competitions.interventions import Intervention
from referee.referee import Referee
from referee.tables import after_change, lifecycle, seats
from referee.tables.notes import NoteKind
from referee.tables.session import Session
from storage import leagues, players
from storage.leagues import League
from storage.models import Cause, Parting, Phase
from storage.players import Player

# A table whose own business has failed this often in a row is past saving.
MOST_FAILURES = 5


async def advance(
    referee: Referee, league: League, before_draw: Callable[[], Awaitable[None]]
) -> float | None:
    """Do all that is due, short of opening tables. Gives when to look again."""
    database, prepared = referee.database, False
    await referee.health.check_clock()
    while True:
        now = referee.now() + SLACK
        outages = referee.outages(programme_of(league).game, now)
        due = await database.write(programmes.step, league.id, now, outages)
        referee.on_jobs()
        if due.lineup is None:
            break
        if not prepared:
            await before_draw()
            prepared = True
            continue
        drawn = await asyncio.to_thread(draws.draw, due.lineup)
        await database.write(programmes.begin_round, league.id, due.lineup, drawn, referee.now())
    for table_id in filter(None, (fixture.table_id for fixture in due.overdue)):
        if not await change_if_sound(referee, table_id, call_time):
            await database.write(_write_off, league, table_id, referee.now())
            referee.on_jobs()
    return due.again_at


async def end_season(referee: Referee, league: League) -> float | None:
    """For a league that is run by hand. Gives when to look again."""
    now = referee.now() + SLACK
    if not seasons.owes_podium(league, now):
        return None
    again_at = await referee.database.write(seasons.crown, league.id, now)
    referee.on_jobs()
    return again_at


def call_time(session: Session) -> None:
    """The round's deadline has passed. A moderator's pause is left to run out."""
    table = session.table
    if not table.open or table.paused in (Cause.MODERATOR, Cause.BOT_REMOVED):
        return
    if session.state is None or table.failures >= MOST_FAILURES:
        lifecycle.close(session, Cause.UNFINISHABLE)
        return
    if not table.overtime:
        table.overtime, session.vault.undo = True, None
        session.announce(NoteKind.OVERTIME)
        for number, seat in enumerate(table.seats):
            # A stand-in must not win for someone who never came.
            seat.kept |= bool(seat.misses and not seat.acted_at)
            if seat.waiting:
                after_change.begin_wait(session, number)
    if table.paused:
        lifecycle.resume(session, Cause.EXPIRED)


def _write_off(db: Connection, league: League, table_id: int, now: float) -> None:
    """For a table that cannot even be loaded."""
    fixture = leagues.at_table(db, table_id)
    if fixture and not fixture.ruling:
        rulings.start_over(league, fixture)
        rulings.doubt(db, league, fixture, now)
        leagues.touch(db, league.id)


async def intervene(referee: Referee, act: Callable[..., None], *details: object) -> None:
    """`act` is a method of an `Intervention`."""
    await referee.database.write(act, *details)
    referee.on_jobs()
    referee.rebuilder.poke()


async def replace_entrant(referee: Referee, by: Intervention, old: int, new: int) -> None:
    """If the entrant is in a game, their seat changes hands in the same transaction."""
    read = referee.database.read
    fixture = await read(by.table_of, old)
    table = referee.reader.table(fixture.table_id or 0) if fixture else None
    if not (fixture and table and table.phase is Phase.PLAYING):
        await intervene(referee, by.replace, old, new)
        return
    leaving, coming = await read(players.get, old), await read(players.get, new)

    def hand_over(session: Session) -> None:
        session.writes.append(partial(by.replace, old=old, new=new))
        _hand_over(session, leaving, coming)

    await referee.change(table.id, hand_over)
    referee.rebuilder.poke()


def _hand_over(session: Session, leaving: Player, coming: Player) -> None:
    table = session.table
    if leaving.user_id and table.seat_of(leaving.user_id) is not None:
        seats.give_up(session, leaving.user_id, Parting.REPLACED)
    theirs = (stay.seat for stay in table.stays if stay.user_id == leaving.user_id)
    free = next((number for number in theirs if table.seats[number].vacant), None)
    if coming.user_id and table.seat_of(coming.user_id) is None:
        seats.occupy(session, coming.user_id, coming.name, -1 if free is None else free)
        # They pressed nothing, so their hand and turn must be sent to them.
        session.presser = None

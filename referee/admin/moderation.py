"""What a moderator can do to a table. Each act is told at the table and logged, or neither."""

import logging
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from referee import timing
from referee.competitions import results
from referee.referee import Referee
from referee.refusals import RefereeRefusal, Why
from referee.tables import after_change, lifecycle, seats
from referee.tables.notes import Note, NoteKind
from referee.tables.session import JOB_LIFE, Session
from storage import appearances, leagues, listings, models, moderation_log, outbox, posts, tables
from storage.errors import StorageError
from storage.models import Cause, Parting, Phase, SeatOffer, Table
from storage.moderation_log import Action, ModerationEntry
from storage.outbox import Job, JobKind, Lane, key_of

log = logging.getLogger(__name__)

OFFER_LIFE = 3 * timing.DAY


def _log(
    session: Session,
    action: Action,
    moderator_id: int | None,
    player_id: int | None = None,
    newcomer_id: int | None = None,
    detail: object = "",
) -> None:
    table = session.table
    people = (moderator_id, table.id, player_id, newcomer_id)
    act = ModerationEntry(table.guild_id, session.now, action, *people, str(detail))
    session.writes.append(partial(moderation_log.add, act=act))


def pause(session: Session, moderator_id: int) -> None:
    if session.table.paused is Cause.MODERATOR:
        raise RefereeRefusal(Why.ALREADY_SO)
    lifecycle.pause(session, Cause.MODERATOR)
    _log(session, Action.PAUSED, moderator_id)


def resume(session: Session, moderator_id: int) -> None:
    if session.table.paused is Cause.DESERTED:
        raise RefereeRefusal(Why.DESERTED)
    lifecycle.resume(session, Cause.MODERATOR)
    _log(session, Action.RESUMED, moderator_id)


def extend(session: Session, moderator_id: int, seconds: float) -> None:
    """Give everyone who is awaited more time for this turn. Nobody is reminded a second time."""
    session.need_game()
    running = [seat.clock for seat in session.table.seats if seat.clock]
    if not running or session.table.paused:
        raise RefereeRefusal(Why.NO_CLOCK)
    after_change.wind_clocks(session)
    for clock in running:
        clock.left += seconds
    session.announce(NoteKind.EXTENDED, detail=str(seconds))
    _log(session, Action.EXTENDED, moderator_id, detail=seconds)


def move(session: Session, moderator_id: int, channel_id: int, parent_id: int | None) -> None:
    table = session.table
    if not table.open:
        raise RefereeRefusal(Why.OVER)
    if channel_id == table.channel_id:
        raise RefereeRefusal(Why.ALREADY_SO)
    if not table.channel_gone:
        session.enqueue(JobKind.SIGNPOST, table.channel_id, channel_id=table.channel_id)
    table.channel_id, table.parent_id, table.channel_gone = channel_id, parent_id, False
    if table.phase is Phase.PLAYING:
        # The lobby is posted again, so that its hash is in the channel where the game ends.
        session.writes.append(partial(posts.forget, table_id=table.id, key="lobby"))
        session.enqueue(JobKind.LOBBY_OVER)
    session.announce(NoteKind.MOVED)
    # Whatever the old channel refused has been put off, perhaps by hours.
    for user_id in {None, *(seat.user_id for seat in table.seats)}:
        lane = Lane(table.id, user_id)
        session.writes.append(partial(outbox.hasten, lane=lane, now=session.now))
    _log(session, Action.MOVED, moderator_id, detail=channel_id)


async def close(referee: Referee, table_id: int, moderator_id: int) -> None:
    """Close a table, however damaged it is."""

    def shut(session: Session) -> None:
        lifecycle.close(session, Cause.MODERATOR)
        _log(session, Action.CLOSED, moderator_id)

    if not await change_if_sound(referee, table_id, shut):
        async with referee.holding([table_id]):
            await referee.database.write(_close_unloadable, table_id, moderator_id, referee.now())
        referee.on_jobs()
        referee.rebuilder.poke()


async def change_if_sound(referee: Referee, table_id: int, act: Callable[[Session], None]) -> bool:
    """For what must go on whatever state a table is in. False if it is gone or cannot be loaded."""
    table = await referee.database.read(listings.salvage, table_id)
    if table is None or listings.is_wreck(table):
        return False
    try:
        await referee.change(table_id, act)
    except (RefereeRefusal, StorageError):
        raise
    except Exception as error:
        # The error's text could hold a secret.
        log.warning("Table %d cannot be loaded (%s)", table_id, type(error).__name__)
        return False
    return True


def _close_unloadable(db: Connection, table_id: int, moderator_id: int, now: float) -> None:
    table = listings.salvage(db, table_id)
    if table is None or not table.open:
        raise RefereeRefusal(Why.OVER)
    table.phase, table.closed, table.ended_at = Phase.CLOSED, Cause.MODERATOR, now
    table.paused = table.expires_at = table.wake_at = None
    tables.save(db, table)
    if league_id := leagues.league_of_table(db, table_id):
        leagues.touch(db, league_id)
    outbox.drop_all(db, table_id)
    key, facts = key_of(JobKind.ANNOUNCEMENT), {"note": models.dump(Note(NoteKind.CLOSED))}
    outbox.enqueue(db, Job(table_id, key, JobKind.ANNOUNCEMENT, None, now, now + JOB_LIFE, facts))
    moderation_log.add(
        db, ModerationEntry(table.guild_id, now, Action.CLOSED, moderator_id, table_id)
    )


def void(session: Session, moderator_id: int) -> None:
    results.void(session)
    session.table.voided = True
    session.announce(NoteKind.VOIDED)
    _log(session, Action.VOIDED, moderator_id)


# Replacing a player


def tenure(table: Table, seat: int) -> int:
    """Changes whenever a seat changes hands, so that an old control cannot unseat a newcomer."""
    return sum(1 + (each.parting is not None) for each in table.stays if each.seat == seat)


def replaceable(table: Table) -> list[int]:
    """The seats that are a person's, or were. One that began as a computer's stays so."""
    return [n for n, seat in enumerate(table.seats) if seat.user_id is not None or seat.vacant]


def open_offers(table: Table, now: float) -> list[SeatOffer]:
    live = (offer for offer in table.offers if table.open and offer.expires_at > now)
    return [offer for offer in live if offer.tenure == tenure(table, offer.seat)]


def check_seat(table: Table, seat: int, shown_tenure: int) -> None:
    if not table.open:
        raise RefereeRefusal(Why.OVER)
    if seat not in replaceable(table) or tenure(table, seat) != shown_tenure:
        raise RefereeRefusal(Why.SEAT_CHANGED)


def offer_seat(
    session: Session, moderator_id: int, seat: int, shown_tenure: int, newcomer_id: int
) -> None:
    """Its player keeps the seat until the newcomer accepts."""
    table = session.table
    check_seat(table, seat, shown_tenure)
    seats.check_newcomer(session, newcomer_id, seat)
    others = open_offers(table, session.now)
    table.offers = [each for each in others if each.seat != seat and each.user_id != newcomer_id]
    until = session.now + OFFER_LIFE
    table.offers.append(SeatOffer(seat, shown_tenure, newcomer_id, moderator_id, until))
    session.enqueue(JobKind.SEAT_OFFER, to=newcomer_id)
    for user_id in (newcomer_id, moderator_id):
        session.writes.append(partial(appearances.add, table_id=table.id, user_id=user_id))
    _log(session, Action.OFFERED, moderator_id, table.seats[seat].user_id, newcomer_id)


def withdraw_offer(session: Session, moderator_id: int, seat: int) -> None:
    offer = _take_offer(session, seat)
    session.announce(NoteKind.OFFER_WITHDRAWN, seat)
    _log(session, Action.WITHDREW, moderator_id, newcomer_id=offer.user_id)


def decline_seat(session: Session, user_id: int, seat: int) -> None:
    _take_offer(session, seat, user_id)
    session.announce(NoteKind.OFFER_DECLINED, seat)


def accept_seat(session: Session, user_id: int, name: str, seat: int) -> None:
    offer = _take_offer(session, seat, user_id)
    player_id = _unseat(session, seat)
    seats.occupy(session, user_id, name, seat)
    _log(session, Action.REPLACED, offer.moderator_id, player_id, user_id)


def remove_player(session: Session, moderator_id: int, seat: int, shown_tenure: int) -> None:
    """A computer plays on, and the seat is free to take."""
    check_seat(session.table, seat, shown_tenure)
    player_id = _unseat(session, seat)
    if player_id is None:
        raise RefereeRefusal(Why.ALREADY_SO)
    _log(session, Action.REMOVED, moderator_id, player_id)


def _take_offer(session: Session, seat: int, user_id: int | None = None) -> SeatOffer:
    session.need_game()
    for offer in open_offers(session.table, session.now):
        if offer.seat == seat and user_id in (None, offer.user_id):
            session.table.offers.remove(offer)
            return offer
    raise RefereeRefusal(Why.NO_OFFER)


def _unseat(session: Session, seat: int) -> int | None:
    player_id = session.table.seats[seat].user_id
    if player_id is not None:
        seats.give_up(session, player_id, Parting.REPLACED)
        # They may play by DM alone, and never see the channel.
        note = models.dump(Note(NoteKind.REPLACED, session.stay_in(seat)))
        session.enqueue(JobKind.WORD, session.vault.logged, player_id, note=note)
    return player_id

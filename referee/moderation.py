"""What a moderator can do to a table. Each act is told at the table and logged, or neither."""

import logging
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from referee import aftermath, clocks, results, seats, standing
from referee.errands import Kind, key_of
from referee.notes import Happening, Note
from referee.referee import Referee
from referee.refusals import Refused, Why
from referee.sitting import ERRAND_LIFE, Sitting
from storage import acts, errands, listings, models, posts, tables, traces
from storage.acts import Act, Deed
from storage.errands import Errand, Lane
from storage.errors import StorageError
from storage.models import Cause, Parting, Phase, SeatOffer, Table

log = logging.getLogger(__name__)

OFFER_LIFE = 3 * clocks.DAY


def _log(
    sitting: Sitting,
    deed: Deed,
    moderator_id: int | None,
    player_id: int | None = None,
    newcomer_id: int | None = None,
    detail: object = "",
) -> None:
    table = sitting.table
    people = (moderator_id, table.id, player_id, newcomer_id)
    act = Act(table.guild_id, sitting.now, deed, *people, str(detail))
    sitting.writes.append(partial(acts.add, act=act))


def pause(sitting: Sitting, moderator_id: int) -> None:
    if sitting.table.paused is Cause.MODERATOR:
        raise Refused(Why.ALREADY_SO)
    standing.pause(sitting, Cause.MODERATOR)
    _log(sitting, Deed.PAUSED, moderator_id)


def resume(sitting: Sitting, moderator_id: int) -> None:
    if sitting.table.paused is Cause.DESERTED:
        raise Refused(Why.DESERTED)
    standing.resume(sitting, Cause.MODERATOR)
    _log(sitting, Deed.RESUMED, moderator_id)


def extend(sitting: Sitting, moderator_id: int, seconds: float) -> None:
    """Give everyone who is awaited more time for this turn. Nobody is reminded a second time."""
    sitting.need_game()
    running = [seat.clock for seat in sitting.table.seats if seat.clock]
    if not running or sitting.table.paused:
        raise Refused(Why.NO_CLOCK)
    aftermath.wind_clocks(sitting)
    for clock in running:
        clock.left += seconds
    sitting.announce(Happening.EXTENDED, detail=str(seconds))
    _log(sitting, Deed.EXTENDED, moderator_id, detail=seconds)


def move(sitting: Sitting, moderator_id: int, channel_id: int, parent_id: int | None) -> None:
    table = sitting.table
    if not table.open:
        raise Refused(Why.OVER)
    if channel_id == table.channel_id:
        raise Refused(Why.ALREADY_SO)
    if not table.channel_gone:
        sitting.file(Kind.SIGNPOST, table.channel_id, channel_id=table.channel_id)
    table.channel_id, table.parent_id, table.channel_gone = channel_id, parent_id, False
    if table.phase is Phase.PLAYING:
        # The lobby is posted again, so that its hash is in the channel where the game ends.
        sitting.writes.append(partial(posts.forget, table_id=table.id, key="lobby"))
        sitting.file(Kind.LOBBY_OVER)
    sitting.announce(Happening.MOVED)
    # Whatever the old channel refused has been put off, perhaps by hours.
    for user_id in {None, *(seat.user_id for seat in table.seats)}:
        lane = Lane(table.id, user_id)
        sitting.writes.append(partial(errands.hasten, lane=lane, now=sitting.now))
    _log(sitting, Deed.MOVED, moderator_id, detail=channel_id)


async def close(referee: Referee, table_id: int, moderator_id: int) -> None:
    """Close a table, however damaged it is."""

    def shut(sitting: Sitting) -> None:
        standing.close(sitting, Cause.MODERATOR)
        _log(sitting, Deed.CLOSED, moderator_id)

    if not await change_if_sound(referee, table_id, shut):
        async with referee.holding([table_id]):
            await referee.database.write(_close_unloadable, table_id, moderator_id, referee.now())
        referee.on_errands()


async def change_if_sound(referee: Referee, table_id: int, act: Callable[[Sitting], None]) -> bool:
    """For what must go on whatever state a table is in. False if it is gone or cannot be loaded."""
    table = await referee.database.read(listings.salvage, table_id)
    if table is None or listings.is_wreck(table):
        return False
    try:
        await referee.change(table_id, act)
    except (Refused, StorageError):
        raise
    except Exception as error:
        # The error's text could hold a secret.
        log.warning("Table %d cannot be loaded (%s)", table_id, type(error).__name__)
        return False
    return True


def _close_unloadable(db: Connection, table_id: int, moderator_id: int, now: float) -> None:
    table = listings.salvage(db, table_id)
    if table is None or not table.open:
        raise Refused(Why.OVER)
    table.phase, table.closed, table.ended_at = Phase.CLOSED, Cause.MODERATOR, now
    table.paused = table.expires_at = table.wake_at = None
    tables.save(db, table)
    errands.drop_all(db, table_id)
    key, facts = key_of(Kind.ANNOUNCEMENT), {"note": models.dump(Note(Happening.CLOSED))}
    errands.file(db, Errand(table_id, key, Kind.ANNOUNCEMENT, None, now, now + ERRAND_LIFE, facts))
    acts.add(db, Act(table.guild_id, now, Deed.CLOSED, moderator_id, table_id))


def void(sitting: Sitting, moderator_id: int) -> None:
    results.void(sitting)
    sitting.table.voided = True
    sitting.announce(Happening.VOIDED)
    _log(sitting, Deed.VOIDED, moderator_id)


# Replacing a player


def tenure(table: Table, seat: int) -> int:
    """Changes whenever a seat changes hands, so that an old control cannot unseat a newcomer."""
    return sum(1 + (each.parting is not None) for each in table.sitters if each.seat == seat)


def replaceable(table: Table) -> list[int]:
    """The seats that are a person's, or were. One that began as a computer's stays so."""
    return [n for n, seat in enumerate(table.seats) if seat.user_id is not None or seat.vacant]


def standing_offers(table: Table, now: float) -> list[SeatOffer]:
    live = (offer for offer in table.offers if table.open and offer.expires_at > now)
    return [offer for offer in live if offer.tenure == tenure(table, offer.seat)]


def check_seat(table: Table, seat: int, shown_tenure: int) -> None:
    if not table.open:
        raise Refused(Why.OVER)
    if seat not in replaceable(table) or tenure(table, seat) != shown_tenure:
        raise Refused(Why.SEAT_CHANGED)


def offer_seat(
    sitting: Sitting, moderator_id: int, seat: int, shown_tenure: int, newcomer_id: int
) -> None:
    """Its player keeps the seat until the newcomer accepts."""
    table = sitting.table
    check_seat(table, seat, shown_tenure)
    seats.check_newcomer(sitting, newcomer_id, seat)
    others = standing_offers(table, sitting.now)
    table.offers = [each for each in others if each.seat != seat and each.user_id != newcomer_id]
    until = sitting.now + OFFER_LIFE
    table.offers.append(SeatOffer(seat, shown_tenure, newcomer_id, moderator_id, until))
    sitting.file(Kind.SEAT_OFFER, to=newcomer_id)
    for user_id in (newcomer_id, moderator_id):
        sitting.writes.append(partial(traces.add, table_id=table.id, user_id=user_id))
    _log(sitting, Deed.OFFERED, moderator_id, table.seats[seat].user_id, newcomer_id)


def withdraw_offer(sitting: Sitting, moderator_id: int, seat: int) -> None:
    offer = _take_offer(sitting, seat)
    sitting.announce(Happening.OFFER_WITHDRAWN, seat)
    _log(sitting, Deed.WITHDREW, moderator_id, newcomer_id=offer.user_id)


def decline_seat(sitting: Sitting, user_id: int, seat: int) -> None:
    _take_offer(sitting, seat, user_id)
    sitting.announce(Happening.OFFER_DECLINED, seat)


def accept_seat(sitting: Sitting, user_id: int, name: str, seat: int) -> None:
    offer = _take_offer(sitting, seat, user_id)
    player_id = _unseat(sitting, seat)
    seats.occupy(sitting, user_id, name, seat)
    _log(sitting, Deed.REPLACED, offer.moderator_id, player_id, user_id)


def remove_player(sitting: Sitting, moderator_id: int, seat: int, shown_tenure: int) -> None:
    """A computer plays on, and the seat is free to take."""
    check_seat(sitting.table, seat, shown_tenure)
    player_id = _unseat(sitting, seat)
    if player_id is None:
        raise Refused(Why.ALREADY_SO)
    _log(sitting, Deed.REMOVED, moderator_id, player_id)


def _take_offer(sitting: Sitting, seat: int, user_id: int | None = None) -> SeatOffer:
    sitting.need_game()
    for offer in standing_offers(sitting.table, sitting.now):
        if offer.seat == seat and user_id in (None, offer.user_id):
            sitting.table.offers.remove(offer)
            return offer
    raise Refused(Why.NO_OFFER)


def _unseat(sitting: Sitting, seat: int) -> int | None:
    player_id = sitting.table.seats[seat].user_id
    if player_id is not None:
        seats.give_up(sitting, player_id, Parting.REPLACED)
        # They may play by DM alone, and never see the channel.
        note = models.dump(Note(Happening.REPLACED, sitting.sitter_in(seat)))
        sitting.file(Kind.WORD, sitting.vault.logged, player_id, note=note)
    return player_id

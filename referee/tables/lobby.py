"""A table before its game: who sits, with what, and the start."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from sqlite3 import Connection

from engines.chance import KeyedChance, secret_hash
from engines.contract import AnyEngine, Options, Setup
from engines.errors import IllegalSetup, Refusal
from engines.levels import COMPUTER_NAMES, Level
from engines.registry import is_available
from referee import timing
from referee.refusals import RefereeRefusal, Why
from referee.tables import countdown, lifecycle, moves
from referee.tables.session import Session, fresh_id
from storage import appearances, preferences, tables
from storage.models import (
    NO_SERVER,
    Cause,
    Clock,
    Countdown,
    Phase,
    Seat,
    Server,
    Stay,
    Table,
    Terms,
    Vault,
)
from storage.outbox import JobKind

LOBBY_LIFE = 3 * timing.DAY
MOST_PRIVATE = 5
MOST_LOBBIES = 5


@dataclass(frozen=True, slots=True)
class Opening:
    game: str
    guild_id: int
    channel_id: int
    name: str
    owner_id: int
    terms: Terms
    pack: str | None = None
    rematch_of: int | None = None
    # The channel that its thread is in.
    parent_id: int | None = None
    # If so, the name is part of the owner's data, and is deleted with it.
    named_by_owner: bool = True
    name_typed: bool = False
    # If not its owner's.
    language: str | None = None


def check_welcome(db: Connection, opening: Opening, parent_id: int | None) -> None:
    """Refuse what the server's managers have ruled out. A thread counts as its parent."""
    if opening.guild_id == NO_SERVER:
        if tables.count_open(db, NO_SERVER, opening.owner_id) >= MOST_PRIVATE:
            raise RefereeRefusal(Why.TOO_MANY_PRIVATE, limit=MOST_PRIVATE)
        return
    if opening.rematch_of and tables.open_rematch(db, opening.guild_id, opening.rematch_of):
        raise RefereeRefusal(Why.CHANNEL_TAKEN)
    server = preferences.server(db, opening.guild_id)
    check_game(server, opening.game)
    check_channel(db, opening.guild_id, opening.channel_id, parent_id)
    for limit, owner_id, why in (
        (server.tables_each, opening.owner_id, Why.TOO_MANY_OF_YOURS),
        (server.tables_in_all, None, Why.TOO_MANY_HERE),
    ):
        if limit is not None and tables.count_open(db, opening.guild_id, owner_id) >= limit:
            raise RefereeRefusal(why, limit=limit)


def check_overflow(db: Connection, opening: Opening, parent_id: int) -> None:
    """Before a thread that nobody asked for. Each press of a pinned button would start another."""
    check_welcome(db, opening, parent_id)
    if tables.count_lobbies(db, opening.guild_id, opening.owner_id) >= MOST_LOBBIES:
        raise RefereeRefusal(Why.TOO_MANY_LOBBIES)


def check_game(server: Server, game: str) -> None:
    if server.games and game not in server.games:
        raise RefereeRefusal(Why.GAME_NOT_ALLOWED, games=server.games)


def check_channel(db: Connection, guild_id: int, channel_id: int, parent_id: int | None) -> None:
    allowed = preferences.server(db, guild_id).channels
    if allowed and not {channel_id, parent_id} & set(allowed):
        raise RefereeRefusal(Why.CHANNEL_NOT_ALLOWED, channels=allowed)


def check_deal(engine: AnyEngine, options: Options, pack: str | None) -> None:
    """Refuse options and a pack with which a seat that brings nothing cannot be dealt in."""
    try:
        engine.check_setup(options, Setup(side=0 if engine.sides(options) else None), pack)
    except IllegalSetup as fault:
        raise RefereeRefusal(
            Why.CANNOT_DEAL, game=engine.name, options=options, fault=fault
        ) from None


def _check_seats(session: Session) -> None:
    """A deck that was brought has been checked already."""
    if not any(seat.user_id for seat in session.table.seats):
        raise RefereeRefusal(Why.NOBODY_SEATED)
    if any(seat.user_id not in session.vault.decks for seat in session.table.seats):
        check_deal(session.engine, session.options, session.pack)


def new_table(db: Connection, opening: Opening, secret: str, now: float) -> Session:
    """An empty table, not yet saved."""
    owners = preferences.profile_of(db, opening.owner_id).reads
    table = Table(
        id=fresh_id(tables.last_id(db), now),
        game=opening.game,
        guild_id=opening.guild_id,
        channel_id=opening.channel_id,
        name=opening.name,
        owner_id=opening.owner_id,
        terms=opening.terms,
        secret_hash=secret_hash(secret),
        opened_at=now,
        rematch_of=opening.rematch_of,
        parent_id=opening.parent_id,
        language=owners if opening.language is None else opening.language,
        name_typed=opening.name_typed,
    )
    if table.private:
        # A channel has one open table, so each of these takes a number that no channel has.
        table.channel_id, table.channel_gone = -table.id, True
    session = Session(table, Vault(secret), "", now)
    named = opening.named_by_owner and opening.rematch_of is None
    session.writes.append(partial(appearances.add_opening, table=table, named_by_owner=named))
    if opening.pack is not None:
        session.pack = opening.pack
        session.writes.append(partial(tables.save_pack, table_id=table.id, pack=opening.pack))
    renew(session)
    return session


def invite(session: Session, user_ids: Collection[int]) -> None:
    for user_id in user_ids:
        if session.table.seat_of(user_id) is None:
            session.enqueue(JobKind.INVITATION, to=user_id)


def trace(session: Session, user_ids: Collection[int]) -> None:
    """Tie people to a lobby that is already open, for their export and deletion."""
    if user_ids:
        session.table.traced_at.append(session.now)
    for user_id in user_ids:
        session.writes.append(partial(appearances.add, table_id=session.table.id, user_id=user_id))


def check_invited(table: Table, user_id: int, role_ids: Collection[int]) -> None:
    terms = table.terms
    welcome = user_id == table.owner_id or user_id in terms.invited or terms.role_id in role_ids
    if (terms.invited or terms.role_id) and not welcome:
        raise RefereeRefusal(Why.NOT_INVITED)


def join(
    session: Session,
    user_id: int,
    name: str,
    role_ids: Collection[int] = (),
    side: int | None = None,
    deck: tuple[str, ...] | None = None,
) -> None:
    session.need_lobby()
    if session.table.seat_of(user_id) is not None:
        raise RefereeRefusal(Why.ALREADY_SEATED)
    check_invited(session.table, user_id, role_ids)
    seat = Seat(name, user_id)
    if side is not None:
        _take_side(session, seat, side)
    if deck:
        # The cards may have changed since it was last played.
        with suppress(Refusal):
            _keep_deck(session, user_id, deck)
    # An owner who took no seat may have had their data deleted.
    session.table.owner_id = session.table.owner_id or user_id
    _seat(session, seat)


def add_computer(session: Session, user_id: int, level: Level = Level.NORMAL) -> None:
    need_owner(session, user_id)
    check_deal(session.engine, session.options, session.pack)
    _seat(session, Seat(computer_name(session.table), level=level))


def computer_name(table: Table) -> str:
    taken = {seat.name for seat in table.seats}
    return next(name for name in COMPUTER_NAMES if name not in taken)


def seat_key(seat: Seat) -> str:
    """Names a lobby's seat in a way that outlasts others leaving."""
    return str(seat.user_id or seat.name.split()[-1])


def leave(session: Session, user_id: int) -> None:
    session.need_lobby()
    _unseat(session, session.table.seats[session.seat_of(user_id)])


def remove(session: Session, user_id: int, key: str) -> None:
    need_owner(session, user_id)
    seat = _keyed(session, key)
    _unseat(session, seat, by_owner=seat.user_id != user_id)


def stand_aside(session: Session, user_id: int) -> None:
    """The owner gives up their seat, and keeps the table."""
    need_owner(session, user_id)
    if session.table.private or session.drawn:
        raise RefereeRefusal(Why.NOT_OFFERED)
    # With no seat, nothing else would tie an owner who inherited the table to it.
    trace(session, [user_id])
    _unseat(session, session.table.seats[session.seat_of(user_id)], by_owner=True)


def set_level(session: Session, user_id: int, key: str, level: Level) -> None:
    need_owner(session, user_id)
    _keyed(session, key).level = level
    renew(session)


def cancel(session: Session, user_id: int) -> None:
    need_owner(session, user_id)
    lifecycle.close(session, Cause.OWNER)


def pick_side(session: Session, user_id: int, side: int) -> None:
    session.need_lobby()
    _take_side(session, session.table.seats[session.seat_of(user_id)], side)


def _take_side(session: Session, seat: Seat, side: int) -> None:
    sides = session.engine.sides(session.options)
    if side not in range(sides):
        raise RefereeRefusal(Why.NOT_OFFERED)
    room = session.engine.player_counts(session.options)[-1] // sides
    if sum(other.side == side for other in session.table.seats if other is not seat) >= room:
        raise RefereeRefusal(Why.SIDE_FULL)
    seat.side = side
    renew(session)


def bring_deck(session: Session, user_id: int, deck: tuple[str, ...]) -> None:
    session.need_lobby()
    session.seat_of(user_id)
    _keep_deck(session, user_id, deck)


def _keep_deck(session: Session, user_id: int, deck: tuple[str, ...]) -> None:
    session.engine.check_setup(session.options, Setup(deck=deck), session.pack)
    session.vault.decks[user_id] = deck


def start(session: Session, user_id: int) -> None:
    start_with_computers(session, user_id, 0)


def start_with_computers(session: Session, user_id: int, players: int) -> None:
    """Computers first bring the table up to so many players."""
    session.need_lobby()
    table = session.table
    if not countdown.may_start(table, user_id):
        raise RefereeRefusal(Why.NOT_OWNER, starting=True)
    if players and players not in session.engine.player_counts(session.options):
        raise RefereeRefusal(Why.NOT_OFFERED)
    while len(table.seats) < players:
        table.seats.append(Seat(computer_name(table)))
    _begin(session)


def keep_time(session: Session, now: float) -> None:
    table = session.table
    # An earlier release stored it with no countdown.
    if table.countdown.ready_at is None and countdown.could_start(session):
        countdown.follow(session)
        session.board_behind = True
    if table.countdown.starts_at is not None and table.countdown.starts_at <= now:
        table.countdown.starts_at, session.board_behind = None, True
        # Then someone must bring a deck, or the bot be let back in, and Start be pressed.
        with suppress(RefereeRefusal):
            if not table.channel_gone:
                _begin(session)
    if table.phase is Phase.LOBBY:
        countdown.ring(session, now)


def _begin(session: Session) -> None:
    table, vault, engine = session.table, session.vault, session.engine
    counts = engine.player_counts(session.options)
    if len(table.seats) not in counts:
        raise RefereeRefusal(Why.PLAYER_COUNT, counts=counts, seated=len(table.seats))
    _check_seats(session)
    if sides := engine.sides(session.options):
        table.seats = _sides_in_turn(table.seats, sides)
    setups = [Setup(side=s.side, deck=vault.decks.get(s.user_id or 0)) for s in table.seats]
    vault.setups, vault.decks = [setup.model_dump(mode="json") for setup in setups], {}
    table.stays = [Stay(s.user_id, s.name, n) for n, s in enumerate(table.seats) if s.user_id]
    table.phase, table.started_at, table.expires_at = Phase.PLAYING, session.now, None
    countdown.stop(session)
    table.rules_version = engine.rules_version
    if minutes := engine.time_limit(session.options):
        table.time_limit = Clock(minutes * timing.MINUTE, session.now)
    chance = KeyedChance(vault.secret)
    session.state, events = engine.start(session.options, setups, chance, session.pack)
    vault.draws = chance.draws
    session.record_events(events)
    moves.settle(session)


def _sides_in_turn(seats: list[Seat], sides: int) -> list[Seat]:
    """Fill each side up from those who picked none, then seat the sides alternately."""
    teams = [[seat for seat in seats if seat.side == side] for side in range(sides)]
    if any(len(team) > len(seats) // sides for team in teams):
        raise RefereeRefusal(Why.SIDE_FULL)
    for seat in seats:
        if seat.side is None:
            seat.side = min(range(sides), key=lambda side: len(teams[side]))
            teams[seat.side].append(seat)
    return [seat for row in zip(*teams, strict=True) for seat in row]


def need_owner(session: Session, user_id: int) -> None:
    session.need_lobby()
    if user_id != session.table.owner_id:
        raise RefereeRefusal(Why.NOT_OWNER)


def _keyed(session: Session, key: str) -> Seat:
    for seat in session.table.seats:
        if seat_key(seat) == key:
            return seat
    raise RefereeRefusal(Why.SEAT_CHANGED)


def _seat(session: Session, seat: Seat) -> None:
    table = session.table
    if len(table.seats) >= session.engine.player_counts(session.options)[-1]:
        raise RefereeRefusal(Why.FULL)
    table.seats.append(seat)
    renew(session)
    countdown.follow(session, by_owner=seat.user_id in (None, table.owner_id))
    if len(table.seats) != table.terms.start_at:
        return
    try:
        _check_seats(session)
    except RefereeRefusal:
        # Only someone who is seated can bring a deck, so the lobby waits for Start after all.
        table.terms = replace(table.terms, start_at=None)
    else:
        _begin(session)


def _unseat(session: Session, seat: Seat, *, by_owner: bool = False) -> None:
    table = session.table
    table.seats.remove(seat)
    session.vault.decks.pop(seat.user_id or 0, None)
    renew(session)
    if seat.user_id == table.owner_id and not by_owner:
        _pass_on(session)
    _recount(session, by_owner=by_owner)


def lose_host(session: Session, user_id: int) -> None:
    """An owner with no seat has left the server."""
    if session.table.owner_id == user_id and session.table.phase is Phase.LOBBY:
        renew(session)
        _pass_on(session)
        _recount(session)


def _pass_on(session: Session) -> None:
    table = session.table
    # The next owner has their own day, and is told.
    table.countdown = Countdown()
    table.owner_id = next((s.user_id for s in table.seats if s.user_id is not None), None)
    if table.owner_id is None:
        lifecycle.close(session, Cause.OWNER)


def _recount(session: Session, *, by_owner: bool = False) -> None:
    table = session.table
    # A table can be left while its game is unavailable.
    if not is_available(table.game):
        table.countdown = Countdown()
    elif table.open:
        countdown.follow(session, by_owner=by_owner)


def renew(session: Session) -> None:
    table = session.table
    table.expires_at, table.countdown.warned = session.now + LOBBY_LIFE, False
    session.board_behind = True

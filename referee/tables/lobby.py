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
from referee import timing
from referee.refusals import RefereeRefusal, Why
from referee.tables import lifecycle, moves
from referee.tables.session import Session, fresh_id
from storage import appearances, preferences, tables
from storage.models import Cause, Clock, Phase, Seat, Server, Stay, Table, Terms, Vault
from storage.outbox import JobKind

LOBBY_LIFE = 3 * timing.DAY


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


def check_welcome(db: Connection, opening: Opening, parent_id: int | None) -> None:
    """Refuse what the server's managers have ruled out. A thread counts as its parent."""
    server = preferences.server(db, opening.guild_id)
    check_game(server, opening.game)
    check_channel(db, opening.guild_id, opening.channel_id, parent_id)
    for limit, owner_id, why in (
        (server.tables_each, opening.owner_id, Why.TOO_MANY_OF_YOURS),
        (server.tables_in_all, None, Why.TOO_MANY_HERE),
    ):
        if limit is not None and tables.count_open(db, opening.guild_id, owner_id) >= limit:
            raise RefereeRefusal(why, limit=limit)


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
    if any(seat.user_id not in session.vault.decks for seat in session.table.seats):
        check_deal(session.engine, session.options, session.pack)


def new_table(db: Connection, opening: Opening, secret: str, now: float) -> Session:
    """An empty table, not yet saved."""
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
    )
    session = Session(table, Vault(secret), "", now)
    named = opening.named_by_owner and opening.rematch_of is None
    session.writes.append(partial(appearances.add_opening, table=table, named_by_owner=named))
    if opening.pack is not None:
        session.pack = opening.pack
        session.writes.append(partial(tables.save_pack, table_id=table.id, pack=opening.pack))
    _stir(session)
    return session


def invite(session: Session, user_ids: Collection[int]) -> None:
    for user_id in user_ids:
        if session.table.seat_of(user_id) is None:
            session.enqueue(JobKind.INVITATION, to=user_id)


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
    _seat(session, seat)


def add_computer(session: Session, user_id: int, level: Level = Level.NORMAL) -> None:
    _need_owner(session, user_id)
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
    _need_owner(session, user_id)
    _unseat(session, _keyed(session, key))


def set_level(session: Session, user_id: int, key: str, level: Level) -> None:
    _need_owner(session, user_id)
    _keyed(session, key).level = level
    _stir(session)


def cancel(session: Session, user_id: int) -> None:
    _need_owner(session, user_id)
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
    _stir(session)


def bring_deck(session: Session, user_id: int, deck: tuple[str, ...]) -> None:
    session.need_lobby()
    session.seat_of(user_id)
    _keep_deck(session, user_id, deck)


def _keep_deck(session: Session, user_id: int, deck: tuple[str, ...]) -> None:
    session.engine.check_setup(session.options, Setup(deck=deck), session.pack)
    session.vault.decks[user_id] = deck


def start(session: Session, user_id: int) -> None:
    _need_owner(session, user_id)
    _begin(session)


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


def _need_owner(session: Session, user_id: int) -> None:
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
    _stir(session)
    if len(table.seats) != table.terms.start_at:
        return
    try:
        _check_seats(session)
    except RefereeRefusal:
        # Only someone who is seated can bring a deck, so the lobby waits for Start after all.
        table.terms = replace(table.terms, start_at=None)
    else:
        _begin(session)


def _unseat(session: Session, seat: Seat) -> None:
    table = session.table
    table.seats.remove(seat)
    session.vault.decks.pop(seat.user_id or 0, None)
    _stir(session)
    if seat.user_id == table.owner_id:
        table.owner_id = next((s.user_id for s in table.seats if s.user_id is not None), None)
        if table.owner_id is None:
            lifecycle.close(session, Cause.OWNER)


def _stir(session: Session) -> None:
    session.table.expires_at = session.now + LOBBY_LIFE
    session.board_behind = True

"""A table before its game: who sits, with what, and the start."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from sqlite3 import Connection

from engines.chance import KeyedChance, secret_hash
from engines.contract import Setup
from engines.errors import Refusal
from engines.levels import Level
from referee import clocks, play, standing
from referee.errands import Kind
from referee.refusals import Refused, Why
from referee.sitting import Sitting, fresh_id
from storage import preferences, tables, traces
from storage.models import Cause, Clock, Phase, Seat, Server, Sitter, Table, Terms, Vault

LOBBY_LIFE = 3 * clocks.DAY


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
            raise Refused(why, limit=limit)


def check_game(server: Server, game: str) -> None:
    if server.games and game not in server.games:
        raise Refused(Why.GAME_NOT_ALLOWED, games=server.games)


def check_channel(db: Connection, guild_id: int, channel_id: int, parent_id: int | None) -> None:
    allowed = preferences.server(db, guild_id).channels
    if allowed and not {channel_id, parent_id} & set(allowed):
        raise Refused(Why.CHANNEL_NOT_ALLOWED, channels=allowed)


def lay_table(db: Connection, opening: Opening, secret: str, now: float) -> Sitting:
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
    sitting = Sitting(table, Vault(secret), "", now)
    named = opening.named_by_owner and opening.rematch_of is None
    sitting.writes.append(partial(traces.add_opening, table=table, named_by_owner=named))
    if opening.pack is not None:
        sitting.pack = opening.pack
        sitting.writes.append(partial(tables.save_pack, table_id=table.id, pack=opening.pack))
    _stir(sitting)
    return sitting


def invite(sitting: Sitting, user_ids: Collection[int]) -> None:
    for user_id in user_ids:
        if sitting.table.seat_of(user_id) is None:
            sitting.file(Kind.INVITATION, to=user_id)


def check_invited(table: Table, user_id: int, role_ids: Collection[int]) -> None:
    terms = table.terms
    welcome = user_id == table.owner_id or user_id in terms.invited or terms.role_id in role_ids
    if (terms.invited or terms.role_id) and not welcome:
        raise Refused(Why.NOT_INVITED)


def join(
    sitting: Sitting,
    user_id: int,
    name: str,
    role_ids: Collection[int] = (),
    side: int | None = None,
    deck: tuple[str, ...] | None = None,
) -> None:
    sitting.need_lobby()
    if sitting.table.seat_of(user_id) is not None:
        raise Refused(Why.ALREADY_SEATED)
    check_invited(sitting.table, user_id, role_ids)
    seat = Seat(name, user_id)
    if side is not None:
        _take_side(sitting, seat, side)
    if deck:
        # The cards may have changed since it was last played.
        with suppress(Refusal):
            _keep_deck(sitting, user_id, deck)
    _seat(sitting, seat)


def deck_played(db: Connection, table_id: int | None, user_id: int) -> tuple[str, ...] | None:
    """The deck that a person brought to an earlier table, for its rematch."""
    table = tables.get(db, table_id) if table_id else None
    if table is None:
        return None
    # Whoever took a seat over played somebody else's deck.
    starters = {sitter.seat: sitter.user_id for sitter in reversed(table.sitters)}
    seat = next((seat for seat, starter in starters.items() if starter == user_id), None)
    if seat is None:
        return None
    return Setup.model_validate(tables.vault(db, table.id)[0].setups[seat]).deck


def add_computer(sitting: Sitting, user_id: int, level: Level = Level.NORMAL) -> None:
    _need_owner(sitting, user_id)
    _seat(sitting, Seat(computer_name(sitting.table), level=level))


def computer_name(table: Table) -> str:
    taken = {seat.name for seat in table.seats}
    return next(name for number in count(1) if (name := f"Computer {number}") not in taken)


def seat_key(seat: Seat) -> str:
    """Names a lobby's seat in a way that outlasts others leaving."""
    return str(seat.user_id or seat.name.split()[-1])


def leave(sitting: Sitting, user_id: int) -> None:
    sitting.need_lobby()
    _unseat(sitting, sitting.table.seats[sitting.seat_of(user_id)])


def remove(sitting: Sitting, user_id: int, key: str) -> None:
    _need_owner(sitting, user_id)
    _unseat(sitting, _keyed(sitting, key))


def set_level(sitting: Sitting, user_id: int, key: str, level: Level) -> None:
    _need_owner(sitting, user_id)
    _keyed(sitting, key).level = level
    _stir(sitting)


def cancel(sitting: Sitting, user_id: int) -> None:
    _need_owner(sitting, user_id)
    standing.close(sitting, Cause.OWNER)


def pick_side(sitting: Sitting, user_id: int, side: int) -> None:
    sitting.need_lobby()
    _take_side(sitting, sitting.table.seats[sitting.seat_of(user_id)], side)


def _take_side(sitting: Sitting, seat: Seat, side: int) -> None:
    sides = sitting.engine.sides(sitting.options)
    if side not in range(sides):
        raise Refused(Why.NOT_OFFERED)
    room = sitting.engine.player_counts(sitting.options)[-1] // sides
    if sum(other.side == side for other in sitting.table.seats if other is not seat) >= room:
        raise Refused(Why.SIDE_FULL)
    seat.side = side
    _stir(sitting)


def bring_deck(sitting: Sitting, user_id: int, deck: tuple[str, ...]) -> None:
    sitting.need_lobby()
    sitting.seat_of(user_id)
    _keep_deck(sitting, user_id, deck)


def _keep_deck(sitting: Sitting, user_id: int, deck: tuple[str, ...]) -> None:
    sitting.engine.check_setup(sitting.options, Setup(deck=deck), sitting.pack)
    sitting.vault.decks[user_id] = deck


def start(sitting: Sitting, user_id: int) -> None:
    _need_owner(sitting, user_id)
    _begin(sitting)


def _begin(sitting: Sitting) -> None:
    table, vault, engine = sitting.table, sitting.vault, sitting.engine
    counts = engine.player_counts(sitting.options)
    if len(table.seats) not in counts:
        raise Refused(Why.PLAYER_COUNT, counts=counts, seated=len(table.seats))
    if sides := engine.sides(sitting.options):
        table.seats = _sides_in_turn(table.seats, sides)
    setups = [Setup(side=s.side, deck=vault.decks.get(s.user_id or 0)) for s in table.seats]
    vault.setups, vault.decks = [setup.model_dump(mode="json") for setup in setups], {}
    table.sitters = [Sitter(s.user_id, s.name, n) for n, s in enumerate(table.seats) if s.user_id]
    table.phase, table.started_at, table.expires_at = Phase.PLAYING, sitting.now, None
    table.rules_version = engine.rules_version
    if minutes := engine.time_limit(sitting.options):
        table.time_limit = Clock(minutes * clocks.MINUTE, sitting.now)
    chance = KeyedChance(vault.secret)
    sitting.state, events = engine.start(sitting.options, setups, chance, sitting.pack)
    vault.draws = chance.draws
    sitting.record_events(events)
    play.settle(sitting)


def _sides_in_turn(seats: list[Seat], sides: int) -> list[Seat]:
    """Fill each side up from those who picked none, then seat the sides alternately."""
    teams = [[seat for seat in seats if seat.side == side] for side in range(sides)]
    if any(len(team) > len(seats) // sides for team in teams):
        raise Refused(Why.SIDE_FULL)
    for seat in seats:
        if seat.side is None:
            seat.side = min(range(sides), key=lambda side: len(teams[side]))
            teams[seat.side].append(seat)
    return [seat for row in zip(*teams, strict=True) for seat in row]


def _need_owner(sitting: Sitting, user_id: int) -> None:
    sitting.need_lobby()
    if user_id != sitting.table.owner_id:
        raise Refused(Why.NOT_OWNER)


def _keyed(sitting: Sitting, key: str) -> Seat:
    for seat in sitting.table.seats:
        if seat_key(seat) == key:
            return seat
    raise Refused(Why.SEAT_CHANGED)


def _seat(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    if len(table.seats) >= sitting.engine.player_counts(sitting.options)[-1]:
        raise Refused(Why.FULL)
    table.seats.append(seat)
    _stir(sitting)
    if len(table.seats) == table.terms.start_at:
        _begin(sitting)


def _unseat(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    table.seats.remove(seat)
    sitting.vault.decks.pop(seat.user_id or 0, None)
    _stir(sitting)
    if seat.user_id == table.owner_id:
        table.owner_id = next((s.user_id for s in table.seats if s.user_id is not None), None)
        if table.owner_id is None:
            standing.close(sitting, Cause.OWNER)


def _stir(sitting: Sitting) -> None:
    sitting.table.expires_at = sitting.now + LOBBY_LIFE
    sitting.board_behind = True

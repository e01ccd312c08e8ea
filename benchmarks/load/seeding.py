"""Many open tables, made quickly: each is a copy of a position, under new ids and new names."""

import itertools
import json
import os
import random
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

import simcord
from simcord.backend import models as simulated

from benchmarks.load.positions import PLAIN_ROWS, Position
from demo.messages import Message
from demo.people import Person
from demo.places import Place
from demo.tables import Table
from demo.wire.world import WireWorld
from engines.levels import Level
from storage import models, posts, preferences, tables
from storage.database import Database

ARENA_ONE_IN = 20
CHANNELS_A_SERVER = 100
# Of people, and of tables.
FRENCH_ONE_IN = 3
# Ids for the people and messages of tables that nobody will touch, which Discord need not know.
_UNSEEN = 10**17

# Alters a copy, given the seat that is to move and the time.
Change: TypeAlias = Callable[[models.Table, int, float], None]


class TooFew(Exception):
    pass


@dataclass(slots=True)
class Seated:
    """A table as the simulated Discord knows it, and the person whose turn it is."""

    game: str
    table: Table
    person: Person


def as_it_is(table: models.Table, mover: int, now: float) -> None:
    pass


def out_of_time(table: models.Table, mover: int, now: float) -> None:
    table.seats[mover].clock = models.Clock(0.0, now, now, reminded=True)
    table.wake_at = now


def against_computers(table: models.Table, mover: int, now: float) -> None:
    for number, seat in enumerate(table.seats):
        if number != mover:
            seat.user_id, seat.clock, seat.level = None, None, Level.HARD
    table.stays = [stay for stay in table.stays if stay.seat == mover]
    table.owner_id = table.seats[mover].user_id


def _language(table_id: int, seat: int) -> str:
    return "" if (table_id + seat) % FRENCH_ONE_IN else "fr"


class Seeder:
    def __init__(self, world: WireWorld, positions: Sequence[Position], channels: int) -> None:
        self._world, self._backend = world, world.backend
        self._random = random.Random(0)
        self._positions = positions
        self._unseen = itertools.count(_UNSEEN)
        self._servers: dict[int, simcord.GuildHandle] = {}
        self._channels = list(self._build_servers(channels))
        self._random.shuffle(self._channels)
        # Each table's id, and the number of the position that it copies.
        self._copies: list[tuple[int, int]] = []
        self._by_game: dict[str, list[int]] = defaultdict(list)
        for number, position in enumerate(positions):
            self._by_game[position.game].append(number)
        behind = max(position.at for position in positions) - world.now
        world.skip(seconds=max(0, behind.total_seconds()))

    async def seed(self, count: int, *groups: tuple[int, Change]) -> list[list[Seated]]:
        """Store `count` tables. Those of the groups get their people and messages in Discord."""
        if (needed := sum(size for size, _ in groups)) > count:
            raise TooFew(
                f"This run plays {needed:,} tables. Give more --tables or fewer --seconds."
            )
        if count > len(self._channels):
            raise TooFew(f"{count:,} tables need as many --channels.")
        with closing(Database(self._world.data)) as database:
            await database.open()
        with closing(sqlite3.connect(database.path)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute("PRAGMA journal_mode = OFF")
            db.execute("PRAGMA cache_size = -400000")
            # Scattered, so that the tables that are played do not share the database's pages.
            ids = iter(self._random.sample(range(1, count + 1), count))
            made = [
                [self._seat(db, next(ids), number, change) for number in self._mix(size)]
                for size, change in groups
            ]
            for table_id, number in zip(sorted(ids), self._mix(count), strict=False):
                table = self._table(table_id, number, lambda guild_id, name: next(self._unseen))
                self._store(db, table, number, lambda _: next(self._unseen), next(self._unseen))
            self._copy_plain_rows(db)
        # Or the bot's first commits would wait for all of this to reach the disk.
        with database.path.open("rb+") as file:
            os.fsync(file.fileno())
        return made

    def _build_servers(self, channels: int) -> Iterator[simulated.Channel]:
        for number in range(channels):
            if number % CHANNELS_A_SERVER == 0:
                self._world.new_server(f"Server {len(self._servers) + 1}")
                self._servers[self._world.server.id] = self._world.server
                yield self._backend.channels[self._world.channel.id]
            else:
                yield self._backend.create_channel(
                    self._world.server.id, f"table-{number}", announce=False
                )

    def _mix(self, count: int) -> list[int]:
        """Positions at random: one in twenty the arena's, and the rest shared between the games."""
        others = itertools.cycle(game for game in self._by_game if game != "arena")
        games = [next(others) if n % ARENA_ONE_IN else "arena" for n in range(1, count + 1)]
        self._random.shuffle(games)
        return [self._random.choice(self._by_game[game]) for game in games]

    def _table(self, table_id: int, number: int, user: Callable[[int, str], int]) -> models.Table:
        table = models.load(models.Table, self._positions[number].facts)
        channel = self._channels.pop()
        assert channel.guild_id
        table.id, table.guild_id, table.channel_id = table_id, channel.guild_id, channel.id
        for seat in table.seats:
            seat.name = f"{seat.name.split()[0]} {table_id}"
            seat.user_id = user(table.guild_id, seat.name)
        for stay in table.stays:
            seat = table.seats[stay.seat]
            stay.user_id, stay.name = seat.user_id, seat.name
        table.owner_id = table.seats[0].user_id
        table.language = _language(table_id, 0)
        return table

    def _seat(self, db: sqlite3.Connection, table_id: int, number: int, change: Change) -> Seated:
        world, position = self._world, self._positions[number]
        people: dict[int | None, Person] = {}

        def join(guild_id: int, name: str) -> int:
            world.server = self._servers[guild_id]
            person = world.person(name)
            people[person.id] = person
            return person.id

        table = self._table(table_id, number, join)
        mover = people[table.seats[position.seat].user_id]
        for place, seat in enumerate(table.seats):
            people[seat.user_id].reads(_language(table_id, place) or "en-US")
        change(table, position.seat, world.now.timestamp())
        lobby = self._post(position, position.lobby, table_id, table.channel_id)
        board = self._post(position, position.board, table_id, table.channel_id)
        self._post(position, position.notice, table_id, mover.dms.id)
        self._store(db, table, number, lambda user_id: people[user_id].dms.id, board.id)
        shown = Table(world, Place(world.platform, table.channel_id), lobby, mover)
        shown.people = list(people.values())
        shown.random.seed(table_id)
        return Seated(position.game, shown, mover)

    def _post(
        self, position: Position, original: simulated.Message, table_id: int, channel_id: int
    ) -> Message:
        controls = json.dumps(original.components)
        controls = re.sub(rf'("\w+:){position.table_id}\b', rf"\g<1>{table_id}", controls)
        message = replace(
            original,
            id=self._backend.snowflake(),
            channel_id=channel_id,
            author_id=self._backend.bot_user.id,
            components=json.loads(controls),
        )
        self._backend.messages[channel_id][message.id] = message
        return Message(self._backend, message)

    def _store(
        self,
        db: sqlite3.Connection,
        table: models.Table,
        number: int,
        dms_of: Callable[[int], int],
        board_id: int,
    ) -> None:
        tables.save(db, table)
        self._copies.append((table.id, number))
        for place, seat in enumerate(table.seats):
            if seat.user_id is not None:
                language, dms = _language(table.id, place), dms_of(seat.user_id)
                reachable = partial(replace, dm_channel_id=dms, discord_language=language)
                preferences.change_profile(db, seat.user_id, reachable)
        now = self._world.now.timestamp()
        posts.save(db, posts.Post(table.id, "board", table.channel_id, board_id, now))

    def _copy_plain_rows(self, db: sqlite3.Connection) -> None:
        db.execute("CREATE TEMP TABLE copies (id INTEGER PRIMARY KEY, position INTEGER)")
        db.executemany("INSERT INTO copies VALUES (?, ?)", self._copies)
        for name in PLAIN_ROWS:
            columns = [column[1] for column in db.execute(f"PRAGMA table_info({name})")]
            db.execute(f"CREATE TEMP TABLE model AS SELECT * FROM {name} WHERE 0")
            db.execute("CREATE INDEX by_position ON model (table_id)")
            db.executemany(
                f"INSERT INTO model VALUES ({', '.join('?' * len(columns))})",
                [
                    (n, *row[1:])
                    for n, each in enumerate(self._positions)
                    for row in each.rows[name]
                ],
            )
            db.execute(
                f"INSERT INTO {name} SELECT copies.id, {', '.join(columns[1:])}"
                " FROM copies CROSS JOIN model ON model.table_id = copies.position"
            )
            db.execute("DROP TABLE model")

"""Games played through the real bot, and kept as they stood before each turn."""

import asyncio
import hashlib
import itertools
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from simcord.backend.models import Message

import bot
from demo.people import Person, Reply
from demo.tables import Table, owed_moves
from demo.wire.world import WireWorld
from engines.registry import game_names
from storage import models, tables
from storage.database import FILE_NAME

# Rows that name no person, channel or message, so that a copy needs only its own table's id.
PLAIN_ROWS = ("vaults", "table_packs", "moves", "log")
# A random duel can go on for ever.
MOST_TURNS = {"arena": 24}


@dataclass(frozen=True, slots=True)
class Position:
    game: str
    table_id: int
    at: datetime
    facts: str
    rows: dict[str, list[tuple[Any, ...]]]
    # Who is to move, and the messages that a turn starts from.
    seat: int
    lobby: Message
    board: Message
    notice: Message


async def take_turn(table: Table, person: Person, pause: float = 0) -> list[Reply]:
    """Press random controls in a DM until it asks for nothing more."""
    replies: list[Reply] = []
    message = table.turn(person)
    while message and owed_moves(message):
        if replies and pause:
            await asyncio.sleep(table.random.uniform(pause / 2, 3 * pause / 2))
        replies.append(reply := await table.step(person, message))
        message = reply.messages[0] if reply.updated else None
    return replies


async def play_positions(folder: Path) -> list[Position]:
    """One game of each kind, for three people or, in the arena, two."""
    numbers = itertools.count()
    world = WireWorld(folder)
    settings = bot.Settings(
        data=world.data, thinking=0, requests_per_second=1e9, presses_per_second=1e9, _env_file=None
    )
    positions = []

    def secret() -> str:
        return hashlib.sha256(f"load {next(numbers)}".encode()).hexdigest()

    async with world.in_process(lambda: bot.build_bot(settings, secret)):
        with closing(sqlite3.connect(world.data / FILE_NAME)) as db:
            for game in game_names():
                names = ("Ann", "Bob", "Cy")[: 2 if game == "arena" else 3]
                people = world.people(*(f"{name} {game}" for name in names))
                table = await world.open(game, *people, where=world.new_channel(game))
                lobby = table.board.stored
                await table.start()
                for _ in range(MOST_TURNS.get(game, sys.maxsize)):
                    if not (waiting := table.waiting):
                        break
                    positions.append(_position(db, world, table, waiting[0], lobby))
                    await take_turn(table, waiting[0])
    return positions


def _position(
    db: sqlite3.Connection, world: WireWorld, table: Table, person: Person, lobby: Message
) -> Position:
    stored, notice = tables.get(db, int(table.id)), table.turn(person)
    assert stored and notice
    seat = [seat.user_id for seat in stored.seats].index(person.id)
    rows = {
        name: db.execute(f"SELECT * FROM {name} WHERE table_id = ?", (stored.id,)).fetchall()
        for name in PLAIN_ROWS
    }
    messages = lobby, table.board.stored, notice.stored
    return Position(stored.game, stored.id, world.now, models.dump(stored), rows, seat, *messages)

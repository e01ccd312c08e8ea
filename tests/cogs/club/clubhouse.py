"""What the tests of moderation and privacy share."""

import sqlite3
from contextlib import closing, contextmanager

from simcord.backend import serializers

from demo.messages import Control
from storage import tables
from storage.database import FILE_NAME
from tests.cogs.club.playing import rush


async def three_at_libtis(world, **options):
    return await world.start("libtis", *world.people("Ann", "Bob", "Cy"), **options)


async def finished_game(world, *people, **options):
    table = await world.start("libtis", *people, **options)
    await rush(world, table)
    return table


async def stored(world, table):
    return await world.call(world.bot.referee.database.read(tables.get, int(table.id)))


def sql(world, statement, *values):
    with closing(sqlite3.connect(world.data / FILE_NAME)) as db, db:
        return db.execute(statement, values).fetchall()


def on_disk(world):
    return b"".join(path.read_bytes() for path in world.data.glob(f"{FILE_NAME}*"))


def give_role(world, person, role, *, held=True):
    roles = world.backend.get_member(world.server.id, person.id).role_ids
    (roles.append if held else roles.remove)(role.id)


async def press_id(person, message, custom_id, *values, kind=3):
    """Send a control that the message does not have, as a stale or altered client could."""
    raw = {"type": kind if values else 2, "custom_id": custom_id, "max_values": 25}
    return await person.use(message, Control(raw), *map(str, values))


@contextmanager
def bot_removed(world):
    """The server has no bot inside the block, and invites it back at the end."""
    backend, guild = world.backend, world.backend.get_guild(world.server.id)
    channels, messages = dict(backend.channels), dict(backend.messages)
    backend.remove_guild(guild.id)
    yield
    backend.guilds[guild.id] = guild
    backend.channels |= channels
    backend.messages |= messages
    backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))

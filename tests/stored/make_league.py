"""How `released-league/` was made: run with the code of `f94022c`, and never again.

python tests/stored/make_league.py FOLDER    # with that commit's checkout as PYTHONPATH
"""

import asyncio
import gzip
import json
import sys
import tempfile
from pathlib import Path

from demo.places import Place
from demo.tables import Table
from storage import backups
from storage.database import FILE_NAME
from tests.harness import open_world
from tests.stored import make

NAMES = ("Ann", "Bob", "Cy", "Di")


def cast(world):
    return world.person("Mo", moderator=True), world.people(*NAMES)


async def make_league(folder, data):
    world = open_world(data)
    mo, people = cast(world)
    async with world:
        await mo.command("league new", name="Spring", ends="4 weeks", games="libertas")
        post = world.channel.last
        for person in people:
            await person.press("Sign up", on=post)
        await mo.command("league round", size=2)
        await world.advance(minutes=1)
        tables = []
        for thread_id in world.backend.guilds[world.server.id].thread_ids:
            thread = Place(world.platform, thread_id)
            board = next(
                each for each in thread.messages if "My hand" in each.labels and each.embeds
            )
            table = Table(world, thread, board, mo)
            table._first_id, table.people = 0, people
            await table.play(moves=3)
            turns = [make.posted(turn) for turn in map(table.turn, people) if turn]
            tables.append({"board": make.posted(table.board), "turns": turns})
        await world.advance(minutes=1)
        facts = {"at": world.now.isoformat(), "post": make.posted(post.now), "tables": tables}
    backups.copy(data / FILE_NAME, data / "copy.db")
    folder.mkdir()
    (folder / make.DATABASE).write_bytes(gzip.compress((data / "copy.db").read_bytes(), mtime=0))
    (folder / make.POSTED).write_text(json.dumps(facts, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        asyncio.run(make_league(Path(sys.argv[1]), Path(data)))

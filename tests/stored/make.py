"""`python -m tests.stored.make`: store today's database format, for every later release to play.

A fixture is never made again. A new format adds its own folder beside the old ones.
"""

import asyncio
import gzip
import json
import sys
import tempfile
from pathlib import Path

from engines.registry import game_names
from storage import backups
from storage.database import FILE_NAME
from storage.migrate import migrations
from tests.harness import open_world

HERE = Path(__file__).parent
DATABASE, POSTED = f"{FILE_NAME}.gz", "posted.json"
STAGES = ("lobby", "playing", "finished")
# Short games, so that playing them all stays quick.
OPTIONS = {"arena": {"rounds": 5}}
COMPUTERS = {"libtis": 2, "limbo": 2}


def cast(world, games):
    """Called before the bot starts, it gives the same ids every time."""
    people = world.people("Ann", "Bob")
    names = [f"{game}-{stage}" for game in games for stage in STAGES]
    return people, {name: world.new_channel(name) for name in names}


def ids(world, people, places):
    return [world.server.id, *(x.id for x in [*people, *(p.dms for p in people), *places.values()])]


def posted(message):
    return {
        "channel_id": message.channel_id,
        "id": message.id,
        "content": message.content,
        "embeds": [{k: v for k, v in embed.items() if k != "image"} for embed in message.embeds],
        "components": message.stored.components,
    }


async def lay_tables(world, game, people, places):
    ann, bob = people
    computers, options = COMPUTERS.get(game, 1), OPTIONS.get(game, {})
    lobby, playing, finished = ({"where": places[f"{game}-{stage}"], **options} for stage in STAGES)
    finished = await world.start(game, ann, bob, computers=computers - 1, **finished)
    moves = await finished.play()
    playing = await world.start(game, ann, bob, computers=computers - 1, **playing)
    await playing.play(moves=moves // 2)
    # Where a move has several parts, leave one half made.
    for _ in range(3):
        mover = playing.waiting[0]
        if "Back" in (await playing.step(mover, playing.turn(mover))).message.labels:
            break
    assert finished.over and not playing.over
    lobby = await world.open(game, ann, computers=computers, **lobby)
    await world.advance(minutes=1)
    for stage, table in zip(STAGES, (lobby, playing, finished), strict=True):
        turns = [] if stage == "lobby" else list(filter(None, map(table.turn, people)))
        yield {
            "game": game,
            "stage": stage,
            "board": posted(table.board),
            "turns": list(map(posted, turns)),
        }


async def make(folder, data):
    world = open_world(data)
    people, places = cast(world, game_names())
    async with world:
        tables = [
            each for game in game_names() async for each in lay_tables(world, game, people, places)
        ]
    backups.copy(data / FILE_NAME, data / "copy.db")
    facts = {"at": world.now.isoformat(), "games": game_names(), "ids": ids(world, people, places)}
    folder.mkdir()
    (folder / DATABASE).write_bytes(gzip.compress((data / "copy.db").read_bytes(), mtime=0))
    text = json.dumps(facts | {"tables": tables}, ensure_ascii=False)
    (folder / POSTED).write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    folder = HERE / f"format-{max(migrations())}"
    if folder.exists():
        sys.exit(f"{folder} exists, and a fixture is never made again.")
    with tempfile.TemporaryDirectory() as data:
        asyncio.run(make(folder, Path(data)))
    print(f"Wrote {folder}")

"""How fast lists answer on a server with 100,000 finished games, and how long writes take.

Run as `python -m benchmarks.lists`. The real bot runs on the simulated Discord, and each list is
timed from the command or press to its answer. The server has 2,000 players, 500 open tables and
one league that covers every game. Its two regulars are each in a quarter of the games, and the
lists are theirs. Results and ratings are random, and the tables have no moves or log. It then
exports every result, and goes on asking for a list while that is made.

With `--writes`, which takes some minutes more, it voids the oldest game, counts the league again,
and deletes a person and the server. Each of those is many transactions, and a move waits for at
most one: the longest is what matters.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from sqlite3 import Connection
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

import bot
import storage.ratings
import storage.standings
from cogs.hosting import memory
from demo.people import Person, Reply
from demo.world import LocalWorld
from engines.registry import game_names
from referee.admin import privacy, removals
from referee.competitions import ratings, results, standings
from referee.computers.pool import ComputerPool
from referee.referee import Referee
from referee.timing import DAY
from storage import leagues, memberships, players, tables
from storage import results as stored
from storage.database import FILE_NAME, Database, connect
from storage.leagues import League
from storage.models import Phase, Seat, Stay, Table, Terms, Vault
from storage.ratings import Ladder
from storage.results import GameKind, Part, Placing, Played

TARGET_MS = 100
PLAYERS, OPEN_TABLES = 2000, 500
ASK_EVERY, MOST_ASKS = 0.25, 20


def fill(db: Connection, world: LocalWorld, regulars: list[Person], games: int) -> None:
    rng, guild_id, now = Random(0), world.server.id, world.now.timestamp()
    people = [(person.id, person.name) for person in regulars]
    people += [(10**17 + n, f"Player {n}") for n in range(PLAYERS - len(people))]
    others = people[2:]
    ids = {user_id: players.enrol(db, guild_id, user_id, name) for user_id, name in people}
    for number in range(1, games + OPEN_TABLES + 1):
        seated = [each for each in people[:2] if rng.random() < 0.25 and number <= games]
        seated += rng.sample(others, rng.randint(3, 5) - len(seated))
        rng.shuffle(seated)
        game, at = (
            game_names()[number % len(game_names())],
            now - 700 * DAY * max(0, 1 - number / games),
        )
        table = Table(number, game, guild_id, number, "Table", seated[0][0], Terms(), "0" * 64, at)
        table.parent_id, table.started_at = world.channel.id, at
        table.phase = Phase.FINISHED if number <= games else Phase.PLAYING
        table.seats = [Seat(name, user_id, waiting_since=at) for user_id, name in seated]
        table.stays = [Stay(user_id, name, n) for n, (user_id, name) in enumerate(seated)]
        tables.save(db, table)
        if number > games:
            tables.save_vault(db, number, Vault(""), "")
            continue
        played = Played(0, number, guild_id, game, GameKind.CONTEST, 1, at, at)
        played.placings = [
            Placing(ids[who], n, n, Part.STAYED, n + 1, 1, len(seated), 9 - n, n == 0, True)
            for n, (who, _) in enumerate(seated)
        ]
        stored.add(db, played)
    db.execute(
        "UPDATE placings SET mu = 15 + result_id * player_id % 997 / 50.0, sigma = 2, games = 40,"
        " mu_before = 25"
    )
    for game in game_names():
        storage.ratings.refresh(db, Ladder(guild_id, game), ids.values())
    league = League(0, guild_id, world.channel.id, "All", [], 0, now + 99 * DAY, [5, 3, 2, 1])
    leagues.add(db, league)
    storage.standings.tally(db, league, 0, stored.LAST)
    for player_id in list(ids.values())[:120]:
        leagues.sign_up(db, league.id, player_id)


async def lists(world: LocalWorld, repeats: int) -> bool:
    ann, bob = world.people("Ann", "Bob")
    mo = world.person("Mo")
    asks: dict[str, Callable[[], Awaitable[Reply]]] = {}
    commands: dict[str, dict[str, Any]] = {
        "tables": {},
        "stats leaderboard": {},
        "stats leaderboard ": {"game": game_names()[0]},
        "stats history": {},
        "stats history ": {"game": game_names()[0]},
        "stats versus": {"opponent": bob},
        "league standings": {},
    }
    for name, options in commands.items():
        label = f"/{name}{' '.join(options)}" if name.endswith(" ") else f"/{name}"
        asks[label] = partial(ann.command, name.strip(), **options)
        first = await asks[label]()
        for button in {"Last", "Who is in"} & set(first.message.labels):
            asks[f"{label}, {button}"] = partial(ann.press, button, on=first.message)
    asks["/manage log"] = partial(mo.command, "manage log")
    asks["/manage table, by name"] = partial(mo.command, "manage table", table="Table")
    print(f"{'List':<40}{'median':>8}{'worst':>8}{'CPU':>8}  (ms, of {repeats})")
    met = True
    for label, ask in sorted(asks.items()):
        began = time.process_time()
        times = [1000 * ((await ask()).seconds or 0) for _ in range(repeats)]
        cpu = 1000 * (time.process_time() - began) / repeats
        met &= max(times) < TARGET_MS
        print(f"{label:<40}{median(times):8.1f}{max(times):8.1f}{cpu:8.1f}")
    return met


async def export(world: LocalWorld) -> None:
    ann, world.pace = world.person("Ann"), 0
    wall, cpu = time.perf_counter(), time.process_time()
    making = asyncio.create_task(world.person("Mo").command("stats export"))
    asked: list[asyncio.Task[Reply]] = []
    while not (await asyncio.wait([making], timeout=ASK_EVERY))[0] and len(asked) < MOST_ASKS:
        asked.append(asyncio.create_task(ann.command("stats history")))
    ((name, data),) = (await making).message.files.items()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    if times := [1000 * (reply.seconds or 0) for reply in await asyncio.gather(*asked)]:
        label = f"/stats history, {len(times)} during an export"
        print(f"{label:<40}{median(times):8.1f}{max(times):8.1f}")
    print(f"\n/stats export: {name}, {len(data) / 2**20:.1f} MiB, {wall:.1f} s ({cpu:.1f} s CPU)")


@contextmanager
def timing_writes(database: Database, label: str) -> Iterator[None]:
    """Time every write transaction, with its commit."""
    times: list[tuple[float, float]] = []
    transact = database._transact

    def timed(begin: tuple[str, ...], query: Callable[[Connection], Any]) -> Any:
        wall, cpu = time.perf_counter(), time.thread_time()
        try:
            return transact(begin, query)
        finally:
            if "BEGIN" not in begin:
                times.append((time.perf_counter() - wall, time.thread_time() - cpu))

    vars(database)["_transact"] = timed
    yield
    del vars(database)["_transact"]
    walls, cpus = ([1000 * each for each in column] for column in zip(*times, strict=True))
    print(
        f"{label:<40}{median(walls):8.1f}{max(walls):8.1f}{max(cpus):8.1f}"
        f"  {len(times)} transactions, {sum(walls) / 1000:.1f} s in all"
    )


async def upheavals(folder: Path, guild_id: int, regular: int) -> None:
    """The steps that the bot takes in the background, one after another."""
    database = Database(folder)
    await database.open()
    print(f"\n{'Write lock':<40}{'median':>8}{'worst':>8}{'CPU':>8}  (ms; CPU is the worst)")
    oldest = await database.read(stored.of_table, 1)
    assert oldest
    with timing_writes(database, "Void the oldest game"):
        await database.write(results.strike, oldest.table_id)
        ladder = Ladder(guild_id, oldest.game)
        while await database.read(storage.ratings.rework_from, ladder):
            await database.write(ratings.rework_some, ladder)
    (league,) = await database.read(leagues.of_server, guild_id)
    with timing_writes(database, "Count the league again"):
        await database.write(standings.begin_recount, league)
        while await database.read(storage.standings.recount_from, league.id):
            await database.write(standings.recount_some, league.id)
    referee = Referee(database, ComputerPool(0), time.time)
    with timing_writes(database, "Delete a regular"):
        await privacy.erase(referee, regular)
    await referee.close()
    with timing_writes(database, "Delete the server"):
        await database.write(memberships.removed, guild_id, 1.0)
        while not await database.write(removals._delete_some, guild_id, 1.0):
            pass
    database.close()


async def run(folder: Path, games: int, repeats: int, upheave: bool) -> bool:
    settings = bot.Settings(data=folder, presses_per_second=1e9, _env_file=None)
    world = LocalWorld(lambda: bot.build_bot(settings))
    regulars = world.people("Ann", "Bob")
    world.person("Mo", moderator=True)
    async with world:
        # As the bot's own process does once it has logged in.
        await memory.settle(0)
        with closing(connect(folder / FILE_NAME)) as db, db:
            db.execute("PRAGMA cache_size = -200000")
            db.execute("BEGIN")
            fill(db, world, regulars, games)
        print(f"{games:,} finished games\n")
        met = await lists(world, repeats)
        await export(world)
    if upheave:
        await upheavals(folder, world.server.id, regulars[0].id)
    return met


def main(
    games: Annotated[int, typer.Option(min=100, help="Finished games on the server.")] = 100_000,
    repeats: Annotated[int, typer.Option(min=1, help="Times that each list is asked for.")] = 20,
    writes: Annotated[bool, typer.Option(help="Also time voiding and deleting.")] = False,
) -> None:
    with TemporaryDirectory() as folder:
        met = asyncio.run(run(Path(folder), games, repeats, writes))
    print(f"\nEvery answer under {TARGET_MS} ms: {'yes' if met else 'NO'}")
    sys.exit(not met)


if __name__ == "__main__":
    typer.run(main)

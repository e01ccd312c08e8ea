"""Each fault that the bot's own process is put through. Kills go on meanwhile, unless held."""

import asyncio
import re
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from random import Random
from typing import TypeAlias

from benchmarks.chaos.ledger import Told
from benchmarks.chaos.stage import Stage
from demo.tables import Table
from demo.wire.rest import Fault
from referee.timing import DAY, HOUR
from storage.database import FILE_NAME

Trouble: TypeAlias = Callable[[Stage], Awaitable[bool]]

# In this order they leave each other something to happen to. Each says whether it happened.
TROUBLES: dict[str, Trouble] = {}


def _trouble(name: str) -> Callable[[Trouble], Trouble]:
    return lambda trouble: TROUBLES.setdefault(name, trouble)


def sql(data: Path, statement: str, *values: object) -> list[tuple]:
    with closing(sqlite3.connect(data / FILE_NAME, timeout=60)) as db, db:
        return db.execute(statement, values).fetchall()


@contextmanager
def locked(data: Path) -> Iterator[None]:
    with closing(sqlite3.connect(data / FILE_NAME, timeout=60, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


def _one_digit_wrong(snapshot: bytes, random: Random) -> bytes:
    at = random.choice([found.start() for found in re.finditer(rb"\d", snapshot)])
    return snapshot[:at] + (b"2" if snapshot[at : at + 1] == b"1" else b"1") + snapshot[at + 1 :]


CORRUPTIONS: dict[str, Callable[[bytes, Random], bytes]] = {
    "one digit wrong": _one_digit_wrong,
    "cut short": lambda snapshot, _: snapshot[: len(snapshot) // 2],
    "noise": lambda snapshot, random: random.randbytes(len(snapshot)),
}


def corrupt(data: Path, table: Table, how: str, random: Random) -> None:
    read = "SELECT CAST(snapshot AS BLOB) FROM vaults WHERE table_id = ?"
    [(snapshot,)] = sql(data, read, table.id)
    write = "UPDATE vaults SET snapshot = CAST(? AS TEXT) WHERE table_id = ?"
    sql(data, write, CORRUPTIONS[how](snapshot, random), table.id)


async def _through_bad_storage(
    run: Stage, fault: Callable[[], AbstractContextManager[None]]
) -> bool:
    """Until a move has failed. Every press made meanwhile must be answered, if only too late."""
    async with run.steady(noise=False):
        with fault():
            presses, first = run.ledger.presses, len(run.ledger.presses)

            def failed() -> bool:
                return any(press.told is Told.NOT_STORED for press in presses[first:])

            await run.world.until(lambda: failed() or run.idle, run.patience)
            async with run.paused():
                pressed = presses[first:]
                await run.world.until(lambda: not run.audit.unanswered(pressed), 60)
                run.breaches += run.audit.unanswered(pressed)
    return bool(pressed)


@_trouble("a full disk")
async def _full_disk(run: Stage) -> bool:
    return await _through_bad_storage(run, run.bot.full_disk)


@_trouble("a locked database")
async def _locked_database(run: Stage) -> bool:
    return await _through_bad_storage(run, lambda: locked(run.world.data))


@_trouble("an engine that raises")
async def _broken_engine(run: Stage) -> bool:
    if not (table := run.any_table()):
        return False

    def raised() -> int:
        return run.bot.process.log.count("EngineFault")

    before = raised()
    run.bot.break_engine(run.games[table])
    await run.world.until(lambda: raised() > before or run.idle, run.patience)
    run.bot.break_engine("")
    return raised() > before


@_trouble("a corrupt snapshot")
async def _corrupt_snapshot(run: Stage) -> bool:
    if table := run.any_table(lambda table: int(table.id) not in run.audit.corrupted):
        run.audit.corrupted.add(int(table.id))
        corrupt(run.world.data, table, run.random.choice([*CORRUPTIONS]), run.random)
    return bool(table)


@_trouble("a deleted board")
async def _deleted_board(run: Stage) -> bool:
    # A bot that is not listening finds out only at the table's next move.
    async with run.steady():
        if table := run.any_table(lambda table: bool(run.boards(table))):
            table.place.delete(run.boards(table)[0])
            await run.world.until(lambda: run.boards(table), run.patience)
    return bool(table)


@_trouble("a locked thread")
async def _locked_thread(run: Stage) -> bool:
    if table := run.any_table(lambda table: table in run.in_threads):
        table.place.archive(locked=True)
        await run.linger()
        table.place.reopen()
    return bool(table)


@_trouble("an archived thread")
async def _archived_thread(run: Stage) -> bool:
    if table := run.any_table(lambda table: table in run.in_threads):
        table.place.archive()
    return bool(table)


@_trouble("a permission taken away")
async def _permission_taken(run: Stage) -> bool:
    if table := run.any_table():
        table.place.deny(run.random.choice(["view_channel", "embed_links", "attach_files"]))
        await run.linger()
        table.place.deny()
    return bool(table)


@_trouble("closed DMs")
async def _closed_dms(run: Stage) -> bool:
    if table := run.any_table():
        person = run.random.choice(table.people)
        person.close_dms(run.random.choice([50007, 50278]))
        await run.linger()
        person.open_dms()
    return bool(table)


@_trouble("the bot removed from a server")
async def _removed(run: Stage) -> bool:
    if table := run.any_table():
        run.world.platform.remove_bot(table.place.guild_id)
        await run.linger()
        run.world.platform.invite_bot(table.place.guild_id)
    return bool(table)


@_trouble("a dropped gateway")
async def _dropped_gateway(run: Stage) -> bool:
    async with run.steady():
        run.world.gateway.drop()
        await run.bot.connected()
    return True


@_trouble("a request that hangs")
async def _hang(run: Stage) -> bool:
    async with run.steady():
        rest = run.world.rest
        before = rest.faults[Fault.HANG]
        rest.inject(Fault.HANG, "P*", "/channels/*")
        hangs = await run.world.until(lambda: rest.faults[Fault.HANG] > before, run.patience)
        # In a long run, for longer than the bot waits.
        await asyncio.sleep(run.plan.hang)
    rest.release()
    return hangs


@_trouble("a clock that jumps")
async def _clock_jump(run: Stage) -> bool:
    run.bot.set_clock(run.random.choice([-1, 1]) * run.random.uniform(HOUR, 5 * DAY))
    await run.linger()
    run.bot.set_clock(0.0)
    return True


@_trouble("Discord away for an hour")
async def _outage(run: Stage) -> bool:
    """The hour is skipped on both clocks, not sat through."""
    async with run.steady():
        with run.world.outage():
            await asyncio.sleep(run.plan.linger / 2)
            run.skip(HOUR)
        if run.plan.hurried:
            await run.restart()
        await run.bot.connected()
    return True


async def _delete_place(run: Stage, *, thread: bool) -> bool:
    # At a live table, someone whose DMs are closed too would rightly run out of time.
    table = run.any_table(lambda t: (t in run.in_threads) == thread and t not in run.live)
    if table:
        table.place.delete()
    return bool(table)


@_trouble("a deleted thread")
async def _deleted_thread(run: Stage) -> bool:
    return await _delete_place(run, thread=True)


@_trouble("a deleted channel")
async def _deleted_channel(run: Stage) -> bool:
    return await _delete_place(run, thread=False)

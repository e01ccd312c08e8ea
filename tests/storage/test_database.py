import asyncio
import threading
from contextlib import closing

import pytest

from storage import metadata
from storage.database import Database
from storage.errors import StorageError

# The values of `PRAGMA synchronous`.
NORMAL, FULL = 1, 2


@pytest.fixture
async def database(tmp_path):
    with closing(Database(tmp_path)) as database:
        await database.open()
        yield database


async def test_transactions_do_not_interleave_and_a_failed_one_leaves_nothing(database):
    def count(db, fail):
        metadata.put(db, "count", str(int(metadata.get(db, "count") or 0) + 1))
        if fail:
            raise LookupError

    writes = (database.write(count, number % 4 == 0) for number in range(40))
    await asyncio.gather(*writes, return_exceptions=True)
    assert await database.read(metadata.get, "count") == "30"


async def test_the_call_chooses_the_thread(database):
    def thread(_):
        return threading.get_ident()

    here = threading.get_ident()
    assert database.read_on_loop(thread) == here
    others = [await way(thread) for way in (database.read, database.read_at_length, database.write)]
    assert len({here, *others}) == 4


async def test_the_call_chooses_whether_to_wait_for_the_disk(database):
    def durability(db):
        return db.execute("PRAGMA synchronous").fetchone()[0]

    ways = (database.write, database.write_unsynced, database.write)
    assert [await way(durability) for way in ways] == [FULL, NORMAL, FULL]


async def test_no_read_can_write(database):
    for read in (database.read, database.read_at_length):
        with pytest.raises(StorageError, match="readonly"):
            await read(metadata.put, "name", "value")
    with pytest.raises(StorageError, match="readonly"):
        database.read_on_loop(metadata.put, "name", "value")
    assert await database.read(metadata.get, "name") is None


async def test_a_slow_read_holds_up_no_other(database):
    release = threading.Event()
    slow = asyncio.ensure_future(database.read(lambda _: release.wait(30)))
    quick = await asyncio.gather(*(database.read(metadata.get, "name") for _ in range(20)))
    assert (quick, slow.done()) == ([None] * 20, False)
    release.set()
    await slow


async def test_closing_finishes_the_writes_in_hand_and_ends_every_thread(tmp_path):
    before = set(threading.enumerate())
    database = Database(tmp_path)
    await database.open()
    write = asyncio.ensure_future(database.write(metadata.put, "name", "value"))
    await asyncio.sleep(0)
    database.close()
    await write
    assert set(threading.enumerate()) <= before
    with pytest.raises(StorageError, match="not open"):
        await database.read(metadata.get, "name")
    await database.open()
    assert await database.read(metadata.get, "name") == "value"
    database.close()


async def test_a_cancelled_write_that_has_not_begun_is_dropped(database):
    release = threading.Event()
    first = asyncio.ensure_future(database.write(lambda _: release.wait(30)))
    second = asyncio.ensure_future(database.write(metadata.put, "name", "value"))
    await asyncio.sleep(0)
    second.cancel()
    await asyncio.sleep(0)
    release.set()
    await first
    assert await database.write(metadata.get, "name") is None


async def test_a_cancelled_slow_read_holds_up_no_other(database):
    begun, release = threading.Event(), threading.Event()
    slow = asyncio.ensure_future(database.read(lambda _: begun.set() or release.wait(30)))
    await asyncio.to_thread(begun.wait)
    slow.cancel()
    try:
        async with asyncio.timeout(20):
            assert [await database.read(metadata.get, "name") for _ in range(9)] == [None] * 9
    finally:
        release.set()


async def test_it_opens_once_for_whoever_uses_it_first(tmp_path):
    with closing(Database(tmp_path)) as database:
        first = (database.read(metadata.get, "name"), database.open(), database.open())
        assert await asyncio.gather(*first) == [None] * 3

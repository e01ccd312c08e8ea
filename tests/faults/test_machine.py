"""Trouble on the bot's own machine: its disk, its database, its engines and its clock."""

import asyncio
from contextlib import contextmanager
from datetime import timedelta
from random import Random

import discord
import pytest

from benchmarks.chaos import plants, troubles
from benchmarks.chaos.ledger import Told
from cogs.table.throttle import Throttle
from engines.registry import engine_for, game_names
from referee.timing import DAY
from storage import database
from storage.errors import StorageError
from tests.faults.night import POSTS

resource = pytest.importorskip("resource")


@contextmanager
def full_disk(_):
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.fixture(autouse=True)
def _brief_waits_for_a_lock(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.001)


@pytest.fixture
def jump(monkeypatch):
    """Sets the bot's clock, which timers do not follow, this many seconds off Discord's."""
    real = discord.utils.utcnow
    return lambda seconds: monkeypatch.setattr(
        discord.utils, "utcnow", lambda: real() + timedelta(seconds=seconds)
    )


@pytest.mark.parametrize("fault", [full_disk, troubles.locked])
async def test_a_move_that_cannot_be_stored_is_refused_and_costs_no_time(world, night, fault):
    table = await night.start(pace="live")
    with fault(world.data):
        assert await night.move(table) is Told.NOT_STORED
        await world.advance(minutes=20)
    await night.all_is_well()
    assert night.moves(table) == []
    assert await night.move(table) is Told.STORED
    await night.all_is_well()


async def test_a_full_disk_does_not_send_a_notice_again_and_again(world, night):
    table = await night.start()
    bob = night.next_up(table)
    world.fail("POST", POSTS, status=503, times=3)
    await night.move(table)
    world.mend()
    began = world.now
    with full_disk(world.data):
        await world.advance(minutes=30)
    assert len(night.turn_notices(bob)) == 1
    night.ledger.outages.append((began, world.now))
    await night.all_is_well()


async def test_an_outage_is_remembered_though_its_first_saving_failed(world, night):
    await night.start(pace="live")
    await world.call(world.bot.on_shard_disconnect(0))
    await world.advance(minutes=20)
    with full_disk(world.data):
        await world.call(world.bot.on_shard_resumed(0))
    await world.advance(30)
    await world.restart()
    await world.advance(minutes=2)
    await night.all_is_well()


async def test_only_the_first_write_waits_for_another_programs_lock(tmp_path):
    def wait_allowed(db):
        return db.execute("PRAGMA busy_timeout").fetchone()[0]

    store = database.Database(tmp_path)
    await store.open()
    with troubles.locked(tmp_path), pytest.raises(StorageError):
        await store.write(wait_allowed)
    assert [await store.write(wait_allowed) for _ in range(2)] == [0, 1]
    store.close()


async def test_a_slow_press_does_not_outlive_a_bot_that_is_stopped(world, night):
    table, bot, closed_under_it = await night.start(), world.bot, []

    async def slow(*_):
        try:
            await asyncio.sleep(3600)
        finally:
            closed_under_it.append(bot.is_closed())

    bot.router.controls["hand"] = slow
    with night.answers_may_fail():
        await night.ann.press("My hand", on=table.board)
        await world.stop()
    assert closed_under_it == [False]


@pytest.mark.parametrize("how", troubles.CORRUPTIONS)
async def test_a_corrupt_snapshot_is_rebuilt_from_the_moves(world, night, how):
    table = await night.start()
    await night.move(table)
    hand = (await table.hand(night.ann)).text
    troubles.corrupt(world.data, table, how, Random(1))
    assert (await table.hand(night.ann)).text == hand
    assert await night.move(table) is Told.STORED
    await night.all_is_well()


@pytest.mark.parametrize("damage", ["tables SET facts = x'ff'", "vaults SET facts = '{'"])
async def test_a_table_damaged_for_good_harms_no_other(world, night, damage):
    broken, sound = await night.start(pace="live"), await night.start(where=world.new_channel())
    key = "id" if damage.startswith("tables") else "table_id"
    troubles.sql(world.data, f"UPDATE {damage} WHERE {key} = ?", broken.id)
    night.audit.wrecked.add(int(broken.id))
    with world.expecting_tracebacks() as logged:
        await world.advance(hours=6)
        assert await night.move(sound) is Told.STORED
    assert len(logged) < 20
    assert not any("went wrong" in r.message.text for r in world.requests if r.message)
    await night.all_is_well()


@pytest.mark.parametrize("game", game_names())
async def test_an_engine_that_raises_in_mid_move_changes_nothing(world, night, game, monkeypatch):
    broken = [""]
    plants.rig_engines(lambda: broken[0], monkeypatch.setattr)
    engine = engine_for(game)
    table = await night.start(game, computers=engine.player_counts(engine.options_type())[0] - 2)
    before, broken[0] = night.moves(table), game
    with world.expecting_tracebacks() as logged:
        assert await night.move(table) is Told.NOT_STORED
    broken[0] = ""
    assert (len(logged), night.moves(table)) == (1, before)
    assert await night.move(table) is Told.STORED
    await night.all_is_well()


async def test_a_computer_whose_thinking_raises_plays_at_random(world, night, monkeypatch):
    computers = world.bot.referee.computers
    real = computers.choose

    def choose(game, view, seat, level, seed):
        assert level == "random"
        return real(game, view, seat, level, seed)

    monkeypatch.setattr(computers, "choose", choose)
    with world.expecting_tracebacks() as logged:
        table = await night.start("libertalia", computers=1)
        await world.advance(minutes=1)
    assert (len(logged), [seat for seat, _ in night.moves(table)]) == (2, [2])


async def test_a_clock_that_jumps_forward_times_nobody_out(world, night, jump):
    table = await night.start("libertalia")
    jump(40 * DAY)
    await night.move(table)
    await world.advance(hours=23)
    await night.all_is_well()
    await world.advance(hours=2)
    assert len(night.moves(table)) > 1


@pytest.mark.parametrize("restart", [False, True], ids=["running", "stopped"])
async def test_a_clock_that_jumps_back_stalls_nothing(world, night, jump, restart):
    jump(40 * DAY)
    table = await night.start()
    world.fail("POST", POSTS, status=503, times=3)
    await night.move(table)
    if restart:
        await world.stop()
    jump(0)
    if restart:
        await world.launch()
    await night.all_is_well()
    await world.advance(2 * DAY)
    assert len(night.moves(table)) > 1


def test_a_clock_that_jumps_back_does_not_make_a_player_too_fast():
    times = iter([DAY, 0.0])
    throttle = Throttle(2, lambda: next(times))
    assert throttle.admits(1) and throttle.admits(1)

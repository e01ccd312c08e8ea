"""Each check of the chaos run fails when the bug that it is for is planted in the bot."""

import pytest

from benchmarks.chaos import players, troubles
from benchmarks.chaos.audit import Check
from benchmarks.chaos.plants import PLANTS
from benchmarks.chaos.run import tracebacks_in
from benchmarks.chaos.sideshows import Sideshows
from storage import database
from tests.faults.night import POSTS


@pytest.fixture(autouse=True)
def _brief_waits_for_a_lock(monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.001)


async def a_locked_database(night):
    table = await night.start()
    with troubles.locked(night.world.data), night.answers_may_fail():
        await night.move(table)
    return [*night.audit.unanswered(night.ledger.presses), *await night.breaches()]


async def a_lost_answer_and_a_reset(night):
    table = await night.start()
    night.cut("POST", POSTS, carried_out=True)
    await night.move(table)
    await night.world.advance(minutes=1)
    night.cut("POST", POSTS)
    await night.move(table)
    return await night.breaches()


async def a_double_tap(night):
    table = await night.start("libertalia")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(players, "DOUBLE_TAPS", 1.0)
        await night.move(table)
    return await night.breaches()


async def two_days_down(night):
    await night.start()
    await night.world.restart(days=2)
    return await night.breaches()


async def a_whole_game(night):
    table = await night.start("arena", rounds=2, computers=1)
    await night.play_out(table)
    return night.audit.at_the_end()


async def the_sideshows(night):
    sideshows, players = Sideshows(night.world, night.ledger), []
    await sideshows.set_up()
    while True:
        await night.world.advance(minutes=11)
        players += sideshows.newcomers()
        if not any(each.prompted for each in players):
            break
        while player := next((each for each in players if each.prompted), None):
            await player.step()
    await sideshows.ask_for_a_review([])
    # All else must end well, or this trial would fail with no bug planted.
    [breach] = sideshows.unfinished()
    assert breach.detail == "4 of 5 tables began"
    return [breach]


TRIALS = {
    "acknowledges-a-failed-write": a_locked_database,
    "keeps-quiet-about-errors": a_locked_database,
    "takes-an-old-button": a_double_tap,
    "saves-in-two-transactions": a_double_tap,
    "never-edits": a_lost_answer_and_a_reset,
    "gives-up-after-one-try": a_lost_answer_and_a_reset,
    "forgets-its-nonce": a_lost_answer_and_a_reset,
    "runs-clocks-through-outages": two_days_down,
    "forgets-its-computers": a_whole_game,
    "lets-a-full-lobby-wait": the_sideshows,
    "stores-a-wrong-result": a_whole_game,
}


@pytest.mark.parametrize("name", PLANTS)
async def test_a_planted_bug_is_caught(night, monkeypatch, name):
    PLANTS[name].plant(monkeypatch.setattr)
    assert PLANTS[name].caught_by in {breach.check for breach in await TRIALS[name](night)}


async def test_a_result_that_leads_on_to_another_table_counts_as_told(world, night):
    await night.start("libertalia", where=world.new_channel())
    table = await night.start("limbo", computers=1)
    await night.play_out(table)
    assert not night.stored(table).open and night.bob.dm.labels[-1].startswith("Next")
    assert await night.breaches() == []


def test_every_check_has_a_bug_that_it_catches():
    assert {plant.caught_by for plant in PLANTS.values()} | {Check.QUIET_LOG} == set(Check)


def test_only_the_rigged_engine_may_leave_a_traceback():
    entry = "2026-01-01 10:00:00 ERROR Table 1\nTraceback (most recent call last):\n  ...\n{}\n"
    [breach] = tracebacks_in(entry.format("EngineFault") + entry.format("KeyError"))
    assert breach.check is Check.QUIET_LOG and "KeyError" in breach.detail

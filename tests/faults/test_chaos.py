"""The short run of `benchmarks.faults`: the bot as its own process, through every fault."""

import sys

import pytest

from benchmarks.chaos.ledger import Told
from benchmarks.chaos.run import Plan, Run
from demo.wire.rest import Fault
from demo.wire.world import WireWorld
from engines.registry import game_names

SHORT_GAMES = {"libertas": {"seats": 2}, "arena": {"seats": 2, "rounds": 4}}
SHORT_RUN = Plan(
    seed=1,
    rounds=1,
    kills_a_round=5,
    tables_each=1,
    people=1,
    life=1.0,
    linger=0.5,
    hang=0.3,
    noise=0.03,
    hurried=True,
)


@pytest.mark.skipif(sys.platform != "linux", reason="It fills a disk with prlimit")
@pytest.mark.filterwarnings("ignore:unread_data:DeprecationWarning")
async def test_every_game_comes_through_every_fault(tmp_path):
    async with WireWorld(tmp_path) as world:
        for fault in Fault:
            if fault is not Fault.HANG:
                world.rest.inject(fault, "POST", "/channels/*/messages")
        run = Run(world, SHORT_RUN, {game: SHORT_GAMES.get(game, {}) for game in game_names()})
        assert await run.go() == []
    assert run.bot.kills >= 5
    assert set(world.rest.faults) >= set(Fault) - {Fault.HANG}
    assert run.ledger.told[Told.STORED] > 0

"""The short run of `benchmarks.faults`: the bot as its own process, through every fault."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It uses fork and prlimit")

SHORTEST = {"libertas": {"seats": 2}, "arena": {"seats": 2, "rounds": 4}}


async def test_every_game_comes_through_every_fault(tmp_path):
    from benchmarks.chaos.ledger import Told
    from benchmarks.chaos.run import Plan, Run
    from cogs.registry import GAMES
    from demo.wire.rest import Fault
    from demo.wire.world import WireWorld

    plan = Plan(1, 1, 5, 1, 1, life=1.0, linger=0.5, hang=0.3, noise=0.03, hurried=True)
    async with WireWorld(tmp_path) as world:
        for fault in set(Fault) - {Fault.HANG}:
            world.rest.inject(fault, "POST", "/channels/*/messages")
        run = Run(world, plan, {game: SHORTEST.get(game, {}) for game in GAMES})
        assert await run.go() == []
    print(run.troubles, run.bot.kills, run.ledger.told, world.rest.faults)
    assert run.bot.kills >= 5
    assert run.ledger.told[Told.STORED] > 0

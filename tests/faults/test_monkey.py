"""Every kind of control, pressed at random: in racing pairs, and across restarts and days."""

import os

import pytest

from benchmarks.chaos.audit import Audit, Check
from benchmarks.chaos.ledger import Ledger
from tests.cogs.club.playing import rush
from tests.harness.monkey import Monkey

# For a longer hunt: MONKEY_SEEDS=50
SEEDS = range(int(os.environ.get("MONKEY_SEEDS", 2)))
GAMES = ("libtis", "arena", "limbo", "libertalia", "libertas")
STEPS = 150


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_press_goes_unanswered_or_harms_a_game(world, seed):
    people = [world.person("Mo", moderator=True), *world.people("Ann", "Bob")]
    audit = Audit(world, world.data, Ledger(world))
    for offset, stage in enumerate(("over", "playing", "lobby")):
        game, place = GAMES[(seed + offset) % len(GAMES)], world.new_channel(stage)
        begin = world.open if stage == "lobby" else world.start
        table = await begin(game, *people, where=place)
        if stage == "over":
            await rush(world, table)
    await people[0].command("league new", name="Cup", games=GAMES[seed % len(GAMES)])
    # A review takes seconds, so only Libtis's is asked for.
    monkey = Monkey(world, people, seed, avoid=["review"] * (seed % len(GAMES) != 0))
    for step in range(1, STEPS):
        await (monkey.race() if step % 3 == 0 else monkey.step())
        if step % 50 == 0:
            await world.restart(hours=monkey.random.choice((0, 1, 30)))
    await world.advance(minutes=2)
    # Stand-ins and typed moves are beyond the ledger, which matches moves to presses.
    assert [each for each in audit.after_a_crash() if each.check is not Check.STORED_ONCE] == []
    assert len(monkey.verbs) > 45, monkey.verbs

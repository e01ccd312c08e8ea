"""At live pace the whole game is played in the channel."""

import pytest


def pings(world, person):
    return sum(person.id in message.pings for message in world.channel.messages)


@pytest.fixture
async def live(world, trio):
    """The table, its players in the order of play, and the panel that the second has open."""
    table = await world.start("libtis", *trio, pace="live")
    first = next(n for n, person in enumerate(trio) if pings(world, person))
    order = trio[first:] + trio[:first]
    return table, order, await table.hand(order[1])


async def test_a_panel_updates_itself_and_brings_a_mention_after_thirty_seconds(world, live):
    table, (first, second, _), panel = live
    await table.move(first, by_hand=True)
    assert "play a card" in panel.now.content and f"{first.name} played" in panel.now
    await world.advance(25)
    assert pings(world, second) == 0
    await world.advance(10)
    assert pings(world, second) == 1
    assert all(message.silent for message in second.dms.messages)


async def test_a_panel_answered_in_time_brings_no_mention(world, live):
    table, (first, second, _), panel = live
    await table.move(first, by_hand=True)
    await table.step(second, panel.now)
    await world.advance(60)
    assert pings(world, second) == 0


async def test_a_panel_follows_other_peoples_moves_across_a_restart(world, live):
    table, (first, _, third), _ = live
    panel = await table.hand(third)
    await world.restart()
    await table.move(first, by_hand=True)
    assert f"{first.name} played" in panel.now


async def test_a_panel_whose_token_has_run_out_falls_back_to_a_dm(world, live):
    table, (first, second, _), _ = live
    await first.command("away", until="1 hour")
    await world.advance(minutes=16)
    await table.move(first, by_hand=True)
    assert "play a card" in second.dm.content and not second.dm.silent

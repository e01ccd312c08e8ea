"""At live pace the whole game is played in the channel."""

import asyncio

import discord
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


def slow_down(monkeypatch, owner, name):
    """Discord takes a second over the next such request."""
    request = getattr(owner, name)

    async def slow(*args, **kwargs):
        monkeypatch.setattr(owner, name, request)
        await asyncio.sleep(1)
        return await request(*args, **kwargs)

    monkeypatch.setattr(owner, name, slow)


async def type_a_move(person):
    moves = await person.suggestions("libtis play", "move", "")
    return await person.command("libtis play", move=next(iter(moves)))


async def test_an_answer_that_computers_overtake_is_brought_up_to_date(world, trio, monkeypatch):
    ann = trio[0]
    table = await world.start("libtis", ann, computers=2, pace="live")
    await table.hand(ann)
    slow_down(monkeypatch, discord.InteractionResponse, "send_message")
    answer = await type_a_move(ann)
    assert "play a card" in answer.message.now.content
    await world.advance(35)
    assert pings(world, ann) == 2


async def test_an_update_that_lands_after_a_move_does_not_stay(world, trio, monkeypatch):
    ann, bob, _ = trio
    table = await world.start("libertalia", *trio, pace="live")
    panel, other = await table.hand(ann), await table.hand(bob)
    slow_down(monkeypatch, discord.Webhook, "edit_message")
    monkeypatch.setattr("demo.world.SOON_SECONDS", 0)
    world.pace = 0
    await table.step(bob, other)
    await table.step(ann, panel)
    await world.advance(5)
    assert "You may still change it" in panel.now


async def test_undo_withdraws_the_mention_that_a_panel_brought(world, live):
    table, (first, second, _), _ = live
    await table.move(first, by_hand=True)
    await world.advance(35)
    mention = world.channel.last
    await first.press("Undo…", on=await table.hand(first))
    assert second.id in mention.pings and "not your turn after all" in mention.now

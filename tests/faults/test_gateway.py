"""The gateway's bad days, on discord.py's real network code."""

import asyncio
import logging
import time
import traceback
from contextlib import suppress

import discord
import pytest
import yarl

from cogs import discord_patches, login_limiter
from cogs.delivery import membership
from cogs.messages.sender import Sender
from demo.wire.world import WireWorld
from referee.timing import DAY


@pytest.fixture
async def wire(tmp_path, monkeypatch):
    monkeypatch.setattr(discord_patches, "RECONNECT_BASE", 0.001)
    discord_patches.adjust()
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
    # discord.py otherwise waits five seconds before every login but the first.
    client._hooks["before_identify"] = lambda *_, **__: asyncio.sleep(0)
    async with WireWorld(tmp_path) as world, client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{world.site.url}/api/v10")
        gateway = yarl.URL(world.site.gateway_url)
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        running = asyncio.create_task(client.start(world.site.token))
        assert await world.until(lambda: client.get_channel(world.channel.id), 10)
        yield world, client, running
    await running


async def test_a_gateway_that_hangs_up_before_its_greeting_does_not_end_the_bot(wire, caplog):
    world, _, running = wire
    with world.outage():
        assert await world.until(lambda: "Attempting a reconnect" in caplog.text)
        world.gateway.ungreeted = 2
    await world.until(lambda: running.done() or world.gateway.logins == 2)
    assert not running.done() and world.gateway.ungreeted == 0


async def test_a_gateway_that_is_away_at_the_start_does_not_use_up_the_stack(world, monkeypatch):
    depths = []

    async def refuse(*_, **__):
        raise ConnectionRefusedError

    def note_depth(record):
        depths.append(len(traceback.extract_stack()))
        if len(depths) == 5:
            asyncio.current_task().cancel()
        return False

    monkeypatch.setattr(discord.shard.DiscordWebSocket, "from_client", refuse)
    monkeypatch.setattr(logging.getLogger("discord.shard"), "filters", [note_depth])

    async def launch():
        with suppress(asyncio.CancelledError):
            await type(world.bot).launch_shard(world.bot, yarl.URL("ws://127.0.0.1"), 0)

    await world.call(launch())
    assert len(depths) == 5 and len(set(depths)) == 1


async def test_a_heartbeat_answered_at_once_is_not_timed_from_the_last_one(wire, caplog):
    """discord.py notes the time of sending on a thread, which a busy bot runs after the answer."""
    world, client, _ = wire
    socket = client._get_websocket(shard_id=0)
    pulse = socket._keep_alive
    pulse._last_send, answered = time.perf_counter() - 41.25, pulse._last_ack
    await socket.send_heartbeat(pulse.get_payload())
    assert await world.until(lambda: pulse._last_ack != answered)
    assert client.latency < 10 and "Can't keep up" not in caplog.text


async def test_logins_stay_under_the_number_that_resets_the_token(world, monkeypatch):
    """That is 1,000 a day. While its sessions fail, discord.py logs in every five seconds."""
    assert login_limiter.AT_ONCE + DAY / login_limiter.GAP < 1000
    monkeypatch.setattr(login_limiter, "AT_ONCE", 3)

    def log_in():
        return world.call(world.bot.before_identify_hook(0, initial=True))

    began = world.now
    for _ in range(3):
        await log_in()
    assert world.now == began
    await world.restart()
    with pytest.raises(login_limiter.TooManyLogins):
        await log_in()
    await world.advance(login_limiter.GAP - 2 * login_limiter.LONGEST_HOLD)
    await log_in()
    assert (world.now - began).total_seconds() == pytest.approx(login_limiter.GAP)


async def test_a_clock_that_is_set_back_neither_spends_nor_earns_logins(world, monkeypatch):
    monkeypatch.setattr(login_limiter, "AT_ONCE", 3)
    referee = world.bot.referee

    def log_in(days_ahead):
        now = referee.now
        with monkeypatch.context() as patch:
            patch.setattr(referee, "now", lambda: now() + days_ahead * DAY)
            return world.call(login_limiter.LoginLimiter(referee).wait_for_turn())

    began = world.now
    for days_ahead in (3, 0, 0):
        await log_in(days_ahead)
    assert world.now == began
    with pytest.raises(login_limiter.TooManyLogins):
        await log_in(0)


async def test_who_has_left_is_asked_of_the_gateway_and_an_outage_accuses_nobody(wire, monkeypatch):
    world, client, _ = wire
    ann, bob = world.person("Ann"), world.person("Bob")
    world.backend.remove_member(world.server.id, bob.id)
    members = membership.Membership(Sender(client, 45), 1, time.time)
    assert await members.gone(world.server.id, [ann.id, bob.id]) == [bob.id]
    monkeypatch.setattr(membership, "PATIENCE", 0.05)
    with world.outage():
        for _ in range(2):
            assert await members.gone(world.server.id, [ann.id, bob.id]) == []

"""Where discord.py or Discord does not behave as one would assume."""

import asyncio
import logging

import aiohttp
import discord
import pytest

from cogs.messages import sender
from cogs.messages.page import Page
from demo.places import Place
from demo.wire import rates
from demo.wire.rest import Fault
from demo.wire.world import WireWorld


@pytest.fixture
async def wire(tmp_path, monkeypatch):
    """The bot's line, on discord.py's real network code."""
    async with WireWorld(tmp_path) as world, discord.Client(intents=discord.Intents.none()) as bot:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{world.site.url}/api/v10")
        await bot.http.static_login(world.site.token)
        yield world, sender.Sender(bot, per_second=1e9)


async def give_up_on(to_discord, channel_id, once):
    sending = asyncio.create_task(to_discord.send(channel_id, Page("Lost"), "first"))
    assert await once
    sending.cancel()
    await asyncio.wait([sending])


async def test_a_request_that_hangs_does_not_hold_up_its_channel(wire):
    world, to_discord = wire
    world.rest.inject(Fault.HANG)
    await give_up_on(to_discord, world.channel.id, world.until(lambda: world.rest.faults))
    await to_discord.send(world.channel.id, Page("Next"), "second")
    assert world.channel.text == "Next"


async def test_giving_up_during_a_global_limit_does_not_stop_all_requests(
    wire, monkeypatch, caplog
):
    world, to_discord = wire
    monkeypatch.setattr(rates, "GLOBAL", (0, 25.0))
    world.rest.limits = rates.RateLimits()
    await give_up_on(to_discord, world.channel.id, world.until(lambda: "Global" in caplog.text))
    world.rest.limits = None
    await to_discord.send(world.channel.id, Page("Next"), "second")
    assert world.channel.text == "Next"


async def test_commands_that_need_a_server_are_not_offered_in_dms(world):
    [sync] = [request for request in world.requests if request.path.endswith("/commands")]
    server_only = {command["name"] for command in sync.body if command["contexts"] == [0]}
    assert server_only == {"tables", "manage", "stats", "league"}


async def test_a_table_in_an_announcement_channel_gets_that_kind_of_thread(world):
    news = world.backend.create_channel(
        world.server.id, "news", type=discord.ChannelType.news.value
    )
    await world.settle()
    # SimCord cannot make one, so only the request is looked at.
    world.fail("POST", "/channels/*/threads", status=403, code=50013)
    await world.person("Ann").command("libtis new", Place(world.platform, news.id), thread=True)
    [asked] = [request.body for request in world.requests if request.path.endswith("/threads")]
    assert asked["type"] == discord.ChannelType.news_thread.value


@pytest.mark.parametrize("logger", ["discord.shard", "discord.app_commands.tree"])
async def test_discord_py_logs_a_traceback_only_for_a_bug(world, caplog, logger):
    with world.expecting_tracebacks() as logged:
        for error in (aiohttp.ClientOSError(104, "/webhooks/1/a-token"), KeyError()):
            logging.getLogger(logger).error("Failed", exc_info=error)
    assert len(logged) == 1 and "KeyError" in logged[0]
    assert "Failed (ClientOSError)" in caplog.text and "a-token" not in caplog.text

"""discord.py's real network code against the simulated Discord on loopback."""

import asyncio
import io
import time

import aiohttp
import discord
import pytest
import yarl

from demo.wire import rates
from demo.wire.rest import Fault
from demo.wire.world import WireWorld
from tests.demo.toy import Toy, button, view


@pytest.fixture
async def world(tmp_path, monkeypatch):
    async with WireWorld(tmp_path, keep_pictures=True) as world:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{world.site.url}/api/v10")
        gateway = yarl.URL(world.site.gateway_url)
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        yield world


@pytest.fixture
async def bot(world):
    async with Toy() as bot:
        # discord.py otherwise waits five seconds before every login but the first.
        bot._hooks["before_identify"] = lambda *_, **__: asyncio.sleep(0)
        running = asyncio.create_task(bot.start(world.site.token))
        await world.until(lambda: running.done() or bot.get_channel(world.channel.id), 10)
        assert not running.done(), running.exception()
        bot.handle = lambda interaction: interaction.response.send_message("Heard")
        yield bot
    await running


@pytest.fixture
def channel(world, bot):
    return bot.get_partial_messageable(world.channel.id)


async def post(session, world, channel_id):
    url = f"{world.site.url}/api/v10/channels/{channel_id}/messages"
    token = {"Authorization": f"Bot {world.site.token}"}
    async with session.post(url, json={"content": "Hello"}, headers=token) as response:
        return response.status, response.headers, await response.json()


async def test_a_press_is_answered_with_a_file_and_timed(world, bot, channel):
    await channel.send(view=view(button("Go")))
    picture = discord.File(io.BytesIO(b"picture"), "board.png", description="The board")
    bot.handle = lambda press: press.response.edit_message(content="Moved", attachments=[picture])
    world.rest.latency = 0.1
    reply = await world.person("Ann").press("Go")
    assert (reply.text, reply.updated, reply.message.picture) == ("Moved", True, b"picture")
    assert reply.seconds >= 0.05
    [attachment] = (await channel.fetch_message(reply.message.id)).attachments
    assert attachment.url.startswith(world.site.url)
    assert (attachment.description, await attachment.read()) == ("The board", b"picture")


async def test_a_deferred_answer_is_waited_for(world, bot):
    async def handle(interaction):
        await interaction.response.defer(ephemeral=True)
        await interaction.followup.send("Late")

    bot.handle = handle
    reply = await world.person("Ann").command("go")
    assert (reply.text, reply.private) == ("Late", True)


async def test_the_sixth_message_to_a_channel_is_refused(world):
    async with aiohttp.ClientSession() as session:
        answers = [await post(session, world, world.channel.id) for _ in range(6)]
        elsewhere, _, _ = await post(session, world, world.new_channel().id)
    assert [status for status, _, _ in answers] == [200] * 5 + [429]
    assert [headers["X-RateLimit-Remaining"] for _, headers, _ in answers] == list("432100")
    assert 0 < answers[-1][2]["retry_after"] <= 5.001
    assert (elsewhere, len(world.channel.messages)) == (200, 5)


def test_the_51st_request_in_a_second_is_refused_globally():
    limits = rates.RateLimits()
    for channel_id in range(50):
        limits.admit("POST", f"/channels/{channel_id}/messages", old_edit=False)
    with pytest.raises(rates.TooFast) as refusal:
        limits.admit("POST", "/channels/50/messages", old_edit=False)
    assert refusal.value.body["global"]
    assert limits.refused == {"global": 1}


async def test_discord_py_paces_itself_by_the_headers(world, channel, monkeypatch):
    monkeypatch.setattr(rates, "PER_CHANNEL", (2, 0.2))
    began = time.perf_counter()
    for number in range(5):
        await channel.send(str(number))
    assert time.perf_counter() - began >= 0.4
    assert not world.rest.limits.refused


async def test_edits_to_an_old_message_are_capped(world, channel, monkeypatch):
    monkeypatch.setattr(rates, "OLD_EDITS", (1, 0.5))
    message = await channel.send("Board")
    world.skip(hours=2)
    await message.edit(content="First")
    await message.edit(content="Second")
    assert world.rest.limits.refused == {"old edits": 1}


@pytest.mark.parametrize(
    ("fault", "error", "posted"),
    [
        (Fault.TOO_FAST, None, 1),
        (Fault.BROKEN, None, 1),
        (Fault.UNAVAILABLE, discord.DiscordServerError, 0),
        (Fault.RESET, aiohttp.ClientError, 0),
        (Fault.LOST_ANSWER, aiohttp.ClientError, 1),
    ],
)
async def test_a_fault_and_then_a_retry_with_the_same_nonce(world, channel, fault, error, posted):
    world.rest.inject(fault, "POST", "/channels/*/messages")
    [outcome] = await asyncio.gather(channel.send("Turn", nonce="n"), return_exceptions=True)
    assert isinstance(outcome, error or discord.Message)
    assert (len(world.channel.messages), world.rest.faults) == (posted, {fault: 1})
    await channel.send("Turn", nonce="n")
    assert len(world.channel.messages) == 1


async def test_a_request_hangs_until_released(world, channel):
    world.rest.inject(Fault.HANG)
    sending = asyncio.create_task(channel.send("Turn"))
    assert await world.until(lambda: world.rest.faults)
    assert not await world.until(sending.done, 0.1)
    world.rest.release()
    with pytest.raises(aiohttp.ClientError):
        await sending
    assert world.channel.messages == []


async def test_a_dropped_gateway_resumes_with_what_it_missed(world, bot):
    world.gateway.drop()
    missed = world.new_channel()
    assert await world.until(lambda: bot.get_channel(missed.id))
    assert (world.gateway.logins, world.gateway.resumes) == (1, 1)


async def test_after_an_outage_the_bot_logs_in_afresh(world, channel):
    with world.outage(), pytest.raises(aiohttp.ClientError):
        await channel.send("Lost")
    assert await world.until(lambda: world.gateway.connected)
    assert (world.gateway.logins, world.gateway.resumes) == (2, 0)
    assert "Heard" in await world.person("Ann").command("go")

"""Where discord.py or Discord does not behave as one would assume.

A `test_unpatched_…` shows the fault or gap behind a part of cogs/discord_patches.py. When one
fails after an upgrade, discord.py no longer needs that part: remove both.
"""

import ast
import asyncio
import inspect
import logging
import re
import time
import traceback
from contextlib import suppress
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import aiohttp
import discord
import pytest
import yarl
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket, KeepAliveHandler, ReconnectWebSocket

from cogs import discord_patches
from cogs.language.commands import words_in
from cogs.messages import carrier, sender
from cogs.messages.page import Page
from demo.places import Place
from demo.wire import rates
from demo.wire.rest import Fault
from demo.wire.world import WireWorld
from referee.timing import MINUTE

ROOT = Path(__file__).parents[2]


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


@pytest.mark.parametrize("logs_in", [True, False])
async def test_a_busy_bot_changes_client_and_loses_no_message(wire, monkeypatch, caplog, logs_in):
    world, to_discord = wire
    monkeypatch.setattr(carrier, "BUSY", 3)
    monkeypatch.setattr(carrier, "LINGER", 0.1)
    world.rest.limits, carriers = None, to_discord.carrier.clients
    to_discord.carrier.allow_logins(
        world.site.token if logs_in else "revoked", aiohttp.TraceConfig()
    )
    seen = set()
    for number in range(9):
        await to_discord.send(world.channel.id, Page(f"Line {number}"), str(number))
        await asyncio.sleep(0)
        seen.update(carriers[1:])
    # All but the latest are closed.
    assert await world.until(lambda: len(carriers) == 1 + logs_in)
    assert len(seen) == 3 and sum(client.is_closed() for client in seen) == 3 - logs_in
    assert ("the same client" in caplog.text) is not logs_in
    await to_discord.carrier.close()
    assert all(client.is_closed() for client in seen) and not to_discord.client.is_closed()
    assert [message.content for message in world.channel.messages] == [
        f"Line {number}" for number in range(9)
    ]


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


async def test_discord_py_stores_no_view(world):
    table = await world.start("libtis", *world.people("Ann", "Bob", "Cy"))
    await table.play(moves=2)
    store = world.bot._connection._view_store
    assert not store._views and not store._synced_message_views


# discord.py as it comes


@pytest.fixture
def unpatched(monkeypatch):
    """Undoes `adjust`, which any bot made earlier has called for the whole process."""
    monkeypatch.setattr(discord.shard, "DiscordWebSocket", DiscordWebSocket)
    monkeypatch.setattr(discord.shard, "ExponentialBackoff", ExponentialBackoff)
    for name in ("discord.shard", "discord.app_commands.tree"):
        monkeypatch.setattr(logging.getLogger(name), "filters", [])


@pytest.fixture
async def plain(tmp_path, monkeypatch, unpatched):
    """A client of discord.py's own, logged in to the simulated Discord."""
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
    # It otherwise waits five seconds before every login but the first.
    client.before_identify_hook = AsyncMock()
    async with WireWorld(tmp_path) as world, client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{world.site.url}/api/v10")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(world.site.gateway_url))
        await client.login(world.site.token)
        yield world, client


@pytest.fixture
async def connected(plain):
    world, client = plain
    running = asyncio.create_task(client.connect())
    assert await world.until(lambda: client.get_channel(world.channel.id), 10)
    yield world, client.get_shard(0)._parent, running
    running.cancel()
    await asyncio.gather(running, return_exceptions=True)


def public_names(kind, pattern):
    return {name for name in dir(kind) if name[0] != "_" and re.search(pattern, name)}


async def test_unpatched_a_gateway_that_hangs_up_before_its_greeting_ends_the_bot(
    connected, caplog
):
    world, shard, running = connected
    shard._backoff.delay = lambda: 0.01
    with world.outage():
        assert await world.until(lambda: "Attempting a reconnect" in caplog.text)
        world.gateway.ungreeted = 2
    await world.until(lambda: running.done() or world.gateway.logins == 2)
    assert running.done() and isinstance(running.exception(), ReconnectWebSocket)


async def test_unpatched_a_reconnection_logs_a_traceback(connected, caplog):
    world, _, _ = connected
    with world.outage():
        assert await world.until(lambda: "Attempting a reconnect" in caplog.text)
    assert "Traceback" in caplog.text


async def test_unpatched_late_suggestions_log_a_traceback(world, unpatched):
    world.fail("POST", "/interactions/*/*/callback", status=404, code=10062)
    with world.expecting_tracebacks() as logged:
        await world.person("Ann").suggestions("libtis rules", "topic", "")
    assert world.faults.pop().startswith("No answer")
    assert len(logged) == 1 and "10062" in logged[0]


async def test_unpatched_a_shard_stays_away_long_after_an_outage(connected):
    _, shard, _ = connected
    assert max(shard._backoff.delay() for _ in range(100)) > 5 * MINUTE


async def test_unpatched_a_first_connection_is_retried_by_recursion(plain, monkeypatch):
    _, client = plain
    depths = []

    async def pause(seconds):
        depths.append(len(traceback.extract_stack()))
        if len(depths) == 3:
            raise asyncio.CancelledError

    with monkeypatch.context() as patch, suppress(asyncio.CancelledError):
        patch.setattr(DiscordWebSocket, "from_client", AsyncMock(side_effect=ConnectionError))
        patch.setattr(discord.shard, "asyncio", Mock(wraps=asyncio, sleep=pause))
        await client.connect()
    assert depths[0] < depths[1] < depths[2]


async def test_unpatched_a_heartbeat_answered_at_once_is_timed_from_the_last_one(connected, caplog):
    world, shard, _ = connected

    async def answer_at_once(frame):
        pulse.stop()
        pulse.ack()

    shard.ws._keep_alive.stop()
    pulse = shard.ws._keep_alive = KeepAliveHandler(ws=shard.ws, interval=0)
    pulse._last_send = time.perf_counter() - 41.25
    shard.ws.socket.send_str = answer_at_once
    pulse.start()
    assert await world.until(lambda: not pulse.is_alive())
    assert "Can't keep up" in caplog.text


def test_unpatched_a_client_warns_of_voice_that_it_does_not_use(monkeypatch, caplog):
    for flag in ("warn_nacl", "warn_dave"):
        # As they are set where the libraries are missing.
        monkeypatch.setattr(discord.VoiceClient, flag, True)
    discord.Client(intents=discord.Intents.none())
    assert caplog.text.count("voice will NOT be supported") == 2


async def test_unpatched_giving_up_during_a_global_limit_stops_all_requests(
    plain, monkeypatch, caplog
):
    world, client = plain
    monkeypatch.setattr(rates, "GLOBAL", (0, 25.0))
    world.rest.limits = rates.RateLimits()
    sending = asyncio.create_task(client.get_partial_messageable(world.channel.id).send("Lost"))
    assert await world.until(lambda: "Global" in caplog.text)
    sending.cancel()
    await asyncio.wait([sending])
    assert not client.http._global_over.is_set()


async def test_unpatched_a_dm_channel_that_has_failed_is_handed_out_again(plain):
    world, client = plain
    ann = discord.Object(world.person("Ann").id)
    failed = await client.create_dm(ann)
    del world.backend.channels[failed.id]
    with pytest.raises(discord.NotFound):
        await failed.send("Your turn")
    assert await client.create_dm(ann) is failed


@pytest.mark.parametrize(
    ("kind", "blank"),
    [(discord.VoiceChannel, {}), (discord.ForumChannel, {"available_tags": None})],
)
def test_unpatched_a_channel_with_blank_fields_cannot_be_read(kind, blank):
    discord_patches.adjust()
    hidden = {"name": "___hidden___", "position": 0, **blank}
    with pytest.raises((KeyError, TypeError)):
        kind._update.__wrapped__(Mock(), Mock(), hidden)


def test_unpatched_a_sync_cannot_keep_an_entry_point_command():
    assert 4 not in [kind.value for kind in discord.AppCommandType]


def test_unpatched_a_member_cannot_be_fetched_by_ids_alone():
    ways = public_names(discord.AutoShardedClient, "member|partial")
    assert ways == {"get_all_members", "get_partial_messageable"}


def test_unpatched_a_thread_cannot_be_started_by_a_channels_id_alone():
    assert not public_names(discord.PartialMessageable, "thread")
    assert not public_names(discord.AutoShardedClient, "thread")


def test_unpatched_a_webhook_cannot_name_an_interactions_own_message():
    assert not public_names(discord.Webhook, "original")
    message_id = inspect.signature(discord.Webhook.edit_message).parameters["message_id"]
    assert message_id.annotation == "int"
    assert discord.http.Route("PATCH", "/{id}", id="@original").url.endswith("/%40original")


async def test_unpatched_commands_are_synced_though_nothing_has_changed(world):
    await world.call(world.bot.tree.sync())
    first, again = [request for request in world.requests if request.path.endswith("/commands")]
    assert first.body == again.body
    assert [*words_in(first.body)] == [*words_in(discord_patches.command_payloads(world.bot.tree))]
    assert discord.app_commands.Command.to_dict.__doc__ is None


async def test_unpatched_the_gateway_cannot_be_found_without_a_login(plain):
    _, client = plain
    assert not public_names(client, "gateway")
    assert not public_names(await client.fetch_session_start_limits(), "url|shard|gateway")


# The rest of the source

PUBLIC_MODULES = {"abc", "app_commands", "ext", "ui", "utils"}
# These have no underscore, and no place in discord.py's manual.
UNDOCUMENTED = {
    *("http", "ws", "launch_shard", "warn_nacl", "warn_dave"),
    *("to_components", "to_component_dict"),
}


@pytest.fixture(scope="module")
def private_names():
    files = Path(discord.__file__).parent.rglob("*.py")
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    return set(re.findall(r"\.(_[a-z]\w*)", text))


def private_uses(source, private_names):
    """The inner modules and private attributes of discord.py's that some code names."""
    paths, named, own = set(), set(), set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import():
                paths |= {alias.name for alias in node.names}
            case ast.ImportFrom():
                paths |= {f"{node.module}.{alias.name}" for alias in node.names}
                named |= {alias.name for alias in node.names}
            case ast.Attribute(value=ast.Name("self"), ctx=ast.Store()):
                own.add(node.attr)
            case ast.Attribute(value=ast.Name("discord")):
                paths.add(f"discord.{node.attr}")
            case ast.Attribute():
                named.add(node.attr)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                named.add(node.name)
                own.add(node.name)
    inner = {path.split(".")[1] for path in paths if path.startswith("discord.")} - PUBLIC_MODULES
    modules = {name for name in inner if inspect.ismodule(getattr(discord, name, discord))}
    return modules | (named & UNDOCUMENTED) | (named & private_names - own)


def test_no_other_file_touches_discord_pys_private_parts(private_names):
    """import-linter keeps discord.py out of the bot's other packages altogether."""
    files = {ROOT / "bot.py", *ROOT.glob("cogs/**/*.py"), *ROOT.glob("croupier/**/*.py")}
    files -= {ROOT / "cogs/discord_patches.py", ROOT / "croupier/legacy/discord_patches.py"}
    uses = {file: private_uses(file.read_text(encoding="utf-8"), private_names) for file in files}
    assert uses and not {file: names for file, names in uses.items() if names}


@pytest.mark.parametrize(
    "source",
    [
        "from discord.http import Route",
        "from discord.utils import _to_json",
        "import discord.gateway",
        "discord.state.ConnectionState",
        "client.http.get_member(1, 2)",
        "self._connection.parsers",
        "interaction._state",
        "class Rows(discord.ui.View):\n def to_components(self): ...",
    ],
)
def test_a_private_use_would_be_noticed(source, private_names):
    assert private_uses(source, private_names)

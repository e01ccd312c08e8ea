"""The only file that uses discord.py's private parts: to mend a fault, or to fill a gap.

For each, tests/faults/test_library.py has a test that fails once discord.py no longer needs it.
"""

import logging
import time
from contextlib import suppress
from functools import partial, wraps
from typing import Any, Self, cast

import discord
from discord import app_commands
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from yarl import URL

from cogs.request_errors import UNREACHABLE, describe
from storage.errors import StorageError

_NOT_BUGS = (*UNREACHABLE, discord.ConnectionClosed, discord.GatewayNotFound, StorageError)
# The longest wait is 1,024 times this. Much less, and a day of failures could use up the logins.
RECONNECT_BASE = 0.25
CHANNEL_KINDS = (
    discord.TextChannel,
    discord.channel.VocalGuildChannel,
    discord.CategoryChannel,
    discord.ForumChannel,
)
_BLANK_CHANNEL = {"name": "", "position": 0, "bitrate": 0, "user_limit": 0}
_ENTRY_POINT = 4


# Faults


def _without_traceback(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, _NOT_BUGS):
        record.msg, record.args = f"{record.getMessage()} ({describe(error)})", None
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return True


class _Socket(DiscordWebSocket):
    @classmethod
    async def from_client(cls, *client: Any, **how: Any) -> Self:
        try:
            return await super().from_client(*client, **how)
        except ReconnectWebSocket:
            # A shard would try again with no pause if it was resuming, and otherwise end the bot.
            raise ConnectionResetError("The gateway hung up before its greeting") from None

    async def send_heartbeat(self, data: Any) -> None:
        # Its thread notes this too late on a busy bot, and logs that the gateway is 41 s behind.
        if self._keep_alive:
            self._keep_alive._last_send = time.perf_counter()
        await super().send_heartbeat(data)


class _NotLaunched(Exception):
    pass


class PatientClient(discord.AutoShardedClient):
    """discord.py retries a first connection by recursion, and would crash after 80 minutes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._launching: set[int] = set()

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        if shard_id in self._launching:
            raise _NotLaunched
        self._launching.add(shard_id)
        try:
            while True:
                with suppress(_NotLaunched):
                    return await super().launch_shard(gateway, shard_id, initial=initial)
                initial = False
        finally:
            self._launching.discard(shard_id)


def _fill_in_blanks(kind: Any) -> None:
    """A channel that the bot cannot view comes with fields left out or null."""
    update = getattr(kind._update, "__wrapped__", kind._update)

    @wraps(update)
    def filled(channel: Any, guild: discord.Guild, data: dict[str, Any]) -> None:
        given = {field: value for field, value in data.items() if value is not None}
        update(channel, guild, _BLANK_CHANNEL | given)

    kind._update = filled


def adjust() -> None:
    for kind in CHANNEL_KINDS:
        _fill_in_blanks(kind)
    # It logs a traceback for each try at reconnecting, and for each late list of suggestions.
    for name in ("discord.shard", "discord.app_commands.tree"):
        logging.getLogger(name).addFilter(_without_traceback)
    vars(discord.shard)["DiscordWebSocket"] = _Socket
    # After a long outage it would stay away for up to 17 minutes more.
    vars(discord.shard)["ExponentialBackoff"] = partial(ExponentialBackoff, RECONNECT_BASE)  # type: ignore[arg-type]


def silence_voice_warnings() -> None:
    """It warns at every start that the libraries for voice are missing, though none is used."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def reopen_global_gate(client: discord.Client) -> None:
    """A request that is cancelled during a global 429 leaves every later one waiting for good."""
    if gate := client.http._global_over:
        gate.set()


async def open_dm(client: discord.Client, user_id: int) -> int:
    """The channel's id. `create_dm` answers from a cache, which may hold one that has failed."""
    return int((await client.http.start_private_message(user_id))["id"])


# Gaps in the public interface


async def check_member(client: discord.Client, guild_id: int, user_id: int) -> None:
    """Raises if they have left. `fetch_member` needs a `Guild`, which may not be cached yet."""
    await client.http.get_member(guild_id, user_id)


async def create_thread(
    client: discord.Client, channel_id: int, name: str, kind: discord.ChannelType
) -> int:
    """The thread's id. The public method needs a `TextChannel`, which may not be cached yet."""
    thread = await client.http.start_thread_without_message(
        channel_id, name=name, auto_archive_duration=10080, type=cast(Any, kind.value)
    )
    return int(thread["id"])


class _Original:
    def __str__(self) -> str:
        return "@original"


# For `Webhook.edit_message`: an interaction's own message, when only its token was kept.
# That method takes only ids, and escapes a string when it builds the route.
ORIGINAL_MESSAGE = cast(int, _Original())


def command_payloads(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """What `sync` would send. It sends even when nothing has changed, and has no dry run."""
    return [command.to_dict(tree) for command in tree.get_commands()]


async def sync_beside_entry_point(tree: app_commands.CommandTree[Any]) -> None:
    """Discord adds that command when Activities are enabled. `sync` cannot send it back."""
    http, application = tree.client.http, tree.client.application_id or 0
    assert tree.translator
    ours = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    theirs: list[Any] = await http.get_global_commands(application)
    kept = [command for command in theirs if command.get("type") == _ENTRY_POINT]
    await http.bulk_upsert_global_commands(application, payload=[*ours, *kept])


async def try_gateway(client: discord.Client) -> tuple[int, discord.SessionStartLimits]:
    """The shards needed and the logins left, if it greets us. `connect` would spend a login."""
    shards, address, logins = await client.http.get_bot_gateway()
    async with await client.http.ws_connect(f"{address}?v=10&encoding=json") as gateway:
        hello = await gateway.receive()
        if not isinstance(hello.data, str) or hello.json().get("op") != DiscordWebSocket.HELLO:
            raise discord.GatewayNotFound
    return shards, discord.SessionStartLimits(**logins)

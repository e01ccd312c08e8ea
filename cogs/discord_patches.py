"""Habits of discord.py that do not suit a bot which is left running."""

import logging
import time
from contextlib import suppress
from functools import partial
from typing import Any, Self

import discord
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from yarl import URL

from cogs.messages.failures import UNREACHABLE, describe
from storage.errors import StorageError

_NOT_BUGS = (*UNREACHABLE, discord.ConnectionClosed, discord.GatewayNotFound, StorageError)
# The longest wait is 1,024 times this. Much less, and a day of failures could use up the logins.
RECONNECT_BASE = 0.25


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


def adjust() -> None:
    # It logs a traceback for each try at reconnecting, and for each late list of suggestions.
    for name in ("discord.shard", "discord.app_commands.tree"):
        logging.getLogger(name).addFilter(_without_traceback)
    vars(discord.shard)["DiscordWebSocket"] = _Socket
    # After a long outage it would stay away for up to 17 minutes more.
    vars(discord.shard)["ExponentialBackoff"] = partial(ExponentialBackoff, RECONNECT_BASE)  # type: ignore[arg-type]

"""The client that carries messages, which a busy bot replaces now and then.

A discord.py client keeps a bucket for each channel of the last five minutes, and looks through
them all whenever it meets a new one. Near Discord's limit, that would take a third of the core.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextvars import Context

import aiohttp
import discord

from cogs.request_errors import UNREACHABLE, describe
from referee.runtime.dispatcher import Tasks

log = logging.getLogger(__name__)

# A client is replaced once it has carried this many messages within this many seconds.
BUSY, WITHIN = 600, 180.0
# Longer than the `Sender` waits for any answer.
LINGER = 60.0


class Carrier:
    def __init__(self, bot: discord.Client, take_turn: Callable[[], Awaitable[object]]) -> None:
        """`take_turn` waits until one more request may be made."""
        self._client, self._take_turn = bot, take_turn
        # The bot's own, and the others until they are closed.
        self.clients = [bot]
        self._token, self._trace = "", aiohttp.TraceConfig()
        self._carried: deque[float] = deque(maxlen=BUSY)
        self._tasks = Tasks()

    def allow_logins(self, token: str, trace: aiohttp.TraceConfig) -> None:
        """Without this, the bot's own client carries everything."""
        self._token, self._trace = token, trace

    def channel(self, channel_id: int) -> discord.PartialMessageable:
        """For one request, to be made at once."""
        self._carried.append(now := asyncio.get_running_loop().time())
        if self._token and len(self._carried) == BUSY and now - self._carried[0] < WITHIN:
            self._carried.clear()
            # Apart from this request's context, or the login's answer would be taken for its own.
            Context().run(self._tasks.start, self._replace())
        return self._client.get_partial_messageable(channel_id)

    async def close(self) -> None:
        self._token = ""
        await self._tasks.finish(patience=0)
        for client in self.clients[1:]:
            await client.close()

    async def _replace(self) -> None:
        """It logs in to the HTTP API alone, which uses none of the day's gateway logins."""
        client = discord.Client(
            intents=discord.Intents(guilds=True), max_messages=None, http_trace=self._trace
        )
        self.clients.append(client)
        try:
            # A login is two requests.
            await self._take_turn()
            await self._take_turn()
            await client.login(self._token)
        except (*UNREACHABLE, discord.LoginFailure) as error:
            log.warning("Messages go on through the same client (%s)", describe(error))
            spent = client
        else:
            spent, self._client = self._client, client
            await asyncio.sleep(LINGER)
        if spent is not self.clients[0]:
            # Cancelled half way, it would raise when it was closed again at the end.
            await asyncio.shield(spent.close())
            self.clients.remove(spent)

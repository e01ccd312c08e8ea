"""The line to Discord: every request that counts toward its limit is paced here."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

import discord

from cogs.table.page import Page

T = TypeVar("T")

PATIENCE = 20.0
UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MEMBER, UNKNOWN_MESSAGE = 10003, 10004, 10007, 10008
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005
# Requests that may go at once after a lull.
BURST = 5


class Line:
    def __init__(self, client: discord.Client, per_second: float) -> None:
        self.client = client
        self.requests = 0
        self._gap = 1 / per_second
        self._free_at = 0.0
        self._hanging: set[asyncio.Task[Any]] = set()

    async def request(self, make: Callable[[], Coroutine[Any, Any, T]], *, paced: bool = True) -> T:
        if paced:
            await self._wait_for_turn()
        task = asyncio.create_task(make())
        self._hanging.add(task)
        task.add_done_callback(self._forget)
        # Never cancelled: discord.py would leave its global rate-limit gate shut.
        await asyncio.wait([task], timeout=PATIENCE)
        if not task.done():
            raise TimeoutError
        return task.result()

    async def send(
        self,
        channel_id: int,
        page: Page,
        nonce: str,
        *,
        mentions: Sequence[int] = (),
        silent: bool = False,
    ) -> discord.Message:
        channel = self.client.get_partial_messageable(channel_id)
        allowed = discord.AllowedMentions.none()
        if mentions:
            allowed.users = [discord.Object(user_id) for user_id in mentions]
        return await self.request(
            lambda: channel.send(
                nonce=nonce, allowed_mentions=allowed, silent=silent, **page.to_send()
            )
        )

    async def send_lasting(self, channel_id: int, page: Page, nonce: str) -> discord.Message:
        """A retry may be handed the message of an earlier try, which showed an earlier page."""
        message = await self.send(channel_id, page, nonce)
        if _words_of(message.embeds) != _words_of(page.embeds()):
            await self.edit(channel_id, message.id, page)
        return message

    async def edit(self, channel_id: int, message_id: int, page: Page) -> None:
        message = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        await self.request(lambda: message.edit(**page.to_edit()))

    async def edit_if_there(self, channel_id: int, message_id: int, page: Page) -> bool:
        """False if it must be posted anew."""
        try:
            await self.edit(channel_id, message_id, page)
        except discord.HTTPException as error:
            # A new message reopens an archived thread, which an edit cannot.
            if error.code not in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):
                raise
            return False
        return True

    async def delete(self, channel_id: int, message_id: int) -> None:
        """Remove a message, if it can be. One that is gone or out of reach does no harm."""
        try:
            await self.request(lambda: self.client.http.delete_message(channel_id, message_id))
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise

    async def _wait_for_turn(self) -> None:
        self.requests += 1
        now = asyncio.get_running_loop().time()
        turn = max(self._free_at, now - (BURST - 1) * self._gap)
        self._free_at = turn + self._gap
        if turn > now:
            await asyncio.sleep(turn - now)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._hanging.discard(task)
        if not task.cancelled():
            # Whoever waited has seen it, or has given up and will try again.
            task.exception()


def _words_of(embeds: list[discord.Embed]) -> list[list[str]]:
    """Without white space, which Discord trims."""
    return [
        " ".join([embed.description or "", *(f.value or "" for f in embed.fields)]).split()
        for embed in embeds
    ]

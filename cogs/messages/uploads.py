"""What the bot has learnt from its uploads: its line's speed, who refuses them, and what is there.

All of it only saves time or bytes, so it is kept in memory.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TypeVar

import discord

from cogs.messages.page import Page

T = TypeVar("T")

UPLOADS_LIMITED = 400001
# Seconds for an answer with a picture. Past this, the next is sent after a deferral.
SLOW = 0.6
TRY_AGAIN_AFTER = 3600.0
_MOST_KEPT = 5000


def _note(latest: OrderedDict[int, T], key: int, value: T) -> None:
    latest[key] = value
    latest.move_to_end(key)
    if len(latest) > _MOST_KEPT:
        latest.popitem(last=False)


class Uploads:
    def __init__(self) -> None:
        # Judged by the latest picture alone, since one wrong guess costs little either way.
        self.slow = False
        self._refused_until: OrderedDict[int, float] = OrderedDict()
        self._pictures: OrderedDict[int, str] = OrderedDict()

    @contextmanager
    def timing(self) -> Iterator[None]:
        began = monotonic()
        try:
            yield
        except TimeoutError:
            self.slow = True
            raise
        self.slow = monotonic() - began > SLOW

    def refused_in(self, channel_id: int | None) -> bool:
        return self._refused_until.get(channel_id or 0, 0) > asyncio.get_running_loop().time()

    async def send(
        self, channel_id: int | None, send: Callable[[Page], Awaitable[T]], page: Page
    ) -> T:
        """As text, where Discord limits a server's uploads."""
        if not (page.weight and self.refused_in(channel_id)):
            try:
                return await send(page)
            except discord.HTTPException as error:
                if error.code != UPLOADS_LIMITED or not page.weight:
                    raise
            if channel_id:
                until = asyncio.get_running_loop().time() + TRY_AGAIN_AFTER
                _note(self._refused_until, channel_id, until)
        return await send(await asyncio.to_thread(page.without_uploads))

    def has_picture(self, message: discord.Message | None, page: Page) -> bool:
        """A press carries its message as it was, which an answer to another may have changed."""
        name = page.picture_name
        if message is None or page.files or self._pictures.get(message.id, name) != name:
            return False
        return any(name in (embed.image.url or "") for embed in message.embeds)

    @contextmanager
    def editing(self, message: discord.Message, page: Page) -> Iterator[None]:
        """If the edit is cut short, nobody knows which picture the message has."""
        _note(self._pictures, message.id, "")
        yield
        _note(self._pictures, message.id, page.picture_name)

"""Tells the referee which servers have the bot, and whom they ban."""

import asyncio
import logging
from collections.abc import Awaitable
from contextlib import suppress

import discord
from discord.ext import commands

from cogs.request_errors import UNREACHABLE, describe
from cogs.table.base_cog import BaseCog
from referee.admin import members
from referee.admin.removals import Removals
from referee.referee import Referee
from referee.refusals import RefereeRefusal
from referee.timing import MINUTE
from storage.errors import StorageError

log = logging.getLogger(__name__)


class RemovalCog(BaseCog):
    def __init__(self, referee: Referee, client: discord.Client) -> None:
        super().__init__(referee)
        self._client = client
        self.removals = Removals(self.referee)
        self._started = False
        self._retry: asyncio.TimerHandle | None = None

    async def cog_unload(self) -> None:
        if self._retry:
            self._retry.cancel()
        await self.removals.stop()

    @commands.Cog.listener()
    async def on_shard_connect(self, _: int) -> None:
        self.removals.lose_touch()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._started:
            self._started = True
            await self._store(self.removals.call_roll({guild.id for guild in self._client.guilds}))

    @commands.Cog.listener("on_shard_ready")
    @commands.Cog.listener("on_roll_call")
    async def call_roll_again(self, *_: int) -> None:
        """Ask Discord: discord.py's cache keeps a server that was lost between two sessions."""

        async def ask() -> None:
            await self.removals.call_roll(
                {g.id async for g in self._client.fetch_guilds(limit=None)}
            )

        if self._started:
            await self._store(ask())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._store(self.removals.joined(guild.id))

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """discord.py reports an invitation as this, if Discord marks the server as available."""
        if self._started:
            await self.on_guild_join(guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._store(self.removals.removed(guild.id))

    @commands.Cog.listener()
    async def on_member_ban(self, guild: discord.Guild, user: discord.abc.User) -> None:
        """A ban that is not heard, or not stored, is found as a kick is: by a member check."""
        with suppress(StorageError, RefereeRefusal):
            await members.depart(self.referee, guild.id, user.id)

    async def _store(self, news: Awaitable[None]) -> None:
        try:
            await news
            self._client.dispatch("welcome_owed")
        except (StorageError, *UNREACHABLE) as error:
            log.warning("The list of servers is out of date (%s); trying again", describe(error))
            self.removals.lose_touch()
            if self._retry:
                self._retry.cancel()
            loop = asyncio.get_running_loop()
            self._retry = loop.call_later(MINUTE, self._client.dispatch, "roll_call")

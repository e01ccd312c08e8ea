"""Hears when a table's channel is deleted, and when the bot may have got a way back into one."""

from contextlib import suppress

import discord
from discord.ext import commands

from cogs.table.base_cog import BaseCog
from referee.refusals import RefereeRefusal
from referee.tables import lifecycle
from storage.errors import StorageError


class ChannelAccess(BaseCog):
    """These only save time. If one is missed, the next request or the next retry finds out.

    A retry that is refused again counts toward a ban, so only a change that could help brings one.
    """

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deleted: discord.RawThreadDeleteEvent) -> None:
        await self._lose(deleted.thread_id)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        # The whole server, since a channel's permissions are also those of its threads.
        if before.overwrites != after.overwrites:
            await self._try_again(after.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        # A thread that was archived is not in discord.py's cache, and has no `on_thread_update`.
        if not update.data["thread_metadata"].get("locked"):
            await self._try_again(update.guild_id, update.thread_id)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self._try_again(after.guild.id)

    @commands.Cog.listener()
    async def on_member_update(self, _: discord.Member, after: discord.Member) -> None:
        """Without the members intent, Discord sends this for the bot alone."""
        await self._try_again(after.guild.id)

    @commands.Cog.listener()
    async def on_shard_connect(self, _: int) -> None:
        """A fresh login is told nothing of what it missed."""
        await self._try_again(None)

    async def _lose(self, channel_id: int) -> None:
        with suppress(StorageError, RefereeRefusal):
            if table := self.reader.open_table_in(channel_id):
                await self.referee.change(table.id, lifecycle.lose_channel)

    async def _try_again(self, guild_id: int | None, channel_id: int | None = None) -> None:
        with suppress(StorageError):
            await self.referee.outbox.retry_failed(guild_id, channel_id)
            if guild_id:
                await self.referee.leagues.retry_failed(guild_id, channel_id)

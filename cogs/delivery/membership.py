"""Who has left a server. Discord tells a bot without the members intent of no kick."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord

from cogs import discord_patches
from cogs.messages.sender import UNKNOWN_MEMBER, Sender
from cogs.request_errors import UNREACHABLE
from cogs.table.throttle import Throttle

# Questions a second for each shard. With their bursts they keep under the gateway's 120 a minute.
AT_TURNS, AT_ENDS = 1.0, 0.3
PATIENCE = 2.0


class Membership:
    """Asks over the gateway, which costs no request. Anyone that it cannot ask about has stayed."""

    def __init__(self, sender: Sender, per_second: float, now: Callable[[], float]) -> None:
        self._sender, self._allowance = sender, Throttle(per_second, now)

    async def gone(self, guild_id: int, user_ids: list[int]) -> list[int]:
        guild = self._sender.client.get_guild(guild_id)
        if guild and user_ids and self._allowance.admits(guild.shard_id):
            with suppress(TimeoutError, discord.ConnectionClosed, *UNREACHABLE):
                async with asyncio.timeout(PATIENCE):
                    found = await guild.query_members(user_ids=user_ids, limit=100, cache=False)
                    missing = set(user_ids) - {member.id for member in found}
                    # A seat is not taken away on the strength of a silence.
                    return [each for each in missing if await self.has_left(guild_id, each)]
        return []

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        """This costs a request."""
        sender = self._sender
        try:
            await sender.request(
                lambda: discord_patches.check_member(sender.client, guild_id, user_id)
            )
        except (discord.NotFound, discord.Forbidden) as error:
            return error.code == UNKNOWN_MEMBER
        return False

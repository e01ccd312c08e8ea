"""Who acts in SimCord, and where."""

from typing import Any, TypeAlias

import simcord

Json: TypeAlias = dict[str, Any]
Actor: TypeAlias = simcord.MemberActor | simcord.UserHandle


def channel_handle(env: simcord.Env, actor: Actor, channel_id: int) -> simcord.ChannelHandle:
    guild = getattr(actor, "guild", None)
    return simcord.ChannelHandle(env, guild, env.backend.get_channel(channel_id))

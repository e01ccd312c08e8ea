"""What Discord tells a bot of a channel that it cannot view."""

from typing import Any

import discord

_OBFUSCATED = 1 << 17
_VIEW = discord.Permissions(view_channel=True).value
_KEPT = ("id", "type", "guild_id", "parent_id", "position")


def obfuscate(backend: Any, event: str, payload: Any) -> None:
    """Blanks such channels in a gateway event, in place."""
    if event == "GUILD_CREATE":
        guild_id, channels = payload["id"], payload.get("channels", ())
    elif event in ("CHANNEL_CREATE", "CHANNEL_UPDATE") and payload.get("guild_id"):
        guild_id, channels = payload["guild_id"], [payload]
    else:
        return
    for channel in channels:
        if not channel.get("permission_overwrites"):
            continue
        granted = backend.compute_permissions(
            int(guild_id), backend.bot_user.id, int(channel["id"])
        )
        if not granted & _VIEW:
            kept = {field: channel[field] for field in _KEPT if field in channel}
            nobody = {"id": guild_id, "type": 0, "allow": "0", "deny": str(_VIEW)}
            channel.clear()
            channel.update(kept, name="___hidden___", flags=_OBFUSCATED, available_tags=None)
            channel["permission_overwrites"] = [nobody]

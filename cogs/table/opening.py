"""Opening a table: everything that could go wrong later is checked first."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import discord

from cogs.table.call import Call
from cogs.table.refusals import Sorry
from cogs.table.text import clip, listed
from referee import lobby
from referee.lobby import Opening
from referee.refusals import Refused, Why
from referee.sitting import Sitting
from storage import tables
from storage.models import Table

if TYPE_CHECKING:
    from cogs.client import Croupier

# The least that works. The last two are needed only for tables in threads.
PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "send_messages_in_threads": "Send Messages in Threads",
    "create_public_threads": "Create Public Threads",
}


def invite_link(application_id: int) -> str:
    needed = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application_id, permissions=needed)


def check_permissions(
    granted: discord.Permissions, *, in_thread: bool, new_thread: bool = False, where: str = "here"
) -> None:
    needed = ["view_channel", "embed_links", "attach_files"]
    needed.append("send_messages_in_threads" if in_thread or new_thread else "send_messages")
    if new_thread:
        needed.append("create_public_threads")
    if missing := [f"**{PERMISSIONS[name]}**" for name in needed if not getattr(granted, name)]:
        raise Sorry(
            f"To run a table {where} I need {listed(missing)}. Someone who manages the channel can "
            "allow that in its permissions."
        )


def check_here(call: Call, *, new_thread: bool = False) -> None:
    """Refuse unless the bot can post where the call was made, or in a new thread there."""
    interaction = call.interaction
    # The Developer Portal's own install link adds the commands, and not the bot.
    if interaction.client.get_guild(call.guild_id) is None:
        raise Sorry(
            "This server has my commands, but I am not a member of it, so I cannot post here. "
            f"Someone who manages it can [invite me](<{invite_link(interaction.application_id)}>)."
        )
    in_thread = isinstance(interaction.channel, discord.Thread)
    check_permissions(interaction.app_permissions, in_thread=in_thread, new_thread=new_thread)


def thread_type(channel: object) -> discord.ChannelType:
    """An announcement channel has a kind of public thread of its own."""
    news = isinstance(channel, discord.TextChannel) and channel.is_news()
    return discord.ChannelType.news_thread if news else discord.ChannelType.public_thread


async def open_thread(call: Call, channel: discord.TextChannel, name: str) -> discord.Thread:
    return await cast("Croupier", call.interaction.client).courier.line.request(
        lambda: channel.create_thread(
            name=clip(name, 100), type=thread_type(channel), auto_archive_duration=10080
        )
    )


async def open_table(
    call: Call, opening: Opening, furnish: Callable[[Sitting], None], thread_name: str = ""
) -> Table:
    """Open a table where the call was made, or in a new thread there."""
    channel, database = call.interaction.channel, call.referee.database
    thread = channel if isinstance(channel, discord.Thread) else None
    if thread and (thread.is_private() or thread.locked):
        raise Sorry("A table needs a channel, or a public thread that is not locked.")
    if thread_name and not isinstance(channel, discord.TextChannel):
        raise Sorry("I can start a thread only in a text channel. Leave `thread` out here.")
    check_here(call, new_thread=bool(thread_name))
    await database.read(lobby.check_welcome, opening, thread.parent_id if thread else None)
    if thread_name and isinstance(channel, discord.TextChannel):
        thread = await open_thread(call, channel, thread_name)
    elif await database.read(tables.open_in_channel, opening.channel_id):
        raise Refused(Why.CHANNEL_TAKEN)
    if thread:
        opening = replace(opening, channel_id=thread.id, parent_id=thread.parent_id)
    table = await call.referee.open_table(opening, furnish, limited=True)
    call.table_id, call.stored = table.id, True
    return table

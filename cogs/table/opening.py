"""Opening a table: everything that could go wrong later is checked first."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from cogs.language import audience
from cogs.language.errors import WordedRefusal
from cogs.language.stored_names import name_of
from cogs.language.text import clip, listed, sentences
from cogs.language.translation import N_, _, current_language
from cogs.messages.sender import Sender
from cogs.registry import title_of
from cogs.table.call import Call
from referee.reader import Reader
from referee.refusals import RefereeRefusal, Why
from referee.tables import lobby
from referee.tables.lobby import Opening
from referee.tables.session import Session
from storage.models import Table

# The least that works. The last two are needed only for tables in threads.
PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "create_public_threads": N_("Create Public Threads"),
}


def invite_link(application_id: int) -> str:
    needed = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application_id, permissions=needed)


def check_permissions(
    granted: discord.Permissions,
    *,
    in_thread: bool,
    new_thread: bool = False,
    where: str = "here",
    in_voice: bool = False,
) -> None:
    """`where` is `here`, or `in` and a channel's mention."""
    needed = ["view_channel", "embed_links", "attach_files"]
    needed.append("send_messages_in_threads" if in_thread or new_thread else "send_messages")
    if new_thread:
        needed.append("create_public_threads")
    missing = [_(PERMISSIONS[name]) for name in needed if not getattr(granted, name)]
    if in_voice and not granted.connect:
        missing.append(_("Connect"))
    if not missing:
        return
    permissions = listed(f"**{name}**" for name in missing)
    if where == "here":
        need = _("To run a table here I need {permissions}.").format(permissions=permissions)
    else:
        need = _("To run a table in {channel} I need {permissions}.").format(
            channel=where.removeprefix("in "), permissions=permissions
        )
    advice = _("Someone who manages the channel can allow that in its permissions.")
    raise WordedRefusal(sentences(need, advice))


def check_here(call: Call, *, new_thread: bool = False) -> None:
    """Refuse unless the bot can post where the call was made, or in a new thread there."""
    interaction = call.interaction
    # The Developer Portal's own install link adds the commands, and not the bot.
    if interaction.client.get_guild(call.guild_id) is None:
        raise WordedRefusal(
            _(
                "This server has my commands, but I am not a member of it, so I cannot post here. "
                "Someone who manages it can [invite me](<{link}>)."
            ).format(link=invite_link(interaction.application_id))
        )
    in_thread = isinstance(interaction.channel, discord.Thread)
    check_permissions(
        interaction.app_permissions,
        in_thread=in_thread,
        new_thread=new_thread,
        in_voice=is_voice(interaction.channel),
    )


def is_voice(channel: object) -> bool:
    """Its chat is only for those who may connect."""
    return isinstance(channel, discord.VoiceChannel | discord.StageChannel)


def may_read(channel: discord.abc.GuildChannel, member: discord.Member) -> bool:
    granted = channel.permissions_for(member)
    return granted.view_channel and (granted.connect or not is_voice(channel))


def thread_type(channel: object) -> discord.ChannelType:
    """An announcement channel has a kind of public thread of its own."""
    news = isinstance(channel, discord.TextChannel) and channel.is_news()
    return discord.ChannelType.news_thread if news else discord.ChannelType.public_thread


async def open_here(call: Call, opening: Opening, furnish: Callable[[Session], None]) -> Table:
    """Open a table where the call was made."""
    thread = _thread_of(call)
    check_here(call)
    await call.referee.reader.read(
        lobby.check_welcome, opening, thread.parent_id if thread else None
    )
    if call.referee.reader.open_table_in(opening.channel_id):
        raise RefereeRefusal(Why.CHANNEL_TAKEN)
    return await open_checked(call, opening, furnish, thread)


async def open_in_thread(
    call: Call, opening: Opening, furnish: Callable[[Session], None], sender: Sender, name: str
) -> Table:
    """Open a table in a new thread of the channel where the call was made."""
    _thread_of(call)
    channel = call.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise WordedRefusal(
            _("I can start a thread only in a text channel. Leave `thread` out here.")
        )
    check_here(call, new_thread=True)
    await call.referee.reader.read(lobby.check_welcome, opening, None)
    return await open_checked(call, opening, furnish, await start_thread(sender, channel, name))


async def open_here_or_beside(
    call: Call, opening: Opening, furnish: Callable[[Session], None], sender: Sender
) -> Table:
    """Open a table in its channel, or in a new thread if that has one already."""
    here = call.interaction.channel_id == opening.channel_id
    try:
        return await (open_here if here else open_checked)(call, opening, furnish)
    except RefereeRefusal as refusal:
        if refusal.why is not Why.CHANNEL_TAKEN:
            raise
    guild = call.interaction.client.get_guild(opening.guild_id)
    in_thread = _thread_of(call) if here else None
    home = in_thread.parent_id if in_thread else opening.parent_id or opening.channel_id
    channel = guild and guild.get_channel(home)
    if isinstance(channel, discord.TextChannel):
        granted = channel.permissions_for(channel.guild.me)
        if granted.create_public_threads and granted.send_messages_in_threads:
            await call.referee.reader.read(lobby.check_overflow, opening, home)
            with suppress(discord.Forbidden):
                thread = await start_thread(
                    sender, channel, thread_name(call.referee.reader, opening)
                )
                return await open_checked(call, opening, furnish, thread)
    raise RefereeRefusal(Why.CHANNEL_TAKEN)


def thread_name(reader: Reader, table: Opening | Table) -> str:
    with audience.in_channel(reader, table.guild_id, current_language().code):
        return f"{title_of(table.game)} · {name_of(table)}"


async def member_at(call: Call, table: Table, sender: Sender) -> discord.Member:
    """The caller, if they and the bot can both still use a table's channel from elsewhere."""
    guild = call.interaction.client.get_guild(table.guild_id)
    # An archived thread is known only by its parent.
    channel = guild and guild.get_channel(table.parent_id or table.channel_id)
    if not (guild and channel) or table.channel_gone:
        raise WordedRefusal(_("I can no longer reach that table's channel."))
    try:
        member = await sender.request(lambda: guild.fetch_member(call.user_id))
    except discord.NotFound:
        raise WordedRefusal(_("You are no longer on that table's server.")) from None
    # The bot's first: Discord does not say who may use a channel that the bot cannot view.
    granted, in_thread = channel.permissions_for(guild.me), table.parent_id is not None
    where = f"in <#{table.channel_id}>"
    check_permissions(granted, in_thread=in_thread, where=where, in_voice=is_voice(channel))
    if not may_read(channel, member):
        raise RefereeRefusal(Why.OUT_OF_SIGHT)
    return member


async def start_thread(sender: Sender, channel: discord.TextChannel, name: str) -> discord.Thread:
    return await sender.new_thread(
        channel.id,
        lambda: channel.create_thread(
            name=clip(name, 100), type=thread_type(channel), auto_archive_duration=10080
        ),
    )


def _thread_of(call: Call) -> discord.Thread | None:
    """The thread that the call was made in, if any. It must be fit for a table."""
    channel = call.interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    if thread and (thread.is_private() or thread.locked):
        raise WordedRefusal(_("A table needs a channel, or a public thread that is not locked."))
    return thread


async def open_checked(
    call: Call,
    opening: Opening,
    furnish: Callable[[Session], None],
    thread: discord.Thread | None = None,
) -> Table:
    """Open a table where the bot is known to be able to post."""
    if thread:
        opening = replace(opening, channel_id=thread.id, parent_id=thread.parent_id)
    table = await call.referee.open_table(opening, furnish, limited=True)
    call.table_id, call.stored = table.id, True
    return table

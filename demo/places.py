"""A channel, a thread or someone's DMs."""

from collections.abc import Iterator

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from demo.messages import Message
from demo.platform import Platform


class Place:
    """Changes made here reach the bot at once, and it reacts when the world next settles."""

    def __init__(self, platform: Platform, channel_id: int) -> None:
        self._platform = platform
        self._backend = platform.backend
        self._channel = self._backend.get_channel(channel_id)
        self.id = channel_id
        self.guild_id = self._channel.guild_id

    @property
    def name(self) -> str:
        if self.guild_id is None:
            return f"DMs of {self._backend.users[self._channel.recipient_ids[0]].name}"
        return f"#{self._channel.name}"

    @property
    def messages(self) -> list[Message]:
        """What everyone here can read, oldest first."""
        return list(self.newest_first())[::-1]

    @property
    def last(self) -> Message:
        for message in self.newest_first():
            return message
        raise LookupError(f"There is no message in {self.name}")

    @property
    def text(self) -> str:
        return "\n\n".join(message.text for message in self.messages)

    @property
    def archived(self) -> bool:
        return bool(self._channel.thread_metadata and self._channel.thread_metadata.archived)

    @property
    def locked(self) -> bool:
        return bool(self._channel.thread_metadata and self._channel.thread_metadata.locked)

    def newest_first(self, viewer_id: int | None = None) -> Iterator[Message]:
        for stored in reversed(self._backend.messages.get(self.id, {}).values()):
            if stored.visible_to(viewer_id):
                yield Message(self._backend, stored)

    def thread(self, name: str = "game", *, private: bool = False) -> "Place":
        """A new thread, which archives itself after a day with no message."""
        assert self.guild_id is not None
        owner = self._backend.guilds[self.guild_id].owner_id
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        thread = self._backend.create_thread(self.id, name, owner, type=kind.value)
        return Place(self._platform, thread.id)

    def archive(self, *, locked: bool = False) -> None:
        self._platform.set_thread(self.id, archived=True, locked=locked)

    def reopen(self) -> None:
        self._platform.set_thread(self.id, archived=False, locked=False)

    def deny(self, *permissions: str) -> None:
        """Take these from the bot, as `deny("attach_files")`. With none, give everything back."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self._backend.bot_user.id, OverwriteType.MEMBER, deny=denied)
        channel_id = self._channel.permission_channel_id()
        self._backend.edit_channel(channel_id, {}, overwrites=[overwrite])

    def delete(self, message: Message | None = None) -> None:
        """Delete a message, or with none the whole place."""
        if message is None:
            self._backend.delete_channel(self.id)
        else:
            self._backend.delete_message(self.id, message.id)

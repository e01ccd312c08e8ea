"""How a server first meets the bot: a panel of games, and a pointer for whoever speaks to it."""

import logging
from contextlib import suppress

import discord
from discord import ButtonStyle
from discord.ext import commands

from cogs.language.translation import _, in_language, switch_language
from cogs.messages.page import Button, Page, control_id, rows_of
from cogs.messages.sender import Sender
from cogs.registry import title_of
from cogs.request_errors import UNREACHABLE, describe
from cogs.table.base_cog import BaseCog
from cogs.table.pages.rules import teach_me
from engines.registry import game_names
from referee.referee import Referee
from referee.runtime.dispatcher import Dispatcher
from referee.timing import DAY, MINUTE
from storage import welcomes
from storage.models import Server
from storage.welcomes import Welcome

log = logging.getLogger(__name__)

RETRY_AFTER = 30.0
POINTER_A_PERSON, POINTER_A_CHANNEL = 10 * MINUTE, MINUTE


class WelcomeCog(BaseCog):
    def __init__(self, referee: Referee, sender: Sender) -> None:
        super().__init__(referee)
        self._sender, self._client = sender, sender.client
        self._alarm = Dispatcher(self._due, self._post, referee.now, width=1, longest_sleep=DAY)
        self._held: dict[Welcome, float] = {}
        cooldown = commands.CooldownMapping[discord.Message].from_cooldown
        self._pointers = [
            cooldown(1, POINTER_A_PERSON, commands.BucketType.user),
            cooldown(1, POINTER_A_CHANNEL, commands.BucketType.channel),
        ]

    async def cog_unload(self) -> None:
        await self._alarm.stop(patience=1)

    @commands.Cog.listener()
    async def on_welcome_owed(self) -> None:
        """Also heard after the roll call of servers that follows each login."""
        self._alarm.poke()

    async def _due(self, limit: int) -> tuple[list[Welcome], float | None]:
        owed, now = await self.reader.read(welcomes.owed), self.referee.now()
        self._held = {each: until for each, until in self._held.items() if until > now + 1}
        due = [each for each in owed if each not in self._held]
        return due[:limit], min(self._held.values(), default=None)

    async def _post(self, welcome: Welcome) -> None:
        server, guild = (
            self.reader.server(welcome.guild_id),
            self._client.get_guild(welcome.guild_id),
        )
        channel_id = welcome.channel_id or (guild and _front_door(guild, server))
        try:
            if channel_id:
                with in_language(
                    server.language or (guild.preferred_locale.value if guild else "")
                ):
                    page = games_panel(server)
                await self._sender.send(channel_id, page, welcome.nonce)
        except UNREACHABLE as error:
            log.warning("Server %d: its welcome failed (%s)", welcome.guild_id, describe(error))
            if getattr(error, "status", None) not in (400, 403, 404):
                self._held[welcome] = self.referee.now() + RETRY_AFTER
                return
        await self.referee.outbox.welcomed(welcome)

    @commands.Cog.listener()
    async def on_persons_message(self, message: discord.Message) -> None:
        if not _speaks_to_me(message, self._client):
            return
        if any(each.update_rate_limit(message, self.referee.now()) for each in self._pointers):
            return
        # A message, unlike an interaction, does not say what language its author reads.
        reads = self.reader.profile(message.author.id).reads
        switch_language(reads)
        if guild := message.guild:
            chosen = self.reader.server(guild.id).language
            switch_language(chosen or reads or guild.preferred_locale.value)
            text = _("I deal and referee tabletop games. Type `/help` to start one.")
        else:
            text = _(
                "I answer commands and buttons, not messages. `/games` has your turns, and `/help` "
                "starts a game, even here."
            )
        # They can ask again, so a pointer that is lost is not retried.
        with suppress(*UNREACHABLE):
            await self._sender.send(message.channel.id, Page(text), str(message.id), silent=True)


def _speaks_to_me(message: discord.Message, client: discord.Client) -> bool:
    """A reply to a board pings the bot too, but has no mention in its text."""
    guild = message.guild
    if guild is None:
        return True
    # Discord withholds the text of a message that mentions only the bot's role.
    own_role = guild.self_role in message.role_mentions
    if not (own_role or (client.user and client.user.id in message.raw_mentions)):
        return False
    channel = guild.get_channel_or_thread(message.channel.id)
    if channel is None:
        return False
    granted = channel.permissions_for(guild.me)
    in_thread = isinstance(channel, discord.Thread)
    return granted.send_messages_in_threads if in_thread else granted.send_messages


def _front_door(guild: discord.Guild, server: Server) -> int | None:
    """Where the bot may post: best where everyone may too, and then where joins are announced."""

    def merit(channel: discord.TextChannel) -> tuple[bool, bool]:
        everyone = channel.permissions_for(guild.default_role)
        return everyone.view_channel and everyone.send_messages, channel == guild.system_channel

    usable = [
        channel
        for channel in guild.text_channels
        if channel.permissions_for(guild.me).send_messages
        and (not server.channels or channel.id in server.channels)
    ]
    return max(usable, key=merit).id if usable else None


def games_panel(server: Server) -> Page:
    buttons = [
        Button(title_of(game), control_id("open", 0, game), ButtonStyle.primary)
        for game in game_names()
        if not server.games or game in server.games
    ]
    text = _(
        "**Croupier** deals, referees and scores tabletop games, in one sitting or a move a day. "
        "You need not know the rules, and computers fill empty seats.\n"
        "Press a game to open a table, or type `/help`."
    )
    return Page(text, rows=[*rows_of(buttons[:20]), teach_me()])

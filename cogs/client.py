"""The Discord client: it loads the cogs, routes controls and knows when it is connected."""

import asyncio
import inspect
import json
import logging
from functools import cache
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from cogs import library, registry
from cogs.club.finding import Finding
from cogs.club.handovers import Handovers
from cogs.club.league import Leagues
from cogs.club.manage import Manage
from cogs.club.moderation import Moderation
from cogs.club.privacy import Host, Privacy
from cogs.club.removals import ServerWatch
from cogs.club.replays import Replays
from cogs.club.secretary import Secretary
from cogs.club.server_settings import ServerSettings
from cogs.club.stats import Stats
from cogs.logins import Logins
from cogs.personal.away import Away
from cogs.personal.games import Games
from cogs.personal.help import Help
from cogs.personal.settings import PersonalSettings
from cogs.table.base import CroupierCog, Handler
from cogs.table.call import Call, answering
from cogs.table.cog import GameCog
from cogs.table.controls.lobby import LobbyControls
from cogs.table.controls.more import MoreControls
from cogs.table.controls.moves import MoveControls
from cogs.table.controls.reading import ReadingControls
from cogs.table.delivery.access import ChannelAccess
from cogs.table.delivery.channel import ChannelDelivery
from cogs.table.delivery.courier import Courier
from cogs.table.delivery.line import Line
from cogs.table.delivery.notices import NoticeDelivery
from cogs.table.opening import invite_link
from cogs.table.refusals import Sorry
from cogs.table.throttle import Throttle
from referee.dispatcher import finish
from referee.referee import Referee
from referee.uptime import STARTING
from storage import marks

log = logging.getLogger(__name__)

COGS: tuple[type[CroupierCog], ...] = (
    LobbyControls,
    MoveControls,
    ReadingControls,
    MoreControls,
    ChannelAccess,
    ChannelDelivery,
    NoticeDelivery,
    Finding,
    Manage,
    Moderation,
    Handovers,
    ServerSettings,
    Privacy,
    ServerWatch,
    Stats,
    Replays,
    Leagues,
    Secretary,
    Help,
    Games,
    PersonalSettings,
    Away,
)
TOO_FAST = "You are pressing faster than I take requests from one person. Wait a few seconds."
UNKNOWN_CONTROL = "I don't know that control, so nothing was changed."


class Commands(app_commands.CommandTree["Croupier"]):
    async def interaction_check(self, interaction: discord.Interaction["Croupier"]) -> bool:
        typing = interaction.type is discord.InteractionType.autocomplete
        return typing or await self.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Croupier"], error: app_commands.AppCommandError
    ) -> None:
        """Handlers answer for their own errors. These come before a handler is reached."""
        log.warning("A command could not be read: %s", type(error).__name__)
        if interaction.type is not discord.InteractionType.autocomplete:
            await Call(interaction, self.client.referee).send(
                "I could not read that command. It may have changed: type it again."
            )


class Croupier(commands.AutoShardedBot, library.PatientClient):
    def __init__(
        self, referee: Referee, *, requests_per_second: float, presses_per_second: float, host: Host
    ) -> None:
        library.adjust()
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Messages are heard only to notice a board that is deleted or buried.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_ratelimit_timeout=30,
            tree_cls=Commands,
        )
        library.parse_less(self)
        self.referee, self.host = referee, host
        self.courier = Courier(referee, Line(self, requests_per_second))
        self.throttle = Throttle(presses_per_second, referee.now)
        self._logins = Logins(referee)
        self.controls: dict[str, Handler] = {}
        self._signature = cache(inspect.signature)
        self.games: dict[str, GameCog] = {}
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._winding_down: asyncio.Task[None] | None = None
        self._greeted = self._deaf = False

    async def setup_hook(self) -> None:
        await self.referee.open()
        for cog in COGS:
            await self.add_cog(cog(self))
        for game in registry.GAMES:
            self.games[game] = getattr(registry.package_of(game), "COG", GameCog)(self, game)
            await self.add_cog(self.games[game])
        await self._sync_if_changed()

    async def _sync_if_changed(self) -> None:
        listing = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = sha256(json.dumps([self.application_id, listing]).encode()).hexdigest()
        if await self.referee.database.read(marks.get, "commands") != digest:
            await self.tree.sync()
            await self.referee.database.write(marks.put, "commands", digest)
            log.info("Synced %d commands", len(listing))

    async def close(self) -> None:
        """Finish the presses in hand and store everything, before the connection goes."""
        self._winding_down = self._winding_down or asyncio.create_task(self._wind_down())
        await asyncio.shield(self._winding_down)

    async def _wind_down(self) -> None:
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=4)
        await self.referee.close()
        await self.courier.stop()
        # More presses came meanwhile. None may outlive the connection or the database.
        self._deaf = True
        await finish(self._in_hand, patience=3)
        await super().close()
        self.referee.database.close()

    # The connection

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        await self._logins.wait_for_turn()

    async def on_ready(self) -> None:
        if not self._greeted:
            self._greeted = True
            link = invite_link(self.application_id or 0)
            log.info("Connected as %s. Invite the bot to a server with %s", self.user, link)
        self.referee.came_up(STARTING)
        self.courier.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if self._winding_down is None:
            self.referee.went_down(f"shard {shard_id}")

    async def on_shard_connect(self, shard_id: int) -> None:
        self.referee.came_up(f"shard {shard_id}")
        # Delivery needs no cache, so it does not wait for every server to arrive.
        self.courier.start()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    # Interactions

    async def admit(self, interaction: discord.Interaction) -> bool:
        if self._deaf:
            return False
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
        if self.throttle.admits(interaction.user.id):
            return True
        await Call(interaction, self.referee).send(TOO_FAST)
        return False

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        if "custom_id" in data and await self.admit(interaction):
            async with answering(interaction, self.referee) as call:
                await self._route(call, data["custom_id"])

    async def _route(self, call: Call, custom_id: str) -> None:
        verb, table_id, *details = custom_id.split(":") if ":" in custom_id else ("", "")
        handler = self.controls.get(verb)
        if handler is None or not (table_id.isdecimal() and len(table_id) < 19):
            raise Sorry(UNKNOWN_CONTROL)
        table = [await call.table(int(table_id))] if int(table_id) else []
        try:
            self._signature(handler).bind(call, *table, *details)
        except TypeError:
            raise Sorry(UNKNOWN_CONTROL) from None
        await handler(call, *table, *details)

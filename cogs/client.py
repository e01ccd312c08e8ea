"""The Discord client: it loads the cogs, routes controls and knows when it is connected."""

import asyncio
import logging
import pkgutil
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from cogs import discord_patches
from cogs.club.company import CompanyCog
from cogs.club.competition_controls import CompetitionCog
from cogs.club.competition_news import CompetitionNews
from cogs.club.handovers import HandoverCog
from cogs.club.league import LeagueCog
from cogs.club.league_delivery import LeagueDelivery
from cogs.club.manage import ManageCog
from cogs.club.moderation import ModerationCog
from cogs.club.privacy import Host, PrivacyCog
from cogs.club.removals import RemovalCog
from cogs.club.replays import ReplayCog
from cogs.club.server_settings import ServerSettingsCog
from cogs.club.stats import StatsCog
from cogs.club.table_list import TableListCog
from cogs.club.welcome import WelcomeCog
from cogs.command_sync import sync_if_changed
from cogs.delivery.channel import ChannelDelivery
from cogs.delivery.channel_access import ChannelAccess
from cogs.delivery.company import CompanyDelivery
from cogs.delivery.lobby_notices import LobbyNotices
from cogs.delivery.notices import NoticeDelivery
from cogs.delivery.outbox_worker import OutboxWorker
from cogs.delivery.votes import VoteDelivery
from cogs.language.translation import N_, _, add_catalogues
from cogs.lessons.controls import LessonCog
from cogs.login_limiter import LoginLimiter
from cogs.messages.sender import Sender, note_answer, note_leaving
from cogs.personal.away import AwayCog
from cogs.personal.games import GamesCog
from cogs.personal.help import HelpCog
from cogs.personal.settings import SettingsCog
from cogs.registry import game_for
from cogs.review.cog import ReviewCog
from cogs.table import refusals
from cogs.table.base_cog import BaseCog, fill_game_choices
from cogs.table.call import Call, answering, speak_to
from cogs.table.controls.lobby import LobbyCog
from cogs.table.controls.more import MoreCog
from cogs.table.controls.moves import MoveCog
from cogs.table.controls.options import OptionsCog
from cogs.table.controls.private import PrivateLobbyCog
from cogs.table.controls.reading import ReadingCog
from cogs.table.game_cog import GameCog
from cogs.table.opening import invite_link
from cogs.table.router import Clash, Router
from cogs.table.throttle import Throttle
from engines.registry import catalogue, game_names
from referee.clocks.outages import STARTING
from referee.referee import Referee
from referee.refusals import RefereeRefusal, Why
from referee.runtime.dispatcher import finish

log = logging.getLogger(__name__)

TOO_FAST = N_("You are pressing faster than I take requests from one person. Wait a few seconds.")


class Commands(app_commands.CommandTree["Croupier"]):
    async def interaction_check(self, interaction: discord.Interaction["Croupier"]) -> bool:
        speak_to(interaction, self.client.referee)
        typing = interaction.type is discord.InteractionType.autocomplete
        return typing or await self.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Croupier"], error: app_commands.AppCommandError
    ) -> None:
        """Handlers answer for their own errors. These come before a handler is reached."""
        log.warning("A command could not be read: %s", type(error).__name__)
        if interaction.type is not discord.InteractionType.autocomplete:
            await Call(interaction, self.client.referee).send(
                _("I could not read that command. It may have changed: type it again.")
            )


class Croupier(commands.AutoShardedBot, discord_patches.PatientClient):
    def __init__(
        self, referee: Referee, *, requests_per_second: float, presses_per_second: float, host: Host
    ) -> None:
        discord_patches.adjust()
        # Whoever wants to hear of each request adds to this before the login.
        self.http_trace = aiohttp.TraceConfig()
        super().__init__(
            command_prefix=(),
            help_command=None,
            # Messages are heard only to notice a board that is deleted or buried, or someone
            # speaking to the bot, and moderation only to free the seats of someone who is banned.
            intents=discord.Intents(
                guilds=True, guild_messages=True, dm_messages=True, moderation=True
            ),
            activity=discord.CustomActivity("/help"),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            http_trace=self.http_trace,
            tree_cls=Commands,
        )
        self.referee, self.host = referee, host
        self.sender = Sender(self, requests_per_second)
        self.http_trace.on_request_headers_sent.append(note_leaving)
        self.http_trace.on_request_chunk_sent.append(note_leaving)
        self.http_trace.on_request_end.append(note_answer)
        self.outbox_worker = OutboxWorker(referee, self.sender)
        self.throttle = Throttle(presses_per_second, referee.now)
        self.router = Router()
        self._logins = LoginLimiter(referee)
        self.games: dict[str, GameCog] = {}
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._winding_down: asyncio.Task[None] | None = None
        self._greeted = self._deaf = False

    async def setup_hook(self) -> None:
        await self.load_cogs()
        for game, why in catalogue().faults:
            log.error("The game %s is left out: %s", game, why)
        await self.referee.open()
        await sync_if_changed(self.tree, self.referee, self.sender)

    async def load_cogs(self) -> None:
        """Needs neither the database nor Discord. A game that does not fit in is left out."""
        for cog in self._shared_cogs():
            await self.add_cog(cog)
        for game in game_names():
            try:
                self.games[game] = await self._add_game(game)
            except Clash as clash:
                catalogue().leave_out(game, str(clash))
            except Exception as error:
                catalogue().leave_out(game, f"its cog failed ({type(error).__name__}: {error})")
        fill_game_choices(self.tree)

    def _shared_cogs(self) -> list[BaseCog]:
        referee, worker, games = self.referee, self.outbox_worker, self.games
        notices = NoticeDelivery(referee, worker)
        return [
            LobbyCog(referee, self.sender),
            OptionsCog(referee, self.sender, games),
            PrivateLobbyCog(referee, games),
            LobbyNotices(referee, worker, notices.messenger),
            WelcomeCog(referee, self.sender),
            MoveCog(referee, self.throttle),
            ReadingCog(referee),
            MoreCog(referee),
            ChannelAccess(referee),
            ChannelDelivery(referee, worker, games),
            notices,
            VoteDelivery(referee, worker, notices.messenger),
            CompanyDelivery(referee, worker, notices.messenger),
            CompanyCog(referee, worker.sender),
            TableListCog(referee),
            ManageCog(referee),
            ModerationCog(referee),
            HandoverCog(referee, worker, self.throttle),
            ServerSettingsCog(referee),
            PrivacyCog(referee, self.host),
            RemovalCog(referee, self),
            StatsCog(referee),
            ReplayCog(referee),
            ReviewCog(referee, worker),
            LeagueCog(referee, self.sender, games),
            LeagueDelivery(referee, worker),
            CompetitionCog(referee),
            CompetitionNews(referee, worker, notices.messenger),
            HelpCog(referee, games),
            LessonCog(referee),
            GamesCog(referee),
            SettingsCog(referee),
            AwayCog(referee),
        ]

    async def _add_game(self, game: str) -> GameCog:
        if self.tree.get_command(game):
            raise Clash(f"the bot already has a command /{game}")
        named = game_for(game).cog
        kind: type[GameCog] = pkgutil.resolve_name(named) if named else GameCog
        cog = kind(self.referee, game, self.sender, self.throttle)
        self.router.check_free(cog.controls())
        await self.add_cog(cog)
        if folder := game_for(game).catalogues:
            add_catalogues(folder)
        return cog

    async def add_cog(self, cog: commands.Cog, /, **how: Any) -> None:
        await super().add_cog(cog, **how)
        if isinstance(cog, BaseCog):
            self.router.controls |= cog.controls()

    async def close(self) -> None:
        """Finish the presses in hand and store everything, before the connection goes."""
        self._winding_down = self._winding_down or asyncio.create_task(self._wind_down())
        await asyncio.shield(self._winding_down)

    async def _wind_down(self) -> None:
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=4)
        await self.referee.close()
        await self.outbox_worker.stop()
        # More presses came meanwhile. None may outlive the connection or the database.
        self._deaf = True
        await finish(self._in_hand, patience=3)
        await self.sender.carrier.close()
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
        self.outbox_worker.start()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        if self._winding_down is None:
            self.referee.went_down(f"shard {shard_id}")

    async def on_shard_connect(self, shard_id: int) -> None:
        self.referee.came_up(f"shard {shard_id}")
        # Delivery needs no cache, so it does not wait for every server to arrive.
        self.outbox_worker.start()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""
        if not (message.author.bot or message.is_system()):
            self.dispatch("persons_message", message)

    # Interactions

    async def admit(self, interaction: discord.Interaction) -> bool:
        if self._deaf:
            return False
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
        if not self.throttle.admits(interaction.user.id):
            refusal = _(TOO_FAST)
        elif interaction.user.id in self.referee.erasing:
            refusal = refusals.by_referee(RefereeRefusal(Why.BEING_ERASED))
        else:
            return True
        await Call(interaction, self.referee).send(refusal)
        return False

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        if "custom_id" not in data:
            return
        speak_to(interaction, self.referee)
        if await self.admit(interaction):
            async with answering(interaction, self.referee) as call:
                await self.router.route(call, data["custom_id"])

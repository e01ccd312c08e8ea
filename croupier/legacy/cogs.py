"""Cogs and handlers that were given the whole bot, and took from it what they needed."""

import inspect
import types
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import discord
from discord.ext import commands

from cogs.arena import commands as arena_commands
from cogs.arena.deck_controls import DeckCog
from cogs.arena.packs import PackCog
from cogs.client import Croupier
from cogs.club.handovers import HandoverCog
from cogs.club.league import LeagueCog
from cogs.club.league_delivery import LeagueDelivery
from cogs.club.manage import ManageCog
from cogs.club.moderation import ModerationCog
from cogs.club.privacy import PrivacyCog
from cogs.club.removals import RemovalCog
from cogs.club.replays import ReplayCog
from cogs.club.server_settings import ServerSettingsCog
from cogs.club.stats import StatsCog
from cogs.club.table_list import TableListCog
from cogs.delivery import channel, channel_access, notices
from cogs.libertas import commands as libertas_commands
from cogs.personal.away import AwayCog
from cogs.personal.games import GamesCog
from cogs.personal.help import HelpCog
from cogs.personal.settings import SettingsCog
from cogs.table import game_cog, turns
from cogs.table import opening as openings
from cogs.table.base_cog import BaseCog
from cogs.table.call import Call
from cogs.table.controls.lobby import LobbyCog
from cogs.table.controls.more import MoreCog
from cogs.table.controls.moves import MoveCog
from cogs.table.controls.reading import ReadingCog
from cogs.table.pages.panel import panel_page
from referee.referee import Referee
from referee.tables.lobby import Opening
from referee.tables.session import Session
from referee.tables.visibility import Look
from storage.errors import StorageError
from storage.models import Table


class _StandsForItsBase(commands.CogMeta):
    """The bot's own cogs, and other old ones, count as instances of an old class."""

    def __subclasscheck__(cls, other: type) -> bool:
        base = vars(cls).get("_stands_for")
        return issubclass(other, base) if base else super().__subclasscheck__(other)

    def __instancecheck__(cls, thing: object) -> bool:
        return issubclass(type(thing), cls)


def _given_the_bot(kind: type[BaseCog]) -> Any:
    needs = inspect.signature(kind.__init__).parameters

    def for_a_game(self: Any, bot: Croupier, game: str) -> None:
        self.bot, self.database, self.line = bot, bot.referee.database, bot.sender
        given: dict[str, Any] = {"client": bot, "worker": bot.outbox_worker, "game": game} | vars(
            bot
        )
        kind.__init__(self, **{name: given[name] for name in needs if name != "self"})

    def for_all(self: Any, bot: Croupier) -> None:
        for_a_game(self, bot, "")

    # discord.py would name a subclass's group of commands after the subclass.
    names = {
        "metaclass": _StandsForItsBase,
        "group_name": kind.__cog_group_name__,
        "group_description": kind.__cog_group_description__,
        "description": kind.__cog_description__,
    }
    body: dict[str, Any] = {
        "__init__": for_a_game if "game" in needs else for_all,
        "__module__": __name__,
    }
    body["_stands_for"] = kind
    return types.new_class(kind.__name__, (kind,), names, lambda space: space.update(body))


Finding = _given_the_bot(TableListCog)
Handovers = _given_the_bot(HandoverCog)
Leagues = _given_the_bot(LeagueCog)
Manage = _given_the_bot(ManageCog)
Moderation = _given_the_bot(ModerationCog)
Privacy = _given_the_bot(PrivacyCog)
ServerWatch = _given_the_bot(RemovalCog)
Replays = _given_the_bot(ReplayCog)
ServerSettings = _given_the_bot(ServerSettingsCog)
Stats = _given_the_bot(StatsCog)
Away = _given_the_bot(AwayCog)
Games = _given_the_bot(GamesCog)
Help = _given_the_bot(HelpCog)
PersonalSettings = _given_the_bot(SettingsCog)
LobbyControls = _given_the_bot(LobbyCog)
MoreControls = _given_the_bot(MoreCog)
MoveControls = _given_the_bot(MoveCog)
ReadingControls = _given_the_bot(ReadingCog)
DeckControls = _given_the_bot(DeckCog)
PackControls = _given_the_bot(PackCog)
CroupierCog = _given_the_bot(BaseCog)
GameCog = _given_the_bot(game_cog.GameCog)
ArenaCog = _given_the_bot(arena_commands.ArenaCog)
LibertasCog = _given_the_bot(libertas_commands.LibertasCog)
ChannelAccess = _given_the_bot(channel_access.ChannelAccess)
ChannelDelivery = _given_the_bot(channel.ChannelDelivery)
NoticeDelivery = _given_the_bot(notices.NoticeDelivery)


class Secretary(_given_the_bot(LeagueDelivery)):  # type: ignore[misc]
    async def on_way_back(self, guild_id: int, channel_id: int | None) -> None:
        with suppress(StorageError):
            await self.referee.leagues.retry_failed(guild_id, channel_id)


async def act(bot: Croupier, call: Call, table: Table, deed: Callable[[Session], object]) -> None:
    await turns.act(call, table, bot.throttle, deed)


async def show_panel(
    bot: Croupier, call: Call, look: Look, next_table: Table | None = None, *, anew: bool = False
) -> None:
    page = await bot.referee.executor.work(look.engine, panel_page, look, next_table)
    await turns.answer(call, look, page, anew=anew)


async def shown(referee: Referee, call: Call, look: Look) -> None:
    await referee.panels.shown(look, turns.press_of(call))


async def open_thread(call: Call, channel: discord.TextChannel, name: str) -> discord.Thread:
    return await openings.start_thread(
        cast(Croupier, call.interaction.client).sender, channel, name
    )


async def open_table(
    call: Call, opening: Opening, furnish: Callable[[Session], None], thread_name: str = ""
) -> Table:
    if not thread_name:
        return await openings.open_here(call, opening, furnish)
    sender = cast(Croupier, call.interaction.client).sender
    return await openings.open_in_thread(call, opening, furnish, sender, thread_name)

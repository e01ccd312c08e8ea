"""`/arena`, with three more commands than a card game has: `deck`, `pack` and `scenario`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import discord
from discord import app_commands

from cogs.arena import rulebook
from cogs.arena.deck_controls import unpacked
from cogs.arena.entry_decks import EntryDeckCog
from cogs.arena.packs import PackCog
from cogs.arena.presenter import ArenaPresenter
from cogs.arena.scenarios import ScenarioCog
from cogs.arena.workshop import LONGEST_DECK_NAME, LONGEST_TEXT
from cogs.language.text import tidy
from cogs.language.translation import _
from cogs.messages.page import Button, control_id
from cogs.presenter import AnyPresenter
from cogs.table.call import Call
from cogs.table.game_cog import GameCog
from engines.arena.cards import Pack
from engines.arena.options import ArenaOptions
from storage.errors import StorageError
from storage.models import Table


@lru_cache(maxsize=16)
def _reference(pack: Pack) -> type[AnyPresenter]:
    class WithPack(ArenaPresenter):
        topics = rulebook.reference(pack)
        credit = rulebook.CREDIT_WITH_PACK

    return WithPack if pack.uploaded else ArenaPresenter


class ArenaCog(EntryDeckCog, PackCog, ScenarioCog, GameCog):
    async def pack_for(self, guild_id: int) -> str | None:
        text = await self.referee.decks.server_pack(guild_id, self.game)
        await unpacked(text)
        return text

    async def open_lobby(self, call: Call, options: dict[str, Any], asked: dict[str, Any]) -> None:
        if "scenario" in options:
            options = options | {"scenario": await self.scenario_named(call, options["scenario"])}
        await super().open_lobby(call, options, asked)

    async def choices_at(self, table: Table) -> Mapping[str, Sequence[str]]:
        return {"scenario": list(await self.table_scenarios(table))}

    def complete_options(self, new: app_commands.Command[Any, ..., None]) -> None:
        new.autocomplete("scenario")(self._scenario_names)

    async def _scenario_names(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        with suppress(StorageError):
            names = await self.server_scenarios(interaction.guild_id)
            fitting = (name for name in names if typed.casefold() in name.casefold())
            return [app_commands.Choice(name=name, value=name) for name in fitting]
        return []

    async def reference_for(self, guild_id: int | None) -> type[AnyPresenter]:
        return _reference(await unpacked(await self.stored_pack(guild_id or 0)))

    def lobby_buttons(self, table: Table) -> list[Button]:
        buttons = [Button(_("Deck"), control_id("deck", table.id), emoji="🃏")]
        options = ArenaOptions.model_validate(table.terms.options)
        if options.scenario or options.mode != "survival":
            buttons.append(Button(_("Scenario"), control_id("scenario-here", table.id), emoji="🗺️"))
        return buttons

    @app_commands.command(description="Build, paste or look through your decks, in private")
    @app_commands.describe(
        cards="Save this list as a new deck: Vanguard, 2x Railgun, …",
        name="The new deck's name, or without cards a saved deck to open",
    )
    async def deck(
        self,
        interaction: discord.Interaction,
        cards: app_commands.Range[str, 1, LONGEST_TEXT] | None = None,
        name: app_commands.Range[str, 1, LONGEST_DECK_NAME] | None = None,
    ) -> None:
        async with self.answering(interaction) as call:
            bench = await self.bench(call)
            if cards is None and name is None:
                await self.show_shelf(call, bench)
                return
            wanted = tidy(name or "", LONGEST_DECK_NAME).casefold()
            named = [d for d in await self.saved(call) if d.name.casefold() == wanted and not cards]
            deck = named[0] if named else await self.create(call, name or "", cards or "")
            await self.show_deck(call, bench, deck)

    @app_commands.command(description="See this server's cards. Its managers can upload a pack")
    @app_commands.describe(file="A card pack in TOML, for new tables on this server")
    async def pack(
        self, interaction: discord.Interaction, file: discord.Attachment | None = None
    ) -> None:
        async with self.answering(interaction) as call:
            await (self.upload(call, file) if file else self.show_pack(call))

    @app_commands.command(
        description="See this server's maps and scenarios. Its managers can add one"
    )
    @app_commands.describe(file="A map or a scenario in TOML, for new tables on this server")
    async def scenario(
        self, interaction: discord.Interaction, file: discord.Attachment | None = None
    ) -> None:
        async with self.answering(interaction) as call:
            await (self.upload_scenario(call, file) if file else self.show_scenarios(call))

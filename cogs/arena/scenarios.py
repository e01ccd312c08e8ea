"""A server's own maps and scenarios: uploading, looking at, choosing and removing them."""

import asyncio
from collections.abc import Callable

import discord

from cogs.arena import scenario_refusals
from cogs.arena.refusals import refusal
from cogs.arena.scenario_pages import HOUSE, HOUSE_FILES, OWN, file_page, list_page, preview_page
from cogs.arena.words import bold
from cogs.language.errors import WordedRefusal
from cogs.language.text import sentences
from cogs.language.translation import N_, _
from cogs.messages.page import Page
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from engines.arena import ENGINE
from engines.arena.fields import BadScenario
from engines.arena.naming import Index, spelling
from engines.arena.options import ArenaOptions
from engines.arena.pack import BadPack, decode_pack
from engines.arena.reasons import PackFault
from engines.arena.scenario_file import (
    LARGEST_SCENARIO,
    MOST_SCENARIOS,
    chosen_text,
    house_text,
    read_scenario,
    scenarios_in,
    with_scenarios,
)
from engines.errors import IllegalSetup
from referee.refusals import RefereeRefusal, Why
from storage import preferences
from storage.models import Table


def _need_manager(call: Call) -> None:
    # Outside a server, asking for its id refuses with the better reason.
    if call.guild_id and not call.interaction.permissions.manage_guild:
        raise WordedRefusal(
            _("Only someone with **Manage Server** can change this server's scenarios.")
        )


def _name_of(texts: dict[str, str], part: str) -> str:
    for name, each in Index(texts).parts.items():
        if each == part:
            return name
    raise WordedRefusal(_("That scenario has been removed. `/arena scenario` shows the others."))


def _namesake(texts: dict[str, str], name: str) -> str | None:
    return next((other for other in texts if spelling(other) == spelling(name)), None)


class ScenarioCog(BaseCog):
    async def server_scenarios(self, guild_id: int | None) -> dict[str, str]:
        pack = await self.referee.decks.server_pack(guild_id or 0, ENGINE.name)
        return await asyncio.to_thread(scenarios_in, pack)

    async def table_scenarios(self, table: Table) -> dict[str, str]:
        return await asyncio.to_thread(scenarios_in, await self.referee.decks.table_pack(table.id))

    async def scenario_named(self, call: Call, typed: str) -> str:
        """Its name as its file spells it."""
        texts = await self.server_scenarios(call.guild_id)
        if (name := Index(texts).find(typed)) is None:
            raise WordedRefusal(scenario_refusals.unknown(typed, texts))
        return name

    async def _text_only(self, call: Call) -> bool:
        return (await self.reader.read(preferences.profile_of, call.user_id)).text_only

    async def _change(
        self, call: Call, edit: Callable[[dict[str, str]], object]
    ) -> tuple[dict[str, str], dict[str, str]]:
        """Gives the scenarios before and after."""

        def rewritten(pack: str | None) -> str | None:
            texts = scenarios_in(pack)
            edit(texts)
            return with_scenarios(pack, texts.values())

        # Read once beforehand, so that the database's one writer finds them in the cache.
        await self.server_scenarios(call.guild_id)
        packs = await self.referee.decks.change_server_pack(call.guild_id, ENGINE.name, rewritten)
        call.stored = True
        return scenarios_in(packs[0]), scenarios_in(packs[1])

    async def upload_scenario(self, call: Call, file: discord.Attachment) -> None:
        _need_manager(call)
        try:
            # Judged by the size that Discord states, so that a large file is never fetched.
            if file.size > LARGEST_SCENARIO:
                raise BadPack(PackFault.TOO_LARGE, limit=LARGEST_SCENARIO)
            text = decode_pack(await file.read())
            name = (await asyncio.to_thread(read_scenario, text)).name
        except (BadPack, BadScenario) as error:
            refused = _("That scenario is refused, and nothing was changed.")
            raise WordedRefusal(f"{refused}\n{refusal(error)}") from None

        def add(texts: dict[str, str]) -> None:
            texts.pop(_namesake(texts, name) or "", None)
            if len(texts) >= MOST_SCENARIOS:
                full = N_(
                    "This server has {count} scenarios, which is the limit. Remove one first."
                )
                raise WordedRefusal(_(full).format(count=MOST_SCENARIOS))
            texts[name] = text

        before, after = await self._change(call, add)
        part, text_only = Index(after).parts[name], await self._text_only(call)
        page = await asyncio.to_thread(file_page, text, OWN, part, text_only)
        page.content = _(
            "{scenario} is saved. Choose it with `scenario` in `/arena new`, or under **Options** "
            "in a lobby that is opened from now on."
        ).format(scenario=bold(name))
        if (former := before.get(_namesake(before, name) or "", text)) != text:
            page.content = sentences(page.content, _("The file that it replaces is attached."))
            page.files = {"former-scenario.toml": former.encode()}
        await call.send(page)

    @control("scenarios")
    async def show_scenarios(self, call: Call) -> None:
        await call.show(list_page(await self.server_scenarios(call.guild_id)))

    async def _file(self, call: Call, kind: str, part: str) -> str:
        if kind == OWN:
            texts = await self.server_scenarios(call.guild_id)
            return texts[_name_of(texts, part)]
        if kind != HOUSE or part not in HOUSE_FILES:
            raise RefereeRefusal(Why.NOT_OFFERED)
        return house_text(part)

    @control("scenario")
    async def preview(self, call: Call, kind: str) -> None:
        part = "".join(call.values)
        text, text_only = await self._file(call, kind, part), await self._text_only(call)
        await call.show(await asyncio.to_thread(file_page, text, kind, part, text_only))

    @control("scenario-file")
    async def download_scenario(self, call: Call, kind: str, part: str) -> None:
        text = await self._file(call, kind, part)
        note = _("Edit it, and send it with `/arena scenario file:`. A new name keeps both.")
        await call.send(Page(note, files={"scenario.toml": text.encode()}))

    @control("scenario-remove")
    async def remove_scenario(self, call: Call, part: str) -> None:
        _need_manager(call)
        before, after = await self._change(call, lambda texts: texts.pop(_name_of(texts, part)))
        name = _name_of(before, part)
        news = N_("{scenario} is removed, and its file is attached. Open tables keep it.")
        page = list_page(after, _(news).format(scenario=bold(name)))
        page.files = {"scenario.toml": before[name].encode()}
        await call.show(page)

    @control("scenario-here")
    async def preview_table(self, call: Call, table: Table) -> None:
        if table.game != ENGINE.name:
            raise RefereeRefusal(Why.NOT_OFFERED)
        options = ArenaOptions.model_validate(table.terms.options)
        pack, players = await self.referee.decks.table_pack(table.id), max(2, len(table.seats))
        try:
            text = await asyncio.to_thread(chosen_text, pack, options.scenario)
        except IllegalSetup as error:
            raise WordedRefusal(refusal(error)) from None
        text_only = await self._text_only(call)
        await call.send(
            await asyncio.to_thread(preview_page, options, text, text_only, (), players)
        )

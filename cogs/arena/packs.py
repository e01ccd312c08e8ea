"""A server's card pack: showing it, uploading one, and going back to Croupier's own set."""

import asyncio
from functools import partial
from importlib.resources import files

import discord
from discord import ButtonStyle

from cogs.arena.card_names import card_name
from cogs.arena.refusals import refusal
from cogs.arena.words import COLOUR, provenance
from cogs.language.errors import WordedRefusal
from cogs.language.text import clip, escape, sentences
from cogs.language.translation import _
from cogs.messages.page import Button, Page, Sheet, control_id
from cogs.presenter import Section
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from engines.arena import ENGINE
from engines.arena.pack import (
    LARGEST_PACK,
    MOST_CARDS,
    BadPack,
    as_stored,
    as_uploaded,
    cards_of,
    decode_pack,
    house_pack,
    read_stored,
    replaced,
)
from engines.arena.reasons import PackFault
from engines.arena.scenario_file import with_cards


def _how() -> str:
    return _(
        "Someone with **Manage Server** can add cards: **Download** the file, edit it, and send it "
        "with `/arena pack file:`. It may hold {cards} cards in {size} KiB. Its "
        "cards join Croupier's own, and replace any of the same name."
    ).format(cards=MOST_CARDS, size=LARGEST_PACK // 1024)


def _need_manager(call: Call) -> None:
    if not call.interaction.permissions.manage_guild:
        raise WordedRefusal(
            _("Only someone with **Manage Server** can change this server's cards.")
        )


def pack_page(text: str | None, news: str = "", former: str | None = None) -> Page:
    sheet = Sheet(_("This server's cards"), provenance(house_pack()), colour=COLOUR)
    buttons = [Button(_("Download"), control_id("pack-file"))]
    if text:
        buttons.append(
            Button(_("Back to the standard set"), control_id("pack-reset"), ButtonStyle.danger)
        )
        try:
            pack = read_stored(text)
        except BadPack as error:
            sheet.text = sentences("⚠️", _("Its pack can no longer be used."), refusal(error))
        else:
            sheet.text = sentences(provenance(pack), _("`/arena rules` looks any of them up."))
            added = ", ".join(name for name in pack.cards if name in pack.uploaded)
            sheet.sections = [
                Section(_("The pack's cards"), escape(clip(added, 500))),
                Section(
                    _("Starter decks"), escape(clip(", ".join(map(card_name, pack.decks)), 500))
                ),
                Section(
                    _("Standard cards replaced"),
                    clip(", ".join(map(card_name, replaced(pack))), 500),
                ),
            ]
    sheet.text += f"\n\n{_how()}"
    page = Page(news, [sheet], [buttons])
    if former and former != text:
        page.content = sentences(page.content, _("The pack that it had is attached."))
        page.files = {"former-pack.toml": as_uploaded(former).encode()}
    return page


class PackCog(BaseCog):
    async def stored_pack(self, guild_id: int) -> str | None:
        """The server's cards, without the scenarios that are stored after them."""
        return cards_of(await self.referee.decks.server_pack(guild_id, ENGINE.name)) or None

    async def show_pack(self, call: Call) -> None:
        await call.send(await asyncio.to_thread(pack_page, await self.stored_pack(call.guild_id)))

    async def upload(self, call: Call, file: discord.Attachment) -> None:
        guild_id = call.guild_id
        _need_manager(call)
        try:
            # Judged by the size that Discord states, so that a large file is never fetched.
            if file.size > LARGEST_PACK:
                raise BadPack(PackFault.TOO_LARGE, limit=LARGEST_PACK)
            text = await asyncio.to_thread(as_stored, decode_pack(await file.read()))
        except BadPack as error:
            raise WordedRefusal(
                _("That pack is refused, and nothing was changed.") + f"\n{refusal(error)}"
            ) from None
        await self._replace(
            call, guild_id, text, _("New tables on this server will use this pack.")
        )

    async def _replace(self, call: Call, guild_id: int, text: str | None, news: str) -> None:
        edit = partial(with_cards, cards=text)
        former = cards_of(
            (await self.referee.decks.change_server_pack(guild_id, ENGINE.name, edit))[0]
        )
        call.stored = True
        news = sentences(news, _("Tables that are already open keep the cards that they have."))
        await call.show(await asyncio.to_thread(pack_page, text, news, former))

    @control("pack-file")
    async def download(self, call: Call) -> None:
        if text := await self.stored_pack(call.guild_id):
            await call.send(
                Page(_("This server's pack."), files={"pack.toml": as_uploaded(text).encode()})
            )
        else:
            own = await asyncio.to_thread(files("engines.arena").joinpath("cards.toml").read_bytes)
            note = _(
                "Croupier's own set, as a template. Keep only the cards that you add or change."
            )
            await call.send(Page(note, files={"pack.toml": own}))

    @control("pack-reset")
    async def reset(self, call: Call) -> None:
        guild_id = call.guild_id
        _need_manager(call)
        await self._replace(call, guild_id, None, _("This server is back to Croupier's own set."))

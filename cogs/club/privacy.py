"""`/privacy`: what is kept about a person, a copy of it, and its deletion."""

import asyncio
import json
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle, app_commands

from cogs.club import exports
from cogs.language.errors import WordedRefusal
from cogs.language.stored_names import nobodys_name
from cogs.language.translation import _, ngettext
from cogs.messages.page import SURE, Button, Page, Sheet, confirmation, control_id
from cogs.presenter import Section
from cogs.table import words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from referee.admin import privacy
from referee.admin.removals import KEPT_FOR
from referee.referee import Referee

FILE = "croupier-data"


def _kept() -> tuple[Section, ...]:
    return (
        Section(
            _("What I keep about you"),
            _(
                "- Your Discord id, and your display name at each table\n"
                "- Your games, moves, results, ratings and league entries\n"
                "- Your `/settings`, language, saved decks and place in a lesson, and where to "
                "send your DMs\n"
                "- Invitations to you, and moderators' acts by you or about you\n"
                "- Your **Notes**, your last five **Say** lines at each table, and games that you "
                "follow\n"
                "I store no other chat messages."
            ),
        ),
        Section(
            _("Who sees it"),
            _(
                "It is used only to run games, and is never sold. People on a server see its "
                "tables and results, and every hand of a game once it has finished. Whoever runs "
                "this bot can read its database."
            ),
        ),
        Section(
            _("For how long"),
            _(
                "Until you delete it here. A server's data is deleted {length} after I am removed "
                "from it."
            ).format(length=words.length(KEPT_FOR)),
        ),
    )


@dataclass(frozen=True, slots=True)
class Host:
    """What whoever runs the bot tells its users."""

    privacy_url: str
    contact: str


class PrivacyCog(BaseCog):
    def __init__(self, referee: Referee, host: Host) -> None:
        super().__init__(referee)
        self._host = host

    @app_commands.command(description="See what is kept about you, get a copy, or delete it")
    async def privacy(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction) as call:
            await self.summary(call)

    @control("privacy")
    async def summary(self, call: Call) -> None:
        host = self._host
        contact = host.contact or _("Ask this server's moderators who runs the bot.")
        buttons = [
            Button(_("Send me my data"), control_id("mydata"), ButtonStyle.primary),
            Button(_("Delete my data"), control_id("erase"), ButtonStyle.danger),
        ]
        if host.privacy_url:
            buttons.append(Button(_("Privacy policy"), host.privacy_url, ButtonStyle.link))
        sections = [*_kept(), Section(_("Questions, corrections and problems"), contact)]
        await call.show(Page(sheets=[Sheet(_("Privacy"), sections=sections)], rows=[buttons]))

    @control("mydata")
    async def send_data(self, call: Call) -> None:
        with exports.one_for(call.user_id):
            await self._send_data(call)

    async def _send_data(self, call: Call) -> None:
        data = await self.reader.read_at_length(privacy.export, call.user_id, self.referee.now())
        files = await exports.packed(
            {f"{FILE}.json": await asyncio.to_thread(_as_json, data)}, f"{FILE}.zip"
        )
        if files is None:
            raise WordedRefusal(
                _("Your data is more than Discord lets me send. Ask whoever runs the bot.")
            )
        text = _(
            "This is what I keep about you, from every server. It leaves out the hands and moves "
            "of games that have not been played to the end."
        )
        await call.send(Page(text, files=files))

    @control("erase")
    async def erase(self, call: Call, sure: str = "") -> None:
        if sure:
            await privacy.erase(self.referee, call.user_id)
            await call.show(
                _(
                    "Your data is deleted. If you play again, you start afresh. Messages that I "
                    "have already sent stay on Discord."
                )
            )
            return
        tables = await self.reader.read(privacy.open_tables, call.user_id)
        seated = sum(table.seat_of(call.user_id) is not None for table in tables)
        lines = [
            _("**Delete your data, on every server?** This cannot be undone."),
            _("- Your ratings, history, league entries, settings and decks are deleted."),
            _("- Your notes, and the lines that you said at tables, are deleted."),
            _("- Your past games stay, with “{name}” in your seat.").format(
                name=nobodys_name(privacy.ANONYMOUS)
            ),
        ]
        if seated:
            lines.append(
                ngettext(
                    "- You leave or resign from {count} open table.",
                    "- You leave or resign from {count} open tables.",
                    seated,
                ).format(count=seated)
            )
        target, keep = control_id("erase", 0, SURE), Button(_("Keep it"), control_id("privacy"))
        await call.show(confirmation("\n".join(lines), _("Yes, delete my data"), target, keep))


def _as_json(data: dict[str, Any]) -> bytes:
    return json.dumps(data, indent=1, ensure_ascii=False).encode(errors="replace")

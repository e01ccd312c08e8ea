"""Say, Notes and Follow."""

import discord

from cogs.club.table_list import need_sight
from cogs.language.errors import WordedRefusal
from cogs.language.text import escape, quote, sentences, tidy
from cogs.language.translation import _
from cogs.messages.page import Page, control_id
from cogs.messages.sender import Sender
from cogs.table import refusals, words
from cogs.table.base_cog import BaseCog, control
from cogs.table.call import Call
from cogs.table.opening import member_at
from cogs.table.pages.company import follow_button
from referee.referee import Referee
from referee.refusals import RefereeRefusal
from referee.tables import company
from referee.tables.company import LONGEST_LINE, LONGEST_NOTE
from storage import writings
from storage.models import Table

_FIELD = "text"
_NOTE_LINES = 12


class CompanyCog(BaseCog):
    def __init__(self, referee: Referee, sender: Sender) -> None:
        super().__init__(referee)
        self._sender = sender

    @control("say")
    async def ask_for_line(self, call: Call, table: Table) -> None:
        company.check_may_say(table, call.user_id, self.reader.server(table.guild_id))
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=_FIELD, max_length=LONGEST_LINE
        )
        label = _("Everyone in the table's channel can read it")
        await call.ask(_form(_("Say to the table"), control_id("said", table.id), label, field))

    @control("said")
    async def say(self, call: Call, table: Table) -> None:
        text, server = (
            tidy(call.typed.get(_FIELD, ""), LONGEST_LINE),
            self.reader.server(table.guild_id),
        )
        if not text:
            raise WordedRefusal(_("That line is empty, so nothing was said."))
        unsaid = _("This was not said: {line}").format(line=quote(text, LONGEST_LINE))
        try:
            company.check_may_say(table, call.user_id, server)
            slow_mode = await self._slow_mode(call, table)
            await self.referee.change(table.id, company.say, call.user_id, text, server, slow_mode)
        except RefereeRefusal as refusal:
            raise WordedRefusal(sentences(refusals.by_referee(refusal), unsaid)) from None
        except WordedRefusal as refusal:
            raise WordedRefusal(sentences(str(refusal), unsaid)) from None
        call.stored = True
        await call.send(_("Said. It goes in the channel, and the others see it with their turn."))

    async def _slow_mode(self, call: Call, table: Table) -> float:
        """Refuses anyone who could not write in the table's channel themselves."""
        member = await member_at(call, table, self._sender)
        guild = member.guild
        # An archived thread is not in the cache.
        channel = guild.get_channel_or_thread(table.channel_id) or await self._sender.request(
            lambda: guild.fetch_channel(table.channel_id)
        )
        until = member.timed_out_until
        if until and until.timestamp() > self.referee.now():
            raise WordedRefusal(_("You are timed out on that table's server."))
        granted = channel.permissions_for(member)
        if isinstance(channel, discord.Thread):
            may = granted.send_messages_in_threads and (
                granted.manage_threads or not channel.locked
            )
        else:
            may = granted.send_messages
        if not may:
            raise WordedRefusal(_("You may not send messages in that table's channel."))
        return 0 if granted.manage_messages else getattr(channel, "slowmode_delay", 0)

    @control("mute")
    async def mute(self, call: Call, table: Table, state: str) -> None:
        await self.referee.change(table.id, company.mute, call.user_id, muted=state == "on")
        call.stored = True
        if state == "on":
            await call.show(_("Your turns at this table now leave out what the others say."))
        else:
            await call.show(_("Your turns at this table show what the others say again."))

    @control("notes")
    async def ask_for_note(self, call: Call, table: Table) -> None:
        note = await self.reader.read(writings.note_of, table.id, call.user_id)
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=_FIELD,
            style=discord.TextStyle.paragraph,
            default=note or None,
            required=False,
            max_length=LONGEST_NOTE,
        )
        label = _("Only you see it, with each of your turns")
        await call.ask(_form(_("Your note"), control_id("noted", table.id), label, field))

    @control("noted")
    async def keep_note(self, call: Call, table: Table) -> None:
        typed = call.typed.get(_FIELD, "")[:LONGEST_NOTE]
        lines = [line for each in typed.splitlines() if (line := tidy(each, LONGEST_NOTE))]
        note = "\n".join([*lines[:_NOTE_LINES], " ".join(lines[_NOTE_LINES:])]).strip()
        try:
            await self.referee.change(table.id, company.keep_note, call.user_id, note)
        except RefereeRefusal as refusal:
            unkept = _("This was not kept: {note}").format(note=escape(" ".join(lines)))
            raise WordedRefusal(sentences(refusals.by_referee(refusal), unkept)) from None
        call.stored = True
        kept = _("Your note is kept until the game ends, and shown with your turns.")
        await call.send(kept if note else _("Your note is deleted."))

    @control("follow")
    async def follow(self, call: Call, table: Table, state: str) -> None:
        following = state == "on"
        if following:
            need_sight(call, table)
        await self.referee.change(table.id, company.follow, call.user_id, following=following)
        call.stored = True
        text = _("You no longer follow **{table}**.").format(table=words.heading(table))
        if following:
            text = _("I will send you the result of **{table}**.").format(
                table=words.heading(table)
            )
        rows = [[follow_button(self.reader.table(table.id) or table, call.user_id)]]
        await call.send(Page(text, rows=rows))


def _form(
    title: str, target: str, label: str, field: discord.ui.TextInput[discord.ui.Modal]
) -> discord.ui.Modal:
    form = discord.ui.Modal(title=title, custom_id=target)
    form.add_item(discord.ui.Label(text=label, component=field))
    return form

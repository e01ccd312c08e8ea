"""One interaction, and its answer: always private, and always within Discord's three seconds."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from cogs.language.errors import WordedRefusal
from cogs.language.text import LONGEST_PLAYER_NAME, sentences, tidy
from cogs.language.translation import _, language_for, switch_language
from cogs.messages.page import Button, Page, control_id, ready_to_send
from cogs.messages.uploads import Uploads
from cogs.request_errors import UNREACHABLE, describe
from cogs.table import refusals, table_names, words
from engines.errors import Refusal, UnavailableGame
from referee.admin import members
from referee.referee import Referee
from referee.refusals import RefereeRefusal, Why
from referee.tables import access
from storage.errors import StorageError
from storage.models import Table

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
ANSWER_PATIENCE, ANSWER_TRIES = 10.0, 3
ALREADY_ANSWERED = 40060
# Bytes a second that a host can be trusted to upload.
SLOWEST_UPLOAD = 50_000


class Call:
    def __init__(self, interaction: discord.Interaction, referee: Referee) -> None:
        self.interaction, self.referee = interaction, referee
        self.user_id = interaction.user.id
        self.table_id = 0
        # Whether the change asked for is stored, whatever becomes of the answer.
        self.stored = False
        self._turn = asyncio.Lock()
        self.defer_at = asyncio.get_running_loop().time() + DEFER_AFTER
        sender = getattr(interaction.client, "sender", None)
        self._uploads: Uploads = sender.uploads if sender else Uploads()
        self._thinking = False
        # A first answer failed, but may have arrived; and Discord has since said that one did.
        self._in_doubt = self._arrived = False
        self._deferral: asyncio.Task[bool] | None = None

    @property
    def name(self) -> str:
        return tidy(self.interaction.user.display_name, LONGEST_PLAYER_NAME)

    @property
    def in_dm(self) -> bool:
        return self.interaction.guild_id is None

    @property
    def guild_id(self) -> int:
        if self.interaction.guild_id is None:
            raise WordedRefusal(_("That works only in a server."))
        return self.interaction.guild_id

    @property
    def role_ids(self) -> list[int]:
        return [role.id for role in getattr(self.interaction.user, "roles", ())]

    @property
    def values(self) -> list[str]:
        """What was picked from a menu."""
        data: Any = self.interaction.data or {}
        return list(data.get("values", ()))

    @property
    def typed(self) -> dict[str, str]:
        """A form's fields."""
        data: Any = self.interaction.data or {}
        rows = data.get("components", ())
        fields = (field for row in rows for field in row.get("components") or [row["component"]])
        return {field["custom_id"]: field.get("value") or "" for field in fields}

    @property
    def on_private_message(self) -> bool:
        message = self.interaction.message
        return message is not None and (self.in_dm or message.flags.ephemeral)

    @property
    def _answered(self) -> bool:
        return self._arrived or self.interaction.response.is_done()

    async def table(self, table_id: int) -> Table:
        """A table that the caller may reach."""
        found = self.referee.reader.table(table_id)
        table = access.reach(found, self.user_id, self.interaction.guild_id)
        self.table_id = table_id
        return table

    async def moderates(self, guild_id: int) -> bool:
        if self.interaction.guild_id != guild_id:
            return False
        server, manager = self.referee.reader.server(guild_id), self.interaction.permissions
        return access.is_moderator(server, self.role_ids, manages_server=manager.manage_guild)

    async def need_moderator(self, guild_id: int) -> None:
        if not await self.moderates(guild_id):
            raise RefereeRefusal(Why.NOT_MODERATOR)

    # Each answer says whether it got through.

    async def send(self, page: Page | str) -> bool:
        """Answer with a new private message."""
        return await self._deliver(self._send, page)

    async def show(self, page: Page | str) -> bool:
        """Answer in place of the private message that was pressed, if there is one."""
        return await self._deliver(self._edit if self.on_private_message else self._send, page)

    async def nod(self, otherwise: str = "") -> bool:
        """Answer a press on a public message, whose outcome everyone is about to see."""

        async def answer() -> None:
            if self._thinking or self._arrived or self.interaction.message is None:
                await self._send(Page(otherwise or _("Done.")))
            elif not self._answered:
                await self.interaction.response.defer()

        return await self._answer(answer)

    async def ask(self, form: discord.ui.Modal) -> bool:
        """Answer with a form. Its `custom_id` routes the reply like any control's."""

        async def answer() -> None:
            if self._answered:
                await self._send(Page(_("That took me too long. Please try again.")))
            else:
                await self.interaction.response.send_modal(ready_to_send(form))

        return await self._answer(answer)

    def defer(self) -> None:
        self._deferral = asyncio.create_task(self._answer(self._defer))

    async def _defer(self) -> None:
        if not (self._answered or self._in_doubt):
            thinking = not self.on_private_message
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)
            self._thinking = thinking

    def end(self) -> None:
        """A deferral is still on its way only if the bot is stopping, and must not outlive it."""
        if self._deferral:
            self._deferral.cancel()

    async def _send(self, page: Page) -> None:
        if not self._answered:
            await self.interaction.response.send_message(ephemeral=True, **page.to_send())
        elif self._thinking:
            await self.interaction.edit_original_response(**page.to_edit())
        else:
            await self.interaction.followup.send(ephemeral=True, **page.to_send())
        self._thinking = False

    async def _edit(self, page: Page) -> None:
        message = self.interaction.message
        assert message
        edit = page.to_edit(keep_picture=self._uploads.has_picture(message, page))
        with self._uploads.editing(message, page):
            if self._answered:
                await self.interaction.edit_original_response(**edit)
            else:
                await self.interaction.response.edit_message(**edit)

    async def _deliver(self, answer: Callable[[Page], Awaitable[None]], page: Page | str) -> bool:
        shown = Page(page) if isinstance(page, str) else page
        kept = answer == self._edit and self._uploads.has_picture(self.interaction.message, shown)
        if kept or not shown.weight:
            return await self._answer(lambda: answer(shown))
        # A first answer counts only once its files have arrived.
        if self._uploads.slow or sum(map(len, shown.files.values())) > SLOWEST_UPLOAD:
            await self._answer(self._defer)

        async def upload() -> None:
            if not (self._answered or self._in_doubt):
                with suppress(TimeoutError), self._uploads.timing():
                    async with asyncio.timeout_at(self.defer_at):
                        await self._uploads.send(self.interaction.channel_id, answer, shown)
                    return
                await self._defer_instead()
            with self._uploads.timing():
                await self._uploads.send(self.interaction.channel_id, answer, shown)

        return await self._answer(upload, ANSWER_PATIENCE + shown.weight / SLOWEST_UPLOAD)

    async def _defer_instead(self) -> None:
        """Of an answer that was given up. Being told "already answered" means that it arrived."""
        try:
            await self._defer()
        except UNREACHABLE as error:
            self._in_doubt = getattr(error, "code", None) != ALREADY_ANSWERED
            raise

    async def _answer(
        self, answer: Callable[[], Awaitable[None]], patience: float = ANSWER_PATIENCE
    ) -> bool:
        """discord.py tries again after a 429 or a 5xx, but not after a reset or a hang."""
        self.referee.priority.leave(self)
        async with self._turn:
            for _attempt in range(ANSWER_TRIES):
                try:
                    async with asyncio.timeout(patience):
                        await answer()
                    return True
                except UNREACHABLE as error:
                    trouble = describe(error)
                    if isinstance(error, discord.HTTPException):
                        if error.code != ALREADY_ANSWERED:
                            break
                        self._arrived = True
                        # Unless an earlier answer is in doubt, what arrived was a try at this one.
                        if not self._in_doubt:
                            return True
            self._in_doubt = True
            log.warning("Table %d: an answer was lost: %s", self.table_id, trouble)
            return False


@asynccontextmanager
async def answering(interaction: discord.Interaction, referee: Referee) -> AsyncIterator[Call]:
    """Run a handler. If it is slow the answer is deferred, and if it raises the caller is told."""
    call = Call(interaction, referee)
    timer = asyncio.get_running_loop().call_at(call.defer_at, call.defer)
    referee.priority.join(call)
    try:
        try:
            await _follow_name(call)
            await _follow_language(call)
            yield call
        except Refusal as refusal:
            await call.send(await _explanation(call, refusal))
    except Exception as error:
        await call.send(_apology(call, error))
    finally:
        timer.cancel()
        call.end()
        referee.priority.leave(call)


async def _follow_name(call: Call) -> None:
    """Without the members intent, an interaction in the server is the only news of a nickname."""
    if not call.in_dm:
        retitle = partial(table_names.retitled, new=call.name)
        # The next interaction tries again.
        with suppress(StorageError, Refusal, ValueError):
            await members.follow_name(call.referee, call.guild_id, call.user_id, call.name, retitle)


async def _follow_language(call: Call) -> None:
    """Remembered for messages sent later. Nothing is stored about a reader of English."""
    code = language_for(call.interaction.locale.value).code
    with suppress(StorageError, ValueError):
        if call.referee.reader.profile(call.user_id).discord_language != code:
            await call.referee.change_profile(call.user_id, partial(replace, discord_language=code))


def speak_to(interaction: discord.Interaction, referee: Referee) -> None:
    """The rest of this task is in the caller's language, even if their settings cannot be read."""
    switch_language(interaction.locale.value)
    with suppress(StorageError, ValueError):
        if chosen := referee.reader.profile(interaction.user.id).language:
            switch_language(chosen)


async def _explanation(call: Call, refusal: Refusal) -> Page:
    if isinstance(refusal, RefereeRefusal):
        lost = refusal.why in (Why.STALE, Why.NO_ORDERS, Why.SEAT_KEPT)
        rows = [[Button(_("My hand"), control_id("hand", call.table_id))]] if lost else []
        return Page(refusals.by_referee(refusal), rows=rows)
    if isinstance(refusal, UnavailableGame):
        return Page(words.unavailable(refusal.game))
    if isinstance(refusal, WordedRefusal):
        return Page(str(refusal))
    return Page(refusals.by_engine(refusal, await call.referee.look(call.table_id, call.user_id)))


def _apology(call: Call, error: Exception) -> str:
    reference = secrets.token_hex(4)
    where = f"Table {call.table_id}, reference {reference}"
    if isinstance(error, StorageError):
        log.error("%s: the database refused: %s", where, error)
        stored = _("I could not reach my database, but what you did is stored.")
        lost = _("I could not reach my database, so that was not stored. Try again.")
    elif isinstance(error, UNREACHABLE):
        log.warning("%s: Discord refused: %s", where, describe(error))
        stored = _("Discord did not let me do that, but what you did is stored.")
        lost = _("Discord did not let me do that, so that was not stored. Try again.")
    else:
        log.error("%s: an unexpected error", where, exc_info=error)
        stored = _("Something went wrong on my side, but what you did is stored.")
        lost = _("Something went wrong on my side, so that was not stored. Try again.")
    return sentences(
        stored if call.stored else lost,
        _("Whoever runs the bot can look up reference `{reference}`.").format(reference=reference),
    )

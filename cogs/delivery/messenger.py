"""Reaching one person: by DM if that works, and otherwise by a mention in the channel."""

import logging
from dataclasses import replace

import discord

from cogs import discord_patches
from cogs.delivery.dm_limiter import DmLimiter, DmLimitReached
from cogs.delivery.outbox_worker import RetryLater
from cogs.language.translation import N_, _
from cogs.messages import sender
from cogs.messages.page import Button, Page
from cogs.table import words
from cogs.table.pages.board import hand_button
from referee import timing
from referee.delivery.panels import alive, panel_key
from referee.referee import Referee
from storage.models import Pace, Profile, Table
from storage.outbox import Job, JobKind
from storage.posts import Post

log = logging.getLogger(__name__)

# Refused DMs count toward a ban, so one is tried again only after this long.
TRY_DM_AGAIN = timing.DAY
CANNOT_DM = (50007, 50278)
# The second is what a channel gives that was opened by another Discord application.
NOT_OUR_CHANNEL = (sender.UNKNOWN_CHANNEL, 50001)
DMS_CLOSED = N_(
    "I can't send you DMs, so I will mention you here on your turn. **My hand** has the whole game."
)


class Messenger:
    """There is one, since Discord limits how fast the whole bot opens DMs."""

    def __init__(self, referee: Referee, to_discord: sender.Sender) -> None:
        self.referee, self.reader, self.outbox = referee, referee.reader, referee.outbox
        self.sender, self._dm_limiter = to_discord, DmLimiter()

    async def whisper(self, job: Job, table: Table, profile: Profile, text: str) -> None:
        """A silent DM, for news that can go unsent."""
        now = self.referee.now()
        if takes_dms(table, profile, now) and not alive(self.panel_of(table, profile), now):
            keep_quiet(table, profile, now)
            await self.dm(job, profile, Page(f"{words.heading(table)}\n{text}"), silent=True)

    def panel_of(self, table: Table, profile: Profile) -> Post | None:
        if table.terms.pace is not Pace.LIVE:
            return None
        return self.outbox.post(table.id, panel_key(profile.user_id))

    async def tell(
        self,
        job: Job,
        table: Table,
        profile: Profile,
        news: str,
        buttons: list[Button],
        in_public: str = "",
    ) -> None:
        """A line that notifies, by whichever way this person's turns reach them."""
        now = self.referee.now()
        keep_quiet(table, profile, now)
        panel = self.panel_of(table, profile)
        in_channel = table.terms.pace is Pace.LIVE and (panel is None or alive(panel, now))
        if takes_dms(table, profile, now) and (table.channel_gone or not in_channel):
            page = Page(f"{words.heading(table)} · {news}", rows=[buttons])
            try:
                if await self.dm(job, profile, page, silent=False):
                    return
            except DmLimitReached:
                if table.channel_gone:
                    raise
        refused = profile.dm_refused_at is not None
        await self.mention(job, table, profile, in_public or news, refused, buttons)

    async def dm(
        self, job: Job, profile: Profile, page: Page, *, silent: bool
    ) -> discord.Message | None:
        """None if Discord refuses it, which `profile` then records. May raise `DmLimitReached`."""
        opened_before = profile.dm_channel_id is not None
        try:
            channel_id = profile.dm_channel_id or await self._open_dms(job, profile)
            sent = await self.sender.send(channel_id, page, job.nonce, silent=silent)
        except discord.HTTPException as error:
            if error.code == sender.OPENING_DMS_TOO_FAST:
                raise self._too_fast() from None
            if error.code in NOT_OUR_CHANNEL and opened_before:
                await self._remember(job, profile, dm_channel_id=None)
                return await self.dm(job, profile, page, silent=silent)
            if error.code == sender.UNKNOWN_MESSAGE or error.status not in (400, 403, 404):
                raise
            if error.code not in CANNOT_DM:
                log.error("Table %d: a DM was refused (%s)", job.table_id, error)
            # A fault of this one message says nothing of the person's DMs.
            if error.code not in (*sender.BLOCKED, sender.MALFORMED):
                await self._remember(job, profile, dm_refused_at=self.referee.now())
                await self.outbox.follow_up(job, JobKind.MEMBER_CHECK, self.referee.now())
            return None
        if profile.dm_refused_at is not None:
            await self._remember(job, profile, dm_refused_at=None)
        return sent

    async def _open_dms(self, job: Job, profile: Profile) -> int:
        if not self._dm_limiter.take_turn():
            raise DmLimitReached(self.referee.now() + self._dm_limiter.next_wait())
        try:
            opened = await self.sender.request(
                lambda: discord_patches.open_dm(self.sender.client, profile.user_id)
            )
        except discord.RateLimited:
            raise self._too_fast() from None
        await self._remember(job, profile, dm_channel_id=opened)
        return opened

    def _too_fast(self) -> DmLimitReached:
        log.warning("Discord says that DMs are opened too fast; newcomers get mentions for a while")
        self._dm_limiter.pause()
        return DmLimitReached(self.referee.now() + self._dm_limiter.next_wait())

    async def _remember(self, job: Job, profile: Profile, **facts: object) -> None:
        for name, value in facts.items():
            setattr(profile, name, value)
        await self.outbox.note_in_profile(job, **facts)

    def table_and_profile(self, job: Job) -> tuple[Table | None, Profile]:
        return self.reader.table(job.table_id), self.reader.profile(job.user_id or 0)

    async def mention(
        self,
        job: Job,
        table: Table,
        profile: Profile,
        news: str,
        dms_closed: bool = False,
        buttons: list[Button] | None = None,
    ) -> discord.Message | None:
        """With no news, it is sent only to say, once at this table, that DMs are closed."""
        told = f"dms:{profile.user_id}"
        explain = dms_closed and table.open and not profile.mention_instead
        explain = explain and not self.outbox.post(table.id, told)
        if table.channel_gone or not (news or explain):
            return None
        lines = [f"<@{profile.user_id}> {words.heading(table)} · {news}".removesuffix(" · ")]
        rows = [buttons or [hand_button(table)]] if table.open else []
        page = Page("\n".join(lines + [_(DMS_CLOSED)] * explain), rows=rows)
        nonce = f"{job.nonce}m"
        try:
            sent = await self.sender.send(table.channel_id, page, nonce, mentions=[profile.user_id])
        except discord.HTTPException as error:
            # Shut out of the channel, the bot can still reach a player who takes DMs.
            seated = table.seat_of(profile.user_id) is not None
            if (
                sender.is_refusal(error)
                and seated
                and takes_dms(table, profile, self.referee.now())
            ):
                page = Page(f"{words.heading(table)} · {news}", rows=rows)
                if dm := await self.dm(replace(job, nonce=nonce), profile, page, silent=False):
                    return dm
            raise
        if explain:
            post = Post(table.id, told, table.channel_id, sent.id, self.referee.now())
            await self.outbox.note_post(job, post)
        return sent


def keep_quiet(table: Table, profile: Profile, now: float) -> None:
    if until := timing.quiet_until(profile.rest, table.terms.pace, now):
        raise RetryLater(until + 1)


def takes_dms(table: Table, profile: Profile, now: float) -> bool:
    refused = profile.dm_refused_at is not None and now - profile.dm_refused_at < TRY_DM_AGAIN
    return table.channel_gone or not (refused or profile.mention_instead)

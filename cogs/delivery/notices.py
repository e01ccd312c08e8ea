"""What goes to one person: by DM, by a mention in the channel, or into their live panel."""

import logging
from dataclasses import replace

import discord
from discord import ButtonStyle

from cogs import discord_patches
from cogs.delivery import panels
from cogs.delivery.dm_limiter import DmLimiter, DmLimitReached
from cogs.delivery.outbox_worker import OutboxWorker, RetryLater, draw
from cogs.language.text import sentences
from cogs.language.translation import N_, _
from cogs.messages import sender
from cogs.messages.page import Button, Page, control_id
from cogs.table import words
from cogs.table.base_cog import BaseCog
from cogs.table.pages.board import agree_button, hand_button
from cogs.table.pages.panel import panel_page
from referee import timing
from referee.admin import members
from referee.delivery.panels import alive, follow_key, panel_key
from referee.referee import Referee
from referee.tables import votes
from referee.tables.after_change import BOARD_GRACE, computer_to_move
from referee.tables.notes import Note, NoteKind
from storage import models
from storage.models import Cause, Pace, Phase, Profile, Seat, Table
from storage.outbox import Job, JobKind, key_of
from storage.posts import Post

log = logging.getLogger(__name__)

NUDGE_AFTER = 30.0
# Refused DMs count toward a ban, so one is tried again only after this long.
TRY_DM_AGAIN = timing.DAY
CANNOT_DM = (50007, 50278)
# The second is what a channel gives that was opened by another Discord application.
NOT_OUR_CHANNEL = (sender.UNKNOWN_CHANNEL, 50001)
DMS_CLOSED = N_(
    "I can't send you DMs, so I will mention you here on your turn. **My hand** has the whole game."
)


class NoticeDelivery(BaseCog):
    def __init__(self, referee: Referee, worker: OutboxWorker) -> None:
        super().__init__(referee)
        self.sender, self.outbox = worker.sender, referee.outbox
        self._dm_limiter = DmLimiter()
        worker.runners |= {
            JobKind.NOTICE: self._notice,
            JobKind.LATE_HAND: self._late_hand,
            JobKind.NUDGE: self._nudge,
            JobKind.REMINDER: self._reminder,
            JobKind.WORD: self._word,
            JobKind.CANVASS: self._canvass,
            JobKind.WITHDRAWAL: self._withdrawal,
            JobKind.PANEL: self._panel,
            JobKind.FOLLOW: self._follow,
            JobKind.INVITATION: self._invitation,
            JobKind.MEMBER_CHECK: self._member_check,
        }

    async def _notice(self, job: Job) -> Post | None:
        """A turn, a new hand or the end of the game, as things stand now."""
        look = await self.referee.look(job.table_id, job.user_id)
        if look.seat is None or look.profile is None:
            return None
        # Queued again since it was read: this nonce may be that of an earlier turn's message.
        if self.outbox.nonce_of(job.table_id, job.key) != job.nonce:
            return None
        table, profile, seat = look.table, look.profile, look.table.seats[look.seat]
        called = table.awaits(profile.user_id) and not seat.overdue
        if not (called or job.facts["dealt"] or not table.open):
            return None
        # Computers that choose at the same time are quick, and the notice should say they have.
        if called and _computers_still_choosing(table, seat, look.now):
            raise RetryLater(look.now + 1)
        last = self.outbox.post(table.id, _notice_key(profile))
        if called and last and last.showing == str(seat.decision):
            return None
        panel = self._panel_of(table, profile)
        live = panel and alive(panel, look.now) and not table.channel_gone
        if panel and live and await panels.refresh(self.referee, self.sender, look, panel):
            if called and not job.facts["own"]:
                # An edit notifies nobody, so a panel that stays unanswered brings a mention.
                at = look.now + NUDGE_AFTER
                await self.outbox.follow_up(job, JobKind.NUDGE, at, decision=seat.decision)
            return None
        keep_quiet(table, profile, look.now)
        # Someone's own press has shown them a new hand or the result, so those need no ping.
        loud = (called or not table.open) and not job.facts.get("seen")
        in_channel = table.terms.pace is Pace.LIVE and panel is None and not table.channel_gone
        sent = None
        if _takes_dms(table, profile, look.now) and (job.facts["dealt"] or not in_channel):
            page = await draw(self.referee, panel_page, look)
            try:
                sent = await self._dm(job, profile, page, silent=in_channel or not loud)
            except DmLimitReached as shut:
                if table.channel_gone or not loud:
                    raise
                await self.outbox.follow_up(job, JobKind.LATE_HAND, shut.until)
        refused = sent is None and profile.dm_refused_at is not None
        if sent is None or in_channel:
            news = _your_turn(seat) if called else _("the game is over.")
            sent = await self._mention(job, table, profile, news if loud else "", refused)
        if called and not sent and table.channel_gone and look.now < job.expires_at:
            raise RetryLater(look.now + timing.HOUR)
        return self._note_notice(job, seat, profile, sent) if sent and called else None

    async def _late_hand(self, job: Job) -> None:
        """The DM of a notice that went as a mention, since no channel could be opened in time."""
        look = await self.referee.look(job.table_id, job.user_id)
        table, profile = look.table, look.profile
        if look.seat is None or profile is None or not _takes_dms(table, profile, look.now):
            return
        # A notice may have gone by DM since, or be about to.
        last = self.outbox.post(table.id, _notice_key(profile))
        owed = self.outbox.facts_of(table.id, key_of(JobKind.NOTICE, profile.user_id))
        if (owed and not owed["own"]) or (last and last.channel_id == profile.dm_channel_id):
            return
        keep_quiet(table, profile, look.now)
        await self._dm(job, profile, await draw(self.referee, panel_page, look), silent=True)

    def _note_notice(self, job: Job, seat: Seat, profile: Profile, sent: discord.Message) -> Post:
        """So that it is not sent twice, and an undo can withdraw it."""
        where = job.table_id, _notice_key(profile), sent.channel.id, sent.id
        return Post(*where, self.referee.now(), str(seat.decision))

    async def _nudge(self, job: Job) -> Post | None:
        if found := self._still_awaited(job):
            table, seat, profile = found
            if sent := await self._mention(job, table, profile, _your_turn(seat)):
                return self._note_notice(job, seat, profile, sent)
        return None

    async def _reminder(self, job: Job) -> None:
        if not (found := self._still_awaited(job)):
            return
        table, seat, profile = found
        if profile.reminders and seat.clock:
            news = "⏰ " + _("your move is due {when}. After that a stand-in makes it.").format(
                when=words.moment(seat.clock.deadline)
            )
            await self.tell(job, table, profile, news, [hand_button(table)])

    async def _word(self, job: Job) -> None:
        """What an order or a stand-in played. The seat's log has it too, so it can go unsent."""
        table, profile = self._table_and_profile(job)
        note = models.load(Note, job.facts["note"])
        unseated = note.what is NoteKind.REPLACED
        if table is None or (table.seat_of(profile.user_id) is None and not unseated):
            return
        text = words.note(table, note)
        now = self.referee.now()
        # It may have waited out quiet hours, in which they took the seat back.
        kept = any(seat.kept and seat.user_id == profile.user_id for seat in table.seats)
        if note.what is NoteKind.SEAT_KEPT and table.open and kept:
            back = Button(
                _("Take my seat back"), control_id("return", table.id), ButtonStyle.success
            )
            public = _("your time ran out twice, so the computer keeps your seat for you.")
            if table.paused is Cause.DESERTED and table.expires_at:
                when = words.moment(table.expires_at)
                warning = _("The game waits, and closes {when}.").format(when=when)
                text, public = sentences(text, warning), sentences(public, warning)
            await self.tell(job, table, profile, text, [back], public)
        elif _takes_dms(table, profile, now) and not alive(self._panel_of(table, profile), now):
            keep_quiet(table, profile, now)
            page = Page(f"{words.heading(table)}\n{text}")
            await self._dm(job, profile, page, silent=True)

    async def _canvass(self, job: Job) -> None:
        table, profile = self._table_and_profile(job)
        if table is None or (seat := table.seat_of(profile.user_id)) is None:
            return
        if any(p.motion == votes.RESUME and seat not in p.seats for p in table.proposals):
            agree = agree_button(table, votes.RESUME)
            await self.tell(job, table, profile, _("a player proposes to resume."), [agree])

    async def _withdrawal(self, job: Job) -> None:
        table, profile = self._table_and_profile(job)
        post = self.outbox.post(job.table_id, _notice_key(profile))
        if table and post and post.showing == str(job.facts["decision"]):
            news = _("not your turn after all: a move was taken back.")
            page = Page(f"{words.heading(table)} · {news}")
            try:
                await self.sender.edit(post.channel_id, post.message_id, page)
            except discord.HTTPException as error:
                if error.status not in (400, 403, 404):
                    raise

    async def _panel(self, job: Job) -> None:
        key = panel_key(job.user_id or 0)
        panel = self.outbox.post(job.table_id, key)
        if panel and alive(panel, self.referee.now()):
            look = await self.referee.look(job.table_id, job.user_id)
            if look.seat is not None:
                await panels.refresh(self.referee, self.sender, look, panel)

    async def _follow(self, job: Job) -> None:
        """The panel whose press set computers off shows where their moves have led."""
        panel = self.outbox.post(job.table_id, follow_key(job.user_id or 0))
        if panel is None:
            return
        look = await self.referee.look(job.table_id, job.user_id)
        if look.seat is None or look.table.watcher == look.seat:
            return
        shown = alive(panel, look.now)
        shown = shown and await panels.refresh(self.referee, self.sender, look, panel, once=True)
        await self.referee.panels.followed(look, panel, shown=shown)

    async def _invitation(self, job: Job) -> None:
        """Only ever a mention: nobody gets a DM because someone else named them."""
        table, profile = self._table_and_profile(job)
        if table and table.phase is Phase.LOBBY and table.seat_of(profile.user_id) is None:
            keep_quiet(table, profile, self.referee.now())
            join = Button(_("Join"), control_id("join", table.id), ButtonStyle.success)
            await self._mention(job, table, profile, _("you are invited."), buttons=[join])

    async def _member_check(self, job: Job) -> None:
        table, profile = self._table_and_profile(job)
        if table is None or not table.open or table.private:
            return
        try:
            await self.sender.request(
                lambda: discord_patches.check_member(
                    self.sender.client, table.guild_id, profile.user_id
                )
            )
        except (discord.NotFound, discord.Forbidden) as error:
            if error.code == sender.UNKNOWN_MEMBER:
                await members.depart(self.referee, table.guild_id, profile.user_id)

    def _still_awaited(self, job: Job) -> tuple[Table, Seat, Profile] | None:
        table, profile = self._table_and_profile(job)
        if table and table.awaits(profile.user_id):
            seat = next(seat for seat in table.seats if seat.user_id == profile.user_id)
            if seat.decision == job.facts["decision"] and not seat.overdue:
                return table, seat, profile
        return None

    def _panel_of(self, table: Table, profile: Profile) -> Post | None:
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
        panel = self._panel_of(table, profile)
        in_channel = table.terms.pace is Pace.LIVE and (panel is None or alive(panel, now))
        if _takes_dms(table, profile, now) and (table.channel_gone or not in_channel):
            page = Page(f"{words.heading(table)} · {news}", rows=[buttons])
            try:
                if await self._dm(job, profile, page, silent=False):
                    return
            except DmLimitReached:
                if table.channel_gone:
                    raise
        refused = profile.dm_refused_at is not None
        await self._mention(job, table, profile, in_public or news, refused, buttons)

    async def _dm(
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
                return await self._dm(job, profile, page, silent=silent)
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

    def _table_and_profile(self, job: Job) -> tuple[Table | None, Profile]:
        return self.reader.table(job.table_id), self.reader.profile(job.user_id or 0)

    async def _mention(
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
                and _takes_dms(table, profile, self.referee.now())
            ):
                page = Page(f"{words.heading(table)} · {news}", rows=rows)
                if dm := await self._dm(replace(job, nonce=nonce), profile, page, silent=False):
                    return dm
            raise
        if explain:
            post = Post(table.id, told, table.channel_id, sent.id, self.referee.now())
            await self.outbox.note_post(job, post)
        return sent


def _computers_still_choosing(table: Table, seat: Seat, now: float) -> bool:
    just_called = 0 <= now - (seat.waiting_since or 0) < BOARD_GRACE
    return just_called and computer_to_move(table) is not None


def _notice_key(profile: Profile) -> str:
    return f"notice:{profile.user_id}"


def keep_quiet(table: Table, profile: Profile, now: float) -> None:
    if until := timing.quiet_until(profile.rest, table.terms.pace, now):
        raise RetryLater(until + 1)


def _takes_dms(table: Table, profile: Profile, now: float) -> bool:
    refused = profile.dm_refused_at is not None and now - profile.dm_refused_at < TRY_DM_AGAIN
    return table.channel_gone or not (refused or profile.mention_instead)


def _your_turn(seat: Seat) -> str:
    if seat.clock is None:
        return _("it is your turn.")
    # Translators: this follows a table's name, and {when} reads like "in 3 days".
    return _("it is your turn, due {when}.").format(when=words.moment(seat.clock.deadline))

"""What goes to one person: by DM, by a mention in the channel, or into their live panel."""

import discord
from discord import ButtonStyle

from cogs.delivery import panels
from cogs.delivery.dm_limiter import DmLimitReached
from cogs.delivery.membership import AT_ENDS, AT_TURNS, Membership
from cogs.delivery.messenger import Messenger, keep_quiet, takes_dms
from cogs.delivery.outbox_worker import OutboxWorker, RetryLater, draw
from cogs.language.text import sentences
from cogs.language.translation import _, in_language
from cogs.messages.page import Button, Page, control_id
from cogs.table import words
from cogs.table.base_cog import BaseCog
from cogs.table.pages.board import hand_button
from cogs.table.pages.panel import panel_page
from referee import timing
from referee.admin import members
from referee.delivery.panels import alive, follow_key, panel_key
from referee.referee import Referee
from referee.tables.after_change import BOARD_GRACE, computer_to_move
from referee.tables.notes import Note, NoteKind
from storage import models
from storage.models import Cause, Pace, Phase, Profile, Seat, Table
from storage.outbox import Job, JobKind, key_of
from storage.posts import Post

NUDGE_AFTER = 30.0


class NoticeDelivery(BaseCog):
    def __init__(self, referee: Referee, worker: OutboxWorker) -> None:
        super().__init__(referee)
        self.sender, self.outbox = worker.sender, referee.outbox
        self.messenger = Messenger(referee, worker.sender)
        self._members = Membership(self.sender, AT_TURNS, referee.now)
        referee.find_gone = Membership(self.sender, AT_ENDS, referee.now).gone
        worker.runners |= {
            JobKind.NOTICE: self._notice,
            JobKind.LATE_HAND: self._late_hand,
            JobKind.NUDGE: self._nudge,
            JobKind.REMINDER: self._reminder,
            JobKind.PLAYERS_NUDGE: self._players_nudge,
            JobKind.WORD: self._word,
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
        if called and await self._members.gone(table.guild_id, [profile.user_id]):
            await members.depart(self.referee, table.guild_id, profile.user_id)
            return None
        panel = self.messenger.panel_of(table, profile)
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
        if takes_dms(table, profile, look.now) and (job.facts["dealt"] or not in_channel):
            page = await draw(self.referee, panel_page, look)
            try:
                sent = await self.messenger.dm(job, profile, page, silent=in_channel or not loud)
            except DmLimitReached as shut:
                if table.channel_gone or not loud:
                    raise
                await self.outbox.follow_up(job, JobKind.LATE_HAND, shut.until)
        refused = sent is None and profile.dm_refused_at is not None
        if sent is None or in_channel:
            news = _your_turn(seat) if called else _("the game is over.")
            sent = await self.messenger.mention(job, table, profile, news if loud else "", refused)
        if called and not sent and table.channel_gone and look.now < job.expires_at:
            raise RetryLater(look.now + timing.HOUR)
        return self._note_notice(job, seat, profile, sent) if sent and called else None

    async def _late_hand(self, job: Job) -> None:
        """The DM of a notice that went as a mention, since no channel could be opened in time."""
        look = await self.referee.look(job.table_id, job.user_id)
        table, profile = look.table, look.profile
        if look.seat is None or profile is None or not takes_dms(table, profile, look.now):
            return
        # A notice may have gone by DM since, or be about to.
        last = self.outbox.post(table.id, _notice_key(profile))
        owed = self.outbox.facts_of(table.id, key_of(JobKind.NOTICE, profile.user_id))
        if (owed and not owed["own"]) or (last and last.channel_id == profile.dm_channel_id):
            return
        keep_quiet(table, profile, look.now)
        await self.messenger.dm(
            job, profile, await draw(self.referee, panel_page, look), silent=True
        )

    def _note_notice(self, job: Job, seat: Seat, profile: Profile, sent: discord.Message) -> Post:
        """So that it is not sent twice, and an undo can withdraw it."""
        where = job.table_id, _notice_key(profile), sent.channel.id, sent.id
        return Post(*where, self.referee.now(), str(seat.decision))

    async def _nudge(self, job: Job) -> Post | None:
        if found := self._still_awaited(job):
            table, seat, profile = found
            if sent := await self.messenger.mention(job, table, profile, _your_turn(seat)):
                return self._note_notice(job, seat, profile, sent)
        return None

    async def _reminder(self, job: Job) -> None:
        if not (found := self._still_awaited(job)):
            return
        table, seat, profile = found
        if seat.clock:
            news = _("your move is due {when}. After that a stand-in makes it.").format(
                when=words.moment(seat.clock.deadline)
            )
        else:
            news = _("the table has been waiting for your move for a week or more.")
        if profile.reminders:
            await self.messenger.tell(job, table, profile, f"⏰ {news}", [hand_button(table)])

    async def _players_nudge(self, job: Job) -> None:
        if (found := self._still_awaited(job)) and found[2].reminders:
            table, _seat, profile = found
            news = _("{who} is waiting for your move.").format(
                who=words.stay_name(table, job.facts["by"])
            )
            await self.messenger.tell(job, table, profile, f"👋 {news}", [hand_button(table)])

    async def _word(self, job: Job) -> None:
        """What an order or a stand-in played. The seat's log has it too, so it can go unsent."""
        table, profile = self.messenger.table_and_profile(job)
        note = models.load(Note, job.facts["note"])
        unseated = note.what is NoteKind.REPLACED
        if table is None or (table.seat_of(profile.user_id) is None and not unseated):
            return
        text = words.note(table, note)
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
            await self.messenger.tell(job, table, profile, text, [back], public)
        else:
            await self.messenger.whisper(job, table, profile, text)

    async def _withdrawal(self, job: Job) -> None:
        table, profile = self.messenger.table_and_profile(job)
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
        table, profile = self.messenger.table_and_profile(job)
        if (
            not table
            or table.phase is not Phase.LOBBY
            or table.seat_of(profile.user_id) is not None
        ):
            return
        # Once, however often the owner takes them off the list and puts them back.
        told, now, guests = f"invited:{profile.user_id}", self.referee.now(), table.terms.invited
        if (profile.user_id in guests or not guests) and not self.outbox.post(table.id, told):
            keep_quiet(table, profile, now)
            # A guest may never have used the bot, and so have no language that it knows.
            with in_language(profile.reads or self.reader.language_at(table.id)):
                join = [Button(_("Join"), control_id("join", table.id), ButtonStyle.success)]
                news = _("you are invited.")
                await self.messenger.mention(job, table, profile, news, buttons=join)
            await self.outbox.note_post(job, Post(table.id, told, 0, 0, now))

    async def _member_check(self, job: Job) -> None:
        table, profile = self.messenger.table_and_profile(job)
        if table is None or not table.open or table.private:
            return
        if await self._members.has_left(table.guild_id, profile.user_id):
            await members.depart(self.referee, table.guild_id, profile.user_id)

    def _still_awaited(self, job: Job) -> tuple[Table, Seat, Profile] | None:
        table, profile = self.messenger.table_and_profile(job)
        if table and table.awaits(profile.user_id):
            seat = next(seat for seat in table.seats if seat.user_id == profile.user_id)
            if seat.decision == job.facts["decision"] and not seat.overdue:
                return table, seat, profile
        return None


def _computers_still_choosing(table: Table, seat: Seat, now: float) -> bool:
    just_called = 0 <= now - (seat.waiting_since or 0) < BOARD_GRACE
    return just_called and computer_to_move(table) is not None


def _notice_key(profile: Profile) -> str:
    return f"notice:{profile.user_id}"


def _your_turn(seat: Seat) -> str:
    if seat.clock is None:
        return _("it is your turn.")
    # Translators: this follows a table's name, and {when} reads like "in 3 days".
    return _("it is your turn, due {when}.").format(when=words.moment(seat.clock.deadline))

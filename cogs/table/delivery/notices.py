"""What goes to one person: by DM, by a mention in the channel, or into their live panel."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import TYPE_CHECKING

import discord
from discord import ButtonStyle

from cogs.table import words
from cogs.table.base import CroupierCog
from cogs.table.delivery import line, panels
from cogs.table.delivery.courier import NotYet, Receipt, draw
from cogs.table.delivery.doors import Doors, DoorShut
from cogs.table.page import Button, Page, control_id
from cogs.table.pages.board import agree_button, hand_button
from cogs.table.pages.panel import panel_page
from referee import clocks, motions, seats
from referee.errands import Kind, key_of
from referee.notes import Happening, Note
from storage import errands, models, posts, preferences, tables, traces
from storage.errands import Errand
from storage.lookups import lookup, receipt
from storage.models import Cause, Pace, Person, Phase, Seat, Table
from storage.posts import Post

if TYPE_CHECKING:
    from cogs.client import Croupier

log = logging.getLogger(__name__)

NUDGE_AFTER = 30.0
# Refused DMs count toward a ban, so one is tried again only after this long.
TRY_DM_AGAIN = clocks.DAY
CANNOT_DM = (50007, 50278)
# The second is what a channel gives that was opened by another Discord application.
NOT_OUR_CHANNEL = (line.UNKNOWN_CHANNEL, 50001)
DMS_CLOSED = (
    "I can't send you DMs, so I will mention you here on your turn. **My hand** has the whole game."
)


class NoticeDelivery(CroupierCog):
    def __init__(self, bot: "Croupier") -> None:
        super().__init__(bot)
        self.line = bot.courier.line
        self._doors = Doors()
        bot.courier.runners |= {
            Kind.NOTICE: self._notice,
            Kind.LATE_HAND: self._late_hand,
            Kind.NUDGE: self._nudge,
            Kind.REMINDER: self._reminder,
            Kind.WORD: self._word,
            Kind.CANVASS: self._canvass,
            Kind.WITHDRAWAL: self._withdrawal,
            Kind.PANEL: self._panel,
            Kind.INVITATION: self._invitation,
            Kind.MEMBER_CHECK: self._member_check,
        }

    async def _notice(self, errand: Errand) -> Receipt | None:
        """A turn, a new hand or the end of the game, as things stand now."""
        look = await self.referee.look(errand.table_id, errand.user_id)
        if look.seat is None or look.person is None:
            return None
        # Filed again since it was read: this nonce may be that of an earlier turn's message.
        if await self.database.read(errands.nonce_of, errand.table_id, errand.key) != errand.nonce:
            return None
        table, person, seat = look.table, look.person, look.table.seats[look.seat]
        called = table.awaits(person.user_id) and not seat.overdue
        if not (called or errand.facts["dealt"] or not table.open):
            return None
        last = await self.database.read(posts.get, table.id, _notice_key(person))
        if called and last and last.showing == str(seat.decision):
            return None
        panel = await self._panel_of(table, person)
        alive = panel and panels.alive(panel, look.now) and not table.channel_gone
        if panel and alive and await panels.refresh(self.referee, self.line, look, panel):
            if called and not errand.facts["own"]:
                # An edit notifies nobody, so a panel that stays unanswered brings a mention.
                at = look.now + NUDGE_AFTER
                await self._follow_up(errand, Kind.NUDGE, at, decision=seat.decision)
            return None
        keep_quiet(table, person, look.now)
        # Someone's own press has shown them a new hand or the result, so those need no ping.
        loud = (called or not table.open) and not errand.facts.get("seen")
        in_channel = table.terms.pace is Pace.LIVE and panel is None and not table.channel_gone
        sent = None
        if _takes_dms(table, person, look.now) and (errand.facts["dealt"] or not in_channel):
            page = await draw(self.referee, panel_page, look)
            try:
                sent = await self._dm(errand, person, page, silent=in_channel or not loud)
            except DoorShut as shut:
                if table.channel_gone or not loud:
                    raise
                await self._follow_up(errand, Kind.LATE_HAND, shut.until)
        refused = sent is None and person.dm_refused_at is not None
        if sent is None or in_channel:
            news = f"it is your turn{_until(seat)}." if called else "the game is over."
            sent = await self._mention(errand, table, person, news if loud else "", refused)
        if called and not sent and table.channel_gone and look.now < errand.expires_at:
            raise NotYet(look.now + clocks.HOUR)
        return self._note_notice(errand, seat, person, sent) if sent and called else None

    async def _late_hand(self, errand: Errand) -> None:
        """The DM of a notice that went as a mention, since no channel could be opened in time."""
        look = await self.referee.look(errand.table_id, errand.user_id)
        table, person = look.table, look.person
        if look.seat is None or person is None or not _takes_dms(table, person, look.now):
            return
        # A notice may have gone by DM since, or be about to.
        last = await self.database.read(posts.get, table.id, _notice_key(person))
        owed = await self.database.read(
            errands.facts_of, table.id, key_of(Kind.NOTICE, person.user_id)
        )
        if (owed and not owed["own"]) or (last and last.channel_id == person.dm_channel_id):
            return
        keep_quiet(table, person, look.now)
        await self._dm(errand, person, await draw(self.referee, panel_page, look), silent=True)

    def _note_notice(
        self, errand: Errand, seat: Seat, person: Person, sent: discord.Message
    ) -> Receipt:
        """So that it is not sent twice, and an undo can withdraw it."""
        where = errand.table_id, _notice_key(person), sent.channel.id, sent.id
        post = Post(*where, self.referee.now(), str(seat.decision))
        return partial(_if_still_known, errand=errand, write=partial(posts.save, post=post))

    async def _nudge(self, errand: Errand) -> Receipt | None:
        if found := await self._still_awaited(errand):
            table, seat, person = found
            if sent := await self._mention(
                errand, table, person, f"it is your turn{_until(seat)}."
            ):
                return self._note_notice(errand, seat, person, sent)
        return None

    async def _reminder(self, errand: Errand) -> None:
        if (found := await self._still_awaited(errand)) and found[2].reminders and found[1].clock:
            table, seat, person = found
            news = f"⏰ your move is due{_until(seat, '')}. After that a stand-in makes it."
            await self._tell(errand, table, person, news, [hand_button(table)])

    async def _word(self, errand: Errand) -> None:
        """What an order or a stand-in played. The seat's log has it too, so it can go unsent."""
        table, person = await self.database.read(_table_and_person, errand)
        note = models.load(Note, errand.facts["note"])
        unseated = note.what is Happening.REPLACED
        if table is None or (table.seat_of(person.user_id) is None and not unseated):
            return
        text = words.note(table, note)
        now = self.referee.now()
        # It may have waited out quiet hours, in which they took the seat back.
        kept = any(seat.kept and seat.user_id == person.user_id for seat in table.seats)
        if note.what is Happening.SEAT_KEPT and table.open and kept:
            back = Button("Take my seat back", control_id("return", table.id), ButtonStyle.success)
            public = "your time ran out twice, so the computer keeps your seat for you."
            if table.paused is Cause.DESERTED and table.expires_at:
                warning = f" The game waits, and closes {words.moment(table.expires_at)}."
                text, public = text + warning, public + warning
            await self._tell(errand, table, person, text, [back], public)
        elif _takes_dms(table, person, now) and not panels.alive(
            await self._panel_of(table, person), now
        ):
            keep_quiet(table, person, now)
            page = Page(f"{words.heading(table)}\n{text}")
            await self._dm(errand, person, page, silent=True)

    async def _canvass(self, errand: Errand) -> None:
        table, person = await self.database.read(_table_and_person, errand)
        if table is None or (seat := table.seat_of(person.user_id)) is None:
            return
        if any(p.motion == motions.RESUME and seat not in p.seats for p in table.proposals):
            agree = agree_button(table, motions.RESUME)
            await self._tell(errand, table, person, "a player proposes to resume.", [agree])

    async def _withdrawal(self, errand: Errand) -> None:
        table, person = await self.database.read(_table_and_person, errand)
        post = await self.database.read(posts.get, errand.table_id, _notice_key(person))
        if table and post and post.showing == str(errand.facts["decision"]):
            page = Page(f"{words.heading(table)} · not your turn after all: a move was taken back.")
            try:
                await self.line.edit(post.channel_id, post.message_id, page)
            except discord.HTTPException as error:
                if error.status not in (400, 403, 404):
                    raise

    async def _panel(self, errand: Errand) -> None:
        key = panels.panel_key(errand.user_id or 0)
        panel = await self.database.read(posts.get, errand.table_id, key)
        if panel and panels.alive(panel, self.referee.now()):
            look = await self.referee.look(errand.table_id, errand.user_id)
            if look.seat is not None:
                await panels.refresh(self.referee, self.line, look, panel)

    async def _invitation(self, errand: Errand) -> None:
        """Only ever a mention: nobody gets a DM because someone else named them."""
        table, person = await self.database.read(_table_and_person, errand)
        if table and table.phase is Phase.LOBBY and table.seat_of(person.user_id) is None:
            keep_quiet(table, person, self.referee.now())
            join = Button("Join", control_id("join", table.id), ButtonStyle.success)
            await self._mention(errand, table, person, "you are invited.", buttons=[join])

    async def _member_check(self, errand: Errand) -> None:
        table, person = await self.database.read(_table_and_person, errand)
        if table is None or not table.open:
            return
        try:
            await self.line.request(
                lambda: self.bot.http.get_member(table.guild_id, person.user_id)
            )
        except (discord.NotFound, discord.Forbidden) as error:
            if error.code == line.UNKNOWN_MEMBER:
                await self.referee.change(table.id, seats.depart, person.user_id)

    async def _still_awaited(self, errand: Errand) -> tuple[Table, Seat, Person] | None:
        table, person = await self.database.read(_table_and_person, errand)
        if table and table.awaits(person.user_id):
            seat = next(seat for seat in table.seats if seat.user_id == person.user_id)
            if seat.decision == errand.facts["decision"] and not seat.overdue:
                return table, seat, person
        return None

    async def _panel_of(self, table: Table, person: Person) -> Post | None:
        if table.terms.pace is not Pace.LIVE:
            return None
        return await self.database.read(posts.get, table.id, panels.panel_key(person.user_id))

    async def _tell(
        self,
        errand: Errand,
        table: Table,
        person: Person,
        news: str,
        buttons: list[Button],
        in_public: str = "",
    ) -> None:
        """A line that notifies, by whichever way this person's turns reach them."""
        now = self.referee.now()
        keep_quiet(table, person, now)
        panel = await self._panel_of(table, person)
        in_channel = table.terms.pace is Pace.LIVE and (panel is None or panels.alive(panel, now))
        if _takes_dms(table, person, now) and (table.channel_gone or not in_channel):
            page = Page(f"{words.heading(table)} · {news}", rows=[buttons])
            try:
                if await self._dm(errand, person, page, silent=False):
                    return
            except DoorShut:
                if table.channel_gone:
                    raise
        refused = person.dm_refused_at is not None
        await self._mention(errand, table, person, in_public or news, refused, buttons)

    async def _dm(
        self, errand: Errand, person: Person, page: Page, *, silent: bool
    ) -> discord.Message | None:
        """None if Discord refuses it, and then `person` records that. May raise `DoorShut`."""
        opened_before = person.dm_channel_id is not None
        try:
            channel_id = person.dm_channel_id or await self._open_dms(errand, person)
            sent = await self.line.send(channel_id, page, errand.nonce, silent=silent)
        except discord.HTTPException as error:
            if error.code == line.OPENING_DMS_TOO_FAST:
                raise self._too_fast() from None
            if error.code in NOT_OUR_CHANNEL and opened_before:
                await self._remember(errand, person, dm_channel_id=None)
                return await self._dm(errand, person, page, silent=silent)
            if error.code == line.UNKNOWN_MESSAGE or error.status not in (400, 403, 404):
                raise
            if error.code not in CANNOT_DM:
                log.error("Table %d: a DM was refused (%s)", errand.table_id, error)
            # A fault of this one message says nothing of the person's DMs.
            if error.code not in (*line.BLOCKED, line.MALFORMED):
                await self._remember(errand, person, dm_refused_at=self.referee.now())
                await self._follow_up(errand, Kind.MEMBER_CHECK, self.referee.now())
            return None
        if person.dm_refused_at is not None:
            await self._remember(errand, person, dm_refused_at=None)
        return sent

    async def _open_dms(self, errand: Errand, person: Person) -> int:
        if not self._doors.take_turn():
            raise DoorShut(self.referee.now() + self._doors.next_wait())
        try:
            # `create_dm` would answer from a cache, which may hold the channel that has failed.
            opened = await self.line.request(
                lambda: self.bot.http.start_private_message(person.user_id)
            )
        except discord.RateLimited:
            raise self._too_fast() from None
        await self._remember(errand, person, dm_channel_id=int(opened["id"]))
        return int(opened["id"])

    def _too_fast(self) -> DoorShut:
        log.warning("Discord says that DMs are opened too fast; newcomers get mentions for a while")
        self._doors.pause()
        return DoorShut(self.referee.now() + self._doors.next_wait())

    async def _remember(self, errand: Errand, person: Person, **facts: object) -> None:
        for name, value in facts.items():
            setattr(person, name, value)
        change = partial(replace, **facts)
        await self._record(errand, lambda db: preferences.change_person(db, person.user_id, change))

    async def _follow_up(self, errand: Errand, kind: Kind, at: float, **facts: object) -> None:
        key = key_of(kind, errand.user_id)
        sequel = replace(errand, key=key, kind=kind, facts=facts, not_before=at)
        await self._record(errand, partial(errands.file, errand=sequel))

    async def _record(self, errand: Errand, write: Callable[[Connection], object]) -> None:
        """Every write that names the person: they may have deleted their data during a request."""
        await self.database.write(_if_still_known, errand, write)

    async def _mention(
        self,
        errand: Errand,
        table: Table,
        person: Person,
        news: str,
        dms_closed: bool = False,
        buttons: list[Button] | None = None,
    ) -> discord.Message | None:
        """With no news, it is sent only to say, once at this table, that DMs are closed."""
        told = f"dms:{person.user_id}"
        explain = dms_closed and table.open and not person.mention_instead
        explain = explain and not await self.database.read(posts.get, table.id, told)
        if table.channel_gone or not (news or explain):
            return None
        lines = [f"<@{person.user_id}> {words.heading(table)} · {news}".removesuffix(" · ")]
        rows = [buttons or [hand_button(table)]] if table.open else []
        page = Page("\n".join(lines + [DMS_CLOSED] * explain), rows=rows)
        nonce = f"{errand.nonce}m"
        try:
            sent = await self.line.send(table.channel_id, page, nonce, mentions=[person.user_id])
        except discord.HTTPException as error:
            # Shut out of the channel, the bot can still reach a player who takes DMs.
            seated = table.seat_of(person.user_id) is not None
            if line.is_refusal(error) and seated and _takes_dms(table, person, self.referee.now()):
                page = Page(f"{words.heading(table)} · {news}", rows=rows)
                if dm := await self._dm(replace(errand, nonce=nonce), person, page, silent=False):
                    return dm
            raise
        if explain:
            post = Post(table.id, told, table.channel_id, sent.id, self.referee.now())
            await self._record(errand, partial(posts.save, post=post))
        return sent


def _notice_key(person: Person) -> str:
    return f"notice:{person.user_id}"


@lookup
def _table_and_person(db: Connection, errand: Errand) -> tuple[Table | None, Person]:
    return tables.get(db, errand.table_id), preferences.person(db, errand.user_id or 0)


@receipt
def _if_still_known(db: Connection, errand: Errand, write: Callable[[Connection], object]) -> None:
    if traces.knows(db, errand.table_id, errand.user_id or 0):
        write(db)


def keep_quiet(table: Table, person: Person, now: float) -> None:
    if until := clocks.quiet_until(person.rest, table.terms.pace, now):
        raise NotYet(until + 1)


def _takes_dms(table: Table, person: Person, now: float) -> bool:
    refused = person.dm_refused_at is not None and now - person.dm_refused_at < TRY_DM_AGAIN
    return table.channel_gone or not (refused or person.mention_instead)


def _until(seat: Seat, lead: str = ", due") -> str:
    return f"{lead} {words.moment(seat.clock.deadline)}" if seat.clock else ""

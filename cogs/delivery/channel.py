"""What goes in a table's channel: the board, stories and announcements."""

from collections import OrderedDict, deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import discord
from discord.ext import commands

from cogs.delivery.outbox_worker import OutboxWorker, after_presses
from cogs.messages.page import Page, Sheet
from cogs.table import words
from cogs.table.base_cog import BaseCog
from cogs.table.game_cog import GameCog
from cogs.table.pages import board
from cogs.table.pages.lobby import lobby_page
from cogs.table.proposals import decline_button
from engines.events import Event
from referee.delivery.outbox import BOARD, FINAL, LOBBY
from referee.referee import Referee
from referee.tables.notes import Note, NoteKind
from referee.tables.session import JOB_LIFE
from referee.tables.visibility import Look, decoded
from referee.timing import HOUR
from storage import history, models
from storage.errors import StorageError
from storage.models import Phase
from storage.outbox import Job, JobKind, key_of
from storage.posts import Post

# Discord rations edits of older messages, and a board that has scrolled away is no use.
OLD_BOARD = HOUR
BURIED_UNDER = 10
CHANNELS_WATCHED = 20_000
# Stands for the time of a post whose successor may already have been sent.
REPLACED = 0.0


class ChannelDelivery(BaseCog):
    def __init__(
        self, referee: Referee, worker: OutboxWorker, games: Mapping[str, GameCog]
    ) -> None:
        super().__init__(referee)
        self.sender, self.outbox, self._games = worker.sender, referee.outbox, games
        # Messages since each channel's board. Losing a count only delays posting it anew.
        self._followers: OrderedDict[int, int] = OrderedDict()
        # The gateway tells of the bot's own deletion of a board before its successor is stored.
        self._retired: deque[int] = deque(maxlen=100)
        worker.runners |= {
            JobKind.BOARD: self._board,
            JobKind.LOBBY_OVER: self._lobby_over,
            JobKind.STORY: self._story,
            JobKind.ANNOUNCEMENT: self._announcement,
        }

    async def _board(self, job: Job) -> Post | None:
        async with after_presses(self.referee):
            look, page = await self.referee.show(job.table_id, None, _board_if_begun)
        table = look.table
        if table.channel_gone:
            return None
        if job.attempts and look.now - (table.ended_at or look.now) > JOB_LIFE:
            return None
        if table.phase is Phase.LOBBY:
            extras = self._games[table.game].lobby_buttons(table)
            return await self._keep(job, look, LOBBY, lobby_page(look, extras))
        if page is None:
            return None
        return await self._keep(job, look, BOARD if table.open else FINAL, page)

    async def _keep(self, job: Job, look: Look, key: str, page: Page) -> Post | None:
        """Bring a lasting message up to date: in place if that will be seen, or else anew."""
        table, showing = look.table, page.fingerprint
        post = self.outbox.post(table.id, key)
        if post and post.channel_id == table.channel_id and post.posted_at != REPLACED:
            # An edit whose answer was lost may have changed what it shows.
            if post.showing == showing and not job.attempts:
                return None
            followers = self._followers.setdefault(table.channel_id, 0)
            if abs(look.now - post.posted_at) < OLD_BOARD:
                if followers < BURIED_UNDER and await self._edited(post, page):
                    return replace(post, showing=showing)
                # Or a retry might edit this one, and leave a new one stale beneath it.
                await self.outbox.note_replaced(replace(post, posted_at=REPLACED))
        # Many readers are notified of every message in a channel, and only a new lobby is news.
        silent = key != LOBBY or post is not None
        nonce = _nonce(job.nonce, key)
        message = await self.sender.send_lasting(table.channel_id, page, nonce, silent=silent)
        self._watch(table.channel_id)
        if key == FINAL and post is None:
            post = self.outbox.post(table.id, BOARD)
        if post and post.message_id != message.id:
            self._retired.append(post.message_id)
            await self.sender.delete(post.channel_id, post.message_id)
        return Post(table.id, key, table.channel_id, message.id, look.now, showing)

    async def _edited(self, post: Post, page: Page) -> bool:
        return await self.sender.edit_if_there(post.channel_id, post.message_id, page)

    async def _lobby_over(self, job: Job) -> None:
        """The lobby stays, for its hash. A game that started without one posts it now."""
        look = await self.referee.look(job.table_id, None)
        table, page = look.table, lobby_page(look)
        post = self.outbox.post(table.id, LOBBY)
        if table.channel_gone or (post and post.channel_id != table.channel_id):
            return
        # A lobby may be on its way, with its answer lost. Its nonce finds it again.
        owed = self.outbox.nonce_of(table.id, key_of(JobKind.BOARD))
        if post and post.posted_at != REPLACED and await self._edited(post, page):
            return
        if table.started_at is not None:
            nonce = _nonce(owed, LOBBY) if owed and job.attempts < 2 else job.nonce
            message = await self.sender.send_lasting(table.channel_id, page, nonce)
            if post and post.message_id != message.id:
                await self.sender.delete(post.channel_id, post.message_id)

    async def _story(self, job: Job) -> None:
        look = await self.referee.look(job.table_id, None)
        entries = await self.reader.read(history.entries, job.table_id, None, **job.facts)
        events = [each for each in decoded(look.engine, entries) if isinstance(each, Event)]
        # An undo may have taken the story back.
        if look.table.channel_gone or not events or not events[-1].ends_story:
            return
        presenter = words.presenter_at(look)
        if story := await self.referee.executor.work(look.engine, presenter.story, events):
            sheet = Sheet(story.title, story.text, story.sections, presenter.colour)
            await self.sender.send(
                look.table.channel_id, Page(sheets=[sheet]), job.nonce, silent=True
            )

    async def _announcement(self, job: Job) -> None:
        table = self.reader.table(job.table_id)
        if table is None or table.channel_gone:
            return
        note = models.load(Note, job.facts["note"])
        buttons = []
        if note.what is NoteKind.PROPOSED:
            buttons += [board.agree_button(table, note.detail), decline_button(table, note.detail)]
        elif note.what in (NoteKind.RESIGNED, NoteKind.LEFT):
            buttons.append(board.take_button(table))
        page = Page(f"**{words.heading(table)}**\n{words.note(table, note)}", rows=[buttons])
        await self.sender.send(table.channel_id, page, job.nonce, silent=True)

    def _watch(self, channel_id: int) -> None:
        self._followers.pop(channel_id, None)
        self._followers[channel_id] = 0
        while len(self._followers) > CHANNELS_WATCHED:
            self._followers.popitem(last=False)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.channel.id in self._followers and not message.flags.ephemeral:
            self._followers[message.channel.id] += 1

    @commands.Cog.listener()
    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        if deleted.message_id not in self._retired:
            await self._miss(deleted.channel_id, {deleted.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, deleted: discord.RawBulkMessageDeleteEvent) -> None:
        await self._miss(deleted.channel_id, deleted.message_ids)

    async def _miss(self, channel_id: int, message_ids: set[int]) -> None:
        # If this is lost, the next edit finds out.
        with suppress(StorageError):
            await self.outbox.messages_deleted(channel_id, message_ids)


def _nonce(job_nonce: str, key: str) -> str:
    """The last post shares the board's, and so takes over a board whose answer was lost."""
    return job_nonce + ("l" if key == LOBBY else "b")


def _board_if_begun(look: Look) -> Page | None:
    table = look.table
    return None if table.channel_gone or table.started_at is None else board.board_page(look)

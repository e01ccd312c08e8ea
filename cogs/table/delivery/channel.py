"""What goes in a table's channel: the board, stories and announcements."""

from collections import OrderedDict, deque
from contextlib import suppress
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from cogs.table import words
from cogs.table.base import CroupierCog
from cogs.table.delivery.courier import Receipt, after_presses
from cogs.table.page import Page, Sheet
from cogs.table.pages import board
from cogs.table.pages.lobby import lobby_page
from engines.events import Event
from referee.clocks import HOUR
from referee.errands import Kind, key_of
from referee.looks import Look, decoded
from referee.notes import Happening, Note
from referee.sitting import ERRAND_LIFE
from storage import errands, history, models, posts, tables
from storage.errands import Errand
from storage.errors import StorageError
from storage.lookups import lookup
from storage.models import Phase
from storage.posts import Post

if TYPE_CHECKING:
    from cogs.client import Croupier

LOBBY, BOARD, FINAL = "lobby", "board", "final"
# Discord rations edits of older messages, and a board that has scrolled away is no use.
OLD_BOARD = HOUR
BURIED_UNDER = 10
CHANNELS_WATCHED = 20_000
# Stands for the time of a post whose successor may already have been sent.
REPLACED = 0.0


class ChannelDelivery(CroupierCog):
    def __init__(self, bot: "Croupier") -> None:
        super().__init__(bot)
        self.line = bot.courier.line
        # Messages since each channel's board. Losing a count only delays posting it anew.
        self._followers: OrderedDict[int, int] = OrderedDict()
        # The gateway tells of the bot's own deletion of a board before its successor is stored.
        self._retired: deque[int] = deque(maxlen=100)
        bot.courier.runners |= {
            Kind.BOARD: self._board,
            Kind.LOBBY_OVER: self._lobby_over,
            Kind.STORY: self._story,
            Kind.ANNOUNCEMENT: self._announcement,
        }

    async def _board(self, errand: Errand) -> Receipt | None:
        async with after_presses(self.referee):
            look, page = await self.referee.show(errand.table_id, None, _board_if_begun)
        table = look.table
        if table.channel_gone:
            return None
        if errand.attempts and look.now - (table.ended_at or look.now) > ERRAND_LIFE:
            return None
        if table.phase is Phase.LOBBY:
            extras = self.bot.games[table.game].lobby_buttons(table)
            return await self._keep(errand, look, LOBBY, lobby_page(look, extras))
        if page is None:
            return None
        return await self._keep(errand, look, BOARD if table.open else FINAL, page)

    async def _keep(self, errand: Errand, look: Look, key: str, page: Page) -> Receipt | None:
        """Bring a lasting message up to date: in place if that will be seen, or else anew."""
        table, showing = look.table, page.fingerprint
        post = await self.database.read(posts.get, table.id, key)
        if post and post.channel_id == table.channel_id and post.posted_at != REPLACED:
            # An edit whose answer was lost may have changed what it shows.
            if post.showing == showing and not errand.attempts:
                return None
            followers = self._followers.setdefault(table.channel_id, 0)
            if abs(look.now - post.posted_at) < OLD_BOARD:
                if followers < BURIED_UNDER and await self._edited(post, page):
                    return partial(posts.save, post=replace(post, showing=showing))
                # Or a retry might edit this one, and leave a new one stale beneath it.
                await self.database.write(posts.save, replace(post, posted_at=REPLACED))
        # Many readers are notified of every message in a channel, and only a new lobby is news.
        silent = key != LOBBY or post is not None
        nonce = _nonce(errand.nonce, key)
        message = await self.line.send_lasting(table.channel_id, page, nonce, silent=silent)
        self._watch(table.channel_id)
        if key == FINAL and post is None:
            post = await self.database.read(posts.get, table.id, BOARD)
        if post and post.message_id != message.id:
            self._retired.append(post.message_id)
            await self.line.delete(post.channel_id, post.message_id)
        posted = Post(table.id, key, table.channel_id, message.id, look.now, showing)
        return partial(posts.save, post=posted)

    async def _edited(self, post: Post, page: Page) -> bool:
        return await self.line.edit_if_there(post.channel_id, post.message_id, page)

    async def _lobby_over(self, errand: Errand) -> None:
        """The lobby stays, for its hash. A game that started without one posts it now."""
        look = await self.referee.look(errand.table_id, None)
        table, page = look.table, lobby_page(look)
        post = await self.database.read(posts.get, table.id, LOBBY)
        if table.channel_gone or (post and post.channel_id != table.channel_id):
            return
        # A lobby may be on its way, with its answer lost. Its nonce finds it again.
        owed = await self.database.read(errands.nonce_of, table.id, key_of(Kind.BOARD))
        if post and post.posted_at != REPLACED and await self._edited(post, page):
            return
        if table.started_at is not None:
            nonce = _nonce(owed, LOBBY) if owed and errand.attempts < 2 else errand.nonce
            message = await self.line.send_lasting(table.channel_id, page, nonce)
            if post and post.message_id != message.id:
                await self.line.delete(post.channel_id, post.message_id)

    async def _story(self, errand: Errand) -> None:
        look = await self.referee.look(errand.table_id, None)
        entries = await self.database.read(history.entries, errand.table_id, None, **errand.facts)
        events = [each for each in decoded(look.engine, entries) if isinstance(each, Event)]
        # An undo may have taken the story back.
        if look.table.channel_gone or not events or not events[-1].ends_story:
            return
        presenter = words.presenter_at(look)
        if story := await self.referee.desk.work(look.engine, presenter.story, events):
            sheet = Sheet(story.title, story.text, story.sections, presenter.colour)
            await self.line.send(
                look.table.channel_id, Page(sheets=[sheet]), errand.nonce, silent=True
            )

    async def _announcement(self, errand: Errand) -> None:
        table = await self.database.read(tables.get, errand.table_id)
        if table is None or table.channel_gone:
            return
        note = models.load(Note, errand.facts["note"])
        buttons = []
        if note.what is Happening.PROPOSED:
            buttons.append(board.agree_button(table, note.detail))
        elif note.what in (Happening.RESIGNED, Happening.LEFT):
            buttons.append(board.take_button(table))
        page = Page(f"**{words.heading(table)}**\n{words.note(table, note)}", rows=[buttons])
        await self.line.send(table.channel_id, page, errand.nonce, silent=True)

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
            if await self.database.read(_lost_board, channel_id, message_ids):
                await self.database.write(_owe_board, channel_id, message_ids, self.referee.now())
                self.bot.courier.poke()


def _nonce(errand_nonce: str, key: str) -> str:
    """The last post shares the board's, and so takes over a board whose answer was lost."""
    return errand_nonce + ("l" if key == LOBBY else "b")


def _board_if_begun(look: Look) -> Page | None:
    table = look.table
    return None if table.channel_gone or table.started_at is None else board.board_page(look)


@lookup
def _lost_board(db: Connection, channel_id: int, message_ids: set[int]) -> Post | None:
    if table := tables.open_in_channel(db, channel_id):
        post = posts.get(db, table.id, LOBBY if table.phase is Phase.LOBBY else BOARD)
        if post and post.message_id in message_ids:
            return post
    return None


def _owe_board(db: Connection, channel_id: int, message_ids: set[int], now: float) -> None:
    if post := _lost_board(db, channel_id, message_ids):
        posts.forget(db, post.table_id, post.key)
        errand = Errand(post.table_id, key_of(Kind.BOARD), Kind.BOARD, None, now, float("inf"))
        errands.file(db, errand)

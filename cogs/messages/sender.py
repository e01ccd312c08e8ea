"""Sends to Discord: every request that counts toward its limit is paced here."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord

from cogs import discord_patches
from cogs.messages.carrier import Carrier
from cogs.messages.page import Page
from cogs.messages.request_limiter import RequestLimiter, Turn
from cogs.messages.uploads import Uploads

T = TypeVar("T")

PATIENCE = 20.0
UNKNOWN_CHANNEL, UNKNOWN_SERVER, UNKNOWN_MEMBER, UNKNOWN_MESSAGE = 10003, 10004, 10007, 10008
THREAD_ARCHIVED, THREAD_LOCKED, TOO_MANY_THREADS = 50083, 160005, 160006
OPENING_DMS_TOO_FAST, MALFORMED = 40003, 50035
# AutoMod, and the filter of harmful links. The same message would be blocked again.
BLOCKED = (200000, 240000)
# Discord bans an address for 10,000 refusals in ten minutes. At this cost each, 7,500 fit.
REFUSALS, REFUSAL_SECONDS = (401, 403, 429), 0.08


class _Bucket(NamedTuple):
    left: int
    # Seconds, for which discord.py holds back the answer to a bucket's last request.
    resets_in: float


# For the request that this task is making: its bucket, as soon as Discord has answered.
_ANSWER: ContextVar[asyncio.Future[_Bucket] | None] = ContextVar("answer", default=None)
_TURN: ContextVar[Turn | None] = ContextVar("turn", default=None)


async def note_leaving(_session: object, _trace: object, _part: object) -> None:
    """For the client's `http_trace`."""
    if turn := _TURN.get():
        turn.leaving()


async def note_answer(_session: object, _trace: object, end: aiohttp.TraceRequestEndParams) -> None:
    """For the client's `http_trace`, since discord.py sleeps on some answers before telling them.

    Its own `max_ratelimit_timeout` would also refuse requests that a slow bucket has room for.
    """
    answer, status, headers = _ANSWER.get(), end.response.status, end.response.headers
    if answer is None or answer.done() or status >= 500:
        return
    if status != 429:
        left, reset = (
            headers.get(f"X-RateLimit-{name}", "0") for name in ("Remaining", "Reset-After")
        )
        answer.set_result(_Bucket(int(left), float(reset)))
    elif (wait := float(headers.get("Retry-After", 0))) > PATIENCE:
        answer.set_exception(discord.RateLimited(wait))


class Sender:
    def __init__(self, client: discord.Client, per_second: float) -> None:
        self.client = client
        self.requests = 0
        self._limiter = RequestLimiter(per_second)
        self.carrier = Carrier(client, self._take_turn)
        self.uploads = Uploads()
        self._no_threads_until: dict[int, float] = {}
        self._hanging: set[asyncio.Task[Any]] = set()

    async def request(self, make: Callable[[], Coroutine[Any, Any, T]], *, paced: bool = True) -> T:
        return (await self._request(make, paced))[0]

    async def new_thread(self, channel_id: int, make: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Leaves the bucket's last request unused, since its answer would be minutes late."""
        now = asyncio.get_running_loop().time()
        self._no_threads_until = {c: at for c, at in self._no_threads_until.items() if at > now}
        if until := self._no_threads_until.get(channel_id):
            raise discord.RateLimited(until - now)
        thread, bucket = await self._request(make, paced=True)
        if bucket and bucket.left == 1:
            self._no_threads_until[channel_id] = now + bucket.resets_in
        return thread

    async def _take_turn(self) -> Turn:
        self.requests += 1
        return await self._limiter.wait_for_turn()

    async def _request(
        self, make: Callable[[], Coroutine[Any, Any, T]], paced: bool
    ) -> tuple[T, _Bucket | None]:
        turn = await self._take_turn() if paced else None
        answer: asyncio.Future[_Bucket] = asyncio.get_running_loop().create_future()
        context = copy_context()
        context.run(_ANSWER.set, answer)
        context.run(_TURN.set, turn)
        task = asyncio.create_task(make(), context=context)
        self._hanging.add(task)
        task.add_done_callback(self._forget)
        try:
            awaited: list[asyncio.Future[Any]] = [task, answer]
            await asyncio.wait(awaited, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            if answer.done():
                if answer.exception():
                    self._limiter.hold_back(REFUSAL_SECONDS)
                # It has been carried out, so giving up now would lose what it made.
                await asyncio.wait([task], timeout=answer.result().resets_in + PATIENCE)
            if not task.done():
                raise TimeoutError
        finally:
            # Left alone it would hold up its channel, and could land on top of a later edit.
            task.cancel()
            answer.cancel()
        return task.result(), None if answer.cancelled() else answer.result()

    async def send(
        self,
        channel_id: int,
        page: Page,
        nonce: str,
        *,
        mentions: Sequence[int] = (),
        silent: bool = False,
    ) -> discord.Message:
        allowed = discord.AllowedMentions.none()
        if mentions:
            allowed.users = [discord.Object(user_id) for user_id in mentions]

        async def send(shown: Page) -> discord.Message:
            return await self.carrier.channel(channel_id).send(
                nonce=nonce, allowed_mentions=allowed, silent=silent, **shown.to_send()
            )

        return await self.uploads.send(
            channel_id, lambda shown: self.request(partial(send, shown)), page
        )

    async def send_lasting(
        self, channel_id: int, page: Page, nonce: str, *, silent: bool = True
    ) -> discord.Message:
        """A retry may be handed the message of an earlier try, which showed an earlier page."""
        message = await self.send(channel_id, page, nonce, silent=silent)
        if page.weight and self.uploads.refused_in(channel_id):
            page = await asyncio.to_thread(page.without_uploads)
        if not _shows(message, page):
            await self.edit(channel_id, message.id, page)
        return message

    async def edit(self, channel_id: int, message_id: int, page: Page) -> None:
        async def edit(shown: Page) -> None:
            await self._message(channel_id, message_id).edit(
                allowed_mentions=discord.AllowedMentions.none(), **shown.to_edit()
            )

        await self.uploads.send(channel_id, lambda shown: self.request(partial(edit, shown)), page)

    async def edit_if_there(self, channel_id: int, message_id: int, page: Page) -> bool:
        """False if it must be posted anew."""
        try:
            await self.edit(channel_id, message_id, page)
        except discord.HTTPException as error:
            # A new message reopens an archived thread, which an edit cannot.
            if error.code not in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):
                raise
            return False
        return True

    async def delete(self, channel_id: int, message_id: int) -> None:
        """Remove a message, if it can be. One that is gone or out of reach does no harm."""
        try:
            await self.request(lambda: self._message(channel_id, message_id).delete())
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.carrier.channel(channel_id).get_partial_message(message_id)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._hanging.discard(task)
        if task.cancelled():
            for client in self.carrier.clients:
                discord_patches.reopen_global_gate(client)
        elif isinstance(error := task.exception(), discord.RateLimited) or (
            getattr(error, "status", None) in REFUSALS
        ):
            self._limiter.hold_back(REFUSAL_SECONDS)


def is_refusal(error: discord.HTTPException) -> bool:
    """Whether the bot is shut out of a channel, in a way that somebody may yet put right."""
    in_thread = error.code in (THREAD_ARCHIVED, THREAD_LOCKED, TOO_MANY_THREADS)
    return in_thread or (error.status in (401, 403) and error.code not in BLOCKED)


def _shows(message: discord.Message, page: Page) -> bool:
    """Whether a message has a page's words, but for white space, which Discord trims."""

    def words_of(content: str, embeds: list[discord.Embed]) -> list[str]:
        texts = (text for e in embeds for text in (e.description, *(f.value for f in e.fields)))
        return " ".join([content, *filter(None, texts)]).split()

    return words_of(message.content, message.embeds) == words_of(page.content, page.embeds())

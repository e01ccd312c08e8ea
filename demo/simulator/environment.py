"""Runs a bot in SimCord: its logins, its clock and people's actions.

SimCord lets the wall clock fire a bot's short timers, and polls to see whether the bot is idle.
Here time moves only when it is told to, and the bot is idle when nothing of its own can run and
no thread owes it a result. That is quicker, repeatable, and lets people act at the same moment.
"""

import asyncio
import contextvars
import sys
import time
from collections.abc import Callable, Coroutine
from datetime import datetime
from functools import partial
from typing import Any, TypeVar

import discord
import simcord
from simcord import _modal, _runtime, _settlement, actors
from simcord.backend import serializers
from simcord.backend.models import Interaction, Message

from demo.simulator.actors import Actor, Json, channel_handle
from demo.simulator.page import Page
from demo.simulator.routing import Front, FrontedBackend

T = TypeVar("T")

ANSWER_SECONDS = 3

# The modules whose futures are finished by another thread or process.
_THREADED = frozenset({"asyncio.futures", "aiosqlite.core"})
_BUSY_SECONDS = 60


class Simulator(simcord.Env):
    """A SimCord whose bot can come and go, and whose requests all pass through `front`."""

    def __init__(self, front: Front) -> None:
        super().__init__(discord.Client(intents=discord.Intents(guilds=True)))
        self.backend = FrontedBackend(front)
        self.settle_timeout = _BUSY_SECONDS
        self._threaded: set[asyncio.Future[Any]] = set()
        self._latest: Interaction | None = None
        # When live, somebody else keeps the time, and an action ends as soon as it is answered.
        self.live = False
        self._register_dispatch_observer(lambda record: setattr(self, "_latest", record))

    # The bot

    async def launch(self, bot: discord.Client) -> None:
        """Log the bot in, and wait until it is ready."""
        loop = asyncio.get_running_loop()

        def create_future() -> asyncio.Future[Any]:
            future: asyncio.Future[Any] = asyncio.Future(loop=loop)
            if sys._getframe(1).f_globals["__name__"] in _THREADED:
                self._threaded.add(future)
                future.add_done_callback(self._threaded.discard)
            return future

        vars(loop)["create_future"] = create_future
        self.bot = bot
        self.requested_shard_count = None
        if isinstance(bot, discord.AutoShardedClient):
            self.requested_shard_count = bot.shard_count or 1
        _runtime._CLOCK_SCOPE.set(self)
        try:
            await self.start()
        except BaseException:
            # An open database's thread would keep the process from ever exiting.
            await asyncio.gather(bot.close(), return_exceptions=True)
            raise
        vars(loop)["run_in_executor"] = partial(_hand_over, loop)

    async def halt(self) -> None:
        """Close the bot, which SimCord never does, and end whatever it left running."""
        if not self._started:
            return
        try:
            await self.call(self.bot.close())
        finally:
            await self._detach_bot()
            self._started = False
            loop = asyncio.get_running_loop()
            del _runtime._LIVE_LOOPS[loop], vars(loop)["create_future"]

    async def call(self, work: Coroutine[Any, Any, T]) -> T:
        """Run a coroutine as the bot's own work, letting time pass if it sleeps."""
        with self._bot_scope():
            task = asyncio.create_task(work)
        await self.settle()
        limit = self._virtual_time + _BUSY_SECONDS
        while not task.done():
            if (timer := self._next_timer()) > limit:
                task.cancel()
                raise TimeoutError(f"{work} waits for something that never comes")
            await self.advance_time(timer - self._virtual_time)
        return task.result()

    # Time

    async def advance_time(self, seconds: float) -> None:
        """Move the clock, stopping at each of the bot's timers until the bot is idle again."""
        target = self._virtual_time + seconds
        await self.run_timers(seconds)
        self._move_to(target)

    async def run_timers(self, seconds: float) -> None:
        """Like `advance_time`, but leave the clock at the last timer."""
        target = self._virtual_time + seconds
        while (timer := self._next_timer()) <= target:
            self._move_to(timer)
            await self.settle()

    def set_clock(self, now: datetime) -> None:
        """Move the clock forward, and start the timers that are due without waiting for them."""
        self._move_to(self._virtual_time + (now - self.now()).total_seconds())
        if self._started:
            _settlement._run_due_virtual_callbacks(self._settlement_state(), float("inf"))
            _settlement._active_callbacks(self._settlement_state())

    def _move_to(self, elapsed: float) -> None:
        self.backend.clock.elapsed = max(elapsed, self._virtual_time)

    def _next_timer(self) -> float:
        timer = _settlement._next_virtual_timer(self._settlement_state())
        return float("inf") if timer is None else timer

    def _schedule_timer(self, *_: Any) -> None:
        """No timer is given to the wall clock."""

    async def _settle_internal(self, **_: Any) -> None:
        await (self._wait_for_the_answer() if self.live else self._wait_until_idle())

    async def _wait_for_the_answer(self) -> None:
        record, give_up = self._latest, time.perf_counter() + ANSWER_SECONDS
        while record and not record.responded and time.perf_counter() < give_up:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def _wait_until_idle(self) -> None:
        give_up = time.perf_counter() + _BUSY_SECONDS
        quiet_turns = 0
        while self._started and quiet_turns < 2:
            if time.perf_counter() > give_up:
                raise TimeoutError(f"The bot is still busy after {_BUSY_SECONDS} seconds")
            _settlement._run_due_virtual_callbacks(self._settlement_state(), float("inf"))
            await asyncio.sleep(0)
            state = self._settlement_state()
            pending = _settlement._active_callbacks(state)
            if any(call.when is None or call.when <= state.virtual_time for call in pending):
                quiet_turns = 0
            elif self._threaded:
                quiet_turns = 0
                await self._wait_for_a_thread()
            else:
                quiet_turns += 1

    async def _wait_for_a_thread(self) -> None:
        done, _ = await asyncio.wait(self._threaded, timeout=1, return_when="FIRST_COMPLETED")
        # While a person waits on a stalled bot the clock must run, or the bot could never defer.
        if not done and self._latest is not None and not self._latest.responded:
            self._move_to(self._virtual_time + 1)

    # People. SimCord's guard against overlapping actions would forbid a race.

    def _begin_operation(self, label: str) -> None:
        pass

    async def command(self, actor: Actor, channel_id: int, name: str, options: Json) -> Interaction:
        channel = self.channel_handle(actor, channel_id)
        return (await actors._slash(actor, channel, name, options))._interaction

    async def autocomplete(
        self, actor: Actor, channel_id: int, name: str, option: str, typed: str, filled: Json
    ) -> Interaction:
        channel = self.channel_handle(actor, channel_id)
        result = await actors._autocomplete_result(actor, channel, name, option, typed, filled)
        return result._interaction

    async def operate(self, actor: Actor, message: Message, data: Json) -> Interaction:
        """Use a control of `message`, which may be a copy from before an edit."""
        if data["component_type"] == discord.ComponentType.user_select.value:
            data["resolved"] = self._resolved(message, data["values"])
        return (await actors._component_interaction(actor, message, data))._interaction

    def _resolved(self, message: Message, user_ids: list[str]) -> Json:
        guild = self.backend.get_guild(self.backend.get_channel(message.channel_id).guild_id or 0)
        members = {each: guild.members.get(int(each)) for each in user_ids}
        return {
            "users": {u: serializers.user_payload(self.backend.get_user(int(u))) for u in user_ids},
            "members": {
                each: serializers.member_payload(self.backend, guild, member, with_user=False)
                for each, member in members.items()
                if member
            },
        }

    async def submit(self, actor: Actor, shown: Interaction, values: Json) -> Interaction:
        result = await _modal._submit_modal(actor, simcord.InteractionResult(self, shown), values)
        return result._interaction

    def channel_handle(self, actor: Actor, channel_id: int) -> simcord.ChannelHandle:
        return channel_handle(self, actor, channel_id)

    def forget_pictures(self) -> None:
        """Keep no uploaded picture from now on: a long run's would fill the memory."""
        self.backend.cdn._blobs = _NoPictures(self.backend.cdn._blobs)

    def page(self, actor: Actor, channel_id: int) -> Page:
        # SimCord allows one page at a time, but only by remembering it here.
        self._preview = None
        channel = self.channel_handle(actor, channel_id)
        return Page(self.preview(channel, viewers=[actor], layout="channel"))


def _hand_over(
    loop: asyncio.AbstractEventLoop, executor: Any, work: Callable[..., T], *args: Any
) -> "asyncio.Future[T]":
    """Without SimCord's records of each job, which cost more than most jobs do.

    The context gives the thread the simulated clock.
    """
    return type(loop).run_in_executor(loop, executor, contextvars.copy_context().run, work, *args)


class _NoPictures(dict[str, bytes]):
    def __setitem__(self, url: str, blob: bytes) -> None:
        if not url.endswith((".png", ".webp")):
            super().__setitem__(url, blob)

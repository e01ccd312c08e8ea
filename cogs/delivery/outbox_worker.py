"""Works through the outbox, a lane at a time, and decides what each failure means."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import TypeAlias

import discord

from cogs.language import audience
from cogs.messages import sender
from cogs.messages.page import Page
from cogs.messages.request_limiter import PRIORITY
from cogs.messages.sender import Sender
from cogs.request_errors import UNREACHABLE, describe
from engines.errors import UnavailableGame
from referee.referee import Referee
from referee.refusals import RefereeRefusal, Why
from referee.runtime.dispatcher import Dispatcher, Tasks
from referee.tables import lifecycle
from referee.tables.visibility import Look
from referee.timing import DAY, HOUR, MINUTE
from storage.errors import StorageError
from storage.outbox import Job, JobKind, Lane
from storage.posts import Post

log = logging.getLogger(__name__)

# It gives the message that it sent, if that is to be noted as the job is ticked off.
Runner: TypeAlias = Callable[[Job], Awaitable[Post | None]]

LANES_AT_ONCE = 24
FIRST_PROBE, RAREST_PROBE = 1.0, 15.0
# Well within the few minutes for which Discord remembers a nonce.
LONGEST_RETRY = 30.0
MOST_CRASHES = 8
OUTAGE = "requests"


class RetryLater(Exception):
    """A job must wait, as for the end of someone's quiet hours."""

    def __init__(self, until: float) -> None:
        self.until = until


def after_presses(referee: Referee) -> AbstractAsyncContextManager[None]:
    """Around the drawing of a job's page, which is most of a delivery's work."""
    return referee.priority.giving_way(("pages", PRIORITY.get()))


async def draw(referee: Referee, page_of: Callable[[Look], Page], look: Look) -> Page:
    async with after_presses(referee):
        return await referee.executor.work(look.engine, page_of, look)


class OutboxWorker:
    def __init__(self, referee: Referee, to_discord: Sender) -> None:
        self.referee, self.sender, self.outbox = referee, to_discord, referee.outbox
        self.runners: dict[str, Runner] = {}
        self._lanes = Dispatcher(self._due_lanes, self._run_lane, referee.now, LANES_AT_ONCE)
        self._probes = Tasks()
        self._probe_timer: asyncio.TimerHandle | None = None
        self._started = self._probing = self._cut_off = False
        referee.on_jobs = self.poke

    def start(self) -> None:
        self._started = True
        self.poke()

    def poke(self) -> None:
        self._lanes.poke()

    async def stop(self) -> None:
        self._started = False
        if self._probe_timer:
            self._probe_timer.cancel()
        await self._lanes.stop(patience=3)
        await self._probes.finish(patience=0)

    async def _due_lanes(self, limit: int) -> tuple[list[Lane], float | None]:
        # What was sent but could not be ticked off would be sent again and again.
        if not self._started or self._cut_off or self.referee.health.unwritable:
            return [], None
        await self.referee.health.check_clock()
        return self.outbox.due_lanes(limit)

    async def _run_lane(self, lane: Lane) -> None:
        try:
            await self._run_jobs(lane)
        except RefereeRefusal as refusal:
            if refusal.why not in (Why.SHUTTING_DOWN, Why.NO_SUCH_TABLE):
                raise
            await asyncio.sleep(FIRST_PROBE)

    async def _run_jobs(self, lane: Lane) -> None:
        await self.referee.priority.lull()
        due = self.outbox.due_in(lane)
        # The board goes last, so that it ends up under the stories.
        due.sort(key=lambda job: job.expires_at == float("inf"))
        for at, job in enumerate(due):
            # What is ahead of an urgent job in its lane must hurry too.
            PRIORITY.set(min(each.priority for each in due[at:]))
            delivered = None
            try:
                # However long the bot was away, a turn is still owed its notice.
                untried = job.kind == JobKind.NOTICE and not job.attempts
                if untried or job.expires_at > self.referee.now():
                    with audience.for_job(self.referee.reader, job):
                        delivered = await self.runners[job.kind](job)
            except RetryLater as held:
                await self.outbox.postpone([job], held.until, failed=False)
                continue
            except UnavailableGame:
                # The game's return makes it due again.
                await self.outbox.postpone([job], self.referee.now() + DAY, failed=False)
                continue
            except StorageError:
                raise
            except UNREACHABLE as error:
                if (wait := await self._wait_after(error, job)) is not None:
                    until = self.referee.now() + wait
                    await self.outbox.postpone(due[at:], until, failed=True)
                    return
            except Exception as error:
                if await self._try_again_after_crash(error, job):
                    continue
            await self.outbox.finish(job, delivered)

    async def _try_again_after_crash(self, error: Exception, job: Job) -> bool:
        if isinstance(error, RefereeRefusal) and error.why is Why.NO_SUCH_TABLE:
            return False
        if isinstance(error, RefereeRefusal) and error.why is Why.SHUTTING_DOWN:
            raise error
        log.error("Table %d: its %s failed", job.table_id, job.kind, exc_info=error)
        until = self.referee.now() + backing_off(job.attempts, MINUTE, HOUR)
        await self.outbox.postpone([job], until, failed=True)
        return job.attempts < MOST_CRASHES

    async def _wait_after(self, error: Exception, job: Job) -> float | None:
        """How long the lane must wait, or None if the job can never be run."""
        what = f"Table {job.table_id}: its {job.kind} was not delivered ({describe(error)})"
        if isinstance(error, discord.RateLimited):
            # The limit may be the whole bot's, and then no turn can be announced.
            self._suspect_outage()
            return error.retry_after
        if not isinstance(error, discord.HTTPException) or _discords_fault(error):
            log.warning("%s; trying again", what)
            self._suspect_outage()
            return backing_off(job.attempts, 1.0, LONGEST_RETRY)
        if error.code == sender.UNKNOWN_MESSAGE:
            # The nonce belongs to a message that has since been deleted.
            await self.outbox.renew_nonce(job)
            return 1.0
        if error.code in (sender.UNKNOWN_CHANNEL, sender.UNKNOWN_SERVER):
            log.info("%s; play goes on by DM", what)
            await self.referee.change(job.table_id, lifecycle.lose_channel)
            # A person's job can still go by DM.
            return backing_off(job.attempts, 1.0, LONGEST_RETRY) if job.user_id else None
        if sender.is_refusal(error) or error.code == sender.OPENING_DMS_TOO_FAST:
            # Refused requests count toward a ban, so these are tried rarely.
            log.log(logging.DEBUG if job.attempts else logging.WARNING, "%s", what)
            return backing_off(job.attempts, MINUTE, HOUR)
        log.error("%s; giving it up", what)
        return None

    def _suspect_outage(self) -> None:
        if not self._probing and self._started:
            self._probing = True
            self._probes.start(self._probe(FIRST_PROBE))

    async def _probe(self, wait: float) -> None:
        """While even the simplest request fails, Discord is down: lanes and clocks both wait."""
        client = self.sender.client
        try:
            await self.sender.request(
                lambda: client.fetch_user(client.user.id if client.user else 0)
            )
        except UNREACHABLE as error:
            if not isinstance(error, discord.HTTPException) or _discords_fault(error):
                self._lose_discord(wait)
                return
        self._probing = False
        if self._cut_off:
            log.info("Discord answers again")
            self._cut_off = False
            self.referee.came_up(OUTAGE)
            self.poke()

    def _lose_discord(self, wait: float) -> None:
        if not self._cut_off:
            log.warning("Discord does not answer; clocks stand still until it does")
        self._cut_off = True
        self.referee.went_down(OUTAGE)
        if self._started:
            self._probe_timer = asyncio.get_running_loop().call_later(
                wait, lambda: self._probes.start(self._probe(min(2 * wait, RAREST_PROBE)))
            )


def _discords_fault(error: discord.HTTPException) -> bool:
    return error.status >= 500 or error.status == 429


def backing_off(attempts: int, first: float, longest: float) -> float:
    return min(longest, first * 2.0 ** min(attempts, 20))

"""Works through the outbox, a lane at a time, and decides what each failure means."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from sqlite3 import Connection
from typing import TypeAlias

import discord

from cogs.table.call import UNREACHABLE, describe
from cogs.table.delivery import line
from cogs.table.delivery.line import Line
from cogs.table.delivery.pacer import PRIORITY
from cogs.table.page import Page
from referee import standing
from referee.clocks import HOUR, MINUTE
from referee.dispatcher import Dispatcher, Tasks
from referee.errands import Kind
from referee.looks import Look
from referee.referee import Referee
from referee.refusals import Refused, Why
from storage import errands
from storage.errands import Errand, Lane
from storage.errors import StorageError
from storage.lookups import receipt

log = logging.getLogger(__name__)

# A note of what was delivered, to be stored as its errand is ticked off.
Receipt: TypeAlias = Callable[[Connection], object]
Runner: TypeAlias = Callable[[Errand], Awaitable[Receipt | None]]

LANES_AT_ONCE = 24
FIRST_PROBE, RAREST_PROBE = 1.0, 15.0
# Well within the few minutes for which Discord remembers a nonce.
LONGEST_RETRY = 30.0
MOST_CRASHES = 8
OUTAGE = "requests"


class NotYet(Exception):
    """An errand must wait, as for the end of someone's quiet hours."""

    def __init__(self, until: float) -> None:
        self.until = until


def after_presses(referee: Referee) -> AbstractAsyncContextManager[None]:
    """Around the drawing of an errand's page, which is most of a delivery's work."""
    return referee.rush.giving_way(("pages", PRIORITY.get()))


async def draw(referee: Referee, page_of: Callable[[Look], Page], look: Look) -> Page:
    async with after_presses(referee):
        return await referee.desk.work(look.engine, page_of, look)


class Courier:
    def __init__(self, referee: Referee, to_discord: Line) -> None:
        self.referee, self.line, self.database = referee, to_discord, referee.database
        self.runners: dict[str, Runner] = {}
        self._lanes = Dispatcher(self._due_lanes, self._run_lane, referee.now, LANES_AT_ONCE)
        self._probes = Tasks()
        self._probe_timer: asyncio.TimerHandle | None = None
        self._started = self._probing = self._cut_off = False
        referee.on_errands = self.poke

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
        if not self._started or self._cut_off or self.referee.vigil.unwritable:
            return [], None
        await self.referee.vigil.check_clock()
        return await self.database.read(errands.due_lanes, self.referee.now() + 0.01, limit)

    async def _run_lane(self, lane: Lane) -> None:
        try:
            await self._run_errands(lane)
        except Refused as refused:
            if refused.why not in (Why.SHUTTING_DOWN, Why.NO_SUCH_TABLE):
                raise
            await asyncio.sleep(FIRST_PROBE)

    async def _run_errands(self, lane: Lane) -> None:
        await self.referee.rush.lull()
        due = await self.database.read(errands.due_in, lane, self.referee.now() + 0.01)
        # The board goes last, so that it ends up under the stories.
        due.sort(key=lambda errand: errand.expires_at == float("inf"))
        for at, errand in enumerate(due):
            # What is ahead of an urgent errand in its lane must hurry too.
            PRIORITY.set(min(each.priority for each in due[at:]))
            delivered = None
            try:
                # However long the bot was away, a turn is still owed its notice.
                untried = errand.kind == Kind.NOTICE and not errand.attempts
                if untried or errand.expires_at > self.referee.now():
                    delivered = await self.runners[errand.kind](errand)
            except NotYet as held:
                await self.database.write(errands.postpone, [errand], held.until, failed=False)
                continue
            except StorageError:
                raise
            except UNREACHABLE as error:
                if (wait := await self._wait_after(error, errand)) is not None:
                    until = self.referee.now() + wait
                    await self.database.write(errands.postpone, due[at:], until, failed=True)
                    return
            except Exception as error:
                if await self._try_again_after_crash(error, errand):
                    continue
            await self.database.write(_tick_off, errand, delivered)

    async def _try_again_after_crash(self, error: Exception, errand: Errand) -> bool:
        if isinstance(error, Refused) and error.why is Why.NO_SUCH_TABLE:
            return False
        if isinstance(error, Refused) and error.why is Why.SHUTTING_DOWN:
            raise error
        log.error("Table %d: its %s failed", errand.table_id, errand.kind, exc_info=error)
        until = self.referee.now() + backing_off(errand.attempts, MINUTE, HOUR)
        await self.database.write(errands.postpone, [errand], until, failed=True)
        return errand.attempts < MOST_CRASHES

    async def _wait_after(self, error: Exception, errand: Errand) -> float | None:
        """How long the lane must wait, or None if the errand can never be run."""
        what = f"Table {errand.table_id}: its {errand.kind} was not delivered ({describe(error)})"
        if isinstance(error, discord.RateLimited):
            # The limit may be the whole bot's, and then no turn can be announced.
            self._suspect_outage()
            return error.retry_after
        if not isinstance(error, discord.HTTPException) or _discords_fault(error):
            log.warning("%s; trying again", what)
            self._suspect_outage()
            return backing_off(errand.attempts, 1.0, LONGEST_RETRY)
        if error.code == line.UNKNOWN_MESSAGE:
            # The nonce belongs to a message that has since been deleted.
            await self.database.write(errands.renew_nonce, errand)
            return 1.0
        if error.code in (line.UNKNOWN_CHANNEL, line.UNKNOWN_SERVER):
            log.info("%s; play goes on by DM", what)
            await self.referee.change(errand.table_id, standing.lose_channel)
            # A person's errand can still go by DM.
            return backing_off(errand.attempts, 1.0, LONGEST_RETRY) if errand.user_id else None
        if line.is_refusal(error) or error.code == line.OPENING_DMS_TOO_FAST:
            # Refused requests count toward a ban, so these are tried rarely.
            log.log(logging.DEBUG if errand.attempts else logging.WARNING, "%s", what)
            return backing_off(errand.attempts, MINUTE, HOUR)
        log.error("%s; giving it up", what)
        return None

    def _suspect_outage(self) -> None:
        if not self._probing and self._started:
            self._probing = True
            self._probes.start(self._probe(FIRST_PROBE))

    async def _probe(self, wait: float) -> None:
        """While even the simplest request fails, Discord is down: lanes and clocks both wait."""
        client = self.line.client
        try:
            await self.line.request(lambda: client.fetch_user(client.user.id if client.user else 0))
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


@receipt
def _tick_off(db: Connection, errand: Errand, delivered: Receipt | None) -> None:
    if delivered:
        delivered(db)
    errands.finish(db, errand)


def _discords_fault(error: discord.HTTPException) -> bool:
    return error.status >= 500 or error.status == 429


def backing_off(attempts: int, first: float, longest: float) -> float:
    return min(longest, first * 2.0 ** min(attempts, 20))

"""The bot's process: it stays connected, and backs itself up, until it is told to stop."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import discord

from cogs.client import Croupier
from cogs.hosting import memory
from cogs.request_errors import UNREACHABLE, describe
from referee.timing import MINUTE
from storage import backups
from storage.errors import UnusableData

log = logging.getLogger(__name__)

T = TypeVar("T")

FIRST_WAIT, LONGEST_WAIT = 2.0, 5 * MINUTE
# The first look comes this long after the start too, when the bot has caught up with its tables.
BACKUP_LOOK = 10 * MINUTE
# A tenth of a full core. With less, a backup would keep the write-ahead log growing for long.
BACKUP_NICENESS = 10


def told_to_stop() -> asyncio.Event:
    stop = asyncio.Event()
    # Windows has no such handlers, and there Ctrl-C cancels the main task instead.
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _comes_within(seconds: float, stop: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(stop.wait(), seconds)
    return stop.is_set()


async def stay_connected(make_bot: Callable[[], Croupier], token: str, stop: asyncio.Event) -> None:
    """Discord being away at the start is not the end. Later outages are discord.py's business."""
    stopping = asyncio.create_task(stop.wait())
    wait = FIRST_WAIT
    while not stop.is_set():
        async with make_bot() as bot:
            bot.add_listener(memory.settle, "on_shard_ready")
            bot.sender.carrier.allow_logins(token, bot.http_trace)
            running = asyncio.create_task(bot.start(token))
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            await bot.close()
        if stop.is_set():
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
            break
        try:
            await running
        except (*UNREACHABLE, discord.GatewayNotFound) as error:
            log.warning("Discord cannot be reached (%s); next try in %d s", describe(error), wait)
        await _comes_within(wait, stop)
        wait = min(2 * wait, LONGEST_WAIT)


def _give_way() -> None:
    # Elsewhere this would slow the whole process, and not just this thread.
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(BACKUP_NICENESS)


async def in_the_background(work: Callable[[], T]) -> T:
    """On a thread of its own, since a thread cannot get its priority back."""
    thread = ThreadPoolExecutor(1, initializer=_give_way)
    try:
        return await asyncio.get_running_loop().run_in_executor(thread, work)
    finally:
        thread.shutdown(wait=False)


async def back_up_daily(database: Path, stop: asyncio.Event) -> None:
    while not await _comes_within(BACKUP_LOOK, stop):
        today = discord.utils.utcnow().date()
        try:
            if made := await in_the_background(
                partial(backups.daily, database, today, stop.is_set)
            ):
                log.info("Backed up to %s", made)
        except (UnusableData, OSError) as error:
            if not stop.is_set():
                log.error("Today's backup failed, and will be tried again. %s", error)

"""`croupier demo`: the real bot on a simulated Discord, in a browser."""

import asyncio
import signal
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from itertools import product
from pathlib import Path
from typing import Any

import discord
from babel import default_locale

from demo.client import Client, Translate, untranslated
from demo.platform import Request
from demo.simulator import Page
from demo.world import LocalWorld

_TICK_SECONDS = 0.05
# Pages are redrawn this often with no change, so that "in 5 minutes" counts down.
_REDRAW_SECONDS = 20


def serve(
    make_bot: Callable[[Path], discord.Client],
    game: str | None,
    open_browser: bool,
    translate: Translate = untranslated,
) -> None:
    """Serve until Ctrl-C or SIGTERM. The games are kept in a folder that is then removed."""
    with tempfile.TemporaryDirectory(prefix="croupier-demo-") as data, suppress(KeyboardInterrupt):
        asyncio.run(_serve(LocalWorld(lambda: make_bot(Path(data))), game, open_browser, translate))


async def _serve(
    world: LocalWorld, game: str | None, open_browser: bool, translate: Translate
) -> None:
    stop = asyncio.Event()
    # Windows has no such handlers, and there Ctrl-C cancels this task instead.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    simulator = world.platform.simulator
    simulator.set_clock(datetime.now(UTC))
    world.pace = 0
    async with world, AsyncExitStack() as stack:
        player = world.person("Player", moderator=True)
        client = Client(world, player, translate)
        if game:
            # No browser has come yet, and it will most likely have the machine's language.
            client.speak((default_locale() or "").replace("_", "-"))
            await player.command(f"{game} new")
        await client.open(stack)
        channel, dms = client.pages
        print(f"The channel: {channel.url}\nYour DMs:    {dms.url}\nCtrl-C stops.", flush=True)
        if open_browser:
            # A text-mode browser would block.
            threading.Thread(target=webbrowser.open, args=(channel.url,), daemon=True).start()
        await _keep_up(world, client.pages, stop)


async def _keep_up(world: LocalWorld, pages: list[Page], stop: asyncio.Event) -> None:
    """Run the clock, and redraw a page when the bot has changed something in its channel."""
    # Channels' ids, and None for all.
    stale: set[int | None] = set()

    def notice(request: Request) -> None:
        stale.add(request.message.channel_id if request.message else None)

    def overhear(event: str, payload: Any) -> None:
        if event == "MESSAGE_CREATE":
            stale.add(int(payload["channel_id"]))

    simulator = world.platform.simulator
    world.platform.watchers.append(notice)
    world.backend.subscribers.append(overhear)
    simulator.live = True
    redrawn = world.now
    try:
        while not stop.is_set():
            await asyncio.sleep(_TICK_SECONDS)
            simulator.set_clock(datetime.now(UTC))
            if (world.now - redrawn).total_seconds() > _REDRAW_SECONDS:
                redrawn = world.now
                stale.add(None)
            for page, channel_id in product(pages, {None} if None in stale else stale):
                page.update(channel_id)
            stale.clear()
    finally:
        simulator.live = False

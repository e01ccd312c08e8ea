"""`croupier demo`: the real bot on a simulated Discord, in two pages of a browser."""

import asyncio
import json
import secrets
import signal
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import discord

from demo.people import Person
from demo.platform import Request
from demo.simulator import Page
from demo.world import LocalWorld

_TICK_SECONDS = 0.05
# Pages are redrawn this often with no change, so that "in 5 minutes" counts down.
_REDRAW_SECONDS = 20

_WELCOME = (
    "Welcome! This is the real Croupier on a pretend Discord, and nothing leaves your machine.\n"
    "{first_step} Press **Add computer** until the table is full enough, then **Start**.\n"
    "Your turns arrive on the other page, your DMs. **My hand** shows them here too."
)


def serve(make_bot: Callable[[Path], discord.Client], game: str | None, open_browser: bool) -> None:
    """Serve until Ctrl-C or SIGTERM. The games are kept in a folder that is then removed."""
    with tempfile.TemporaryDirectory(prefix="croupier-demo-") as data, suppress(KeyboardInterrupt):
        asyncio.run(_serve(LocalWorld(lambda: make_bot(Path(data))), game, open_browser))


async def _serve(world: LocalWorld, game: str | None, open_browser: bool) -> None:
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
        await _welcome(world, player, game)
        channel = simulator.page(player.member, world.channel.id)
        await stack.enter_async_context(channel)
        dms = simulator.page(player.member.user, player.dms.id)
        await stack.enter_async_context(dms)
        link({world.channel.name: channel, "Your DMs": dms})
        print(f"The channel: {channel.url}\nYour DMs:    {dms.url}\nCtrl-C stops.", flush=True)
        if open_browser:
            # A text-mode browser would block, and the channel should end up in front.
            threading.Thread(target=_browse, args=(dms.url, channel.url), daemon=True).start()
        await _keep_up(world, [channel, dms], stop)


def link(pages: dict[str, Page]) -> None:
    """Dress SimCord's pages for a player, with a way from each to the other."""
    places = [
        {"name": name, "id": str(page.channel.id), "port": urlsplit(page.url).port}
        for name, page in pages.items()
    ]
    here = Path(__file__).parent
    script = (here / "page.js").read_text(encoding="utf-8")
    # The key in a page's address admits its visitor. With one key, the script need not hold it.
    key = secrets.token_urlsafe()
    for page in pages.values():
        page.capability = key
        page.additions["/app.js"] = f"const PLACES = {json.dumps(places)};\n{script}"
        page.additions["/preview.css"] = (here / "page.css").read_text(encoding="utf-8")


async def _welcome(world: LocalWorld, player: Person, game: str | None) -> None:
    first_step = "Type `/help` below to see the games, and `/GAME new` to open a table."
    world.person("Guide").say(
        _WELCOME.format(first_step="Here is a table." if game else first_step)
    )
    await player.command(f"{game} new" if game else "help")


async def _keep_up(world: LocalWorld, pages: list[Page], stop: asyncio.Event) -> None:
    """Run the clock, and redraw a page when the bot has changed something in its channel."""
    stale: set[Page] = set()

    def notice(request: Request) -> None:
        changed = request.message and request.message.channel_id
        stale.update(page for page in pages if changed in (page.channel.id, None))

    simulator = world.platform.simulator
    world.platform.watchers.append(notice)
    simulator.live = True
    redrawn = world.now
    try:
        while not stop.is_set():
            await asyncio.sleep(_TICK_SECONDS)
            simulator.set_clock(datetime.now(UTC))
            if (world.now - redrawn).total_seconds() > _REDRAW_SECONDS:
                redrawn = world.now
                stale.update(pages)
            while stale:
                stale.pop().update()
    finally:
        simulator.live = False


def _browse(*urls: str) -> None:
    for url in urls:
        webbrowser.open(url)

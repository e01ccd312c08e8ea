"""The world of `demo.world`, served on loopback."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Self

import discord
from aiohttp import web
from simcord.backend.models import Interaction

from demo.limits import MAX_REQUEST_BYTES
from demo.people import Reply
from demo.platform import Request
from demo.simulator import ANSWER_SECONDS
from demo.wire.gateway import Gateway
from demo.wire.process import BotProcess
from demo.wire.rest import Rest
from demo.wire.site import Site
from demo.world import SOON_SECONDS, World

# How long to wait for what should come unprompted, and for the sequel to a deferred answer.
_PATIENCE_SECONDS = 30


class WireWorld(World):
    """`folder` holds the bot's data folder, `data`, and a log for each of its processes."""

    def __init__(self, folder: Path, *, keep_pictures: bool = False) -> None:
        super().__init__()
        self.folder = folder
        self.data = folder / "data"
        self.site = Site(self.platform)
        self.rest = Rest(self.site)
        self.gateway = Gateway(self.site)
        self.processes: list[BotProcess] = []
        self._simulator = self.platform.simulator
        self._in_process = False
        self._heard: dict[str, asyncio.Event] = {}
        self.platform.watchers.append(self._wake_whoever_waits)
        if not keep_pictures:
            self._simulator.forget_pictures()
        self.site.keep_time()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=2 * MAX_REQUEST_BYTES)
        app.router.add_route("*", "/api/v10/{path:.*}", self.rest.handle)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_get("/cdn/{file:.*}", self.site.download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.site.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        for process in self.processes:
            await process.kill()
        self.rest.release()
        self.gateway.drop()
        await self._runner.cleanup()

    async def spawn(self, *arguments: str, main: str = "bot:main", **settings: str) -> BotProcess:
        """Start `croupier` with these arguments, and these variables in its environment."""
        self.folder.mkdir(parents=True, exist_ok=True)
        process = await BotProcess.spawn(
            [self.site.url, str(self.site.ahead.total_seconds()), main, *arguments],
            {
                "DISCORD_TOKEN": self.site.token,
                "CROUPIER_DATA": str(self.data.absolute()),
                "CROUPIER_THINKING": "0",
                **settings,
            },
            self.folder / f"bot-{len(self.processes) + 1}.log",
        )
        self.processes.append(process)
        return process

    async def launch(self, main: str = "bot:main", **settings: str) -> BotProcess:
        """Start the bot, and wait until it has logged in."""
        logins = self.gateway.logins + self.site.shards
        process = await self.spawn(main=main, **settings)
        await self.until(lambda: self.gateway.logins >= logins or not process.running, 120)
        if self.gateway.logins < logins:
            raise RuntimeError(f"The bot did not log in:\n{process.log}")
        return process

    @asynccontextmanager
    async def in_process(self, make_bot: Callable[[], discord.Client]) -> AsyncIterator[None]:
        """Run a bot here for a while, in simulated time, to set up many tables quickly."""
        self.site.keep_time()
        self.gateway.drop(resumable=False)
        await self._simulator.launch(make_bot())
        self._in_process = True
        try:
            yield
        finally:
            self._in_process = False
            await self._simulator.halt()
            self.site.ahead = max(self.site.ahead, self.now - datetime.now(UTC))

    def skip(self, **span: float) -> None:
        """Put Discord's clock forward, and that of each bot launched later: `skip(hours=2)`."""
        self.site.ahead += timedelta(**span)
        self.site.keep_time()
        self.platform.archive_idle_threads()

    @contextmanager
    def outage(self, *, resumable: bool = False) -> Iterator[None]:
        """Discord is away: every connection is cut, old and new."""
        self.site.down = True
        self.gateway.drop(resumable=resumable)
        self.rest.release()
        try:
            yield
        finally:
            self.site.down = False

    async def until(self, holds: Callable[[], object], seconds: float = _PATIENCE_SECONDS) -> bool:
        give_up, pause = time.perf_counter() + seconds, 0.005
        while not holds():
            if self._in_process or time.perf_counter() > give_up:
                return False
            await asyncio.sleep(pause)
            pause = min(pause * 1.5, 0.2)
        return True

    async def act(self, deed: str, interact: Callable[[], Awaitable[Interaction]]) -> Reply:
        if self._in_process:
            record = await interact()
            await self._simulator.run_timers(SOON_SECONDS)
            return Reply(self.platform, record)
        self.site.keep_time()
        record = await interact()
        await self._hear_of(record, ANSWER_SECONDS)
        if record.deferred:
            await self._hear_of(record, _PATIENCE_SECONDS)
        return Reply(self.platform, record)

    async def _hear_of(self, record: Interaction, seconds: float) -> None:
        heard = self._heard[record.token] = asyncio.Event()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await heard.wait()
        finally:
            del self._heard[record.token]

    def _wake_whoever_waits(self, request: Request) -> None:
        if request.rate_limited or request.error:
            return
        if heard := self._heard.get(request.path.split("/")[3]):
            heard.set()

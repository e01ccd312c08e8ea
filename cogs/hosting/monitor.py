"""The optional port: /health for a supervisor, and /metrics for Prometheus."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import discord
import prometheus_client as prometheus
from aiohttp import web

from cogs.client import Croupier
from referee.clocks.outages import STORAGE
from storage import backups, inspection
from storage.errors import StorageError

ANSWER_SECONDS = 3.0
_ANSWER = re.compile(r"/interactions/(\d+)/")


class Monitor(logging.Handler):
    """Watches from outside: the bot's requests, its interactions, its log and its database."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._bot: Croupier | None = None
        self._asked_at: dict[int, float] = {}
        self.registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)

        def gauge(name: str, meaning: str) -> prometheus.Gauge:
            return prometheus.Gauge(f"croupier_{name}", meaning, registry=registry)

        def counter(name: str, meaning: str, *labels: str) -> prometheus.Counter:
            return prometheus.Counter(f"croupier_{name}", meaning, labels, registry=registry)

        self._serving = gauge("serving", "1 while Discord answers and the database takes writes")
        self._workload = {
            name: gauge(name, meaning)
            for name, meaning in {
                "open_tables": "Lobbies and games in play",
                "tables_due": "Tables that wait for a computer's move or for a clock",
                "errands_due": "Messages that are owed to Discord",
                "backlog_seconds": "How long the most overdue of those messages has waited",
            }.items()
        }
        self._size = gauge("database_bytes", "The database's size")
        self._backed_up = gauge("backup_timestamp_seconds", "When the last daily backup was made")
        self._interactions = counter("interactions", "Presses, commands and autocompletions")
        self._unanswered = counter("unanswered", "Interactions with no answer in three seconds")
        self._requests = counter("requests", "Requests to Discord", "status")
        self._logged = counter("log_lines", "Warnings and errors", "level")
        self._answers = prometheus.Histogram(
            "croupier_answer_seconds",
            "From hearing an interaction until Discord has taken its answer",
            buckets=(0.05, 0.1, 0.25, 0.5, 1, 1.5, ANSWER_SECONDS),
            registry=registry,
        )

    def watch(self, bot: Croupier) -> Croupier:
        """Follow this bot, which has yet to log in, in place of any before it."""
        self._bot = bot
        bot.http_trace.on_request_end.append(self._request_ended)
        bot.http_trace.on_request_exception.append(self._request_failed)
        bot.add_listener(self._heard, "on_interaction")
        return bot

    @asynccontextmanager
    async def serving(self, address: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        logging.getLogger().addHandler(self)
        try:
            await web.TCPSite(runner, address, port).start()
            yield
        finally:
            logging.getLogger().removeHandler(self)
            await runner.cleanup()

    def emit(self, record: logging.LogRecord) -> None:
        self._logged.labels(record.levelname.lower()).inc()

    async def _heard(self, interaction: discord.Interaction) -> None:
        loop = asyncio.get_running_loop()
        self._interactions.inc()
        self._asked_at[interaction.id] = loop.time()
        loop.call_later(ANSWER_SECONDS, self._too_late, interaction.id)

    def _too_late(self, interaction_id: int) -> None:
        if self._asked_at.pop(interaction_id, None) is not None:
            self._unanswered.inc()

    async def _request_ended(
        self, _: object, __: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        self._requests.labels(request.response.status).inc()
        answer = _ANSWER.search(request.url.path) if request.response.ok else None
        if answer and (asked_at := self._asked_at.pop(int(answer[1]), None)) is not None:
            self._answers.observe(asyncio.get_running_loop().time() - asked_at)

    async def _request_failed(self, *_: object) -> None:
        self._requests.labels("none").inc()

    async def _health(self, _: web.Request) -> web.Response:
        bot = self._bot
        if bot and bot.is_ready() and not bot.is_closed():
            try:
                # Only a write finds a full disk, or another program's lock.
                await bot.referee.remember("checked_at", repr(bot.referee.now()))
            except StorageError as error:
                return web.Response(status=503, text=f"The database cannot be written: {error}\n")
            await bot.referee.health.check_storage()
            if bot.referee.health.unwritable:
                return web.Response(status=503, text="The database takes only small writes\n")
            if bot.referee.uptime.down_for(STORAGE):
                return web.Response(status=503, text="The database has just refused a write\n")
            if not bot.referee.uptime.down:
                return web.Response(text="ok\n")
        return web.Response(status=503, text="Not connected to Discord\n")

    async def _metrics(self, _: web.Request) -> web.Response:
        bot = self._bot
        self._serving.set(bool(bot and not bot.is_closed() and not bot.referee.uptime.down))
        # The last figures stand while the database is closed, between two tries at connecting.
        with suppress(StorageError, OSError, RuntimeError):
            if bot:
                database = bot.referee.database
                self._measure_files(database.path)
                workload = await database.read(inspection.workload, bot.referee.now())
                for name, gauge in self._workload.items():
                    gauge.set(getattr(workload, name))
        return web.Response(
            body=prometheus.generate_latest(self.registry),
            headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"},
        )

    def _measure_files(self, database: Path) -> None:
        self._size.set(database.stat().st_size)
        if latest := backups.latest_daily(database):
            self._backed_up.set(latest.stat().st_mtime)

"""Computer players' moves, thought out in other processes so that people's presses stay fast."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from engines import search
from engines.levels import Level
from engines.search.race import Finish

log = logging.getLogger(__name__)

# The longest that each level thinks about one move.
SECONDS = {Level.RANDOM: 0.0, Level.EASY: 0.1, Level.NORMAL: 0.25, Level.HARD: 2.0}
# A worker that is this late has hung. It covers starting up on a busy machine.
PATIENCE = 10.0
MOST_WORKERS = 4
# Moves can keep every worker busy for ever, so other work gives way for only this long.
LONGEST_YIELD = 5.0
TRIES_AT_A_SLICE = 2


class WorkerLost(Exception):
    """A worker died or hung at each try."""


def quick_move(game: str, view: object, seat: int, level: Level, seed: int) -> str:
    """The move that the game's rules of thumb make, with no search."""
    # Even hard's shortlist may take a while, and this can run in the bot's own process.
    level = Level.NORMAL if level is Level.HARD else level
    return search.choose(game, view, seat, level, seed, effort=0)


class Worker:
    """One thinking process. Its methods block, so they run in a thread."""

    def __init__(self) -> None:
        # A fresh interpreter, not a fork: it inherits no thread, lock file, module or token.
        environment = {name: text for name, text in os.environ.items() if name != "DISCORD_TOKEN"}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "referee.computers.worker"],
            cwd=Path(__file__).resolve().parents[2],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def ask(self, question: tuple[object, ...], timeout: float) -> str | None:
        """The worker's move, or None if it has died or has had to be killed."""
        move = self.exchange(question, timeout)
        return None if move is None else str(move)

    def exchange(self, question: object, timeout: float) -> Any:
        assert self.process.stdin and self.process.stdout
        watchdog = threading.Timer(timeout, self.process.kill)
        watchdog.start()
        try:
            pickle.dump(question, self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        finally:
            watchdog.cancel()

    def stop(self) -> None:
        self.process.kill()
        # Leaving the block closes the pipes and waits.
        with suppress(OSError), self.process:
            pass


class ComputerPool:
    """The workers that all tables share. They start when first needed.

    `thinking` scales the time allowed for a move. At 0 there is no search and no process.
    """

    def __init__(
        self, thinking: float = 1.0, *, workers: int | None = None, patience: float = PATIENCE
    ) -> None:
        self.thinking = thinking
        self.patience = patience
        self.size = workers or max(1, min(MOST_WORKERS, (os.cpu_count() or 1) - 1))
        # The moves asked for and not yet made.
        self.waiting = 0
        self.workers: dict[int, Worker] = {}
        self._threads = ThreadPoolExecutor(self.size, thread_name_prefix="computer")
        self._closed = False
        self._moved = asyncio.Event()

    def warm_up(self) -> None:
        """Start a worker now. It loads at full priority, which would slow the presses beside it."""
        if self.thinking:
            self._threads.submit(self._worker)

    def seconds_for(self, level: Level) -> float:
        """The time for one move, which the moves in the queue share between them."""
        return SECONDS[level] * self.thinking / max(1.0, self.waiting / self.size)

    async def advise(self, game: str, view: object, seat: int, seed: int) -> Finish[str]:
        """Hard's move, and another if that is about as good."""
        lines = await self.choose(game, view, seat, Level.HARD, seed, hint=True)
        return Finish(*lines.split("\n"))

    async def choose(
        self, game: str, view: object, seat: int, level: Level, seed: int, hint: bool = False
    ) -> str:
        """The notation of a legal move for a waiting seat, from its view alone."""
        if self._closed or not self.seconds_for(level):
            return quick_move(game, view, seat, level, seed)
        self.waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, self._think, game, view, seat, level, seed, hint
            )
        finally:
            self.waiting -= 1
            self._moved.set()

    async def when_free(self, work: Callable[[], Any]) -> Any:
        """Run a short, picklable call that never gives None, once no move needs the worker."""
        if not self.thinking:
            return await asyncio.to_thread(work)
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_YIELD):
                while self.waiting >= self.size:
                    self._moved.clear()
                    await self._moved.wait()
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._run, work)

    async def close(self) -> None:
        """End the workers. Moves still in hand are made without search."""
        self._closed = True
        for worker in list(self.workers.values()):
            worker.process.kill()
        await asyncio.to_thread(self._shut_down)

    def _shut_down(self) -> None:
        self._threads.shutdown()
        while self.workers:
            self.workers.popitem()[1].stop()

    def _think(
        self, game: str, view: object, seat: int, level: Level, seed: int, hint: bool
    ) -> str:
        worker = self._worker()
        if worker:
            seconds = self.seconds_for(level)
            question = (game, view, seat, level, seed, seconds, hint)
            move = worker.ask(question, seconds + self.patience)
            if move is not None:
                return move
            self.workers.pop(threading.get_ident()).stop()
            if not self._closed:
                log.warning("A computer player's worker died or hung in %s; replacing it", game)
        return quick_move(game, view, seat, level, seed)

    def _run(self, work: Callable[[], Any]) -> Any:
        for _ in range(TRIES_AT_A_SLICE):
            if worker := self._worker():
                # It counts playouts, not seconds, so a busy machine makes it late.
                if (answer := worker.exchange(work, 3 * self.patience)) is not None:
                    return answer
                self.workers.pop(threading.get_ident()).stop()
        raise WorkerLost

    def _worker(self) -> Worker | None:
        """This thread's own worker, or None if none can be had."""
        if self._closed:
            return None
        thread = threading.get_ident()
        if thread in self.workers and self.workers[thread].process.poll() is not None:
            self.workers.pop(thread).stop()
        if thread not in self.workers:
            try:
                self.workers[thread] = Worker()
            except OSError as error:
                log.warning("Could not start a computer player's worker: %s", error)
        return self.workers.get(thread)

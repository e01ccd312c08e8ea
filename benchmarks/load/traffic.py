"""Runs the bot on a core of its own, plays turns at it, and writes down what happens."""

import asyncio
import os
import random
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from pathlib import Path

from benchmarks.load.positions import take_turn
from benchmarks.load.seeding import Seated
from cogs.table.call import ALREADY_ANSWERED
from demo.messages import Message
from demo.platform import Request
from demo.wire.world import WireWorld
from storage.database import FILE_NAME

CORES = sorted(os.sched_getaffinity(0))
# The mean seconds that a person takes between two presses of one turn.
PAUSE = 0.8
# The seconds over which the rate of turns makes up for too few requests, or too many.
_STEERING = 10.0
_GUESSED_TURNS = 50


@dataclass(frozen=True, slots=True)
class Sample:
    megabytes: float
    # What the outbox holds that is due, and for how long the oldest has been.
    errands: int
    oldest: float
    # Tables whose clocks or computers are due.
    tables: int


class Traffic:
    def __init__(self, world: WireWorld) -> None:
        self.world = world
        self.failures: list[str] = []
        # Games that a turn has ended, with the message that then offers a review.
        self.finished: list[tuple[Seated, Message]] = []
        self._random = random.Random(1)
        self._turns: set[asyncio.Task[None]] = set()
        self._tables_by_channel: dict[int, str] = {}
        world.platform.watchers.append(self._hear)
        self.forget()

    def forget(self) -> None:
        """Start the figures afresh."""
        self.began = time.perf_counter()
        self.samples: list[Sample] = []
        self.requests = 0
        # Answers so slow that the bot sent a deferral too. Discord refuses the later of the two.
        self.raced = 0
        # Seconds from each press to its answer. One that got none counts as infinite.
        self.answers_in: dict[str, list[float]] = defaultdict(list)
        # By table: when its turn ended, and when the last message about it was sent.
        self.ended: dict[str, float] = {}
        self._told: dict[str, float] = {}

    async def start_bot(self, first: Seated) -> None:
        """Start-up runs from the new process to the first turn made and passed on."""
        os.sched_setaffinity(0, CORES[-1:])
        began = time.perf_counter()
        self.bot = await self.world.spawn(CROUPIER_THINKING="1")
        os.sched_setaffinity(0, CORES[:1])
        await self.world.until(lambda: "Connected as" in self.bot.log or not self.bot.running, 300)
        if "Connected as" not in self.bot.log:
            raise RuntimeError(f"The bot did not start:\n{self.bot.log}")
        self.db = sqlite3.connect(self.world.data / FILE_NAME)
        await self.turn(first, pause=0)
        self.start_up = time.perf_counter() - began
        await asyncio.sleep(1)
        self.forget()
        self._cpu_before = self._cpu_seconds()

    async def turn(self, seated: Seated, pause: float = PAUSE) -> None:
        table = seated.table
        for place in (table.place, *(person.dms for person in table.people)):
            self._tables_by_channel[place.id] = table.id
        replies = await take_turn(table, seated.person, pause)
        self.ended[table.id] = time.perf_counter()
        # The simulated gateway has no delay, so a press's way to the bot is added here.
        way_there = self.world.rest.latency / 2
        self.answers_in[seated.game] += [way_there + (each.seconds or inf) for each in replies]
        if replies and replies[-1].messages and self._has_review(replies[-1].message):
            self.finished.append((seated, replies[-1].message))
        if not (replies and replies[-1].updated):
            self.failures.append(f"Table {table.id}: {replies[-1:]}")

    @staticmethod
    def _has_review(message: Message) -> bool:
        return any(control.custom_id.startswith("review:") for control in message.controls)

    async def ask_for_reviews(self, every: float) -> None:
        while True:
            await asyncio.sleep(every)
            if self.finished:
                seated, message = self.finished.pop()
                await seated.person.press(f"review:{seated.table.id}", on=message)

    def begin_turn(self, seated: Seated) -> None:
        task = asyncio.create_task(self.turn(seated))
        self._turns.add(task)
        task.add_done_callback(self._turns.discard)

    async def play(
        self, stock: Iterable[Seated], rate: Callable[[], float], over: Callable[[], bool]
    ) -> None:
        """Begin turns at random moments, whether or not the bot keeps up, each at a new table."""
        due = time.perf_counter()
        for seated in stock:
            due += self._random.expovariate(rate())
            await asyncio.sleep(due - time.perf_counter())
            if over():
                return
            self.begin_turn(seated)
        raise RuntimeError("The run has used up its tables")

    def steering(self, requests_a_second: float, guess: float) -> Callable[[], float]:
        """The rate of turns that asks for so many requests, counting those that are still owed.

        `guess` is the requests that a turn takes, until the run has shown it.
        """

        def rate() -> float:
            asked = self.requests + self.sample().errands
            each = (asked + _GUESSED_TURNS * guess) / (len(self.ended) + _GUESSED_TURNS)
            short = requests_a_second * self.seconds - asked
            wanted = requests_a_second + short / _STEERING
            return min(max(wanted, requests_a_second / 2), 1.2 * requests_a_second) / each

        return rate

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            self.samples.append(self.sample())

    async def drain(self, patience: float = 60) -> None:
        """Wait for the turns in hand, and for their messages."""
        await asyncio.gather(*self._turns)
        await self.world.until(lambda: not self.sample().errands, patience)

    def sample(self) -> Sample:
        self.world.site.keep_time()
        now = self.world.now.timestamp()
        errands, oldest = self.db.execute(
            "SELECT count(*), min(not_before) FROM errands WHERE not_before <= ?", (now,)
        ).fetchone()
        (due,) = self.db.execute(
            "SELECT count(*) FROM tables WHERE wake_at <= ?", (now,)
        ).fetchone()
        return Sample(self.megabytes("VmRSS"), errands, now - (oldest or now), due)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self.began

    @property
    def answers(self) -> list[float]:
        return [seconds for game in self.answers_in.values() for seconds in game]

    @property
    def tellings(self) -> list[float]:
        """Seconds from the end of each turn until its board and notices had all been sent."""
        never = float("inf")
        return [max(0, self._told.get(table, never) - at) for table, at in self.ended.items()]

    @property
    def cpu_seconds(self) -> float:
        return self._cpu_seconds() - self._cpu_before

    def megabytes(self, field: str) -> float:
        status = Path(f"/proc/{self.bot.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6

    def _cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.bot.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def _hear(self, request: Request) -> None:
        self.requests += request.rate_limited
        if f"code: {ALREADY_ANSWERED}" in str(request.error):
            self.raced += 1
        elif request.error:
            self.failures.append(f"{request.method} {request.path}: {request.error}")
        if request.path.startswith("/channels/"):
            table = self._tables_by_channel.get(int(request.path.split("/")[2]))
            if table:
                self._told[table] = time.perf_counter()

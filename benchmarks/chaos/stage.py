"""The bot, its tables and its players during a run: all that a trouble can lay hands on."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

from benchmarks.chaos.audit import Audit, Breach
from benchmarks.chaos.ledger import Ledger, table_of
from benchmarks.chaos.nursery import PATIENCE, Nursery
from benchmarks.chaos.players import Player
from demo.messages import Message
from demo.tables import Table
from demo.wire.rest import Fault
from demo.wire.world import WireWorld

_NOISE = [fault for fault in Fault if fault is not Fault.HANG]


@dataclass(frozen=True, slots=True)
class Plan:
    seed: int
    rounds: int
    kills_a_round: int
    # Tables of each game in play at once, and the people at each of them.
    tables_each: int
    people: int
    # The longest that a bot lives, that a fault lasts, and that a request hangs, in seconds.
    life: float
    linger: float
    hang: float
    # The share of requests that meet a fault.
    noise: float
    # No rate limits, and a wait for the bot's own timers is skipped by restarting it later.
    hurried: bool = False
    plant: str = ""
    sideshows: bool = False


class Stage:
    def __init__(self, world: WireWorld, plan: Plan) -> None:
        self.world, self.plan = world, plan
        self.random = Random(plan.seed)
        self.bot = Nursery(world)
        self.ledger = Ledger(world)
        self.audit = Audit(world, world.data, self.ledger)
        self.breaches: list[Breach] = []
        self.troubles: Counter[str] = Counter()
        self.kills_in_mid_press = 0
        self.games: dict[Table, str] = {}
        self.in_threads: set[Table] = set()
        self.live: set[Table] = set()
        self.patience = 10 * plan.linger
        self._players: list[Player] = []
        self._pressing: dict[Player, asyncio.Task[bool]] = {}
        self._playing = self._noisy = False
        self._no_kills = asyncio.Lock()
        self._dice = Random(f"noise {plan.seed}")
        world.rest.trouble = self._noise
        if plan.hurried:
            world.rest.limits = None

    def any_table(self, fits: Callable[[Table], bool] = bool) -> Table | None:
        tables = [table for table in self._in_play() if fits(table)]
        return self.random.choice(tables) if tables else None

    def boards(self, table: Table) -> list[Message]:
        posts = table.place.newest_first()
        return [post for post in posts if post.embeds and table_of(post) == int(table.id)]

    @property
    def idle(self) -> bool:
        """Whether nobody can press anything, and the bot is about to do nothing."""
        if self._pressing or any(player.prompted for player in self._players):
            return False
        due = self.audit.busy()
        return due is None or due > self.world.now.timestamp() + 2

    async def linger(self) -> None:
        await asyncio.sleep(self.plan.linger * self.random.uniform(0.5, 1))

    @asynccontextmanager
    async def steady(self, *, noise: bool = True) -> AsyncIterator[None]:
        """The bot is connected, and is not killed."""
        async with self._no_kills:
            await self.bot.connected()
            self._noisy = noise
            yield
            self._noisy = True

    @asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        was, self._playing = self._playing, False
        await self.world.until(lambda: not self._pressing, PATIENCE)
        yield
        self._playing = was

    def skip(self, seconds: float) -> None:
        """Put Discord's clock and the bot's forward, while they cannot reach each other."""
        began = self.world.now
        self.world.skip(seconds=seconds)
        self.bot.set_clock()
        self.ledger.outages.append((began, self.world.now))

    async def restart(self, after: float = 0.0) -> None:
        await self.bot.kill()
        self.kills_in_mid_press += any(not press.done() for press in self._pressing.values())
        for press in self._pressing.values():
            press.cancel()
        self.breaches += self.audit.after_a_crash()
        if after:
            self.skip(after)
        await self.bot.start()

    def _in_play(self) -> list[Table]:
        unfinished = {str(table.id) for table in self.audit.unfinished()}
        places = self.world.backend.channels
        return [t for t in self.games if t.id in unfinished and t.place.id in places]

    def _noise(self, method: str, path: str) -> Fault | None:
        # A bot whose login fails waits for longer than it has to live.
        if self._noisy and method != "GET" and self._dice.random() < self.plan.noise:
            return self._dice.choice(_NOISE)
        return None

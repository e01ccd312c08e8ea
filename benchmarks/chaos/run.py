"""Rounds of play through faults and kills, each followed by a calm in which all is checked."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from random import Random
from typing import Any

import bot
from benchmarks.chaos.audit import Breach, Check
from benchmarks.chaos.ledger import Told
from benchmarks.chaos.nursery import PATIENCE
from benchmarks.chaos.players import players_at
from benchmarks.chaos.sideshows import Sideshows
from benchmarks.chaos.stage import Plan, Stage
from benchmarks.chaos.troubles import TROUBLES, sql
from demo.tables import Table
from demo.wire.world import WireWorld
from engines.registry import game_names

KILLED_WHILE_STARTING = 0.1
# Seconds between two requests for a review, and that a full lobby waits before it starts.
REVIEW_EVERY, LOBBY_WAIT = 20, 600


class Run(Stage):
    def __init__(self, world: WireWorld, plan: Plan, options: dict[str, dict[str, Any]]) -> None:
        """`options` are those to open each game's tables with, and `seats` if not three."""
        super().__init__(world, plan)
        self._options = options
        self.sideshows = Sideshows(world, self.ledger)

    async def go(self, tell: Callable[[str], None] = lambda _: None) -> list[Breach]:
        await self.bot.open(self.plan.plant)
        async with asyncio.TaskGroup() as group:
            crowd = group.create_task(self._let_people_play())
            reviewers = group.create_task(self._ask_for_reviews())
            for number in range(1, self.plan.rounds + 1):
                await self._open_tables()
                await self.bot.start()
                await self._storm()
                await self._check(self.audit.at_rest)
                tell(f"Round {number}: {self.bot.kills} kills, {len(self.breaches)} breaches")
                if self.breaches or number == self.plan.rounds:
                    break
                # The bot that opens tables waits until it is idle, which a review would put off.
                await self.world.until(lambda: not self.sideshows.reviewing, PATIENCE)
                # People are pressing again by now, so this tries an orderly stop in mid-play.
                await self.bot.stop()
            if not self.breaches:
                await self._play_out()
                reviewers.cancel()
                await self._see_sideshows_out()
                await self._check(self.audit.at_the_end)
            crowd.cancel()
            reviewers.cancel()
        await self.bot.stop()
        return list(dict.fromkeys([*self.breaches, *tracebacks_in(self.bot.process.log)]))

    async def _open_tables(self) -> None:
        """Replace those that have ended. Each round has new people, at several tables each."""
        world, plan = self.world, self.plan
        settings = bot.Settings(
            data=world.data, thinking=0, requests_per_second=1e9, _env_file=None
        )
        in_play = Counter(self.games[table] for table in self._in_play()) if self.games else {}
        wanted = [
            g for n in range(plan.tables_each) for g in game_names() if in_play.get(g, 0) <= n
        ]
        async with world.in_process(lambda: bot.build_bot(settings, self._secret)):
            if plan.sideshows and not self.games:
                await self.sideshows.set_up()
            # The first round has one table more, to wreck.
            for at, game in enumerate(wanted if self.games else [*wanted, wanted[0]]):
                number = len(self.games)
                if at % 3 == 0:
                    world.new_server(f"Server {number}")
                    members = cycle(world.people(*(f"{name} {number}" for name in "ABC")))
                channel = world.new_channel(f"table-{number}")
                live, thread = number % 4 == 3, number % 2 == 0
                table = await world.start(
                    game,
                    *(next(members) for _ in range(plan.people)),
                    computers=self._options[game].get("seats", 3) - plan.people,
                    where=channel.thread() if thread else channel,
                    pace="live" if live else "daily",
                    **{k: v for k, v in self._options[game].items() if k != "seats"},
                )
                table.random.seed(self.random.random())
                self.games[table] = game
                self.live |= {table} if live else set()
                self.in_threads |= {table} if thread else set()
                self._players += players_at(world, self.ledger, table)
        if not self.audit.wrecked:
            self._wreck(table)

    def _wreck(self, table: Table) -> None:
        """One table is beyond rebuilding all along, and its people play on elsewhere."""
        self.audit.wrecked.add(int(table.id))
        sql(self.world.data, "UPDATE vaults SET snapshot = '' WHERE table_id = ?", table.id)
        sql(self.world.data, "REPLACE INTO moves VALUES (?, 0, 0, 'no such move')", table.id)
        self.troubles["a table damaged for good"] += 1

    def _secret(self) -> str:
        return self.random.randbytes(16).hex()

    async def _storm(self) -> None:
        self._playing = self._noisy = True
        async with asyncio.TaskGroup() as group:
            group.create_task(self._keep_killing())
            for name, trouble in TROUBLES.items():
                self.troubles[name] += await trouble(self)
        self._noisy = False

    async def _keep_killing(self) -> None:
        dice = Random(f"kills {self.plan.seed} {self.bot.kills}")
        for _ in range(self.plan.kills_a_round):
            if dice.random() > KILLED_WHILE_STARTING:
                await self.bot.connected()
                await asyncio.sleep(dice.uniform(0, self.plan.life))
            await asyncio.sleep(dice.uniform(0, 0.3))
            waited = self._no_kills.locked()
            async with self._no_kills:
                await asyncio.sleep(dice.uniform(0, 0.3) * waited)
                await self.restart()

    async def _ask_for_reviews(self) -> None:
        while self.plan.sideshows:
            await asyncio.sleep(REVIEW_EVERY)
            if self._playing and self.world.gateway.connected:
                await self.sideshows.ask_for_a_review([each.person for each in self._players])

    async def _see_sideshows_out(self) -> None:
        if not self.plan.sideshows:
            return
        if self.sideshows.unfinished():
            await self.restart(after=LOBBY_WAIT)
            await self.world.until(lambda: not self.sideshows.unfinished(), PATIENCE)
        self.breaches += self.sideshows.unfinished()

    async def _let_people_play(self) -> None:
        while True:
            self._players += self.sideshows.newcomers()
            for player, press in list(self._pressing.items()):
                if press.done():
                    del self._pressing[player]
                    if not press.cancelled():
                        press.result()
            for player in self._players if self._playing and self.world.gateway.connected else ():
                if player.prompted and player not in self._pressing:
                    self._pressing[player] = asyncio.create_task(player.step())
            await asyncio.sleep(0.03)

    async def _wait_for_the_bot(self) -> None:
        """Until it has nothing left to do, or has asked someone to move, or patience runs out."""
        give_up = time.perf_counter() + PATIENCE
        await self.bot.connected()
        while (due := self.audit.busy()) is not None and time.perf_counter() < give_up:
            if self._playing and any(player.prompted for player in self._players):
                return
            self.world.site.keep_time()
            # A turn whose panel was lost is sent again only after ten minutes.
            if (wait := due - self.world.now.timestamp()) > (2 if self.plan.hurried else PATIENCE):
                await self.restart(after=wait)
            await asyncio.sleep(0.2)

    async def _play_out(self) -> None:
        self._playing = True
        while True:
            stored = self.ledger.told[Told.STORED]
            stalled = not await self.world.until(lambda: self.idle, PATIENCE)
            if stalled and stored == self.ledger.told[Told.STORED]:
                return
            await self._wait_for_the_bot()
            if not (self._pressing or any(player.prompted for player in self._players)):
                return

    async def _check(self, checks: Callable[[], list[Breach]]) -> None:
        # A press that got no answer in time may still be on its way. A true breach stays.
        async with self.paused():
            for pause in (1, 3, 0):
                await self._wait_for_the_bot()
                if not (found := checks()):
                    break
                await asyncio.sleep(pause)
        self.breaches += found


def tracebacks_in(log: str) -> list[Breach]:
    entries = re.split(r"\n(?=\d{4}-\d\d-\d\d )", log)
    unplanned = (e for e in entries if "Traceback" in e and "EngineFault" not in e)
    return [Breach(Check.QUIET_LOG, None, entry[-1500:]) for entry in unplanned]

"""Each scenario seeds a database, starts the bot on it, plays, and reports."""

import asyncio
import gc
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.load import seeding
from benchmarks.load.positions import Position
from benchmarks.load.report import Report, early_and_late, ms, percentile
from benchmarks.load.seeding import Change, Seated, Seeder
from benchmarks.load.traffic import Traffic
from demo.simulator import ANSWER_SECONDS
from demo.wire.rates import GLOBAL
from demo.wire.world import WireWorld

LIMIT = GLOBAL[0] / GLOBAL[1]
BUSY = 0.9 * LIMIT
# The most requests that a turn may take on average, with a fresh board and with an old one.
FRESH, OLD = 2.5, 3.5
QUICK, QUICK_WHEN_IDLE = 0.25, 0.05
MEGABYTES = 300
GROWTH = 1.3
STARTS = 5
THINKING_TABLES = 50
FLOOD = 20
# Turns in which an idle bot draws its sprites for the first time. They are reported apart.
WARM_UP = 100
# Turns a second that people make beside a backlog.
BESIDE = 2.0
REVIEW_EVERY = 60
# A home line: bytes a second, and the seconds from one turn to the next.
HOME_UPLINK, HOME_TURN = 1e6 / 8, 5


class Footprint(NamedTuple):
    p99: float
    megabytes: float


@dataclass
class Bench:
    positions: Sequence[Position]
    report: Report
    tables: int
    channels: int
    latency: float
    # The requests a second that turns are begun to fill.
    pace: float

    @asynccontextmanager
    async def _seeded(
        self, *groups: tuple[int, Change], tables: int = 0
    ) -> AsyncIterator[tuple[Traffic, list[Iterator[Seated]]]]:
        with tempfile.TemporaryDirectory(prefix="croupier-load-") as folder:
            async with WireWorld(Path(folder)) as world:
                gc.collect()
                # The simulator's own full collections would be counted as the bot's delays.
                gc.set_threshold(5000, 10, 10**9)
                seeder = Seeder(world, self.positions, self.channels)
                stocks = await seeder.seed(tables or self.tables, *groups)
                world.rest.latency = self.latency
                yield Traffic(world), [iter(stock) for stock in stocks]

    @asynccontextmanager
    async def _running(
        self, *groups: tuple[int, Change], tables: int = 0, hours_later: float = 0
    ) -> AsyncIterator[tuple[Traffic, list[Iterator[Seated]]]]:
        groups = (1, seeding.as_it_is), *groups
        async with self._seeded(*groups, tables=tables) as (traffic, [first, *stocks]):
            traffic.world.skip(hours=hours_later)
            await traffic.start_bot(next(first))
            watching = asyncio.create_task(traffic.watch())
            yield traffic, stocks
            watching.cancel()
            traffic.db.close()
            self._faults(traffic)

    def _faults(self, traffic: Traffic) -> None:
        assert traffic.world.rest.limits
        refused = traffic.world.rest.limits.refused["global"]
        self.report.figure("Global 429s", str(refused), "none", not refused)
        self.report.figure("Answers that raced their own deferral", str(traffic.raced))
        logged = [line for line in traffic.bot.log.splitlines() if " INFO " not in line]
        faults = traffic.failures + logged
        self.report.figure(
            "Failed turns, errors and warnings", str(len(faults)), "none", not faults
        )
        for fault in faults[:5]:
            print(f"    {fault[:300]}")

    async def idle(self, seconds: float) -> None:
        self.report.heading(f"An idle bot: one turn at a time, for {seconds:.0f} s")
        group = WARM_UP + _enough(20, seconds), seeding.as_it_is
        async with self._running(group) as (traffic, [stock]):
            for seated in islice(stock, WARM_UP):
                await traffic.turn(seated, pause=0)
            await traffic.drain()
            self.report.figure(f"Slowest answer in {WARM_UP} first turns", ms(max(traffic.answers)))
            traffic.forget()
            for seated in stock:
                await traffic.turn(seated, pause=0.1)
                await traffic.drain()
                if traffic.seconds > seconds:
                    break
            self.report.answers(traffic.answers, QUICK_WHEN_IDLE + self.latency)
            for game, answers in sorted(traffic.answers_in.items()):
                figures = (ms(percentile(answers, rank)) for rank in (50, 99))
                self.report.figure(f"{game}: median, p99 of {len(answers)}", ", ".join(figures))

    async def busy(self, seconds: float, *, old: bool = False, tables: int = 0) -> Footprint:
        report, most = self.report, OLD if old else FRESH
        report.heading(
            f"{tables or self.tables:,} tables with {'old' if old else 'fresh'} boards, "
            f"at {self.pace:.0f} requests a second for {seconds:.0f} s"
        )
        group = _enough(self.pace / (most - 0.6), seconds), seeding.as_it_is
        async with self._running(group, tables=tables, hours_later=2 * old) as (traffic, [stock]):
            reviewing = asyncio.create_task(traffic.ask_for_reviews(REVIEW_EVERY))
            await traffic.play(
                stock, traffic.steering(self.pace, most), lambda: traffic.seconds > seconds
            )
            reviewing.cancel()
            samples = traffic.samples[:]
            rate = (traffic.requests + samples[-1].errands) / traffic.seconds
            share = traffic.cpu_seconds / traffic.seconds
            await traffic.drain()
            turns = len(traffic.ended)
            report.figure("Turns a second", f"{turns / seconds:.1f}")
            about = f"about {BUSY:.0f}"
            report.figure("Requests a second, sent or owed", f"{rate:.1f}", about, rate >= BUSY - 1)
            each = traffic.requests / turns
            report.figure("Requests a turn", f"{each:.2f}", f"at most {most}", each <= most)
            asked, made = traffic.db.execute(
                "SELECT count(*), count(facts) FROM reviews"
            ).fetchone()
            report.figure("Reviews asked for, and made", f"{asked}, {made}")
            report.figure(
                "Daily backups", str(len([*traffic.world.data.glob("backups/*-daily.db")]))
            )
            report.figure("CPU a turn", ms(traffic.cpu_seconds / turns))
            report.figure("Share of the core", f"{share:.0%}")
            report.answers(traffic.answers, QUICK)
            self._tellings(traffic)
            early, late = early_and_late([sample.oldest for sample in samples])
            report.figure(
                "Oldest message owed, early and late",
                f"{early:.1f} s, {late:.1f} s",
                "within 1 s",
                late <= early + 1,
            )
            peak = traffic.megabytes("VmHWM")
            report.figure("Memory, peak", f"{peak:.0f} MB", f"under {MEGABYTES}", peak < MEGABYTES)
            early, late = early_and_late([sample.megabytes for sample in samples])
            report.figure(
                "Memory, early and late",
                f"{early:.0f} MB, {late:.0f} MB",
                "within 5%",
                late <= 1.05 * early,
            )
        return Footprint(percentile(traffic.answers, 99), peak)

    async def soak(self, seconds: float) -> None:
        """Long enough to meet the daily backup."""
        await self.busy(seconds, tables=10 * self.tables)

    async def home(self, seconds: float) -> None:
        report = self.report
        report.heading(f"1 Mbit/s up, and a turn every {HOME_TURN} s for {seconds:.0f} s")
        group = _enough(1 / HOME_TURN, seconds), seeding.as_it_is
        async with self._running(group) as (traffic, [stock]):
            rest = traffic.world.rest
            rest.uplink, rest.uploaded = HOME_UPLINK, 0
            for seated in islice(stock, round(seconds / HOME_TURN)):
                traffic.begin_turn(seated)
                await asyncio.sleep(HOME_TURN)
            await traffic.drain()
            late = sum(each >= ANSWER_SECONDS for each in traffic.answers)
            report.figure(
                f"Of {len(traffic.answers)} presses, unanswered at 3 s", str(late), "none", not late
            )
            report.figure(
                "Press to answer: median, most",
                f"{ms(median(traffic.answers))}, {ms(max(traffic.answers))}",
            )
            report.figure("Sent for a turn", f"{rest.uploaded / len(traffic.ended) / 1000:.0f} kB")
            self._tellings(traffic)

    async def larger(self, seconds: float, smaller: Footprint) -> None:
        larger = await self.busy(seconds, tables=10 * self.tables)
        for name, was, now in zip(("p99", "Memory"), smaller, larger, strict=True):
            self._compare(name, was, now)

    async def starts(self) -> None:
        """By turns, since the machine's own speed can drift by more than the target allows."""
        sizes, group = (self.tables, 10 * self.tables), (STARTS, seeding.as_it_is)
        self.report.heading(f"{STARTS} starts each with {sizes[0]:,} and {sizes[1]:,} tables")
        seconds: list[list[float]] = [[], []]
        async with (
            self._seeded(group, tables=sizes[0]) as smaller,
            self._seeded(group, tables=sizes[1]) as larger,
        ):
            for _ in range(STARTS):
                for taken, (traffic, [stock]) in zip(seconds, (smaller, larger), strict=True):
                    await traffic.start_bot(next(stock))
                    taken.append(traffic.start_up)
                    traffic.db.close()
                    await traffic.bot.stop()
            failed = len(smaller[0].failures + larger[0].failures)
        for size, taken in zip(sizes, seconds, strict=True):
            spread = f"{median(taken):.1f} s ({min(taken):.1f}–{max(taken):.1f})"
            self.report.figure(f"{size:,} tables: median and range", spread)
        self._compare("Start-up", *map(median, seconds))
        self.report.figure("Failed turns", str(failed), "none", not failed)

    def _compare(self, name: str, was: float, now: float) -> None:
        self.report.figure(
            f"{name}, against {self.tables:,} tables",
            f"{now / was:.2f} times",
            f"within {GROWTH}",
            now / was <= GROWTH,
        )

    async def deadlines(self, seconds: float) -> None:
        report, due = self.report, self.tables // 2
        report.heading(f"{due:,} deadlines at once, beside {BESIDE:.0f} people's turns a second")
        groups = (_enough(BESIDE, seconds), seeding.as_it_is), (due, seeding.out_of_time)
        async with self._running(*groups) as (traffic, [stock, _]):

            def cleared() -> bool:
                latest = traffic.sample()
                return not latest.tables and latest.oldest < 1

            await traffic.play(
                stock, lambda: BESIDE, lambda: traffic.seconds > seconds or cleared()
            )
            took, left = traffic.seconds, traffic.sample()
            share = traffic.requests / took / LIMIT
            outcome = (
                "cleared" if cleared() else f"{left.tables:,} tables, {left.errands:,} errands"
            )
            await traffic.drain(patience=3)
            report.figure(f"The backlog after {took:.0f} s", outcome)
            report.figure("Share of Discord's limit", f"{share:.0%}", "80% or more", share >= 0.8)
            report.answers(traffic.answers, QUICK)
            self._tellings(traffic, first=True)
            report.figure("Longest wait in the backlog", f"{_longest_wait(traffic):.0f} s")
            report.figure("Memory, peak", f"{traffic.megabytes('VmHWM'):.0f} MB")

    async def flood(self, seconds: float) -> None:
        report = self.report
        report.heading(
            f"One person pressing {FLOOD} times a second, "
            f"beside {self.pace:.0f} requests a second for {seconds:.0f} s"
        )
        group = _enough(self.pace / (FRESH - 0.6), seconds), seeding.as_it_is
        async with self._running(group) as (traffic, [stock]):
            flooding = asyncio.create_task(_press_without_end(next(stock), traffic, seconds))
            await traffic.play(
                stock, traffic.steering(self.pace, FRESH), lambda: traffic.seconds > seconds
            )
            await traffic.drain()
            got = await flooding
            report.figure("Their presses that were served", f"{got['served']:,}")
            report.figure("Told to slow down", f"{got['slowed']:,}", "some", got["slowed"] > 0)
            report.figure("Left unanswered", f"{got['ignored']:,}", "none", not got["ignored"])
            report.answers(traffic.answers, QUICK, " at other tables")
            self._tellings(traffic)

    async def computers(self, seconds: float) -> None:
        report = self.report
        report.heading(f"{THINKING_TABLES} tables waiting on hard computers, for {seconds:.0f} s")
        group = _enough(20, seconds) + 2 * THINKING_TABLES, seeding.against_computers
        async with self._running(group) as (traffic, [stock]):
            # People hand tables to the computers as fast as the computers hand them back, with
            # a few to spare so that the count does not dip under the one that is asked for.
            rush: dict[str, int] | None = None
            for seated in stock:
                await asyncio.sleep(0.05)
                if rush is None and traffic.sample().tables >= THINKING_TABLES:
                    rush = {game: len(answers) for game, answers in traffic.answers_in.items()}
                await traffic.world.until(lambda: traffic.sample().tables < THINKING_TABLES + 5)
                if traffic.seconds > seconds:
                    break
                traffic.begin_turn(seated)
            waiting = fmean(
                sample.tables for sample in traffic.samples[len(traffic.samples) // 4 :]
            )
            await traffic.drain(patience=0)
            report.figure(
                "Tables waiting on computers, mean",
                f"{waiting:.0f}",
                f"{THINKING_TABLES} or more",
                waiting >= THINKING_TABLES,
            )
            report.figure("People's turns a second", f"{len(traffic.ended) / seconds:.1f}")
            report.answers(traffic.answers, QUICK)
            if rush is not None:
                by_game = traffic.answers_in.items()
                later = [each for game, answers in by_game for each in answers[rush.get(game, 0) :]]
                report.figure(
                    f"p99 of {len(later)} after the opening rush", ms(percentile(later, 99))
                )

    def _tellings(self, traffic: Traffic, *, first: bool = False) -> None:
        middle, p99 = (percentile(traffic.tellings, rank) for rank in (50, 99))
        self.report.figure("Turn to board and notices, median", ms(middle))
        target = "under 1 s" if first else ""
        self.report.figure("Turn to board and notices, p99", ms(p99), target, p99 < 1 or not first)


def _enough(turns_a_second: float, seconds: float) -> int:
    return int(turns_a_second * seconds * 1.15) + 50


def _longest_wait(traffic: Traffic) -> float:
    return max(sample.oldest for sample in traffic.samples)


async def _press_without_end(seated: Seated, traffic: Traffic, seconds: float) -> Counter[str]:
    """My hand draws a picture, so no press that changes nothing costs more."""
    board, got = seated.table.board, Counter[str]()

    async def press() -> None:
        reply = await seated.person.press(f"hand:{seated.table.id}", on=board)
        got[
            "slowed"
            if reply.messages and not reply.message.embeds
            else "served"
            if reply.messages
            else "ignored"
        ] += 1

    async with asyncio.TaskGroup() as presses:
        for number in range(int(FLOOD * seconds)):
            await asyncio.sleep(number / FLOOD - traffic.seconds)
            presses.create_task(press())
    return got

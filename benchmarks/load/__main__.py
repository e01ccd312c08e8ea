"""`python -m benchmarks.load [SCENARIO]...`. It needs Linux and two idle cores."""

import asyncio
import tempfile
from collections.abc import Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.load.positions import Position, play_positions
from benchmarks.load.report import Report
from benchmarks.load.scenarios import BUSY, Bench
from benchmarks.load.seeding import TooFew


class Scenario(StrEnum):
    IDLE = auto()
    FRESH = auto()
    LARGE = auto()
    STARTS = auto()
    OLD = auto()
    DEADLINES = auto()
    FLOOD = auto()
    COMPUTERS = auto()
    HOME = auto()
    SOAK = auto()


# The deadlines end sooner than this, once their backlog has cleared.
SECONDS = {
    Scenario.IDLE: 30,
    Scenario.FRESH: 300,
    Scenario.LARGE: 300,
    Scenario.OLD: 300,
    Scenario.DEADLINES: 600,
    Scenario.FLOOD: 20,
    Scenario.COMPUTERS: 30,
    Scenario.HOME: 300,
    Scenario.SOAK: 1800,
}


async def run(bench: Bench, scenarios: Sequence[Scenario], seconds: float | None) -> None:
    baseline = None
    for scenario in (each for each in Scenario if each in scenarios):
        length = seconds or SECONDS.get(scenario, 0)
        if scenario is Scenario.STARTS:
            await bench.starts()
        elif scenario is Scenario.FRESH:
            baseline = await bench.busy(length)
        elif scenario is Scenario.LARGE:
            await bench.larger(length, baseline or await bench.busy(length))
        elif scenario is Scenario.OLD:
            await bench.busy(length, old=True)
        else:
            await getattr(bench, scenario)(length)


def positions() -> list[Position]:
    with tempfile.TemporaryDirectory(prefix="croupier-load-") as folder:
        return asyncio.run(play_positions(Path(folder)))


def main(
    scenarios: Annotated[list[Scenario] | None, typer.Argument(help="By default, all.")] = None,
    seconds: Annotated[float | None, typer.Option(min=5, help="The length of each.")] = None,
    tables: Annotated[
        int, typer.Option(min=200, help="Open tables. Half of them fall due in `deadlines`.")
    ] = 10_000,
    channels: Annotated[
        int | None, typer.Option(min=200, help="By default ten for each table, as `large` needs.")
    ] = None,
    latency: Annotated[float, typer.Option(min=0, help="Seconds for a round trip.")] = 0.15,
    pace: Annotated[float, typer.Option(min=3, help="Requests a second to ask for.")] = BUSY,
) -> None:
    """Print each figure beside its target, and fail if any is missed."""
    report = Report()
    bench = Bench(positions(), report, tables, channels or 10 * tables, latency, pace)
    print(f"Tables are copies of {len(bench.positions)} positions, in {bench.channels:,} channels.")
    try:
        asyncio.run(run(bench, scenarios or list(Scenario), seconds))
    except TooFew as error:
        raise typer.BadParameter(str(error)) from None
    print(f"\nMissed: {'; '.join(report.missed)}" if report.missed else "\nEvery target is met.")
    raise typer.Exit(bool(report.missed))


if __name__ == "__main__":
    typer.run(main)

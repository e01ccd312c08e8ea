"""Plays every game at once through every fault, and then checks that nothing was lost.

Run as `python -m benchmarks.faults`, on Linux. It exits with 1 if a check fails. The method and
the latest figures are in docs/performance.md.
"""

import asyncio
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.chaos.audit import Check, reading
from benchmarks.chaos.ledger import Told
from benchmarks.chaos.plants import PLANTS
from benchmarks.chaos.run import Plan, Run
from demo.wire.rest import Fault
from demo.wire.world import WireWorld
from engines.registry import game_names

KILLS_A_ROUND = 40
LATENCY = 0.06
REQUEST_FAULTS = {
    Fault.TOO_FAST: "429",
    Fault.BROKEN: "500",
    Fault.UNAVAILABLE: "503",
    Fault.RESET: "reset",
    Fault.HANG: "hung",
    Fault.LOST_ANSWER: "carried out, answer lost",
}


async def measure(folder: Path, plan: Plan) -> bool:
    began = time.perf_counter()
    async with WireWorld(folder) as world:
        world.rest.latency = LATENCY
        run = Run(world, plan, {game: {} for game in game_names()})
        breaches = await run.go(print)
    told, unfinished = run.ledger.told, {table.id for table in run.audit.unfinished()}
    played = [table for table in run.games if int(table.id) not in run.audit.wrecked]
    homeless = [table for table in played if table.place.id not in world.backend.channels]
    with reading(world.data) as db:
        (moves,) = db.execute("SELECT count(*) FROM moves").fetchone()
    finished = Counter(run.games[table] for table in played if int(table.id) not in unfinished)
    figures = {
        "minutes": f"{(time.perf_counter() - began) / 60:.1f}",
        "kill -9": run.bot.kills,
        "of those, with a press in hand": run.kills_in_mid_press,
        **run.troubles,
        **{f"requests: {name}": world.rest.faults[fault] for fault, name in REQUEST_FAULTS.items()},
        "tables played": len(played),
        "tables finished": f"{finished.total()} {dict(finished)}",
        "tables that lost their channel": len(homeless),
        "of those, finished by DM": sum(int(table.id) not in unfinished for table in homeless),
        "moves stored, computers' included": moves,
        "presses of a move's controls": told.total(),
        "moves acknowledged": told[Told.STORED],
        "presses told that nothing was stored": told[Told.NOT_STORED],
        "presses refused: out of date, or paused": told[Told.REFUSED],
        "presses with no answer": told[Told.NOTHING],
        "reviews made": run.sideshows.reviews_made,
        "notices repeated": len(run.ledger.repeats),
    }
    for name, figure in figures.items():
        print(f"{name:<45}{figure}")
    for check in Check:
        found = [breach for breach in breaches if breach.check is check]
        print(f"{'FAILED' if found else 'ok':<8}{check}")
        for breach in found[:5]:
            print(f"        table {breach.table_id}: {breach.detail}")
    return not breaches


def main(
    kills: Annotated[int, typer.Option(min=1)] = 200,
    seed: int = 1,
    plant: Annotated[str, typer.Option(help=f"A bug to plant: {', '.join(PLANTS)}.")] = "",
    keep: Annotated[Path | None, typer.Option(help="A new folder for the data and log.")] = None,
) -> None:
    if plant and plant not in PLANTS:
        raise typer.BadParameter(f"--plant is one of {', '.join(PLANTS)}")
    if keep and keep.exists():
        raise typer.BadParameter(f"{keep} already exists")
    rounds = -(-kills // KILLS_A_ROUND)
    plan = Plan(
        seed,
        rounds,
        kills_a_round=-(-kills // rounds),
        tables_each=2,
        people=2,
        life=4.0,
        linger=4.0,
        hang=25.0,
        noise=0.05,
        plant=plant,
        sideshows=True,
    )
    with tempfile.TemporaryDirectory() as scratch:
        if not asyncio.run(measure((keep or Path(scratch)).absolute(), plan)):
            raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)

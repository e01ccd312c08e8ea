"""Times the Libertas rack scorer, hunts for its worst racks, and checks it by brute force.

Run as `python -m benchmarks.rack_scorer`. It exits with 1 if a target is missed. Times are CPU
times. A cold time begins with every table of the scorer emptied, as in a process just started.
"""

import time
from collections.abc import Iterator
from random import Random
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from benchmarks.brute_force import awkward_racks, brute_force
from engines.libertas import combinations, scoring
from engines.libertas.cards import (
    CODES,
    FLAGS,
    LIBERTAS,
    MOST_LIBERTAS,
    NUMBERS,
    Rack,
    cards_in,
    flag,
    rack_of,
    size_of,
)

TWENTY_CARD_TARGET = 0.005
ANY_RACK_TARGET = 0.5

DECK = [*FLAGS, *[LIBERTAS] * MOST_LIBERTAS]
TABLES = [
    function
    for module in (combinations, scoring)
    for function in vars(module).values()
    if hasattr(function, "cache_clear")
]


def seconds(rack: Rack, cold: bool = False) -> float:
    """The time for a rack's whole split, which is never remembered from one call to the next."""
    for table in TABLES if cold else ():
        table.cache_clear()
    start = time.process_time()
    scoring.best_split(rack)
    return time.process_time() - start


def dense_rack(random: Random) -> Rack:
    """A rack in which most numbers could make a set, since each of those is a choice to search."""
    rack = random.randint(0, MOST_LIBERTAS) << LIBERTAS
    weights = [random.random() * share for share in (1, 1, 1, 5, 5)]
    for number in range(1, NUMBERS + 1):
        colours = random.sample(range(4), random.choices(range(5), weights)[0])
        rack += rack_of(flag(colour, number) for colour in colours)
    return rack


def neighbour(rack: Rack, random: Random) -> Rack:
    if random.random() < 0.1:
        return rack % (1 << LIBERTAS) + (random.randint(0, MOST_LIBERTAS) << LIBERTAS)
    return rack ^ rack_of(random.sample(FLAGS, random.randint(1, 3)))


def hunt(random: Random, budget: float) -> Iterator[Rack]:
    """Climbs from awkward racks to ever slower neighbours, and yields the top of each climb."""
    end = time.process_time() + budget
    while time.process_time() < end:
        slowest, rack = max((seconds(rack), rack) for rack in map(dense_rack, [random] * 30))
        failures = 0
        while failures < 100 and time.process_time() < end:
            other = neighbour(rack, random)
            failures += 1
            # Timed twice, so that a pause of the machine's is not taken for a slow rack.
            if (first := seconds(other)) > slowest and (again := seconds(other)) > slowest:
                slowest, rack, failures = min(first, again), other, 0
        yield rack


def main(
    racks: Annotated[int, typer.Option(min=100, help="Random racks of each size.")] = 1000,
    hunt_seconds: Annotated[float, typer.Option(min=0, help="How long to hunt.")] = 30,
    checks: Annotated[int, typer.Option(min=0, help="Racks to check by brute force.")] = 300,
    seed: int = 1985,
) -> None:
    random, console = Random(seed), Console()
    table = Table("Cards", "Tables", "Median ms", "99% ms", "Slowest ms")
    suspects, twenty = [rack_of(DECK)], 0.0
    for size, cold in [(20, True), *((size, False) for size in range(4, len(DECK), 4))]:
        sample = [rack_of(random.sample(DECK, size)) for _ in range(racks)]
        times = sorted((seconds(rack, cold), rack) for rack in sample)
        figures = [times[index][0] for index in (racks // 2, racks * 99 // 100, -1)]
        table.add_row(str(size), "cold" if cold else "warm", *(f"{1e3 * t:.3f}" for t in figures))
        suspects.append(times[-1][1])
        if size == 20:
            twenty = max(twenty, figures[1])
    console.print(table)

    suspects += hunt(random, hunt_seconds)
    slowest, worst = max((seconds(rack, cold=True), rack) for rack in suspects)
    console.print(f"99% of 20-card racks, cold or warm: {1e3 * twenty:.2f} ms (target 5)")
    console.print(f"All 48 cards, cold: {1e3 * seconds(rack_of(DECK), True):.0f} ms")
    console.print(f"Worst rack found, cold: {1e3 * slowest:.0f} ms (target 500)")
    console.print(f"  {size_of(worst)} cards:", *(CODES[card] for card in cards_in(worst)))

    wrong = sum(
        scoring.rack_points(rack) != brute_force(*cards)
        for rack, cards in awkward_racks(random, checks, most_flags=15)
    )
    console.print(f"Racks of up to 15 flags that differ from brute force: {wrong} of {checks}")
    raise typer.Exit(bool(wrong) or twenty >= TWENTY_CARD_TARGET or slowest >= ANY_RACK_TARGET)


if __name__ == "__main__":
    typer.run(main)

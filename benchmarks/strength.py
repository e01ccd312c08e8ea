"""How well the computers play: every target, with its 95% interval.

    python -m benchmarks.strength [ROW]... [--seed WORD] [--games FACTOR] [--jobs N]

A ROW is part of a row's name, such as `limbo` or `libtis/normal-ismcts`. Budgets are counts of
playouts, so a seed repeats every row but those of ISMCTS, which runs on CPU time and needs the
`peers` extra.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from typing import Annotated, Any

import typer

from benchmarks.matches import Timed, wilson, wins_of
from engines.levels import Level
from engines.registry import engine_for
from referee.computers.pool import SECONDS
from referee.records.simulation import computer

RANDOM, EASY, NORMAL, HARD = Level
ISMCTS = "ismcts"
# Where a whole budget would take hours, hard plays on this part of it.
HARD_EFFORT = {"arena": 0.1}
# Against two normals.
HARD_TARGET = 0.55


@dataclass(frozen=True)
class Row:
    game: str
    challenger: str
    others: str
    games: int
    # The least share of wins. None asks for an interval wholly above an equal share.
    target: float | None = None
    seats: int = 3
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        modes = "".join(f"/{name}={value}" for name, value in self.options.items())
        return f"{self.game}/{self.challenger}-{self.others}{modes}"

    def verdict(self, share: float, low: float) -> tuple[str, str]:
        if self.options.get("mode") == "solitaire":
            return "", "cleared by all together"
        if self.target is None:
            return f"above {1 / self.seats:.0%}", "met" if low > 1 / self.seats else "**missed**"
        met = share >= self.target and low > 1 / self.seats
        return f"{self.target:.0%}", "met" if met else "**missed**"


def ladder(game: str, target: float, games: tuple[int, int, int, int], seats: int = 3) -> list[Row]:
    """Normal against random players, and each level against the one below."""
    return [
        Row(game, NORMAL, RANDOM, games[0], target, seats),
        Row(game, EASY, RANDOM, games[1], seats=seats),
        Row(game, NORMAL, EASY, games[2], seats=seats),
        Row(game, HARD, NORMAL, games[3], HARD_TARGET if seats == 3 else None, seats),
    ]


ROWS = [
    *ladder("libtis", 0.70, (60, 150, 60, 90)),
    Row("libtis", NORMAL, ISMCTS, 30, 0.45),
    *ladder("limbo", 0.55, (240, 600, 240, 600)),
    *ladder("libertalia", 0.70, (45, 150, 45, 48)),
    *ladder("libertas", 0.70, (45, 150, 90, 90)),
    Row("libertas", NORMAL, ISMCTS, 30, 0.45),
    # A check that the peer plays properly on our engines.
    *(Row(game, ISMCTS, RANDOM, 21) for game in ("libtis", "libertas")),
    *ladder("arena", 0.95, (200, 40, 120, 120), seats=2),
    *(
        Row("limbo", level, level, games, options={"mode": "solitaire"})
        for level, games in ((RANDOM, 1000), (EASY, 600), (NORMAL, 150), (HARD, 60))
    ),
]


def measure(row: Row, seed: str, factor: float) -> str:
    engine, began = engine_for(row.game), time.process_time()
    if ISMCTS in (row.challenger, row.others) and not find_spec("pyspiel"):
        return f"| {row.name} | | not run: OpenSpiel is not installed | | | | | |"

    def player(name: str) -> Timed:
        if name == ISMCTS:
            from benchmarks.ismcts import ismcts

            return Timed(engine, ismcts(engine, seconds_for_ismcts))
        effort = HARD_EFFORT.get(row.game, 1) if name == HARD else 1
        return Timed(engine, computer(engine, Level(name), effort))

    def seconds_for_ismcts() -> float:
        """The time that normal takes, and never under a fifth of what normal is allowed."""
        taken = challenger.seconds_a_move() if row.challenger == NORMAL else 0
        return max(taken, SECONDS[NORMAL] / 5)

    challenger, others = player(row.challenger), player(row.others)
    games = row.seats * max(1, round(row.games * factor / row.seats))
    options = engine.options_type(**row.options)
    wins = wins_of(engine, options, challenger, others, row.seats, games, f"{seed}/{row.name}")
    low, high = wilson(wins, games)
    cells = (
        row.name,
        games,
        f"{wins / games:.1%}",
        f"{low:.1%} to {high:.1%}",
        *row.verdict(wins / games, low),
        f"{1000 * challenger.seconds_a_move():.1f}, {1000 * others.seconds_a_move():.1f}",
        f"{time.process_time() - began:.0f}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def main(
    names: Annotated[list[str] | None, typer.Argument(metavar="[ROW]...")] = None,
    seed: Annotated[str, typer.Option(help="Another word deals other games.")] = "published",
    games: Annotated[float, typer.Option(min=0, help="Scales each row's number of games.")] = 1,
    jobs: Annotated[int, typer.Option(min=1, help="Rows to run at once.")] = 1,
) -> None:
    rows = [row for row in ROWS if not names or any(name in row.name for name in names)]
    if not rows:
        raise typer.BadParameter(f"No such row. The rows: {', '.join(row.name for row in ROWS)}")
    print("| Row | Games | Share of wins | 95% interval | Target | Verdict | ms a move | CPU s |")
    print("|---|---:|---:|---|---|---|---|---:|", flush=True)
    with ProcessPoolExecutor(jobs) as pool:
        for line in pool.map(partial(measure, seed=seed, factor=games), rows):
            print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)

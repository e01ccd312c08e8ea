"""`croupier simulate`: play many games between computers and sum them up."""

import json
import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError

from cogs.language.values import read_value
from croupier.cli.exits import fail
from engines.contract import AnyEngine, Options
from engines.levels import Level
from engines.registry import engine_for, game_names
from referee.records.game_record import Record, first_problem
from referee.records.simulation import Tally, computer, play_game, record_of

LEVELS = ", ".join(Level)


def read_options(engine: AnyEngine, typed: Sequence[str]) -> Options:
    known = engine.options_type.model_fields
    values = {}
    for option in typed:
        name, equals, text = option.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not equals:
            fail(f"--option takes NAME=VALUE, not {option!r}.")
        if name not in known:
            fail(f"{engine.name} has no option {name!r}. Its options: {', '.join(known)}.")
        values[name] = read_value(known[name].annotation, text.strip())
    try:
        options: Options = engine.options_type.model_validate(values)
    except ValidationError as error:
        fail(f"Impossible options. {first_problem(error)}.")
    return options


def read_levels(seats: str, players: int | None, counts: Sequence[int]) -> list[Level]:
    """Each seat's level. A single level stands for every seat."""
    words = seats.lower().replace(",", " ").split()
    for word in words:
        if word not in tuple(Level):
            fail(f"There is no level {word!r}. The levels: {LEVELS}.")
    if players is None:
        players = len(words) if len(words) > 1 else counts[0]
    if players not in counts:
        fail(f"These options allow {' or '.join(map(str, counts))} players, not {players}.")
    if len(words) not in (1, players):
        fail(f"--seats names {len(words)} levels for {players} players.")
    return [Level(word) for word in words] * (players // len(words))


def save(record: Record, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(record.to_json(), encoding="utf-8")
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")


def show(game: str, levels: Sequence[Level], tally: Tally) -> None:
    # Imported late, so that a running bot does not hold it.
    from rich.console import Console
    from rich.table import Table

    table = Table("Seat", "Level", box=None)
    table.add_column("Mean score", justify="right")
    table.add_column("Share of wins", justify="right")
    rows = zip(levels, tally.mean_scores, tally.win_shares, strict=True)
    for number, (level, score, share) in enumerate(rows, 1):
        table.add_row(str(number), level, f"{score:,.2f}", f"{share:.1%}")
    typer.echo(f"{game}: {tally.games:,} game{'s' * (tally.games > 1)}, {len(levels)} players")
    Console().print(table)
    rate = f" ({tally.decisions / tally.cpu_seconds:,.0f} a second)" if tally.cpu_seconds else ""
    typer.echo(f"{tally.decisions:,} decisions in {tally.cpu_seconds:.2f} CPU seconds{rate}")


def simulate(
    game: Annotated[str, typer.Argument(metavar="GAME", help="An installed game, such as libtis.")],
    players: Annotated[
        int | None, typer.Option(help="How many seats.", show_default="the fewest allowed")
    ] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A table option. Repeatable.")
    ] = None,
    seats: Annotated[
        str, typer.Option(metavar="LEVEL,...", help=f"One level a seat, or one for all: {LEVELS}.")
    ] = Level.RANDOM.value,
    effort: Annotated[
        float, typer.Option(min=0, max=100, help="Scales each level's count of playouts.")
    ] = 1.0,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record here.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")] = False,
) -> None:
    """Play games between computers, and sum up scores and wins by seat."""
    if game.lower() not in game_names():
        fail(f"There is no game {game!r}. The games: {', '.join(game_names())}.")
    if math.isnan(effort):
        fail("--effort takes a number from 0 to 100.")
    engine = engine_for(game.lower())
    options = read_options(engine, option or ())
    levels = read_levels(seats, players, engine.player_counts(options))
    computers = [computer(engine, level, effort) for level in levels]
    tally = Tally(len(levels))
    from rich.console import Console
    from rich.progress import track

    progress = Console(stderr=True)
    quiet = not progress.is_terminal
    for number in track(
        range(1, games + 1), "Playing", console=progress, transient=True, disable=quiet
    ):
        began = time.process_time()
        played = play_game(engine, options, computers, f"{seed}/{number}")
        tally.cpu_seconds += time.process_time() - began
        tally.add(played)
        if out:
            path = out / f"{engine.name}-{seed}-{number:0{len(str(games))}}.json"
            save(record_of(engine, options, levels, played), path)
    if as_json:
        figures = ("games", "decisions", "cpu_seconds", "mean_scores", "win_shares")
        summary = {"game": engine.name, "seed": seed, "seats": levels}
        typer.echo(json.dumps(summary | {name: getattr(tally, name) for name in figures}))
    else:
        show(engine.name, levels, tally)
        if out:
            typer.echo(f"The records are in {out}")

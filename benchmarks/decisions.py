"""Random decisions a second in every game, side by side with two of OpenSpiel's.

    python -m benchmarks.decisions [--seconds 2] [--laps 6]

Our games go through `simulate`'s own loop: the table's keyed chance, every move checked, deals and
scoring included. The contenders take short turns, so that a busy machine slows them all alike.
OpenSpiel's rows need the `peers` extra.
"""

import copy
import itertools
import random
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any, TypeAlias

import typer

from engines.contract import AnyEngine
from engines.registry import engine_for, game_names
from referee.records.simulation import play_game

# Plays one game, and returns how many decisions its players made.
Contender: TypeAlias = Callable[[], int]

DOMINOES, HEARTS = "OpenSpiel python_block_dominoes", "OpenSpiel hearts (C++)"
TIMES_DOMINOES = 5
FLOORS = "Libtis 50,000, Limbo 100,000, Libertalia 40,000, Libertas 50,000 with no final scoring"


def ours(engine: AnyEngine, players: int) -> Contender:
    options, seeds = engine.options_type(), itertools.count()
    seats = [engine.random_move] * players
    return lambda: len(play_game(engine, options, seats, f"decisions/{next(seeds)}").moves)


def unscored(engine: AnyEngine) -> AnyEngine:
    """The same engine, but with no result worked out at the end."""
    other: Any = copy.copy(engine)
    other.result = lambda state: None
    return other


def open_spiel(name: str) -> Contender:
    import_module("open_spiel.python.games.block_dominoes")
    game, pick = import_module("pyspiel").load_game(name), random.Random(0).choice

    def play() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                # Both games deal uniformly.
                state.apply_action(pick(state.chance_outcomes())[0])
            else:
                state.apply_action(pick(state.legal_actions()))
                decisions += 1
        state.returns()
        return decisions

    return play


def contenders() -> dict[str, Contender]:
    found = {}
    if find_spec("pyspiel"):
        found = {DOMINOES: open_spiel("python_block_dominoes"), HEARTS: open_spiel("hearts")}
    for game in game_names():
        engine = engine_for(game)
        for players in (2,) if game == "arena" else engine.player_counts(engine.options_type()):
            found[f"{game}, {players} players"] = ours(engine, players)
    found["libertas, 4 players, no final scoring"] = ours(unscored(engine_for("libertas")), 4)
    return found


def run_for(play: Contender, seconds: float) -> tuple[int, float]:
    decisions, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        decisions += play()
    return decisions, spent


def main(
    seconds: Annotated[float, typer.Option(min=0.01, help="CPU seconds for each row.")] = 2,
    laps: Annotated[int, typer.Option(min=1, help="The turns that each row takes.")] = 6,
) -> None:
    field = contenders()
    turns: dict[str, list[tuple[int, float]]] = {name: [] for name in field}
    for _, name in itertools.product(range(laps), field):
        turns[name].append(run_for(field[name], seconds / laps))
    rates = {name: sum(n for n, _ in ran) / sum(t for _, t in ran) for name, ran in turns.items()}
    peers = [peer for peer in (DOMINOES, HEARTS) if peer in rates]
    print("| Game | Decisions a second |" + " × dominoes | × hearts |" * bool(peers))
    print("|---|---:|" + "---:|" * len(peers))
    for name, rate in rates.items():
        print(f"| {name} | {rate:,.0f} |" + "".join(f" {rate / rates[p]:.2f} |" for p in peers))
    print(f"\nThe floors: {FLOORS}.")
    if peers:
        print(f"The card games' target is {TIMES_DOMINOES} × dominoes, and their aim 1 × hearts.")
    else:
        print("OpenSpiel is not installed, so there is nothing to compare with: add `[peers]`.")


if __name__ == "__main__":
    typer.run(main)

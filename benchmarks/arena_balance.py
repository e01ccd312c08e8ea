"""Starter decks in duels between scripted players.

Run as `python -m benchmarks.arena_balance [--duels N] [--seed S] [--map NAME]`. It fails unless
every pairing is won 40% to 60% of the time and the median duel ends in a kill within 12 rounds.
"""

import argparse
import sys
from itertools import combinations
from math import inf
from statistics import median
from time import process_time

from engines.arena import ENGINE
from engines.arena.options import ArenaOptions
from engines.arena.pack import house_pack
from engines.arena.pilot import choose
from engines.arena.state import State
from engines.chance import QuickChance
from engines.contract import Setup

FAIR = (0.4, 0.6)
MEDIAN_ROUNDS = 12


def step(state: State, chance: QuickChance) -> None:
    (seat,) = ENGINE.waiting(state)
    ENGINE.apply(state, seat, choose(ENGINE.view(state, seat)), chance)


def duel(options: ArenaOptions, decks: tuple[str, str], seed: str) -> tuple[str | None, float]:
    """The winning deck, and the round of the kill: infinity if there was none."""
    chance = QuickChance(seed)
    state, _ = ENGINE.start(options, [Setup(deck=house_pack().decks[d]) for d in decks], chance)
    while ENGINE.waiting(state):
        step(state, chance)
    killed = not all(crux.alive for crux in state.battle.cruxes)
    winner = next((decks[seat] for seat in ENGINE.result(state).winners), None)
    drawn = len(ENGINE.result(state).winners) != 1
    return None if drawn else winner, state.battle.round if killed else inf


def balance(options: ArenaOptions, duels: int, seed: int) -> bool:
    fair = True
    for one, other in combinations(house_pack().decks, 2):
        games = [
            duel(
                options, (other, one) if game % 2 else (one, other), f"{seed}/{one}/{other}/{game}"
            )
            for game in range(duels)
        ]
        shares = [sum(winner == deck for winner, _ in games) / duels for deck in (one, other)]
        rounds = median(last for _, last in games)
        kills = sum(last < inf for _, last in games) / duels
        print(
            f"{one:>12} {shares[0]:6.1%} - {shares[1]:6.1%} {other:<12}"
            f" median round {rounds:g}, kills {kills:.0%}",
            flush=True,
        )
        fair &= all(FAIR[0] <= share <= FAIR[1] for share in shares) and rounds <= MEDIAN_ROUNDS
    return fair


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--map", default=ArenaOptions().map)
    asked = parser.parse_args()
    began = process_time()
    fair = balance(ArenaOptions(map=asked.map), asked.duels, asked.seed)
    print(f"{process_time() - began:.0f} CPU seconds")
    sys.exit(not fair)


if __name__ == "__main__":
    main()

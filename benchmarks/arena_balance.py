"""The arena's balance between normal computers, in every mode on every designed map.

Run as `python -m benchmarks.arena_balance [--duels N] [--fours N] [--seed S] [--mode M] [--map M]`.
It fails unless every target is met. Duels go through the ordered pairs of starter decks, a game of
four has all of them, and the D20 decides who moves first. A shared win is split.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, permutations
from math import sqrt
from statistics import mean, median
from time import process_time
from typing import get_args

from engines.arena import ENGINE
from engines.arena import events as ev
from engines.arena.aiming import expected_damage
from engines.arena.cards import CardType, DeviceKind
from engines.arena.options import ArenaOptions
from engines.arena.pack import house_pack
from engines.arena.pilot import choose
from engines.arena.state import Ending
from engines.chance import QuickChance
from engines.contract import Setup
from engines.events import Event

MODES = ("survival", "hill", "flag", "relay")
MAPS = ("foundry", "craters", "citadel")
# By the number of players.
FIRST_MOVER = {2: (0.4, 0.6), 4: (0.15, 0.35)}
DECKS = {2: (0.4, 0.6), 4: (0.17, 0.33)}
BY_OBJECTIVE = 0.5
FLAG_WITHOUT_ATTACK = 0.05
MEDIAN_ROUNDS = 8


@dataclass(frozen=True)
class Game:
    # In turn order: each seat's deck, and its share of the win.
    decks: tuple[str, ...]
    wins: tuple[float, ...]
    rounds: int
    ending: Ending | None
    counts: Counter[str]


def _kinds(event: Event) -> Iterable[str]:
    match event:
        case ev.Attacked():
            yield "attacks"
        case ev.Struck(_, odds, damages) if expected_damage(odds, len(damages)) < 1:
            yield "targets with under 1 damage expected"
        case ev.Jumped():
            yield "jumps"
        case ev.DevicePlaced(kind=DeviceKind.MINE):
            yield "mines laid"
        case ev.DeviceRemoved(fate=ev.Fate.TRIGGERED):
            yield "mines set off"
        case ev.Played():
            yield from ["hacks"] * (house_pack().cards[event.card].type is CardType.HACK)
            yield from ["links"] * event.linked


def play(options: ArenaOptions, decks: dict[str, Sequence[str]], seed: str) -> Game:
    chance, counts = QuickChance(seed), Counter[str]()
    state, _ = ENGINE.start(options, [Setup(deck=deck) for deck in decks.values()], chance)
    while waiting := ENGINE.waiting(state):
        move = choose(ENGINE.view(state, waiting[0]))
        for event in ENGINE.apply(state, waiting[0], move, chance):
            counts.update(_kinds(event))
    battle, names = state.battle, list(decks)
    winners = ENGINE.result(state).winners or battle.order
    wins = tuple((seat in winners) / len(winners) for seat in battle.order)
    return Game(tuple(names[n] for n in battle.order), wins, battle.round, battle.ending, counts)


def series(options: ArenaOptions, players: int, count: int, seed: int) -> list[Game]:
    decks = house_pack().decks
    tables = islice(cycle(permutations(decks, players)), count)
    label = f"{seed}/{options.mode}/{options.map}/{players}"
    return [
        play(options, {name: decks[name] for name in table}, f"{label}/{number}")
        for number, table in enumerate(tables)
    ]


def share(what: str, outcomes: Sequence[float], least: float = 0, most: float = 1) -> bool:
    """Print a share with its 95% margin, and say whether it is within bounds."""
    found = mean(map(float, outcomes))
    margin, met = 1.96 * sqrt(found * (1 - found) / len(outcomes)), least <= found <= most
    print(f"  {what} {found:.1%} ±{100 * margin:.0f}{'' if met else ' MISSED'}", end=";")
    return met


def report_table(mode: str, arena: str, games: Sequence[Game]) -> bool:
    players, rounds = len(games[0].decks), median(game.rounds for game in games)
    print(f"{mode}, {arena}, {len(games)} games of {players}:", end="")
    met = [share("first mover", [game.wins[0] for game in games], *FIRST_MOVER[players])]
    if mode != "survival":
        decided = [game.ending in (Ending.HILL, Ending.FLAG) for game in games]
        met.append(share("by objective", decided, BY_OBJECTIVE))
    if mode == "flag":
        peaceful = [not game.counts["attacks"] for game in games]
        met.append(share("no attack", peaceful, most=FLAG_WITHOUT_ATTACK - 1e-9))
    met.append(players > 2 or rounds <= MEDIAN_ROUNDS)
    print(f"  median rounds {rounds:g}{'' if met[-1] else ' MISSED'}", flush=True)
    return all(met)


def report_decks(title: str, games: Sequence[Game]) -> bool:
    players, met = len(games[0].decks), []
    print(f"{title}, {len(games)} games of {players}:", end="")
    for deck in house_pack().decks:
        wins = [game.wins[game.decks.index(deck)] for game in games if deck in game.decks]
        met.append(share(deck, wins, *DECKS[players]))
    print(flush=True)
    return all(met)


def report_habits(games: Sequence[Game]) -> None:
    counts = sum((game.counts for game in games), Counter[str]())
    counts["stalemates"] = sum(g.ending in (Ending.STALEMATE, Ending.ROUND_LIMIT) for g in games)
    print(f"In {len(games)} games:", ", ".join(f"{n} {kind}" for kind, n in sorted(counts.items())))


def main() -> None:
    modes = [m for m in MODES if m in get_args(ArenaOptions.model_fields["mode"].annotation)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--duels", type=int, default=240, help="for each mode and map")
    parser.add_argument("--fours", type=int, default=120, help="for each mode and map")
    parser.add_argument("--seed", type=int, default=9000, help="tune on others")
    parser.add_argument("--mode", action="append", choices=modes)
    parser.add_argument("--map", action="append", choices=(*MAPS, "random"))
    asked, began = parser.parse_args(), process_time()
    met, everything = [], []
    for mode in asked.mode or modes:
        for players, count in ((2, asked.duels), (4, asked.fours)):
            games = []
            for arena in (asked.map or MAPS) if count else ():
                games += series(ArenaOptions(mode=mode, map=arena), players, count, asked.seed)
                met.append(report_table(mode, arena, games[-count:]))
            if games:
                met.append(report_decks(mode, games))
            everything += games
    report_habits(everything)
    print(f"{process_time() - began:.0f} CPU seconds")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

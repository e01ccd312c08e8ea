"""The taps that arena turns take, the arrows to any point, and whether suggestions are true.

Run as `python -m benchmarks.arena_controls [--games N] [--seed S]`. Every seat plays as the normal
computer would, but moves to the suggestion nearest its choice. Taps are counted on the real
controls, a menu's choice as two. An ordinary turn is one move and one attack. It fails if one
takes over five taps, a point is out of the arrows' reach, or a suggestion
is false or missing.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from math import dist
from statistics import median, quantiles

from benchmarks import arena_brute_force as brute
from cogs.arena.presenter import ArenaPresenter
from cogs.language.text import Names
from engines.arena import ENGINE, placing
from engines.arena.moves import Move, Verb, part_of
from engines.arena.options import ArenaOptions
from engines.arena.pack import pack_of
from engines.arena.pilot import choose
from engines.arena.state import Phase, State
from engines.arena.suggestions import suggestions
from engines.arena.terrain import EDGES, Point
from engines.chance import QuickChance
from engines.contract import Setup

MOST_TAPS = 5
NAMES = ["Ann", "Bob", "Cy", "Dee"]


@dataclass
class Tally:
    ordinary: list[int] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)
    arrows: list[int] = field(default_factory=list)
    unreached: int = 0
    positions: int = 0
    faults: int = 0


def taps(state: State, seat: int, move: Move) -> int:
    """By the shortest way that the turn's first screen gives."""
    view, battle = ENGINE.view(state, seat), state.battle
    shown = ArenaPresenter(battle.options, Names(NAMES))
    parts = tuple(filter(None, (move.verb.value, part_of(move, pack_of(battle)))))
    first = ENGINE.offer(state, seat, ())
    assert first
    prompt, run = shown.prompt(view, (), first), " ".join(parts)
    if any(choice.part == run for choice in prompt.shortcuts):
        return 1
    confirms = bool(shown.adjustment(view, parts) or shown.confirmation(view, parts))
    if prompt.top_menu and any(choice.part == run for choice in prompt.top_menu[1]):
        return 2 + confirms
    second = ENGINE.offer(state, seat, parts[:1])
    return 1 + (1 + shown.prompt(view, parts[:1], second).menu if second else 0) + confirms


def arrows_to(legal: frozenset[Point], starts: list[Point]) -> dict[Point, int]:
    found, front = dict.fromkeys(starts, 0), starts
    while front:
        presses = found[front[0]] + 1
        led_to = {placing.nudged(legal, *each) for each in product(front, EDGES, (1, 3))}
        front = [point for point in led_to if point and point not in found]
        found |= dict.fromkeys(front, presses)
    return found


def suggested(state: State, seat: int, move: Move, tally: Tally) -> Move:
    battle, hand = state.battle, state.hands[seat]
    starts = [place.point for place in suggestions(battle, seat, hand)]
    legal = placing.places(battle, seat, hand, move)
    reached = arrows_to(legal, starts)
    tally.arrows += reached.values()
    tally.unreached += len(legal - reached.keys())
    tally.positions += 1
    tally.faults += len(list(brute.faults(battle, seat, hand)))
    return move._replace(point=min(starts, key=lambda point: dist(point, move.point or point)))


def play(options: ArenaOptions, players: int, chance: QuickChance, tally: Tally) -> None:
    state, _ = ENGINE.start(options, [Setup()] * players, chance)
    verbs, count = Counter[Verb](), 0
    while ENGINE.waiting(state):
        battle, turn = state.battle, state.battle.turn
        phase, seat = battle.decision[:2]
        move = choose(ENGINE.view(state, seat))
        if phase is Phase.ACT:
            move = suggested(state, seat, move, tally) if move.verb is Verb.MOVE else move
            verbs[move.verb] += move.verb is not Verb.END
            count += taps(state, seat, move)
        ENGINE.apply(state, seat, move, chance)
        if count and (state.battle.turn != turn or state.battle.ending):
            tally.turns.append(count)
            tally.ordinary += [count] * (+verbs == Counter((Verb.MOVE, Verb.ATTACK)))
            verbs, count = Counter(), 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="for each map and number of players")
    parser.add_argument("--seed", type=int, default=1)
    asked, missed = parser.parse_args(), False
    for players in (2, 4):
        tally = Tally()
        for name, game in product(("foundry", "craters", "citadel", "random"), range(asked.games)):
            options = ArenaOptions.model_validate({"map": name})
            play(options, players, QuickChance(f"{asked.seed}/{name}/{game}"), tally)
        within = sum(count <= MOST_TAPS for count in tally.ordinary)
        print(
            f"{players} players: {within} of {len(tally.ordinary)} ordinary turns within"
            f" {MOST_TAPS} taps (median {median(tally.ordinary):g}, most {max(tally.ordinary)});"
            f" all {len(tally.turns)} turns, median {median(tally.turns):g}.\n"
            f"  {tally.positions} positions: {tally.faults} false or missing suggestions,"
            f" {tally.unreached} points out of reach; arrows to a point: median"
            f" {median(tally.arrows):g}, 99th percentile {quantiles(tally.arrows, n=100)[-1]:g},"
            f" most {max(tally.arrows)}."
        )
        missed |= within < len(tally.ordinary) or bool(tally.faults or tally.unreached)
    sys.exit(missed)


if __name__ == "__main__":
    main()

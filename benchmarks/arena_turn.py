"""The arena's choices and picture, on the largest maps with six Cruxes.

Run as `python -m benchmarks.arena_turn [--games N] [--seed S]`. It fails unless the slowest turn's
choices take under 50 ms and the slowest picture under 100 ms, in CPU time.

Scripted players play until a Crux falls. At each decision of an Action Phase, the choices are
every menu of that decision, worked out and put into words, with the geometry's caches emptied
first. The picture is the private map with its destinations, drawn and encoded as a PNG. The
process's first picture also loads the fonts and draws the sprites, and is reported by itself.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median, quantiles
from time import process_time

from cogs.arena import plan
from cogs.arena.presenter import ArenaPresenter
from cogs.drawing.png import encode
from cogs.language.text import Names
from engines.arena import ENGINE, ground, paths, placing, sight
from engines.arena.options import ArenaOptions
from engines.arena.pilot import choose
from engines.arena.state import Phase, State
from engines.chance import QuickChance
from engines.contract import Offer, Parts, Setup

CHOICES_MS = 50
PICTURE_MS = 100
NAMES = Names(["Ann", "Bob", "Cy", "Dee", "Eve", "Flo"])


def positions(games: int, seed: int) -> Iterator[State]:
    for game in range(games):
        for name in ("foundry", "craters", "citadel", "random"):
            chance = QuickChance(f"{seed}/{name}/{game}")
            options = ArenaOptions.model_validate({"map": name})
            state, _ = ENGINE.start(options, [Setup()] * len(NAMES), chance)
            while ENGINE.waiting(state) and all(crux.alive for crux in state.battle.cruxes):
                phase, seat, *_ = state.battle.decision
                if phase is Phase.ACT and len(state.battle.standing()) == len(NAMES):
                    yield state
                ENGINE.apply(state, seat, choose(ENGINE.view(state, seat)), chance)


def every_menu(state: State, presenter: ArenaPresenter, chosen: Parts = ()) -> None:
    seat = state.battle.active
    if offer := ENGINE.offer(state, seat, chosen):
        presenter.prompt(ENGINE.view(state, seat), chosen, offer)
        for part in () if chosen else offer.parts:
            every_menu(state, presenter, (part,))


def private_map(state: State, presenter: ArenaPresenter, places: Offer | None) -> None:
    view = ENGINE.view(state, state.battle.active)
    encode(presenter.picture(view, ("move",) if places else (), places))


def arrow(state: State, presenter: ArenaPresenter, place: str) -> None:
    view = ENGINE.view(state, state.battle.active)
    presenter.adjustment(view, ("move", place))
    encode(presenter.picture(view, ("move", place)))


def cold(work: Callable[[], None]) -> float:
    """Milliseconds, as for a table that nobody has looked at lately."""
    for module in (ground, paths, placing, sight, plan):
        for cached in vars(module).values():
            getattr(cached, "cache_clear", lambda: None)()
    began = process_time()
    work()
    return (process_time() - began) * 1000


def report(what: str, timings: list[float], target: int) -> bool:
    met = max(timings) < target
    print(
        f"{what}: median {median(timings):.1f} ms, p99 {quantiles(timings, n=100)[-1]:.1f} ms,"
        f" worst {max(timings):.1f} ms of {len(timings)}."
        f" Under {target} ms: {'met' if met else 'MISSED'}"
    )
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1, help="on each of the four maps")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    choices, pictures, steps = [], [], []
    for state in positions(asked.games, asked.seed):
        presenter, seat = ArenaPresenter(state.battle.options, NAMES), state.battle.active
        choices.append(cold(partial(every_menu, state, presenter)))
        verbs = ENGINE.offer(state, seat, ())
        places = ENGINE.offer(state, seat, ("move",)) if verbs and "move" in verbs.parts else None
        pictures.append(cold(partial(private_map, state, presenter, places)))
        if places:
            steps.append(cold(partial(arrow, state, presenter, places.parts[0])))
    print(f"The process's first picture: {pictures.pop(0):.1f} ms")
    met = [report("Choices", choices, CHOICES_MS), report("Picture", pictures, PICTURE_MS)]
    met.append(report("A place, with its danger and its picture", steps, PICTURE_MS))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

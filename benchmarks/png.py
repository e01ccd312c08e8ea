"""Our PNG writer against Pillow's `Image.save`, on boards from random games.

Run as `python -m benchmarks.png [--boards N] [--seed S]`. ISA-L is worth a dependency only while
the writer is ten times as fast as `Image.save` with its default settings, and this fails if it is
not. Pillow's quickest compression is shown too. Times are CPU time, and the writers take turns.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from time import process_time

from PIL.Image import Image

from cogs.drawing.png import encode
from cogs.language.text import Names
from cogs.registry import presenter_for
from engines.chance import QuickChance
from engines.contract import Setup
from engines.registry import engine_for, game_names

TIMES_AS_FAST = 10
NAMES = Names(["Ann", "Bob", "Cy", "Dee"])
MOST_MOVES = 60


def save(image: Image, **settings: int) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", **settings)
    return file.getvalue()


OURS, DEFAULT = "Ours", "Image.save"
WRITERS: dict[str, Callable[[Image], bytes]] = {
    OURS: encode,
    DEFAULT: save,
    "Image.save, level 1": partial(save, compress_level=1),
}


def boards(game: str, count: int, seed: int) -> Iterator[Image]:
    """Each is from a game of its own, after a random number of moves."""
    engine = engine_for(game)
    options = engine.options_type()
    presenter = presenter_for(game)(options, NAMES)
    for number in range(count):
        chance = QuickChance(f"{seed}/{game}/{number}")
        state, _ = engine.start(options, [Setup()] * len(NAMES), chance)
        for _ in range(chance.below(MOST_MOVES)):
            if waiting := engine.waiting(state):
                seat = waiting[0]
                engine.apply(state, seat, engine.random_move(state, seat, chance), chance)
        yield presenter.picture(engine.view(state, None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=30, help="of each game")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    print(f"| Game | {' | '.join(WRITERS)} |\n|---|{'---|' * len(WRITERS)}")
    totals = dict.fromkeys(WRITERS, 0.0)
    for game in game_names():
        ms, kb = dict.fromkeys(WRITERS, 0.0), dict.fromkeys(WRITERS, 0.0)
        for board in boards(game, asked.boards, asked.seed):
            for name, write in WRITERS.items():
                began = process_time()
                file = write(board)
                ms[name] += (process_time() - began) * 1000 / asked.boards
                kb[name] += len(file) / 1000 / asked.boards
        for name in WRITERS:
            totals[name] += ms[name]
        cells = (f"{ms[name]:.1f} ms, {kb[name]:.0f} kB" for name in WRITERS)
        print(f"| {game} | {' | '.join(cells)} |")
    ratios = {name: total / totals[OURS] for name, total in totals.items()}
    print(f"| Times as long | {' | '.join(f'{ratio:.1f}' for ratio in ratios.values())} |")
    met = ratios[DEFAULT] >= TIMES_AS_FAST
    print(f"\n{TIMES_AS_FAST} times as fast as {DEFAULT}: {'met' if met else 'MISSED'}")
    sys.exit(not met)


if __name__ == "__main__":
    main()

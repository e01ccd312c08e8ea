"""The memory and time that names cost, by script: `python -m benchmarks.fonts`. Linux only."""

import os
import random
import time
from pathlib import Path

from cogs.drawing import lettering, scripts


def resident() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def draw(title: str, alphabets: list[list[str]], count: int) -> None:
    chance = random.Random(0)
    before, began = resident(), time.process_time()
    for number in range(count):
        [name] = lettering.drawable(["".join(chance.choices(chance.choice(alphabets), k=4))])
        lettering.stencil(name, 22 + number % 12, number % 5 < 2)
    each = 1000 * (time.process_time() - began) / count
    print(f"{count} {title} names: {resident() - before:+.0f} MB, {each:.1f} ms each")


def main() -> None:
    letters: dict[str, list[str]] = {}
    for char in filter(str.isalpha, map(chr, range(0xD7A4))):
        letters.setdefault(scripts.script_of(char), []).append(char)
    draw("Latin", [letters.pop(scripts.COMMON)[:52]], 2000)
    cjk = letters.pop(scripts.CJK)
    draw("CJK", [cjk], 10)
    draw("more CJK", [cjk], 1000)
    draw("other", list(letters.values()), 500)


if __name__ == "__main__":
    main()

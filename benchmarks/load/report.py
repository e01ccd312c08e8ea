"""Figures, printed beside their targets."""

import math
from collections.abc import Sequence
from statistics import fmean


class Report:
    def __init__(self) -> None:
        self.missed: list[str] = []

    def heading(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def figure(self, name: str, value: str, target: str = "", met: bool = True) -> None:
        verdict = target and f"{target}: {'met' if met else 'MISSED'}"
        print(f"  {name:<44}{value:>22}   {verdict}".rstrip(), flush=True)
        if not met:
            self.missed.append(name)

    def answers(self, seconds: Sequence[float], limit: float, whose: str = "") -> None:
        p99, worst = percentile(seconds, 99), max(seconds)
        self.figure(f"Presses{whose}", f"{len(seconds):,}")
        self.figure("Press to answer, median", ms(percentile(seconds, 50)))
        self.figure("Press to answer, p99", ms(p99), f"under {ms(limit)}", p99 < limit)
        self.figure("Press to answer, slowest", ms(worst), "at most 3 s", worst <= 3)


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.0f} ms"


def percentile(values: Sequence[float], rank: int) -> float:
    """By nearest rank, so that it is a value that was seen."""
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1]


def early_and_late(values: Sequence[float]) -> tuple[float, float]:
    """The means of a run's second and last quarters. In the first, caches are still filling."""
    quarter = max(1, len(values) // 4)
    return fmean(values[quarter : 2 * quarter]), fmean(values[-quarter:])

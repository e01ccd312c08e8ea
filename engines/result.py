"""How a game came out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Result:
    """Every tuple but `winners` is by seat."""

    scores: tuple[int, ...]
    # The named parts of each score.
    breakdown: tuple[dict[str, int], ...]
    # 1 is best, and level seats share a place.
    places: tuple[int, ...]
    # Empty when nobody won, as when a team loses to the game itself.
    winners: tuple[int, ...]
    # Each seat's team, when there are teams. One team for all means a cooperative game.
    teams: tuple[int, ...] | None = None


def places_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """Each seat's place, the greatest merit first. A merit may be a tuple of tie-breakers."""
    ranked = sorted(merits, reverse=True)
    return tuple([1 + ranked.index(merit) for merit in merits])


def firsts(places: Sequence[int]) -> tuple[int, ...]:
    return tuple([seat for seat, place in enumerate(places) if place == 1])


def shares(result: Result) -> list[float]:
    """By seat: its side's share of the win."""
    sides = result.teams or range(len(result.scores))
    winning = {sides[seat] for seat in result.winners}
    return [1 / len(winning) if side in winning else 0.0 for side in sides]

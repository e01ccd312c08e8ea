"""Who takes which chip, and what chips and bonus cards are worth."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import mul
from typing import TypeAlias

from engines.libtis.cards import (
    CHIP_POINTS,
    KNOTS,
    LEAVES,
    LOCATION_SUITS,
    WYRMS,
    Bonus,
    Location,
    Suit,
)
from engines.result import Result, firsts, places_by

# One player's chips, by suit.
Chips: TypeAlias = Sequence[int]

# What each bonus card wants the most of.
CONDITIONS: dict[Bonus, Callable[[Chips], int]] = {
    Bonus.END: lambda chips: chips[LEAVES],
    Bonus.CALAMITY: lambda chips: chips[WYRMS],
    Bonus.WINDFALL: lambda chips: chips[KNOTS],
    Bonus.PACT: min,
    Bonus.HARVEST: sum,
    Bonus.EXCUSE: lambda chips: chips.count(0),
}
# By the number of players level at the top.
BONUS_POINTS = {1: 12, 2: 6, 3: 4, 4: 3, 5: 3}


@lru_cache(maxsize=1 << 14)
def awards(location: Location, cubes: tuple[int, ...]) -> tuple[tuple[int, Suit], ...]:
    """The (seat, chip) pairs that a location gives out for these cubes by seat, best first."""
    suits = LOCATION_SUITS[location]
    won = []
    for seat, (count, place) in enumerate(zip(cubes, places_by(cubes), strict=True)):
        if cubes.count(count) > 1:
            place += 1
        if count and place <= len(suits):
            won.append((seat, suits[place - 1]))
    return tuple(sorted(won, key=lambda award: -cubes[award[0]]))


def chip_points(chips: Chips) -> int:
    return sum(map(mul, CHIP_POINTS.values(), chips))


def measures(bonus: Bonus, chips: Sequence[Chips]) -> list[int]:
    """How every seat stands on a bonus card's condition."""
    return list(map(CONDITIONS[bonus], chips))


def condition_points(standing: Sequence[int], holder: int) -> int:
    best = max(standing)
    return BONUS_POINTS[standing.count(best)] if standing[holder] == best else 0


def betrayal_points(standing: Sequence[int], betrayer: int, holder: int) -> int:
    """What Betrayal earns against one other player, on that player's condition."""
    if standing[betrayer] > standing[holder]:
        return 9
    if standing[betrayer] == standing[holder]:
        return 6
    if standing[holder] < max(standing):
        return 2
    return 1 if standing.count(standing[holder]) > 1 else 0


def betrayals(seat: int, bonuses: Sequence[Bonus | None], chips: Sequence[Chips]) -> dict[int, int]:
    """What the seat with Betrayal earns against each other seat."""
    return {
        other: betrayal_points(measures(bonus, chips), seat, other)
        for other, bonus in enumerate(bonuses)
        if other != seat and bonus is not None
    }


def bonus_points(seat: int, bonuses: Sequence[Bonus | None], chips: Sequence[Chips]) -> int:
    bonus = bonuses[seat]
    if bonus is None:
        return 0
    if bonus is Bonus.BETRAYAL:
        return sum(betrayals(seat, bonuses, chips).values())
    return condition_points(measures(bonus, chips), seat)


def final_result(bonuses: Sequence[Bonus | None], chips: Sequence[Chips]) -> Result:
    breakdown = tuple(
        {"chips": chip_points(held), "bonus": bonus_points(seat, bonuses, chips)}
        for seat, held in enumerate(chips)
    )
    scores = tuple(sum(parts.values()) for parts in breakdown)
    places = places_by([(score, sum(held)) for score, held in zip(scores, chips, strict=True)])
    return Result(scores, breakdown, places, firsts(places))

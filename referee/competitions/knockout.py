"""A knockout's rules: the shape of each round, who sits where, and who goes on."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from referee.competitions.seating import seats_for

FEWEST_ENTRANTS = 4


class Cost(NamedTuple):
    """What is wrong with a way to the final, the worst first."""

    computers: int
    later_byes: int
    rounds: int
    byes: int
    empty_in_final: int
    empty: int


class Shape(NamedTuple):
    cost: Cost
    # People at each table, the smallest first.
    tables: tuple[int, ...]
    # How many go on from each.
    places: int


@cache
def shape(people: int, counts: tuple[int, ...], size: int, places: int) -> Shape:
    """The next round for this many. No table is larger than `size`."""
    if people <= size:
        computers = seats_for(people, counts) - people
        return Shape(Cost(computers, 0, 1, 0, size - people, 0), (people,), 1)
    ways = []
    for tables in _splits(people, [count for count in counts if places < count <= size]):
        byes = people - sum(tables)
        if (left := byes + places * len(tables)) > 1:
            then = shape(left, counts, size, places).cost
            empty = then.empty + size * len(tables) - sum(tables)
            later = then.later_byes + then.byes
            cost = Cost(then.computers, later, then.rounds + 1, byes, then.empty_in_final, empty)
            ways.append(Shape(cost, tables, places))
    return min(ways)


def _splits(people: int, legal: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Every set of tables that differ by at most one, and need no more than these people."""
    for count in range(1, people // legal[0] + 1):
        for seated in range(count * legal[0], min(people, count * legal[-1]) + 1):
            small, over = divmod(seated, count)
            if small in legal and (not over or small + 1 in legal):
                yield (small,) * (count - over) + (small + 1,) * over


def deal(seeds: Sequence[int], tables: Sequence[int]) -> tuple[list[int], list[list[int]]]:
    """The byes and the tables. Seeds are dealt to and fro, starting at the shortest table."""
    byes = len(seeds) - sum(tables)
    waiting = iter(seeds[byes:])
    groups: list[list[int]] = [[] for _ in tables]
    for row in range(max(tables)):
        with_room = [group for group, size in zip(groups, tables, strict=True) if row < size]
        for group in reversed(with_room) if row % 2 else with_room:
            group.append(next(waiting))
    return list(seeds[:byes]), groups


def rank(places: Mapping[int, int], seeds: Sequence[int]) -> list[int]:
    """The best first. Of two who are level, the higher seed is ahead."""
    return sorted((each for each in seeds if each in places), key=places.__getitem__)

"""Splitting people into tables of legal size, with few repeats, and with advantages going round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from random import Random

# Swaps weighed before the search settles for the best that it has seen.
EFFORT = 300_000
MOST_SWAPS = 400


def seats_for(people: int, counts: Sequence[int]) -> int:
    """The smallest legal table that holds them. Computers take the seats that are over."""
    return next(count for count in counts if count >= people)


def sizes(people: int, counts: Sequence[int], wanted: int) -> list[int]:
    """How many people at each table: the fewest computers, and then the nearest to `wanted`.

    Every table gets at least two people. Empty if that cannot be done.
    """
    best: dict[int, tuple[int, int, list[int]]] = {0: (0, 0, [])}
    for total in range(2, people + 1):
        ways = []
        for size in range(2, counts[-1] + 1):
            if total - size in best:
                computers, misfit, others = best[total - size]
                # A table one too small is better than one too large: it moves faster.
                off = (3 if size > wanted else 2) * (size - wanted) ** 2
                extra = seats_for(size, counts) - size
                ways.append((computers + extra, misfit + off, [*others, size]))
        if ways:
            best[total] = min(ways)
    return sorted(best[people][2], reverse=True) if people in best else []


def meetings(tables: Iterable[Sequence[int]]) -> Counter[frozenset[int]]:
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def repeats(tables: Iterable[Sequence[int]], met: Counter[frozenset[int]]) -> int:
    """The earlier meetings of every two people who share a table, added up."""
    return sum(met[pair] for pair in meetings(tables))


def next_in_turn(people: Iterable[int], had: Iterable[int], count: int) -> list[int]:
    """Who is owed a bye or a first seat: those least often in `had`, and then the first listed."""
    return sorted(people, key=Counter(had).__getitem__)[:count]


def sitting_out(people: Sequence[int], counts: Sequence[int], had: Iterable[int]) -> list[int]:
    """Nobody, unless a game for exactly two has an odd number. `had` is the earlier byes."""
    return next_in_turn(people, had, len(people) % 2 if counts[-1] == 2 else 0)


def seat_order(table: Sequence[int], earlier: Iterable[Sequence[int]], rng: Random) -> list[int]:
    """The first seat goes to someone who has had it least, and the others by lot."""
    order = rng.sample(table, len(table))
    first = next_in_turn(order, (each[0] for each in earlier), 1)
    return first + [each for each in order if each not in first]


def favours(rounds: Iterable[Sequence[Sequence[int]]]) -> defaultdict[int, Fraction]:
    """How much smaller each person's tables have been than the others' in the same rounds.

    Measured from each round's mean, so that a latecomer is neither owed anything nor in debt.
    """
    found: defaultdict[int, Fraction] = defaultdict(Fraction)
    for tables in rounds:
        seated = {each: len(table) for table in tables for each in table}
        total = sum(seated.values())
        for each, size in seated.items():
            found[each] += Fraction(total, len(seated)) - size
    return found


def split(
    people: Sequence[int],
    table_sizes: Sequence[int],
    met: Counter[frozenset[int]],
    rng: Random,
    favoured: Mapping[int, Fraction] | None = None,
) -> list[list[int]]:
    """A tabu search: it keeps making the best swap not made just before.

    The least `favoured` get the smallest tables, whatever meetings that repeats.
    """
    favour = {each: (favoured or {}).get(each, Fraction(0)) for each in people}
    order = sorted(rng.sample(people, len(people)), key=favour.__getitem__)
    levels = sorted(set(favour.values()))
    level = [levels.index(favour[each]) for each in order]
    known = [[met[frozenset((one, other))] for other in order] for one in order]
    at = [table for table, size in enumerate(table_sizes) for _ in range(size)]
    at.sort(key=table_sizes.__getitem__)
    everyone = range(len(order))
    # For each person and table, their earlier meetings with those now at it.
    ties = [[0] * len(table_sizes) for _ in everyone]
    for one in everyone:
        for other in everyone:
            ties[one][at[other]] += known[one][other]
    cost = least = sum(ties[one][at[one]] for one in everyone) // 2
    best, frozen_until, effort = at[:], [0] * len(order), 0
    for turn in range(1, MOST_SWAPS + 1):
        if least == 0 or effort > EFFORT:
            break
        swaps = [
            (change, rng.random(), one, other)
            for one in everyone
            if ties[one][at[one]]
            for other in everyone
            if at[one] != at[other]
            if level[one] == level[other] or table_sizes[at[one]] == table_sizes[at[other]]
            for change in [_change(ties, at, one, other) - 2 * known[one][other]]
            if cost + change < least or turn > max(frozen_until[one], frozen_until[other])
        ]
        effort += len(swaps)
        if swaps:
            change, _, one, other = min(swaps)
            for each in everyone:
                shift = known[each][other] - known[each][one]
                ties[each][at[one]] += shift
                ties[each][at[other]] -= shift
            at[one], at[other], cost = at[other], at[one], cost + change
            frozen_until[one], frozen_until[other] = (turn + rng.randint(1, 4) for _ in "ab")
            if cost < least:
                least, best = cost, at[:]
    return [[order[n] for n in everyone if best[n] == table] for table in range(len(table_sizes))]


def _change(ties: list[list[int]], at: list[int], one: int, other: int) -> int:
    here, there = at[one], at[other]
    return ties[one][there] - ties[one][here] + ties[other][here] - ties[other][there]

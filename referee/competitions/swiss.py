"""Swiss seating: people meet those who are near them in the standings."""

from collections import Counter
from collections.abc import Sequence

from referee.competitions import seating


def split(
    standings: Sequence[int], sizes: Sequence[int], earlier: Sequence[Sequence[int]]
) -> list[list[int]]:
    """Tables from the top down. Small ones go to the lowest of those who have had fewest."""
    met, full = seating.meetings(earlier), max(sizes)
    had_small = [each for table in earlier if len(table) < full for each in table]
    small = [size for size in sizes if size < full]
    due = seating.next_in_turn(reversed(standings), had_small, sum(small))
    tables = _fill([each for each in standings if each in due], small, met)
    tables += _fill(
        [each for each in standings if each not in due], [full] * sizes.count(full), met
    )
    return sorted(tables, key=lambda table: standings.index(table[0]))


def _fill(
    standings: Sequence[int], sizes: Sequence[int], met: Counter[frozenset[int]]
) -> list[list[int]]:
    """The best who is left heads a table, with those just below whom it has met least."""
    waiting, tables = list(standings), []
    for size in sizes:
        table, near = [waiting.pop(0)], waiting[: 2 * size - 1]
        while len(table) < size:
            meetings = [sum(met[frozenset((one, other))] for other in table) for one in near]
            table.append(near.pop(meetings.index(min(meetings))))
            waiting.remove(table[-1])
        tables.append(table)
    return tables

"""A rack's worth by trying every split. Written from the score table, sharing nothing with the
scorer: a flag here is a pair such as ("R", 5)."""

from functools import cache
from itertools import combinations, product


def worth(flags, with_libertas):
    """These flags as one combination, or None if they make none."""
    count = len(flags)
    numbers = sorted(number for _, number in flags)
    in_order = numbers == list(range(numbers[0], numbers[0] + count))
    if count >= 3 and len({colour for colour, _ in flags}) == 1:
        if with_libertas:
            points = {3: 100, 4: 200, 5: 400, 6: 800}.get(count)
        else:
            points = {3: 60, 4: 120, 5: 240, 6: 480}.get(count, 960 + 1000 * (count - 7))
        return points and points * (2 if in_order else 1)
    if len(set(numbers)) == 1:
        return {(3, False): 480, (3, True): 800, (4, False): 960}.get((count, with_libertas))
    return 200 if count == 7 and in_order and not with_libertas else None


def groups_with(first, others):
    """Every group that holds the lowest flag and might be a combination."""
    for field in (0, 1):
        alike = [flag for flag in others if flag[field] == first[field]]
        for count in range(2, len(alike) + 1):
            yield from combinations(alike, count)
    yield from product(*([f for f in others if f[1] == first[1] + step] for step in range(1, 7)))


def brute_force(flags, libertas):
    @cache
    def best(left, spare):
        if not left:
            return 0
        first, others = left[0], left[1:]
        most = best(others, spare)
        for group in groups_with(first, others):
            rest = tuple(flag for flag in others if flag not in group)
            for used in range(min(spare, 1) + 1):
                if points := worth((first, *group), bool(used)):
                    most = max(most, points + best(rest, spare - used))
        return most

    return 500 * libertas + best(tuple(sorted(flags, key=lambda flag: flag[1])), libertas)


def awkward_racks(random, count, most_flags):
    """Racks in which combinations compete for flags: the scorer's form, and `brute_force`'s."""
    for index in range(count):
        size = random.randint(0, most_flags)
        width = random.choice((3, 5, 7, 11))
        low = random.randint(1, 12 - width)
        pool = list(product("RBGY"[: random.choice((2, 3, 4, 4))], range(low, low + width)))
        flags = set()
        # One rack in three starts from a straight or two, which chance alone seldom deals.
        for _ in range(random.randint(1, 2) if index % 3 == 0 else 0):
            start = random.randint(1, 5)
            for number in range(start, start + 7):
                flags.add(random.choice([(c, number) for c in "RBGY" if (c, number) not in flags]))
        flags.update(random.sample(pool, min(len(pool), max(0, size - len(flags)))))
        libertas = random.choice((0, 0, 0, 1, 1, 2, 3, 4))
        rack = sum(1 << 11 * "RBGY".index(colour) + number - 1 for colour, number in flags)
        yield rack + (libertas << 44), (sorted(flags), libertas)

"""Paths and sight lines by brute force, sharing no code with the engine's geometry."""

from functools import cache
from heapq import heappop, heappush
from itertools import pairwise, product
from math import acos, atan2, ceil, cos, dist, floor, gcd, hypot, pi, sin


def height(pieces, x, y, pad=0):
    for p in pieces:
        if p.height and p.left - pad < x < p.right + pad and p.top - pad < y < p.bottom + pad:
            across, down = (x - p.left) / (p.right - p.left), (y - p.top) / (p.bottom - p.top)
            climbed = {None: 1, "e": across, "w": 1 - across, "s": down, "n": 1 - down}
            return p.height * climbed[p.rises]
    return 0


class Terrain:
    """The part of a map within `radius` of a point."""

    def __init__(self, arena, centre, radius, bases=()):
        self.size, self.bases = arena.size, bases
        xs, ys = (range(c - radius - 1, c + radius + 2) for c in centre)
        self.mud = [piece for piece in arena.pieces if piece.kind == "difficult"]
        # Wherever the ground steps between one square inch and the next, a base cannot pass.
        self.steps = [
            (x, y, x + dy, y + dx)
            for x, y, (dx, dy) in product(xs, ys, [(1, 0), (0, 1)])
            for mx, my in [(x + dy / 2, y + dx / 2)]
            if abs(
                height(arena.pieces, mx + dx / 1000, my + dy / 1000)
                - height(arena.pieces, mx - dx / 1000, my - dy / 1000)
            )
            > 0.05
        ]
        self.steps_near = cache(
            lambda x, y: [s for s in self.steps if abs(s[0] - x) <= 2 and abs(s[1] - y) <= 2]
        )

    def rate(self, x, y):
        """What an inch costs here, or None if a base does not fit."""
        fits = (
            min(x, y) >= 1 - 1e-6
            and max(x, y) <= self.size - 1 + 1e-6
            and all(dist((x, y), base) >= 2 - 1e-6 for base in self.bases)
            and all(
                hypot(max(x0 - x, 0, x - x1), max(y0 - y, 0, y - y1)) >= 1 - 1e-6
                for x0, y0, x1, y1 in self.steps_near(int(x), int(y))
            )
        )
        return 1 + self.in_mud(x, y) if fits else None

    def in_mud(self, x, y):
        return any(p.left < x < p.right and p.top < y < p.bottom for p in self.mud)

    def walk(self, path):
        """The cost of a path, in tiny steps. It fails if a base would not fit anywhere on it."""
        cost = 0
        for (ax, ay), (bx, by) in pairwise(path):
            count = ceil(hypot(bx - ax, by - ay) * 25) or 1
            for step in range(count):
                t = (step + 0.5) / count
                cost += (
                    self.rate(ax + t * (bx - ax), ay + t * (by - ay))
                    * hypot(bx - ax, by - ay)
                    / count
                )
        return cost

    def costs(self, start, limit):
        """Dijkstra on a quarter-inch grid with 48 directions. The cost of each whole-inch point."""
        rate = cache(lambda x, y: self.rate(x / 4, y / 4))
        in_mud = cache(lambda x, y: self.in_mud(x / 4, y / 4))
        steps = []
        for dx, dy in product(range(-4, 5), repeat=2):
            if gcd(dx, dy) == 1:
                n = max(abs(dx), abs(dy))
                middles = [(dx * (k + 0.5) / n, dy * (k + 0.5) / n) for k in range(n)]
                middles = [(round(2 * x) / 2, round(2 * y) / 2) for x, y in middles]
                # The step in equal parts, each of which lies in one square of the grid.
                parts = (abs(dx) or 1) * (abs(dy) or 1)
                squares = [
                    [d and floor(d * (k + 0.5) / parts) + 0.5 for d in (dx, dy)]
                    for k in range(parts)
                ]
                steps.append((dx, dy, hypot(dx, dy) / 4, middles, squares))
        best = {(start[0] * 4, start[1] * 4): 0}
        queue = [(0, *next(iter(best)))]
        while queue:
            cost, x, y = heappop(queue)
            if cost > best[x, y]:
                continue
            for dx, dy, length, middles, squares in steps:
                known = best.get((x + dx, y + dy), limit)
                if cost + length < known - 1e-9 and rate(x + dx, y + dy):
                    wet = sum(in_mud(x + sx, y + sy) for sx, sy in squares) / len(squares)
                    total = cost + length * (1 + wet)
                    if total < known and all(rate(x + mx, y + my) for mx, my in middles):
                        best[x + dx, y + dy] = total
                        heappush(queue, (total, x + dx, y + dy))
        return {(x // 4, y // 4): cost for (x, y), cost in best.items() if not x % 4 and not y % 4}


def _standing_height(pieces, point):
    return max(
        height(pieces, point[0] + d, point[1] + e) for d, e in product((-1e-7, 1e-7), repeat=2)
    )


def lines_reaching(arena, start, target, radius=1.0, lift=0.0, around=32):
    """Whether a ray marches freely to points round the target's top, then the front of its foot."""
    eye, foot = _standing_height(arena.pieces, start) + 2, _standing_height(arena.pieces, target)
    length = dist(start, target)
    count = ceil(length * 20)
    stations = [
        (t, start[0] + (target[0] - start[0]) * t, start[1] + (target[1] - start[1]) * t)
        for t in (k / count for k in range(count + 1))
    ]
    nearby = [
        (piece, times)
        for piece in arena.pieces
        if piece.height
        and (times := [
            t for t, x, y in stations
            if piece.left - 1.2 < x < piece.right + 1.2 and piece.top - 1.2 < y < piece.bottom + 1.2
        ])
    ]  # fmt: skip

    def reaches(angle, z, own_ramp_counts, pad=0):
        x, y = target[0] + radius * cos(angle), target[1] + radius * sin(angle)
        return not any(
            height([piece], start[0] + t * (x - start[0]), start[1] + t * (y - start[1]), pad)
            > eye + t * (z - eye) + 1e-4
            for piece, times in nearby
            if own_ramp_counts or not (piece.rises and piece.holds(target))
            for t in times
        )

    angles = [2 * pi * k / around for k in range(around)]
    bearing = atan2(start[1] - target[1], start[0] - target[0])
    front = [bearing + acos(radius / length) * k / 8 for k in range(-8, 9)]
    # To prove a target hidden, no ray may step over the tip of a corner.
    pad = 0.03 * (lift < 0)
    return (
        (reaches(angle, foot + 2 + lift, True, pad) for angle in angles),
        (reaches(angle, foot - min(lift, 0), False) for angle in front),
    )

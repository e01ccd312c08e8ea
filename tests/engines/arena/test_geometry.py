"""Maps, and paths and sight lines against a slow method."""

from collections import Counter
from itertools import combinations
from math import dist, pi, sqrt
from random import Random

import pytest

from engines.arena.events import Cover, Shelter
from engines.arena.ground import Gait, Ground
from engines.arena.maps import connected, designed_map, difficult, landmarks, random_map, wall
from engines.arena.paths import shortest
from engines.arena.sight import sight_line
from engines.arena.terrain import Map, Terrain
from engines.chance import QuickChance
from tests.engines.arena import slow

NAMES = ["foundry", "craters", "citadel"]


def assert_fair(arena, players):
    size = 36 if players < 5 else 48
    assert (arena.size, len(set(arena.nodes))) == (size, 4 * players)
    assert all(6 < inches < size - 6 for node in arena.nodes for inches in node)
    assert all(dist(*pair) > 6 for pair in combinations(arena.nodes, 2))
    assert all(dist(*pair) >= 2 for pair in combinations(landmarks(arena), 2))
    assert len(arena.gates) % 2 == 0
    assert connected(arena)
    for a, b in combinations(arena.pieces, 2):
        assert max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) >= 0
    for points in arena[3:]:
        assert {(size - y, x) for x, y in points} == set(points)
    ground = Ground(arena)
    standing = {
        (point, round(ground.height(point), 6)) for point in ground.points(ground.standable)
    }
    assert {((size - y, x), z) for (x, y), z in standing} == standing


@pytest.mark.parametrize("players", range(2, 7))
def test_every_map_is_fair_and_follows_the_rules_for_nodes(players):
    for name in NAMES:
        assert_fair(designed_map(name, players), players)
    generated = [random_map(players, QuickChance(seed)) for seed in range(8)]
    assert len(set(generated)) == 8
    for arena in generated:
        assert_fair(arena, players)


def test_the_designed_maps_use_every_kind_of_terrain():
    pieces = [piece for name in NAMES for piece in designed_map(name, 2).pieces]
    assert {piece.kind for piece in pieces} == set(Terrain)
    assert {piece.height for piece in pieces if piece.kind is Terrain.STRUCTURE} == {4, 8}


def test_a_map_with_a_sealed_corner_is_not_connected():
    arena = designed_map("craters", 2)
    assert not connected(arena._replace(pieces=(wall(0, 9, 10, 10), wall(9, 0, 10, 10))))


@pytest.mark.parametrize("seed", range(10))
def test_paths_are_legal_and_within_three_percent_of_the_slow_method(seed):
    """A route that can be walked at its cost is never too short, and the grid bounds it above."""
    rng, arena = Random(seed), random_map(2 + seed % 5, QuickChance(seed))
    ground = Ground(arena)
    beside = ground.spread(ground.mire if seed % 2 else ground.under(ground.solids))
    start = rng.choice(ground.points(ground.floor & beside))
    room = ground.disc(start, 4) & ground.standable & ~ground.crowded([start])
    bases = (rng.choice(ground.points(room)),)
    terrain = slow.Terrain(arena, start, 9, bases)
    costs = terrain.costs(start, 8)
    bent = 0
    for goal in ground.points(ground.disc(start, 7) & ground.standable & ~ground.crowded(bases)):
        route = shortest(ground, Gait(), start, goal, bases, 7.5)
        if route is None:
            assert costs.get(goal, 8) * 1.03 > 7.5
        elif goal != start:
            bent += len(route.path) > 2
            assert terrain.walk(route.path) == pytest.approx(route.cost, abs=0.05)
            assert route.cost <= costs.get(goal, 8) * 1.03
    assert bent


@pytest.mark.parametrize(
    ("pieces", "bases", "goal", "exact"),
    [
        # Half way round a base that it touches, and round the end of a wall.
        ((), ((12, 10),), (14, 10), 2 * pi),
        ((wall(11, 10, 12, 20),), (), (13, 10), pi + 1),
        # Out of mud at 30°, as light would go, and then along its edge.
        ((difficult(0, 9, 36, 20),), (), (15, 9), 5 + sqrt(3)),
    ],
)
def test_paths_are_within_three_percent_of_lengths_known_exactly(pieces, bases, goal, exact):
    route = shortest(Ground(Map("test", 36, pieces, ())), Gait(), (10, 10), goal, bases, 12)
    assert exact <= route.cost <= exact * 1.03


@pytest.mark.parametrize("seed", range(6))
def test_no_wave_promises_more_than_a_path_can_keep(seed):
    arena = random_map(4, QuickChance(seed))
    ground, gait = Ground(arena), Gait(climbs=seed == 5)
    start = Random(seed).choice(ground.points(ground.standable & ground.spread(ground.mire)))
    for inches, front in ground.waves(ground.set_of([start]), gait):
        if inches > 8:
            break
        for goal in ground.points(front):
            assert shortest(ground, gait, start, goal, (), inches)


@pytest.mark.parametrize("seed", range(6))
def test_sight_agrees_with_marching_rays(seed):
    """Where they differ, a target a tenth of an inch larger or smaller must settle it."""
    rng, arena = Random(seed), random_map(2 + seed % 5, QuickChance(seed))
    ground, seen = Ground(arena), Counter()
    anywhere, raised = (
        ground.points(ground.standable),
        ground.points(ground.standable & ~ground.floor),
    )
    while seen.total() < 80:
        start, target = (rng.choice(rng.choice([anywhere, raised or anywhere])) for _ in range(2))
        if not 2 <= dist(start, target) <= 22:
            continue
        cover, shelter, _ = sight_line(ground, start, target)
        seen[cover] += 1
        small_top, small_foot = slow.lines_reaching(arena, start, target, 0.9, -0.1)
        large_top, large_foot = slow.lines_reaching(arena, start, target, 1.1, 0.1)
        if cover is Cover.FULL:
            assert not any(small_top), (start, target)
            continue
        assert any(large_top), (start, target)
        if shelter in (Shelter.TERRAIN, Shelter.LOW_WALL):
            assert not all(large_foot), (start, target)
        else:
            assert all(small_foot), (start, target)
    assert min(seen[cover] for cover in Cover) >= 5

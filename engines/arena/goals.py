"""Where a scenario gives a Crux reason to go."""

from enum import Enum, auto
from math import dist
from typing import NamedTuple

from engines.arena import objectives
from engines.arena.ground import Ground, ground_of
from engines.arena.objectives import Cargo
from engines.arena.scenario import Delivery
from engines.arena.state import Battle
from engines.arena.terrain import BASE, HEADINGS, Point


class Task(Enum):
    HOLD = auto()
    TAKE = auto()
    DELIVER = auto()
    CLAIM = auto()


class Goal(NamedTuple):
    task: Task
    # Which of the scenario's zones, items or switches.
    number: int
    # The set of points from which the task is done, and the one to head for.
    points: int
    centre: Point


def _beside(ground: Ground, centre: Point) -> int:
    disc = ground.disc(centre, 2 * BASE) & ground.standable
    if not disc & ~ground.floor:
        return disc
    return ground.set_of(point for point in ground.points(disc) if ground.level(point, centre))


def _way_out(battle: Battle, seat: int, cargo: Cargo) -> list[Goal]:
    ground, to, far = ground_of(battle.map), cargo.item.to, battle.map.size - BASE
    if not isinstance(to, Delivery):
        return [Goal(Task.DELIVER, cargo.number, _beside(ground, to), to)]
    edges = 0
    for edge in objectives.delivery_edges(battle, seat, cargo.item):
        (left, right), (top, bottom) = (
            {-1: (BASE, BASE), 0: (BASE, far), 1: (far, far)}[way] for way in HEADINGS[edge]
        )
        edges |= ground.box(left, top, right, bottom) & ground.standable
    if not edges:
        return []
    return [Goal(Task.DELIVER, cargo.number, edges, ground.nearest(edges, battle.place(seat)))]


def goals(battle: Battle, seat: int) -> list[Goal]:
    """Those that the Crux is not at already: a delivery first, and then the nearest."""
    if not objectives.scenario_of(battle).has_goal:
        return []
    ground, at = ground_of(battle.map), battle.place(seat)
    found = [
        Goal(Task.HOLD, number, ground.disc(zone.at, zone.radius), zone.at)
        for number, zone in enumerate(objectives.zones(battle))
    ]
    for thing, there in objectives.usable(battle, seat):
        task = Task.TAKE if isinstance(thing, Cargo) else Task.CLAIM
        found.append(Goal(task, thing.number, _beside(ground, there), there))
    found = [goal for goal in found if not ground.has(goal.points, at)]
    found.sort(key=lambda goal: dist(at, goal.centre))
    cargo = objectives.carried(battle, seat)
    return _way_out(battle, seat, cargo) + found if cargo else found

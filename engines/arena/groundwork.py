"""The players place the terrain [1.2]: one turn each, in turn order, before anyone deploys."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from math import dist

from engines.arena import objectives
from engines.arena.events import Placed, PlacingBegan, PlacingEnded, Scattered
from engines.arena.maps import NODE_SPACING, arena_size
from engines.arena.moves import Move, Verb
from engines.arena.reasons import Misplaced, Reason
from engines.arena.resolution import Resolution
from engines.arena.scenery import FIXTURES, OBSTACLES, Scenery, with_scenery
from engines.arena.spacing import LANE, Site, check_place, grid_of, leaves_room, spaced
from engines.arena.state import Battle, Phase
from engines.arena.terrain import BASE, Map, Point
from engines.arena.turns import begin_turn
from engines.chance import Chance
from engines.errors import IllegalMove

# The name of a map that the players make.
PLACED = "placed"
NODES_EACH = 4
# By the number of players.
OBSTACLES_EACH = {2: 5, 3: 4, 4: 3, 5: 4, 6: 3}
NODES = (Scenery.NODE,)
# A scattered node goes to the best of so many points.
_TRIES = 6


def bare_map(players: int) -> Map:
    return Map(PLACED, arena_size(players), (), ())


def under_way(battle: Battle) -> bool:
    return bool(battle.decisions) and battle.decision.phase is Phase.PLACE


def site_of(battle: Battle) -> Site:
    owed = NODES_EACH * len(battle.cruxes) - len(battle.map.nodes)
    return Site(battle.map, owed, tuple(objectives.spots(battle)))


def fixtures_in_play(battle: Battle) -> tuple[Scenery, ...]:
    options = battle.options
    wanted = (options.repair_stations, options.shield_generators, options.jump_gates)
    return tuple(fixture for fixture, on in zip(FIXTURES, wanted, strict=True) if on)


def left_of(battle: Battle, group: Sequence[Scenery]) -> int:
    """How many more `OBSTACLES`, `NODES` or `FIXTURES` the active seat may place."""
    allowances = {
        OBSTACLES: OBSTACLES_EACH[len(battle.cruxes)],
        NODES: NODES_EACH,
        FIXTURES: int(bool(fixtures_in_play(battle))),
    }
    return allowances[tuple(group)] - sum(scenery in group for scenery in battle.placed)


def in_stock(battle: Battle) -> list[Scenery]:
    """What the active seat may still place, if there is room for it."""
    groups = ((OBSTACLES, OBSTACLES), (NODES, NODES), (FIXTURES, fixtures_in_play(battle)))
    return [scenery for group, kinds in groups if left_of(battle, group) for scenery in kinds]


def check(battle: Battle, move: Move) -> None:
    if move.verb is Verb.END and (owed := left_of(battle, NODES)):
        raise IllegalMove(Misplaced.NODES_OWED, count=owed)
    if move.verb is not Verb.PLACE:
        return
    if move.scenery is None or move.point is None:
        missing = "point" if move.scenery else "piece"
        raise IllegalMove(Reason.INCOMPLETE, verb=move.verb, missing=missing)
    if move.scenery in FIXTURES and move.scenery not in fixtures_in_play(battle):
        raise IllegalMove(Misplaced.TURNED_OFF)
    if move.scenery not in in_stock(battle):
        raise IllegalMove(Misplaced.NONE_LEFT)
    check_place(site_of(battle), move.scenery, move.point)


def begin(now: Resolution, seat: int) -> None:
    now.battle.active = seat
    now.battle.turn += 1
    objectives.lay_out(now.battle)
    now.tell(PlacingBegan(seat))
    now.ask(Phase.PLACE, seat)


def _put(now: Resolution, seat: int, scenery: Scenery, at: Point) -> None:
    battle = now.battle
    battle.map = with_scenery(battle.map, scenery, at)
    battle.placed += (scenery,)
    battle.wakes = (0,) * len(battle.map.nodes)
    now.tell(Placed(seat, scenery, at))


def random_points(site: Site, scenery: Scenery, chance: Chance) -> Iterator[Point]:
    """The legal points, in random order."""
    points = grid_of(site.map.size).points(spaced(site, scenery))
    while points:
        if leaves_room(site, scenery, at := points.pop(chance.below(len(points)))):
            yield at


def _scatter(now: Resolution, seat: int) -> None:
    """Everything that the seat has left, wherever there is room."""
    battle, chance = now.battle, now.chance
    now.tell(Scattered(seat))
    # Structures and walls come in several directions, and would otherwise crowd out the rest.
    obstacles = (*OBSTACLES[:6] * 2, *OBSTACLES[6:])
    for group, kinds in ((OBSTACLES, obstacles), (FIXTURES, fixtures_in_play(battle))):
        untried = list(kinds)
        while untried and left_of(battle, group):
            scenery = untried.pop(chance.below(len(untried)))
            if at := next(random_points(site_of(battle), scenery, chance), None):
                _put(now, seat, scenery, at)
    while left_of(battle, NODES):
        site = site_of(battle)
        tried = islice(random_points(site, Scenery.NODE, chance), _TRIES)
        _put(now, seat, Scenery.NODE, max(tried, key=partial(_merit, site, len(battle.cruxes))))


def _merit(site: Site, players: int, at: Point) -> tuple[bool, float]:
    """Off the objectives. A duel's few nodes are spread out, and others spare the most room."""
    clear = all(dist(at, spot) > LANE + BASE for spot in site.objectives)
    if players == 2:
        return clear, min((dist(at, node) for node in site.map.nodes), default=0)
    taken = spaced(site, Scenery.NODE) & grid_of(site.map.size).disc(at, NODE_SPACING)
    return clear, -taken.bit_count()


def perform(now: Resolution, seat: int, move: Move) -> None:
    battle = now.battle
    if move.scenery and move.point:
        _put(now, seat, move.scenery, move.point)
        if in_stock(battle):
            return
    elif move.verb is Verb.SCATTER:
        _scatter(now, seat)
    now.decided()
    battle.placed = ()
    now.tell(PlacingEnded(seat))
    if later := battle.order[battle.order.index(seat) + 1 :]:
        begin(now, later[0])
    else:
        begin_turn(now, battle.order[0])

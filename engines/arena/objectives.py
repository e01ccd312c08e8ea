"""A game's scenario as it stands: where each thing is, and who holds it."""

from dataclasses import replace
from functools import lru_cache
from math import dist
from typing import NamedTuple, TypeAlias

from engines.arena.ground import ground_of
from engines.arena.pack import unsqueeze
from engines.arena.reasons import Reason
from engines.arena.scenario import Delivery, Item, Scenario, Switch, Zone
from engines.arena.scenario_file import house_scenario, read_scenario
from engines.arena.state import Battle
from engines.arena.terrain import BASE, Facing, Map, Point, gap, touching
from engines.errors import IllegalMove


class Cargo(NamedTuple):
    """An item in play. It lies at a point, or has a carrier."""

    number: int
    item: Item
    at: Point | None
    carrier: int | None


class Claim(NamedTuple):
    """A switch in play."""

    number: int
    switch: Switch
    holder: int | None


Usable: TypeAlias = Cargo | Claim


@lru_cache(maxsize=64)
def written(squeezed: str, mode: str, rules_version: int) -> Scenario:
    """A server's scenario that is only a map is played in the table's mode."""
    house = house_scenario(mode, rules_version)
    if not squeezed:
        return house
    own = read_scenario(unsqueeze(squeezed))
    return own if own.has_goal else replace(house, map=own.map)


@lru_cache(maxsize=64)
def fitted(scenario: Scenario, arena: Map) -> Scenario:
    """With its points scaled to the map, and moved off whatever blocks them."""
    ground = ground_of(arena)

    def site(point: Point) -> Point:
        x, y = (round(each * arena.size / scenario.drawn_for) for each in point)
        return ground.nearest(ground.standable, (x, y))

    return replace(
        scenario,
        zones=tuple(zone._replace(at=site(zone.at)) for zone in scenario.zones),
        switches=tuple(switch._replace(at=site(switch.at)) for switch in scenario.switches),
        items=tuple(
            item._replace(at=site(item.at), to=to if isinstance(to, Delivery) else site(to))
            for item in scenario.items
            for to in [item.to]
        ),
    )


def scenario_of(battle: Battle) -> Scenario:
    scenario = written(battle.scenario, battle.options.mode, battle.rules_version)
    return fitted(scenario, battle.map) if scenario.has_goal else scenario


def movement_limit(battle: Battle, seat: int) -> int | None:
    cargo = carried(battle, seat)
    return cargo.item.movement if cargo else None


def zones(battle: Battle) -> tuple[Zone, ...]:
    return scenario_of(battle).zones


def items(battle: Battle) -> list[Cargo]:
    if battle.core is None and battle.carrier is None:
        return []
    states = ((battle.core, battle.carrier), *battle.more_items)
    listed = zip(scenario_of(battle).items, states, strict=True)
    return [Cargo(number, item, *state) for number, (item, state) in enumerate(listed)]


def put_item(battle: Battle, number: int, at: Point | None, carrier: int | None = None) -> None:
    """The first has fields of its own, in which version 1's snapshots have it."""
    if number:
        more = battle.more_items
        battle.more_items = (*more[: number - 1], (at, carrier), *more[number:])
    else:
        battle.core, battle.carrier = at, carrier


def switches(battle: Battle) -> list[Claim]:
    listed = zip(scenario_of(battle).switches, battle.claims, strict=True) if battle.claims else ()
    return [Claim(number, switch, holder) for number, (switch, holder) in enumerate(listed)]


def lay_out(battle: Battle) -> None:
    """Put everything where it begins."""
    scenario = scenario_of(battle)
    for number, item in enumerate(scenario.items):
        put_item(battle, number, item.at)
    battle.claims = (None,) * len(scenario.switches)
    # Round 1 is for deploying, so nothing could be done with them then.
    battle.locked = scenario.opens > 1


def spots(battle: Battle) -> list[Point]:
    """Where the things that are fought over are."""
    lying = [cargo.at for cargo in items(battle) if cargo.at]
    return [*(z.at for z in zones(battle)), *lying, *(c.switch.at for c in switches(battle))]


def carried(battle: Battle, seat: int) -> Cargo | None:
    return next((cargo for cargo in items(battle) if cargo.carrier == seat), None)


def in_zone(zone: Zone, point: Point) -> bool:
    return dist(point, zone.at) <= zone.radius


def zones_held(battle: Battle, seat: int, at: Point) -> list[Zone]:
    """Those that would score for the seat there, once they are open."""
    return [
        zone
        for zone in zones(battle)
        if in_zone(zone, at)
        and (zone.contested or not any(in_zone(zone, p) for _, p in battle.enemies(seat)))
    ]


def enemy_edges(battle: Battle, seat: int) -> list[Facing]:
    """Where opponents deployed. An edge that is shared with one, for lack of edges, is not."""
    own = battle.cruxes[seat]
    others = (c.edge for c in battle.cruxes if c.edge and c.side != own.side and c.edge != own.edge)
    return list(dict.fromkeys(others))


def delivery_edges(battle: Battle, seat: int, item: Item) -> list[Facing]:
    if item.to is Delivery.OWN_EDGE:
        return [*filter(None, [battle.cruxes[seat].edge])]
    return enemy_edges(battle, seat) if item.to is Delivery.ENEMY_EDGE else []


def inches_to_go(battle: Battle, seat: int, item: Item, at: Point) -> float:
    """In a straight line, for a carrier there. A delivery is made at 0."""
    if not isinstance(item.to, Delivery):
        return gap(at, item.to) or float(not ground_of(battle.map).level(at, item.to))
    inches = (battle.map.inches_from(edge, at) for edge in delivery_edges(battle, seat, item))
    return min(inches, default=battle.map.size) - BASE


def delivered(battle: Battle) -> list[tuple[int, Cargo]]:
    """Each carrier that stands where its item must go."""
    return [
        (seat, cargo)
        for cargo in items(battle)
        if (seat := cargo.carrier) is not None
        and not inches_to_go(battle, seat, cargo.item, battle.place(seat))
    ]


def usable(battle: Battle, seat: int) -> list[tuple[Usable, Point]]:
    """What the seat could take or claim, and where. A Crux carries one item at a time."""
    side, cargoes = battle.cruxes[seat].side, items(battle)
    laden = any(cargo.carrier == seat for cargo in cargoes)
    found: list[tuple[Usable, Point]] = [(c, c.at) for c in cargoes if c.at and not laden]
    return found + [
        (claim, claim.switch.at)
        for claim in switches(battle)
        if claim.holder is None or battle.cruxes[claim.holder].side != side
    ]


def name_of(thing: Usable) -> str:
    return thing.item.name if isinstance(thing, Cargo) else thing.switch.name


def in_contact(battle: Battle, seat: int) -> Usable:
    """What Interact would take or claim: the nearest. Raises `IllegalMove` if there is nothing."""
    at, ground = battle.place(seat), ground_of(battle.map)
    near = sorted(usable(battle, seat), key=lambda each: dist(at, each[1]))
    if not near:
        raise IllegalMove(Reason.NO_CORE)
    if battle.locked:
        raise IllegalMove(Reason.LOCKED, round=scenario_of(battle).opens)
    for thing, there in near:
        if touching(at, there) and ground.level(at, there):
            return thing
    _, there = near[0]
    apart = dist((gap(at, there), ground.height(at)), (0, ground.height(there)))
    raise IllegalMove(Reason.CORE_TOO_FAR, over=apart)

"""What computers think a scenario's things are worth, from its figures alone."""

from math import dist

from engines.arena import objectives
from engines.arena.destinations import Destination, Purpose
from engines.arena.objectives import Cargo, scenario_of
from engines.arena.scenario import Item, Scenario
from engines.arena.state import Battle, Phase
from engines.arena.terrain import Point, touching
from engines.arena.victory import victory_points

# In points of damage: winning outright, and the most that one turn's scoring is given.
_VICTORY = 200
_DEAREST_TURN = 60
_DECISIVE = 1000
# A switch is expected to score for so many turns.
_TURNS_KEPT = 3
# The share of its worth that being in place has before it opens, and a step on the way.
_EARLY = 0.4
_ON_THE_WAY = 0.6
# A shot that is expected to do only this share of a heavy blow is taken never to be one.
_TOO_LIGHT = 0.5

# In log-odds of winning: all the points that are needed, a winning item in hand, and an inch.
_ALL_POINTS = 3.0
_CARRYING = 3.0
_PER_INCH = 0.08


def _points(scenario: Scenario, points: int) -> float:
    return min(_DEAREST_TURN, _VICTORY * points / scenario.points) if points else 0


def _item(scenario: Scenario, item: Item) -> float:
    return _points(scenario, item.points) if item.points else _DEAREST_TURN


def _switch(scenario: Scenario, points: int) -> float:
    return _points(scenario, _TURNS_KEPT * points)


def _urgency(battle: Battle) -> float:
    """Until shortly before the opening, a Crux does better to arm itself."""
    if not battle.locked:
        return 1
    return {0: 1.0, 1: _EARLY}.get(max(0, scenario_of(battle).opens - battle.round), 0)


def _post(battle: Battle, seat: int, at: Point) -> float:
    """What it is worth to end the turn there: in a zone, or ready for what is about to open."""
    scenario = scenario_of(battle)
    zones = [zone for zone in scenario.zones if objectives.in_zone(zone, at)]
    # To stand in a zone that an enemy spoils is to spoil it for them.
    worth = _points(scenario, sum(zone.points for zone in zones))
    worth += sum(zone.shields for zone in zones) / 2
    for thing, there in objectives.usable(battle, seat) if battle.locked else ():
        if touching(at, there):
            worth += _EARLY * _thing(scenario, thing)
    return worth * _urgency(battle)


def _thing(scenario: Scenario, thing: objectives.Usable) -> float:
    if isinstance(thing, Cargo):
        return _item(scenario, thing.item)
    return _switch(scenario, thing.switch.points)


def interaction(battle: Battle, seat: int) -> float:
    """For an Interact that is known to be legal. It beats setting off for anything else."""
    return 2 * _thing(scenario_of(battle), objectives.in_contact(battle, seat))


def shot(battle: Battle, seat: int, target: int | None, expected: float) -> float:
    """A shot's expected damage, and what it would do in the scenario if it proved heavy."""
    scenario = scenario_of(battle)
    if battle.locked or not scenario.has_goal or target is None:
        return expected
    stakes = [
        (zone.bonus_damage, _points(scenario, zone.points))
        for zone in objectives.zones_held(battle, seat, battle.place(seat))
    ]
    if cargo := objectives.carried(battle, target):
        stakes.append((cargo.item.drop_damage, _item(scenario, cargo.item)))
    held = [claim.switch for claim in objectives.switches(battle) if claim.holder == target]
    stakes += [(switch.drop_damage, _switch(scenario, switch.points) / 2) for switch in held[:1]]
    return expected + sum(
        worth * min(1, max(0, expected / heavy - _TOO_LIGHT)) for heavy, worth in stakes if heavy
    )


def journey(battle: Battle, seat: int, place: Destination, armed: bool) -> float:
    """What a move there gains or gives up in the scenario."""
    scenario = scenario_of(battle)
    if not scenario.has_goal:
        return 0
    gain = _post(battle, seat, place.point) - _post(battle, seat, battle.place(seat))
    number, acting = place.subject or 0, battle.decision.phase is Phase.ACT
    if place.purpose is Purpose.ESCAPE:
        item = scenario.items[number]
        gain += 2 * _item(scenario, item) + _DECISIVE * place.arrives
    elif place.purpose is Purpose.HILL and not place.arrives:
        gain += _ON_THE_WAY * _points(scenario, scenario.zones[number].points) * _urgency(battle)
    elif place.purpose in (Purpose.CORE, Purpose.SWITCH) and not (battle.locked and place.arrives):
        if place.purpose is Purpose.CORE:
            worth = _item(scenario, scenario.items[number])
        else:
            worth = _switch(scenario, scenario.switches[number].points)
        at_once = place.arrives and acting and battle.decision.points > 1
        share = _EARLY * _ON_THE_WAY if battle.locked else 1 if at_once else _ON_THE_WAY
        # Of two alike, the nearer.
        gain += worth * share * _urgency(battle) - dist(place.point, place.goal or place.point) / 4
    return gain if armed or place.purpose is Purpose.ESCAPE else gain / 2


def progress(battle: Battle, side: int) -> float:
    """How far a side has got with the scenario, in log-odds of winning."""
    scenario = scenario_of(battle)
    if not scenario.has_goal:
        return 0
    standing = {crux.seat: at for crux, at in battle.standing() if crux.side == side}
    per_point = _ALL_POINTS / (scenario.points or 1)
    claimed = sum(c.switch.points for c in objectives.switches(battle) if c.holder in standing)
    odds = per_point * (victory_points(battle, side) + (_TURNS_KEPT - 1) * claimed)
    for cargo in objectives.items(battle) if standing else ():
        share = min(1, cargo.item.points / (scenario.points or 1)) or 1
        if cargo.carrier in standing:
            at = standing[cargo.carrier]
            to_go = objectives.inches_to_go(battle, cargo.carrier, cargo.item, at)
            odds += share * (_CARRYING - _PER_INCH * to_go)
        elif cargo.at:
            odds -= share * _PER_INCH * min(dist(at, cargo.at) for at in standing.values())
    return odds

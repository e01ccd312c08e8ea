"""A scenario's things on the map: zones, places of delivery, items and switches."""

from cogs.arena import artwork, colours
from cogs.arena.colours import CHALK, OUTLINE
from cogs.arena.plan import Plan, ring
from cogs.drawing import palette
from engines.arena import objectives
from engines.arena.scenario import Delivery
from engines.arena.state import Battle
from engines.arena.terrain import BASE, Point


def _lock(plan: Plan, battle: Battle, at: Point) -> None:
    if battle.locked and plan.shows(at):
        x, y = plan.at(at)
        plan.canvas.stamp(artwork.piece("lock", 32), x + 20, y + 18)


def areas(plan: Plan, battle: Battle) -> None:
    """What is painted on the ground."""
    scenario = objectives.scenario_of(battle)
    for zone in scenario.zones:
        border = ring(zone.at, zone.radius)
        plan.trace(border, colours.HAZARD, 8, wash=0.2 if battle.locked else 0.45)
        plan.trace(border, OUTLINE, 3)
        plan.stamp(artwork.piece("crown", plan.base + 8), zone.at)
        _lock(plan, battle, zone.at)
    for to in {item.to for item in scenario.items if not isinstance(item.to, Delivery)}:
        for radius in (2 * BASE, BASE, BASE / 4):
            plan.trace(ring(to, radius), CHALK, 0, wash=0.4)
            plan.trace(ring(to, radius), colours.DANGER, 5)


def things(plan: Plan, battle: Battle) -> None:
    """Switches, each with its holder's number, and the items that nobody carries."""
    size = max(30, plan.base * 5 // 6) + 20
    for _number, switch, holder in objectives.switches(battle):
        colour = CHALK if holder is None else palette.SEATS[holder]
        plan.trace(ring(switch.at, 1.4 * BASE), colour, 0, wash=1)
        plan.trace(ring(switch.at, 1.4 * BASE), OUTLINE, 3)
        plan.stamp(artwork.piece("switch", size - 10), switch.at)
        _lock(plan, battle, switch.at)
        if holder is not None and plan.shows(switch.at):
            x, y = plan.at(switch.at)
            plan.canvas.stamp(artwork.numeral(holder, 32), x + 22, y + 20)
    for cargo in objectives.items(battle):
        if cargo.at:
            plan.stamp(artwork.core(size), cargo.at)
            _lock(plan, battle, cargo.at)

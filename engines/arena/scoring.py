"""What happens to a scenario's things: opening, taking, claiming, dropping and scoring."""

from math import dist, inf

from engines.arena import objectives
from engines.arena.events import Claimed, ClaimLost, CoreDropped, CoreTaken, Opened, Scored
from engines.arena.objectives import Cargo, scenario_of
from engines.arena.resolution import Resolution
from engines.arena.scenario import Switch, Zone
from engines.arena.state import Battle
from engines.arena.terrain import Point
from engines.arena.victory import judge, victory_points


def open_up(now: Resolution, seat: int) -> None:
    """As a turn begins. By surprise, every turn of the opening round is as likely as another."""
    battle = now.battle
    if battle.round <= 1:
        # Players may still have been changing the map.
        objectives.lay_out(battle)
    if not battle.locked or battle.round < (scenario := scenario_of(battle)).opens:
        return
    later = battle.order[battle.order.index(seat) + 1 :]
    turns = 1 + sum(battle.cruxes[other].alive for other in later)
    if not scenario.surprise or battle.round > scenario.opens or not now.chance.below(turns):
        battle.locked = False
        now.tell(Opened(scenario.names))


def _set_holder(battle: Battle, number: int, seat: int | None) -> None:
    battle.claims = (*battle.claims[:number], seat, *battle.claims[number + 1 :])


def interact(now: Resolution, seat: int) -> None:
    battle, thing = now.battle, objectives.in_contact(now.battle, seat)
    if isinstance(thing, Cargo):
        objectives.put_item(battle, thing.number, None, seat)
        now.tell(CoreTaken(seat, thing.item.name))
    else:
        _set_holder(battle, thing.number, seat)
        now.tell(Claimed(seat, thing.switch.name, thing.switch.at, thing.holder))


def _drop(now: Resolution, seat: int, cargo: Cargo, at: Point) -> None:
    objectives.put_item(now.battle, cargo.number, at)
    now.tell(CoreDropped(seat, at, cargo.item.name))


def feel_blow(now: Resolution, seat: int, damage: int, by: int | None) -> None:
    """A heavy one knocks loose what the Crux holds, and may score for whoever dealt it."""
    battle = now.battle
    if battle.locked or not scenario_of(battle).has_goal:
        return
    at, cargo = battle.place(seat), objectives.carried(battle, seat)
    if cargo and damage >= (cargo.item.drop_damage or inf):
        _drop(now, seat, cargo, at)
    claims = [c for c in objectives.switches(battle) if c.holder == seat]
    if loose := [claim for claim in claims if damage >= (claim.switch.drop_damage or inf)]:
        number, switch, _ = min(loose, key=lambda claim: dist(at, claim.switch.at))
        _set_holder(battle, number, None)
        now.tell(ClaimLost(seat, switch.name, switch.at))
    dealer = None if by is None else battle.cruxes[by]
    if dealer and dealer.at and dealer.side != battle.cruxes[seat].side:
        for zone in objectives.zones_held(battle, dealer.seat, dealer.at):
            if damage >= (zone.bonus_damage or inf):
                _score(now, dealer.seat, zone.points, [zone.name])


def let_go(now: Resolution, seat: int, at: Point) -> None:
    """A Crux has been destroyed there."""
    if cargo := objectives.carried(now.battle, seat):
        _drop(now, seat, cargo, at)
    now.battle.claims = tuple(None if holder == seat else holder for holder in now.battle.claims)


def _score(now: Resolution, seat: int, points: int, names: list[str]) -> None:
    battle, crux = now.battle, now.battle.cruxes[seat]
    crux.victory_points += points
    battle.eventful = battle.round
    total, goal = victory_points(battle, crux.side), scenario_of(battle).points
    now.tell(Scored(seat, total, goal, points, tuple(dict.fromkeys(names))))


def score_deliveries(now: Resolution) -> None:
    for seat, cargo in objectives.delivered(now.battle):
        if cargo.item.points:
            objectives.put_item(now.battle, cargo.number, cargo.item.at)
            _score(now, seat, cargo.item.points, [cargo.item.name])


def score_turn(now: Resolution, seat: int) -> list[Zone]:
    """As a turn ends: the switches that the Crux holds, and the zones, which are given back."""
    battle, at = now.battle, now.battle.cruxes[seat].at
    if battle.ending or battle.locked or at is None:
        return []
    zones = objectives.zones_held(battle, seat, at)
    held: list[Zone | Switch] = [c.switch for c in objectives.switches(battle) if c.holder == seat]
    if held := [*zones, *held]:
        _score(now, seat, sum(each.points for each in held), [each.name for each in held])
        judge(battle)
    return zones

"""How a game ends, and who has won."""

from math import dist

from engines.arena.options import LAST_ROUND
from engines.arena.state import Battle, Ending
from engines.arena.terrain import BASE, Facing, Point
from engines.result import Result, places_by

HILL_RADIUS = 3
WINNING_POINTS = 5
QUIET_ROUNDS = 10


def on_hill(battle: Battle, point: Point) -> bool:
    return dist(point, battle.map.middle) <= HILL_RADIUS


def holds_hill(battle: Battle, seat: int) -> bool:
    at = battle.cruxes[seat].at
    return (
        battle.options.mode == "hill"
        and at is not None
        and on_hill(battle, at)
        and not any(on_hill(battle, other) for _, other in battle.enemies(seat))
    )


def victory_points(battle: Battle, side: int) -> int:
    return sum(crux.victory_points for crux in battle.cruxes if crux.side == side)


def goal_edges(battle: Battle, seat: int) -> list[Facing]:
    """The edges over which this seat may carry the Data Core."""
    side = battle.cruxes[seat].side
    return list(dict.fromkeys(c.edge for c in battle.cruxes if c.edge and c.side != side))


def _living_sides(battle: Battle) -> list[int]:
    return sorted({crux.side for crux in battle.cruxes if crux.alive})


def _verdict(battle: Battle, melted: int | None) -> tuple[Ending, list[int]] | None:
    living = _living_sides(battle)
    if not living:
        last = {crux.side for crux in battle.cruxes if crux.fell == battle.step}
        if melted is not None and battle.options.tournament:
            return Ending.TOURNAMENT_RULING, sorted(last - {battle.cruxes[melted].side})
        return Ending.MUTUAL_DESTRUCTION, []
    if len(living) == 1:
        return Ending.LAST_STANDING, living
    if battle.carrier is not None:
        at, edges = battle.place(battle.carrier), goal_edges(battle, battle.carrier)
        if any(battle.map.inches_from(edge, at) == BASE for edge in edges):
            return Ending.FLAG, [battle.cruxes[battle.carrier].side]
    for side in living if battle.options.mode == "hill" else ():
        if victory_points(battle, side) >= WINNING_POINTS:
            return Ending.HILL, [side]
    return None


def judge(battle: Battle, melted: int | None = None) -> None:
    """End the game if a side has won it outright, or none is left."""
    if not battle.ending and (verdict := _verdict(battle, melted)):
        battle.ending, battle.victors = verdict[0], tuple(verdict[1])


def tie_breakers(battle: Battle, side: int) -> tuple[int, ...]:
    """Victory Points, enemies destroyed, Health and Shields, summed over the side."""
    team = [crux for crux in battle.cruxes if crux.side == side]
    rows = [(crux.victory_points, crux.kills, crux.health, crux.shields) for crux in team]
    return tuple(sum(column) for column in zip(*rows, strict=True))


def judge_round(battle: Battle) -> None:
    """At the end of a round: if a limit is reached, the tie-breakers decide among the living."""
    if battle.round >= (battle.options.rounds or LAST_ROUND):
        battle.ending = Ending.ROUND_LIMIT
    elif battle.time_called:
        battle.ending = Ending.TIME_LIMIT
    elif battle.round - battle.eventful >= QUIET_ROUNDS:
        battle.ending = Ending.STALEMATE
    else:
        return
    merits = {side: tie_breakers(battle, side) for side in _living_sides(battle)}
    battle.victors = tuple(side for side in merits if merits[side] == max(merits.values()))


def winners(battle: Battle) -> tuple[int, ...]:
    return tuple(crux.seat for crux in battle.cruxes if crux.side in battle.victors)


def _merit(battle: Battle, side: int) -> tuple[object, ...]:
    """Victors, then the living by the tie-breakers, then the destroyed, the last to fall first."""
    if side in _living_sides(battle):
        return side in battle.victors, True, tie_breakers(battle, side)
    fell = max(crux.fell or 0 for crux in battle.cruxes if crux.side == side)
    return side in battle.victors, False, fell


def result_of(battle: Battle) -> Result:
    hill = battle.options.mode == "hill"
    scores = tuple(crux.victory_points if hill else crux.kills for crux in battle.cruxes)
    return Result(
        scores=scores,
        breakdown=tuple({"victory points" if hill else "kills": score} for score in scores),
        places=places_by([_merit(battle, crux.side) for crux in battle.cruxes]),
        winners=winners(battle),
        teams=tuple(crux.side for crux in battle.cruxes) if battle.options.teams else None,
    )

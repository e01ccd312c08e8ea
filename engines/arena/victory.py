"""How a game ends, and who has won."""

from engines.arena import objectives
from engines.arena.objectives import scenario_of
from engines.arena.options import LAST_ROUND
from engines.arena.state import Battle, Ending
from engines.result import Result, places_by

QUIET_ROUNDS = 10


def victory_points(battle: Battle, side: int) -> int:
    return sum(crux.victory_points for crux in battle.cruxes if crux.side == side)


def _enough_points(battle: Battle) -> list[int]:
    goal = scenario_of(battle).points
    return [side for side in _living_sides(battle) if goal and victory_points(battle, side) >= goal]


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
    for seat, cargo in objectives.delivered(battle):
        if not cargo.item.points:
            return Ending.FLAG, [battle.cruxes[seat].side]
    if not scenario_of(battle).finish_round and (reached := _enough_points(battle)):
        return Ending.HILL, reached[:1]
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
    """At the end of a round: if a goal or limit is reached, the tie-breakers rank the living."""
    if _enough_points(battle):
        battle.ending = Ending.HILL
    elif battle.round >= (battle.options.rounds or LAST_ROUND):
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
    points = bool(scenario_of(battle).points)
    scores = tuple(crux.victory_points if points else crux.kills for crux in battle.cruxes)
    return Result(
        scores=scores,
        breakdown=tuple({"victory points" if points else "kills": score} for score in scores),
        places=places_by([_merit(battle, crux.side) for crux in battle.cruxes]),
        winners=winners(battle),
        teams=tuple(crux.side for crux in battle.cruxes) if battle.options.teams else None,
    )

"""Who plays against whom at a table."""

from engines.contract import AnyEngine, Options
from engines.registry import engine_for, is_available
from storage.models import Table


def sides_of(engine: AnyEngine, options: Options, seats: int) -> list[int]:
    count = 1 if engine.cooperative(options) else engine.sides(options)
    return [seat % (count or seats) for seat in range(seats)]


def sides_at(table: Table) -> list[int]:
    """While its game is not installed, each seat is taken to be a side."""
    if not is_available(table.game):
        return list(range(len(table.seats)))
    engine = engine_for(table.game)
    options = engine.options_type.model_validate(table.terms.options)
    return sides_of(engine, options, len(table.seats))


def is_rated(table: Table) -> bool:
    """Whether people were dealt in on opposed sides, with no hints."""
    sides = sides_at(table)
    opposed = {sides[stay.seat] for stay in table.stays if not stay.from_move}
    return len(opposed) > 1 and not table.terms.hints


def allows_hints(table: Table) -> bool:
    """Always against computers alone, unless a league or a knockout hangs on the game."""
    alone = len({stay.seat for stay in table.stays}) == 1
    return table.terms.hints or (alone and table.stake is None)

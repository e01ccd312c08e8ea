"""A programme's next round, in whichever format. It reads and writes nothing."""

from dataclasses import dataclass, field
from random import Random

from referee.competitions import knockout, rounds, seating, swiss
from storage.leagues import Fixture, Format, Programme
from storage.players import Player


@dataclass(frozen=True, slots=True)
class Lineup:
    """All that a draw depends on."""

    programme: Programme = field(compare=False)
    round: int
    # By seed, or for Swiss by the standings.
    people: list[int]
    chosen: list[list[int]]
    earlier: list[Fixture]


@dataclass(slots=True)
class Draw:
    # Each in seat order.
    tables: list[list[int]]
    # Of the whole competition.
    rounds: int
    byes: list[int] = field(default_factory=list)
    places: int = 0


def draw(lineup: Lineup) -> Draw:
    programme, people = lineup.programme, lineup.people
    lot = Random(f"{programme.secret} {lineup.round}")
    earlier = [each.player_ids for each in lineup.earlier if not each.cancelled]
    if programme.knockout:
        shape = knockout.shape(len(people), programme.counts, programme.size, programme.places)
        byes, tables = knockout.deal(people, shape.tables)
        drawn = Draw(tables, lineup.round - 1 + shape.cost.rounds, byes, shape.places)
    elif programme.format is Format.SWISS:
        had = (each for fixture in lineup.earlier for each in fixture.byes)
        byes = seating.sitting_out(people[::-1], programme.counts, had)
        playing = [each for each in people if each not in byes]
        sizes = seating.sizes(len(playing), programme.counts, programme.size)
        drawn = Draw(swiss.split(playing, sizes, earlier), programme.rounds, byes)
    else:
        asked = rounds.Request(
            programme.game, programme.counts, programme.size, programme.terms, None, 0, True
        )
        field = [Player(each, None, "") for each in people]
        fixtures, _ = rounds.draw(0, field, lineup.earlier, asked, lot)
        drawn = Draw([each.player_ids for each in fixtures], programme.rounds, fixtures[0].byes)
    if programme.format is not Format.FEWEST_REPEATS:
        drawn.tables = [seating.seat_order(table, earlier, lot) for table in drawn.tables]
    _bring_together(drawn, [[each for each in group if each in people] for group in lineup.chosen])
    return drawn


def _bring_together(drawn: Draw, chosen: list[list[int]]) -> None:
    """Each group changes places with others, at the smallest table that holds it."""
    free = list(drawn.tables)
    for group in sorted(chosen, key=len, reverse=True):
        fitting = [table for table in free if len(table) >= len(group) > 1]
        if not fitting:
            continue
        table = min(fitting, key=lambda each: (len(each), len(set(group) - set(each))))
        free.remove(table)
        for person in [each for each in group if each not in table]:
            source = next(each for each in (*drawn.tables, drawn.byes) if person in each)
            seat = next(n for n, each in enumerate(table) if each not in group)
            source[source.index(person)], table[seat] = table[seat], person

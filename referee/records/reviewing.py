"""From a record to its review: which moves were a seat's decisions, and what it saw at each."""

from itertools import islice
from typing import Any

from engines.registry import engine_for
from engines.review import chances, decisions
from engines.review.chances import Chart
from engines.review.decisions import Decision, Review
from engines.review.work import Work, step
from engines.search import tactics_for
from referee.records.game_record import Record


def decisions_of(record: Record, seat: int) -> list[Decision]:
    """Of a choice that was changed, only the last word counts."""
    engine, automatic = engine_for(record.game), set(record.automatic)
    found: list[Decision] = []
    previous = 0
    before_each = zip(record.moves, record.movers, record.replay(), strict=False)
    for number, (text, mover, (state, _)) in enumerate(before_each, 1):
        if mover != seat:
            continue
        if seat not in engine.waiting(state) and found and found[-1].number == previous:
            found.pop()
        previous = number
        if number not in automatic and _had_a_choice(record, state, seat):
            found.append(
                Decision(number, engine.view(state, seat), engine.parse(state, seat, text))
            )
    return found


def _had_a_choice(record: Record, state: Any, seat: int) -> bool:
    engine = engine_for(record.game)
    if seat in engine.waiting(state) and engine.forced(state, seat) is not None:
        return False
    # `forced` is silent where an instant move would give a secret away.
    moves = engine.walk(state, seat)
    first = next(moves)
    return any(move != first for move in moves)


def spectated(record: Record) -> dict[int, object]:
    """A spectator's view at each point of the chart."""
    view, wanted = engine_for(record.game).view, chances.charted_moves(len(record.moves))
    steps = enumerate(islice(record.replay(), len(record.moves)))
    return {number: view(state, None) for number, (state, _) in steps if number in wanted}


def effort_for(record: Record) -> float:
    return tactics_for(record.game).review_effort(record.options)


def review_of(record: Record, seat: int, effort: float = 1.0) -> Work[Review]:
    found = yield from step(decisions_of, record, seat)
    return (yield from decisions.review(record.game, seat, found, effort * effort_for(record)))


def chart_of(record: Record) -> Work[Chart]:
    views = yield from step(spectated, record)
    return (
        yield from chances.chart(
            record.game, views, len(record.moves), record.result, effort_for(record)
        )
    )

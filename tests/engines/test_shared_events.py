"""A change to one table's event must never show at another table."""

from dataclasses import FrozenInstanceError, dataclass, fields, is_dataclass
from enum import Enum
from itertools import product

import pytest

from engines.chance import QuickChance
from engines.codec import dump_event
from engines.contract import Setup
from engines.events import Event, PrivateEvent
from engines.registry import engine_for, game_names
from tests.kits import kit_for

MOST_MOVES = 300


def events_of(game, players, options, seed):
    engine, chance = engine_for(game), QuickChance(seed)
    state, events = engine.start(engine.options_type(**options), [Setup()] * players, chance)
    for _ in range(MOST_MOVES):
        if not (waiting := engine.waiting(state)):
            break
        move = engine.random_move(state, waiting[0], chance)
        events += engine.apply(state, waiting[0], move, chance)
    return events


def mutable_parts(value):
    """Whatever can be changed in a value, the value itself included."""
    if is_dataclass(value):
        if not value.__dataclass_params__.frozen:
            yield value
        for field in fields(value):
            yield from mutable_parts(getattr(value, field.name))
    elif isinstance(value, tuple | frozenset):
        for item in value:
            yield from mutable_parts(item)
    elif not isinstance(value, int | float | str | Enum | None):
        yield value


@pytest.mark.parametrize("game", game_names())
def test_an_event_or_a_part_of_one_that_appears_twice_is_frozen(game):
    # Holding each part keeps its id from being used again.
    seen, shared = {}, set()
    # Each game is played twice, so that any cache is hit.
    for (players, options), _ in product(kit_for(game).tables, range(2)):
        for event in events_of(game, players, options, f"{players}/{options}"):
            for part in mutable_parts(event):
                if id(part) in seen:
                    shared.add(f"{type(part).__name__} in {type(event).__name__}")
                seen[id(part)] = part
    assert not shared


def test_a_game_may_declare_its_events_frozen_or_not():
    @dataclass(frozen=True, slots=True)
    class Knocked(Event):
        seat: int

    @dataclass(slots=True)
    class Passed(Event):
        seat: int

    @dataclass(slots=True)
    class Peeked(PrivateEvent):
        card: int

    with pytest.raises(FrozenInstanceError):
        Knocked(1).seat = 2
    assert [dump_event(event) for event in (Knocked(1), Passed(1), Peeked(1, 7))] == [
        ("Knocked", '{"seat":1}'),
        ("Passed", '{"seat":1}'),
        ("Peeked", '{"seat":1,"card":7}'),
    ]
    assert Knocked(1).seen_by(None) and not Peeked(1, 7).seen_by(None)

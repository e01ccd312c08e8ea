"""States and events as JSON, validated on the way back in."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter

from engines.contract import AnyEngine
from engines.events import Event


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@cache
def _states(engine: AnyEngine) -> TypeAdapter[Any]:
    return TypeAdapter(engine.state_type)


@cache
def _event_types(engine: AnyEngine) -> dict[str, type]:
    return {kind.__name__: kind for kind in engine.event_types}


def dump_state(engine: AnyEngine, state: object) -> str:
    return _states(engine).dump_json(state).decode()


def load_state(engine: AnyEngine, snapshot: str) -> Any:
    """Raises `ValueError` if the snapshot is not a state of this game."""
    return _states(engine).validate_json(snapshot)


def dump_event(event: Event) -> tuple[str, str]:
    """The event's kind and its facts."""
    kind: type = type(event)
    return kind.__name__, _adapter(kind).dump_json(event).decode()


def load_event(engine: AnyEngine, kind: str, facts: str) -> Event:
    event: Event = _adapter(_event_types(engine)[kind]).validate_json(facts)
    return event

"""Finds the mutable objects that two values have in common."""

from collections.abc import Container
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel


def mutable_parts(value: object, constants: Container[int] = ()) -> dict[int, object]:
    """Everything reachable, by id, but for what lies inside the frozen objects in `constants`."""
    found: dict[int, object] = {}
    pending = [value]
    while pending:
        part = pending.pop()
        if id(part) in found or id(part) in constants:
            continue
        found[id(part)] = part
        if isinstance(part, dict):
            pending += part.values()
        elif isinstance(part, list | tuple | set | frozenset):
            pending += part
        elif is_dataclass(part):
            pending += (getattr(part, field.name) for field in fields(part))
    return found


def is_frozen(part: Any) -> bool:
    if isinstance(part, BaseModel):
        return part.model_config.get("frozen", False)
    return hasattr(part, "__dataclass_params__") and part.__dataclass_params__.frozen


def shared(one: object, other: object) -> list[object]:
    ours = mutable_parts(one)
    theirs = mutable_parts(other, {key for key, part in ours.items() if is_frozen(part)})
    return [
        part
        for key, part in theirs.items()
        if key in ours and (isinstance(part, list | dict | set | bytearray) or is_dataclass(part))
    ]

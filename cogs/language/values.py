"""An option's value, as it is typed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError


def readings(text: str) -> Iterator[object]:
    """What a typed value may mean, likeliest first."""
    if text.lower() in ("", "none"):
        yield None
    yield text.lower()
    with suppress(ValueError):
        yield int(text)


def read_value(annotation: Any, text: str) -> object:
    for reading in readings(text):
        with suppress(ValidationError):
            return TypeAdapter(annotation).validate_python(reading)
    return text

"""An option's value, as it is typed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from cogs.language.vocabulary import Vocabulary

_WORDS = Vocabulary("an option", "yes, no, none")


def readings(text: str) -> Iterator[object]:
    """What a typed value may mean, likeliest first."""
    for english in _WORDS.readings(text.lower()):
        if english in ("", "none"):
            yield None
        yield english
    with suppress(ValueError):
        yield int(text)


def read_value(annotation: Any, text: str) -> object:
    for reading in readings(text):
        with suppress(ValidationError):
            return TypeAdapter(annotation).validate_python(reading)
    return text

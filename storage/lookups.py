"""Marks the queries that are over sooner than they could be handed to another thread."""

from collections.abc import Callable
from typing import TypeVar

Query = TypeVar("Query", bound=Callable[..., object])

LOOKUPS: set[Callable[..., object]] = set()


def lookup(query: Query) -> Query:
    """For a read of a few rows by an index, however large the database. It runs on the event loop.

    With a write-ahead log, no writer makes it wait.
    """
    LOOKUPS.add(query)
    return query

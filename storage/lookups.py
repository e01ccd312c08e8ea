"""Marks the queries that the database may run in a cheaper way."""

from collections.abc import Callable
from typing import TypeVar

Query = TypeVar("Query", bound=Callable[..., object])

LOOKUPS: set[Callable[..., object]] = set()
RECEIPTS: set[Callable[..., object]] = set()


def lookup(query: Query) -> Query:
    """For a read of a few rows by an index, however large the database. It runs on the event loop.

    With a write-ahead log, no writer makes it wait. It has no transaction, which would cost more
    than it does, so a write may land between two of its statements.
    """
    LOOKUPS.add(query)
    return query


def receipt(query: Query) -> Query:
    """For a write that only records a delivery. It does not wait for the disk.

    It outlives a crash. A power cut may lose the latest, and those deliveries are then retried.
    """
    RECEIPTS.add(query)
    return query

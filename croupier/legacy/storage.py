"""Marks that chose how a query ran. The caller now chooses, so a marked query runs as any other."""

from collections.abc import Callable
from typing import TypeVar

Query = TypeVar("Query", bound=Callable[..., object])


def lookup(query: Query) -> Query:
    return query


def receipt(query: Query) -> Query:
    return query

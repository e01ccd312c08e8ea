"""Where a table's work is done: on the event loop if its game is quick, or else on a thread.

A trip to a thread and back costs about as much as a quick game's move, and a turn would make eight.
"""

import asyncio
from collections.abc import Callable
from sqlite3 import Connection
from typing import ParamSpec, TypeVar

from engines.contract import AnyEngine
from engines.registry import engine_for, is_available
from storage import tables
from storage.database import Database

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")


class TableExecutor:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, table_id: int, query: Callable[[Connection], T]) -> T:
        return await self.read_then(table_id, query, lambda found: found)

    async def read_then(
        self, table_id: int, query: Callable[[Connection], T], then: Callable[[T], U]
    ) -> U:
        """Both in one trip, if there is to be one."""
        game = self._database.read_on_loop(tables.game_of, table_id)
        quick = game is not None and is_available(game) and engine_for(game).quick
        return await self._database.read_then(query, then, on_loop=quick)

    async def work(
        self, engine: AnyEngine, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        if engine.quick:
            return job(*args, **kwargs)
        return await asyncio.to_thread(job, *args, **kwargs)

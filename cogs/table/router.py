"""Sends each press to its handler, by the verb that begins its `custom_id`."""

import inspect
from collections.abc import Iterable
from functools import cache

from cogs.language.errors import WordedRefusal
from cogs.language.translation import N_, _
from cogs.table.base_cog import Handler
from cogs.table.call import Call

UNKNOWN_CONTROL = N_("I don't know that control, so nothing was changed.")


class Clash(Exception):
    """A cog wants a name that another has."""


class Router:
    def __init__(self) -> None:
        self.controls: dict[str, Handler] = {}
        self._signature = cache(inspect.signature)

    def check_free(self, verbs: Iterable[str]) -> None:
        for verb in verbs:
            if verb in self.controls:
                raise Clash(f"another control already has the verb {verb!r}")

    async def route(self, call: Call, custom_id: str) -> None:
        verb, table_id, *details = custom_id.split(":") if ":" in custom_id else ("", "")
        handler = self.controls.get(verb)
        # A control with no table may have a handler for its first detail: `move:0:lesson`.
        if details and (narrower := self.controls.get(f"{verb}:{table_id}:{details[0]}")):
            handler, details = narrower, details[1:]
        if handler is None or not (table_id.isdecimal() and len(table_id) < 19):
            raise WordedRefusal(_(UNKNOWN_CONTROL))
        table = [await call.table(int(table_id))] if int(table_id) else []
        try:
            self._signature(handler).bind(call, *table, *details)
        except TypeError:
            raise WordedRefusal(_(UNKNOWN_CONTROL)) from None
        await handler(call, *table, *details)

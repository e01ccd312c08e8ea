"""What tables are called, so that no two in a list read alike."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from cogs.language.stored_names import of_owner
from storage.models import Table


def default_name(owner: str, their_tables: Iterable[Table]) -> str:
    """`Ann's table`, and for as long as she has that one, `Ann's table 2`."""
    taken, stem = {table.name for table in their_tables}, of_owner(owner)
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


def retitled(name: str, old: str, new: str) -> str:
    """A table's name, once someone at it has changed theirs."""
    default = re.fullmatch(rf"{re.escape(of_owner(old))}( [0-9]+|)", name)
    return of_owner(new) + default[1] if default else name


def told_apart(tables: Sequence[Table]) -> list[Table]:
    """To be listed: where a game's tables share a name, each has its number too."""
    uses = Counter((table.game, table.name.casefold()) for table in tables)
    return [
        replace(table, name=f"{table.name} ({table.id})")
        if uses[table.game, table.name.casefold()] > 1
        else table
        for table in tables
    ]

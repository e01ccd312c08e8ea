"""People's names in a server's lists, no two alike."""

import re
from collections import defaultdict
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Protocol

from cogs.language.stored_names import nobodys_name
from cogs.language.text import LONGEST_PLAYER_NAME, escape, tidy
from cogs.language.translation import _
from referee.admin.privacy import ANONYMOUS
from storage import players

# A name that could pass for a numbered one, or for nobody's, is always numbered.
_MISLEADING = re.compile(rf".* #[0-9]+|{ANONYMOUS}")


class Named(Protocol):
    @property
    def user_id(self) -> int | None: ...

    @property
    def name(self) -> str: ...


def plain_name(name: str, user_id: int | None) -> str:
    if user_id is None:
        return nobodys_name(ANONYMOUS)
    return tidy(name, LONGEST_PLAYER_NAME) or _("A player")


class Roster:
    """Namesakes are numbered as the server first met them, and so alike on every page."""

    def __init__(self, earliest_first: Iterable[Named] = ()) -> None:
        by_name: dict[str, list[Named]] = defaultdict(list)
        for person in earliest_first:
            if person.user_id is not None:
                by_name[person.name.casefold()].append(person)
        self._numbers = {
            person.user_id: number
            for namesakes in by_name.values()
            for number, person in enumerate(namesakes, 1)
            if len(namesakes) > 1
            or _MISLEADING.fullmatch(person.name)
            or person.name == nobodys_name(ANONYMOUS)
        }

    @classmethod
    def read(cls, db: Connection, guild_id: int, shown: Iterable[Named]) -> "Roster":
        return cls(players.called(db, guild_id, {person.name for person in shown}))

    def plain(self, person: Named) -> str:
        name, number = plain_name(person.name, person.user_id), self._numbers.get(person.user_id)
        return f"{name} #{number}" if number else name

    def __getitem__(self, person: Named) -> str:
        return escape(self.plain(person))

    def identified(self, person: Named) -> str:
        """With a mention if need be, which says who a number stands for."""
        mention = f" <@{person.user_id}>" if person.user_id in self._numbers else ""
        return self[person] + mention

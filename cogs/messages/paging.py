"""Long lists, a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass

from cogs.language.translation import N_, _
from cogs.messages.page import Button, control_id


@dataclass(frozen=True, slots=True)
class Pager:
    """One page of a list."""

    at: int
    last: int
    size: int

    @classmethod
    def nearest(cls, wanted: int, total: int, size: int) -> "Pager":
        """The list may have shrunk since the button was made."""
        last = max(0, (total - 1) // size)
        return cls(max(0, min(wanted, last)), last, size)

    @property
    def skip(self) -> int:
        return self.at * self.size

    def footer(self, *before: str) -> str:
        place = _("page {page} of {pages}").format(page=self.at + 1, pages=self.last + 1)
        return " · ".join(filter(None, [*before, place if self.last else ""]))

    def buttons(self, verb: str, *details: object) -> list[Button]:
        turns = [(N_("Previous"), self.at - 1), (N_("Next"), self.at + 1)] if self.last else []
        if self.last > 2:
            turns = [(N_("First"), 0), *turns, (N_("Last"), self.last)]
        return self.turning(turns, verb, 0, *details)

    def turning(
        self, turns: Iterable[tuple[str, int]], verb: str, table_id: int, *details: object
    ) -> list[Button]:
        """Each sends the details, the page and its own label, which keeps the ids apart.

        Labels come in English, marked with `N_`, so that an id is the same in every language.
        """
        return [
            Button(
                _(label),
                control_id(verb, table_id, *details, to, label),
                disabled=to == self.at or not 0 <= to <= self.last,
            )
            for label, to in turns
        ]

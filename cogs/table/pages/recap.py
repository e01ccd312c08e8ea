"""What has happened lately, in the order that it did. Lines that concern the reader are marked."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cogs.language.text import clip, size_of
from cogs.language.translation import _, ngettext
from cogs.presenter import AnyPresenter, Section
from cogs.table import words
from engines.events import Event
from referee.tables.visibility import Look

MOST_LINES = 4
MARK = "👉"
_LONGEST_LINE = 500


class _Line(NamedTuple):
    text: str
    concerns: bool
    # The referee's own lines tell what no picture shows.
    noted: bool

    def __str__(self) -> str:
        return f"{MARK} {self.text}" if self.concerns else self.text


def _lines(
    look: Look, presenter: AnyPresenter, tell: Callable[[Event], str | None]
) -> Iterator[_Line]:
    sequel = False
    for happened in look.recent:
        if isinstance(happened, Event):
            text = tell(happened)
            concerns = look.seat is not None and (sequel or presenter.concerns(happened, look.seat))
            sequel = concerns and presenter.keeps_sequels and not happened.ends_story
        else:
            text, stay = words.note(look.table, happened), happened.stay
            concerns = stay is not None and look.table.stays[stay].seat == look.seat
        if text:
            yield _Line(clip(text, _LONGEST_LINE), concerns, not isinstance(happened, Event))


def short(look: Look, presenter: AnyPresenter, most: int = MOST_LINES) -> list[str]:
    """The newest line, then the reader's own and the referee's, then the newest of the rest."""
    lines = list(_lines(look, presenter, presenter.brief))
    last = len(lines) - 1
    wanted = sorted(
        range(len(lines)), key=lambda n: (n == last, lines[n].concerns, lines[n].noted, n)
    )[-most:]
    shown = [str(lines[n]) for n in sorted(wanted)]
    if look.seat is not None and (more := len(lines) - len(shown)):
        left_out = ngettext(
            "Details has {count} more line.", "Details has {count} more lines.", more
        ).format(count=more)
        shown.insert(0, f"*{left_out}*")
    return shown


def in_full(look: Look, presenter: AnyPresenter, room: int) -> list[Section]:
    """The oldest lines are left to the log if there is no room."""
    lines = [str(line) for line in _lines(look, presenter, presenter.tell)]
    kept: list[str] = []
    while lines and size_of(lines[-1]) < room:
        kept.insert(0, lines.pop())
        room -= size_of(kept[0]) + 1
    if lines:
        earlier = ngettext(
            "The Log has {count} earlier line.", "The Log has {count} earlier lines.", len(lines)
        ).format(count=len(lines))
        kept.insert(0, f"*{earlier}*")
    return [Section(title(look), "\n".join(kept))] if kept else []


def title(look: Look) -> str:
    acted = look.seat is not None and look.table.seats[look.seat].acted_at > 0
    return _("Since your last move") if acted else _("So far")

"""Scores and racks as far as a view may show them. None of this reads a view's `memory`."""

from collections.abc import Sequence

from cogs.language.text import Names, counted
from cogs.libertas import words
from cogs.presenter import Section
from engines.libertas.cards import Rack, cards_in
from engines.libertas.options import LibertasOptions
from engines.libertas.scoring import best_split, rack_points
from engines.libertas.view import View


def rack_worth(view: View, seat: int) -> int | None:
    """What a seat's rack counts for, if the whole table may know."""
    if view.scored_racks:
        return rack_points(view.scored_racks[seat])
    rack = view.racks[seat]
    return rack_points(rack) if view.options.racks == "open" and rack is not None else None


def public_score(view: View, seat: int) -> int:
    return view.bonuses[seat] + (rack_worth(view, seat) or 0) - view.penalties[seat]


def seat_line(view: View, names: Names, seat: int) -> str:
    score = words.figure(view.options, public_score(view, seat))
    held = counted(view.rack_sizes[seat], "card")
    if rack_worth(view, seat) is None:
        return f"{names[seat]}: **{score}** so far, and {held} face down"
    cards = words.codes(cards_in(view.racks[seat] or 0))
    return f"{names[seat]}: **{score}**, holding {cards or 'nothing'}"


def split_text(options: LibertasOptions, rack: Rack) -> str:
    return "\n".join(words.split_lines(options, best_split(rack))) or "No cards."


def reckoning(
    options: LibertasOptions,
    names: Names,
    racks: Sequence[Rack],
    bonuses: Sequence[int],
    penalties: Sequence[int] = (),
) -> list[Section]:
    """Every seat's score in its parts, highest first."""
    scored = []
    for seat, rack in enumerate(racks):
        total = bonuses[seat] + rack_points(rack)
        lines = [
            split_text(options, rack),
            f"Squares and lines freed = {words.figure(options, bonuses[seat])}",
        ]
        if penalties:
            total -= penalties[seat]
            lines.append(f"Squares and lines occupied = {words.figure(options, -penalties[seat])}")
        title = f"{names[seat]}: {words.figure(options, total)}"
        scored.append((total, Section(title, "\n".join(lines))))
    return [section for _, section in sorted(scored, key=lambda pair: -pair[0])]

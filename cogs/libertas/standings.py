"""Scores and racks as far as a view may show them. None of this reads a view's `memory`."""

from collections.abc import Sequence

from cogs.drawing.palette import SEAT_MARKS
from cogs.language.text import Names, labelled
from cogs.language.translation import N_, _, ngettext
from cogs.libertas import words
from cogs.presenter import Section
from engines.libertas.cards import LIBERTAS, Rack, cards_in
from engines.libertas.combinations import LIBERTAS_CARD, Kind
from engines.libertas.options import LibertasOptions
from engines.libertas.scoring import best_split, rack_points
from engines.libertas.view import View

_KINDS = {
    Kind.SERIES: N_("Series: {cards} = {points}"),
    Kind.RUN: N_("Run: {cards} = {points}"),
    Kind.THREE_OF_A_KIND: N_("Three of a kind: {cards} = {points}"),
    Kind.FOUR_OF_A_KIND: N_("Four of a kind: {cards} = {points}"),
    Kind.STRAIGHT: N_("Straight: {cards} = {points}"),
}


def rack_worth(view: View, seat: int) -> int | None:
    """What a seat's rack counts for, if the whole table may know."""
    if view.scored_racks:
        return rack_points(view.scored_racks[seat])
    rack = view.racks[seat]
    return rack_points(rack) if view.options.racks == "open" and rack is not None else None


def public_score(view: View, seat: int) -> int:
    return view.bonuses[seat] + (rack_worth(view, seat) or 0) - view.penalties[seat]


def _known_worth(view: View, seat: int) -> int:
    return rack_points((view.scored_racks or view.racks)[seat] or 0)


def known_score(view: View, seat: int) -> int:
    """A score with its rack, if this viewer may see the rack."""
    return view.bonuses[seat] + _known_worth(view, seat) - view.penalties[seat]


def parts_of(view: View, seat: int) -> str:
    """How a known score adds up, or nothing while it has no parts."""
    points = view.bonuses[seat], _known_worth(view, seat), view.penalties[seat]
    freed, rack, lost = (words.figure(view.options, each) for each in points)
    if view.penalties[seat]:
        return _("{freed} freed + {rack} rack − {lost} filled").format(
            freed=freed, rack=rack, lost=lost
        )
    return _("{freed} freed + {rack} rack").format(freed=freed, rack=rack) if any(points) else ""


def seat_line(view: View, names: Names, seat: int) -> str:
    player, rack = f"{SEAT_MARKS[seat]} {names[seat]}", view.racks[seat]
    score, count = words.figure(view.options, known_score(view, seat)), view.rack_sizes[seat]
    if not count:
        return labelled(player, f"**{score}**")
    if rack is None:
        return ngettext(
            "{player}: **{score}** so far, and {count} card face down",
            "{player}: **{score}** so far, and {count} cards face down",
            count,
        ).format(player=player, score=score, count=count)
    return _("{player}: **{score}**, holding {cards}").format(
        player=player, score=score, cards=words.cards_named(cards_in(rack))
    )


def split_text(options: LibertasOptions, rack: Rack) -> str:
    split = best_split(rack)
    lines = [
        _(_KINDS[made.kind]).format(
            cards=words.cards_named(made.cards), points=words.figure(options, made.points)
        )
        for made in split.combinations
    ]
    if split.libertas:
        points = words.figure(options, LIBERTAS_CARD * split.libertas)
        lines.append(f"{words.cards_named([LIBERTAS] * split.libertas)} = {points}")
    if split.left_over:
        lines.append(_("Left over: {cards}").format(cards=words.cards_named(split.left_over)))
    return "\n".join(lines) or _("No cards.")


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
        lines = [split_text(options, rack)]
        if bonuses[seat]:
            freed = words.figure(options, bonuses[seat])
            lines.append(_("Squares and lines freed = {points}").format(points=freed))
        if penalties and penalties[seat]:
            total -= penalties[seat]
            lost = words.figure(options, -penalties[seat])
            lines.append(_("Squares and lines filled = {points}").format(points=lost))
        title = labelled(f"{SEAT_MARKS[seat]} {names[seat]}", words.figure(options, total))
        scored.append((total, Section(title, "\n".join(lines))))
    return [section for _total, section in sorted(scored, key=lambda pair: -pair[0])]

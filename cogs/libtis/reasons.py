"""What a move does to the chips, were the round to end after it."""

from collections.abc import Iterator

from cogs.language.text import Names
from cogs.language.translation import N_, _, ngettext
from cogs.libtis import words
from cogs.libtis.outlook import board_of, shifted, swing
from engines.libtis.cards import Bonus, Location, Suit
from engines.libtis.moves import Keep, Move, Play
from engines.libtis.scoring import awards
from engines.libtis.view import View

_CHIPS = {
    Suit.MOONS: N_("the Moon"),
    Suit.SUNS: N_("the Sun"),
    Suit.WAVES: N_("the Wave"),
    Suit.LEAVES: N_("the Leaf"),
    Suit.WYRMS: N_("the Wyrm"),
    Suit.KNOTS: N_("the Knot"),
}
_WANTED = {Bonus.END: Suit.LEAVES, Bonus.CALAMITY: Suit.WYRMS, Bonus.WINDFALL: Suit.KNOTS}


def reasons(view: View, move: Move, names: Names) -> Iterator[str]:
    assert view.seat is not None
    if isinstance(move, Keep):
        yield _("It pays {aim}.").format(aim=words.aim(move.bonus))
        return
    seat, cubes = view.seat, board_of(view)[move.location]
    yield _arrival(move.location, cubes, seat, names)
    if move.source is not None:
        yield _departure(move.source, board_of(view)[move.source], seat)
    if points := _points(view, move, seat, names):
        yield _("If the round ended now: {points}.").format(points=points)
    had, has = (dict(awards(move.location, c)).get(seat) for c in (cubes, shifted(cubes, seat, 1)))
    bonus = view.bonuses[seat]
    if has is not had and bonus in _WANTED and has is _WANTED[bonus]:
        yield _("The chip counts toward your bonus card.")


def _arrival(location: Location, before: tuple[int, ...], seat: int, names: Names) -> str:
    after = shifted(before, seat, 1)
    had, has = dict(awards(location, before)), dict(awards(location, after))
    place = words.after_the(location)
    gains = seat in has and has[seat] is not had.get(seat)
    if lost := [had[rival] for rival in had if rival != seat and has.get(rival) is not had[rival]]:
        losers = [n for n in had if n != seat and had[n] is lost[0] is not has.get(n)]
        facts = {"chip": _(_CHIPS[lost[0]]), "location": place, "players": names.listed(losers)}
        if gains:
            return _(
                "It takes {chip} at the {location} from {players}, and wins you {own}."
            ).format(own=_(_CHIPS[has[seat]]), **facts)
        return _("It takes {chip} at the {location} from {players}, but not for you.").format(
            **facts
        )
    if gains:
        chip = _(_CHIPS[has[seat]])
        if seat in had:
            return _("It wins you {chip} at the {location}, in place of {lesser}.").format(
                chip=chip, location=place, lesser=_(_CHIPS[had[seat]])
            )
        return _("It wins you {chip} at the {location}.").format(chip=chip, location=place)
    rivals = [rival for rival in range(len(after)) if rival != seat]
    if level := [rival for rival in rivals if after[rival] == after[seat]]:
        return _(
            "It draws level with {players} at the {location}, and a tie drops a place."
        ).format(players=names.listed(level), location=place)
    lead = after[seat] - max(after[rival] for rival in rivals)
    if lead > 0:
        return ngettext(
            "It puts you {count} cube ahead at the {location}.",
            "It puts you {count} cubes ahead at the {location}.",
            lead,
        ).format(count=lead, location=place)
    return ngettext(
        "It leaves you {count} cube behind the lead at the {location}.",
        "It leaves you {count} cubes behind the lead at the {location}.",
        -lead,
    ).format(count=-lead, location=place)


def _departure(location: Location, before: tuple[int, ...], seat: int) -> str:
    place = words.after_the(location)
    if lost := -swing(location, before, shifted(before, seat, -1))[seat]:
        return ngettext(
            "Leaving the {location} costs you {count} point.",
            "Leaving the {location} costs you {count} points.",
            lost,
        ).format(location=place, count=lost)
    return _("Leaving the {location} costs you no points.").format(location=place)


def _points(view: View, move: Play, seat: int, names: Names) -> str:
    """`you +6, Bob −2`."""
    board, changes = board_of(view), [0] * view.players
    for place, by in ((move.location, 1), (move.source, -1)):
        if place is not None:
            for each, more in enumerate(
                swing(place, board[place], shifted(board[place], seat, by))
            ):
                changes[each] += more
    own = [_("you {points}").format(points=words.signed(changes[seat]))] if changes[seat] else []
    rivals = [f"{names[n]} {words.signed(c)}" for n, c in enumerate(changes) if c and n != seat]
    return ", ".join([*own, *rivals])

"""Who would take which chip if the round ended now, and how a move would change that."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from cogs.language.text import Names, clip
from cogs.language.translation import _
from cogs.libtis.words import pile, signed
from engines.libtis.cards import CHIP_POINTS, LOCATIONS, MATCHES, Card, Location, Suit
from engines.libtis.moves import Source
from engines.libtis.scoring import awards
from engines.libtis.view import View

# By location, then by seat.
Board: TypeAlias = Sequence[tuple[int, ...]]

# A choice's detail holds 100, and may begin with a location.
_LONGEST_DETAIL = 80


def board_of(view: View) -> list[tuple[int, ...]]:
    return list(zip(*view.cubes, strict=True))


def shifted(cubes: tuple[int, ...], seat: int, by: int) -> tuple[int, ...]:
    return (*cubes[:seat], cubes[seat] + by, *cubes[seat + 1 :])


def takings(board: Board) -> list[list[Suit]]:
    """The chips that each seat would take, the best first."""
    won: list[list[Suit]] = [[] for _seat in board[0]]
    for location in LOCATIONS:
        for seat, suit in awards(location, board[location]):
            won[seat].append(suit)
    return [sorted(suits) for suits in won]


def worth(suits: Sequence[Suit]) -> int:
    return sum(CHIP_POINTS[suit] for suit in suits)


def swing(location: Location, before: tuple[int, ...], after: tuple[int, ...]) -> list[int]:
    """By seat, the points gained at a location when its cubes change."""
    changes = [0] * len(before)
    for sign, cubes in ((-1, before), (1, after)):
        for seat, suit in awards(location, cubes):
            changes[seat] += sign * CHIP_POINTS[suit]
    return changes


def losses(location: Location, cubes: tuple[int, ...], mover: int) -> dict[int, int]:
    """What each seat stands to lose, as a negative number, now that the mover's cube has come."""
    changes = swing(location, shifted(cubes, mover, -1), cubes)
    return {seat: change for seat, change in enumerate(changes) if change < 0}


def set_back(location: Location, cubes: tuple[int, ...], mover: int) -> list[int]:
    """The seats that stand to take a lower chip, or none, now that the mover's cube has come."""
    return [*losses(location, cubes, mover)]


class Outcome(NamedTuple):
    """A cube's journey. The greater is the better: for oneself first, and then against rivals."""

    gain: int
    rivals_lose: int
    to: Location
    source: Source


def outcome(board: Board, seat: int, to: Location, source: Source) -> Outcome:
    changes = swing(to, board[to], shifted(board[to], seat, 1))
    if source is not None:
        changes += swing(source, board[source], shifted(board[source], seat, -1))
    gain = sum(changes[seat :: len(board[to])])
    return Outcome(gain, gain - sum(changes), to, source)


def movable(view: View, seat: int, to: Location) -> list[Location]:
    """Where the seat has a cube that could move to this location."""
    return [place for place in LOCATIONS if view.cubes[seat][place] and place is not to]


def best_at(view: View, seat: int, to: Location, *, moving: bool = False) -> Outcome:
    """With a new cube if there is one and none is to move, or else the one that costs least."""
    board = board_of(view)
    if view.supply[seat] and not moving:
        return outcome(board, seat, to, None)
    return max(outcome(board, seat, to, source) for source in movable(view, seat, to))


def best_of(view: View, seat: int, card: Card) -> Outcome:
    places = (to for to in MATCHES[card] if view.supply[seat] or movable(view, seat, to))
    return max(best_at(view, seat, to) for to in places)


def effect(view: View, seat: int, to: Location, source: Location | None, names: Names) -> str:
    """What a move changes, as a choice's detail: `You gain 1 Sun (+5) · Bob −1`."""
    board = board_of(view)
    before = takings(board)
    board[to] = shifted(board[to], seat, 1)
    if source is not None:
        board[source] = shifted(board[source], seat, -1)
    after = takings(board)
    changes = [worth(new) - worth(old) for old, new in zip(before, after, strict=True)]
    own = _own_change(before[seat], after[seat])
    rivals = {other: change for other, change in enumerate(changes) if change and other != seat}
    detail = " · ".join([own, *(f"{names.plain[o]} {signed(c)}" for o, c in rivals.items())])
    if clip(detail, _LONGEST_DETAIL) == detail:
        return detail
    others = _("others {points} in all").format(points=signed(sum(rivals.values())))
    return f"{own} · {others}"


def _own_change(before: list[Suit], after: list[Suit]) -> str:
    gained = [max(0, after.count(suit) - before.count(suit)) for suit in Suit]
    lost = [max(0, before.count(suit) - after.count(suit)) for suit in Suit]
    points = signed(worth(after) - worth(before))
    if any(gained) and any(lost):
        return _("You swap {lost} for {gained} ({points})").format(
            lost=pile(lost), gained=pile(gained), points=points
        )
    if any(gained):
        return _("You gain {chips} ({points})").format(chips=pile(gained), points=points)
    if any(lost):
        return _("You lose {chips} ({points})").format(chips=pile(lost), points=points)
    return _("Your chips stay the same")

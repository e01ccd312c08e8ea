"""Who would take which chip if the round ended now, and how a move would change that."""

from collections.abc import Sequence
from typing import TypeAlias

from cogs.language.text import Names, clip
from cogs.libtis.words import pile, signed
from engines.libtis.cards import CHIP_POINTS, LOCATIONS, Location, Suit
from engines.libtis.scoring import awards
from engines.libtis.view import View

# By location, then by seat.
Board: TypeAlias = Sequence[tuple[int, ...]]

_LONGEST_DETAIL = 100


def board_of(view: View) -> list[tuple[int, ...]]:
    return list(zip(*view.cubes, strict=True))


def shifted(cubes: tuple[int, ...], seat: int, by: int) -> tuple[int, ...]:
    return (*cubes[:seat], cubes[seat] + by, *cubes[seat + 1 :])


def takings(board: Board) -> list[list[Suit]]:
    """The chips that each seat would take, the best first."""
    won: list[list[Suit]] = [[] for _ in board[0]]
    for location in LOCATIONS:
        for seat, suit in awards(location, board[location]):
            won[seat].append(suit)
    return [sorted(suits) for suits in won]


def worth(suits: Sequence[Suit]) -> int:
    return sum(CHIP_POINTS[suit] for suit in suits)


def set_back(location: Location, cubes: tuple[int, ...], mover: int) -> list[int]:
    """The seats that stand to take a lower chip, or none, now that the mover's cube has come."""
    now = dict(awards(location, cubes))
    before = awards(location, shifted(cubes, mover, -1))
    return sorted(seat for seat, suit in before if seat != mover and now.get(seat) is not suit)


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
    return f"{own} · others {signed(sum(rivals.values()))} in all"


def _own_change(before: list[Suit], after: list[Suit]) -> str:
    gained = [max(0, after.count(suit) - before.count(suit)) for suit in Suit]
    lost = [max(0, before.count(suit) - after.count(suit)) for suit in Suit]
    points = signed(worth(after) - worth(before))
    if any(gained) and any(lost):
        return f"You swap {pile(lost)} for {pile(gained)} ({points})"
    if any(gained):
        return f"You gain {pile(gained)} ({points})"
    return f"You lose {pile(lost)} ({points})" if any(lost) else "Your chips stay the same"

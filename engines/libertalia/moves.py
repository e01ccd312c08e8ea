"""Moves, and which of them answer the question in hand."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from engines.libertalia.booty import MAP, TILES, Tile
from engines.libertalia.state import COLOURS, RANKS, Ask, State

# What a Merchant gets for this many tiles of a kind.
PRICES = {2: 3, 3: 5}


class Move(NamedTuple):
    """An answer to `ask`. `owner` is the seat whose den is aimed at."""

    ask: Ask
    rank: int = 0
    owner: int | None = None
    tile: Tile | None = None
    number: int = 0


class Reason(Enum):
    OTHER_QUESTION = auto()
    NOT_IN_HAND = auto()
    NOT_IN_DEN = auto()
    NOT_IN_DISCARDS = auto()
    NOT_ON_OFFER = auto()
    NOT_IN_BOOTY = auto()
    NO_SUCH_SALE = auto()
    NO_SUCH_TARGET = auto()
    NOT_ADJACENT = auto()
    MUST_ANSWER = auto()


BY_RANK = {
    ask: {rank: Move(ask, rank) for rank in RANKS}
    for ask in (Ask.PLAY, Ask.REPLACE, Ask.RECRUIT, Ask.REVIVE)
}
BY_TILE = {ask: [Move(ask, tile=tile) for tile in TILES] for ask in (Ask.TAKE, Ask.KEEP)}
BY_TARGET = {
    ask: [{rank: Move(ask, rank, owner) for rank in RANKS} for owner in range(len(COLOURS))]
    for ask in (Ask.SHOOT, Ask.STRIKE)
}
TRADE_MAP = Move(Ask.TRADE, tile=MAP)
PASS = Move(Ask.TRADE)


def _crew(ask: Ask, ranks: Iterable[int]) -> list[Move]:
    moves = BY_RANK[ask]
    return [moves[rank] for rank in ranks]


def _kinds(ask: Ask, tiles: Iterable[Tile]) -> list[Move]:
    moves = BY_TILE[ask]
    return [moves[tile] for tile in sorted(set(tiles))]


@cache
def takes(today: tuple[Tile, ...]) -> tuple[Move, ...]:
    """A day's tiles are at most six and sorted, so there are under two thousand cases."""
    return tuple(_kinds(Ask.TAKE, today))


def _targets(ask: Ask, state: State, owners: Iterable[int]) -> list[Move]:
    moves = BY_TARGET[ask]
    return [moves[owner][rank] for owner in owners for rank in state.pirates[owner].den]


def sales(tiles: Sequence[Tile]) -> list[Move]:
    return [
        Move(Ask.SELL, tile=tile, number=number)
        for tile in sorted(set(tiles))
        for number in PRICES
        if tiles.count(tile) >= number
    ]


# The questions whose answers depend on face-down tiles.
FROM_BOOTY: dict[Ask, Callable[[Sequence[Tile]], list[Move]]] = {
    Ask.KEEP: lambda tiles: _kinds(Ask.KEEP, tiles),
    Ask.SELL: sales,
    Ask.TRADE: lambda tiles: [TRADE_MAP, PASS] if MAP in tiles else [PASS],
}
_FROM_TABLE: dict[Ask, Callable[[Ask, State, int], Sequence[Move]]] = {
    Ask.PLAY: lambda ask, state, seat: _crew(ask, state.pirates[seat].hand),
    Ask.REPLACE: lambda ask, state, seat: _crew(ask, state.pirates[seat].hand),
    Ask.RECRUIT: lambda ask, state, seat: _crew(ask, state.pirates[seat].den),
    Ask.REVIVE: lambda ask, state, seat: _crew(ask, state.pirates[seat].discards),
    Ask.TAKE: lambda ask, state, seat: takes(tuple(state.today)),
    Ask.SHOOT: lambda ask, state, seat: _targets(ask, state, range(len(state.pirates))),
    Ask.STRIKE: lambda ask, state, seat: _targets(ask, state, state.neighbours(seat)),
}


def answers(state: State, seat: int, ask: Ask | None) -> Sequence[Move]:
    if ask is None:
        return []
    if ask in FROM_BOOTY:
        return FROM_BOOTY[ask](state.pirates[seat].booty.tiles)
    return _FROM_TABLE[ask](ask, state, seat)


def evident_answer(state: State, seat: int) -> Move | None:
    """The only answer, if the whole table can tell that there is just one."""
    moves: Sequence[Move]
    if state.ask is not None and state.ask in FROM_BOOTY:
        moves = FROM_BOOTY[state.ask](state.pirates[seat].booty.conceivable)
    else:
        moves = answers(state, seat, state.ask)
    return moves[0] if len(moves) == 1 else None


_MISSING = {
    Ask.PLAY: Reason.NOT_IN_HAND,
    Ask.REPLACE: Reason.NOT_IN_HAND,
    Ask.RECRUIT: Reason.NOT_IN_DEN,
    Ask.REVIVE: Reason.NOT_IN_DISCARDS,
    Ask.TAKE: Reason.NOT_ON_OFFER,
    Ask.KEEP: Reason.NOT_IN_BOOTY,
    Ask.TRADE: Reason.NOT_IN_BOOTY,
    Ask.SELL: Reason.NO_SUCH_SALE,
    Ask.SHOOT: Reason.NO_SUCH_TARGET,
    Ask.STRIKE: Reason.NO_SUCH_TARGET,
}


def why_not(state: State, seat: int, move: Move) -> Reason:
    """What is wrong with a move that is not among the answers."""
    if move.ask is not state.ask:
        return Reason.MUST_ANSWER if move == PASS else Reason.OTHER_QUESTION
    if move.ask is Ask.STRIKE and move.owner not in (None, *state.neighbours(seat)):
        return Reason.NOT_ADJACENT
    return _MISSING[move.ask]

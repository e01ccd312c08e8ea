"""What each answer does, once the day has paused for it."""

from bisect import insort
from collections.abc import Callable

from engines.libertalia.act import Act
from engines.libertalia.booty import MAP, SABER
from engines.libertalia.cards import MAP_PRICE
from engines.libertalia.events import (
    Declined,
    Kept,
    Operated,
    Preached,
    Recruited,
    Replaced,
    Revived,
    Took,
)
from engines.libertalia.moves import PASS, PRICES, Move
from engines.libertalia.state import Ask, Revival, character


def replace(act: Act, move: Move) -> None:
    state, owner = act.state, act.owner
    state.ship.remove(state.actor)
    insort(owner.discards, act.rank)
    owner.play_from_hand(move.rank)
    insort(state.ship, character(move.rank, owner.colour, act.seat))
    act.events.append(Replaced(act.seat, act.rank, move.rank))


def recruit(act: Act, move: Move) -> None:
    act.owner.den.remove(move.rank)
    insort(act.owner.hand, move.rank)
    act.events.append(Recruited(act.seat, act.rank, move.rank))


def keep(act: Act, move: Move) -> None:
    assert move.tile is not None
    rest = act.owner.booty.keep_only(move.tile)
    act.state.bag += rest
    act.events += Preached(act.seat, act.rank, len(rest)), Kept(act.seat, move.tile)


def shoot(act: Act, move: Move) -> None:
    assert move.owner is not None
    act.discard_from_den(move.owner, [move.rank])


def sell(act: Act, move: Move) -> None:
    assert move.tile is not None
    act.sell(move.tile, move.number, PRICES[move.number])


def revive(act: Act, move: Move) -> None:
    owner, campaign = act.owner, act.state.campaign
    among = set(owner.discards).union(
        *(earlier.among for earlier in owner.revivals if earlier.campaign == campaign)
    )
    owner.revivals += (Revival(campaign, tuple(sorted(among))),)
    owner.discards.remove(move.rank)
    insort(owner.hand, move.rank)
    act.events += Operated(act.seat, act.rank), Revived(act.seat, move.rank)


def take(act: Act, move: Move) -> None:
    state, tile = act.state, move.tile
    assert tile is not None
    rank, _, seat = state.actor
    state.spoils[state.day - 1].remove(tile)
    state.pirates[seat].booty.seen.append(tile)
    state.taken += (tile,)
    act.events.append(Took(seat, rank, tile))
    if tile is SABER:
        act.ask(Ask.STRIKE)


def strike(act: Act, move: Move) -> None:
    assert move.owner is not None
    act.discard_from_den(move.owner, [move.rank], SABER)


def trade(act: Act, move: Move) -> None:
    if move == PASS:
        act.events.append(Declined(act.seat, act.rank))
    else:
        act.sell(MAP, 1, MAP_PRICE)


CHOICES: dict[Ask, Callable[[Act, Move], None]] = {
    Ask.REPLACE: replace,
    Ask.RECRUIT: recruit,
    Ask.KEEP: keep,
    Ask.SHOOT: shoot,
    Ask.SELL: sell,
    Ask.REVIVE: revive,
    Ask.TAKE: take,
    Ask.STRIKE: strike,
    Ask.TRADE: trade,
}

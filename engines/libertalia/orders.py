"""The standing order: a ranking of today's booty, from which the best tile left is taken."""

from collections.abc import Sequence

from engines.contract import Offer, Parts
from engines.libertalia.booty import MAP, MAPS_IN_SET, Tile
from engines.libertalia.cards import CREW
from engines.libertalia.moves import BY_TILE, Move
from engines.libertalia.state import Ask, Phase, State

# The part that ends a ranking early, and leaves the other kinds in order of value.
BY_VALUE = "best"


def ranking(today: Sequence[Tile], held: Sequence[Tile], order: Parts) -> list[Tile]:
    """Today's kinds: those that the order names, then the rest by value to this heap."""
    completes_set = held.count(MAP) % MAPS_IN_SET == MAPS_IN_SET - 1

    def place(tile: Tile) -> tuple[int, int]:
        named = order.index(tile.word) if tile.word in order else len(order)
        return named, -1 if tile is MAP and completes_set else tile

    return sorted(set(today), key=place)


def scope(state: State, seat: int) -> str | None:
    # Open from the start of sunrise: whoever chooses last gets no moment after choosing.
    cards = CREW[state.powers]
    will_take = state.phase is Phase.SUNRISE or any(
        aboard.seat == seat and cards[aboard.rank].takes for aboard in state.ship
    )
    if will_take and len(set(state.today)) > 1:
        return f"campaign {state.campaign} day {state.day}"
    return None


def offer(state: State, seat: int, chosen: Parts) -> Offer | None:
    kinds = ranking(state.today, state.pirates[seat].booty.tiles, ())
    unranked = [tile.word for tile in kinds if tile.word not in chosen]
    if BY_VALUE in chosen or len(unranked) < 2:
        return None
    return Offer("ranking", (BY_VALUE, *unranked))


def obey(state: State, seat: int, order: Parts) -> Move | None:
    if state.ask is not Ask.TAKE or seat not in state.waiting:
        return None
    return BY_TILE[Ask.TAKE][ranking(state.today, state.pirates[seat].booty.tiles, order)[0]]

"""Positions of Libtis to order."""

from engines.chance import QuickChance
from engines.contract import Setup
from engines.libtis import ENGINE
from engines.libtis.cards import Card, Location
from engines.libtis.options import LibtisOptions


def start(players=3, seed=0, **options):
    return ENGINE.start(LibtisOptions(**options), [Setup()] * players, QuickChance(seed))


def position(hand, supply=5, players=4, **cubes):
    """Seat 0 to move with this hand. `forest=(1, 2)` gives seats 0 and 1 their cubes there."""
    state, _ = start(players)
    state.turn = 0
    state.hands[0] = tuple(sorted(map(Card.of, hand.split())))
    state.supply[0] = supply
    for place, counts in cubes.items():
        for seat, count in enumerate(counts):
            state.cubes[seat][Location.of(place)] = count
    return state


def type_move(state, text):
    seat = state.turn
    return ENGINE.apply(state, seat, ENGINE.parse(state, seat, text), QuickChance(0))


def play_on(state, moves, seed=0):
    chance, events = QuickChance(seed), []
    for _ in range(moves):
        events += ENGINE.apply(
            state, state.turn, ENGINE.random_move(state, state.turn, chance), chance
        )
    return events

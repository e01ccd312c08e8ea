from collections import Counter
from itertools import chain

from gofish import ENGINE, GAME
from gofish.model import Ask, State

from croupier import QuickChance
from croupier.testing import GameSuite, Kit


def conserved(state):
    assert sorted(chain(state.pond, *state.hands, *state.books * 4)) == sorted(state.ranks * 4)


def disguise(state, viewer, chance):
    """Mix the pond with the cards that the viewer's rivals have not shown."""
    twin, others = ENGINE.copy(state), [n for n in range(len(state.hands)) if n != viewer]
    hidden = {n: Counter(state.hands[n]) - Counter(state.known[n]) for n in others}
    twin.pond += [card for cards in hidden.values() for card in cards.elements()]
    chance.shuffle(twin.pond)
    for n, cards in hidden.items():
        twin.hands[n] = state.known[n] + [twin.pond.pop() for _ in cards.elements()]
    return twin


class TestGoFish(GameSuite):
    kit = Kit(GAME, [(2, {}), (3, {}), (4, {}), (5, {"short": True})], conserved, disguise)


def test_a_lucky_catch_makes_a_book_and_keeps_the_turn():
    state = State((0, 1, 2, 3), [[0, 0, 0, 1], [2]], pond=[3, 0], known=[[], []], books=[[], []])
    ENGINE.apply(state, 0, Ask(rank=0, rival=1), QuickChance())
    assert (state.hands, state.books, state.turn) == ([[1], [2]], [[0], []], 0)

from dataclasses import replace
from itertools import chain

from tests.kits import own_kit


def conserved(state):
    held = chain(*state.hands, *state.markers)
    assert sorted(chain(held, state.deck, state.cycle, state.discards)) == list(range(36))
    foes = sorted(chain(state.foes, *state.corners))
    assert foes == list(range(36, 52 + state.options.jokers))


def disguise(state, viewer, chance):
    """Mix the deck with the others' hands and markers, and the foes under the top one."""
    state = state.copy()
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    hidden = state.deck
    for seat in others:
        hidden += [*state.hands[seat], *state.markers[seat]]
    chance.shuffle(hidden)
    returned = list(state.shuffle.markers)
    for seat in others:
        returned[seat] = tuple(hidden[: len(returned[seat])])
        state.hands[seat] = [hidden.pop() for _ in state.hands[seat]]
        state.markers[seat] = tuple(hidden.pop() for _ in state.markers[seat])
    state.shuffle = replace(state.shuffle, markers=tuple(returned))
    under = state.foes[:-1]
    chance.shuffle(under)
    state.foes[:-1] = under
    return state


KIT = own_kit(
    "limbo",
    tables=[
        (3, {}),
        (4, {"jokers": 3, "match": "wins"}),
        (5, {"jokers": 1, "match": "lives", "target": 4}),
        (3, {"shadow": True, "jokers": 0}),
        (4, {"shadow": True, "rival": True}),
        (4, {"mode": "battle"}),
        (4, {"mode": "battle", "shadow": True, "match": "lives", "target": 3}),
        (5, {"mode": "solitaire"}),
        (4, {"mode": "solitaire", "hard": True, "match": "wins", "target": 3}),
        (3, {"mode": "solitaire", "shadow": True, "jokers": 0, "match": "lives", "target": 5}),
    ],
    conserved=conserved,
    disguise=disguise,
)

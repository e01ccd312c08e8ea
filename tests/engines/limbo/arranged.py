"""Tables laid out by hand, in the notation of the rules."""

from engines.chance import QuickChance
from engines.contract import Setup
from engines.limbo import ENGINE
from engines.limbo.cards import JOKERS, TACTICAL, card_of
from engines.limbo.options import LimboOptions


def cards(text):
    jokers = iter(JOKERS)
    return tuple(
        next(jokers) if word == "joker" else card_of(word[:-1], word[-1]) for word in text.split()
    )


def start(players=4, seed=1, **options):
    return ENGINE.start(LimboOptions(**options), [Setup()] * players, QuickChance(seed))


def arrange(*hands, deck="", foes=None, corners=None, leader=0, **options):
    """A cycle about to begin. `deck` and `foes` are listed from the top."""
    state, _ = start(len(hands), **options)
    state.hands = [list(cards(hand)) for hand in hands]
    placed = {*cards(deck)}.union(*state.hands)
    state.deck = [card for card in TACTICAL if card not in placed] + [*reversed(cards(deck))]
    state.cycle = []
    state.leader = state.turn = leader
    if foes:
        state.foes = [*reversed(cards(foes))]
    if corners:
        state.corners = [cards(corner) for corner in corners]
    return state


def play(state, *moves):
    """Type each move for whoever is to play, and return all the events."""
    events = []
    for text in moves:
        (seat,) = ENGINE.waiting(state)
        events += ENGINE.apply(state, seat, ENGINE.parse(state, seat, text), QuickChance(7))
    return events


def random_turns(state, seed=1):
    """Play the game out, yielding each turn's events."""
    chance = QuickChance(seed)
    while waiting := ENGINE.waiting(state):
        move = ENGINE.random_move(state, waiting[0], chance)
        yield ENGINE.apply(state, waiting[0], move, chance)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]

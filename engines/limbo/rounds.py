"""The course of a round: the deal, the cycles, the reshuffles and the chaos."""

from functools import cache

from engines.chance import Chance
from engines.events import Event
from engines.limbo.cards import TACTICAL, Card, foe_deck
from engines.limbo.chaos import chaos
from engines.limbo.cycle import taker
from engines.limbo.events import (
    CycleEnded,
    Dealt,
    Drew,
    FoeAppeared,
    Hushed,
    Played,
    PlayedRandom,
    Refilled,
    Reshuffled,
    RoundBegan,
    RoundEnded,
    SetAside,
)
from engines.limbo.moves import EMPTY_HANDED, Move
from engines.limbo.options import LimboOptions
from engines.limbo.scoring import Match
from engines.limbo.state import Outcome, Shuffle, State


def begin_match(options: LimboOptions, players: int, chance: Chance, events: list[Event]) -> State:
    if options.mode == "solitaire":
        events.append(Hushed())
    opener = players if options.shadow else chance.below(players)
    state = State(
        options,
        history=(),
        opener=opener,
        leader=opener,
        turn=opener,
        foes=[],
        corners=[],
        deck=[],
        hands=[[] for _ in range(players)],
        markers=[],
        cycle=[],
        discards=[],
        last=None,
        shuffle=_new_pack(players),
        spent=[],
    )
    _deal(state, chance, events)
    if options.shadow:
        _play_shadow(state, chance, events)
    return state


def take_turn(state: State, seat: int, move: Move, chance: Chance, events: list[Event]) -> None:
    """Every play takes exactly one card from the deck: into the hand, or into the cycle."""
    top, card, cycle = state.deck.pop(), move.card, state.cycle
    if card is None:
        events.append(PlayedRandom(seat, top, set_aside=False))
        cycle.append(top)
    elif move.random:
        state.hands[seat].remove(card)
        state.markers[seat] += (card,)
        events += SetAside(seat, card), PlayedRandom(seat, top, set_aside=True)
        cycle.append(top)
    else:
        hand = state.hands[seat]
        hand[hand.index(card)] = top
        state.spent[seat] += (card,)
        events += Played(seat, card), Drew(seat, top)
        cycle.append(card)

    corners = len(state.corners)
    if len(cycle) < corners:
        state.turn = (seat + 1) % corners
    else:
        _end_cycle(state, chance, events)
    if state.turn == len(state.hands) and state.foes:
        _play_shadow(state, chance, events)


def _play_shadow(state: State, chance: Chance, events: list[Event]) -> None:
    take_turn(state, state.turn, EMPTY_HANDED, chance, events)


def _end_cycle(state: State, chance: Chance, events: list[Event]) -> None:
    corners = len(state.corners)
    lured = taker(state.cycle, state.leader, corners)
    state.last = Outcome(state.leader, tuple(state.cycle), state.foes[-1], lured)
    events.append(CycleEnded(state.last))
    state.discards += state.cycle
    state.cycle = []
    # After a draw the foe stays, and whoever played last begins the replay.
    if lured is not None:
        state.corners[lured] += (state.foes.pop(),)
        state.turn = (lured + 1) % corners
        if not state.foes:
            _end_round(state, chance, events)
            return
        events.append(FoeAppeared(state.foes[-1]))
    state.leader = state.turn
    if len(state.deck) < corners:
        _reshuffle(state, chance, events)


def _reshuffle(state: State, chance: Chance, events: list[Event]) -> None:
    players = len(state.hands)
    carried = tuple(map(len, state.hands))
    state.shuffle = Shuffle(tuple(state.discards), tuple(state.markers), carried)
    state.deck += state.discards
    for markers in state.markers:
        state.deck += markers
    state.discards = []
    state.markers = [()] * players
    state.spent = [()] * players
    chance.shuffle(state.deck)
    events.append(Reshuffled())
    hand_size = state.options.hand_size(players)
    for seat, hand in enumerate(state.hands):
        if len(hand) < hand_size:
            cards = _draw(state, hand_size - len(hand))
            hand += cards
            events.append(Refilled(seat, tuple(cards)))


def _end_round(state: State, chance: Chance, events: list[Event]) -> None:
    players = len(state.hands)
    state.history += (tuple([len(chaos(corner).left) for corner in state.corners]),)
    events.append(RoundEnded(tuple(state.corners), state.history))
    if Match(state.options, players, state.history).is_over():
        return
    if not state.options.shadow:
        state.opener = (state.opener + 1) % players
    _deal(state, chance, events)


def _deal(state: State, chance: Chance, events: list[Event]) -> None:
    options, players = state.options, len(state.hands)
    state.foes = list(foe_deck(options.jokers))
    state.deck = list(TACTICAL)
    chance.shuffle(state.foes)
    chance.shuffle(state.deck)
    hand_size = options.hand_size(players)
    state.hands = [_draw(state, hand_size) for _ in range(players)]
    state.corners = [()] * options.corners(players)
    state.markers = [()] * players
    state.spent = [()] * players
    state.discards = []
    state.last = None
    state.shuffle = _new_pack(players)
    state.leader = state.turn = state.opener
    events.append(RoundBegan(len(state.history) + 1, state.opener))
    events += [Dealt(seat, tuple(hand)) for seat, hand in enumerate(state.hands)]
    events.append(FoeAppeared(state.foes[-1]))


def _draw(state: State, count: int) -> list[Card]:
    cards = sorted(state.deck[-count:])
    del state.deck[-count:]
    return cards


@cache
def _new_pack(players: int) -> Shuffle:
    return Shuffle((), ((),) * players, (0,) * players)

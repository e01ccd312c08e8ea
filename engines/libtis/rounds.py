"""The course of a game: setup, the draft, three rounds of cards, and the chips after each."""

from operator import itemgetter

from engines.chance import Chance
from engines.events import Event
from engines.libtis.cards import BONUS_DECKS, CUBES, DECKS, LOCATIONS, ROUNDS, SUITS
from engines.libtis.events import (
    BonusChosen,
    BonusDealt,
    BonusesOffered,
    BonusesRevealed,
    BonusKept,
    CardPlayed,
    HandDealt,
    RoundBegan,
    RoundScored,
)
from engines.libtis.moves import Keep, Play
from engines.libtis.options import Variant
from engines.libtis.scoring import awards
from engines.libtis.state import State, draft_order, round_starter

_CUBES_AT = {location: itemgetter(int(location)) for location in LOCATIONS}


def set_up(variant: Variant, players: int, chance: Chance, events: list[Event]) -> State:
    state = State(
        variant=variant,
        starter=chance.below(players),
        round=1,
        turn=None,
        drafting=variant == "advanced",
        hands=[()] * players,
        played=(),
        supply=[CUBES[players]] * players,
        cubes=[[0] * len(LOCATIONS) for _ in range(players)],
        chips=[[0] * len(SUITS) for _ in range(players)],
        bonuses=[None] * players,
        set_aside=None,
    )
    _deal(state, chance, events)
    bonuses = list(BONUS_DECKS[variant])
    chance.shuffle(bonuses)
    if state.drafting:
        state.set_aside = bonuses[0]
        _pass_bonuses(state, draft_order(state.starter, players)[0], events)
    else:
        for seat, bonus in enumerate(bonuses[:players]):
            state.bonuses[seat] = bonus
            events.append(BonusDealt(seat, bonus))
        _begin_round(state, events)
    return state


def keep_bonus(state: State, seat: int, keep: Keep, events: list[Event]) -> None:
    state.bonuses[seat] = keep.bonus
    events += BonusChosen(seat), BonusKept(seat, keep.bonus)
    if None in state.bonuses:
        _pass_bonuses(state, (seat + 1) % len(state.hands), events)
    else:
        state.drafting = False
        _begin_round(state, events)


def play_card(state: State, seat: int, play: Play, chance: Chance, events: list[Event]) -> None:
    hands, card, location, source = state.hands, play.card, play.location, play.source
    hand = [*hands[seat]]
    hand.remove(card)
    hands[seat] = tuple(hand)
    state.played += (card,)
    if source is None:
        state.supply[seat] -= 1
    else:
        state.cubes[seat][source] -= 1
    state.cubes[seat][location] += 1
    there = tuple(map(_CUBES_AT[location], state.cubes))
    events.append(CardPlayed(seat, card, location, source, there))
    state.turn = following = (seat + 1) % len(hands)
    if not hands[following]:
        _end_round(state, chance, events)


def _deal(state: State, chance: Chance, events: list[Event]) -> None:
    players = len(state.hands)
    deck = list(DECKS[players])
    chance.shuffle(deck)
    state.played = ()
    for seat in range(players):
        state.hands[seat] = hand = tuple(sorted(deck[seat::players]))
        events.append(HandDealt(seat, hand))


def _pass_bonuses(state: State, seat: int, events: list[Event]) -> None:
    state.turn = seat
    events.append(BonusesOffered(seat, state.offered(seat)))


def _begin_round(state: State, events: list[Event]) -> None:
    state.turn = round_starter(state.starter, state.round, len(state.hands))
    events.append(RoundBegan(state.round, state.turn))


def _end_round(state: State, chance: Chance, events: list[Event]) -> None:
    by_location = tuple(zip(*state.cubes, strict=True))
    for location in LOCATIONS:
        for seat, suit in awards(location, by_location[location]):
            state.chips[seat][suit] += 1
    events.append(RoundScored(state.round, by_location))
    if state.round < ROUNDS:
        state.round += 1
        _deal(state, chance, events)
        _begin_round(state, events)
        return
    state.turn = None
    if held := tuple(bonus for bonus in state.bonuses if bonus is not None):
        events.append(BonusesRevealed(held))

"""The moves of Libtis, and which of them are legal."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import compress
from typing import TypeAlias

from engines.chance import Chance
from engines.errors import IllegalMove
from engines.libtis.cards import LOCATIONS, MATCHES, Bonus, Card, Location
from engines.libtis.state import State

# Where a cube comes from: a location, or None for the supply.
Source: TypeAlias = Location | None


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card, and put a cube on a location that matches it."""

    card: Card
    location: Location
    source: Source = None


@dataclass(frozen=True, slots=True)
class Keep:
    """Choose a bonus card in the draft."""

    bonus: Bonus


Move: TypeAlias = Play | Keep


class Reason(Enum):
    DRAFT_FIRST = auto()
    NO_DRAFT = auto()
    NOT_ON_OFFER = auto()
    NOT_IN_HAND = auto()
    NO_SHARED_SUIT = auto()
    SUPPLY_EMPTY = auto()
    NO_CUBE_THERE = auto()
    SAME_LOCATION = auto()


# Made once, since a search makes millions: for each card, a row of plays per matching location.
_PLAYS = {
    card: [{source: Play(card, place, source) for source in (None, *LOCATIONS)} for place in places]
    for card, places in MATCHES.items()
}


def _rows(hand: tuple[Card, ...]) -> list[dict[Source, Play]]:
    rows = []
    for card in hand:
        rows += _PLAYS[card]
    return rows


def sources(state: State, seat: int) -> list[Source]:
    """Everywhere that the seat has a cube, the supply first."""
    held = compress(LOCATIONS, state.cubes[seat])
    return [None, *held] if state.supply[seat] else [*held]


def legal_plays(state: State, seat: int) -> list[Play]:
    held = sources(state, seat)
    plays = (row[source] for row in _rows(state.hands[seat]) for source in held)
    return [play for play in plays if play.source is not play.location]


def random_play(state: State, seat: int, chance: Chance) -> Play:
    """Uniform over `legal_plays`, without listing them."""
    rows = _rows(state.hands[seat])
    held = sources(state, seat)
    width = len(held)
    # Every card matches two locations or more, so at least half of the draws are legal.
    while True:
        draw = chance.below(len(rows) * width)
        play = rows[draw // width][held[draw % width]]
        if play.source is not play.location:
            return play


def check_keep(state: State, seat: int, keep: Keep) -> None:
    if not state.drafting:
        raise IllegalMove(Reason.NO_DRAFT)
    if keep.bonus not in state.offered(seat):
        raise IllegalMove(Reason.NOT_ON_OFFER, bonus=keep.bonus, offered=state.offered(seat))


def check_play(state: State, seat: int, play: Play) -> None:
    if state.drafting:
        raise IllegalMove(Reason.DRAFT_FIRST, offered=state.offered(seat))
    card, location, source = play.card, play.location, play.source
    if card not in state.hands[seat]:
        raise IllegalMove(Reason.NOT_IN_HAND, card=card, hand=state.hands[seat])
    if location not in MATCHES[card]:
        raise IllegalMove(Reason.NO_SHARED_SUIT, card=card, location=location)
    if source is None:
        if not state.supply[seat]:
            raise IllegalMove(Reason.SUPPLY_EMPTY)
    elif source is location:
        raise IllegalMove(Reason.SAME_LOCATION)
    elif not state.cubes[seat][source]:
        raise IllegalMove(Reason.NO_CUBE_THERE, location=source)

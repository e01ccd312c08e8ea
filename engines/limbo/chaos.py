"""The chaos: which foes in a corner cancel each other."""

from collections.abc import Iterable
from typing import NamedTuple

from engines.limbo.cards import JOKERS, SUITS, Card, Cards, card_of, twin

# Jack to King comes before Queen to Ace, so of all four in a suit it is the Ace that stays.
_STRAIGHTS = tuple(
    frozenset(card_of(rank, suit) for rank in ranks) for suit in SUITS for ranks in ("JQK", "QKA")
)


class Chaos(NamedTuple):
    pairs: list[Cards]
    straights: list[Cards]
    left: Cards


def chaos(corner: Iterable[Card]) -> Chaos:
    """Pairs go first, even where that breaks a straight."""
    foes = sorted(corner)
    left: list[Card] = []
    pairs: list[Cards] = []
    for foe in foes:
        if left and _pair_off(left[-1], foe):
            pairs.append((left.pop(), foe))
        else:
            left.append(foe)
    straights: list[Cards] = []
    if len(left) >= 3:
        standing = set(left)
        for straight in _STRAIGHTS:
            if straight <= standing:
                straights.append(tuple(sorted(straight)))
                standing -= straight
        left = sorted(standing)
    return Chaos(pairs, straights, tuple(left))


def _pair_off(lower: Card, higher: Card) -> bool:
    return higher == twin(lower) or lower in JOKERS

"""The pack. A card is a small number: four to a rank, the red suits first, then the jokers."""

from typing import TypeAlias

Card: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "HDCS"


def card_of(rank: str, suit: str) -> Card:
    return 4 * RANKS.index(rank) + SUITS.index(suit)


TACTICAL = tuple(range(card_of("J", "H")))
COURT = tuple(range(len(TACTICAL), 52))
JOKERS = (52, 53, 54)


def foe_deck(jokers: int) -> Cards:
    return COURT + JOKERS[:jokers]


def rank_of(card: Card) -> str:
    return RANKS[card // 4]


def suit_of(card: Card) -> str:
    return SUITS[card % 4]


def is_red(card: Card) -> bool:
    return card % 4 < 2


def twin(card: Card) -> Card:
    """The other card of the same number and colour."""
    return card ^ 1


def code(card: Card) -> str:
    """`10H`. A joker has none."""
    return rank_of(card) + suit_of(card)

"""Cards and racks as small numbers.

A flag is 11 × its colour + its number - 1. A rack is the sum of `1 << card` over its cards, so the
flags are its low 44 bits and the count of Libertas cards sits above them.
"""

from collections.abc import Iterable
from typing import TypeAlias

Card: TypeAlias = int
Rack: TypeAlias = int
# Some of the numbers 1 to 11, a bit for each.
Numbers: TypeAlias = int

COLOURS = ("red", "blue", "green", "yellow")
NUMBERS = 11
FLAGS = range(len(COLOURS) * NUMBERS)
LIBERTAS, OCUPANTE, NO_CARD = 44, 45, 46
MOST_LIBERTAS = 4

ALL_NUMBERS = (1 << NUMBERS) - 1
ALL_FLAGS = (1 << len(FLAGS)) - 1


def flag(colour: int, number: int) -> Card:
    return colour * NUMBERS + number - 1


def colour_of(card: Card) -> int:
    return card // NUMBERS


def number_of(card: Card) -> int:
    return card % NUMBERS + 1


def bits(mask: int) -> list[int]:
    """The positions of the bits that are set, lowest first."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return found


def rack_of(cards: Iterable[Card]) -> Rack:
    return sum(1 << card for card in cards)


def libertas_in(rack: Rack) -> int:
    return rack >> LIBERTAS


def cards_in(rack: Rack) -> list[Card]:
    return bits(rack & ALL_FLAGS) + [LIBERTAS] * libertas_in(rack)


def size_of(rack: Rack) -> int:
    return (rack & ALL_FLAGS).bit_count() + libertas_in(rack)


def holds(rack: Rack, card: Card) -> bool:
    return libertas_in(rack) > 0 if card == LIBERTAS else bool(rack >> card & 1)


CODES = (*(f"{COLOURS[colour_of(card)][0].upper()}{number_of(card)}" for card in FLAGS), "L", "O")

# The flags that may follow each flag. Any may come first.
FOLLOWERS = {
    last: rack_of(
        card
        for card in FLAGS
        if colour_of(card) == colour_of(last) or number_of(card) == number_of(last)
    )
    for last in FLAGS
} | {NO_CARD: ALL_FLAGS}

"""Who takes the foe. These hold for a whole cycle, and for the cards played so far."""

from collections.abc import Sequence

from engines.limbo.cards import Card, twin


def is_visible(card: Card, cycle: Sequence[Card]) -> bool:
    """Two or four of a number hide each other. Of three, the one of the lone colour shows."""
    number = card // 4
    alike = 0
    for other in cycle:
        if other // 4 == number:
            alike += 1
    return alike == 1 or (alike == 3 and twin(card) not in cycle)


def taker(cycle: Sequence[Card], leader: int, corners: int) -> int | None:
    """The corner that played the lowest visible card, or None if all are hidden."""
    cards = sorted(cycle)
    if len(cards) > 1 and cards[0] // 4 < cards[1] // 4:
        # Usually nothing hides the lowest card.
        return (leader + cycle.index(cards[0])) % corners
    for card in cards:
        if is_visible(card, cycle):
            return (leader + cycle.index(card)) % corners
    return None

"""How likely a card is to take the foe, were the rest of the cycle drawn from the unseen cards."""

from functools import lru_cache
from itertools import combinations
from math import comb

from engines.limbo.cards import TACTICAL, Card, Cards
from engines.limbo.cycle import is_visible
from engines.limbo.view import View


def to_follow(view: View) -> int:
    """How many cards come after the next one."""
    return len(view.corners) - len(view.cycle) - 1


def chance_of_taking(view: View, card: Card) -> float:
    seen = {*view.hand, *view.markers, *view.cycle, *view.discards}
    unseen = [other for other in TACTICAL if other not in seen]
    played, following, own = (*view.cycle, card), to_follow(view), card // 4
    # Numbers hide only their own kind, so each is counted alone. ways[n] uses n unseen cards.
    higher = sum(other // 4 > own for other in unseen)
    ways = [comb(higher, count) for count in range(following + 1)]
    for number in range(own + 1):
        down = tuple([other % 4 for other in played if other // 4 == number])
        free = tuple([other % 4 for other in unseen if other // 4 == number])
        harmless = _harmless(down, free, card % 4 if number == own else None)
        ways = [
            sum(ways[total - count] * n for count, n in enumerate(harmless[: total + 1]))
            for total in range(following + 1)
        ]
    return ways[following] / comb(len(unseen), following)


@lru_cache(maxsize=512)
def _harmless(down: Cards, free: Cards, own: Card | None) -> list[int]:
    """Of one number: in how many ways 0, 1, 2… more cards leave only `own` visible, or none."""

    def visible(cards: Cards) -> Card | None:
        return next((card for card in cards if is_visible(card, cards)), None)

    return [
        sum(visible(down + added) == own for added in combinations(free, count))
        for count in range(len(free) + 1)
    ]


def percent(chance: float) -> str:
    """Only what is certain reads 0% or 100%."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"

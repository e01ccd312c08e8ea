"""How suits, cards and chips are written."""

from collections.abc import Iterable, Sequence

from cogs.language.text import counted, listed
from engines.libtis.cards import CARD_SUITS, LOCATION_SUITS, Bonus, Card, Location, Suit

EMOJI = {
    Suit.MOONS: "🌙",
    Suit.SUNS: "☀️",
    Suit.WAVES: "🌊",
    Suit.LEAVES: "🍃",
    Suit.WYRMS: "🐍",
    Suit.KNOTS: "🪢",
}
_ONE = dict(zip(Suit, ("Moon", "Sun", "Wave", "Leaf", "Wyrm", "Knot"), strict=True))

# What each bonus card counts: one of them, and several.
_COUNTED = {
    Bonus.END: ("Leaf chip", "Leaf chips"),
    Bonus.CALAMITY: ("Wyrm chip", "Wyrm chips"),
    Bonus.WINDFALL: ("Knot chip", "Knot chips"),
    Bonus.PACT: ("set of all six suits", "sets of all six suits"),
    Bonus.HARVEST: ("chip in all", "chips in all"),
    Bonus.EXCUSE: ("suit without a chip", "suits without a chip"),
}


def emoji(suits: Iterable[Suit]) -> str:
    return "".join(EMOJI[suit] for suit in suits)


def suit_names(suits: Iterable[Suit], last: str = "and") -> str:
    return listed((suit.title for suit in suits), last)


def titles(named: Iterable[Card | Bonus | Location], last: str = "and") -> str:
    return listed((each.title for each in named), last)


def chip(suit: Suit) -> str:
    return f"{EMOJI[suit]} {suit.title}"


def card_label(card: Card) -> str:
    return f"{card.title} {emoji(CARD_SUITS[card])}"


def location_label(location: Location) -> str:
    return f"{location.title} {emoji(LOCATION_SUITS[location])}"


def pile(chips: Sequence[int]) -> str:
    """`2 Moons and 1 Knot`."""
    held = (counted(chips[suit], _ONE[suit], suit.title) for suit in Suit if chips[suit])
    return listed(held) or "no chips"


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "±0"


def aim(bonus: Bonus) -> str:
    if bonus is Bonus.BETRAYAL:
        return "up to 9 points for each rival whom you outdo at their own bonus"
    return f"12 points for ending with the most {_COUNTED[bonus][1]}"


def measure(bonus: Bonus, count: int) -> str:
    """`3 Leaf chips`."""
    return counted(count, *_COUNTED[bonus])

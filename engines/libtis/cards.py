"""The Decktet cards that Libtis uses. Snapshots store their numbers, so the order must last."""

from enum import IntEnum, auto
from typing import Self


class Named(IntEnum):
    """Numbered from 0, so that a member indexes a list."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count

    @property
    def title(self) -> str:
        """As printed on the card: `Ace of Moons`."""
        return self.name.replace("_", " ").title().replace(" Of ", " of ")

    @property
    def part(self) -> str:
        """As one word: `ace-of-moons`."""
        return self.name.lower().replace("_", "-")

    @classmethod
    def of(cls, part: str) -> Self:
        return cls[part.upper().replace("-", "_")]


class Suit(Named):
    """Highest first."""

    MOONS = auto()
    SUNS = auto()
    WAVES = auto()
    LEAVES = auto()
    WYRMS = auto()
    KNOTS = auto()


class Location(Named):
    """In the order in which they give out chips."""

    DESERT = auto()
    MOUNTAIN = auto()
    FOREST = auto()
    MARKET = auto()
    CAVE = auto()
    DARKNESS = auto()
    WINDOW = auto()
    SEA = auto()


class Card(Named):
    ACE_OF_MOONS = auto()
    ACE_OF_SUNS = auto()
    ACE_OF_WAVES = auto()
    ACE_OF_LEAVES = auto()
    ACE_OF_WYRMS = auto()
    ACE_OF_KNOTS = auto()
    AUTHOR = auto()
    PAINTER = auto()
    SAVAGE = auto()
    SAILOR = auto()
    SOLDIER = auto()
    LUNATIC = auto()
    PENITENT = auto()
    DIPLOMAT = auto()
    MERCHANT = auto()
    WATCHMAN = auto()
    LIGHT_KEEPER = auto()
    CONSUL = auto()
    HUNTRESS = auto()
    BARD = auto()


class Bonus(Named):
    END = auto()
    CALAMITY = auto()
    WINDFALL = auto()
    PACT = auto()
    HARVEST = auto()
    EXCUSE = auto()
    BETRAYAL = auto()


SUITS = MOONS, SUNS, WAVES, LEAVES, WYRMS, KNOTS = tuple(Suit)
LOCATIONS = tuple(Location)

CHIP_POINTS = {MOONS: 6, SUNS: 5, WAVES: 5, LEAVES: 4, WYRMS: 4, KNOTS: 3}

LOCATION_SUITS: dict[Location, tuple[Suit, ...]] = {
    Location.DESERT: (SUNS, WYRMS),
    Location.MOUNTAIN: (MOONS, SUNS),
    Location.FOREST: (MOONS, LEAVES),
    Location.MARKET: (LEAVES, KNOTS),
    Location.CAVE: (WAVES, WYRMS),
    Location.DARKNESS: (WAVES, WYRMS),
    Location.WINDOW: (SUNS, LEAVES, KNOTS),
    Location.SEA: (WAVES,),
}

ACES = {suit: Card[f"ACE_OF_{suit.name}"] for suit in SUITS}
_EVERY_GAME: dict[Card, tuple[Suit, ...]] = {
    **{ace: (suit,) for suit, ace in ACES.items()},
    Card.AUTHOR: (MOONS, KNOTS),
    Card.PAINTER: (SUNS, KNOTS),
    Card.SAVAGE: (LEAVES, WYRMS),
    Card.SAILOR: (WAVES, LEAVES),
    Card.SOLDIER: (WYRMS, KNOTS),
    Card.LUNATIC: (MOONS, WAVES),
    Card.PENITENT: (SUNS, WYRMS),
    Card.DIPLOMAT: (MOONS, SUNS),
    Card.MERCHANT: (LEAVES, KNOTS),
}
CARD_SUITS: dict[Card, tuple[Suit, ...]] = {
    **_EVERY_GAME,
    Card.WATCHMAN: (MOONS, WYRMS, KNOTS),
    Card.LIGHT_KEEPER: (SUNS, WAVES, KNOTS),
    Card.CONSUL: (MOONS, WAVES, KNOTS),
    Card.HUNTRESS: (MOONS,),
    Card.BARD: (SUNS,),
}

# The locations that share a suit with each card.
MATCHES = {
    card: tuple(place for place in LOCATIONS if set(suits) & set(LOCATION_SUITS[place]))
    for card, suits in CARD_SUITS.items()
}

ROUNDS = 3
# By the number of players.
DECKS = {3: tuple(_EVERY_GAME), 4: tuple(CARD_SUITS), 5: tuple(CARD_SUITS)}
CUBES = {3: 13, 4: 13, 5: 10}
# By variant.
BONUS_DECKS: dict[str, tuple[Bonus, ...]] = {
    "quickstart": (),
    "standard": tuple(bonus for bonus in Bonus if bonus is not Bonus.BETRAYAL),
    "advanced": tuple(Bonus),
}

"""What Limbo's cards, corners and teams are called."""

from collections.abc import Iterable, Sequence

from cogs.language.text import listed
from engines.limbo.cards import JOKERS, Card, rank_of, suit_of
from engines.limbo.scoring import THE_FOES, Team

SUIT_SIGNS = {"H": "♥", "D": "♦", "C": "♣", "S": "♠"}
# As emoji the solid black signs are dark grey, and vanish on a dark theme. Outlines are not emoji.
_WRITTEN_SIGNS = SUIT_SIGNS | {"C": "♧", "S": "♤"}
_SUIT_NAMES = {"H": "Hearts", "D": "Diamonds", "C": "Clubs", "S": "Spades"}
_RANK_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}


def short(card: Card) -> str:
    """`Q♥`."""
    return "Joker" if card in JOKERS else rank_of(card) + _WRITTEN_SIGNS[suit_of(card)]


def shorts(cards: Iterable[Card]) -> str:
    return " ".join(map(short, cards))


def full(card: Card) -> str:
    """`Queen of Hearts`."""
    if card in JOKERS:
        return "Joker"
    rank = rank_of(card)
    return f"{_RANK_NAMES.get(rank, rank)} of {_SUIT_NAMES[suit_of(card)]}"


def capital(sentence: str) -> str:
    """For a sentence that may begin with `the Shadow`, and leaves a player's name as it is."""
    ours = sentence.startswith(("the Shadow", "the team", "the foes"))
    return "T" + sentence[1:] if ours else sentence


class Cast:
    """The name of each corner, the Shadow's last."""

    def __init__(self, players: Iterable[str], shadow: bool) -> None:
        self._names = (*players, *["the Shadow"] * shadow)

    def __getitem__(self, corner: int) -> str:
        return self._names[corner]

    def __len__(self) -> int:
        return len(self._names)

    def team(self, team: Team) -> str:
        if team == THE_FOES:
            return "the foes"
        return "the team" if len(team) == len(self) else listed(self[corner] for corner in team)

    def plays(self, leader: int, cards: Sequence[Card]) -> list[tuple[str, Card]]:
        """Who played each card of a cycle."""
        return [(self[(leader + place) % len(self)], card) for place, card in enumerate(cards)]

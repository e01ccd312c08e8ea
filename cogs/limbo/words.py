"""What Limbo's cards, corners and teams are called."""

from collections.abc import Iterable, Sequence

from cogs.language.text import labelled, listed
from cogs.language.translation import N_, _, pgettext
from engines.limbo.cards import JOKERS, SUITS, Card, rank_of, suit_of
from engines.limbo.scoring import THE_FOES, Team

SUIT_SIGNS = {"H": "♥", "D": "♦", "C": "♣", "S": "♠"}
# As emoji the solid black signs are dark grey, and vanish on a dark theme. Outlines are not emoji,
# but look alike, so a suit is also named wherever it could be mistaken.
_WRITTEN_SIGNS = SUIT_SIGNS | {"C": "♧", "S": "♤"}
_SUIT_NAMES = {"H": N_("Hearts"), "D": N_("Diamonds"), "C": N_("Clubs"), "S": N_("Spades")}
_RANK_NAMES = {"J": N_("Jack"), "Q": N_("Queen"), "K": N_("King"), "A": N_("Ace")}


def rank_letter(card: Card) -> str:
    """As on the corner of a card in the reader's country."""
    rank = rank_of(card)
    return _(_RANK_NAMES[rank])[0] if rank in _RANK_NAMES else rank


def short(card: Card) -> str:
    """`Q♥`."""
    return _("Joker") if card in JOKERS else rank_letter(card) + _WRITTEN_SIGNS[suit_of(card)]


def shorts(cards: Iterable[Card]) -> str:
    return " ".join(map(short, cards))


def suit_name(card: Card) -> str:
    return _(_SUIT_NAMES[suit_of(card)])


def label(card: Card) -> str:
    """`10♤ Spades`, for a button."""
    return f"{short(card)} {suit_name(card)}"


def full(card: Card) -> str:
    """`Queen of Hearts`."""
    if card in JOKERS:
        return _("Joker")
    rank = rank_of(card)
    rank = _(_RANK_NAMES[rank]) if rank in _RANK_NAMES else rank
    return _("{rank} of {suit}").format(rank=rank, suit=suit_name(card))


def after_the(foe: Card) -> str:
    """For a sentence's `the {foe}`, where another language may need each rank's own article."""
    if foe in JOKERS:
        return pgettext("after “the”", "Joker")
    ranks = {
        "J": pgettext("after “the”", "Jack"),
        "Q": pgettext("after “the”", "Queen"),
        "K": pgettext("after “the”", "King"),
        "A": pgettext("after “the”", "Ace"),
    }
    return _("{rank} of {suit}").format(rank=ranks[rank_of(foe)], suit=suit_name(foe))


def fulls(cards: Iterable[Card]) -> str:
    return listed(map(full, cards))


def by_suit(cards: Iterable[Card]) -> str:
    """Many cards, a line to a suit: `Clubs: 2♧ 9♧`."""
    ordered = sorted(cards)
    suits = ([c for c in ordered if c not in JOKERS and suit_of(c) == suit] for suit in SUITS)
    lines = [labelled(suit_name(suit[0]), shorts(suit)) for suit in suits if suit]
    return "\n".join(filter(None, [*lines, fulls(c for c in ordered if c in JOKERS)]))


def capital(sentence: str) -> str:
    """For a sentence that may begin with `the Shadow`, and leaves a player's name as it is."""
    ours = sentence.startswith((_("the Shadow"), _("the team"), _("the foes")))
    return sentence[0].upper() + sentence[1:] if ours else sentence


class Cast:
    """The name of each corner, the Shadow's last."""

    def __init__(self, players: Iterable[str], shadow: bool) -> None:
        self._names = (*players, *[_("the Shadow")] * shadow)
        self.players = len(self._names) - shadow

    def __getitem__(self, corner: int) -> str:
        return self._names[corner]

    def __len__(self) -> int:
        return len(self._names)

    def team(self, team: Team) -> str:
        if team == THE_FOES:
            return _("the foes")
        return _("the team") if len(team) == len(self) else listed(self[corner] for corner in team)

    def plays(self, leader: int, cards: Sequence[Card]) -> list[tuple[str, Card]]:
        """Who played each card of a cycle."""
        return [(self[(leader + place) % len(self)], card) for place, card in enumerate(cards)]

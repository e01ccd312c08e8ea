"""A turn's choices, their notation, and reading them as people type them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from engines.contract import Offer, Parts
from engines.errors import AmbiguousMove, IllegalMove, UnreadableMove
from engines.limbo.cards import RANKS, SUITS, TACTICAL, Card, card_of, code, rank_of, suit_of

RANDOM = "random"


class Reason(Enum):
    NOT_IN_HAND = auto()
    NONE_LIKE_THAT = auto()
    IS_A_FOE = auto()
    MUST_SET_ASIDE = auto()


@dataclass(frozen=True, slots=True)
class Move:
    """Play `card`; or, if `random`, set it aside and play the top of the deck."""

    card: Card | None
    random: bool = False


HAND_PLAYS = tuple(Move(card) for card in TACTICAL)
RANDOM_PLAYS = tuple(Move(card, random=True) for card in TACTICAL)
EMPTY_HANDED = Move(None, random=True)

CARD_BY_PART = {code(card): card for card in TACTICAL}


def legal_moves(hand: Sequence[Card]) -> list[Move]:
    cards = sorted(hand)
    moves = [HAND_PLAYS[card] for card in cards] + [RANDOM_PLAYS[card] for card in cards]
    return moves or [EMPTY_HANDED]


def offer(hand: Sequence[Card], chosen: Parts) -> Offer | None:
    cards = tuple(map(code, sorted(hand)))
    if not chosen:
        return Offer("card", (*cards, RANDOM))
    return Offer("marker", cards) if chosen == (RANDOM,) and cards else None


def assemble(parts: Parts) -> Move:
    return Move(CARD_BY_PART.get(parts[-1]), random=parts[0] == RANDOM)


def notation(move: Move) -> str:
    if move.card is None:
        return RANDOM
    return f"{RANDOM} {code(move.card)}" if move.random else code(move.card)


_SPELLED = "two three four five six seven eight nine ten jack queen king ace"
_RANK_WORDS = {
    **{rank.lower(): rank for rank in RANKS},
    **dict(zip(_SPELLED.split(), RANKS, strict=True)),
    "t": "10",
}
_SUIT_WORDS = {
    word: suit
    for suit, words in zip(
        SUITS,
        (
            "h heart hearts ♥ ♡ ❤",
            "d diamond diamonds ♦ ♢",
            "c club clubs ♣ ♧",
            "s spade spades ♠ ♤",
        ),
        strict=True,
    )
    for word in words.split()
}
_RANDOM_WORDS = {RANDOM, "r", "rand", "rnd", "deck", "blind", "aside"}
_FILLERS = {"play", "the", "of", "my", "and", "set", "setting", "card", "at"}
# A lone rank letter and suit (`qh`) are split. Other runs of letters or digits stay whole.
_WORD = re.compile(r"\b[tjqka](?=[hdcs]\b)|\d+|[^\W\d_]+|[^\s,.:;()'\"`*_\ufe0e\ufe0f]")


def parse(hand: Sequence[Card], text: str) -> Move:
    """A rank or a suit may be left out where the hand leaves no doubt."""
    rank = suit = None
    random = False
    for word in _WORD.findall(text.casefold()):
        if word in _RANK_WORDS and rank is None:
            rank = _RANK_WORDS[word]
        elif word in _SUIT_WORDS and suit is None:
            suit = _SUIT_WORDS[word]
        elif word in _RANDOM_WORDS:
            random = True
        elif word == "joker":
            raise IllegalMove(Reason.IS_A_FOE)
        elif word not in _FILLERS:
            raise UnreadableMove(word)
    if rank and card_of(rank, "H") not in TACTICAL:
        raise IllegalMove(Reason.IS_A_FOE)
    if rank and suit:
        return Move(card_of(rank, suit), random)
    if rank or suit:
        return _only_match(hand, rank, suit, random)
    if random:
        return EMPTY_HANDED
    raise UnreadableMove


def _only_match(hand: Sequence[Card], rank: str | None, suit: str | None, random: bool) -> Move:
    moves = [
        Move(card, random)
        for card in sorted(hand)
        if rank == rank_of(card) or suit == suit_of(card)
    ]
    if not moves:
        raise IllegalMove(Reason.NONE_LIKE_THAT, hand=tuple(sorted(hand)))
    if len(moves) > 1:
        raise AmbiguousMove([notation(move) for move in moves])
    return moves[0]


def check_empty_handed(hand: Sequence[Card], move: Move) -> None:
    """The only legal move that uses no card of the hand is a random play with an empty one."""
    if move.card is not None:
        raise IllegalMove(Reason.NOT_IN_HAND, card=move.card, hand=tuple(sorted(hand)))
    if hand or not move.random:
        raise IllegalMove(Reason.MUST_SET_ASIDE, hand=tuple(sorted(hand)))

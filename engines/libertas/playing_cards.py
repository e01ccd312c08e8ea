"""A rack of ordinary playing cards: Ace to Jack are the flags, and a Queen or King is Libertas."""

import re

from engines.errors import UnreadableMove
from engines.libertas.cards import COLOURS, LIBERTAS, NUMBERS, Card, colour_of, number_of

# By colour.
SUITS = "HSCD"
RANKS = ("A", *map(str, range(2, NUMBERS)), "J")

_SIGNS = ("♥♡❤", "♠♤", "♣♧", "♦♢")
_NAMES = dict(zip(COLOURS, ("hearts", "spades", "clubs", "diamonds"), strict=True))
_COLOURS = {
    word: colour
    for (colour, name), signs in zip(_NAMES.items(), _SIGNS, strict=True)
    for word in (name, name[:-1], name[0], *signs)
}
_SPELLED = "ace two three four five six seven eight nine ten jack"
_NUMBERS = {"t": 10} | {
    word.lower(): number
    for words in (_SPELLED.split(), map(str, range(1, NUMBERS + 1)), RANKS)
    for number, word in enumerate(words, 1)
}
_COURT = "queen|king|q|k"
_SUIT = "|".join(_COLOURS)
_RANK = "|".join([*sorted(_NUMBERS, key=len, reverse=True), _COURT])
_RANK_FIRST = re.compile(rf"(?P<rank>{_RANK})-?(?P<suit>{_SUIT})")
_SUIT_FIRST = re.compile(rf"(?P<suit>{_SUIT})-?(?P<rank>{_RANK})")
_WORD = re.compile(rf"(?:[^\W_]|[{''.join(_SIGNS)}]|(?<=\w)-(?=\w))+")
# A sign or a suit's name, or its letter beside a rank.
_ANY_SUIT = re.compile(
    rf"[{''.join(_SIGNS)}]|(?<![a-z'’])[atjqk]?(?:{_SUIT})[atjqk]?(?![a-z])", re.I
)
_SPELLED_CARD = re.compile(rf"\b(a|{_COURT})\s+(?:of\s+)?({_SUIT})(?!\w)", re.I)


def has_suits(text: str) -> bool:
    return bool(_ANY_SUIT.search(text))


def code(card: Card) -> str:
    """`10H`."""
    return "L" if card == LIBERTAS else RANKS[number_of(card) - 1] + SUITS[colour_of(card)]


def _as_flags(word: str) -> str:
    lower = word.casefold()
    if lower in _COLOURS:
        return _COLOURS[lower]
    # A small `a` is the article.
    if lower in _NUMBERS and word != "a":
        return str(_NUMBERS[lower])
    if re.fullmatch(_COURT, lower):
        return "L"
    if lower in ("joker", "jokers"):
        return "O"
    for pattern in (_RANK_FIRST, _SUIT_FIRST):
        if not pattern.sub("", lower):
            return " ".join(
                f"{_COLOURS[card['suit']]}{_NUMBERS[card['rank']]}"
                if card["rank"] in _NUMBERS
                else "L"
                for card in pattern.finditer(lower)
            )
    if lower in ("a", "and", "of", "the", "l", "lib", "libertas"):
        return word
    raise UnreadableMove(word)


def as_flags(text: str) -> str:
    """`4H, queen of clubs` as `red4, L`. Flags and playing cards cannot be mixed."""
    joined = _SPELLED_CARD.sub(r"\1\2", text)
    return _WORD.sub(lambda word: _as_flags(word[0]), joined)


def as_suits(text: str) -> str:
    """Words from `as_flags`, to be repeated to whoever typed the suits."""
    return re.sub("|".join(COLOURS), lambda colour: _NAMES[colour[0]], text)

"""Reads racks and moves as people type them: `r4`, `4R`, `red 4`, `4 red`."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto

from engines.errors import AmbiguousMove, BrokenRule, IllegalMove, UnreadableMove
from engines.libertas import playing_cards
from engines.libertas.board import CELL_NAMES, Board, Cell, cells
from engines.libertas.cards import (
    COLOURS,
    LIBERTAS,
    MOST_LIBERTAS,
    NO_CARD,
    NUMBERS,
    OCUPANTE,
    Card,
    Rack,
    flag,
    holds,
    libertas_in,
)
from engines.libertas.liberation import libertas_to_take
from engines.libertas.moves import Move, Place, Reason, Shift, Take, notation

LONGEST_TEXT = 1000

_COLOURS = {word: colour for colour, name in enumerate(COLOURS) for word in (name, name[0])}
_EMOJI = {"🔴🟥": " red ", "🔵🟦🔷": " blue ", "🟢🟩": " green ", "🟡🟨": " yellow "}
_SPELLED_OUT = str.maketrans(
    {char: word for chars, word in _EMOJI.items() for char in chars}
    | dict.fromkeys("\ufe0f\ufeff\u200b")
)
_OTHER_CARDS = {
    **dict.fromkeys(("l", "lib", "libertas"), LIBERTAS),
    **dict.fromkeys(("o", "ocupante", "occupante"), OCUPANTE),
}
_FILLERS = frozenset(("and", "of", "the", "a", "card", "flag"))
_VERBS = {"take": Take, "place": Place, "put": Place, "move": Shift}
_CELLS = {name.casefold(): cell for cell, name in enumerate(CELL_NAMES)}
_CELLS |= {name[::-1]: cell for name, cell in _CELLS.items()}

_COLOUR = "|".join(_COLOURS)
_WORD = re.compile(r"""[^\s:.()\[\]{}"'`“”‘’*]+""")
_GROUP_BREAK = re.compile(r"[,;+/|&\n·]")
_COLOUR_FIRST = re.compile(rf"({_COLOUR})-?([0-9]+)|l")
_NUMBER_FIRST = re.compile(rf"([0-9]+)-?({_COLOUR})|l")
# A hyphen beside a digit joins two cells. Elsewhere it may be inside a flag, as in `red-4`.
_MOVE_WORD = re.compile(r"(?:[^\s,@>→-]|(?<=[a-z])-(?=[0-9]))+")


class RackFault(Enum):
    TOO_LONG = auto()
    EMPTY = auto()
    UNKNOWN_CARD = auto()
    GIVEN_TWICE = auto()
    TOO_MANY_LIBERTAS = auto()
    OCUPANTE = auto()


class BadRack(BrokenRule):
    """The text is no rack. The facts are the `word` or the `card` at fault, if there is one."""


def read_rack(text: str) -> Rack:
    if len(text) > LONGEST_TEXT:
        raise BadRack(RackFault.TOO_LONG)
    try:
        cards = list(_read_playing_cards(text) if in_suits(text) else _read_cards(text))
    except UnreadableMove as error:
        raise BadRack(RackFault.UNKNOWN_CARD, word=error.word) from None
    if not cards:
        raise BadRack(RackFault.EMPTY)
    rack = 0
    for card in cards:
        if card == OCUPANTE:
            raise BadRack(RackFault.OCUPANTE)
        if card != LIBERTAS and holds(rack, card):
            raise BadRack(RackFault.GIVEN_TWICE, card=card)
        rack += 1 << card
    if libertas_in(rack) > MOST_LIBERTAS:
        raise BadRack(RackFault.TOO_MANY_LIBERTAS)
    return rack


def in_suits(text: str) -> bool:
    """Whether a rack is typed as ordinary playing cards."""
    return playing_cards.has_suits(_plain(text[:LONGEST_TEXT]))


def _read_playing_cards(text: str) -> list[Card]:
    flags = playing_cards.as_flags(_plain(text))
    try:
        return list(_read_cards(flags))
    except UnreadableMove as error:
        raise UnreadableMove(playing_cards.as_suits(error.word or "")) from None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_SPELLED_OUT)


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def _read_cards(text: str) -> Iterator[Card]:
    """A colour on its own goes with the numbers just before it, or else with those after it."""
    leading = ""
    for group in _GROUP_BREAK.split(_plain(text)):
        words = [word for word in _WORD.findall(group) if word.casefold() not in _FILLERS]
        # Only bare numbers carry a colour past a comma: `red 4, 5, 6`.
        if not all(map(_is_number, words)):
            leading = ""
        numbers: list[str] = []
        for word, after in zip(words, [*words[1:], ""], strict=False):
            if _is_number(word) and leading:
                yield _flag(leading, word, f"{leading} {word}")
            elif _is_number(word):
                numbers.append(word)
            elif word.casefold() not in _COLOURS:
                if numbers:
                    raise UnreadableMove(f"{numbers[-1]} {word}")
                leading = ""
                yield from _cards_in_word(word)
            elif numbers:
                yield from (_flag(word, number, f"{number} {word}") for number in numbers)
                numbers = []
            elif _is_number(after):
                leading = word
            else:
                raise UnreadableMove(word)
        if numbers:
            raise UnreadableMove(numbers[0])


def _cards_in_word(word: str) -> list[Card]:
    """One card, or several run together: `R4`, `4R`, `R4R5L`."""
    lower = word.casefold()
    if lower in _OTHER_CARDS:
        return [_OTHER_CARDS[lower]]
    for pattern, colour, number in ((_COLOUR_FIRST, 1, 2), (_NUMBER_FIRST, 2, 1)):
        if not pattern.sub("", lower):
            return [
                _flag(found[colour], found[number], word) if found[colour] else LIBERTAS
                for found in pattern.finditer(lower)
            ]
    raise UnreadableMove(word)


def _flag(colour: str, number: str, typed: str) -> Card:
    if not 1 <= int(number) <= NUMBERS:
        raise UnreadableMove(typed)
    return flag(_COLOURS[colour.casefold()], int(number))


def read_move(board: Board, placing: bool, text: str) -> Move:
    """A card, cells or both, with a verb if you like. The board fills in the rest."""
    if len(text) > LONGEST_TEXT:
        raise UnreadableMove
    verb, named, others = None, [], []
    for word in _MOVE_WORD.findall(" ".join(_WORD.findall(_plain(text))).casefold()):
        if word in _CELLS:
            named.append(_CELLS[word])
        elif word in _VERBS and verb is None:
            verb = _VERBS[word]
        elif word not in ("at", "on", "in", "from", "to"):
            others.append(word)
    cards = list(_read_cards(" ".join(others)))
    if len(cards) > 1 or len(named) > 2 or not (cards or named):
        raise UnreadableMove
    card = cards[0] if cards else NO_CARD
    for cell in named:
        if cell not in cells(board.side):
            raise IllegalMove(Reason.NO_SUCH_CELL, cell=cell)
    if verb is not Take and (card == OCUPANTE or (not cards and (verb is Shift or named[1:]))):
        return _read_shift(board, named)
    if named[1:]:
        raise UnreadableMove
    if verb is Take or not (placing or verb is Place):
        return _read_take(board, card, named)
    if not cards:
        raise UnreadableMove
    if not named:
        raise IllegalMove(Reason.NEEDS_CELL, card=card)
    return Place(card, named[0])


def _read_take(board: Board, card: Card, named: list[Cell]) -> Move:
    if named:
        there = board.cards[named[0]]
        if card not in (NO_CARD, there):
            raise IllegalMove(Reason.NOT_THERE, card=card, cell=named[0])
        if there == NO_CARD:
            raise IllegalMove(Reason.CELL_EMPTY, cell=named[0])
        card = there
    if card == OCUPANTE:
        raise IllegalMove(Reason.OCUPANTE_STAYS)
    if card != LIBERTAS:
        return Take(card)
    found = named or libertas_to_take(board) or board.libertas[:1]
    return _only([Take(card, cell) for cell in found], card)


def _read_shift(board: Board, named: list[Cell]) -> Move:
    if len(named) == 2:
        return Shift(*named)
    if board.ocupantes and (not named or named[0] in board.ocupantes):
        raise IllegalMove(Reason.NEEDS_CELL, card=OCUPANTE)
    return _only([Shift(source, named[0]) for source in board.ocupantes], OCUPANTE)


def _only(meanings: list[Move], card: Card) -> Move:
    if not meanings:
        raise IllegalMove(Reason.NOT_ON_BOARD, card=card)
    if len(meanings) > 1:
        raise AmbiguousMove([notation(move) for move in meanings])
    return meanings[0]

"""Moves as text: `play 14 Brute`, `take chest`, `shoot p2 7 Barkeep`, `sell 2 goods`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar

from engines.errors import AmbiguousMove, UnreadableMove
from engines.libertalia.booty import CHEST, GOODS, MAP, OFFICER, RELIC, SABER, TILES, Tile
from engines.libertalia.cards import (
    ARMORER,
    GOVERNORS_DAUGHTER,
    GUNNER,
    NAMES,
    QUARTERMASTER,
    SPANISH_GOVERNOR,
)
from engines.libertalia.moves import BY_RANK, BY_TARGET, BY_TILE, PASS, Move, answers
from engines.libertalia.state import Ask, State

T = TypeVar("T")

LONGEST_TYPED = 200

_ABOUT_TARGETS = (Ask.SHOOT, Ask.STRIKE)
# A verb that several questions share means the one being asked, or else the first.
_VERBS: dict[str, tuple[Ask, ...]] = {ask.value: (ask,) for ask in Ask} | {
    "play": (Ask.PLAY, Ask.REPLACE),
    "take": (Ask.TAKE, Ask.RECRUIT, Ask.REVIVE),
    "sell": (Ask.SELL, Ask.TRADE),
    "trade": (Ask.TRADE, Ask.SELL),
    "pick": tuple(Ask),
    "choose": tuple(Ask),
    "kill": _ABOUT_TARGETS,
    "discard": _ABOUT_TARGETS,
}
_PASSES = ("pass", "no", "decline", "skip")
_FILLERS = {"a", "an", "the", "my", "of", "with", "back", "from", "in", "x"}
_NUMBERS = {"one": "1", "two": "2", "three": "3"}
_WORD = re.compile(r"p\d+|\d+|[^\W\d_]+")
# A negative number, or a sign that is not everyday punctuation.
_STRAY = re.compile(r"""(?<!\w)-\d+|[^\w\s,.:!()'’"“”×-]+""")

_CARDS = {name.casefold().replace("'s", ""): rank for rank, name in NAMES.items()} | {
    "cannoneer": GUNNER.rank,
    "armourer": ARMORER.rank,
    "governors daughter": GOVERNORS_DAUGHTER.rank,
    "quarter master": QUARTERMASTER.rank,
    "governor": SPANISH_GOVERNOR.rank,
}
_KINDS = {tile.word + ending: tile for tile in TILES for ending in ("", "s")} | {
    "treasure chests": CHEST,
    "treasure maps": MAP,
    "good": GOODS,
    "sabres": SABER,
    "swords": SABER,
    "spanish officers": OFFICER,
    "cursed relics": RELIC,
    "curses": RELIC,
}


def part(move: Move) -> str:
    """The one word that stands for a move among the answers to its question."""
    if move == PASS:
        return "pass"
    if move.tile is not None:
        return f"{move.number}-{move.tile.word}" if move.number else move.tile.word
    return str(move.rank) if move.owner is None else f"{den_part(move.owner)}-{move.rank}"


def den_part(owner: int) -> str:
    return f"p{owner + 1}"


def den_owner(part: str) -> int:
    return int(part[1:]) - 1


def notation(move: Move) -> str:
    if move == PASS:
        return "pass"
    verb = Ask.PLAY if move.ask is Ask.REPLACE else move.ask
    return f"{verb} {part(move).replace('-', ' ')} {NAMES.get(move.rank, '')}".strip()


def _named(words: Sequence[str], names: Mapping[str, T]) -> set[T]:
    """What the words name: exactly, or else by the beginning of any word of a name."""
    phrase = " ".join(words)
    if phrase in names:
        return {names[phrase]}
    found = {
        meaning
        for name, meaning in names.items()
        if f" {phrase}" in f" {name}" or name.replace(" ", "") == phrase
    }
    if not found:
        raise UnreadableMove(phrase)
    return found


def _ranks(numbers: Sequence[int], words: Sequence[str]) -> list[int]:
    ranks = _named(words, _CARDS) if words else set(NAMES)
    for number in numbers:
        if number not in ranks:
            raise UnreadableMove(str(number))
        ranks = {number}
    return sorted(ranks)


def _tile_moves(ask: Ask, numbers: Sequence[int], tile: Tile) -> list[Move]:
    if ask is Ask.SELL:
        return [Move(ask, tile=tile, number=number) for number in numbers or (2, 3)]
    if any(number != 1 for number in numbers):
        raise UnreadableMove(str(max(numbers)))
    return [Move(ask, tile=tile)]


def _meanings(state: State, ask: Ask, words: list[str]) -> list[Move]:
    """Every move, legal or not, that the words after the verb could stand for."""
    seats = [den_owner(word) for word in words if word[0] == "p" and word[1:].isdecimal()]
    numbers = [int(word) for word in words if word.isdecimal()]
    names = [word for word in words if not word[-1].isdecimal()]
    for seat in seats:
        if ask not in BY_TARGET or seat not in range(len(state.pirates)):
            raise UnreadableMove(den_part(seat))
    if ask in BY_RANK:
        return [BY_RANK[ask][rank] for rank in _ranks(numbers, names)]
    if ask in BY_TARGET:
        owners = seats or range(len(state.pirates))
        return [BY_TARGET[ask][seat][rank] for seat in owners for rank in _ranks(numbers, names)]
    if not names and ask in BY_TILE and numbers:
        raise UnreadableMove(str(numbers[0]))
    tiles = sorted(_named(names, _KINDS)) if names else TILES
    return [move for tile in tiles for move in _tile_moves(ask, numbers, tile)]


def parse(state: State, seat: int, text: str) -> Move:
    if state.ask is None or len(text) > LONGEST_TYPED:
        raise UnreadableMove
    plain = re.sub(r"['’]s\b", "", unicodedata.normalize("NFKC", text).casefold())
    if stray := _STRAY.search(plain):
        raise UnreadableMove(stray[0])
    plain = re.sub(r"\b(?:player|seat)\s*(?=\d)", "p", plain)
    words = [_NUMBERS.get(word, word) for word in _WORD.findall(plain) if word not in _FILLERS]
    if not words:
        raise UnreadableMove
    if len(words) == 1 and words[0] in _PASSES:
        return PASS
    asks = _VERBS[words.pop(0)] if words[0] in _VERBS else (state.ask,)
    meanings = _meanings(state, state.ask if state.ask in asks else asks[0], words)
    legal = [move for move in answers(state, seat, state.ask) if move in meanings]
    if len(legal) > 1:
        raise AmbiguousMove([notation(move) for move in legal])
    if legal:
        return legal[0]
    # It is illegal, and `check` will say why. Name no den that the player did not.
    several_dens = len({move.owner for move in meanings}) > 1
    return meanings[0]._replace(owner=None) if several_dens else meanings[0]

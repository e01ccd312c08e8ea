"""Where shuffles and dice come from. An engine is handed its chance and keeps none."""

import hashlib
import struct
from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import floor
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")

_BLOCK = struct.Struct("<8Q")


class Chance(ABC):
    """Shuffles, dice and picks, all built on `below`."""

    __slots__ = ()

    @abstractmethod
    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound` - 1."""

    def roll(self, sides: int) -> int:
        return self.below(sides) + 1

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[Any]) -> None:
        below = self.below
        for last in range(len(items) - 1, 0, -1):
            other = below(last + 1)
            items[last], items[other] = items[other], items[last]


class KeyedChance(Chance):
    """A table's chance: draw n is word n % 8 of BLAKE2b(n // 8), keyed with the secret.

    It cannot be predicted without the secret, and is the same on every Python.
    """

    __slots__ = ("_block", "_key", "_words", "draws")

    def __init__(self, secret: str, draws: int = 0) -> None:
        self._key = hashlib.sha256(b"chance:" + secret.encode()).digest()
        self.draws = draws
        self._block = -1
        self._words: tuple[int, ...] = ()

    def below(self, bound: int) -> int:
        draws = self.draws
        self.draws = draws + 1
        if draws >> 3 != self._block:
            self._block = draws >> 3
            self._words = self._hashed(self._block)
        # With 64-bit words the remainder's bias is far below anything a game could show.
        return self._words[draws & 7] % bound

    def shuffle(self, items: list[Any]) -> None:
        """The same shuffle as by `below`, with its words fetched at once."""
        places, first = range(len(items) - 1, 0, -1), self.draws
        self.draws += len(places)
        words: list[int] = []
        for block in range(first >> 3, (self.draws + 7) >> 3):
            words += self._hashed(block)
        for last, word in zip(places, words[first & 7 :], strict=False):
            other = word % (last + 1)
            items[last], items[other] = items[other], items[last]

    def _hashed(self, block: int) -> tuple[int, ...]:
        return _BLOCK.unpack(hashlib.blake2b(block.to_bytes(8, "little"), key=self._key).digest())


class QuickChance(Chance):
    """Chance for computer players and their imagined games. Never a table's."""

    __slots__ = ("random",)

    def __init__(self, seed: int | str | None = None) -> None:
        self.random = Random(seed).random

    def below(self, bound: int) -> int:
        return floor(self.random() * bound)

    def pick(self, items: Sequence[T]) -> T:
        return items[floor(self.random() * len(items))]


def secret_hash(secret: str) -> str:
    """What a lobby publishes, so that the secret can be checked once it is revealed."""
    return hashlib.sha256(secret.encode()).hexdigest()

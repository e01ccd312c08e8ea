"""Which names are the same, which one someone has typed, and how a control tells them apart."""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from unicodedata import normalize

from engines.arena.cards import LONGEST_NAME, Pack, letters, slug

_GAP = re.compile(r"(?<=\S)[\s‐‑–-]+(?=[^\W_])|\s+")
# What may surround a name, the likeliest to be part of it last.
_DECORATIONS = ("", '"“”`*_ ', "\"“”`*_ '‘’.")
_DIGEST = 12
# Emoji, Persian and Indian scripts are shaped by these.
INVISIBLE = dict.fromkeys(map(ord, "\ufe0f\u200c\u200d"))


def spelling(name: str) -> str:
    """What makes two names the same: case, spaces and inner hyphens do not count."""
    text = normalize("NFC", name).lower().replace("’", "'").translate(INVISIBLE).strip()

    def closed(gap: re.Match[str]) -> str:
        """`Mk 1-1` is not `Mk 11`."""
        return "-" if (text[gap.start() - 1] + text[gap.end()]).isdecimal() else ""

    return _GAP.sub(closed, text)


class Index:
    """Finds names as people type them. Signs and vowel marks count where names differ by them."""

    def __init__(self, names: Iterable[str]) -> None:
        self.spelt = {spelling(name): name for name in names}
        self._alike: dict[str, list[str]] = {}
        for name in self.spelt.values():
            self._alike.setdefault(letters(name), []).append(name)
        self.has_lookalikes = len(self._alike) < len(self.spelt)
        self.parts = {name: self._part(name) for name in self.spelt.values()}

    def exactly(self, typed: str) -> str | None:
        bare = (spelling(typed.strip(signs)) for signs in _DECORATIONS)
        return next((self.spelt[each] for each in bare if each in self.spelt), None)

    def find(self, typed: str) -> str | None:
        alike = self._alike.get(letters(typed), [])
        if len(alike) > 1:
            return self.exactly(typed)
        return next(iter(alike), None)

    def _part(self, name: str) -> str:
        """Its slug, and for a lookalike a digest, which does not depend on the pack's order."""
        if len(self._alike[letters(name)]) == 1 or spelling(name) == letters(name):
            return slug(name)
        digest = sha256(spelling(name).encode()).hexdigest()[:_DIGEST]
        return f"{slug(name)[: LONGEST_NAME - _DIGEST - 1]}~{digest}"


@lru_cache(maxsize=16)
def card_index(pack: Pack) -> Index:
    return Index(pack.cards)

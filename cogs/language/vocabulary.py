"""Typing in any language. The readers of moves and dates know English, so words are swapped first.

The template lists every vocabulary's words, and a translator says what may be typed for each.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import ClassVar

from cogs.language.translation import Language, current_language, in_language, languages

# Stands for the small words that mean nothing to the reader.
IGNORED = "(ignored)"
_LETTER = r"[^\W\d_]"
_SHORTEST_PART = 4


def plain(text: str) -> str:
    """With no capitals or accents, and one kind of apostrophe."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "".join(letters).casefold().replace("’", "'").replace("œ", "oe").replace("æ", "ae")


def _key(phrase: str) -> str:
    return " ".join(plain(phrase).replace("-", " ").split())


class Vocabulary:
    every: ClassVar[list["Vocabulary"]] = []

    def __init__(
        self,
        subject: str,
        words: str,
        names: Callable[[], Iterable[str]] = tuple,
        *,
        verbatim: bool = False,
    ) -> None:
        """`words` has commas between them. `names` lists cards and the like, as they are shown.

        With `verbatim`, whatever is not swapped keeps its capitals, accents and lines.
        """
        self.context, self.words = f"typed in {subject}", [IGNORED, *words.split(", ")]
        self._names, self._verbatim, self._swaps = names, verbatim, cache(self._swaps_for)
        self.every.append(self)

    def readings(self, typed: str) -> Iterator[str]:
        """What it may mean in English: by the reader's language, as it is, and by the others."""
        own = current_language()
        if swapped := self._swapped(typed, own):
            yield swapped
        yield typed
        for other in languages():
            if other is not own and (swapped := self._swapped(typed, other)):
                yield swapped

    def _swapped(self, typed: str, language: Language) -> str:
        """Empty if it has no word of that language."""
        pattern, english = self._swaps(language)
        if not english:
            return ""
        text = typed if self._verbatim else " ".join(plain(typed).split())
        # One letter may fold to two or to none, so each remembers where it came from.
        origins = [at for at, char in enumerate(text) for _letter in plain(char)] + [len(text)]
        pieces, end = list[str](), 0
        for found in pattern.finditer("".join(map(plain, text))):
            between = text[end : origins[found.start()]]
            # A hyphen between two of its words only joined them.
            pieces += ["" if pieces and between == "-" else between]
            pieces += [english[(found.lastindex or 1) - 1]]
            end = origins[found.end()]
        return re.sub(" +", " ", " ".join([*pieces, text[end:]])).strip() if pieces else ""

    def _swaps_for(self, language: Language) -> tuple[re.Pattern[str], Sequence[str]]:
        """A group for each phrase, and the English of each."""
        with in_language(""):
            own = [*self._names()]
        with in_language(language.code):
            english = _with_parts(dict(zip(map(_key, self._names()), own, strict=True)))
        for word in self.words:
            typed = language.catalogue.pgettext(self.context, word).split(",")
            english |= dict.fromkeys(map(_key, typed), "" if word == IGNORED else word)
        # English keeps its meaning for everyone.
        known = {part for each in (*own, *self.words) for part in (_key(each), *_key(each).split())}
        english = {key: word for key, word in english.items() if key and key not in known}
        keys = sorted(english, key=len, reverse=True) if language.code else []
        phrases = "|".join(_phrase(key, plural=english[key] in own) for key in keys)
        return re.compile(f"(?<!{_LETTER})(?:{phrases})"), [english[key] for key in keys]


def _phrase(key: str, plural: bool) -> str:
    words = (re.escape(word) + "s?" * (plural and len(word) > 2) for word in key.split())
    return f"({'[ -]+'.join(words)})" + f"(?!{_LETTER})" * key[-1].isalpha()


def _with_parts(names: dict[str, str]) -> dict[str, str]:
    """A word that only one name has will do for the whole of it."""
    parts = [
        (part, english)
        for name, english in names.items()
        for part in set(re.findall(rf"{_LETTER}{{{_SHORTEST_PART},}}", name))
    ]
    uses = Counter(part for part, _english in parts)
    return {part: english for part, english in parts if uses[part] == 1} | names

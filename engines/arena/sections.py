"""The headings that deck sites put in a list, and the sideboard that is no part of the deck."""

import re
from collections.abc import Callable, Iterator

from engines.arena.cards import slug

_ASIDE = r"side[ -]?(?:board|deck)|maybe[ -]?board"
_HEADING = re.compile(
    rf"""[\W_]*
    (?: (?P<aside>{_ASIDE}|side|considering) | (?P<line_aside>sb)
      | (?P<main>main[ -]?(?:board|deck)?|deck[ -]?(?:list)?)
      | crux(?:es)?|deployments?(?:[ ]cards?)?|(?:primary|auxiliary)(?:[ ]weapons?)?|weapons?
      | modules?|platforms?|sparks?|gear|hacks?|total )
    (?: [:\s]*[(\[]\d+(?:[ ]cards?)?[)\]] | [\s:–—-]+\d+(?:[ ]cards?)?(?=\W*$) )?
    (?: [\W_]*$ | [*_\]\s]*[:,;] | (?=\s+\d) )""",
    re.IGNORECASE | re.VERBOSE,
)
# A slash command puts a whole list on one line.
_MID_LINE = re.compile(rf"(?<=[\s,;])(?=(?:{_ASIDE})\s*(?:[:,;]|\(?\d|$))", re.IGNORECASE)


def is_comment(line: str) -> bool:
    return line.strip("`\ufeff \t").startswith(("#", "//"))


def _lines(text: str, is_card: Callable[[str], bool]) -> Iterator[str]:
    for line in text.splitlines():
        named = (cell for cell in re.split("[,;]", line) if _MID_LINE.search(cell))
        whole = is_comment(line) or any(map(is_card, named))
        yield from [line] if whole else _MID_LINE.split(line)


def _first_entry(line: str) -> str:
    return next(cell for cell in re.split("[,;]", line) if slug(cell))


def divided(text: str, is_card: Callable[[str], bool]) -> tuple[str, str]:
    """A list's deck and its sideboard, without headings. A card's name is never a heading."""
    deck: list[str] = []
    sideboard: list[str] = []
    section = deck
    for line in _lines(text, is_card):
        heading = _HEADING.match(line)
        rest = line[heading.end() :] if heading else line
        if is_comment(line) and rest:
            continue
        if not heading or is_card(_first_entry(line)):
            section.append(line)
            continue
        if heading["aside"] or heading["main"]:
            section = sideboard if heading["aside"] else deck
        (sideboard if heading["line_aside"] else section).append(rest)
    return "\n".join(deck), "\n".join(filter(None, (line.strip() for line in sideboard)))

"""Loadout Decks: their limits, and lists of cards as people type them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from engines.arena.cards import CardType, Pack, letters, slug
from engines.arena.reasons import DeckFault
from engines.errors import IllegalSetup

SMALLEST_DECK = 12
LARGEST_DECK = 99
LONGEST_LIST = 6000
_LONGEST_ENTRY = 100
# The words of a spreadsheet's first row.
_COLUMNS = {"card", "cards", "name", "count", "qty", "quantity", "copies"}

# Between cards that have no comma: "and", or the count that begins the next.
_JOINT = re.compile(r"(?:^|\s)(?:and|[&+])\s|\s(?=\d+ ?[x×] \S)", re.I)
_BULLET = re.compile(r"^(?:[-*•·>–—]+|\d{1,3}[.)])\s*")
_COUNT_FIRST = re.compile(r"(?:[x×]\s?)?(?P<count>\d{1,4})\s*(?:[x×*]\s*)??(?P<name>\S.*)", re.I)
_COUNT_TIMES = re.compile(r"(?P<count>\d{1,4})\s*[x×*]\s*(?P<name>\S.*)", re.I)
_COUNT_LAST = re.compile(r"(?P<name>.*?\S)\s*[(:]?\s*[x×*]?\s*(?P<count>\d{1,4})[x×]?\)?", re.I)


def deck_points(deck: Sequence[str], pack: Pack) -> int:
    return sum(pack.cards[name].points for name in deck)


def of_type(deck: Sequence[str], pack: Pack, kind: CardType) -> list[str]:
    return [name for name in deck if pack.cards[name].type is kind]


def _unknown(name: str, pack: Pack) -> IllegalSetup:
    close = get_close_matches(slug(name[:60]), pack.names)
    suggestions = tuple(pack.names[match] for match in close)
    return IllegalSetup(DeckFault.UNKNOWN_CARD, name=name[:60], suggestions=suggestions)


def check_deck(deck: Sequence[str], pack: Pack, points: int) -> None:
    """Raise `IllegalSetup` for the first limit that the deck breaks."""
    if len(deck) > LARGEST_DECK:
        raise IllegalSetup(DeckFault.TOO_MANY_CARDS, count=len(deck), limit=LARGEST_DECK)
    for name in deck:
        if name not in pack.cards:
            raise _unknown(name, pack)
    cruxes = of_type(deck, pack, CardType.CRUX)
    if not cruxes:
        raise IllegalSetup(DeckFault.NO_CRUX)
    if len(cruxes) > 1:
        raise IllegalSetup(DeckFault.SEVERAL_CRUXES, cards=tuple(cruxes))
    if len(deployments := of_type(deck, pack, CardType.DEPLOYMENT)) > 1:
        raise IllegalSetup(DeckFault.SEVERAL_DEPLOYMENTS, cards=tuple(deployments))
    for name, count in Counter(deck).items():
        if count > 1 and pack.cards[name].unique:
            raise IllegalSetup(DeckFault.UNIQUE, card=name, count=count)
    if len(deck) < SMALLEST_DECK:
        raise IllegalSetup(DeckFault.TOO_FEW_CARDS, count=len(deck), limit=SMALLEST_DECK)
    if (total := deck_points(deck, pack)) > points:
        raise IllegalSetup(DeckFault.TOO_MANY_POINTS, points=total, limit=points)


def _readings(entry: str) -> Iterator[tuple[int, str]]:
    """What an entry may mean. A card's own name may hold a number, so that is tried first."""
    for text in dict.fromkeys((entry, _BULLET.sub("", entry))):
        # "1. Railgun" is numbered, not counted.
        if not _BULLET.match(text):
            yield 1, text
            for pattern in (_COUNT_TIMES, _COUNT_FIRST, _COUNT_LAST):
                if match := pattern.fullmatch(text):
                    yield int(match["count"]), match["name"]


def _entries(text: str) -> Iterator[str]:
    for line in text.splitlines():
        if line.strip("`\ufeff \t").startswith(("#", "//")):
            continue
        cells = [" ".join(cell.split()).strip("`. ") for cell in re.split("[,;]", line)]
        cells = [cell for cell in cells if slug(cell)]
        # A spreadsheet's row holds a name and its count, either way round.
        if len(cells) == 2 and sum(slug(cell).isdecimal() for cell in cells) == 1:
            count, name = sorted(cells, key=lambda cell: not slug(cell).isdecimal())
            cells = [f"{count}x {name}".replace('"', "")]
        if not all(slug(cell) in _COLUMNS for cell in " ".join(cells).split()):
            yield from cells


def _cards(entry: str, names: dict[str, str], pack: Pack) -> list[str]:
    """An entry is a card with its count or, failing that, a heading or several run together."""
    readings = list(_readings(entry)) if len(entry) <= _LONGEST_ENTRY else []
    for count, name in readings:
        if card := names.get(letters(name)):
            return [card] * count
    heading, colon, rest = entry.partition(":")
    if colon and letters(heading) not in names and not slug(rest).isdecimal():
        entry = rest.replace(":", " ")
    elif not _JOINT.search(entry):
        raise _unknown(readings[:2][-1][1] if readings else entry, pack)
    pieces = [piece.strip() for piece in _JOINT.split(entry) if slug(piece)]
    return [card for piece in pieces for card in _cards(piece, names, pack)]


def read_list(text: str, pack: Pack) -> tuple[str, ...]:
    """The cards of a pasted list, or of the starter deck that it names. No limit is checked."""
    if len(text) > LONGEST_LIST:
        raise IllegalSetup(DeckFault.LIST_TOO_LONG, limit=LONGEST_LIST)
    for name, starter in pack.decks.items():
        if letters(name) == letters(text):
            return starter
    names = {letters(name): name for name in pack.cards}
    names = {key + "s": name for key, name in names.items()} | names
    deck: list[str] = []
    for entry in _entries(text):
        deck += _cards(entry, names, pack)
        if len(deck) > LARGEST_DECK:
            raise IllegalSetup(DeckFault.TOO_MANY_CARDS, count=len(deck), limit=LARGEST_DECK)
    return tuple(deck)


def starter_decks(pack: Pack, points: int) -> list[tuple[str, ...]]:
    """The pack's starter decks that fit the limit, if need be after cutting them down.

    Its dearest cards go first: out of the deck while it is large enough, and after that in favour
    of copies of its cheapest.
    """
    fitting = []
    for starter in pack.decks.values():
        kept = of_type(starter, pack, CardType.CRUX)
        kept += of_type(starter, pack, CardType.DEPLOYMENT)
        pile = sorted((n for n in starter if n not in kept), key=lambda n: pack.cards[n].points)
        spares = [n for n in pile if pack.cards[n].points == 1 and not pack.cards[n].unique]
        for swap in range(len(pile)):
            if deck_points(kept + pile, pack) <= points:
                break
            pile.pop()
            if len(kept + pile) < SMALLEST_DECK and spares:
                pile.insert(0, spares[swap % len(spares)])
        if len(kept + pile) >= SMALLEST_DECK and deck_points(kept + pile, pack) <= points:
            fitting.append((*kept, *pile))
    return fitting

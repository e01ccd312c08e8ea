"""Loadout Decks: their limits, and lists of cards as people type them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from engines.arena.cards import CardType, Pack, slug
from engines.arena.naming import Index, card_index
from engines.arena.reasons import DeckFault
from engines.arena.sections import divided, is_comment
from engines.errors import IllegalSetup

SMALLEST_DECK = 12
LARGEST_DECK = 99
LONGEST_LIST = 6000
_LONGEST_ENTRY = 100
# The words of a spreadsheet's first row.
_COLUMNS = {"card", "cards", "name", "count", "qty", "quantity", "copies"}

# Between cards that have no comma: "and", or the count that begins the next.
_JOINT = re.compile(r"(?:^|\s)(?:and|[&+])\s|\s(?=\d+ ?[x×] \S)", re.I)
# In a list that begins with a count and has lost its line ends: `1 Vanguard 2 Railgun`.
_BARE_COUNT = re.compile(r"\s(?=\d+ \D)")
_PLURAL = re.compile(r"s(?=[\W_]*$)", re.I)
_BULLET = re.compile(r"^(?:[-*•·>–—]+|\d{1,3}[.)])\s*\**")
_COUNT_FIRST = re.compile(r"(?:[x×]\s?)?(?P<count>\d{1,4})\s*(?:[x×*]\s*)??(?P<name>\S.*)", re.I)
_COUNT_TIMES = re.compile(r"(?P<count>\d{1,4})\s*[x×*]\s*(?P<name>\S.*)", re.I)
_COUNT_LAST = re.compile(r"(?P<name>.*?\S)\s*[(:]?\s*[x×*]?\s*(?P<count>\d{1,4})[x×]?\)?", re.I)


def deck_points(deck: Sequence[str], pack: Pack) -> int:
    return sum(pack.cards[name].points for name in deck)


def of_type(deck: Sequence[str], pack: Pack, kind: CardType) -> list[str]:
    return [name for name in deck if pack.cards[name].type is kind]


def _unknown(name: str, pack: Pack) -> IllegalSetup:
    slugs = {card: slug(card) for card in pack.cards}
    close = get_close_matches(slug(name[:60]), set(slugs.values()))
    suggestions = tuple(card for match in close for card in slugs if slugs[card] == match)[:3]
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


def _entries(text: str, index: Index) -> Iterator[str]:
    for line in text.splitlines():
        if is_comment(line):
            continue
        cells = [" ".join(cell.split()) for cell in re.split("[,;]", line) if slug(cell)]
        # A full stop may be all that tells two cards apart.
        cells = [c if index.has_lookalikes and _copies(c, index) else c.strip("`. ") for c in cells]
        # A spreadsheet's row holds a name and its count, either way round.
        if len(cells) == 2 and sum(slug(cell).isdecimal() for cell in cells) == 1:
            count, name = sorted(cells, key=lambda cell: not slug(cell).isdecimal())
            cells = [count.replace('"', "") + "x " + name.strip('"')]
        if not all(slug(cell) in _COLUMNS for cell in " ".join(cells).split()):
            yield from cells


def _card(typed: str, index: Index) -> str | None:
    return index.find(typed) or index.find(_PLURAL.sub("", typed))


def _copies(entry: str, index: Index) -> tuple[str, int] | None:
    """The card and its count, if the entry is no more than that."""
    readings = _readings(entry) if len(entry) <= _LONGEST_ENTRY else ()
    return next(((card, count) for count, name in readings if (card := _card(name, index))), None)


def _cards(entry: str, index: Index, pack: Pack) -> list[str]:
    """An entry is a card with its count or, failing that, a heading or several run together."""
    if copies := _copies(entry, index):
        return [copies[0]] * copies[1]
    heading, colon, rest = entry.partition(":")
    joint = _JOINT
    if colon and not _card(heading, index) and not slug(rest).isdecimal():
        entry = rest.replace(":", " ")
    elif not _JOINT.search(entry):
        joint = _BARE_COUNT
        if not (re.match(r"\d+ ", entry) and joint.search(entry)):
            readings = list(_readings(entry)) if len(entry) <= _LONGEST_ENTRY else []
            raise _unknown(readings[:2][-1][1] if readings else entry, pack)
    pieces = [piece.strip() for piece in joint.split(entry) if slug(piece)]
    return [card for piece in pieces for card in _cards(piece, index, pack)]


def _divided(text: str, pack: Pack) -> tuple[str, str]:
    if len(text) > LONGEST_LIST:
        raise IllegalSetup(DeckFault.LIST_TOO_LONG, limit=LONGEST_LIST)
    index = card_index(pack)
    return divided(text, lambda entry: _copies(entry.strip(), index) is not None)


def sideboard_of(text: str, pack: Pack) -> str:
    """The lines of a pasted list that `read_list` leaves out, as they were typed."""
    return _divided(text, pack)[1]


def read_list(text: str, pack: Pack, *, whole: bool = False) -> tuple[str, ...]:
    """The cards of a pasted list, or of the starter deck that it names. No limit is checked.

    A sideboard is left out, unless the list is to be taken `whole`.
    """
    main, _ = _divided(text, pack)
    if starter := Index(pack.decks).find(text):
        return pack.decks[starter]
    index = card_index(pack)
    deck: list[str] = []
    for entry in _entries(text if whole else main, index):
        deck += _cards(entry, index, pack)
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

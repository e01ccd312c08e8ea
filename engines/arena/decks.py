"""Loadout Decks: their limits, and lists of cards as people type them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from engines.arena.cards import CardType, Pack, slug
from engines.arena.reasons import DeckFault
from engines.errors import IllegalSetup

SMALLEST_DECK = 12
LARGEST_DECK = 99
LONGEST_LIST = 6000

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


def read_list(text: str, pack: Pack) -> tuple[str, ...]:
    """The cards of a pasted list, or of the starter deck that it names. No limit is checked."""
    if len(text) > LONGEST_LIST:
        raise IllegalSetup(DeckFault.LIST_TOO_LONG, limit=LONGEST_LIST)
    for name, starter in pack.decks.items():
        if slug(name) == slug(text):
            return starter
    # Spaces and hyphens inside a name do not matter, and nor does a plural.
    names = {key.replace("-", ""): name for key, name in pack.names.items()}
    names = {key + "s": name for key, name in names.items()} | names
    deck: list[str] = []
    for raw in re.split(r"[,;\r\n]", text):
        entry = " ".join(raw.split())[:100].strip("`. ")
        if not slug(entry) or entry.endswith(":") or entry.startswith(("#", "//")):
            continue
        readings = list(_readings(entry))
        for count, name in readings:
            if card := names.get(slug(name).replace("-", "")):
                deck += [card] * count
                break
        else:
            raise _unknown(readings[:2][-1][1] if readings else entry, pack)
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

"""Moves as text: `Author to Forest`, `Ace of Suns to Desert from Cave`, `keep Pact`.

Reading is lenient. Any letter case will do, a name may be cut short, the small words are
optional, and whatever only one legal move could mean may be left out.
"""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from engines.contract import LONGEST_NOTATION, MOST_PARTS_OFFERED
from engines.errors import AmbiguousMove, Refusal, UnreadableMove
from engines.libtis.cards import ACES, MATCHES, Bonus, Card, Location, Named, Suit
from engines.libtis.moves import Keep, Move, Play, Source, check_play, legal_plays, sources
from engines.libtis.state import State

SUPPLY = "supply"

_ARROW = re.compile(r"[-=]*>|→")
_WORD = re.compile(r"[^\W_]+")
_SMALL_WORDS = frozenset(
    {"a", "the", "of", "my", "and", "with", "cube", "card", "bonus", "crown"}
    | {"play", "place", "put", "move", "keep", "take", "pick", "choose"}
)
_MARKERS = {"from": "from", **dict.fromkeys(("to", "on", "onto", "in", "into", "at"), "to")}
_SUIT_WORDS = {**{suit.part: suit for suit in Suit}, "leaf": Suit.LEAVES}
_CROWNS = {
    Suit.MOONS: Card.HUNTRESS,
    Suit.SUNS: Card.BARD,
    Suit.LEAVES: Bonus.END,
    Suit.WYRMS: Bonus.CALAMITY,
    Suit.KNOTS: Bonus.WINDFALL,
}
_PLAY_WORDS: dict[str, Named | str] = {
    **{card.part.replace("-", ""): card for card in Card},
    **{place.part: place for place in Location},
    **{word: ACES[suit] for word, suit in _SUIT_WORDS.items()},
    "light": Card.LIGHT_KEEPER,
    "keeper": Card.LIGHT_KEEPER,
    "ace": "ace",
    SUPPLY: SUPPLY,
}
_CROWN_WORDS = {word: _CROWNS[suit] for word, suit in _SUIT_WORDS.items() if suit in _CROWNS}
_DRAFT_WORDS: dict[str, Named | str] = {
    **{bonus.part: bonus for bonus in Bonus},
    **{word: crown for word, crown in _CROWN_WORDS.items() if isinstance(crown, Bonus)},
}


def write(move: Move) -> str:
    if isinstance(move, Keep):
        return f"keep {move.bonus.title}"
    placed = f"{move.card.title} to {move.location.title}"
    return placed if move.source is None else f"{placed} from {move.source.title}"


def source_part(source: Source) -> str:
    return SUPPLY if source is None else source.part


def _words(text: str) -> list[str]:
    return _WORD.findall(_ARROW.sub(" to ", unicodedata.normalize("NFKC", text).casefold()))


@dataclass(slots=True)
class _Reading:
    """What the words have named so far."""

    card: Card | Bonus | None = None
    some_ace: bool = False
    # Under "to" and "from".
    places: dict[str, Source] = field(default_factory=dict)
    # Locations with neither word before them: the destination, then the source.
    unmarked: list[Location] = field(default_factory=list)

    def add(self, word: str, meaning: Named | str, marker: str | None) -> None:
        if isinstance(meaning, Card | Bonus):
            if self.card is not None and self.card is not meaning:
                raise UnreadableMove(word)
            self.card = meaning
        elif meaning == "ace":
            self.some_ace = True
        elif not isinstance(meaning, Location):
            self.mark(word, marker or "from", None)
        elif marker:
            self.mark(word, marker, meaning)
        else:
            self.unmarked.append(meaning)

    def mark(self, word: str, role: str, place: Source) -> None:
        if role in self.places or (role == "to" and place is None):
            raise UnreadableMove(word)
        self.places[role] = place

    def fits(self, play: Play) -> bool:
        return (
            (self.card is None or self.card is play.card)
            and (not self.some_ace or play.card in ACES.values())
            and self.places.get("to", play.location) is play.location
            and self.places.get("from", play.source) is play.source
        )


def _meaning(word: str, vocabularies: list[dict[str, Named | str]]) -> Named | str:
    """What a whole name means, or the start of one. Earlier vocabularies are preferred."""
    for vocabulary in vocabularies:
        if word in vocabulary:
            return vocabulary[word]
        # Keyed by type too, since a card and a location with one number are equal.
        begun = {
            (type(meaning), meaning): meaning
            for name, meaning in vocabulary.items()
            if len(word) > 1 and name.startswith(word)
        }
        meanings = list(begun.values())
        if "ace" in meanings:
            return "ace"
        if len(meanings) == 1:
            return meanings[0]
        if meanings:
            raise AmbiguousMove([m.title if isinstance(m, Named) else m for m in meanings])
    raise UnreadableMove(word)


def _scan(text: str, drafting: bool) -> _Reading:
    if len(text) > 2 * LONGEST_NOTATION:
        raise UnreadableMove
    words = _words(text)
    # A suit names an ace, or in the draft a crown.
    vocabularies = [_PLAY_WORDS, _DRAFT_WORDS]
    if drafting and "ace" not in words:
        vocabularies.reverse()
    if "crown" in words:
        vocabularies[0] = {**vocabularies[0], **_CROWN_WORDS}
    reading = _Reading()
    marker = None
    for word in words:
        if word in _MARKERS:
            marker = _MARKERS[word]
        elif word not in _SMALL_WORDS:
            reading.add(word, _meaning(word, vocabularies), marker)
            marker = None
    # A dangling "from" must not quietly take the cube from the supply.
    if marker == "from":
        raise UnreadableMove(marker)
    for place in reading.unmarked:
        reading.mark(place.part, "from" if "to" in reading.places else "to", place)
    return reading


def read(state: State, seat: int, text: str) -> Move:
    reading = _scan(text, state.drafting)
    card, location = reading.card, reading.places.get("to")
    if isinstance(card, Bonus):
        if reading.places:
            raise UnreadableMove(card.part)
        return Keep(card)
    if card is None and location is None and not reading.some_ace:
        raise UnreadableMove
    if reading.some_ace and card is not None and card not in ACES.values():
        raise UnreadableMove("ace")
    if state.supply[seat]:
        reading.places.setdefault("from", None)
    if card is not None and location is not None and "from" in reading.places:
        return Play(card, location, reading.places["from"])
    fitting = [play for play in legal_plays(state, seat) if reading.fits(play)]
    if len(fitting) == 1:
        return fitting[0]
    if fitting and not state.drafting:
        raise AmbiguousMove([write(play) for play in fitting])
    # Nothing legal fits, so find the rule that the nearest whole move breaks.
    if card is None:
        hand = state.hands[seat]
        named = [held for held in hand if held in ACES.values() or not reading.some_ace]
        if not named:
            raise UnreadableMove("ace")
        card = next((held for held in named if location in MATCHES[held]), named[0])
    if location is None:
        location = next(p for p in MATCHES[card] if p is not reading.places.get("from"))
    check_play(
        state, seat, Play(card, location, reading.places.get("from", sources(state, seat)[0]))
    )
    raise UnreadableMove


def suggestions(state: State, seat: int, legal: Sequence[Move], typed: str) -> list[str]:
    """What the text would play, then the moves that have its words, new cubes before moved ones."""
    words = _words(typed[:LONGEST_NOTATION])
    begun = [word for word in words if word not in _SMALL_WORDS and _MARKERS.get(word) != "to"]
    fitting = [
        text
        for text in map(write, legal)
        if all(f" {word}" in f" {text.casefold()}" for word in begun)
    ]
    fitting.sort(key=lambda text: " from " in text)
    with suppress(Refusal):
        if (meant := read(state, seat, typed)) in legal:
            fitting.insert(0, write(meant))
    return list(dict.fromkeys(fitting))[:MOST_PARTS_OFFERED]

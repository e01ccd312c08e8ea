"""The standard cards' names in the reader's language. A server's own stay as it wrote them."""

from collections.abc import Iterator

from cogs.language.translation import current_language
from cogs.language.vocabulary import Vocabulary
from engines.arena.cards import Card
from engines.arena.pack import house_pack

CONTEXT = "arena card or deck"


def card_name(card: Card | str) -> str:
    """Also for a starter deck's name, and a card's flavour."""
    english = card if isinstance(card, str) else card.name
    return current_language().catalogue.pgettext(CONTEXT, english)


def standard_words() -> Iterator[str]:
    """For the translators' template."""
    pack = house_pack()
    yield from (*pack.cards, *pack.decks)
    yield from (card.text for card in pack.cards.values() if card.text)


MOVE_WORDS = Vocabulary(
    "the arena",
    "deploy, delay, move, attack, equip, all, swap, play, discard, break, interact, use node, end, "
    "face, react, pass, player, left, right, primary, auxiliary, module, platform, north, "
    "northeast, east, southeast, south, southwest, west, northwest, place, scatter, node, wall, "
    "low wall, crater, difficult, structure, repair, generator, gate, horizontal, vertical",
    lambda: map(card_name, house_pack().cards),
    verbatim=True,
)
LIST_WORDS = Vocabulary(
    "a list of cards",
    "and, deck, sideboard, card, count, deployment, weapons, modules, platforms, sparks, gear, "
    "hacks",
    lambda: map(card_name, (*house_pack().cards, *house_pack().decks)),
    verbatim=True,
)

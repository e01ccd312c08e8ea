"""Saved decks: how they stand against a table's limits, and the changes that can be made.

A deck is saved at every step, legal or not, so a dialogue keeps nothing in memory and a list
with a slip in it is never lost. Each change is a function of a person's saved decks.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import count

from cogs.arena.card_names import LIST_WORDS, card_name
from cogs.arena.refusals import refusal
from cogs.language.errors import WordedRefusal
from cogs.language.text import clip, quote, sentences, size_of, tidy
from cogs.language.translation import N_, _
from engines.arena import ENGINE
from engines.arena.cards import CardType, Pack
from engines.arena.decks import LARGEST_DECK, check_deck, read_list, sideboard_of, starter_decks
from engines.errors import IllegalSetup
from storage.decks import Deck

# As many as one menu holds.
MOST_DECKS = 25
LONGEST_DECK_NAME = 40
# As much as a form's field holds.
LONGEST_TEXT = 4000
GONE = N_("That deck has been deleted. `/arena deck` shows the ones that you have.")
TOO_MANY = N_("You have {limit} saved decks, which is the limit. Delete or edit one of those.")


@dataclass(frozen=True, slots=True)
class Reading:
    # None if the list cannot be read.
    cards: tuple[str, ...] | None
    # The first limit that it breaks, in Markdown, or nothing.
    fault: str = ""
    # The lines that are no part of the deck, as they were typed.
    sideboard: str = ""

    @property
    def note(self) -> str:
        if not self.sideboard:
            return ""
        cards = quote(", ".join(self.sideboard.splitlines()), 100)
        return _("The sideboard is left out, since this game has none: {cards}.").format(
            cards=cards
        )


@dataclass(frozen=True, slots=True)
class Bench:
    """Where a deck is looked at: in a lobby, or else with its server's pack and the usual limit."""

    pack: Pack
    points: int
    table_id: int = 0
    # The deck that this person has brought to the lobby.
    brought: tuple[str, ...] | None = None

    def read(self, text: str) -> Reading:
        """As it is written if that can be read, and else in whichever language can."""
        as_written = self._read(text)
        if as_written.cards is not None:
            return as_written
        readings = [self._read(english) for english in LIST_WORDS.readings(text)]
        return next((each for each in readings if each.cards is not None), readings[0])

    def _read(self, text: str) -> Reading:
        cards, sideboard = None, ""
        try:
            cards, sideboard = read_list(text, self.pack), sideboard_of(text, self.pack)
            check_deck(cards, self.pack, self.points)
        except IllegalSetup as error:
            return Reading(cards, refusal(error), sideboard)
        return Reading(cards, sideboard=sideboard)

    def starters(self) -> dict[str, tuple[str, ...]]:
        """Those that fit the limit, cut down as the engine would cut them."""
        return {
            name: fitting
            for name, deck in self.pack.decks.items()
            for fitting in starter_decks(replace(self.pack, decks={name: deck}), self.points)
        }

    def has_brought(self, cards: Iterable[str]) -> bool:
        return self.brought is not None and sorted(self.brought) == sorted(cards)

    def with_card(self, cards: tuple[str, ...], name: str) -> tuple[str, ...]:
        """A Crux or a Deployment card takes the place of the one that was there."""
        kind = self.pack.cards[name].type
        if kind in (CardType.CRUX, CardType.DEPLOYMENT):
            cards = tuple(other for other in cards if self.pack.cards[other].type is not kind)
        if len(cards) >= LARGEST_DECK:
            raise WordedRefusal(_("A deck holds at most {limit} cards.").format(limit=LARGEST_DECK))
        return (*cards, name)


def written(cards: Iterable[str]) -> str:
    """Every line has a count, so that no card's name can be taken for one."""
    return "\n".join(f"{copies}x {name}" for name, copies in Counter(cards).items())


def as_shown(text: str) -> str:
    """A saved list with the reader's names for the lines that `written` made, if they fit."""
    shown = re.sub(r"(?m)^(\d+x )(.+)$", lambda line: line[1] + card_name(line[2]), text)
    return shown if size_of(shown) <= LONGEST_TEXT else text


def among(saved: list[Deck], deck_id: int) -> Deck:
    for deck in saved:
        if deck.id == deck_id:
            return deck
    raise WordedRefusal(_(GONE))


def _free_name(wanted: str, others: Iterable[Deck]) -> str:
    taken = {deck.name.casefold() for deck in others}
    stem = tidy(wanted, LONGEST_DECK_NAME) or _("My deck")
    names = (stem if n == 1 else f"{clip(stem, LONGEST_DECK_NAME - 3)} {n}" for n in count(1))
    return next(name for name in names if name.casefold() not in taken)


def created(saved: list[Deck], name: str, text: str) -> Deck:
    """A name that is taken is numbered, so that no deck is ever saved over."""
    if len(saved) >= MOST_DECKS:
        raise WordedRefusal(_(TOO_MANY).format(limit=MOST_DECKS))
    return Deck(0, ENGINE.name, _free_name(name, saved), text)


def rewritten(saved: list[Deck], deck_id: int, name: str, text: str) -> Deck:
    others = [deck for deck in saved if deck.id != deck_id]
    return replace(among(saved, deck_id), name=_free_name(name, others), cards=text)


def renamed(saved: list[Deck], deck_id: int, name: str) -> Deck:
    """A blank name changes nothing."""
    deck = among(saved, deck_id)
    return rewritten(saved, deck_id, tidy(name, LONGEST_DECK_NAME) or deck.name, deck.cards)


def altered(
    saved: list[Deck],
    deck_id: int,
    bench: Bench,
    change: Callable[[tuple[str, ...]], tuple[str, ...]],
) -> Deck:
    deck = among(saved, deck_id)
    reading = bench.read(deck.cards)
    if reading.cards is None:
        raise WordedRefusal(
            sentences(reading.fault, _("Put that right with **Edit as text** first."))
        )
    text = written(change(reading.cards))
    if reading.sideboard:
        text = f"{text}\nSideboard:\n{reading.sideboard}"[: max(len(text), LONGEST_TEXT)]
    return rewritten(saved, deck_id, deck.name, text)

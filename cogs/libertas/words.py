"""Cards, points and racks in words. Nothing here has Markdown, so the console can use it too."""

from collections.abc import Iterable

from cogs.language.text import counted, listed
from engines.libertas import playing_cards
from engines.libertas.cards import (
    CODES,
    COLOURS,
    LIBERTAS,
    NO_CARD,
    OCUPANTE,
    Card,
    colour_of,
    number_of,
)
from engines.libertas.combinations import LIBERTAS_CARD, Combination, Kind
from engines.libertas.options import LibertasOptions
from engines.libertas.scoring import Split

COLOUR_EMOJI = ("🟥", "🟦", "🟩", "🟨")

_OTHER_CARDS = {LIBERTAS: ("Libertas card", "🕊️"), OCUPANTE: ("Ocupante", "🏰")}
_COMBINATIONS = {
    Kind.SERIES: "{colour} series",
    Kind.RUN: "{colour} run",
    Kind.THREE_OF_A_KIND: "Three {number}s",
    Kind.FOUR_OF_A_KIND: "Four {number}s",
    Kind.STRAIGHT: "Straight",
}


def card_name(card: Card) -> str:
    """`Red 5`."""
    if card in _OTHER_CARDS:
        return _OTHER_CARDS[card][0]
    return f"{COLOURS[colour_of(card)].title()} {number_of(card)}"


def a_card(card: Card) -> str:
    """A card within a sentence: `Red 5`, `a Libertas card`."""
    return {LIBERTAS: "a ", OCUPANTE: "an "}.get(card, "") + card_name(card)


def card_emoji(card: Card) -> str:
    return _OTHER_CARDS[card][1] if card in _OTHER_CARDS else COLOUR_EMOJI[colour_of(card)]


def codes(cards: Iterable[Card], suits: bool = False) -> str:
    return " ".join(playing_cards.code(card) if suits else CODES[card] for card in cards)


def wanted(last: Card) -> str:
    """The flags that may follow this one."""
    if last == NO_CARD:
        return "any flag"
    return f"any {COLOURS[colour_of(last)]} flag or any {number_of(last)}"


def shapes(squares: int, lines: int) -> str:
    """`2 squares and a line`."""
    both = ((squares, "square"), (lines, "line"))
    return listed(f"a {name}" if n == 1 else counted(n, name) for n, name in both if n)


def figure(options: LibertasOptions, points: int) -> str:
    return str(options.shown(points)).replace("-", "−")


def signed(options: LibertasOptions, points: int) -> str:
    return ("+" if points >= 0 else "") + figure(options, points)


def combination_name(combination: Combination, suits: bool = False) -> str:
    first = combination.cards[0]
    colour = COLOURS[colour_of(first)]
    colour = (playing_cards.as_suits(colour) if suits else colour).title()
    return _COMBINATIONS[combination.kind].format(colour=colour, number=number_of(first))


def split_lines(options: LibertasOptions, split: Split, suits: bool = False) -> list[str]:
    """A line for each part of a rack's worth, and one for the flags that add nothing."""
    lines = [
        f"{combination_name(made, suits)}: {codes(made.cards, suits)} = "
        f"{figure(options, made.points)}"
        for made in split.combinations
    ]
    if split.libertas:
        points = figure(options, LIBERTAS_CARD * split.libertas)
        lines.append(f"{counted(split.libertas, card_name(LIBERTAS))} = {points}")
    if split.left_over:
        lines.append(f"Left over: {codes(split.left_over, suits)}")
    return lines

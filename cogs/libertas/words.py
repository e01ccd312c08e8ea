"""Cards, points and racks in words. Nothing here has Markdown, so the console can use it too."""

from collections.abc import Iterable
from itertools import groupby

from cogs.language.text import labelled, listed
from cogs.language.translation import N_, _, ngettext
from cogs.language.vocabulary import Vocabulary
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
from engines.libertas.occupation import OCCUPIED_LINE, OCCUPIED_SQUARE, RATES
from engines.libertas.options import LibertasOptions
from engines.libertas.scoring import Split

# The emblems on the flags. A plain blue shape is lost on a blue button, and is a seat's mark.
COLOUR_EMOJI = ("❤️", "🌊", "🌿", "🌙")

_FLAGS = (N_("Red {number}"), N_("Blue {number}"), N_("Green {number}"), N_("Yellow {number}"))
_WANTED = (
    N_("any red flag or any {number}"),
    N_("any blue flag or any {number}"),
    N_("any green flag or any {number}"),
    N_("any yellow flag or any {number}"),
)
VOCABULARY = Vocabulary(
    "Libertas",
    "take, place, move, red, blue, green, yellow, hearts, diamonds, clubs, spades, jack, queen, "
    "king, ace",
)
_OTHER_CARDS = {LIBERTAS: (N_("Libertas card"), "🕊️"), OCUPANTE: (N_("Ocupante"), "🏰")}
COLOUR_NAMES = (N_("Red"), N_("Blue"), N_("Green"), N_("Yellow"))
_SUITS = (N_("Hearts"), N_("Spades"), N_("Clubs"), N_("Diamonds"))
_COMBINATIONS = {
    Kind.SERIES: N_("{colour} series"),
    Kind.RUN: N_("{colour} run"),
    Kind.THREE_OF_A_KIND: N_("Three {number}s"),
    Kind.FOUR_OF_A_KIND: N_("Four {number}s"),
    Kind.STRAIGHT: N_("Straight"),
}


def card_name(card: Card) -> str:
    """`Red 5`."""
    if card in _OTHER_CARDS:
        return _(_OTHER_CARDS[card][0])
    return _(_FLAGS[colour_of(card)]).format(number=number_of(card))


def a_card(card: Card) -> str:
    """A card within a sentence: `Red 5`, `a Libertas card`."""
    if card in _OTHER_CARDS:
        return _("a Libertas card") if card == LIBERTAS else _("an Ocupante")
    return card_name(card)


def cards_named(cards: Iterable[Card]) -> str:
    """`Red 4 5 6, Blue 9 and 1 Libertas card`."""
    named = []
    for colour, group in groupby(cards, colour_of):
        alike = list(group)
        if colour < len(COLOURS):
            numbers = " ".join(str(number_of(card)) for card in alike)
            named.append(_(_FLAGS[colour]).format(number=numbers))
        else:
            count = len(alike)
            named.append(
                ngettext("{count} Libertas card", "{count} Libertas cards", count).format(
                    count=count
                )
            )
    return listed(named)


def card_emoji(card: Card) -> str:
    return _OTHER_CARDS[card][1] if card in _OTHER_CARDS else COLOUR_EMOJI[colour_of(card)]


def codes(cards: Iterable[Card], suits: bool = False) -> str:
    return " ".join(playing_cards.code(card) if suits else CODES[card] for card in cards)


def wanted(last: Card) -> str:
    """The flags that may follow this one."""
    if last == NO_CARD:
        return _("any flag")
    return _(_WANTED[colour_of(last)]).format(number=number_of(last))


def shapes(squares: int, lines: int) -> str:
    """`2 squares and a line`."""
    named = (
        (squares, ngettext("{count} square", "{count} squares", squares).format(count=squares)),
        (lines, ngettext("{count} line", "{count} lines", lines).format(count=lines)),
    )
    return listed(text for count, text in named if count)


def prices(options: LibertasOptions, card: Card = NO_CARD) -> tuple[str, str]:
    """What a card, or else any flag, pays in the occupation for a square and for a line."""
    rate = RATES.get(card, 1)
    return figure(options, rate * OCCUPIED_SQUARE), figure(options, rate * OCCUPIED_LINE)


def occupation_costs(options: LibertasOptions) -> str:
    square, line = prices(options)
    return _("Filling a square costs {square} points, and a line {line}.").format(
        square=square, line=line
    )


def figure(options: LibertasOptions, points: int) -> str:
    return str(options.shown(points)).replace("-", "−")


def signed(options: LibertasOptions, points: int) -> str:
    return ("+" if points >= 0 else "") + figure(options, points)


def combination_name(combination: Combination, suits: bool = False) -> str:
    first = combination.cards[0]
    names = _SUITS if suits else COLOUR_NAMES
    colour = _(names[colour_of(first)])
    return _(_COMBINATIONS[combination.kind]).format(colour=colour, number=number_of(first))


def split_lines(options: LibertasOptions, split: Split, suits: bool = False) -> list[str]:
    """A line for each part of a rack's worth, and one for the flags that add nothing."""
    lines = [
        labelled(
            combination_name(made, suits),
            f"{codes(made.cards, suits)} = {figure(options, made.points)}",
        )
        for made in split.combinations
    ]
    if split.libertas:
        points = figure(options, LIBERTAS_CARD * split.libertas)
        lines.append(f"{cards_named([LIBERTAS] * split.libertas)} = {points}")
    if split.left_over:
        lines.append(_("Left over: {cards}").format(cards=codes(split.left_over, suits)))
    return lines

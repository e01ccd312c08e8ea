"""Scores a rack of real cards, for `/libertas score` and `croupier score`."""

from collections.abc import Callable
from typing import Annotated

import typer

from cogs.language.text import tidy
from cogs.language.translation import N_, _
from cogs.libertas import words
from engines.libertas import playing_cards
from engines.libertas.cards import CODES, MOST_LIBERTAS
from engines.libertas.options import LibertasOptions
from engines.libertas.reading import LONGEST_TEXT, BadRack, RackFault, in_suits, read_rack
from engines.libertas.scoring import best_split

_HOW = N_(
    "Flags are R, B, G or Y with a number from 1 to 11, and L is a Libertas card: R4 R5 R6 L."
)
_FAULTS = {
    RackFault.TOO_LONG: N_("That is too long for a rack: the limit is {limit} characters."),
    RackFault.EMPTY: N_("There are no cards in that. {how}"),
    RackFault.UNKNOWN_CARD: N_("{word} is not a card. {how}"),
    RackFault.GIVEN_TWICE: N_("{card} is given twice, and the game has only one."),
    RackFault.TOO_MANY_LIBERTAS: N_("The game has only {most} Libertas cards (L)."),
    RackFault.OCUPANTE: N_("An Ocupante (O) is never taken, so it cannot be in a rack."),
}

_IN_SUITS = {
    RackFault.UNKNOWN_CARD: N_(
        "{word} is not a playing card. Ace to Jack are the flags, and a Queen or a King is a "
        "Libertas card: AH 10S JD QC."
    ),
    RackFault.GIVEN_TWICE: N_("{card} is given twice, and the game has only one."),
    RackFault.TOO_MANY_LIBERTAS: N_("The game has only four Libertas cards (Queens or Kings)."),
    RackFault.OCUPANTE: N_(
        "A joker stands for an Ocupante, which is never taken. Libertas is a Queen or a King."
    ),
}


def score_rack(typed: str, small_scores: bool) -> tuple[list[str], str]:
    """The lines of a rack's best split, and its total. Raises `BadRack`."""
    options, split = LibertasOptions(small_scores=small_scores), best_split(read_rack(typed))
    lines = words.split_lines(options, split, suits=in_suits(typed))
    if in_suits(typed) and not small_scores:
        lines.append(
            _("With small scores, which suit playing cards, the total is {total}.").format(
                total=words.figure(LibertasOptions(small_scores=True), split.points)
            )
        )
    return lines, words.figure(options, split.points)


def fault(error: BadRack, quote: Callable[[str], str], typed: str = "") -> str:
    """What is wrong with a rack. `quote` makes what was typed safe to repeat."""
    assert isinstance(error.reason, RackFault)
    card = error.facts.get("card")
    word = quote(str(error.facts.get("word")))
    if error.reason in _IN_SUITS and in_suits(typed):
        named = playing_cards.code(card) if isinstance(card, int) else ""
        return _(_IN_SUITS[error.reason]).format(card=named, word=word)
    named = f"{words.card_name(card)} ({CODES[card]})" if isinstance(card, int) else ""
    return _(_FAULTS[error.reason]).format(
        card=named, word=word, how=_(_HOW), limit=LONGEST_TEXT, most=MOST_LIBERTAS
    )


def score(
    rack: Annotated[
        list[str], typer.Argument(help='The cards, such as "R4 R5 R6 L" or "4H 5H 6H".')
    ],
    small_scores: Annotated[
        bool, typer.Option("--small-scores", help="Divide every figure by 20.")
    ] = False,
) -> None:
    """Print a Libertas rack's best split and then, alone on the last line, its total."""
    typed = " ".join(rack)
    try:
        lines, total = score_rack(typed, small_scores)
    except BadRack as error:
        typer.echo(fault(error, lambda word: f'"{tidy(word, 40)}"', typed), err=True)
        raise typer.Exit(2) from None
    typer.echo("\n".join([*lines, total]))

"""Scores a rack of real cards, for `/libertas score` and `croupier score`."""

from collections.abc import Callable
from typing import Annotated

import typer

from cogs.language.text import tidy
from cogs.libertas import words
from engines.libertas.cards import CODES, MOST_LIBERTAS
from engines.libertas.options import LibertasOptions
from engines.libertas.reading import LONGEST_TEXT, BadRack, RackFault, read_rack
from engines.libertas.scoring import best_split

_HOW = "Flags are R, B, G or Y with a number from 1 to 11, and L is a Libertas card: R4 R5 R6 L."
_FAULTS = {
    RackFault.TOO_LONG: f"That is too long for a rack: the limit is {LONGEST_TEXT} characters.",
    RackFault.EMPTY: f"There are no cards in that. {_HOW}",
    RackFault.UNKNOWN_CARD: "{word} is not a card. " + _HOW,
    RackFault.GIVEN_TWICE: "{card} is given twice, and the game has only one.",
    RackFault.TOO_MANY_LIBERTAS: f"The game has only {MOST_LIBERTAS} Libertas cards (L).",
    RackFault.OCUPANTE: "An Ocupante (O) is never taken, so it cannot be in a rack.",
}


def score_rack(typed: str, small_scores: bool) -> tuple[list[str], str]:
    """The lines of a rack's best split, and its total. Raises `BadRack`."""
    options, split = LibertasOptions(small_scores=small_scores), best_split(read_rack(typed))
    return words.split_lines(options, split), words.figure(options, split.points)


def fault(error: BadRack, quote: Callable[[str], str]) -> str:
    """What is wrong with a rack. `quote` makes what was typed safe to repeat."""
    assert isinstance(error.reason, RackFault)
    card = error.facts.get("card")
    named = f"{words.card_name(card)} ({CODES[card]})" if isinstance(card, int) else ""
    return _FAULTS[error.reason].format(card=named, word=quote(str(error.facts.get("word"))))


def score(
    rack: Annotated[list[str], typer.Argument(help='The cards, such as "R4 R5 R6 L" or "red 4".')],
    small_scores: Annotated[
        bool, typer.Option("--small-scores", help="Divide every figure by 20.")
    ] = False,
) -> None:
    """Print a Libertas rack's best split and then, alone on the last line, its total."""
    try:
        lines, total = score_rack(" ".join(rack), small_scores)
    except BadRack as error:
        typer.echo(fault(error, lambda word: f'"{tidy(word, 40)}"'), err=True)
        raise typer.Exit(2) from None
    typer.echo("\n".join([*lines, total]))

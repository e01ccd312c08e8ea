"""Refusals, and why an engine makes them. Reasons are typed: their words belong to the cogs."""

from collections.abc import Sequence
from enum import Enum


class Refusal(Exception):
    """What was asked for is not allowed, and nothing was changed."""


class UnavailableGame(Refusal, KeyError):
    """The game is not installed, or could not be loaded."""

    def __init__(self, game: str) -> None:
        super().__init__(game)
        self.game = game


class NotYourTurn(Refusal):
    """The seat owes no decision and may revise none."""


class UnreadableMove(Refusal):
    """The text is not a move. `word` is the piece that could not be read, if one stands out."""

    def __init__(self, word: str = "") -> None:
        super().__init__(word)
        self.word = word


class AmbiguousMove(Refusal):
    """The text could mean several things, given here in notation."""

    def __init__(self, meanings: Sequence[str]) -> None:
        super().__init__(tuple(meanings))
        self.meanings = tuple(meanings)


class BrokenRule(Refusal):
    """`reason` is a member of the game's own enum. `facts` hold only what the seat may know."""

    def __init__(self, reason: Enum, **facts: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts


class IllegalMove(BrokenRule):
    """The move can be read, but the rules forbid it now."""


class IllegalSetup(BrokenRule):
    """What a seat brought from the lobby breaks a rule."""

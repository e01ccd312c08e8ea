"""What a table can choose, and the mixes that cannot be played."""

from typing import Literal, Self

from pydantic import Field, model_validator

from engines.contract import Options

_USUAL_TARGET = {"one": 1, "wins": 2, "lives": 10}


class LimboOptions(Options):
    mode: Literal["solo", "solitaire", "battle"] = "solo"
    jokers: int = Field(default=2, ge=0, le=3)
    shadow: bool = False
    hard: bool = False
    match: Literal["one", "wins", "lives"] = "one"
    target: int | None = Field(default=None, ge=1, le=99)
    # The Shadow is scored like a player, and can win.
    rival: bool = False

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.mode == "solitaire" and self.jokers % 2:
            raise ValueError("Team solitaire needs 0 or 2 jokers: an odd one could never cancel.")
        if self.hard and self.mode != "solitaire":
            raise ValueError("The hard variant belongs to team solitaire: set mode to solitaire.")
        if self.rival and not (self.shadow and self.mode == "solo"):
            raise ValueError("The Shadow is a rival only in solo: turn shadow on, in mode solo.")
        if self.match == "one" and self.target is not None:
            raise ValueError("A single round has no target: set match to wins or lives.")
        if self.match == "wins" and self.goal not in (2, 3):
            raise ValueError("A match by round wins is played to a target of 2 or 3.")
        return self

    @property
    def goal(self) -> int:
        """The round wins that take the match, or the lives that a player begins with."""
        return self.target or _USUAL_TARGET[self.match]

    @property
    def player_counts(self) -> tuple[int, ...]:
        if self.mode == "battle":
            return (4,)
        return (3, 4) if self.shadow or self.hard else (3, 4, 5)

    def corners(self, players: int) -> int:
        return players + self.shadow

    def hand_size(self, players: int) -> int:
        return 3 if self.hard or self.corners(players) == 5 else 4

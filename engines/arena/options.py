"""A table's options."""

from typing import Literal

from pydantic import Field

from engines.contract import Options

LAST_ROUND = 100


class ArenaOptions(Options):
    mode: Literal["survival", "hill", "flag"] = "survival"
    teams: bool = False
    map: Literal["foundry", "craters", "citadel", "random"] = "foundry"
    # Deployment is round 1.
    rounds: int | None = Field(default=None, ge=2, le=LAST_ROUND)
    minutes: int | None = Field(default=None, ge=1, le=100_000)
    points: int = Field(default=24, ge=12, le=99)
    tournament: bool = False
    stations: Literal["standard", "strong"] = "standard"

    @property
    def player_counts(self) -> tuple[int, ...]:
        if self.teams:
            return (4, 6)
        # Each side in Capture the Flag needs an edge of its own.
        return (2, 3, 4) if self.mode == "flag" else (2, 3, 4, 5, 6)

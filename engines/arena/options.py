"""A table's options."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

from pydantic import Field, TypeAdapter, ValidationError, model_validator

from engines.contract import Options

LAST_ROUND = 100
_YES_OR_NO = TypeAdapter(bool)


class ArenaOptions(Options):
    mode: Literal["survival", "hill", "flag", "relay"] = "survival"
    teams: bool = False
    map: Literal["foundry", "craters", "citadel", "random"] = "foundry"
    # Deployment is round 1.
    rounds: int | None = Field(default=None, ge=2, le=LAST_ROUND)
    minutes: int | None = Field(default=None, ge=1, le=100_000)
    points: int = Field(default=24, ge=12, le=99)
    tournament: bool = False
    stations: Literal["standard", "strong"] = "standard"
    three_teams: bool = False
    place_terrain: bool = False
    repair_stations: bool = True
    shield_generators: bool = True
    jump_gates: bool = True
    # The name of one of the scenarios that are stored with the table's cards.
    scenario: str | None = Field(default=None, min_length=1, max_length=100)

    @model_validator(mode="before")
    @classmethod
    def _three_teams_are_teams(cls, given: Any) -> Any:
        with suppress(ValidationError):
            if isinstance(given, Mapping) and _YES_OR_NO.validate_python(given.get("three_teams")):
                return {**given, "teams": True}
        return given

    @classmethod
    def implied_by(cls, chosen: Mapping[str, Any]) -> Mapping[str, Any]:
        implied = {"three_teams": False} if chosen.get("teams") is False else {}
        return implied | ({"place_terrain": False} if "map" in chosen else {})

    @property
    def team_count(self) -> int:
        return 3 if self.three_teams else 2 if self.teams else 0

    @property
    def player_counts(self) -> tuple[int, ...]:
        if self.teams:
            return (6,) if self.three_teams else (4, 6)
        # Each side in Capture the Flag needs an edge of its own.
        return (2, 3, 4) if self.mode == "flag" else (2, 3, 4, 5, 6)

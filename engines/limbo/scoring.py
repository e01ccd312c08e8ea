"""Who wins a round and a match, worked out from the foes that each round left."""

from collections.abc import Sequence
from dataclasses import dataclass

from engines.limbo.options import LimboOptions
from engines.limbo.state import History
from engines.result import Result, firsts, places_by

# The corners that are scored together. In team solitaire the foes are a team with none.
Team = tuple[int, ...]
THE_FOES: Team = ()


@dataclass(frozen=True, slots=True)
class Match:
    options: LimboOptions
    players: int
    history: History

    @property
    def teams(self) -> tuple[Team, ...]:
        if self.options.mode == "battle":
            return (0, 2), (1, 3)
        if self.options.mode == "solo":
            return tuple([(corner,) for corner in range(self.players + self.options.rival)])
        corners = range(self.options.corners(self.players))
        if self.options.match == "lives":
            return tuple((corner,) for corner in corners)
        return tuple(corners), THE_FOES

    def team_of(self, corner: int) -> Team | None:
        """None for a Shadow who only stands by."""
        return next((team for team in self.teams if corner in team), None)

    def allies(self, seat: int) -> list[int]:
        """The other corners that a seat wants kept clear."""
        if self.options.mode == "solitaire":
            corners = range(self.options.corners(self.players))
            return [corner for corner in corners if corner != seat]
        return [(seat + 2) % 4] if self.options.mode == "battle" else []

    def round_winners(self, left: Sequence[int]) -> list[Team]:
        if self.options.mode == "solitaire":
            return [THE_FOES if any(left) else tuple(range(len(left)))]
        foes = {team: foes_of(team, left) for team in self.teams}
        fewest = min(foes.values())
        return [team for team in foes if foes[team] == fewest]

    def wins(self, team: Team) -> int:
        return sum(team in self.round_winners(left) for left in self.history)

    def first_lives(self, team: Team) -> int:
        return self.options.goal * len(team)

    def lives(self, team: Team) -> int:
        return self.first_lives(team) - sum(foes_of(team, left) for left in self.history)

    def is_over(self) -> bool:
        if self.options.match == "lives":
            return any(self.lives(team) <= 0 for team in self.teams)
        if self.options.match == "wins":
            return any(self.wins(team) >= self.options.goal for team in self.teams)
        return bool(self.history)

    def merit(self, team: Team) -> int:
        """The more, the better the team stands."""
        if self.options.match == "lives":
            return self.lives(team)
        if self.options.match == "wins":
            return self.wins(team)
        return -foes_of(team, self.history[-1])

    def score_parts(self, seat: int, team: Team) -> dict[str, int]:
        if self.options.match == "one":
            return {"foes left": self.history[-1][seat]}
        if self.options.match == "wins":
            return {"round wins": self.wins(team)}
        if self.options.mode == "solitaire":
            return {"rounds survived": len(self.history) - 1}
        lives = self.first_lives(team)
        return {"lives": lives, "lives lost": self.lives(team) - lives}

    def result(self) -> Result:
        seats = range(self.players)
        teams = {seat: team for team in self.teams for seat in team}
        parts = tuple([self.score_parts(seat, teams[seat]) for seat in seats])
        scores = tuple([sum(part.values()) for part in parts])
        if self.options.mode == "solitaire":
            # The foes can only have ended a single round or a race by winning its last round.
            won = self.options.match != "lives" and not any(self.history[-1])
            winners = tuple(seats) if won else ()
            return Result(scores, parts, (1,) * self.players, winners, (0,) * self.players)
        merits = [self.merit(teams[seat]) for seat in seats]
        places = places_by(merits)
        if self.options.rival and self.merit((self.players,)) > max(merits):
            # The Shadow has no seat, so the players keep their order and none of them wins.
            return Result(scores, parts, places, ())
        sides = (0, 1, 0, 1) if self.options.mode == "battle" else None
        return Result(scores, parts, places, firsts(places), sides)


def foes_of(team: Team, left: Sequence[int]) -> int:
    return sum([left[corner] for corner in team])

"""Each seat's chance of winning a whole match, from its score and how the round in hand stands."""

from collections.abc import Sequence
from functools import cache
from math import sqrt

from engines.limbo.scoring import THE_FOES, Match, Team
from engines.search.tactics import winning_chances

# Roughly, between computers: how often a team clears a round, the foes that a round leaves in a
# corner, and how unsure a lead in lives is with one round to go.
_CLEARED = 0.3
_FOES_A_ROUND = 1.5
_SPREAD = 0.8


@cache
def _race(needed: tuple[int, ...], odds: tuple[float, ...]) -> Sequence[float]:
    """By team: the chance of being first to the round wins that it still needs."""
    if min(needed) <= 0:
        return tuple(float(more <= 0) for more in needed)
    return _after_a_round(needed, odds, odds)


def _after_a_round(
    needed: tuple[int, ...], this_round: Sequence[float], odds: tuple[float, ...]
) -> Sequence[float]:
    after = [
        _race((*needed[:team], more - 1, *needed[team + 1 :]), odds)
        for team, more in enumerate(needed)
    ]
    return tuple(
        sum(share * chance for share, chance in zip(this_round, chances, strict=True))
        for chances in zip(*after, strict=True)
    )


def by_wins(match: Match, this_round: Sequence[float] = ()) -> list[float]:
    """`this_round` has each seat's chance of winning the round in hand, if one has begun."""
    teams = match.teams
    odds = (_CLEARED, 1 - _CLEARED) if THE_FOES in teams else (1 / len(teams),) * len(teams)
    needed = tuple(match.options.goal - match.wins(team) for team in teams)
    # What the seats leave over is a rival Shadow's.
    shares = [*this_round, 1 - sum(this_round)][: len(teams)] if this_round else odds
    return _by_seat(match, teams, _after_a_round(needed, shares, odds))


def by_lives(match: Match, left: Sequence[float] = ()) -> list[float]:
    """`left` has the foes that each corner can expect from the round in hand, if one has begun."""
    teams = match.teams
    lives = [match.lives(team) - sum(left[corner] for corner in team if left) for team in teams]
    rounds = 0.5 * bool(left) + max(0, min(lives)) / _FOES_A_ROUND / len(teams[0])
    return _by_seat(match, teams, winning_chances(lives, _SPREAD * sqrt(rounds * len(teams[0]))))


def _by_seat(match: Match, teams: Sequence[Team], chances: Sequence[float]) -> list[float]:
    by_corner = {seat: own for team, own in zip(teams, chances, strict=True) for seat in team}
    return [by_corner[seat] for seat in range(match.players)]

"""Each seat's chance of winning a whole match, from the rounds that are over."""

from functools import cache
from math import sqrt

from engines.limbo.scoring import THE_FOES, Match
from engines.search.tactics import winning_chances

# Roughly, between computers: how often a team clears a round, the foes that a round leaves in a
# corner, and how unsure a lead in lives is with one round to go.
_CLEARED = 0.65
_FOES_A_ROUND = 1.5
_SPREAD = 0.8


@cache
def _race(needed: tuple[int, ...], odds: tuple[float, ...]) -> tuple[float, ...]:
    """By team: the chance of being first to the round wins that it still needs."""
    if min(needed) <= 0:
        return tuple(float(more <= 0) for more in needed)
    after = [
        _race((*needed[:team], more - 1, *needed[team + 1 :]), odds)
        for team, more in enumerate(needed)
    ]
    return tuple(
        sum(share * chance for share, chance in zip(odds, chances, strict=True))
        for chances in zip(*after, strict=True)
    )


def match_chances(match: Match) -> list[float]:
    """By seat, between two rounds."""
    teams, options = match.teams, match.options
    if options.match == "wins":
        odds = (_CLEARED, 1 - _CLEARED) if THE_FOES in teams else (1 / len(teams),) * len(teams)
        chances = list(_race(tuple(options.goal - match.wins(team) for team in teams), odds))
    elif options.mode == "solitaire":
        # It is played to last, and cannot be won.
        chances = [0.0] * len(teams)
    else:
        lives = [match.lives(team) for team in teams]
        rounds = max(1, min(lives) / _FOES_A_ROUND / len(teams[0]))
        chances = winning_chances(lives, _SPREAD * sqrt(rounds * len(teams[0])))
    by_corner = {seat: own for team, own in zip(teams, chances, strict=True) for seat in team}
    return [by_corner[seat] for seat in range(match.players)]

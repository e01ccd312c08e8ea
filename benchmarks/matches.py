"""One player against a table of others, with its share of the wins and how sure that is."""

import time
from dataclasses import dataclass
from math import sqrt
from typing import Any

from engines.chance import Chance
from engines.contract import AnyEngine, Options
from referee.records.simulation import Policy, play_game

_Z_95 = 1.96


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% interval of a share. Split wins vary less than whole ones, so it errs wide."""
    share, room = wins / games, _Z_95**2 / games
    middle = (share + room / 2) / (1 + room)
    half = sqrt(room * share * (1 - share) + room**2 / 4) / (1 + room)
    return max(0.0, middle - half), min(1.0, middle + half)


@dataclass(slots=True)
class Timed:
    """A player, and the CPU time that it spends on moves where it has a choice."""

    engine: AnyEngine
    player: Policy
    seconds: float = 0.0
    moves: int = 0

    def __call__(self, state: Any, seat: int, chance: Chance) -> Any:
        if (forced := self.engine.forced(state, seat)) is not None:
            return forced
        began = time.process_time()
        move = self.player(state, seat, chance)
        self.seconds += time.process_time() - began
        self.moves += 1
        return move

    def seconds_a_move(self) -> float:
        return self.seconds / max(1, self.moves)


def wins_of(
    engine: AnyEngine,
    options: Options,
    challenger: Policy,
    others: Policy,
    seats: int,
    games: int,
    seed: str,
) -> float:
    """The challenger's wins. It moves on one seat a game, and every game is a new deal.

    A win that rivals share is split. A team's win is whole.
    """
    wins = 0.0
    for number in range(games):
        own = number % seats
        players = [challenger if seat == own else others for seat in range(seats)]
        result = play_game(engine, options, players, f"{seed}/{number}").result
        if own in result.winners:
            teams = result.teams or range(seats)
            wins += 1 / len({teams[seat] for seat in result.winners})
    return wins

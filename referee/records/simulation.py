"""Whole games between computers, with no table, clock or Discord. A seed repeats them exactly."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from engines import search
from engines.chance import Chance, KeyedChance, QuickChance
from engines.contract import AnyEngine, Options, Setup
from engines.levels import COMPUTER_NAMES, Level
from engines.result import Result
from referee.records.game_record import Record, RecordedSeat

# Given the state, its seat and a chance of its own, a player returns a move.
Policy: TypeAlias = Callable[[Any, int, Chance], Any]

_NO_SETUP = Setup()


def computer(engine: AnyEngine, level: Level, effort: float = 1.0) -> Policy:
    """A player of this level, whose budget is `effort` times the level's count of playouts."""
    if level is Level.RANDOM:
        return engine.random_move

    def decide(state: Any, seat: int, chance: Chance) -> Any:
        view, seed = engine.view(state, seat), chance.below(1 << 48)
        move = search.choose(engine.name, view, seat, level, seed, effort=effort)
        return engine.parse(state, seat, move)

    return decide


@dataclass(slots=True)
class Played:
    """One finished game."""

    secret: str
    moves: list[Any]
    movers: list[int | None]
    result: Result


def play_game(engine: AnyEngine, options: Options, players: Sequence[Policy], seed: str) -> Played:
    """Play one game by the same checked path, and the same kind of chance, as a table."""
    secret = hashlib.sha256(f"simulation {seed}".encode()).hexdigest()
    chance, whim = KeyedChance(secret), QuickChance(seed)
    state, _ = engine.start(options, [_NO_SETUP] * len(players), chance)
    moves: list[Any] = []
    movers: list[int | None] = []
    waiting, apply = engine.waiting, engine.apply
    while seats := waiting(state):
        seat = seats[0]
        move = players[seat](state, seat, whim)
        apply(state, seat, move, chance)
        moves.append(move)
        movers.append(seat)
    return Played(secret, moves, movers, engine.result(state))


def record_of(engine: AnyEngine, options: Options, levels: Sequence[Level], game: Played) -> Record:
    return Record(
        game=engine.name,
        rules_version=engine.rules_version,
        options=options.model_dump(mode="json"),
        seats=[
            RecordedSeat(name=name, computer=level)
            for name, level in zip(COMPUTER_NAMES, levels, strict=False)
        ],
        secret=game.secret,
        moves=[engine.notation(move) for move in game.moves],
        movers=game.movers,
        result=game.result,
    )


@dataclass(slots=True)
class Tally:
    """Running totals over many games. Lists are by seat."""

    seats: int
    games: int = 0
    decisions: int = 0
    cpu_seconds: float = 0.0
    scores: list[int] = field(init=False)
    wins: list[float] = field(init=False)

    def __post_init__(self) -> None:
        self.scores = [0] * self.seats
        self.wins = [0.0] * self.seats

    def add(self, game: Played) -> None:
        self.games += 1
        self.decisions += len(game.moves)
        for seat, score in enumerate(game.result.scores):
            self.scores[seat] += score
        for seat in game.result.winners:
            self.wins[seat] += 1 / len(game.result.winners)

    @property
    def mean_scores(self) -> list[float]:
        return [total / self.games for total in self.scores]

    @property
    def win_shares(self) -> list[float]:
        return [total / self.games for total in self.wins]

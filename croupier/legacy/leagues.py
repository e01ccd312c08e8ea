"""League rules as the cogs once had them, which refused in words."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial, wraps
from sqlite3 import Connection
from typing import ParamSpec, TypeVar

from cogs.club import league_input
from cogs.club.league_input import Typed
from cogs.language.errors import WordedRefusal
from cogs.table.refusals import by_referee
from engines.contract import AnyEngine, Options
from referee.competitions import league_rules, rounds
from referee.refusals import RefereeRefusal
from storage.leagues import Fixture, League

P = ParamSpec("P")
T = TypeVar("T")


def in_words(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def worded(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except RefereeRefusal as refusal:
            raise WordedRefusal(by_referee(refusal)) from None

    return worded


existing = in_words(league_rules.existing)
sign_up = in_words(league_rules.sign_up)
withdraw = in_words(league_rules.withdraw)


@in_words
def amended(league: League, typed: Typed, now: datetime) -> League:
    league = league_input.amended(league, typed, now)
    league_rules.check_terms(league)
    return league


@in_words
def read_points(typed: str) -> list[int]:
    league_rules.check_points(points := league_input.read_points(typed))
    return points


@in_words
def read_options(engine: AnyEngine, typed: str) -> Options:
    rounds.table_sizes(engine, options := league_input.read_options(engine, typed))
    return options


@dataclass(frozen=True, slots=True)
class Organiser:
    user_id: int
    now: float

    @property
    def _rules(self) -> league_rules.Organiser:
        return league_rules.Organiser(self.user_id, self.now)

    @in_words
    def settle(
        self, db: Connection, old: League, typed: Typed, now: datetime, here: int | None
    ) -> League:
        amend = partial(league_input.amended, typed=typed, now=now)
        return self._rules.settle(db, old, amend, here)

    def unlist(self, db: Connection, league: League, player_id: int) -> None:
        self._rules.unlist(db, league, player_id)

    @in_words
    def fix_round(
        self, db: Connection, league: League, fixtures: list[Fixture], overlap: bool
    ) -> None:
        self._rules.fix_round(db, league, fixtures, overlap)

    @in_words
    def disband(self, db: Connection, league: League) -> None:
        self._rules.disband(db, league)

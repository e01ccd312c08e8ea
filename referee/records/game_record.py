"""A finished game as one JSON file, and the replay that proves it. See docs/records.md."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from math import inf
from typing import Annotated, Any, Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from engines.chance import KeyedChance
from engines.contract import AnyEngine, Options, Setup
from engines.errors import AmbiguousMove, BrokenRule, NotYourTurn, Refusal
from engines.events import Event
from engines.levels import Level
from engines.registry import engine_for, game_names
from engines.result import Result

FORMAT: Final = "croupier-record"
VERSION: Final = 1
LARGEST_RECORD = 2 * 1024 * 1024
# All but the moves and the card pack. Validation would spend seconds listing a larger one's faults.
LARGEST_HEADING = 128 * 1024
# The move, made by nobody, that says that the game's minutes are up.
TIME = "time"
_LONG_PARTS = ("moves", "movers", "automatic", "pack")
_MOST_DIGITS = 20
_TOO_DEEP = "The file is nested far more deeply than a record."

Text = Annotated[str, Field(max_length=200)]


class RecordError(Exception):
    """A record does not verify. The message names the first reason."""


class UnreadableRecord(RecordError):
    """The file is not a record."""


class OtherRules(RecordError):
    """The record comes from another version of Croupier, which says nothing against it."""


class Disagreement(RecordError):
    """The replay does not bear the record out."""


class RecordedSeat(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Text
    computer: Level | None = None
    setup: Setup = Setup()


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    format: Literal["croupier-record"] = FORMAT
    version: Literal[1] = VERSION
    game: Text
    rules_version: int
    options: dict[str, bool | int | Text | None]
    pack: str | None = None
    seats: list[RecordedSeat]
    secret: Text
    moves: list[Text] = Field(fail_fast=True)
    # The seat that made each move, or None for `TIME`.
    movers: list[int | None] = Field(fail_fast=True)
    result: Result
    # The numbers of the moves that a computer or an order made in a person's seat.
    automatic: list[int] = Field([], fail_fast=True)

    @model_validator(mode="after")
    def _one_mover_to_a_move(self) -> Self:
        if len(self.moves) != len(self.movers):
            raise ValueError(f"it has {len(self.moves)} moves but {len(self.movers)} movers")
        if not all(1 <= number <= len(self.moves) for number in self.automatic):
            raise ValueError("automatic names a move that it does not have")
        return self

    def to_json(self) -> str:
        # Without the key, 0.1.0 can read the record too.
        return (
            self.model_dump_json(indent=1, exclude=None if self.automatic else {"automatic"}) + "\n"
        )

    def replay(self) -> Iterator["Step"]:
        setups = [seat.setup for seat in self.seats]
        moves = zip(self.moves, self.movers, strict=True)
        return replay(
            self.game, self.options, setups, self.pack, self.secret, moves, self.rules_version
        )


@dataclass(frozen=True, slots=True)
class Step:
    """The game after its start or a move. It unpacks as `state, events`."""

    # One object all along, changed in place: copy it to keep it.
    state: Any
    events: list[Event]
    # How far the table's chance has got.
    draws: int

    def __iter__(self) -> Iterator[Any]:
        return iter((self.state, self.events))


def replay(
    game: str,
    options: Options | Mapping[str, Any],
    setups: Sequence[Setup],
    pack: str | None,
    secret: str,
    moves_with_movers: Iterable[tuple[str, int | None]],
    rules_version: int | None = None,
) -> Iterator[Step]:
    """Play a game again from its secret. Raises `Disagreement` at the first impossible thing."""
    engine = engine_for(game)
    if rules_version is not None:
        engine = engine.under_rules(rules_version) or engine
    chance = KeyedChance(secret)
    try:
        options = engine.options_type.model_validate(options)
    except ValidationError as error:
        raise Disagreement(f"The options are impossible: {first_problem(error)}.") from error
    timed = engine.time_limit(options) is not None
    state, events = _start(engine, options, setups, pack, chance)
    yield Step(state, events, chance.draws)
    for number, (move, seat) in enumerate(moves_with_movers, 1):
        what = f"Move {number} ({move!r})"
        if not engine.waiting(state):
            raise Disagreement(f"{what} comes after the end of the game.")
        if seat is None and not (timed and move == TIME):
            raise Disagreement(f"{what} has no mover.")
        try:
            if seat is None:
                events = engine.call_time(state)
            elif engine.may_move(state, seat):
                events = engine.apply(state, seat, engine.parse(state, seat, move), chance)
            else:
                raise NotYourTurn
        except Refusal as refusal:
            raise Disagreement(f"{what} by seat {seat} {_fault(refusal)}.") from refusal
        yield Step(state, events, chance.draws)


def _start(
    engine: AnyEngine,
    options: Options,
    setups: Sequence[Setup],
    pack: str | None,
    chance: KeyedChance,
) -> tuple[Any, list[Event]]:
    if len(setups) not in engine.player_counts(options):
        raise Disagreement(f"The options do not allow {len(setups)} seats.")
    try:
        for setup in setups:
            engine.check_setup(options, setup, pack)
        return engine.start(options, setups, chance, pack)
    except Refusal as refusal:
        raise Disagreement(f"The setup {_fault(refusal)}.") from refusal
    except ValueError as error:
        raise Disagreement(f"The setup is impossible: {str(error)[:200]!r}.") from error


def _fault(refusal: Refusal) -> str:
    match refusal:
        case NotYourTurn():
            return "is out of turn"
        case BrokenRule(reason=reason):
            where = f" at {place!r}" if (place := refusal.facts.get("where")) else ""
            return f"breaks a rule ({reason.name.lower().replace('_', ' ')}){where}"
        case AmbiguousMove():
            return "could mean several moves"
    return "is not in the game's notation"


def first_problem(error: ValidationError) -> str:
    """Where the first thing is wrong, and how, in one printable line."""
    problem = error.errors()[0]
    where = repr(".".join(map(str, problem["loc"]))[:60])[1:-1]
    how = problem["msg"].removeprefix("Value error, ").rstrip(".")
    return f"{where}: {how}" if where else how


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A repeated key could show a person one result and the replay another."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise UnreadableRecord(f"The key {key[:60]!r} appears twice.")
        found[key] = value
    return found


def _whole_number(digits: str) -> int | float:
    """One that no field could hold is read as infinite, so that validation names the field."""
    return int(digits) if len(digits) <= _MOST_DIGITS else inf


def read_record(data: bytes) -> Record:
    """Read a file's bytes, however an editor has saved them. Raises a `RecordError`."""
    if len(data) > LARGEST_RECORD:
        raise UnreadableRecord(f"The file is over {LARGEST_RECORD >> 20} MB; no record is.")
    try:
        found = json.loads(data, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except RecursionError as error:
        raise UnreadableRecord(_TOO_DEEP) from error
    except UnicodeDecodeError as error:
        raise UnreadableRecord("The file is not Unicode text. Save it as UTF-8.") from error
    except ValueError as error:
        raise UnreadableRecord(f"The file is not JSON: {error}.") from error
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise UnreadableRecord(f'The file is not a game record: it has no "format": "{FORMAT}".')
    version = found.get("version")
    if isinstance(version, int) and version > VERSION:
        raise OtherRules(f"The record is in a newer format ({version}). Upgrade Croupier.")
    heading = {key: part for key, part in found.items() if key not in _LONG_PARTS}
    try:
        if len(json.dumps(heading)) > LARGEST_HEADING:
            raise UnreadableRecord("The seats, options and result are far larger than a record's.")
        return Record.model_validate(found)
    except RecursionError as error:
        raise UnreadableRecord(_TOO_DEEP) from error
    except ValidationError as error:
        raise UnreadableRecord(f"The record is malformed: {first_problem(error)}.") from error


def check_rules(record: Record) -> None:
    """Raise unless this Croupier has the rules that the game was played by."""
    if record.game not in game_names():
        raise UnreadableRecord(
            f"There is no game {record.game!r}. Known: {', '.join(game_names())}."
        )
    engine = engine_for(record.game)
    then, now = record.rules_version, engine.rules_version
    if then < now and not engine.under_rules(then):
        raise OtherRules(
            f"The game was played under version {then} of the {record.game} rules, which have "
            f"since been corrected (this is version {now}). That says nothing against the record: "
            "check it with the Croupier release that made it."
        )
    if then > now:
        raise OtherRules(
            f"The game was played under version {then} of the {record.game} rules, and this "
            f"Croupier has only version {now}. Upgrade it to check the record."
        )


def verify_record(record: Record) -> None:
    """Replay every move and compare the result. Raises a `RecordError`."""
    check_rules(record)
    engine = engine_for(record.game)
    for step in record.replay():
        state = step.state
    if engine.waiting(state):
        raise Disagreement(f"The game is not over after its {len(record.moves)} moves.")
    result = engine.result(state)
    for part in fields(Result):
        stated, replayed = getattr(record.result, part.name), getattr(result, part.name)
        if stated != replayed:
            raise Disagreement(
                f"result.{part.name} differs: the record says {json.dumps(stated)[:300]}, "
                f"but the moves give {json.dumps(replayed)}."
            )

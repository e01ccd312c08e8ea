"""Bugs to plant in the bot, each with the check that must catch it."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partialmethod
from itertools import count
from typing import Any, NamedTuple, TypeAlias

from benchmarks.chaos.audit import Check
from cogs.delivery.outbox_worker import OutboxWorker
from cogs.messages.sender import Sender
from cogs.table import call
from engines.chance import KeyedChance
from engines.registry import engine_for, game_names
from engines.result import Result
from referee.clocks.outages import Uptime
from referee.tables import after_change, countdown, moves
from storage import history, models, results
from storage.errors import StorageError

# `setattr`, or something that can undo it.
Patch: TypeAlias = Callable[[Any, str, Any], None]

# The file that names the game whose engine is to raise.
BROKEN_ENGINE = "broken-engine"


class EngineFault(Exception):
    """The one error whose traceback belongs in the log."""


def rig_engines(broken: Callable[[], str], patch: Patch = setattr) -> None:
    """The broken game's engine raises in a table's move, after it has changed the state."""

    def apply(engine: Any, game: str, real: Any, state: Any, *move: Any) -> Any:
        events = real(engine, state, *move)
        if isinstance(move[-1], KeyedChance) and broken() == game:
            raise EngineFault
        return events

    for game in game_names():
        kind = type(engine_for(game))
        patch(kind, "apply", partialmethod(apply, game, kind.apply))


class Plant(NamedTuple):
    plant: Callable[[Patch], None]
    caught_by: Check


PLANTS: dict[str, Plant] = {}


def _caught_by(check: Check) -> Callable[[Callable[[Patch], None]], None]:
    def register(plant: Callable[[Patch], None]) -> None:
        PLANTS[plant.__name__.replace("_", "-")] = Plant(plant, check)

    return register


@_caught_by(Check.STORED_ONCE)
def acknowledges_a_failed_write(patch: Patch) -> None:
    real = call._apology

    def apology(asked: call.Call, error: Exception) -> str:
        asked.stored = True
        return real(asked, error)

    patch(call, "_apology", apology)


@_caught_by(Check.STORED_ONCE)
def takes_an_old_button(patch: Patch) -> None:
    real = moves.deciding_seat
    patch(moves, "deciding_seat", lambda session, user_id, _: real(session, user_id, None))


@_caught_by(Check.WHOLE)
def saves_in_two_transactions(patch: Patch) -> None:
    """The second fails now and then, as if the process had died between them."""
    real, calls = history.add_entries, count()

    def add_entries(db: Any, table_id: int, entries: list[history.Entry]) -> None:
        db.commit()
        db.execute("BEGIN IMMEDIATE")
        if history.moves(db, table_id) and next(calls) % 40 == 0:
            raise StorageError("cut short")
        real(db, table_id, entries)

    patch(history, "add_entries", add_entries)


@_caught_by(Check.BOARD)
def never_edits(patch: Patch) -> None:
    async def edit(*_: object) -> None:
        pass

    patch(Sender, "edit", edit)


@_caught_by(Check.ANNOUNCED)
def gives_up_after_one_try(patch: Patch) -> None:
    async def wait_after(*_: object) -> None:
        pass

    patch(OutboxWorker, "_wait_after", wait_after)


@_caught_by(Check.NO_REPEAT)
def forgets_its_nonce(patch: Patch) -> None:
    real = Sender.send

    def send(line: Sender, channel_id: int, page: Any, _: str, **how: Any) -> Any:
        return real(line, channel_id, page, secrets.token_hex(8), **how)

    patch(Sender, "send", send)


@_caught_by(Check.TOLD)
def keeps_quiet_about_errors(patch: Patch) -> None:
    real = call.Call.send

    async def send(asked: call.Call, page: Any) -> bool:
        return (isinstance(page, str) and "not stored" in page) or await real(asked, page)

    patch(call.Call, "send", send)


@_caught_by(Check.NO_TIME_LOST)
def runs_clocks_through_outages(patch: Patch) -> None:
    patch(Uptime, "outages", lambda *_: [])


@_caught_by(Check.FINISHES)
def forgets_its_computers(patch: Patch) -> None:
    patch(after_change, "computer_to_move", lambda _: None)


@_caught_by(Check.SIDESHOWS)
def lets_a_full_lobby_wait(patch: Patch) -> None:
    patch(countdown, "FULL_WAIT", 365 * 24 * 3600)


@_caught_by(Check.VERIFIES)
def stores_a_wrong_result(patch: Patch) -> None:
    real = results.save_outcome

    def save_outcome(db: Any, table_id: int, outcome: str) -> None:
        result = models.load(Result, outcome)
        real(db, table_id, models.dump(replace(result, scores=tuple(s + 1 for s in result.scores))))

    patch(results, "save_outcome", save_outcome)

"""Holds the database and the channels against what the players did and were told."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from itertools import groupby
from pathlib import Path
from sqlite3 import Connection, connect
from typing import Any, NamedTuple

from discord.utils import snowflake_time

from benchmarks.chaos.ledger import Ledger, Press, Told, decision_of, table_of
from cogs.table.pages.board import board_page
from demo.places import Place
from demo.platform import NONCE_LIFE
from demo.tables import owed_moves
from demo.world import World
from engines import codec
from engines.errors import Refusal
from referee.records import game_record, replays
from referee.refusals import RefereeRefusal
from referee.tables import moves, visibility
from referee.tables.after_change import computer_to_move
from referee.tables.notes import Note, NoteKind
from referee.tables.session import Session
from storage import history, models, tables
from storage.database import FILE_NAME
from storage.models import Cause, Phase, Table
from storage.outbox import JobKind

# Longer than a bot takes to log in and see which servers have it.
ROLL_CALL = 5.0


class Check(StrEnum):
    STORED_ONCE = "every acknowledged move is stored exactly once"
    WHOLE = "no move is half applied"
    BOARD = "every board has caught up"
    ANNOUNCED = "every turn and every result is announced"
    NO_REPEAT = "a notice is repeated only after an outage"
    TOLD = "a player whose move could not be stored is told so"
    NO_TIME_LOST = "no fault costs a player their turn"
    FINISHES = "every table that has a channel finishes"
    VERIFIES = "every record verifies"
    SIDESHOWS = "a full lobby, a game in DMs, reviews and a knockout all run to their end"
    QUIET_LOG = "only a bug logs a traceback"


class Breach(NamedTuple):
    check: Check
    table_id: int | None
    detail: str


@contextmanager
def reading(data: Path) -> Iterator[Connection]:
    """Read-only, so that recovering from a crash is left to the bot."""
    with closing(connect(f"{(data / FILE_NAME).absolute().as_uri()}?mode=ro", uri=True)) as db:
        db.execute("BEGIN")
        yield db


class Audit:
    def __init__(self, world: World, data: Path, ledger: Ledger) -> None:
        self.world, self.data, self.ledger = world, data, ledger
        # Finished and found sound, so left out until the end.
        self._closed: set[int] = set()
        # Tables that were broken on purpose and for good, and those whose snapshot was.
        self.wrecked: set[int] = set()
        self.corrupted: set[int] = set()

    def busy(self) -> float | None:
        """When the bot will next have something to do, but for people's clocks."""
        now = self.world.now.timestamp()
        with reading(self.data) as db:
            for table in self._tables(db):
                back = table.guild_id not in self.world.platform.shut_out_of
                if computer_to_move(table) is not None:
                    return max(now, table.wake_at or now)
                if back and table.paused is Cause.BOT_REMOVED:
                    return now + ROLL_CALL
            owed = db.execute(
                "SELECT table_id, not_before FROM errands WHERE kind != ? AND not_before < ?",
                (JobKind.NUDGE, now + 30 * 60),
            )
            return min((at for table_id, at in owed if table_id not in self.wrecked), default=None)

    def after_a_crash(self) -> list[Breach]:
        """What must hold at every moment."""
        with reading(self.data) as db:
            return [breach for table in self._tables(db) for breach in self._stored(db, table)]

    def at_rest(self) -> list[Breach]:
        """What must hold once the faults are over and the bot has had time to catch up."""
        found = list(self._repeats())
        with reading(self.data) as db:
            for table in self._tables(db):
                before = len(found)
                found += self._stored(db, table)
                found += self._board(db, table)
                found += self._announced(table)
                found += _missed(db, table)
                if table.phase is Phase.FINISHED:
                    found += _verified(db, table)
                    if len(found) == before:
                        self._closed.add(table.id)
        return found

    def unanswered(self, presses: list[Press]) -> list[Breach]:
        """For presses that reached a bot which was not killed."""
        silent = (press for press in presses if press.token not in self.ledger.addressed)
        return [Breach(Check.TOLD, None, f"{press.parts} got no answer") for press in silent]

    def unfinished(self) -> list[Table]:
        with reading(self.data) as db:
            return [table for table in self._tables(db) if table.phase is not Phase.FINISHED]

    def at_the_end(self) -> list[Breach]:
        self._closed.clear()
        self.corrupted.clear()
        stalled = (table for table in self.unfinished() if self._place(table))
        return [*self.at_rest(), *(Breach(Check.FINISHES, t.id, t.game) for t in stalled)]

    def _tables(self, db: Connection) -> Iterator[Table]:
        for (table_id,) in db.execute("SELECT id FROM tables").fetchall():
            if table_id not in self.wrecked | self._closed:
                table = tables.get(db, table_id)
                if table and table.started_at is not None:
                    yield table

    def _place(self, table: Table) -> Place | None:
        exists = table.channel_id in self.world.backend.channels
        return Place(self.world.platform, table.channel_id) if exists else None

    def _stored(self, db: Connection, table: Table) -> Iterator[Breach]:
        """Replay the stored moves, and compare all else that is stored, and every press."""
        session = Session(table, *tables.vault(db, table.id), 0.0)
        engine, vault, moves = session.engine, session.vault, history.moves(db, table.id)
        accounts = {
            number: _Account(self.ledger.inboxes[table.id, seat.user_id].presses)
            for number, seat in enumerate(table.seats)
            if seat.user_id
        }
        events: list[str] = []
        played = [(notation, seat) for seat, notation in moves]
        pack = tables.pack(db, table.id)
        steps = game_record.replay(
            table.game,
            session.options,
            session.setups,
            pack,
            vault.secret,
            played,
            table.rules_version,
        )
        try:
            for step, (seat, notation) in zip(steps, [*moves, (None, "")], strict=True):
                events += [codec.dump_event(event)[0] for event in step.events]
                if seat in accounts and engine.forced(step.state, seat) is None:
                    accounts[seat].explain(engine, step.state, seat, notation)
        except game_record.RecordError as error:
            yield Breach(Check.WHOLE, table.id, str(error))
            return
        for seat, account in accounts.items():
            if problem := account.problem():
                yield Breach(Check.STORED_ONCE, table.id, f"seat {seat}: {problem}")

        logged = db.execute(
            "SELECT kind FROM log WHERE table_id = ? AND kind != ? ORDER BY number",
            (table.id, history.NOTE),
        )
        agrees = {
            "count of moves": (vault.moves, vault.draws) == (len(moves), step.draws),
            "log": [kind for (kind,) in logged] == events,
            "awaited seats": not table.open
            or {n for n, s in enumerate(table.seats) if s.waiting} == {*engine.waiting(step.state)},
            "snapshot": codec.load_state(engine, session.snapshot) == step.state
            if session.snapshot
            else table.id in self.corrupted,
        }
        for part in (part for part, same in agrees.items() if not same):
            yield Breach(Check.WHOLE, table.id, f"its {part} and its moves disagree")

    def _board(self, db: Connection, table: Table) -> Iterator[Breach]:
        if (place := self._place(table)) is None:
            return
        boards = [
            message
            for message in place.newest_first()
            if message.embeds and table_of(message) == table.id
        ]
        look = visibility.take(db, table.id, None, None, self.world.now.timestamp())
        present = board_page(look).embeds()[0]
        if not boards or _words(boards[0].embeds[0]) != _words(present.to_dict()):
            shown = boards[0].text if boards else "nothing"
            yield Breach(Check.BOARD, table.id, f"it shows {shown!r}, not {present.to_dict()}")
        for left_over in boards[1:]:
            if not self._outlasted(left_over.id, boards[0].id):
                yield Breach(Check.BOARD, table.id, f"an old one is left: {left_over.text!r}")

    def _outlasted(self, first_id: int, second_id: int) -> bool:
        """Whether an outage came between two messages, and was long enough to lose a nonce."""
        first, second = map(snowflake_time, (first_id, second_id))
        between = any(first <= end and start <= second for start, end in self.ledger.outages)
        return between and second - first >= NONCE_LIFE

    def _announced(self, table: Table) -> Iterator[Breach]:
        for seat in table.seats:
            if seat.user_id is None:
                continue
            inbox = self.ledger.inboxes[table.id, seat.user_id]
            if not self._place(table) and seat.user_id in self.ledger.refused_dms:
                continue
            asked = inbox.asked and decision_of(owed_moves(inbox.asked)[0]) == seat.decision
            if table.awaits(seat.user_id) and not (asked or inbox.pinged):
                lost = f"{seat.name} was not called to {seat.decision}, after {inbox.presses[-2:]}"
                yield Breach(Check.ANNOUNCED, table.id, lost)
            if table.phase is Phase.FINISHED and not inbox.knows_result:
                yield Breach(Check.ANNOUNCED, table.id, f"{seat.name} does not know the result")

    def _repeats(self) -> Iterator[Breach]:
        for first, again in self.ledger.repeats:
            if not self._outlasted(first.id, again.id):
                yield Breach(Check.NO_REPEAT, table_of(again), again.text[:200])


class _Account:
    """Matches a seat's stored moves to its presses: one for each decision that was acknowledged,
    at most one for each that got no answer, and none for any other."""

    def __init__(self, presses: list[Press]) -> None:
        in_order = sorted(presses, key=lambda press: press.decision)
        self._decisions = [list(each) for _, each in groupby(in_order, lambda p: p.decision)]
        self._acknowledged = [
            [press for press in each if press.told is Told.STORED] for each in self._decisions
        ]
        # Each is a number of decisions that could account for the moves so far.
        self._used = {0}
        self._unexplained: str | None = None

    def explain(self, engine: Any, state: Any, seat: int, notation: str) -> None:
        def makes_it(press: Press) -> bool:
            try:
                whole = moves.step_after(engine, state, seat, press.parts) is None
            except (RefereeRefusal, Refusal):
                return False
            return whole and engine.notation(engine.assemble(state, seat, press.parts)) == notation

        used = set()
        for first in self._used:
            for at in range(first, len(self._decisions)):
                unanswered = (p for p in self._decisions[at] if p.told is Told.NOTHING)
                if any(map(makes_it, self._acknowledged[at] or unanswered)):
                    used.add(at + 1)
                if self._acknowledged[at]:
                    break
        if self._used and not used:
            self._unexplained = notation
        self._used = used

    def problem(self) -> str | None:
        if any(len(each) > 1 for each in self._acknowledged):
            return "one decision was acknowledged twice"
        if self._unexplained is not None:
            return f"{self._unexplained!r} is stored, but is not the move that the player made"
        if any(self._acknowledged[max(self._used) :]):
            return "an acknowledged move is not stored"
        return None


def _words(embed: Any) -> list[str]:
    """Without times, since a board is not edited for a deadline that shifts by seconds."""
    texts = [embed.get("description", ""), *(field["value"] for field in embed.get("fields", ()))]
    return re.sub(r"<t:\d+", "", " ".join(texts)).split()


def _missed(db: Connection, table: Table) -> Iterator[Breach]:
    for entry in history.entries(db, table.id, None):
        if entry.kind == history.NOTE and models.load(Note, entry.facts).what is NoteKind.MISSED:
            yield Breach(Check.NO_TIME_LOST, table.id, "a stand-in made a move")


def _verified(db: Connection, table: Table) -> Iterator[Breach]:
    try:
        game_record.verify_record(
            game_record.read_record(replays.record_of(db, table.id).to_json().encode())
        )
    except (game_record.RecordError, RefereeRefusal) as error:
        yield Breach(Check.VERIFIES, table.id, repr(error))

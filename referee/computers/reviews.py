"""Reviews are rows that are owed, worked out one at a time behind the computers' moves."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import TypeVar

from engines.review import chances
from engines.review.chances import Chart
from engines.review.decisions import Review, playouts_for
from engines.review.work import Work
from referee.computers.pool import ComputerPool
from referee.delivery.panels import TOKEN_LIFE
from referee.records.reviewing import chart_of, effort_for, review_of
from referee.refusals import RefereeRefusal, Why
from referee.runtime.dispatcher import Dispatcher
from referee.tables import automatic_moves
from referee.timing import DAY, HOUR, MINUTE
from storage import models, outbox, posts, reviews, tables
from storage.database import Database
from storage.errors import StorageError
from storage.models import Phase, Table
from storage.outbox import Job, JobKind, key_of
from storage.posts import Post

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_IN_AN_HOUR = 10
# A review that has failed can be asked for again after this.
RETRY_AFTER = 10 * MINUTE


@dataclass(frozen=True, slots=True)
class Finished:
    review: Review
    chart: Chart


@dataclass(frozen=True, slots=True)
class Working:
    # From 0 to 1, or None while it waits for other reviews.
    done: float | None


@dataclass(frozen=True, slots=True)
class Failed:
    retry_at: float


@dataclass(frozen=True, slots=True)
class TooMany:
    retry_at: float


def seat_in(table: Table, user_id: int) -> int | None:
    """Where the person played, even if they left before the end."""
    return next((stay.seat for stay in table.stays if stay.user_id == user_id), None)


def chart_at(db: Connection, table_id: int) -> Chart | None:
    facts = reviews.chart(db, table_id)
    return models.load(Chart, facts) if facts else None


def finished(db: Connection, table_id: int, user_id: int) -> Finished | None:
    request, chart = reviews.get(db, table_id, user_id), chart_at(db, table_id)
    if request and request.facts and chart:
        return Finished(models.load(Review, request.facts), chart)
    return None


def waiting_key(user_id: int) -> str:
    """Of the post that says that a review is being worked out."""
    return f"review:{user_id}"


class Reviews:
    def __init__(
        self,
        database: Database,
        pool: ComputerPool,
        now: Callable[[], float],
        on_jobs: Callable[[], None],
    ) -> None:
        self._database, self._pool, self._now, self._on_jobs = database, pool, now, on_jobs
        self._jobs = Dispatcher(self._owed, self._work_out, now, 1, longest_sleep=DAY)
        self._done: dict[tuple[int, int], float] = {}

    def poke(self) -> None:
        self._jobs.poke()

    async def stop(self) -> None:
        """The review in hand is still owed, and begins again at the next start."""
        await self._jobs.stop(patience=0)

    async def ask(self, table_id: int, user_id: int) -> Finished | Working | Failed | TooMany:
        """Only a first request costs anything, or counts toward the person's limit."""
        request = await self._database.read(reviews.get, table_id, user_id)
        if request is None or (request.failed and request.asked_at + RETRY_AFTER <= self._now()):
            if refused := await self._database.write(_queue, table_id, user_id, self._now()):
                return refused
            self.poke()
        return await self.standing(table_id, user_id)

    async def standing(self, table_id: int, user_id: int) -> Finished | Working | Failed:
        request = await self._database.read(reviews.get, table_id, user_id)
        if request and request.failed:
            return Failed(request.asked_at + RETRY_AFTER)
        if found := await self._database.read(finished, table_id, user_id):
            return found
        first = await self._database.read(reviews.owed, 1) == [(table_id, user_id)]
        return Working(self._done.get((table_id, user_id), 0.0) if first else None)

    async def watch(self, table_id: int, user_id: int, token: str) -> None:
        """The message of this token is to show the review once it is ready."""
        await self._database.write(_watch, table_id, user_id, token, self._now())
        self._on_jobs()

    async def unwatch(self, table_id: int, user_id: int) -> None:
        if await self._database.read(posts.get, table_id, waiting_key(user_id)):
            await self._database.write(posts.forget, table_id, waiting_key(user_id))

    async def _owed(self, limit: int) -> tuple[list[tuple[int, int]], None]:
        return await self._database.read(reviews.owed, limit), None

    async def _work_out(self, key: tuple[int, int]) -> None:
        self._done[key], facts = 0.0, None
        try:
            facts = models.dump(await self._review(*key))
        except StorageError:
            raise
        except Exception as error:
            # A game's own error could quote its cards.
            log.error("Table %d: a review failed (%s)", key[0], type(error).__name__)
        finally:
            del self._done[key]
        await self._database.write(_settle, *key, facts, self._now())
        self._on_jobs()

    async def _review(self, table_id: int, user_id: int) -> Review:
        table = await self._database.read(tables.get, table_id)
        seat = seat_in(table, user_id) if table else None
        if table is None or seat is None:
            raise RefereeRefusal(Why.NOT_SEATED)
        record = await self._database.read(automatic_moves.full_record, table_id)
        playouts = playouts_for(table.game, effort_for(record)) * (1 + chances.SHARE)

        async def run(work: Work[T]) -> T:
            answer = None
            while True:
                try:
                    piece = work.send(answer)
                except StopIteration as end:
                    outcome: T = end.value
                    return outcome
                answer = await self._pool.when_free(piece.run)
                done = self._done[table_id, user_id] + piece.playouts / playouts
                self._done[table_id, user_id] = min(0.99, done)

        if not await self._database.read(reviews.chart, table_id):
            chart = models.dump(await run(chart_of(record)))
            await self._database.write(reviews.save_chart, table_id, chart)
        own = automatic_moves.as_played_by(record, table.stays, user_id)
        return await run(review_of(own, seat))


def _queue(db: Connection, table_id: int, user_id: int, now: float) -> TooMany | None:
    table, request = tables.get(db, table_id), reviews.get(db, table_id, user_id)
    if table is None or table.phase is not Phase.FINISHED:
        raise RefereeRefusal(Why.NOT_FINISHED)
    if seat_in(table, user_id) is None:
        raise RefereeRefusal(Why.NOT_SEATED)
    if request and not request.failed:
        return None
    lately = reviews.times_asked(db, user_id, now - HOUR, now)
    if len(lately) >= MOST_IN_AN_HOUR:
        return TooMany(lately[-MOST_IN_AN_HOUR] + HOUR)
    reviews.ask(db, table_id, user_id, now)
    return None


def _watch(db: Connection, table_id: int, user_id: int, token: str, now: float) -> None:
    # The person may have deleted their data, or the review have ended, while it was being shown.
    if request := reviews.get(db, table_id, user_id):
        posts.save(db, Post(table_id, waiting_key(user_id), 0, 0, now, token=token))
        if request.facts or request.failed:
            _owe_showing(db, table_id, user_id, now)


def _settle(db: Connection, table_id: int, user_id: int, facts: str | None, now: float) -> None:
    reviews.settle(db, table_id, user_id, facts)
    if posts.get(db, table_id, waiting_key(user_id)):
        _owe_showing(db, table_id, user_id, now)


def _owe_showing(db: Connection, table_id: int, user_id: int, now: float) -> None:
    key = key_of(JobKind.REVIEW, user_id)
    outbox.enqueue(db, Job(table_id, key, JobKind.REVIEW, user_id, now, now + TOKEN_LIFE))

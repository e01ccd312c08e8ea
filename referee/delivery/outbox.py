"""The outbox as its worker sees it: what is due, and what became of each job."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from sqlite3 import Connection
from typing import Any

from storage import appearances, outbox, posts, preferences, tables, welcomes
from storage.database import Database
from storage.models import Phase
from storage.outbox import Job, JobKind, Lane, key_of
from storage.posts import Post

# The keys of a table's lasting messages in its channel.
LOBBY, BOARD, FINAL = "lobby", "board", "final"
# Timers ring a hair early.
_SLACK = 0.01


class Outbox:
    def __init__(
        self, database: Database, now: Callable[[], float], wake: Callable[[], None]
    ) -> None:
        """`wake` is called when a job has become due other than by the passing of time."""
        self._database, self._now, self._wake = database, now, wake

    def due_lanes(self, limit: int) -> tuple[list[Lane], float | None]:
        return self._database.read_on_loop(outbox.due_lanes, self._now() + _SLACK, limit)

    def due_in(self, lane: Lane) -> list[Job]:
        return self._database.read_on_loop(outbox.due_in, lane, self._now() + _SLACK)

    def nonce_of(self, table_id: int, key: str) -> str | None:
        return self._database.read_on_loop(outbox.nonce_of, table_id, key)

    def facts_of(self, table_id: int, key: str) -> dict[str, Any] | None:
        return self._database.read_on_loop(outbox.facts_of, table_id, key)

    def post(self, table_id: int, key: str) -> Post | None:
        return self._database.read_on_loop(posts.get, table_id, key)

    async def finish(self, job: Job, post: Post | None) -> None:
        """Tick a job off, and in the same transaction note where its message is."""

        def tick_off(db: Connection) -> None:
            if post and _still_known(db, job):
                posts.save(db, post)
            outbox.finish(db, job)

        await self._database.write_unsynced(tick_off)

    async def postpone(self, jobs: list[Job], until: float, *, failed: bool) -> None:
        await self._database.write(outbox.postpone, jobs, until, failed=failed)

    async def renew_nonce(self, job: Job) -> None:
        await self._database.write(outbox.renew_nonce, job)

    async def note_replaced(self, post: Post) -> None:
        """Before its successor is sent."""
        await self._database.write_unsynced(posts.save, post)

    async def note_post(self, job: Job, post: Post) -> None:
        await self._note(job, partial(posts.save, post=post))

    async def note_in_profile(self, job: Job, **facts: Any) -> None:
        """Keep what a job has found out about reaching its person."""
        change = partial(replace, **facts)
        await self._note(job, lambda db: preferences.change_profile(db, job.user_id or 0, change))

    async def follow_up(self, job: Job, kind: JobKind, at: float, **facts: object) -> None:
        sequel = replace(job, key=key_of(kind, job.user_id), kind=kind, facts=facts, not_before=at)
        await self._note(job, partial(outbox.enqueue, job=sequel))

    async def owe_panel(self, guild_id: int, channel_id: int) -> None:
        await self._database.write(welcomes.owe, guild_id, channel_id)

    async def welcomed(self, welcome: welcomes.Welcome) -> None:
        await self._database.write(welcomes.settle, welcome)

    async def retry_failed(self, guild_id: int | None, channel_id: int | None = None) -> None:
        """Try at once what has failed in a place. None stands for any."""
        now = self._now()
        if failed := await self._database.read(outbox.put_off, guild_id, now, channel_id):
            await self._database.write(outbox.retry, failed, now)
            self._wake()

    async def messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        """If one was a table's board or lobby, another is owed."""
        if self._database.read_on_loop(_lost_board, channel_id, message_ids):
            await self._database.write(_owe_board, channel_id, message_ids, self._now())
            self._wake()

    async def _note(self, job: Job, write: Callable[[Connection], object]) -> None:
        await self._database.write_unsynced(lambda db: _still_known(db, job) and write(db))


def _still_known(db: Connection, job: Job) -> bool:
    """A job's person may have deleted their data during its request."""
    return job.user_id is None or appearances.knows(db, job.table_id, job.user_id)


def _lost_board(db: Connection, channel_id: int, message_ids: set[int]) -> Post | None:
    if table := tables.open_in_channel(db, channel_id):
        post = posts.get(db, table.id, LOBBY if table.phase is Phase.LOBBY else BOARD)
        if post and post.message_id in message_ids:
            return post
    return None


def _owe_board(db: Connection, channel_id: int, message_ids: set[int], now: float) -> None:
    if post := _lost_board(db, channel_id, message_ids):
        posts.forget(db, post.table_id, post.key)
        kind = JobKind.BOARD
        outbox.enqueue(db, Job(post.table_id, key_of(kind), kind, None, now, float("inf")))

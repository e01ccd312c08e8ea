"""Remembers when the bot or Discord was down, since that time counts against nobody."""

from sqlite3 import Connection

from referee.timing import DAY, Span
from storage import metadata

ALIVE, BUSY = "alive_at", "busy_at"
# Two of the causes of being down.
STARTING, STORAGE = "starting", "storage"
# Longer than any clock can go without being wound on.
MEMORY = 90 * DAY


class Uptime:
    """Outages are kept apart from tables, so that a restart need not touch any."""

    def __init__(self) -> None:
        self._past: list[Span] = []
        self._unsaved: list[Span] = []
        self._causes = {STARTING}
        self._down_since = 0.0
        # The last moment that the bot is known, on disk, to have been up.
        self.saved_at = 0.0
        # The latest time that an earlier run stored anything, even while it was down.
        self.latest = 0.0

    @property
    def down(self) -> bool:
        return bool(self._causes)

    def down_for(self, cause: str) -> bool:
        return cause in self._causes

    def load(self, db: Connection, now: float) -> None:
        self._past = metadata.outages(db)
        self._down_since = self.saved_at = min(now, float(metadata.get(db, ALIVE) or now))
        self.latest = max(float(metadata.get(db, name) or 0) for name in (ALIVE, BUSY))

    def outages(self, now: float) -> list[Span]:
        return [*self._past, (self._down_since, now)] if self.down else self._past

    def went_down(self, cause: str, now: float) -> None:
        if not self.down:
            self._down_since = now
        self._causes.add(cause)

    def came_up(self, cause: str, now: float) -> None:
        if self._causes == {cause}:
            self.excuse(self._down_since, now)
        self._causes.discard(cause)

    def excuse(self, began: float, ended: float) -> None:
        if ended - began >= 1:
            recent = [span for span in self._past if span[1] > ended - MEMORY]
            self._past = sorted([*recent, (began, ended)])
            self._unsaved.append((began, ended))

    def set_back(self, now: float) -> None:
        """The clock has gone back. An outage left in the future would stop every clock again."""
        self._past, self._unsaved = _before(now, self._past), _before(now, self._unsaved)
        self._down_since, self.saved_at = min(self._down_since, now), min(self.saved_at, now)

    def save_set_back(self, db: Connection, now: float) -> None:
        metadata.cut_outages(db, now)
        metadata.put(db, ALIVE, repr(self.saved_at))
        metadata.put(db, BUSY, repr(now))

    def save(self, db: Connection, now: float) -> None:
        """Part of every table's transaction: after a crash, the outage runs from the last one."""
        if self.down:
            metadata.put(db, BUSY, repr(now))
            return
        unsaved = self._unsaved
        # This transaction may yet fail, so a span is kept until a later one finds it stored.
        for span in unsaved[:]:
            if not metadata.add_outage(db, span, forget_before=now - MEMORY):
                unsaved.remove(span)
        metadata.put(db, ALIVE, repr(now))
        self.saved_at = now


def _before(now: float, spans: list[Span]) -> list[Span]:
    return [(began, min(ended, now)) for began, ended in spans if began < now]

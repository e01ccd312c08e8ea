"""Clock arithmetic. A clock stops for outages and, unless it is live, quiet hours and absences."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import count
from typing import TypeAlias
from zoneinfo import ZoneInfo

from storage.models import Clock, Pace, Rest

MINUTE, HOUR, DAY = 60.0, 3600.0, 86400.0
ALLOWANCE = {Pace.LIVE: 5 * MINUTE, Pace.DAILY: DAY, Pace.RELAXED: 3 * DAY}
# The reminder comes when this share of the allowance is left.
REMINDER_SHARE = 0.25
LONGEST_QUIET = 12 * HOUR
LONGEST_AWAY = 21 * DAY

Span: TypeAlias = tuple[float, float]


def quiet_spans(rest: Rest, start: float) -> Iterator[Span]:
    """Every night's quiet hours from `start` on, by the person's own wall clock."""
    if rest.quiet is None:
        return
    zone = ZoneInfo(rest.zone)
    begins, ends = rest.quiet
    today = datetime.combine(datetime.fromtimestamp(start, zone).date(), time(), zone)
    for days in count(-1):
        first = today + timedelta(days=days, minutes=begins)
        last = today + timedelta(days=days + (ends < begins), minutes=ends)
        if last.timestamp() > start:
            yield first.timestamp(), last.timestamp()


def quiet_until(rest: Rest, pace: Pace, now: float) -> float | None:
    """When the quiet hours that the person is in will end."""
    if pace is Pace.LIVE:
        return None
    begins, ends = next(quiet_spans(rest, now), (now + 1, now + 1))
    return ends if begins <= now else None


def is_away(rest: Rest, pace: Pace, now: float) -> bool:
    """Whether a table at this pace heeds the person's absence just now."""
    return pace is not Pace.LIVE and rest.away_until > now


def stops(rest: Rest, pace: Pace, outages: Sequence[Span], start: float) -> Iterator[Span]:
    """The times from `start` on when a clock stands still, by their beginning. They may overlap."""
    down = [outage for outage in outages if outage[1] > start]
    if pace is Pace.LIVE:
        return iter(down)
    return heapq.merge([(0.0, rest.away_until)], down, quiet_spans(rest, start))


def _running(start: float, stopped: Iterable[Span]) -> Iterator[Span]:
    for begins, ends in stopped:
        if begins > start:
            yield start, begins
        start = max(start, ends)
    yield start, float("inf")


def runs_down_to(clock: Clock, left: float, stopped: Iterable[Span]) -> float:
    """When the clock will show `left` seconds."""
    needed = clock.left - left
    for begins, ends in _running(clock.since, stopped):
        if needed < ends - begins:
            break
        needed -= ends - begins
    return begins + max(needed, 0.0)


def wind_on(clock: Clock, now: float, stopped: Iterable[Span]) -> None:
    """Take off the time that has run, so that later changes of rest cannot alter it."""
    for begins, ends in _running(clock.since, stopped):
        if begins >= now:
            break
        clock.left = max(0.0, clock.left - (min(ends, now) - begins))
    clock.since = now

"""Being away, for a time that is bounded even when one absence follows another."""

from dataclasses import replace

from referee.clocks import DAY, LONGEST_AWAY, Span
from storage.models import Person

# A day spent away is in hand again after this long.
RECKONED_OVER = 60 * DAY


def _taken(person: Person, now: float) -> list[Span]:
    """The absences that still count, without any part that is yet to come."""
    spans = ((max(start, now - RECKONED_OVER), min(end, now)) for start, end in person.absences)
    return [(start, end) for start, end in spans if start < end]


def time_in_hand(person: Person, now: float) -> float:
    return max(0.0, LONGEST_AWAY - sum(end - start for start, end in _taken(person, now)))


def away_until(until: float, now: float, person: Person) -> Person:
    """The person, away from now on in place of any earlier plan. `until=now` brings them back."""
    until = min(until, now + time_in_hand(person, now))
    rest = replace(person.rest, away_until=until if until > now else 0.0)
    return replace(person, rest=rest, absences=[*_taken(person, now), (now, until)])

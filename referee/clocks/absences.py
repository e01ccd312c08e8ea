"""Being away, for a time that is bounded even when one absence follows another."""

from dataclasses import replace

from referee.timing import DAY, HOUR, LONGEST_AWAY, Span
from storage.models import Profile

# A day spent away is in hand again after this long.
RECKONED_OVER = 60 * DAY


def _taken(profile: Profile, now: float) -> list[Span]:
    """The absences that still count, without any part that is yet to come."""
    spans = ((max(start, now - RECKONED_OVER), min(end, now)) for start, end in profile.absences)
    return [(start, end) for start, end in spans if start < end]


def time_in_hand(profile: Profile, now: float) -> float:
    """Only whole hours count, so that trying the command out costs nothing."""
    taken = sum(end - start for start, end in _taken(profile, now))
    return max(0.0, LONGEST_AWAY - taken // HOUR * HOUR)


def away_until(until: float, now: float, profile: Profile) -> Profile:
    """The person, away from now on in place of any earlier plan. `until=now` brings them back."""
    until = min(until, now + time_in_hand(profile, now))
    stand_in = profile.rest.stand_in and min(until, profile.rest.away_until) > now
    rest = replace(profile.rest, away_until=until if until > now else 0.0, stand_in=stand_in)
    return replace(profile, rest=rest, absences=[*_taken(profile, now), (now, until)])


def with_stand_in(profile: Profile, *, wanted: bool) -> Profile:
    """It holds for the present absence alone."""
    return replace(profile, rest=replace(profile.rest, stand_in=wanted))

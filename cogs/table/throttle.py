"""Slows down one person who presses without end, so that other tables do not feel it."""

from collections import OrderedDict
from collections.abc import Callable

# Seconds' worth of presses that may come at once.
BURST = 15
PRESSES_A_MOVE = 5
PEOPLE_REMEMBERED = 10_000


class Throttle:
    def __init__(self, per_second: float, now: Callable[[], float]) -> None:
        self._gap, self._now = 1 / per_second, now
        # For each person, the time up to which their presses are paid for.
        self._paid_to: OrderedDict[int, float] = OrderedDict()

    def admits(self, user_id: int) -> bool:
        now = self._now()
        paid_to = max(self._paid_to.pop(user_id, now), now)
        # Only a clock that was set back leaves anyone so far ahead.
        if paid_to > now + 2 * BURST:
            paid_to = now
        paid_to = min(paid_to, now + BURST)
        admitted = paid_to + self._gap <= now + BURST
        self._paid_to[user_id] = paid_to + self._gap * admitted
        if len(self._paid_to) > PEOPLE_REMEMBERED:
            self._paid_to.popitem(last=False)
        return admitted

    def forgive(self, user_id: int, moves: int = 1) -> None:
        """A move earns back the presses that one takes: the game itself paces those."""
        if user_id in self._paid_to:
            self._paid_to[user_id] -= moves * PRESSES_A_MOVE * self._gap

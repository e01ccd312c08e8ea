"""The pace at which DM channels are opened. Discord quarantines a bot that opens many quickly."""

import asyncio

from cogs.delivery.outbox_worker import RetryLater
from referee.timing import MINUTE

# Discord gives no figure. Four full tables of newcomers fit, and then one comes every few seconds.
AT_ONCE, GAP = 24, 5.0
# After Discord has said that even this is too fast.
PAUSE = 5 * MINUTE
# Jobs fall due a hair early.
_SLACK = 0.05


class DmLimitReached(RetryLater):
    """A DM must wait, since no channel may be opened for it yet."""


class DmLimiter:
    """Nobody waits here, where they would hold a lane: each is told when to come back."""

    def __init__(self) -> None:
        self._free_at = self._last_called_for = float("-inf")

    def take_turn(self) -> bool:
        now = asyncio.get_running_loop().time()
        if self._free_at > now + _SLACK:
            return False
        self._free_at = max(self._free_at, now - (AT_ONCE - 1) * GAP) + GAP
        return True

    def pause(self) -> None:
        self._free_at = asyncio.get_running_loop().time() + PAUSE

    def next_wait(self) -> float:
        """Seconds until a turn that nobody else has been told to come back for."""
        self._last_called_for = max(self._free_at, self._last_called_for + GAP)
        return self._last_called_for - asyncio.get_running_loop().time()

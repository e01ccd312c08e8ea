"""Rations logins to the gateway: past 1,000 in a day, Discord resets the bot's token.

discord.py logs in again every five seconds while its sessions are refused, and a supervisor may
restart a failing process as often. So the count is kept in the database.
"""

import asyncio
import json
import logging
from contextlib import suppress

from referee.referee import Referee
from storage.errors import StorageError

log = logging.getLogger(__name__)

# At most 940 in any day.
AT_ONCE, GAP = 400, 160.0
# The connection is already open, and discord.py gives it up after a minute.
LONGEST_HOLD = 30.0
_KEY = "logins"


class TooManyLogins(ConnectionError):
    """discord.py takes it for a failed connection, and tries again later."""


class LoginLimiter:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._now = referee, referee.now
        # The logins that still count, and when they were counted. One lapses every `GAP`.
        self._count = self._counted_at = 0.0

    async def wait_for_turn(self) -> None:
        with suppress(StorageError):
            if not self._counted_at and (stored := await self._referee.recall(_KEY)):
                self._count, self._counted_at = json.loads(stored)
        if (wait := (self._recount() + 1 - AT_ONCE) * GAP) > 0:
            log.warning("The bot has logged in very often; its next login is in %d s", wait)
            await asyncio.sleep(min(wait, LONGEST_HOLD))
            if wait > LONGEST_HOLD:
                raise TooManyLogins
        self._count = self._recount() + 1
        with suppress(StorageError):
            await self._referee.remember(_KEY, json.dumps([self._count, self._counted_at]))

    def _recount(self) -> float:
        now = self._now()
        # A clock that has been set back neither adds to the count nor takes from it.
        lapsed = max(0.0, now - self._counted_at) / GAP
        self._count, self._counted_at = max(0.0, self._count - lapsed), now
        return self._count

"""Rations logins to the gateway: past 1,000 in a day, Discord resets the bot's token.

discord.py logs in again every five seconds while its sessions are refused, and a supervisor may
restart a failing process as often. So the count is kept in the database.
"""

import asyncio
import logging
from contextlib import suppress

from referee.referee import Referee
from storage import marks
from storage.errors import StorageError

log = logging.getLogger(__name__)

# At most 940 in any day.
AT_ONCE, GAP = 400, 160.0
# The connection is already open, and discord.py gives it up after a minute.
LONGEST_HOLD = 30.0
_MARK = "next_login_at"


class TooManyLogins(ConnectionError):
    """discord.py takes it for a failed connection, and tries again later."""


class Logins:
    def __init__(self, referee: Referee) -> None:
        self._database, self._now = referee.database, referee.now
        self._free_at = 0.0

    async def wait_for_turn(self) -> None:
        with suppress(StorageError):
            stored = await self._database.read(marks.get, _MARK)
            self._free_at = self._free_at or float(stored or 0)
        # The upper bound is for a clock that has been set back.
        self._free_at = min(self._free_at, self._now() + GAP)
        if (wait := self._free_at - self._now()) > 0:
            log.warning("The bot has logged in very often; its next login is in %d s", wait)
            await asyncio.sleep(min(wait, LONGEST_HOLD))
            if wait > LONGEST_HOLD:
                raise TooManyLogins
        self._free_at = max(self._free_at, self._now() - (AT_ONCE - 1) * GAP) + GAP
        with suppress(StorageError):
            await self._database.write(marks.put, _MARK, repr(self._free_at))

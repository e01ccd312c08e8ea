import pytest

from referee.computers.pool import ComputerPool
from referee.referee import Referee
from storage.database import Database


class Time:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def time():
    return Time()


@pytest.fixture
async def referee(tmp_path, time):
    """A referee on a real database, with no Discord. Its clocks and computers stand still."""
    referee = Referee(Database(tmp_path), ComputerPool(0), time)
    await referee.open()
    await referee.hold_still()
    yield referee
    await referee.close()
    referee.database.close()

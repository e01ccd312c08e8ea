import pytest


@pytest.fixture
def night(world):
    from tests.faults.night import Night

    return Night(world)

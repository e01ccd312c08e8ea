import pytest


@pytest.fixture
def trio(world):
    return world.people("Ann", "Bob", "Cy")


@pytest.fixture
async def table(world, trio):
    """Libtis for three people, just begun."""
    return await world.start("libtis", *trio)

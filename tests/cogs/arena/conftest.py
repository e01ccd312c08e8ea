import pytest

from tests.engines.arena.field import PACK


@pytest.fixture
async def manager(world):
    """Someone who manages the server, and has uploaded the cards whose figures are never tuned."""
    mo = world.person("Mo", moderator=True)
    assert "will use this pack" in await mo.command("arena pack", file=("p.toml", PACK.encode()))
    return mo

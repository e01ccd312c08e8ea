import asyncio
import socket

import discord
import pytest
from typer.testing import CliRunner

import bot
from demo.wire.world import WireWorld


@pytest.fixture
def croupier(tmp_path, monkeypatch):
    """Run a command line in this process, beside the `world` fixture's data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("croupier.cli.app.start_logging", lambda token: None)

    def run(*words, discord_at="nowhere:", **settings):
        # By default the address of no server, so that no broken check can reach the real Discord.
        with monkeypatch.context() as patch:
            patch.setattr(discord.http.Route, "BASE", discord_at)
            words = list(map(str, words))
            return CliRunner().invoke(bot.app, words, env=settings, catch_exceptions=False)

    return run


@pytest.fixture
async def wire(tmp_path):
    async with WireWorld(tmp_path) as world:
        # These tests act faster than any person, and would spend their time waiting for limits.
        world.rest.limits = None
        yield world
    for process in world.processes:
        assert "Traceback" not in process.log
        assert world.site.token not in process.log


@pytest.fixture
def doctor(croupier, wire):
    """`croupier doctor` with a token, against the simulated Discord on loopback."""

    async def run(**settings):
        settings = {"DISCORD_TOKEN": wire.site.token, **settings}
        address = f"{wire.site.url}/api/v10"
        return await asyncio.to_thread(croupier, "doctor", discord_at=address, **settings)

    return run


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]

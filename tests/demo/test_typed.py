"""Commands typed in full in the demo, read against the bot's real commands."""

import pytest

from demo.typed import Mistyped, read_command


@pytest.fixture
async def read(world):
    ann = world.person("Ann", moderator=True)
    commands = []

    class Client:
        def describe(self, person_id, channel_id, offered):
            commands.extend(offered)
            return {}

    async with world.platform.simulator.page(ann.member, world.channel.id) as page:
        page.client = Client()
        await page.snapshot()

    def read(text):
        command, options = read_command(text, commands, {"user": {"Ann": 7}})
        return command["invocation"], options

    return read


async def test_options_are_read_by_name_or_by_place(read):
    assert read("/limbo play 7H") == ("limbo play", {"move": "7H"})
    assert read(" /Limbo  PLAY move: 7H ") == ("limbo play", {"move": "7H"})
    assert read("/away 3 days") == ("away", {"until": "3 days"})
    assert read("/away Monday 10:30") == ("away", {"until": "Monday 10:30"})
    assert read("/limbo new jokers:0 thread: True") == (
        "limbo new",
        {"jokers": "0", "thread": True},
    )
    assert read("/help") == ("help", {})


async def test_a_mistake_is_named(read):
    for text, cause in {
        "/": "no command",
        "/limbo": "/limbo new",
        "/hlep": "Try /help",
        "/help me": "takes nothing",
        "/limbo new jokers:": "needs a value for “jokers”",
        "/limbo new jokers:4": "at most 3",
        "/limbo new jokers:1.5": "whole number",
        "/limbo new jokers:1 jokers:2": "only once",
        "/limbo new joker:1": "no option “joker”",
        "/limbo new thread:maybe": "true or false",
        "/limbo new pace:whenever": "one of these",
        f"/away {'x' * 101}": "1 to 100 characters",
    }.items():
        with pytest.raises(Mistyped, match=cause):
            read(text)

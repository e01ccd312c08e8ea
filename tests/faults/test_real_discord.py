"""Ways in which the real Discord differs from a server that says yes to everything at once."""

import asyncio
import logging

import discord
import pytest

import bot as main
from cogs import discord_patches
from cogs.messages import sender
from cogs.table import call
from demo.places import Place
from demo.wire import rates
from demo.wire.world import WireWorld
from tests.harness import open_world

ENTRY_POINT = {
    "id": "77", "application_id": "1", "version": "1", "type": 4, "handler": 2,
    "name": "launch", "description": "Start the activity",
}  # fmt: skip


@pytest.fixture
async def wire(tmp_path, monkeypatch):
    """The bot's own client, logged in over HTTP."""
    settings = main.Settings(data=tmp_path / "data", _env_file=None)
    async with WireWorld(tmp_path) as world, main.build_bot(settings) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{world.site.url}/api/v10")
        await client.http.static_login(world.site.token)
        yield world, client


async def new_thread(world, client):
    kind = discord.ChannelType.public_thread
    return await client.sender.new_thread(
        world.channel.id,
        lambda: discord_patches.create_thread(client, world.channel.id, "table", kind),
    )


async def test_a_round_of_eight_threads_opens_at_once(wire):
    async with asyncio.timeout(10):
        assert len({await new_thread(*wire) for _ in range(8)}) == 8


async def test_a_buckets_last_thread_is_not_given_up_while_the_library_sleeps(wire, monkeypatch):
    world, client = wire
    monkeypatch.setattr(rates, "THREADS", (1, 1.0))
    monkeypatch.setattr(sender, "PATIENCE", 0.5)
    assert [await new_thread(world, client)] == [*world.backend.guilds[world.server.id].thread_ids]


async def test_a_bucket_that_is_nearly_spent_says_how_long_to_wait(wire, monkeypatch):
    monkeypatch.setattr(rates, "THREADS", (3, 300.0))
    await new_thread(*wire), await new_thread(*wire)
    with pytest.raises(discord.RateLimited):
        await new_thread(*wire)


async def test_a_long_wait_is_reported_and_not_slept_through(wire, monkeypatch):
    monkeypatch.setattr(rates, "THREADS", (0, 300.0))
    with pytest.raises(discord.RateLimited) as raised:
        await new_thread(*wire)
    assert 290 < raised.value.retry_after < 310


async def test_a_line_too_slow_for_a_picture_in_three_seconds_still_answers(tmp_path):
    async with WireWorld(tmp_path) as world:
        world.rest.limits = None
        ann = world.person("Ann")
        async with world.in_process(open_world(world.data).make_bot):
            table = await world.start("libtis", ann, computers=2)
        await world.launch()
        before = world.rest.uploaded
        fast = await ann.press("My hand", on=table.board)
        assert not fast.record.deferred
        world.rest.uplink = (world.rest.uploaded - before) / 3.2
        pressed = [asyncio.create_task(ann.press("My hand", on=table.board))]
        await asyncio.sleep(call.DEFER_AFTER + 1)
        pressed.append(asyncio.create_task(ann.press("My hand", on=table.board)))
        await asyncio.sleep(1)
        world.rest.uplink = None
        first, second = await asyncio.gather(*pressed)
        assert first.seconds < 3 and second.seconds < call.DEFER_AFTER
        assert first.message.picture is not None and second.message.picture is not None


async def test_a_picture_that_has_not_changed_is_not_uploaded_again(world):
    ann, *others = people = world.people("Ann", "Bob", "Cy")
    table = await world.start("libtis", ann, *others)
    idle = next(person for person in people if not table.turn(person))
    hand = await table.hand(idle)
    again = (await idle.press("Refresh", on=hand)).message
    answer = next(r for r in reversed(world.requests) if r.path.endswith("/callback"))
    assert "attachments" not in answer.body and "attachments" not in answer.body["data"]
    assert again.picture == hand.picture
    await table.play(moves=1)
    assert (await idle.press("Refresh", on=again)).message.picture != hand.picture


async def test_a_press_on_a_message_that_has_changed_since_brings_its_picture_again(world):
    ann = world.person("Ann")
    table = await world.start("arena", ann, computers=1)
    hand = await table.hand(ann)
    assert (await ann.press("Deploy", on=hand)).message.picture != hand.picture
    shown = (await ann.press("Set reactions", on=hand)).message
    [name] = shown.files
    assert name in shown.embeds[0]["image"]["url"]


async def test_a_refused_sync_is_logged_and_the_bot_goes_on(tmp_path, caplog):
    world = open_world(tmp_path)
    async with world:
        await world.call(world.bot.referee.remember("commands", "an older release's"))
        world.fail("PUT", "/applications/*/commands", status=400, code=30032)
        await world.restart()
        [said] = [each.getMessage() for each in caplog.records if each.levelno == logging.ERROR]
        assert "refused the new commands" in said and "30032" in said
        assert "Join" in (await world.open("limbo", world.person("Ann"))).board
        assert "30032" in await world.call(world.bot.referee.recall("commands refused"))
        await world.restart()
        assert not await world.call(world.bot.referee.recall("commands refused"))


async def test_an_entry_point_command_is_kept_through_a_sync(tmp_path):
    world = open_world(tmp_path)
    world.platform.entry_point = ENTRY_POINT
    async with world:
        taken = [r for r in world.requests if r.method == "PUT" and not r.error]
        assert {"launch", "help"} <= {command["name"] for command in taken[0].body}
        assert "Join" in (await world.open("limbo", world.person("Ann"))).board


def place_of_kind(world, kind):
    made = world.backend.create_channel(world.server.id, kind, type=discord.ChannelType[kind].value)
    return Place(world.platform, made.id)


@pytest.mark.parametrize("kind", ["text", "voice", "stage_voice", "forum", "category"])
async def test_a_server_loads_with_a_channel_that_is_hidden_from_the_bot(world, kind):
    place_of_kind(world, kind).deny("view_channel")
    await world.restart()
    assert "___hidden___" in [each.name for each in world.bot.get_guild(world.server.id).channels]
    assert "Join" in (await world.open("limbo", world.person("Ann"))).board


async def test_a_spectator_is_not_blamed_for_a_channel_that_is_hidden_from_the_bot(world):
    await world.start("libtis", world.person("Ann"), computers=2)
    bob, elsewhere = world.person("Bob"), world.new_channel()
    listing = await bob.command("tables", where=elsewhere)
    world.channel.deny("view_channel")
    await world.settle()
    assert "hidden from me" in await bob.pick(listing.message.options[0].value, on=listing)
    assert "hidden from me" in await bob.command("tables", where=elsewhere)


async def test_a_server_that_takes_no_uploads_gets_its_boards_as_text(world):
    world.platform.uploads_limited.add(world.server.id)
    ann = world.person("Ann")
    ann.close_dms()
    table = await world.start("libtis", ann, computers=2)
    for message in (table.board, await table.hand(ann)):
        assert message.picture is None and "does not let me upload" in message
        assert "Played this round" in message and "in supply" in message
    assert "Hint: " in await ann.press("Hint", on=await table.hand(ann))
    await table.play()
    assert "Secret: " in table.board
    assert "in supply" in await ann.press("Replay", on=table.board)
    review = await ann.press("Review", on=table.board)
    assert "At the start" in review.message.now
    assert sum(bool(each.error and each.error.code == 400001) for each in world.requests) < 20


async def test_a_voice_channels_chat_needs_connect(world):
    voice, ann = place_of_kind(world, "voice"), world.person("Ann")
    voice.deny("connect")
    await world.settle()
    assert "I need **Connect**" in await ann.command("limbo new", where=voice)
    voice.deny()
    await world.settle()
    assert (await world.start("limbo", ann, computers=2, where=voice)).board.picture

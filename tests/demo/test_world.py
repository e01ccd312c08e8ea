"""The harness catches what SimCord lets through, and its time and races are real."""

import asyncio
import io
import logging
import time

import discord
import pytest
from discord.app_commands import Choice

from tests.demo.toy import Toy, button, view
from tests.harness import strict


@pytest.fixture
async def world():
    async with strict.StrictWorld(Toy) as world:
        yield world


@pytest.fixture
def ann(world):
    return world.person("Ann")


def answers(world, *content, **message):
    world.bot.handle = lambda interaction: interaction.response.send_message(*content, **message)


async def send(world, place, *content, **message):
    return await world.call(world.bot.get_partial_messageable(place.id).send(*content, **message))


async def refusal(work):
    with pytest.raises(discord.HTTPException) as caught:
        await work
    return caught.value.code


def file(size=3, name="board.png"):
    return discord.File(io.BytesIO(bytes(size)), name)


def menu(*labels, **more):
    options = [discord.SelectOption(label=label, value=label.lower()) for label in labels]
    return discord.ui.Select(custom_id="menu", options=options, **more)


async def test_a_private_reply_is_seen_and_used_by_one_person(world, ann):
    embed = discord.Embed(title="Hand").set_image(url="attachment://board.png")
    answers(world, "Yours", embed=embed, file=file(), view=view(menu("Ace")), ephemeral=True)
    reply = await ann.command("go")
    assert (reply.text, reply.private, reply.message.picture) == ("Yours\nHand", True, bytes(3))
    assert world.channel.messages == []
    with pytest.raises(LookupError, match="Bob sees no 'Ace'"):
        await world.person("Bob").pick("Ace")

    world.bot.handle = lambda press: press.response.edit_message(content=press.data["values"][0])
    picked = await ann.pick("Ace")
    assert picked.updated
    assert (reply.message.content, reply.message.now.content) == ("Yours", "ace")
    assert world.rate_limited_requests == len([r for r in world.requests if "/appl" in r.path])
    assert ">>> Ann picks ['Ace'] in #games" in world.transcript()


async def test_an_interaction_must_be_answered_and_finished(world, ann):
    world.bot.handle = lambda interaction: asyncio.sleep(0)
    with pytest.raises(AssertionError, match="No answer"):
        await ann.command("go")
    world.bot.handle = lambda interaction: interaction.response.defer()
    with pytest.raises(AssertionError, match="Left thinking"):
        await ann.command("go")


async def test_a_handler_that_blocks_is_too_slow(world, ann, monkeypatch):
    async def block(interaction):
        time.sleep(0.02)  # noqa: ASYNC251
        await interaction.response.send_message("Late")

    monkeypatch.setattr(strict, "ANSWER_SECONDS", 0.01)
    world.bot.handle = block
    with pytest.raises(AssertionError, match="The answer took"):
        await ann.command("go")


async def test_a_logged_traceback_fails_unless_expected(world, ann):
    async def stumble(interaction):
        logging.getLogger("toy").error("Oops", exc_info=KeyError("card"))
        await interaction.response.send_message("Sorry")

    world.bot.handle = stumble
    with pytest.raises(AssertionError, match="KeyError"):
        await ann.command("go")
    with world.expecting_tracebacks() as logged:
        await ann.command("go")
    assert logged == ["Oops\nKeyError: 'card'\n"]


def twice(item):
    return view(item(), item())


MALFORMED = {
    "long content": lambda: {"content": "x" * 2001},
    "long embeds": lambda: {"embeds": [discord.Embed(description="x" * 3001)] * 2},
    "empty embed": lambda: {"embed": discord.Embed()},
    "empty message": dict,
    "lost picture": lambda: {
        "embed": discord.Embed().set_image(url="attachment://other.png"),
        "file": file(),
    },
    "big file": lambda: {"file": file(10 * 2**20 + 1)},
    "long nonce": lambda: {"content": "x", "nonce": "n" * 26},
    "no emoji": lambda: {"view": view(button("Star", emoji="★"))},
    "two emoji": lambda: {"view": view(button("Dice", emoji="🎲🎲"))},
    "same ids": lambda: {"view": twice(lambda: button("Twin"))},
    "same values": lambda: {"view": view(menu("Ace", "ace"))},
    "too many picks": lambda: {"view": view(menu("Ace", max_values=2))},
}


async def test_a_malformed_message_fails_even_if_the_bot_catches_the_error(world):
    for name, message in MALFORMED.items():
        assert await refusal(send(world, world.channel, **message())), name
        with pytest.raises(AssertionError, match="POST /channels"):
            world.check()


async def test_real_emoji_pass(world):
    emoji = ["🎲", "♠️", "1️⃣", "🇫🇷", "🏴‍☠️", "👍🏽"]
    await send(world, world.channel, view=view(*(button(each, emoji=each) for each in emoji)))
    assert world.channel.last.labels == emoji


async def test_autocomplete_offers_at_most_25(world, ann):
    def offers(count):
        choices = [Choice(name=str(n), value=str(n)) for n in range(count)]
        world.bot.handle = lambda interaction: asyncio.sleep(0, choices)

    offers(25)
    assert len(await ann.suggestions("go", "word")) == 25
    offers(26)
    with pytest.raises(AssertionError, match="26 choices"):
        await ann.suggestions("go", "word")


async def test_requests_are_held_to_the_schema(world, monkeypatch, tmp_path):
    spec = tmp_path / "openapi.json"
    spec.write_text('{"components": {"schemas": {"MessageCreateRequest": {"required": ["x"]}}}}')
    monkeypatch.setenv("DISCORD_OPENAPI", str(spec))
    await send(world, world.channel, "Hello")
    with pytest.raises(AssertionError, match="MessageCreateRequest"):
        world.check()


async def test_embeds_and_files_need_their_permissions(world):
    thread = world.channel.thread()
    world.channel.deny("embed_links", "attach_files")
    assert await refusal(send(world, thread, embed=discord.Embed(title="Board"))) == 50013
    assert await refusal(send(world, thread, file=file())) == 50013
    world.channel.deny()
    await send(world, thread, file=file())
    assert thread.last.picture


async def test_closed_dms_refuse(world, ann):
    ann.close_dms(50278)
    assert await refusal(send(world, ann.dms, "Your turn")) == 50278
    ann.open_dms()
    await send(world, ann.dms, "Your turn")
    assert ann.dm.text == "Your turn"


async def test_a_nonce_holds_for_a_few_minutes(world):
    first = await send(world, world.channel, "Once", nonce="n")
    assert (await send(world, world.channel, "Once", nonce="n")).id == first.id
    world.channel.delete(world.channel.last)
    assert await refusal(send(world, world.channel, "Once", nonce="n")) == 10008
    await world.advance(minutes=10)
    assert (await send(world, world.channel, "Once", nonce="n")).id != first.id


async def test_an_idle_thread_archives_and_only_a_message_reopens_it(world):
    thread = world.channel.thread()
    board = await send(world, thread, "Board")
    await world.advance(hours=23)
    await world.call(board.edit(content="Edits are not activity"))
    await world.advance(hours=1)
    assert await refusal(world.call(board.edit(content="Refused"))) == 50083
    await send(world, thread, "Reopened")
    assert not thread.archived
    thread.archive(locked=True)
    assert await refusal(send(world, thread, "Refused")) == 160005


async def test_a_race_interleaves_handlers(world, ann):
    await send(world, world.channel, view=view(button("Go")))
    steps = []

    async def handle(interaction):
        steps.append("read")
        await asyncio.sleep(0)
        steps.append("write")
        await interaction.response.send_message("Done")

    world.bot.handle = handle
    await world.race(ann.press("Go"), ann.press("Go"))
    assert steps == ["read", "read", "write", "write"]


async def test_an_action_waits_for_threads_and_short_timers_but_not_long_ones(world, ann):
    async def handle(interaction):
        await interaction.response.send_message("Begun")
        await asyncio.to_thread(time.sleep, 0.01)
        await asyncio.sleep(1)
        await interaction.channel.send("Soon")
        await asyncio.sleep(3600)
        await interaction.channel.send(f"{discord.utils.utcnow():%H:%M}")
        await asyncio.Event().wait()

    world.bot.handle = handle
    await ann.command("go")
    assert world.channel.last.text == "Soon"
    await world.advance(days=1)
    assert world.channel.last.text == "01:00"


async def test_a_restart_closes_the_bot_and_keeps_its_messages(world, ann):
    await send(world, ann.dms, view=view(button("Go")))
    old, before = world.bot, world.now
    await world.restart(days=2)
    answers(world, "Still here")
    assert old.is_closed()
    assert (world.now - before).days == 2
    assert "Still here" in await ann.press("Go")

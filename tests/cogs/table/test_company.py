"""Say, Notes and Follow."""

import json
from datetime import timedelta

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.cogs.club.playing import rush
from tests.cogs.table.test_seats import resign
from tests.cogs.table.test_stalls import sides


async def write(person, button, text, on):
    form = await person.press(button, on=await person.press("More", on=on))
    return await person.submit(form, {"text": text})


@pytest.fixture
async def duel(world, trio):
    return await world.start("libertas", *trio[:2])


async def test_a_line_reaches_the_channel_and_the_next_turn_as_text(world, duel):
    mover, other = sides(duel)
    await write(mover, "Say", f"**gg** @everyone <@{other.id}>\n# hi", mover.dm)
    posted = world.channel.last
    assert posted.content.startswith(f"💬 **{mover.name}:** \\*\\*gg\\*\\* @\u200beveryone \\<")
    assert not posted.pings and "\n" not in posted.content
    await world.restart()
    await duel.move(mover)
    assert "💬" in other.dm and "💬" not in mover.dm and "💬" not in duel.board
    await duel.move(other)
    await duel.move(mover)
    assert other in duel.waiting and "💬" not in other.dm


async def test_a_line_said_during_a_turn_is_not_missed_and_can_be_muted(world, duel):
    mover, other = sides(duel)
    await mover.press("Use text, not pictures", on=await mover.command("settings"))
    await write(other, "Say", "Take your time", duel.board)
    await duel.move(mover)
    await duel.move(other)
    assert "Take your time" in mover.dm
    await mover.press("Mute", on=await mover.press("More", on=duel.board))
    assert "Take your time" not in await duel.hand(mover)


async def test_five_lines_in_ten_minutes_take_two_lines_of_a_turn(world, duel):
    mover, other = sides(duel)
    for number in range(5):
        await write(other, "Say", f"Line {number}", duel.board)
    refusal = await write(other, "Say", "One more", duel.board)
    assert "say something again" in refusal and "One more" in refusal
    hand = await duel.hand(mover)
    assert hand.text.count("💬") == 2 and "Line 4" in hand and "3 more in Details" in hand
    assert "Line 0" in await mover.press("Details", on=hand)
    await world.advance(minutes=10)
    assert "Said" in await write(other, "Say", "One more", duel.board)


@pytest.mark.parametrize("bar", ["timed out", "may not send", "say something again", "off"])
async def test_say_obeys_the_server_also_from_a_dm(world, duel, bar):
    mover, _ = sides(duel)
    await write(mover, "Say", "First", mover.dm)
    form = await mover.press("Say", on=await mover.press("More", on=duel.turn(mover)))
    if bar == "timed out":
        member = world.backend.guilds[world.server.id].members[mover.id]
        member.timed_out_until = (world.now + timedelta(hours=1)).isoformat()
    elif bar == "may not send":
        denied = discord.Permissions(send_messages=True).value
        overwrite = Overwrite(mover.id, OverwriteType.MEMBER, deny=denied)
        world.backend.edit_channel(world.channel.id, {}, overwrites=[overwrite])
    elif bar == "off":
        mo = world.person("Mo", moderator=True)
        await mo.press("Turn Say off", on=await mo.command("manage server"))
        assert "Say" not in (await mover.press("More", on=duel.board)).message.labels
    else:
        world.backend.edit_channel(world.channel.id, {"rate_limit_per_user": 60})
    assert bar in await mover.submit(form, {"text": "Second"})
    assert "Second" not in world.channel.text


async def test_say_works_in_a_thread_that_has_been_archived(world, trio):
    table = await world.start("libertas", *trio[:2], where=world.channel.thread())
    mover, _ = sides(table)
    table.place.archive()
    assert "Said" in await write(mover, "Say", "Still here", mover.dm)
    assert "Still here" in table.place.last


async def test_say_is_not_offered_once_the_channel_is_gone(world, duel):
    mover, _ = sides(duel)
    world.channel.delete()
    await world.settle()
    labels = (await mover.press("More", on=mover.dm)).message.labels
    assert "Notes" in labels and "Say" not in labels


async def test_a_note_is_shown_to_its_writer_alone(world, table):
    mover, other, _ = sides(table)
    await write(mover, "Notes", "Keep the Ace\n" + "and more " * 40, table.board)
    hand = await table.hand(mover)
    (line,) = (line for line in hand.text.splitlines() if "📝" in line)
    assert "Keep the Ace" in line and len(line) < 80
    assert "and more " * 39 in await mover.press("Details", on=hand)
    assert "Keep the Ace" not in await table.hand(other) and "Keep" not in world.channel.text
    await resign(mover, table)
    assert "Keep the Ace" not in await world.person("Zed").press("Take this seat", on=table.board)


async def test_what_people_write_is_exported_and_deleted(world, table):
    mover, other, _ = sides(table)
    await write(mover, "Notes", "Secret plan", table.board)
    world.fail("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013, times=None)
    await write(mover, "Say", "Unsent words", table.board)
    assert "Unsent words" in await table.hand(other)
    privacy = await mover.command("privacy")
    (data,) = (await mover.press("Send me my data", on=privacy)).message.files.values()
    (own,) = json.loads(data)["tables"]
    assert own["note"] == "Secret plan" and own["said"][0]["text"] == "Unsent words"

    await mover.press("Yes, delete my data", on=await mover.press("Delete my data", on=privacy))
    world.mend()
    await world.advance(hours=1)
    assert "Unsent" not in await table.hand(other) and "Unsent" not in world.channel.text
    stored = b"".join(path.read_bytes() for path in world.data.glob("croupier.db*"))
    assert stored and b"Unsent words" not in stored and b"Secret plan" not in stored


async def test_followers_are_sent_the_result(world, duel):
    zed, shy, gone, bored = world.people("Zed", "Shy", "Gone", "Bored")
    shy.close_dms()
    await zed.press("Follow", on=await zed.pick(duel.id, on=await zed.command("tables")))
    for person in (shy, gone, bored):
        await person.press("Follow", on=await person.press("More", on=duel.board))
    await bored.press("Stop following")
    await gone.press("Delete my data", on=await gone.command("privacy"))
    await gone.press("Yes, delete my data")
    await rush(world, duel)
    assert "🏆" in zed.dm and not zed.dm.silent
    assert any(f"<@{shy.id}>" in m and "🏆" in m for m in world.channel.messages)
    assert not gone.dms.messages and not bored.dms.messages

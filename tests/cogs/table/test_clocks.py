"""Deadlines, reminders and stand-ins. Simulated time begins at midnight, UTC."""

import re

import pytest


def deadline(table):
    return int(re.search(r"<t:(\d+):R>", table.board.text)[1])


def hours_left(world, table):
    return round((deadline(table) - world.now.timestamp()) / 3600, 1)


def reminders(person):
    return [message for message in person.dms.messages if "⏰" in message.content]


@pytest.fixture
async def solo(world, trio):
    """Ann against two computers, so that it is always her turn."""
    return await world.start("libtis", trio[0], computers=2)


@pytest.mark.parametrize(("pace", "hours"), [("live", 0.1), ("daily", 24), ("relaxed", 72)])
async def test_each_pace_has_its_deadline(world, trio, pace, hours):
    table = await world.start("libtis", *trio, pace=pace)
    assert hours_left(world, table) == hours


async def test_no_clock_waits_for_ever(world, trio):
    table = await world.start("libtis", *trio, pace="none")
    (person,) = table.waiting
    await world.advance(days=8)
    assert "<t:" not in table.board and await table.move(person)


async def test_one_reminder_and_then_a_stand_in_makes_one_move(world, table):
    (person,) = table.waiting
    await world.advance(hours=17)
    assert not reminders(person)
    await world.advance(hours=2)
    await world.restart()
    await world.advance(hours=4.9)
    assert len(reminders(person)) == 1 and "played" not in table.board
    await world.advance(hours=0.2)
    assert re.search(r"time ran out, so a stand-in moved for you: \*\*\w", person.dm.text)
    assert f"{person.name} ran out of time" in table.board
    await table.play(moves=2)
    assert table.waiting == [person]


async def test_reminders_can_be_turned_off(world, solo, trio):
    await trio[0].press("Turn reminders off", on=await trio[0].command("settings"))
    await world.advance(hours=23)
    assert not reminders(trio[0])


async def test_two_misses_in_a_row_hand_the_seat_to_the_computer_until_one_press(world, trio):
    ann, bob, _ = trio
    table = await world.start("libtis", ann, bob, computers=1)
    table.people.remove(ann)
    for _ in range(2):
        await table.move(bob)
        await world.advance(hours=24.1)
    assert "keeping the seat of Ann" in table.board and "Take this seat" not in table.board.labels
    told = ann.dm
    await table.play(moves=3)
    assert ann.dm.id == told.id and not told.silent
    await ann.press("Take my seat back", on=told)
    await table.move(bob)
    assert "Waiting for **Ann**" in table.board


async def test_a_move_between_two_misses_keeps_the_seat(world, solo, trio):
    await world.advance(hours=24.1)
    await solo.move(trio[0])
    await world.advance(hours=24.1)
    assert "Waiting for **Ann**" in solo.board


async def test_time_when_the_bot_was_down_counts_against_nobody(world, solo):
    await world.advance(hours=20)
    await world.restart(days=5)
    await world.advance(hours=3.9)
    assert "ran out" not in solo.board
    assert hours_left(world, solo) == 0.1
    await world.advance(hours=0.2)
    assert "Ann ran out" in solo.board


async def test_quiet_hours_hold_notices_and_stop_the_clock(world, trio):
    ann = trio[0]
    await ann.command("settings", time_zone="Berlin", quiet_hours="23-8")
    table = await world.start("libtis", ann, computers=2)
    # It is 01:00 in Berlin. Seven quiet hours are left, and nine more come in the next night.
    assert hours_left(world, table) == 7 + 24 + 9
    await world.advance(hours=6.9)
    assert not ann.dms.messages
    await world.advance(hours=0.2)
    (notice,) = ann.dms.messages
    assert not notice.silent


async def test_a_move_made_in_quiet_hours_leaves_no_stale_notice(world, table, trio):
    for person in trio:
        await person.command("settings", quiet_hours="0-8")
    await table.play(moves=2, by_hand=True)
    await world.advance(hours=9)
    assert sorted(len(person.dms.messages) for person in trio) == [1, 1, 2]


async def test_ending_quiet_hours_releases_what_they_held(world, trio):
    ann = trio[0]
    await ann.command("settings", quiet_hours="0-8")
    table = await world.start("libtis", ann, computers=2)
    await ann.command("settings", quiet_hours="off")
    assert table.waiting == [ann] and hours_left(world, table) == 24


async def test_quiet_hours_do_not_apply_at_live_pace(world, trio):
    await trio[0].command("settings", quiet_hours="0-8")
    table = await world.start("libtis", trio[0], computers=2, pace="live")
    assert hours_left(world, table) == 0.1
    assert any(trio[0].id in message.pings for message in world.channel.messages)


async def test_away_stops_the_clocks_at_every_table_and_shows_there(world, solo, trio):
    ann = trio[0]
    other = await world.start("libertas", ann, computers=1, where=world.new_channel())
    await world.advance(hours=4)
    await ann.command("away", until="3 days", where=ann.dms)
    for table in (solo, other):
        assert "Ann is away until" in table.board and hours_left(world, table) == 72 + 20
    await world.advance(days=2)
    await ann.press("I'm back")
    assert "is away" not in solo.board and hours_left(world, solo) == 20


@pytest.mark.parametrize("left", [True, False])
async def test_only_leaving_the_server_frees_a_silent_players_seat(world, table, left):
    (person,) = table.waiting
    if left:
        world.backend.remove_member(world.server.id, person.id)
    else:
        world.fail("GET", "/guilds/*/members/*", status=404, code=10004)
    await world.advance(hours=24.1)
    assert ("Take this seat" in table.board.labels) == left
    assert (f"{person.name} left the server" in world.channel.text) == left


async def test_a_refused_dm_finds_out_that_its_person_has_left(world, table, trio):
    gone = trio[(trio.index(table.waiting[0]) + 1) % 3]
    gone.close_dms(50278)
    world.backend.remove_member(world.server.id, gone.id)
    await table.move(table.waiting[0])
    assert f"{gone.name} left the server" in world.channel.text


@pytest.fixture
async def duel(world, trio):
    """An arena duel at the start of the first turn after deployment."""
    table = await world.start("arena", *trio[:2])
    await table.play(until=lambda: "Round 2" in table.board.embeds[0]["description"])
    return table


async def test_the_actions_of_one_turn_share_one_clock(world, duel):
    (person,) = duel.waiting
    await world.advance(hours=10)
    moves = await person.suggestions("arena play", "move", "move")
    await person.command("arena play", move=next(iter(moves)))
    assert f"Waiting for **{person.name}**" in duel.board and hours_left(world, duel) == 14


async def test_a_stand_in_plays_a_whole_turn_as_one_miss_and_one_message(world, duel):
    (person,) = duel.waiting
    await world.advance(hours=23)
    before = len(person.dms.messages)
    await world.advance(hours=1.1)
    (told,) = person.dms.messages[before:]
    assert "a stand-in moved for you" in told and ";" in told.content
    assert "keeping the seat" not in duel.board
    assert f"Waiting for **{person.name}**" not in duel.board


async def test_the_join_that_starts_a_game_brings_its_quiet_hours(world, trio):
    ann, bob, _ = trio
    await bob.command("settings", quiet_hours="0-8")
    table = await world.open("libertalia", ann, start_at=2)
    await table.join(bob)
    assert "Waiting for **Ann**" in table.board and "Waiting for **Bob**" in table.board


async def test_nothing_in_the_channel_but_the_lobby_notifies_its_readers(world, table):
    await world.advance(hours=2)
    await table.play(moves=1)
    lobby, *later = (message for message in world.channel.messages if not message.private)
    assert not lobby.silent and later and all(message.silent for message in later)


async def test_the_last_player_to_lose_their_seat_is_told_when_the_game_closes(world, solo, trio):
    await world.advance(hours=48.2)
    assert "The game waits, and closes <t:" in trio[0].dm


async def test_quiet_hours_that_keep_moving_cannot_stop_a_clock_for_ever(world, solo, trio):
    for hours in ["0:00-12:00", "12:00-0:00"] * 4:
        await trio[0].command("settings", quiet_hours=hours)
        await world.advance(hours=12)
    assert "Ann ran out of time" in solo.board

"""No lobby is forgotten, and no channel is blocked."""

import json
import re

from demo.places import Place
from tests.cogs.club.clubhouse import sql
from tests.cogs.club.playing import rush, threads_of
from tests.cogs.club.test_leagues import league_with


def thread_in(world, reply):
    return Place(world.platform, int(re.search(r"<#(\d+)>", reply.text)[1]))


async def test_a_second_table_opens_in_a_thread_and_a_third_beside_that(world, trio):
    ann, bob, cy = trio
    await world.open("libtis", ann)
    second = thread_in(world, await bob.command("limbo new"))
    assert second.name == "#Limbo · Bob's table" and "Join" in second.last.labels
    third = thread_in(world, await cy.command("libtis new", where=second))
    assert third.id != second.id and "Cy · owner" in third.last

    world.channel.deny("create_public_threads")
    refusal = await cy.command("limbo new", where=world.channel)
    assert "already has an open table" in refusal and "Create Public Threads" in refusal


async def test_the_owner_is_told_once_and_starts_from_the_dm(world, trio):
    ann, bob, cy = trio
    table = await world.open("libtis", ann, bob)
    await world.advance(hours=18)
    assert not ann.dms.messages
    await table.join(cy, world.person("Dee"))
    assert len(ann.dms.messages) == 1 and "you can start the game" in ann.dm
    assert not bob.dms.messages
    assert "has started" in await ann.press("Start", on=ann.dm)
    assert table.started


async def test_coming_and_going_calls_the_owner_at_most_hourly(world, trio):
    ann, bob, _ = trio
    table = await world.open("libtis", ann, computers=1)
    await world.advance(hours=1)
    for _ in range(3):
        await table.join(bob)
        await bob.press("Leave", on=table.board)
    await world.advance(hours=2)
    assert len(ann.dms.messages) == 1


async def test_the_owners_call_waits_out_quiet_hours_and_survives_closed_dms(world, trio):
    ann, bob, cy = trio
    hour = world.now.hour
    await ann.command("settings", time_zone="UTC", quiet_hours=f"{hour}-{(hour + 5) % 24}")
    ann.close_dms()
    await world.open("libtis", ann, bob, cy, pace="live")
    await world.restart(hours=3)
    assert "can start" not in world.channel.text
    await world.advance(hours=3)
    assert "can start" in world.channel.last and world.channel.last.pings


async def test_a_full_lobby_starts_by_itself_after_ten_minutes(world, trio):
    ann, bob, cy = trio
    table = await world.open("libtis", ann, bob, cy, computers=2)
    assert "starts by itself" in table.board
    await world.advance(minutes=9)
    await cy.press("Leave", on=table.board)
    await world.advance(minutes=5)
    assert not table.started and "starts by itself" not in table.board
    await table.join(cy)
    await world.restart(minutes=9)
    assert not table.started
    await world.advance(minutes=1)
    assert table.started


async def test_after_a_day_anyone_seated_can_start(world, trio):
    ann, bob, cy = trio
    table = await world.open("libtis", ann, bob, computers=1)
    await world.advance(hours=23)
    assert "Only the table's owner" in await bob.press("Start", on=table.board)
    await world.advance(hours=1.1)
    assert "Anyone seated can press" in table.board and "anyone seated can start" in bob.dm
    assert "Only the table's owner" in await cy.press("Start", on=table.board)
    await bob.press("Start", on=bob.dm)
    assert table.started


async def test_a_day_before_it_expires_its_players_are_offered_computers(world, trio):
    ann, bob, _ = trio
    table = await world.open("libtis", ann, bob)
    await world.advance(hours=47)
    assert not bob.dms.messages
    await world.advance(hours=2)
    assert "expires" in ann.dm and "expires" in bob.dm and "expires" in table.board
    await bob.press("Start with 1 computer", on=bob.dm)
    assert table.started and "Players (3)" in world.channel.text


async def test_a_rematch_of_a_table_filled_past_its_start_waits_for_its_people(world, trio):
    ann, bob, _ = trio
    table = await world.open("libtis", ann, bob, start_at=4)
    await table.add_computers(1)
    await world.advance(hours=49)
    await bob.press("Start with 2 computers", on=bob.dm)
    await rush(world, table)
    assert "The rematch is open" in await ann.press("Rematch", on=table.board)
    assert "You have a seat" in await bob.press("Join the rematch", on=bob.dm)


async def test_a_lobby_stored_with_no_countdown_is_warned_before_it_expires(world, trio):
    ann, bob, cy = trio
    table = await world.open("libtis", ann, bob, cy)
    await world.stop()
    sql(
        world,
        "UPDATE tables SET facts = json_remove(facts, '$.countdown'),"
        " wake_at = json_extract(facts, '$.expires_at')",
    )
    await world.launch()
    await world.advance(days=3, hours=1)
    assert bob.dm.labels[:2] == ["Start", "Start with 2 computers"]
    await bob.press("Start", on=bob.dm)
    assert table.started


async def test_a_rematch_tells_the_last_games_players_and_finds_room(world, trio):
    ann, bob, cy = trio
    table = await world.start("libertas", ann, bob)
    await table.play()
    last = table.board
    await world.open("libtis", cy)
    thread = thread_in(world, await ann.press("Rematch", on=last))
    notice = bob.dm
    assert "a rematch is open" in notice and "rematch is open" not in ann.dms.text
    assert "You have a seat" in await bob.press("Join the rematch", on=notice)
    assert "Players (2)" in thread.text

    await ann.press("Manage", on=thread.last)
    await ann.press("Cancel this table")
    assert "no longer open" in await bob.press("Join the rematch", on=notice)
    await ann.press("Rematch", on=last)
    assert bob.dms.text.count("a rematch is open") == 1


async def test_a_host_opens_a_table_without_sitting_down(world, trio):
    ann, bob, cy = trio
    assert "say who is to play" in await ann.command("libertas new", sit=False)
    table = await world.open("libertas", ann, sit=False, invite=f"<@{bob.id}> <@{cy.id}>")
    assert "Players (0)" in table.board and not bob.dms.messages
    assert "In the lobby" in await ann.command("games")
    await table.add_computers(2)
    assert "at least one person" in await table.start()
    await table.join(bob, cy)
    await world.advance(minutes=2)
    await ann.press("Start", on=ann.dm)
    assert table.started and not any(message.embeds for message in ann.dms.messages)
    games = await ann.command("games")
    assert "Waiting for" in games and not games.message.labels
    reply = await ann.press("Send me my data", on=await ann.command("privacy"))
    (entry,) = json.loads(reply.message.files["croupier-data.json"])["tables"]
    assert entry["seats"] == []


async def test_a_leagues_lobby_keeps_its_terms_and_starts_after_a_day(world):
    mo, people, _ = await league_with(world, "Ann", "Bob", "Cy", "Dee", games="libertas")
    await mo.command("league round", lobbies=True, size=4)
    (thread,) = threads_of(world, "round 1")
    lobby = thread.last
    assert any(["belongs to a league" in await each.press("Options", on=lobby) for each in people])
    await world.advance(hours=23)
    assert "Start" in thread.last.labels
    await world.advance(hours=1.1)
    assert "My hand" in thread.last.labels


async def test_the_lobby_says_how_long_the_game_takes_at_its_pace(world):
    async def lobby(*names, **options):
        where = world.new_channel()
        return (await world.open("libertalia", *world.people(*names), where=where, **options)).board

    def days(board):
        return int(re.search(r"About (\d+) days", board.text)[1])

    four = "Ann", "Bob", "Cy", "Dee"
    daily = await lobby(*four)
    # Attentive people have taken 19.
    assert 15 <= days(daily) <= 23 and "minutes" not in daily
    assert days(await lobby("Ann")) < days(daily) < days(await lobby(*four, pace="relaxed"))
    assert "minutes" in await lobby(*four, pace="live")
    assert "minutes" in await lobby("Ann", computers=1)


async def test_one_person_cannot_fill_a_channel_with_threads(world, trio):
    ann, bob, _ = trio
    for _ in range(5):
        assert "is open" in await ann.command("libertas new")
    assert "Start or cancel one" in await ann.command("libertas new")
    assert len(threads_of(world, "Ann")) == 4
    assert "is open in" in await bob.command("libertas new")


async def test_a_host_who_is_banned_loses_the_lobby(world, trio):
    ann, bob, _ = trio
    table = await world.open("libertas", ann, sit=False, invite=f"<@{bob.id}>")
    await table.join(bob)
    world.backend.apply_ban(world.server.id, ann.id, None)
    await world.settle()
    assert "Bob · owner" in table.board


async def test_a_full_lobby_stored_with_no_countdown_starts_by_itself(world, trio):
    ann, bob, _ = trio
    table = await world.open("libertas", ann, bob, computers=2)
    await world.stop()
    sql(
        world,
        "UPDATE tables SET facts = json_remove(facts, '$.countdown'),"
        " wake_at = json_extract(facts, '$.expires_at')",
    )
    sql(world, "DELETE FROM marks WHERE name = 'long_waits_woken'")
    await world.launch()
    await world.advance(minutes=2)
    assert "starts by itself" in table.board and "you can start" in ann.dm
    await world.advance(minutes=9)
    assert table.started

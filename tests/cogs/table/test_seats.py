"""Resigning, taking a seat, and what the players agree on."""

import pytest

from referee.admin import members


async def resign(person, table):
    await person.press("More", on=table.board)
    await person.press("Resign")
    return await person.press("Yes, resign")


async def propose(person, table, motion):
    return await person.pick(motion, on=await person.press("More", on=table.board))


async def test_a_computer_plays_on_for_whoever_resigns(world, table):
    (person,) = table.waiting
    old = person.dm
    await resign(person, table)
    assert f"{person.name} resigned" in world.channel.text
    assert "Bolt played" in table.board and "Take this seat" in table.board.labels
    assert "no seat" in await person.use(old, old.controls[0])


async def test_a_free_seat_is_for_those_who_have_seen_no_other_hand(world, table, trio):
    ann, bob, cy = trio
    zed = world.person("Zed")
    await resign(ann, table)
    offer = table.board
    assert "already have a seat" in await cy.press("Take this seat", on=offer)
    assert "Your secret bonus card" in await zed.press("Take this seat", on=offer)
    assert "Your secret bonus card" in zed.dm and "Take this seat" not in table.board.labels
    await resign(bob, table)
    assert "seen another hand" in await ann.press("Take this seat", on=table.board)
    panel = await bob.press("Take this seat", on=table.board)
    assert "Your hand" in await bob.press("Details", on=panel)


async def leave_the_server(world, person):
    await world.call(members.depart(world.bot.referee, world.server.id, person.id))


async def test_a_table_of_computers_pauses_and_closes_after_fourteen_days(world, trio):
    table = await world.start("libtis", trio[0], computers=2)
    await leave_the_server(world, trio[0])
    await world.advance(days=13.9)
    assert "Computers hold every seat" in table.board
    await world.advance(days=0.2)
    assert "closed after 14 days" in world.channel.last


async def test_taking_a_seat_wakes_a_deserted_table(world, trio):
    table = await world.start("libtis", trio[0], computers=2)
    await leave_the_server(world, trio[0])
    assert "play a card" in await trio[1].press("Take this seat", on=table.board)
    assert "Waiting for **Bob**" in table.board


async def test_a_majority_closes_an_unrated_game(world, trio):
    ann, bob, cy = trio
    table = await world.start("libtis", *trio, hints=True)
    assert "needs 1 more player" in await propose(ann, table, "close")
    assert "needs 1 more player" in await ann.press("Agree to close", on=table.board)
    assert "no seat" in await world.person("Zed").press("Agree to close", on=table.board)
    board = table.board
    await bob.press("Agree to close", on=board)
    assert "agreed to close" in world.channel.last and "closed" in cy.dm.content
    assert "no longer open" in await cy.press("Agree to close", on=board)
    assert "secret" not in world.channel.last


async def test_with_no_clock_whoever_stops_moving_loses_a_game_that_is_closed(world, trio):
    table = await world.start("libtis", *trio, pace="none")
    (silent,) = table.waiting
    one, other = (person for person in trio if person is not silent)
    await world.advance(days=14.1)
    await propose(one, table, "close")
    await other.press("Agree to close", on=table.board)
    assert "Libtis · left** · -" in await silent.command("stats history")
    assert "closed unfinished** · +" in await one.command("stats history")


async def test_a_proposal_lapses(world, trio):
    table = await world.start("libtis", *trio, pace="none")
    await propose(trio[0], table, "close")
    board = table.board
    await world.advance(days=3.1)
    assert "has lapsed" in await trio[1].press("Agree to close", on=board)
    assert "Proposed" not in table.board


async def test_a_pause_stops_moves_and_clocks(world, table, trio):
    ann, bob, _ = trio
    (person,) = table.waiting
    turn = person.dm
    await propose(ann, table, "pause")
    await bob.press("Agree to pause", on=table.board)
    assert "paused" in await person.use(turn, turn.controls[0])
    last = person.dm
    await world.advance(days=10)
    assert person.dm.id == last.id
    await propose(bob, table, "resume")
    await ann.press("Agree to resume", on=table.board)
    assert await table.move(person)


async def test_a_pause_ends_by_itself(world, trio):
    table = await world.start("libtis", trio[0], computers=2)
    await propose(trio[0], table, "pause")
    await world.advance(days=14.1)
    assert "pause has run out" in world.channel.text and not trio[0].dm.silent
    assert await table.move(trio[0])


@pytest.mark.parametrize(("pace", "seconds"), [("live", 300), ("relaxed", 3 * 86400)])
async def test_a_new_pace_starts_the_clock_afresh(world, table, trio, pace, seconds):
    await world.advance(hours=10)
    await propose(trio[0], table, pace)
    for person in trio[1 : 3 if pace == "live" else 2]:
        await person.press(f"Agree to {pace} pace", on=table.board)
    assert f"<t:{int(world.now.timestamp()) + seconds}:R>" in table.board


async def test_a_proposal_passes_when_its_backers_become_the_majority(world, trio):
    ann, bob, _ = trio
    table = await world.start("libtis", ann, bob, computers=1)
    await propose(ann, table, "relaxed")
    await resign(bob, table)
    assert "pace is now relaxed" in world.channel.text and "Proposed" not in table.board


async def test_with_no_clock_a_vanished_player_cannot_block_a_clock(world, trio):
    table = await world.start("libertas", *trio[:2], pace="none")
    (other,) = set(trio[:2]) - set(table.waiting)
    await world.restart(days=13)
    assert "needs 1 more player" in await propose(other, table, "daily")
    await world.advance(days=1.1)
    assert "pace is now daily" in await propose(other, table, "daily")
    await world.advance(days=1.1)
    assert other in table.waiting


async def test_a_proposal_to_resume_reaches_those_who_play_by_dm(world, table, trio):
    ann, bob, _ = trio
    await propose(ann, table, "pause")
    await bob.press("Agree to pause", on=table.board)
    await propose(ann, table, "resume")
    assert "proposes" not in ann.dm.content and not bob.dm.silent
    assert "Agreed" in await bob.press("Agree to resume", on=bob.dm)


async def test_whoever_takes_a_seat_brings_their_settings(world, trio):
    ann, bob, _ = trio
    await bob.press("Use text, not pictures", on=await bob.command("settings"))
    await bob.command("away", until="3 days")
    table = await world.start("libtis", ann, computers=2)
    await leave_the_server(world, ann)
    assert not (await bob.press("Take this seat", on=table.board)).message.picture
    assert "Bob is away" in table.board

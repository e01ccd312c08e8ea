"""Opening DMs: the pace of it, Discord's refusals, and a person who leaves meanwhile."""

from dataclasses import replace
from functools import partial

import pytest

from cogs.delivery import dm_limiter
from referee.delivery.panels import follow_key
from referee.timing import HOUR
from storage.posts import Post
from tests.cogs.club.playing import resign
from tests.cogs.club.test_privacy import NAME, assert_forgotten, erase

OPEN = "/users/@me/channels"


def openings(world):
    return [request.at.timestamp() for request in world.requests if request.path == OPEN]


def pings(table, person):
    return [message for message in table.place.messages if message.pings == [person.id]]


async def test_a_crowd_is_called_at_once_and_its_dms_follow_slowly(world, monkeypatch):
    monkeypatch.setattr(dm_limiter, "AT_ONCE", 2)
    people = world.people(*"ABCD")
    table = await world.start("libertalia", *people)
    late = [person for person in people if not person.dms.messages]
    assert [len(pings(table, person)) for person in late] == [1, 1]

    await world.advance(3 * dm_limiter.GAP)
    times = openings(world)
    assert [at - times[0] for at in times] == pytest.approx([0, 0, 5, 10], abs=0.1)
    assert [len(person.dms.messages) for person in people] == [1] * 4
    assert all(
        table.turn(each) and each.dm.silent and len(pings(table, each)) == 1 for each in late
    )
    assert "can't send you DMs" not in table.place.text


async def test_opening_dms_too_fast_stops_all_opening_and_delays_no_turn(world, night, monkeypatch):
    monkeypatch.setattr(dm_limiter, "PAUSE", 20 * HOUR)
    world.fail("POST", OPEN, status=400, code=40003)
    table = await night.start()
    first = night.awaited(table)
    assert "your turn" in pings(table, first)[0]
    await world.advance(hours=19)
    assert "your move is due" in pings(table, first)[1]
    assert len(openings(world)) == 1
    await world.advance(hours=2)
    assert table.turn(first) and "can't send you DMs" not in table.place.text


async def test_a_stored_dm_channel_that_is_not_the_bots_is_opened_anew(world, night):
    """As when the host has moved the data to another Discord application."""
    table = await night.start()
    bob, other = night.next_up(table), world.person("Cy").dms.id
    await world.call(
        world.bot.referee.change_profile(bob.id, partial(replace, dm_channel_id=other))
    )
    world.fail("POST", f"/channels/{other}/messages", status=403, code=50001, times=None)
    await night.move(table)
    assert table.turn(bob) and not pings(table, bob)


@pytest.mark.parametrize("slow", ["opening", "refusal"])
async def test_a_message_on_its_way_does_not_write_a_deleted_person_back(world, night, slow):
    her = world.person(NAME)
    table = await world.open("libertalia", her, night.bob)
    if slow == "refusal":
        her.close_dms()
    # Opening her DMs names her id, and a message to them their channel's.
    held_for = str(her.id if slow == "opening" else her.dms.id)
    held = night.hold_up(
        "POST", 15, lambda url, sent: "/channels" in url and held_for in url + sent
    )
    await table.start()
    await erase(her)
    assert held
    await world.advance(minutes=1)
    assert_forgotten(world, her)


async def test_a_panel_on_its_way_does_not_write_a_deleted_person_back(world, night, monkeypatch):
    her = world.person(NAME)
    table = await world.start("libertalia", her, night.bob, pace="live")
    night.slow_answers(monkeypatch, lambda files: 8 * bool(files), on_the_way_back=True)
    with night.answers_may_fail():
        await her.press("My hand", on=table.board)
        await erase(her)
        await world.advance(minutes=1)
    assert_forgotten(world, her)


async def test_a_round_does_not_seat_someone_deleted_while_its_thread_was_made(world, night):
    mo, her = world.person("Mo", moderator=True), world.person(NAME)
    await mo.command("league new", name="Spring", ends="4 weeks", games="limbo")
    post = world.channel.last
    for person in (her, night.ann, night.bob):
        await person.press("Sign up", on=post)
    held = night.hold_up("POST", 15, lambda url, _: url.endswith("/threads"))
    await mo.command("league round")
    await erase(her)
    await world.advance(minutes=1)
    assert held and "under way" in post.now
    assert_forgotten(world, her)


async def test_a_panel_that_was_slow_to_update_does_not_stand_for_a_later_result(world, night):
    table = await night.start()
    mover, waiter = night.awaited(table), night.next_up(table)
    referee = world.bot.referee
    before = await world.call(referee.look(int(table.id), waiter.id))
    night.cut("POST", f"/channels/{waiter.dms.id}/messages", times=99)
    await resign(mover, table.place)
    panel = Post(before.table.id, follow_key(waiter.id), waiter.dms.id, 0, before.now)
    await world.call(referee.panels.followed(before, panel, shown=True))
    night.reconnect()
    await world.advance(minutes=10)
    assert "you won" in waiter.dm

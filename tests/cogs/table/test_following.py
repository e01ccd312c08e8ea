"""A pressed panel follows the computers, and the turn that it shows is still told, once."""

import pytest

from demo.tables import owed_moves


def loud(person):
    return [message for message in person.dms.messages if not message.silent]


@pytest.fixture
async def alone(world):
    ann = world.person("Ann")
    table = await world.start("libertas", ann, computers=2)
    await table.play(moves=1)
    return ann, table


@pytest.mark.parametrize("game", ["libtis", "limbo"])
async def test_a_turn_that_was_not_taken_up_is_sent_once_despite_a_restart(world, game):
    ann = world.person("Ann")
    table = await world.start(game, ann, computers=2)
    await table.play(moves=3)
    await world.advance(minutes=1)
    before = len(ann.dms.messages)
    assert owed_moves(ann.dm)
    await world.restart()
    await world.advance(hours=2)
    assert len(ann.dms.messages) - before == 1 and table.turn(ann)


async def test_a_panel_that_cannot_be_edited_gets_its_notice_at_once(world, alone):
    ann, table = alone
    before = len(loud(ann))
    world.fail("PATCH", "/webhooks/*", status=404, code=10008, times=None)
    await table.move(ann)
    assert len(loud(ann)) == before + 1 and owed_moves(ann.dm)
    await world.advance(hours=2)
    assert len(loud(ann)) == before + 1


async def test_an_undo_spares_the_notice_of_the_turn_that_it_takes_back(world, alone):
    ann, _table = alone
    before = len(ann.dms.messages)
    [undo] = [label for label in ann.dm.labels if label.startswith("Undo")]
    await ann.press(undo, on=ann.dm)
    await world.advance(hours=2)
    assert len(ann.dms.messages) == before and owed_moves(ann.dm)


async def test_the_notice_waits_for_the_end_of_quiet_hours(world):
    ann = world.person("Ann")
    table = await world.start("libertas", ann, computers=2)
    await ann.command("settings", time_zone="UTC", quiet_hours="0-6")
    await table.play(moves=2)
    before = len(ann.dms.messages)
    await world.advance(hours=5)
    assert len(ann.dms.messages) == before
    await world.advance(hours=2)
    assert len(ann.dms.messages) == before + 1


@pytest.mark.parametrize("game", ["libtis", "libertalia"])
async def test_computers_between_people_leave_everyone_told_and_cost_no_more(world, game):
    ann, bob = world.people("Ann", "Bob")
    table = await world.open(game, ann, computers=1)
    await table.join(bob)
    await table.add_computers()
    await table.start()
    before = world.rate_limited_requests
    for _ in range(10):
        assert await table.move(table.waiting[0])
    assert world.rate_limited_requests - before <= 2.5 * 10


async def test_two_people_who_choose_at_once_are_both_led_on(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.start("libertalia", ann, bob, computers=2)
    for _ in range(8):
        await world.race(*(table.move(person) for person in table.waiting))
        await world.advance(seconds=30)
        awaited = table.board.text.partition("Waiting for")[2]
        assert table.waiting == [person for person in (ann, bob) if person.name in awaited]


async def test_a_live_turn_that_is_shown_by_an_edit_is_called_once(world):
    ann = world.person("Ann")
    table = await world.start("libertas", ann, computers=2, pace="live")
    await table.move(ann, by_hand=True)

    def calls():
        return len(loud(ann)) + sum(bool(message.pings) for message in world.channel.messages)

    before = calls()
    await world.advance(seconds=55)
    assert calls() == before + 1

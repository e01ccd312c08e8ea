"""What a server's people can do to a table: delete, lock, deny, remove the bot, close DMs."""

import discord
import pytest

from storage import memberships
from storage.errors import StorageError
from storage.models import Cause, Phase
from tests.faults.night import POSTS


def refusals(world):
    return sum(bool(r.error and r.error.status == 403) for r in world.requests)


async def test_a_deleted_board_is_posted_again_at_once(world, night):
    table = await night.start()
    table.place.delete(old := table.board)
    await world.settle()
    assert (table.board.id > old.id, table.board.text) == (True, old.text)


async def test_a_board_deleted_behind_the_bots_back_returns_with_the_next_move(world, night):
    table = await night.start()
    await world.stop()
    table.place.delete(table.board)
    await world.launch()
    await night.move(table)
    await night.all_is_well()


@pytest.mark.parametrize("in_thread", [False, True], ids=["channel", "thread"])
async def test_a_live_game_goes_on_by_dm_when_its_place_is_deleted(world, night, in_thread):
    place = world.channel.thread() if in_thread else world.channel
    table = await night.start(where=place, pace="live")
    first, second = night.awaited(table), night.next_up(table)
    place.delete()
    await world.settle()
    assert len(night.turn_notices(first)[-1:]) == 1 and not first.dm.silent
    await night.move(table)
    assert table.turn(second)
    await night.all_is_well()


async def test_a_channel_deleted_behind_the_bots_back_is_found_out(world, night):
    table = await night.start()
    await world.stop()
    table.place.delete()
    await world.launch()
    await night.move(table)
    await night.all_is_well()
    assert night.stored(table).channel_gone


async def test_a_lobby_closes_with_its_channel(world, night):
    table = await world.open("libertas", night.ann)
    table.place.delete()
    await world.settle()
    assert night.stored(table).closed is Cause.CHANNEL_GONE


async def test_with_no_channel_and_no_dms_a_player_is_called_once_dms_open(world, night):
    table = await night.start(pace="none")
    bob = night.next_up(table)
    table.place.delete()
    await world.settle()
    bob.close_dms()
    await night.move(table)
    bob.open_dms()
    await world.advance(minutes=61)
    assert table.turn(bob)


async def test_an_archived_thread_is_reopened_by_a_new_board(world, night):
    table = await night.start(where=world.channel.thread())
    table.place.archive()
    await night.move(table)
    await night.all_is_well()
    assert not table.place.archived


async def test_a_locked_thread_sends_live_turns_by_dm_and_catches_up_when_unlocked(world, night):
    table = await night.start(where=world.channel.thread(), pace="live")
    bob = night.next_up(table)
    world.fail("POST", POSTS, status=503, times=None)
    world.fail("PATCH", f"{POSTS}/*", status=503, times=None)
    await night.move(table)
    table.place.archive(locked=True)
    world.mend()
    await world.advance(30)
    assert "your turn" in bob.dm.content and not bob.dm.silent
    await world.advance(minutes=2)
    table.place.reopen()
    await world.settle()
    assert night.audit.at_rest() == []


async def test_a_live_panel_that_cannot_be_edited_does_not_hold_up_its_turn(world, night):
    table = await night.start(pace="live")
    bob = night.next_up(table)
    await table.hand(bob)
    world.fail("PATCH", "/webhooks/*", status=400, code=50083, times=None)
    await night.move(table)
    assert table.turn(bob)


@pytest.mark.parametrize("permission", ["view_channel", "attach_files"])
async def test_a_threads_board_catches_up_when_its_channel_allows_it(world, night, permission):
    table = await night.start(where=world.channel.thread(), pace="relaxed")
    world.channel.deny(permission)
    await night.move(table)
    await world.advance(hours=10)
    assert 0 < refusals(world) < 20
    world.channel.deny()
    await world.settle()
    assert night.audit.at_rest() == []


async def test_the_board_catches_up_when_a_role_gets_a_permission_back(world, night):
    table = await night.start()
    everyone = world.backend.guilds[world.server.id].roles[world.server.id]
    granted = everyone.permissions
    less = granted & ~discord.Permissions(embed_links=True).value
    world.backend.edit_role(world.server.id, everyone.id, {"permissions": less})
    await night.move(table)
    await world.advance(hours=3)
    assert refusals(world)
    world.backend.edit_role(world.server.id, everyone.id, {"permissions": granted})
    await world.settle()
    assert night.audit.at_rest() == []


async def test_a_game_waits_for_a_bot_that_was_removed_and_then_goes_on(world, night):
    table = await night.start()
    world.platform.remove_bot(world.server.id)
    await world.advance(days=2)
    assert (night.moves(table), night.stored(table).phase) == ([], Phase.PLAYING)
    assert refusals(world) < 5
    world.platform.invite_bot(world.server.id)
    await world.settle()
    await night.move(table)
    await night.all_is_well()


@pytest.mark.parametrize("back", [True, False])
async def test_pausing_or_waking_a_server_that_was_cut_short_is_put_right(world, night, back):
    def cut_short(*_):
        raise StorageError("cut short")

    table = await night.start()
    come, go = world.platform.invite_bot, world.platform.remove_bot
    if not back:
        go(world.server.id)
        await world.settle()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(memberships, "set_halted", cut_short)
        (go if back else come)(world.server.id)
        await world.settle()
    (come if back else go)(world.server.id)
    await world.advance(minutes=5)
    assert night.stored(table).paused is (None if back else Cause.BOT_REMOVED)


@pytest.mark.parametrize("code", [50007, 50278])
async def test_dms_closed_in_mid_game_turn_into_mentions(world, night, code):
    table = await night.start()
    bob = night.next_up(table)
    bob.close_dms(code)
    for _ in range(3):
        await night.move(table)
    mentions = [message for message in table.place.messages if message.pings == [bob.id]]
    assert (len(mentions), refusals(world)) == (2, 1)
    await night.all_is_well()


async def test_a_blocked_message_is_given_up_and_holds_up_nothing(world, night):
    table = await night.start()
    bob = night.next_up(table)
    world.fail("POST", POSTS, status=403, code=240000)
    await night.move(table)
    assert table.place.last.pings == [bob.id]
    await night.move(table)
    await night.move(table)
    assert table.turn(bob)


async def test_changes_that_give_no_permission_back_bring_no_more_refusals(world, night):
    mo = world.person("Mo", moderator=True)
    await mo.command("league new", name="Spring", ends="4 weeks", rounds_only=True)
    post, table = world.channel.last, await night.start()
    elsewhere = world.new_channel()
    world.channel.deny("view_channel")
    await night.move(table)
    await night.ann.press("Sign up", on=post)
    before = refusals(world)
    for number in range(3):
        world.backend.edit_channel(elsewhere.id, {"name": f"members-{number}"})
        world.backend.edit_role(world.server.id, world.server.id, {"color": number + 1})
        thread = elsewhere.thread()
        thread.archive()
        thread.reopen()
        await world.settle()
    assert refusals(world) == before > 1
    world.channel.deny()
    await world.settle()
    assert night.audit.at_rest() == [] and "1 signed up" in post.now


async def test_a_leagues_standings_catch_up_when_their_thread_is_unlocked(world, night):
    thread, mo = world.channel.thread(), world.person("Mo", moderator=True)
    await mo.command("league new", thread, name="Spring", ends="4 weeks")
    thread.archive(locked=True)
    await night.ann.press("Sign up", on=await night.ann.command("league standings"))
    thread.reopen()
    await world.settle()
    assert "1 signed up" in thread.last


async def test_a_server_with_the_commands_but_not_the_bot_is_told_how_to_invite_it(world):
    """The Developer Portal's own install link adds only the commands."""
    mo = world.person("Mo", moderator=True)
    world.platform.remove_bot(world.server.id)
    for command, options in {
        "libtis new": {},
        "league new": {"name": "A", "ends": "1 week"},
    }.items():
        reply = await mo.command(command, **options)
        assert "not a member" in reply and "scope=bot" in reply
    assert refusals(world) == 0

"""Requests that fail, hang or lose their answer, and a Discord that is away."""

import asyncio
from contextlib import suppress

import discord
import pytest

from benchmarks.chaos.ledger import Told
from cogs.messages.sender import PATIENCE, Sender
from cogs.table.pages import board
from demo.platform import is_rate_limited
from referee.timing import HOUR
from tests.cogs.club.clubhouse import sql
from tests.faults.night import POSTS


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_the_board_and_the_notice_outlast_discords_errors(world, night, status):
    table = await night.start()
    bob = night.next_up(table)
    world.fail("POST", POSTS, status=status, times=4)
    world.fail("PATCH", f"{POSTS}/*", status=status, times=4)
    await night.move(table)
    assert night.turn_notices(bob) == []
    await night.all_is_well()
    assert len(night.turn_notices(bob)) == 1


@pytest.mark.parametrize("carried_out", [False, True], ids=["a reset", "a lost answer"])
async def test_a_notice_whose_connection_is_cut_arrives_once(night, carried_out):
    table = await night.start()
    bob = night.next_up(table)
    met = night.cut("POST", POSTS, carried_out=carried_out, times=3)
    await night.move(table)
    await night.all_is_well()
    assert (len(met), len(night.turn_notices(bob))) == (3, 1)


async def test_an_edit_that_hangs_does_not_land_on_a_later_board(world, night):
    table = await night.start()
    night.hold_up("PATCH", 3 * PATIENCE)
    await night.move(table)
    await night.move(table)
    await night.all_is_well()


async def test_a_buried_board_is_replaced_once_though_a_restart_comes_between(world, night):
    table = await night.start()
    for _ in range(10):
        night.ann.say("chat")
    night.cut("POST", f"/channels/{table.place.id}/messages", carried_out=True, times=99)
    await night.move(table)
    await world.stop()
    night.reconnect()
    await world.launch()
    await night.move(table)
    await night.all_is_well()


async def test_a_board_whose_answer_was_lost_becomes_the_last_post(world, night):
    table = await night.start("arena", rounds=2)
    await world.advance(hours=2)
    posts = f"/channels/{table.place.id}/messages"
    night.cut("POST", posts, carried_out=True, times=999, having="components")
    await night.play_out(table)
    night.reconnect()
    await night.all_is_well()
    assert table.over


async def test_a_lobby_whose_answer_was_lost_is_put_to_rest_when_the_game_starts(world, night):
    night.cut("POST", f"/channels/{world.channel.id}/messages", carried_out=True, times=99)
    table = await world.open("libertas", night.ann, night.bob)
    night.reconnect()
    await table.start()
    await world.advance(minutes=1)
    assert ["Join" in message.labels for message in world.channel.messages] == [False, False]


@pytest.mark.parametrize("carried_out", [False, True], ids=["a reset", "a lost answer"])
async def test_an_answer_whose_connection_is_cut_is_given_once(night, carried_out):
    table = await night.start()
    met = night.cut("POST", "/interactions/*", carried_out=carried_out)
    with night.answers_may_fail():
        reply = await night.ann.press("My hand", on=table.board)
    assert (len(met), len(reply.messages), reply.private) == (1, 1, True)


async def test_a_player_who_never_got_the_answer_is_called_to_their_next_turn(world, night):
    table = await night.start("libertalia")
    assert await night.move(table) is Told.STORED
    night.cut("POST", "/interactions/*", times=3)
    with night.answers_may_fail():
        assert await night.move(table) is Told.NOTHING
    await night.all_is_well()


async def test_an_hour_without_discord_costs_a_live_player_no_time(world, night):
    table = await night.start(pace="live")
    due = night.deadline(table)
    await world.call(world.bot.on_shard_disconnect(0))
    with night.outage():
        await world.advance(hours=1)
    await world.call(world.bot.on_shard_resumed(0))
    await world.advance(minutes=3)
    assert night.moves(table) == []
    await world.advance(minutes=3)
    assert world.now.timestamp() > due + HOUR
    assert len(night.moves(table)) == 1


async def test_an_outage_of_requests_alone_stops_clocks_and_is_probed_gently(world, night):
    table = await night.start(pace="live")
    world.fail("PATCH", f"{POSTS}/*", status=503, times=None)
    world.fail("POST", POSTS, status=503, times=None)
    await night.move(table)
    with night.outage() as met:
        await world.advance(hours=1)
    world.mend()
    assert len(met) < HOUR / 10
    await night.all_is_well()


async def test_a_notice_is_repeated_when_an_outage_outlasts_its_nonce(world, night):
    table = await night.start()
    bob = night.next_up(table)
    night.cut("POST", f"/channels/{bob.dms.id}/messages", carried_out=True, times=2)
    await night.move(table)
    with night.outage():
        await world.advance(minutes=10)
    await night.all_is_well()
    assert len(night.turn_notices(bob)) == 2


async def test_a_turn_is_announced_after_a_month_with_the_bot_down(world, night):
    table = await night.start()
    world.fail("GET", "/users/*", status=503, times=None)
    world.fail("PATCH", f"{POSTS}/*", status=503, times=None)
    await night.move(table)
    bob = night.next_up(table)
    called = len(night.turn_notices(bob))
    await night.move(table)
    assert len(night.turn_notices(bob)) == called
    await world.stop()
    world.mend()
    await world.restart(days=30)
    await night.all_is_well()


async def test_refused_requests_stay_under_discords_ban(world):
    """It bans an address for 10,000 of them in ten minutes: 100 may take no less than 6 s."""
    world.fail("DELETE", f"{POSTS}/*", status=403, code=50001, times=None)
    sender = Sender(world.bot, per_second=45)

    async def keep_trying():
        for message_id in range(1, 101):
            await sender.delete(world.channel.id, message_id)

    began = world.now
    await world.call(keep_trying())
    assert (world.now - began).total_seconds() > 6


async def test_a_long_global_limit_stops_requests_and_clocks(world, night):
    """discord.py raises for a wait of over 30 s, and lets every other request meet the limit."""
    table = await night.start(pace="live")
    front, met = world.backend.front, []

    def limited(method, path, *rest):
        if is_rate_limited(path):
            met.append(path)
            raise discord.RateLimited(660 - (world.now - began).total_seconds())
        return front(method, path, *rest)

    began, world.backend.front = world.now, limited
    await night.move(table)
    await world.advance(minutes=10)
    assert len(night.moves(table)) == 1 and len(met) < 60
    night.reconnect()
    await night.all_is_well()


async def test_requests_that_meet_a_long_limit_stay_under_discords_ban(world):
    sender = Sender(world.bot, per_second=45)

    async def limited():
        raise discord.RateLimited(HOUR)

    async def keep_trying():
        for _ in range(100):
            with suppress(discord.RateLimited):
                await sender.request(limited)

    began = world.now
    await world.call(keep_trying())
    assert (world.now - began).total_seconds() > 6


async def test_a_thread_that_hangs_is_given_up_and_its_caller_told(world, night):
    night.hold_up("POST", HOUR, lambda url, _: url.endswith("/threads"))
    with night.answers_may_fail():
        await night.ann.command("libtis new", thread=True)
        await world.advance(PATIENCE)
    assert "Try again" in night.ann.sees()[-1]


async def test_a_large_file_on_a_slow_line_is_neither_late_nor_given_up(world, night, monkeypatch):
    """At 1 Mbit/s, 3 MB take 24 s."""
    ann, cards = night.ann, "a card\n" * 375_000
    sql(world, "INSERT INTO decks VALUES (NULL, ?, 'arena', 'Long', ?)", ann.id, cards)
    summary = await ann.command("privacy")
    night.slow_answers(monkeypatch, lambda files: sum(len(f.fp.getvalue()) for f in files) / 125e3)
    await ann.press("Send me my data", on=summary)
    await world.advance(30)
    [sent] = [message for message in ann.sees() if message.files]
    assert sent.private and len(sent.files["croupier-data.json"]) > 3e6


async def test_the_bots_own_deletion_of_an_old_board_is_not_taken_for_a_loss(
    world, night, monkeypatch
):
    """The gateway tells of a deletion before the request for it is answered."""
    table, delete, drawn = await night.start(), Sender.delete, []

    async def answered_late(*which):
        await delete(*which)
        await asyncio.sleep(0.1)

    await world.advance(hours=2)
    monkeypatch.setattr(Sender, "delete", answered_late)
    draw = board.board_page
    monkeypatch.setattr(board, "board_page", lambda look: drawn.append(1) or draw(look))
    await night.move(table)
    assert len(drawn) == 1
    await night.all_is_well()

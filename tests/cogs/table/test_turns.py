"""What holds for every move, shown with Libtis."""

import pytest

from engines.registry import game_names
from storage import history


async def moves_of(world, table):
    return await world.call(world.bot.referee.database.read(history.moves, int(table.id)))


async def last_step(table, person):
    """The message whose next press completes a Libtis move, and that button."""
    first = table.turn(person)
    message = (await person.use(first, first.controls[0])).message
    return message, message.controls[0]


async def test_everyone_is_dealt_one_dm_and_only_the_turn_notifies(table, trio):
    (awaited,) = table.waiting
    for person in trio:
        (dm,) = person.dms.messages
        assert dm.picture and "Your hand" in await person.press("Details", on=dm)
        assert dm.silent == (person is not awaited)
    assert table.turn(awaited).content == "Libtis · Ann's table · play a card"
    details = (await awaited.press("Details", on=table.turn(awaited))).message
    assert any(control.url.endswith(str(table.place.id)) for control in details.controls)


@pytest.mark.parametrize("seed", range(3))
async def test_a_deal_and_a_turn_after_computers_are_one_dm(world, seed):
    ann = world.person("Ann")
    for _ in range(seed):
        await world.open("libtis", ann, where=world.new_channel())
    await world.start("libtis", ann, computers=2)
    (dm,) = ann.dms.messages
    assert not dm.silent and "play a card" in dm


async def test_the_steps_of_a_move_update_one_message(table):
    (person,) = table.waiting
    await table.move(person)
    (dm,) = person.dms.messages
    assert dm.content.endswith("your hand")


async def test_a_double_click_makes_one_move(world, table):
    (person,) = table.waiting
    message, button = await last_step(table, person)
    replies = await world.race(person.use(message, button), person.use(message, button))
    assert len(await moves_of(world, table)) == 1
    assert sum("nothing was changed" in reply for reply in replies) == 1


async def test_an_old_button_changes_nothing(world, table):
    (person,) = table.waiting
    message, button = await last_step(table, person)
    await table.play(moves=3)
    assert table.waiting == [person]
    reply = await person.use(message, button)
    assert "decision that is over" in reply and "It is your turn" in reply and reply.private
    assert len(await moves_of(world, table)) == 3


async def test_a_stranger_can_read_but_not_play(world, table):
    zed = world.person("Zed")
    for label in ("My hand", "More"):
        reply = await zed.press(label, on=table.board)
        assert reply.private and "Your hand" not in reply
    assert "no seat" in await zed.command("libtis play", move="ace")
    assert "Round 1" in await zed.press("Details", on=table.board)
    assert "dealt" not in await zed.press("Log", on=table.board)


async def test_typed_moves_are_answered_privately_and_say_what_is_wrong(world, table, trio):
    (person,) = table.waiting
    other = next(each for each in trio if each is not person)
    move = next(iter(await person.suggestions("libtis play", "move")))
    assert await other.suggestions("libtis play", "move") == {}
    for who, typed, why in [
        (other, move, f"waiting for {person.name}"),
        (person, "frobnicate", "can't read “frobnicate”"),
        (person, "@everyone " * 20, "can't read"),
    ]:
        reply = await who.command("libtis play", move=typed)
        assert why in reply and reply.private
    assert not await moves_of(world, table)
    assert (await person.command("libtis play", move=move.upper(), where=person.dms)).private
    assert len(await moves_of(world, table)) == 1


@pytest.mark.parametrize("game", game_names())
async def test_posted_buttons_work_after_a_restart_at_any_step(world, trio, game):
    table = await world.open(game, trio[0], trio[1], computers=1)
    await world.restart()
    await table.start()
    for _ in range(3):
        person = table.waiting[0]
        await table.step(person, table.turn(person))
        await world.restart(hours=2)
        await table.next_move()
    assert len(await moves_of(world, table)) >= 3


async def test_closed_dms_are_explained_once_and_the_game_is_played_through_my_hand(world, trio):
    ann = trio[0]
    ann.close_dms()
    table = await world.start("libtis", ann, computers=2)
    turns = await table.play()
    assert table.over and not ann.dms.messages
    assert world.channel.text.count("I can't send you DMs") == 1
    mentions = [m for m in world.channel.messages if ann.id in m.pings and "your turn" in m]
    assert turns - 3 <= len(mentions) <= turns
    assert "You were dealt" not in world.channel.text


async def test_a_deleted_board_is_posted_again(world, table):
    board = table.board
    world.channel.delete(board)
    await world.settle()
    assert table.board.id != board.id and table.board.text == board.text


async def test_a_board_deleted_while_the_bot_was_down_returns_with_the_next_move(world, table):
    await world.stop()
    world.channel.delete(table.board)
    await world.launch()
    await table.move(table.waiting[0])
    assert "played" in table.board


async def test_the_board_is_edited_until_it_is_old_or_buried(world, table, trio):
    async def moved_anew():
        before = table.board
        await table.next_move()
        assert sum("My hand" in message.labels for message in world.channel.messages) == 1
        return table.board.id != before.id

    assert not await moved_anew()
    await world.advance(minutes=61)
    assert await moved_anew()
    for _ in range(10):
        trio[0].say("chatter")
    assert await moved_anew()
    assert not await moved_anew()


async def test_a_table_survives_its_thread_being_archived(world, trio):
    thread = world.channel.thread()
    table = await world.start("libtis", *trio, where=thread)
    thread.archive()
    (person,) = table.waiting
    await table.move(person)
    assert not thread.archived and f"{person.name} played" in table.board


async def test_a_slow_answer_is_deferred_in_private(world, table, monkeypatch):
    monkeypatch.setattr("cogs.table.call.DEFER_AFTER", 0)
    (person,) = table.waiting
    board = table.board
    reply = await person.press("My hand", on=board)
    assert reply.private and "Which card" in reply and str(board.now) == str(board)
    assert await table.move(person)


async def test_the_log_pages_through_the_whole_game(world, trio):
    table = await world.start("libtis", trio[0], computers=4)
    await table.play(moves=9)
    latest = await trio[0].press("Log", on=table.board)
    assert "Round 3" in latest and "Round 1** began" not in latest
    assert "Round 1** began" in await trio[0].press("First", on=latest)

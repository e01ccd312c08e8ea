"""What a turn shows, in what order, and what it leaves to Details."""

import re

import pytest

from demo.tables import owed_moves
from engines.registry import game_names
from tests.cogs.club.playing import rush
from tests.cogs.club.test_table_list import hide


def recap_of(message):
    return message.embeds[0]["description"].split("\n\n")[0].splitlines()


def story(text):
    return [line.removeprefix("👉 ") for line in text.splitlines()]


@pytest.mark.parametrize("game", game_names())
async def test_a_turn_is_one_embed_with_a_short_recap_above_its_controls(world, game):
    ann = world.person("Ann")
    table = await world.start(game, ann, computers=3)
    await table.play(moves=4)
    turn = table.turn(ann)
    [embed] = turn.embeds
    assert embed["image"] and not embed.get("footer")
    assert len([line for line in recap_of(turn) if not line.startswith("*Details has")]) <= 4
    assert turn.labels[-2:] == ["Details", "More"]
    assert not re.search(r"Computer \d", str(turn) + str(table.board))
    assert {"Log", "Rules", "Table"} <= set((await ann.press("Details", on=turn)).message.labels)


async def test_the_recap_keeps_the_logs_order_and_marks_what_concerns_you(world):
    ann = world.person("Ann")
    table = await world.start("libtis", ann, computers=3)
    await table.play(moves=2)
    await world.advance(hours=24.1)
    details = (await ann.press("Details", on=table.turn(ann))).message
    told = "\n".join(field["value"] for field in details.embeds[0]["fields"])
    log = story((await ann.press("Log", on=table.board)).text)[1:-1]
    assert log[-len(story(told)) :] == story(told)
    assert "👉 Ann ran out of time" in told


async def test_when_only_computers_follow_the_pressed_dm_shows_the_next_turn(world):
    ann = world.person("Ann")
    table = await world.start("libtis", ann, computers=2)
    await table.play(moves=3)
    [dm] = ann.dms.messages
    assert owed_moves(dm) and "Waiting for" not in dm

    # An edit notifies nobody, so someone who had put the phone down is still told, once.
    await world.advance(minutes=11)
    assert [message.silent for message in ann.dms.messages[1:]] == [False]
    await world.advance(hours=1)
    assert len(ann.dms.messages) == 2


async def test_a_panel_behind_my_hand_follows_computers_too_with_dms_closed(world):
    ann = world.person("Ann")
    ann.close_dms()
    table = await world.start("libtis", ann, computers=2)
    panel = await table.hand(ann)
    first = owed_moves(panel)[0].custom_id.split(":")[2]
    while (moves := owed_moves(panel)) and moves[0].custom_id.split(":")[2] == first:
        panel = (await table.step(ann, panel)).messages[0]
    assert owed_moves(panel) and panel.private


async def test_the_pressed_dm_names_the_person_who_follows_the_computers(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.open("libtis", ann, computers=1)
    await table.join(bob)
    await table.start()
    await table.play(until=lambda: table.waiting == [ann])
    turn = table.turn(ann)
    await table.move(ann)
    assert "Waiting for **Bob**" in turn.now
    await table.move(bob)
    assert ann.dm.id != turn.id and not ann.dm.silent


async def test_undo_names_the_move(table):
    [mover] = table.waiting
    turn = table.turn(mover)
    await table.move(mover)
    [undo] = [label for label in turn.now.labels if label.startswith("Undo: ")]
    assert undo.split()[1] in (await mover.press("Log", on=table.board)).text.splitlines()[-2]


async def test_a_forced_move_is_told_to_its_seat_alone(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.start("libertas", ann, bob)
    await rush(world, table)
    forced = await world.call(
        world.bot.referee.reader.read(
            lambda db: db.execute(
                "SELECT audience FROM log WHERE facts LIKE '%\"forced\"%'"
            ).fetchall()
        )
    )
    # The last flag on the grid can only be taken one way. Spectators are bit 0.
    assert forced and {audience for (audience,) in forced} <= {0b010, 0b100}


async def test_a_game_that_ends_in_a_dm_offers_its_sequels_there(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.start("libertas", ann, bob, where=world.channel.thread())
    await rush(world, table)
    await world.advance(days=2)
    end = {person: person.dm for person in (ann, bob)}
    assert "🏆" in end[ann] and end[ann].picture
    assert (await ann.press("Download", on=end[ann])).message.files
    assert "Next move" in await ann.press("Replay", on=end[ann])
    assert f"rematch is open in <#{table.place.id}>" in await ann.press("Rematch", on=end[ann])
    assert "You have a seat" in await bob.press("Rematch", on=end[bob])
    assert "Players (2)" in table.place.last


async def test_a_rematch_from_a_dm_needs_the_server_and_the_channel(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.start("libertas", ann, bob)
    await rush(world, table)
    await world.advance(60)
    end = {person: person.dm for person in (ann, bob)}
    world.server.remove_member(bob.member)
    assert "no longer on that table's server" in await bob.press("Rematch", on=end[bob])
    table.place.deny("attach_files")
    await world.settle()
    assert "Attach Files" in await ann.press("Rematch", on=end[ann])
    hide(world, table.place, ann)
    await world.settle()
    assert "cannot see" in await ann.press("Rematch", on=end[ann])


async def test_a_replay_keeps_its_board_beside_its_buttons_and_its_hands_behind_details(world):
    ann = world.person("Ann")
    table = await world.start("libtis", ann, computers=2)
    await rush(world, table)
    replay = await ann.press("Replay", on=table.board)
    step = (await ann.press("Next move", on=replay)).message
    assert len(step.embeds) == 1 and step.picture and "Move 1 of 45" in step
    details = (await ann.press("Details", on=step)).message
    assert all(f"As {name} sees it" in details.text for name in ("Ann", "Bolt", "Gizmo"))
    assert (await ann.press("Next move", on=details)).message.picture


async def test_the_picture_and_details_follow_an_order_and_a_steps_other_way(world, table):
    [first] = table.waiting
    await table.move(first)
    idle = await table.hand(first)
    cards = (await first.press("Queue a move", on=idle)).message
    assert cards.picture != idle.picture
    places = (await first.use(cards, cards.controls[0])).message
    assert places.picture not in (idle.picture, cards.picture)
    assert "where does the cube go?" in await first.press("Details", on=places)
    moving = (await first.press("Move a cube…", on=places)).message
    assert moving.picture != places.picture
    assert "where do you move a cube to?" in await first.press("Details", on=moving)

    await table.play(until=lambda: table.waiting == [first])
    assert "Which card do you play?" in await first.press("Details", on=moving)


async def test_a_long_undo_loses_whole_words_from_its_end(world, trio):
    table = await world.start("libertas", *trio)
    while not (shifts := await table.waiting[0].suggestions("libertas play", "move", "move")):
        await table.next_move()
    [mover], move = table.waiting, next(iter(shifts.values()))
    source = move.split()[1]
    panel = (await mover.command("libertas play", move=move)).message
    assert f"Undo: move the Ocupante from {source}…" in panel.labels

"""A moderator's acts on a table: each takes effect, is told there, and is logged."""

import pytest

from engines.registry import engine_for, game_names
from storage.models import Cause, Phase
from tests.cogs.club.clubhouse import (
    finished_game,
    give_role,
    press_id,
    sql,
    stored,
    three_at_libtis,
)


@pytest.fixture
def mo(world):
    return world.person("Mo", moderator=True)


async def offer(mo, seat, newcomer):
    await mo.pick(seat, on=await mo.command("manage table"))
    return await mo.choose("Offer the seat", newcomer)


async def test_a_pause_stops_moves_and_clocks_until_a_moderator_resumes(world, mo):
    table = await three_at_libtis(world)
    (awaited,) = table.waiting
    turn = table.turn(awaited)
    panel = await mo.press("Moderate", on=await mo.press("More", on=table.board))
    await mo.press("Pause", on=panel)
    assert "already so" in await mo.press("Pause", on=panel)
    assert "A moderator paused the game." in world.channel.last
    assert "Only a moderator can resume" in await table.step(awaited, turn)
    await world.restart()
    await world.advance(hours=25)
    assert not sql(world, "SELECT * FROM moves")

    await mo.press("Resume", on=await mo.command("manage table"))
    assert await table.move(awaited)
    log = (await mo.command("manage log")).text.splitlines()[1:]
    assert [line.split(" · ", 1)[1] for line in log] == [
        f"<@{mo.id}> {deed} **Libtis · Ann's table** ({table.id})."
        for deed in ("resumed", "paused")
    ]


async def test_an_extension_moves_the_deadline_and_brings_no_second_reminder(world, mo):
    table = await three_at_libtis(world)
    (awaited,) = table.waiting
    await world.advance(hours=23)
    await mo.pick("1 day", on=await mo.command("manage table"))
    assert "gave those who are awaited 1 day more" in world.channel.text
    await world.advance(hours=24, minutes=55)
    assert not sql(world, "SELECT * FROM moves")
    assert awaited.dms.text.count("your move is due") == 1
    await world.advance(minutes=10)
    assert len(sql(world, "SELECT * FROM moves")) == 1
    assert "gave 1 day more" in await mo.command("manage log")


async def test_no_time_is_added_where_no_clock_runs(world, mo):
    await three_at_libtis(world)
    panel = await mo.command("manage table")
    await mo.press("Pause", on=panel)
    assert "No clock is running" in await mo.pick("1 hour", on=panel)


async def test_a_moved_table_takes_its_board_and_hash_and_frees_its_channel(world, mo):
    table = await three_at_libtis(world)
    old, new = world.channel, world.new_channel().thread()
    await mo.choose("Move to", new, on=await mo.command("manage table"))
    assert f"to <#{new.id}>" in old.last
    assert not any("My hand" in message.labels for message in old.messages)
    secret_hash = (await stored(world, table)).secret_hash
    assert secret_hash in old.text and secret_hash in new.text
    table.place = new
    assert await table.next_move(by_hand=True)
    await world.open("limbo", world.person("Di"), where=old)
    assert f"to <#{new.id}>" in await mo.command("manage log")


async def test_a_lobby_moves_too(world, mo):
    table = await world.open("libtis", *world.people("Ann", "Bob"), computers=1)
    await mo.press("Moderate", on=await mo.press("Manage", on=table.board))
    table.place = world.new_channel()
    await mo.choose("Move to", table.place)
    await table.start()
    assert table.started and "Hash:" in table.place.text and "Hash:" not in world.channel.text


@pytest.mark.parametrize("mishap", ["deleted", "shut"])
async def test_a_move_rescues_a_table_from_a_lost_channel(world, mo, mishap):
    doomed = world.new_channel()
    table = await three_at_libtis(world, where=doomed)
    (awaited,) = table.waiting
    doomed.delete() if mishap == "deleted" else doomed.deny("view_channel")
    await table.move(awaited)
    await world.advance(hours=2)
    await mo.pick(table.id, on=await mo.command("manage table"))
    await mo.choose("Move to", world.channel)
    table.place = world.channel
    assert await table.next_move(by_hand=True)
    assert not (await stored(world, table)).channel_gone


async def test_a_move_is_refused_where_the_table_could_not_run(world, mo):
    table = await three_at_libtis(world)
    home, taken, mute, unlisted = world.channel, *(world.new_channel() for _ in range(3))
    await world.open("limbo", world.person("Di"), where=taken)
    mute.deny("attach_files")
    await mo.choose("Channels", home, taken, mute, on=await mo.command("manage server"))
    panel = await mo.command("manage table")
    world.new_server("Elsewhere")
    for place, why in [
        (home, "already so"),
        (taken, "already has an open table"),
        (mute, "**Attach Files**"),
        (unlisted, "tables open only in"),
        (home.thread(private=True), "a public thread"),
        (world.channel, "can't find that"),
    ]:
        assert why in await mo.choose("Move to", place, on=panel)
    assert (await stored(world, table)).channel_id == home.id
    assert "moved" not in await mo.command("manage log")


async def test_closing_from_more_is_told_and_logged_and_reveals_nothing(world, mo):
    table = await three_at_libtis(world)
    await mo.press("Close as moderator", on=await mo.press("More", on=table.board))
    assert (await stored(world, table)).open
    await mo.press("Yes, close it")
    assert "A moderator closed this table." in world.channel.last
    assert f"<@{mo.id}> closed" in await mo.command("manage log")
    ((secret,),) = sql(world, "SELECT json_extract(facts, '$.secret') FROM vaults")
    assert secret not in world.transcript()


@pytest.mark.parametrize(
    "damage",
    [
        ["UPDATE vaults SET snapshot = '{'", "INSERT INTO moves SELECT id, 0, 0, '?' FROM tables"],
        ["UPDATE vaults SET facts = '{'"],
        ["UPDATE tables SET facts = CAST(x'ff00' AS TEXT)"],
        ["UPDATE tables SET facts = json_set(facts, '$.seats', 7)"],
    ],
)
async def test_a_table_that_cannot_be_loaded_is_listed_and_closed(world, mo, damage):
    table = await three_at_libtis(world)
    for statement in damage:
        sql(world, statement)
    assert "1 open table" in await mo.command("tables")
    await mo.press("Close", on=await mo.command("manage table"))
    assert "The table is closed." in await mo.press("Yes, close it")
    assert "A moderator closed this table." in world.channel.last
    assert f"({table.id})" in await mo.command("manage log")
    await world.open("limbo", world.person("Ann"))


@pytest.mark.parametrize("game", game_names())
async def test_a_replacement_sees_the_hand_only_after_accepting(world, mo, game):
    engine = engine_for(game)
    count = max(2, engine.player_counts(engine.options_type())[0])
    table = await world.start(game, *world.people("Ann", "Bob", "Cy")[:count])
    old, di, ed = table.waiting[0], world.person("Di"), world.person("Ed")
    details = await old.press("Details", on=await table.hand(old))
    own = details.message.embeds[-1]["fields"][0]["value"]

    await offer(mo, old.name, di)
    asked = world.channel.last
    assert asked.pings == [di.id] and not di.dms.messages
    assert "no seat" in await di.press("My hand", on=table.board)
    assert "not yours" in await ed.press("Accept the seat", on=asked)
    assert "no seat" not in await old.press("My hand", on=table.board)

    panel = await di.press("Accept the seat", on=asked)
    assert own.replace(old.name, "Di") in await di.press("Details", on=panel)
    assert f"A moderator replaced {old.name}." in world.channel.text
    assert f"A moderator replaced {old.name}." in old.dm
    assert "no seat" in await old.press("My hand", on=table.board)
    assert await table.move(di, by_hand=True)
    assert f"gave <@{di.id}> the seat of <@{old.id}>" in await mo.command("manage log")
    assert not any(message.embeds or message.files for message in mo.sees() if message.private)


async def test_the_only_person_is_replaced_without_a_pause(world, mo):
    await world.start("libtis", world.person("Ann"), computers=2)
    await offer(mo, "Ann", world.person("Di"))
    await world.person("Di").press("Accept the seat")
    assert "paused" not in world.channel.text


async def test_a_seat_is_not_for_bots_players_or_anyone_who_saw_another_hand(world, mo):
    table = await three_at_libtis(world)
    ann, bob, _, di = world.people("Ann", "Bob", "Cy", "Di")
    assert "already has a seat" in await offer(mo, "Cy", ann)
    assert "That is a bot" in await offer(mo, "Cy", world.backend.bot_user)
    stranger = world.platform.simulator.create_user("Stranger")
    assert "not on this server" in await offer(mo, "Cy", stranger)

    await offer(mo, "Cy", di)
    asked = world.channel.last
    await mo.pick("Bob")
    await mo.press("Give it to a computer")
    assert "cannot return" in await bob.press("Take this seat", on=table.board)
    assert "has seen another hand" in await offer(mo, "Ann", bob)

    # Di sees a hand between the offer and her answer.
    await di.press("Take this seat", on=table.board)
    await di.press("Resign", on=await di.press("More", on=table.board))
    await di.press("Yes, resign")
    assert "seen another hand" in await di.press("Accept the seat", on=asked)
    assert (await stored(world, table)).seats[2].name == "Cy"


async def test_an_offer_that_has_ended_cannot_be_accepted(world, mo):
    table = await three_at_libtis(world)
    di, ed = world.people("Di", "Ed")

    for end in ("declined", "withdrawn", "lapsed", "overtaken"):
        await offer(mo, "Bob", di)
        asked, seat_page = world.channel.last, await mo.pick("Bob")
        if end == "declined":
            await di.press("Decline", on=asked)
        elif end == "withdrawn":
            await mo.press("Withdraw the offer", on=seat_page)
        elif end == "lapsed":
            await world.restart(days=3, seconds=1)
        else:
            await mo.press("Give it to a computer", on=seat_page)
            await ed.press("Take this seat", on=table.board)
        assert "no longer stands" in await di.press("Accept the seat", on=asked)
    assert "changed hands" in await mo.press("Give it to a computer", on=seat_page)
    assert (await stored(world, table)).seats[1].name == "Ed"


async def test_voiding_takes_the_result_out_of_the_ratings(world, mo):
    table = await finished_game(world, *world.people("Ann", "Bob", "Cy"), name="Final")
    assert "→" in table.board.text and len(sql(world, "SELECT * FROM ratings")) == 3
    await world.advance(hours=2)
    assert list((await mo.suggestions("manage table", "table", "fin")).values()) == [table.id]
    question = await mo.press("Void", on=await mo.command("manage table", table="final"))
    assert "Void" not in (await mo.press("Yes, void it", on=question)).message.labels
    assert not sql(world, "SELECT * FROM ratings")
    assert "voided this result" in table.board and "→" not in table.board.text
    assert "A moderator voided this game's result." in world.channel.text
    await mo.press("Yes, void it", on=question)
    assert (await mo.command("manage log")).text.count("voided") == 1


def every_control(table, person, place):
    return [
        (f"mod:0:{table.id}",),
        (f"shut:0:{table.id}:sure",),
        (f"modpause:{table.id}",),
        (f"modresume:{table.id}",),
        (f"modextend:{table.id}", 3600),
        (f"modmove:{table.id}", place.id),
        (f"modvoid:{table.id}:sure",),
        (f"modseat:{table.id}", "1 1"),
        (f"modoffer:{table.id}:1:1", person.id),
        (f"modwithdraw:{table.id}:1",),
        (f"modremove:{table.id}:1:1",),
    ]


async def test_every_control_checks_the_presser_again(world, mo):
    table = await three_at_libtis(world)
    before, panel = await stored(world, table), (await mo.command("manage table")).message
    controls = [*every_control(table, mo, world.new_channel()), ("modlog:0:0",)]
    verbs = {verb for verb in world.bot.router.controls if verb.startswith("mod") or verb == "shut"}
    assert {control[0].split(":")[0] for control in controls} == verbs
    give_role(world, mo, world.server.roles["Mods"], held=False)
    for control in controls:
        assert "Only a moderator" in await press_id(mo, panel, *control)
    assert not await mo.suggestions("manage table", "table")
    assert await stored(world, table) == before


async def test_another_servers_moderator_reaches_nothing(world, mo):
    table = await three_at_libtis(world, name="Friday")
    await mo.press("Pause", on=await mo.command("manage table"))
    before = await stored(world, table)
    world.new_server("Elsewhere")
    zed = world.person("Zed", moderator=True)
    assert not await zed.suggestions("manage table", "table", table.id)
    for typed in (table.id, "Friday", "9" * 30, "²"):
        reply = await zed.command("manage table", table=typed)
        assert "has no table called" in reply
    others = [(f"watch:0:{table.id}",), ("sit:0", table.id), (f"accept:{table.id}:1",)]
    for control in every_control(table, zed, world.channel) + others:
        assert "no longer exists" in await press_id(zed, reply.message, *control)
    assert "No moderator has done anything" in await zed.command("manage log")
    assert await stored(world, table) == before
    assert (before.phase, before.paused) == (Phase.PLAYING, Cause.MODERATOR)


async def test_an_offer_waits_for_the_end_of_quiet_hours(world, mo):
    await three_at_libtis(world)
    di = world.person("Di")
    await di.command("settings", quiet_hours="0-8")
    await offer(mo, "Bob", di)
    assert not any(di.id in message.pings for message in world.channel.messages)
    await world.advance(hours=8.1)
    assert di.id in world.channel.last.pings


async def test_a_table_is_found_by_its_number_as_shown_or_by_its_channel(world, mo):
    place = world.new_channel()
    table = await world.open("limbo", world.person("Ann"), where=place)
    await world.open("libtis", world.person("Bob"))
    link = f"https://discord.com/channels/{world.server.id}/{place.id}"
    for typed in (
        f"#{table.id}",
        f"Game {table.id}",
        f"(table {table.id})",
        f"<#{place.id}>",
        link,
    ):
        assert f"(table {table.id})" in await mo.command("manage table", table=typed)
    world.new_server("Elsewhere")
    eve = world.person("Eve", moderator=True)
    for typed in (f"#{table.id}", link):
        assert "has no table" in await eve.command("manage table", table=typed)


async def test_a_moderator_can_resume_what_the_only_player_paused(world, mo):
    ann = world.person("Ann")
    table = await world.start("libtis", ann, computers=2)
    await ann.pick("Pause the game", on=await ann.press("More", on=table.board))
    assert (await stored(world, table)).paused is Cause.ALONE
    await mo.press("Resume", on=await mo.command("manage table"))
    assert await table.move(ann)

"""A person's data, and a server's after the bot is removed from it."""

import asyncio
import json
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

import bot
from referee.admin import moderation, privacy, removals
from referee.records.game_record import read_record, verify_record
from referee.refusals import RefereeRefusal
from referee.tables import seats
from storage.lock import sole_use_of
from tests.cogs.club.clubhouse import (
    bot_removed,
    finished_game,
    on_disk,
    sql,
    stored,
    three_at_libtis,
)
from tests.cogs.club.competing import Cup
from tests.cogs.club.playing import record_in, resign, rush, table_in, threads_of
from tests.cogs.club.test_leagues import league_with
from tests.harness import open_world

NAME = "Wilhelmina"


async def erase(person):
    await person.press("Delete my data", on=await person.command("privacy", where=person.dms))
    assert "Your data is deleted" in await person.press("Yes, delete my data")


async def exported(person):
    reply = await person.press("Send me my data", on=await person.command("privacy"))
    assert reply.private
    return reply.message.files["croupier-data.json"].decode()


def rows_by_table(world):
    names = sql(world, "SELECT name FROM sqlite_schema WHERE type = 'table'")
    return {name: sql(world, f"SELECT * FROM {name}") for (name,) in names}


def assert_forgotten(world, person):
    rows = [f"{name} {row}" for name, rows in rows_by_table(world).items() for row in rows]
    assert [row for row in rows if str(person.id) in row or person.name in row] == []
    for trace in (person.name.encode(), str(person.id).encode(), person.id.to_bytes(8)):
        assert trace not in on_disk(world)


async def test_the_summary_links_the_hosts_policy_and_contact(tmp_path):
    host = {"privacy_url": "https://example.org/policy", "contact": "Write to help@example.org"}
    async with open_world(tmp_path, **host) as world:
        ann = world.person("Ann")
        reply = await ann.command("privacy", where=ann.dms)
    assert "deleted 30 days after" in reply and host["contact"] in reply
    assert host["privacy_url"] in [control.url for control in reply.message.controls]


async def test_an_export_has_a_persons_games_but_no_secret_and_nobody_else(world):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    done = await finished_game(world, ann, bob, cy)
    running = await world.start("libertalia", ann, bob, where=world.new_channel())
    assert await running.move(ann)

    text = await exported(ann)
    first, second = json.loads(text)["tables"]
    moves = sql(world, "SELECT notation FROM moves WHERE table_id = ? AND seat = 0", done.id)
    assert first["seats"][0]["moves_of_the_seat"] == [move for (move,) in moves]
    assert json.loads(text)["results"][0]["results"][0]["table"] == int(done.id)
    assert second["phase"] == "playing" and second["seats"][0]["name"] == "Ann"
    ((sealed,),) = sql(world, "SELECT notation FROM moves WHERE table_id = ?", running.id)
    secrets = [row[0] for row in sql(world, "SELECT json_extract(facts, '$.secret') FROM vaults")]
    assert not [each for each in (sealed, *secrets, "Bob", str(bob.id)) if each in text]


async def test_an_export_too_large_for_discord_is_zipped(world):
    ann, cards = world.person("Ann"), "a card\n" * 1_500_000
    sql(world, "INSERT INTO decks VALUES (NULL, ?, 'arena', 'Long', ?)", ann.id, cards)
    reply = await ann.press("Send me my data", on=await ann.command("privacy"))
    archive = ZipFile(BytesIO(reply.message.files["croupier-data.zip"]))
    assert json.loads(archive.read("croupier-data.json"))["decks"][0]["cards"] == cards


async def test_a_deleted_persons_ratings_are_shown_nowhere(world):
    her, bob = world.person(NAME), world.person("Bob", moderator=True)
    done = await finished_game(world, her, bob, world.person("Cy"))
    await erase(her)
    assert [bool(each.rating) for each in (await stored(world, done)).stays] == [0, 1, 1]
    sheet = (await bob.command("stats export")).message.files["results.csv"].decode()
    (hers,) = (line for line in sheet.splitlines() if "Former player" in line)
    assert hers.endswith(",,")
    result = await bob.pick(str(done.id), on=await bob.command("stats history"))
    assert result.text.count("→") == 2


async def test_deletion_leaves_no_trace_in_the_database_or_its_files(world, monkeypatch):
    monkeypatch.setattr(privacy, "TABLES_AT_ONCE", 2)
    her, bob, cy = world.person(NAME, moderator=True), *world.people("Bob", "Cy")
    done = await finished_game(world, her, bob, cy)
    await bob.press("Rematch", on=done.board)
    running = await world.start("libtis", her, bob, cy, where=world.new_channel(), pace="live")
    await running.hand(her)
    await her.pick("Cy", on=await her.command("manage table"))
    await her.choose("Offer the seat", world.person("Di"))
    left = await world.open("limbo", her, bob, where=world.new_channel())
    await her.press("Leave", on=left.board)
    waiting = await world.open("limbo", bob, her, where=world.new_channel())
    cancelled = await world.open("limbo", bob, her, where=world.new_channel())
    await bob.press("Cancel this table", on=await bob.press("Manage", on=cancelled.board))
    invited = await world.open("limbo", bob, where=world.new_channel(), invite=f"<@{her.id}>")
    sql(world, "INSERT INTO decks VALUES (NULL, ?, 'arena', 'Pet deck', '')", her.id)
    sql(
        world,
        "UPDATE vaults SET facts = json_set(facts, ?, json('[]')) WHERE table_id = ?",
        f'$.decks."{her.id}"',
        cancelled.id,
    )
    assert "Pet deck" in await exported(her)
    others = sql(world, "SELECT player_id, mu FROM ratings")[1:]

    asked = await her.press("Delete my data", on=await her.command("privacy"))
    assert "resign from 2 open tables" in asked
    await her.press("Keep it", on=asked)
    assert NAME.encode() in on_disk(world)
    await erase(her)
    await world.advance(minutes=1)

    assert_forgotten(world, her)
    assert sorted(sql(world, "SELECT player_id, mu FROM ratings")) == sorted(others)
    assert "Former player resigned" in running.place.text
    assert not any(NAME in table.board for table in (running, left, waiting))
    assert "only for the people" in await cy.press("Join", on=invited.board)
    assert "Former player" in await bob.press("Details", on=done.board)
    record = read_record(json.dumps(await record_in(done.place, bob)).encode())
    verify_record(record)
    assert (record.seats[0].name, record.seats[0].computer) == ("Former player", None)
    log = await world.person("Mo", moderator=True).command("manage log")
    assert "someone whose data is deleted offered" in log
    assert json.loads(await exported(her))["tables"] == []

    await rush(world, running)
    assert running.over
    assert_forgotten(world, her)


async def test_a_host_deletes_a_person_from_the_command_line(world):
    def forget():
        return CliRunner().invoke(bot.app, ["forget", str(her.id)], env={"CROUPIER_DATA": folder})

    her, folder = world.person(NAME), str(world.data / "elsewhere")
    await world.start("libertalia", her, world.person("Bob"))
    await world.stop()
    assert "There is no database" in forget().output
    folder = str(world.data)
    with sole_use_of(world.data):
        assert "Stop it before" in forget().output
    outcome = await asyncio.to_thread(forget)
    assert outcome.exit_code == 0 and "knew of them: 1." in outcome.output
    assert_forgotten(world, her)
    assert not sql(world, "SELECT * FROM moves")


async def test_deletion_is_no_way_to_a_second_hand(world):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    table = await world.start("libertas", ann, bob, cy, computers=1)
    await erase(ann)
    await erase(bob)
    assert "seen another hand" in await bob.press("Take this seat", on=table.board)
    await rush(world, table)
    assert sql(world, "SELECT json_extract(facts, '$.witnesses') FROM vaults") == [("[]",)]


async def erase_slowly(world, person, monkeypatch):
    """Begin a deletion that takes a minute over each open table, as if there were very many."""

    async def slowly(*asked):
        await moderation.change_if_sound(*asked)
        done = asyncio.Event()
        asyncio.get_running_loop().call_later(60, done.set)
        await done.wait()

    async def begin():
        return asyncio.create_task(privacy.erase(world.bot.referee, person.id))

    monkeypatch.setattr(privacy, "change_if_sound", slowly)
    return await world.call(begin())


async def test_nothing_can_be_begun_while_a_deletion_runs(world, monkeypatch):
    cy, ann, bob, di = world.people("Cy", "Ann", "Bob", "Di")
    table = await world.open("libtis", cy, ann, bob, di)
    await cy.press("Leave", on=table.board)
    await ann.press("Start", on=table.board)
    await resign(bob, table.place)
    deletion = await erase_slowly(world, cy, monkeypatch)
    assert "being deleted" in await cy.press("Take this seat", on=table.board)
    assert "being deleted" in await cy.command("limbo new", where=world.new_channel())
    # A press that was let in just before the deletion began.
    with pytest.raises(RefereeRefusal, match="BEING_ERASED"):
        await world.call(world.bot.referee.change(int(table.id), seats.take, cy.id, "Cy", ()))
    await world.advance(minutes=2)
    assert deletion.done()
    await cy.press("Take this seat", on=table.board)
    assert [stay.seat for stay in (await stored(world, table)).stays if stay.name == "Cy"] == [1]


@pytest.mark.parametrize("drawn_before", [False, True])
async def test_no_round_seats_someone_who_is_being_deleted(world, monkeypatch, drawn_before):
    mo, (ann, bob, cy), _ = await league_with(world, "Ann", "Bob", "Cy")
    await world.open("libtis", cy)
    world.fail("POST", "/channels/*/threads", status=503, times=1000)
    if drawn_before:
        await mo.command("league round")
    deletion = await erase_slowly(world, cy, monkeypatch)
    world.mend()
    await (world.advance(20) if drawn_before else mo.command("league round"))
    table = await table_in(world, *threads_of(world, "round 1"))
    assert {seat.user_id for seat in table.seats} - {None} == {ann.id, bob.id}
    assert not deletion.done()
    await world.advance(minutes=2)


async def test_a_deletion_that_ends_a_competition_is_owed_no_news_of_it(world):
    cup = await Cup.announced(world, 1, "league new", rounds=1, size=2)
    leaver = world.person(NAME)
    await leaver.press("Sign up", on=cup.post)
    await world.advance(hours=1)
    await erase(leaver)
    assert "**Ann** wins Cup" in cup.post and "wins Cup" not in leaver.dms.text
    assert_forgotten(world, leaver)


async def test_a_game_in_a_dm_is_exported_under_no_server(world):
    ann = world.person("Ann")
    await ann.command("libtis new", where=ann.dms)
    ((table_id,),) = sql(world, "SELECT id FROM tables")
    await rush(world, SimpleNamespace(id=table_id))
    data = json.loads(await exported(ann))
    assert [data["tables"][0]["server_id"], data["results"][0]["server"]] == [None, None]


async def test_a_table_that_could_not_be_left_still_knows_who_saw_a_hand(world, monkeypatch):
    table = await three_at_libtis(world)
    ann, bob = world.people("Ann", "Bob")
    await resign(ann, table.place)
    with monkeypatch.context() as patch:
        patch.setattr(seats, "depart", lambda *_: 1 / 0)
        await erase(bob)
    assert "seen another hand" in await bob.press("Take this seat", on=table.board)


@pytest.mark.parametrize("damaged", ["tables", "vaults"])
async def test_a_damaged_table_does_not_stop_a_deletion(world, damaged):
    her = world.person(NAME)
    await world.start("libtis", her, *world.people("Bob", "Cy"))
    sql(world, f"UPDATE {damaged} SET facts = substr(facts, 2)")
    assert len(json.loads(await exported(her))["tables"]) == 1
    await erase(her)
    assert_forgotten(world, her)


async def test_a_servers_data_goes_thirty_days_after_the_bot_and_no_others(world, monkeypatch):
    monkeypatch.setattr(removals, "TABLES_AT_ONCE", 1)
    her, bob, cy = world.person(NAME, moderator=True), *world.people("Bob", "Cy")
    await finished_game(world, her, bob, cy)
    await world.start("libtis", her, bob, cy)
    await her.pick("live", on=await her.command("manage server"))
    await her.command("league new", name="Winter", ends="8 weeks")
    await her.press("Sign up")
    doomed = world.server.id
    sql(world, "INSERT INTO server_packs VALUES (?, 'arena', '')", doomed)
    world.new_server("Elsewhere")
    kept = await finished_game(world, *world.people("Di", "Ed", "Flo"))

    world.backend.remove_guild(doomed)
    await world.settle()
    await world.restart(days=29, hours=23)
    assert len(sql(world, "SELECT id FROM tables")) == 3
    await world.advance(hours=1, minutes=1)
    assert str(doomed) not in repr(rows_by_table(world))
    assert_forgotten(world, her)
    assert sql(world, "SELECT table_id FROM results") == [(int(kept.id),)]
    assert len(sql(world, "SELECT * FROM ratings")) == 3


async def test_a_removal_while_the_bot_was_down_counts_from_its_return(world):
    await three_at_libtis(world)
    await world.stop()
    world.backend.remove_guild(world.server.id)
    await world.restart(days=40)
    await world.restart(days=29)
    assert sql(world, "SELECT id FROM tables")
    await world.restart(days=1, minutes=1)
    assert not sql(world, "SELECT id FROM tables")


async def test_a_removal_between_two_gateway_sessions_is_noticed(world):
    table = await three_at_libtis(world)
    del world.backend.guilds[world.server.id]
    await world.call(_new_session(world.bot))
    assert (await stored(world, table)).paused == "bot_removed"


async def _new_session(bot):
    bot.dispatch("shard_connect", 0)
    bot.dispatch("shard_ready", 0)


@pytest.mark.parametrize("down", [False, True])
async def test_games_wait_for_the_bot_and_go_on_when_it_is_invited_back(world, down):
    table = await three_at_libtis(world)
    with bot_removed(world):
        await world.settle()
        requests = len(world.requests)
        await world.advance(hours=2)
        assert len(world.requests) == requests
        await world.restart(days=20)
        if down:
            await world.stop()
            await world.advance(days=20)
    await (world.launch() if down else world.settle())
    assert not sql(world, "SELECT * FROM moves")
    assert "I am back on this server" in world.channel.text
    await world.restart(days=31)
    assert await table.move(table.waiting[0])


async def test_a_moderators_pause_outlasts_the_bots_absence(world):
    table = await three_at_libtis(world)
    await world.call(world.bot.referee.change(int(table.id), moderation.pause, 1))
    with bot_removed(world):
        await world.settle()
        await world.restart(days=20)
    await world.settle()
    assert "A moderator paused the game. It goes on by itself" in table.board
    assert "so the game goes on" not in world.channel.text

"""Games against computers in the bot's DM."""

import hashlib
import json
import re

import pytest

from demo.tables import Table
from engines.registry import game_names
from referee.records.game_record import read_record, verify_record
from tests.cogs.club.clubhouse import on_disk, sql
from tests.cogs.club.test_privacy import erase


async def deal(world, person, game, **options):
    person.place = person.dms
    dealt = (await person.command(f"{game} new", **options)).message
    assert "is dealt" in dealt
    return Table(world, person.dms, dealt, person), dealt


@pytest.mark.parametrize("game", game_names())
async def test_new_in_a_dm_deals_at_once(world, game):
    ann = world.person("Ann")
    table, _ = await deal(world, ann, game)
    assert await table.move(ann)
    assert not world.channel.messages and "Table" not in await ann.press("Details")


async def test_a_private_game_is_played_out_verified_and_played_again(world):
    ann = world.person("Ann")
    table, dealt = await deal(world, ann, "libertas", hints=True)
    await world.restart(days=5)
    assert "due" not in ann.dm and "Hint" in ann.dm.labels
    while "Rematch" not in ann.dm.labels:
        await table.step(ann, ann.dm)
    record = read_record(next(iter((await ann.press("Download")).message.files.values())))
    verify_record(record)
    assert hashlib.sha256(record.secret.encode()).hexdigest() in dealt
    assert sql(world, "SELECT * FROM ratings") == []
    assert "is dealt" in await ann.press("Rematch")
    assert "private game" in await ann.command("games")
    await erase(ann)
    assert str(ann.id).encode() not in on_disk(world)


async def test_five_at_once_each_found_by_games_and_by_nobody_else(world):
    ann, bob = world.people("Ann", "Bob")
    for _ in range(5):
        await deal(world, ann, "libertas")
    assert "limited to 5" in await ann.command("libtis new")
    await deal(world, bob, "libertas")
    assert "Ann" not in await bob.command("tables", where=world.channel)
    assert "Say which" in await ann.command("libertas play", move="take R5")
    games = await ann.command("games")
    assert len(games.message.labels) == 5

    more = await ann.press("More", on=await ann.press(games.message.labels[0], on=games))
    assert len(more.message.options) == 1 and not {"Say", "Nudge"} & set(more.message.labels)
    assert "league" not in await ann.pick("close", on=more)
    await ann.press("Close the game")
    await deal(world, ann, "libtis")


async def test_options_for_a_server_are_refused_by_name(world):
    ann = world.person("Ann")
    refusal = await ann.command("libtis new", where=ann.dms, pace="live", thread=True)
    assert "Leave out `pace` and `thread`" in refusal
    assert "no open table" in await ann.command("games")


async def test_the_set_up_can_be_changed_until_the_first_move(world):
    ann = world.person("Ann")
    _, dealt = await deal(world, ann, "libtis", start_at=4)
    await ann.press("Change the set-up", on=dealt)
    await ann.press("Add computer")
    await ann.press("Manage")
    await ann.pick("Bolt: easy")
    lobby = await ann.press("Back")
    assert (
        "Players (5)" in lobby and "easy computer" in lobby and "Join" not in lobby.message.labels
    )
    await world.advance(hours=1)
    assert "closed" not in ann.dms.text
    lobby = await ann.press("1. …", on=await ann.command("games"))
    started = await ann.press("Start", on=lobby)
    assert re.search(r"[0-9a-f]{64}", lobby.text)[0] in started and "My hand" in started
    assert ann.dm.picture

    table, dealt = await deal(world, ann, "libertas")
    await table.move(ann)
    assert "already started" in await ann.press("Change the set-up", on=dealt)


async def test_a_private_game_goes_on_with_dms_closed(world):
    ann = world.person("Ann")
    ann.close_dms()
    table, dealt = await deal(world, ann, "libertas")
    hand = (await ann.press("My hand", on=dealt)).message
    assert (await table.step(ann, hand)).updated
    assert "private game" in await ann.command("games")


async def test_a_private_game_is_exported_and_deleted(world):
    ann = world.person("Wilhelmina")
    await deal(world, ann, "libertas")
    reply = await ann.press("Send me my data", on=await ann.command("privacy"))
    (entry,) = json.loads(reply.message.files["croupier-data.json"])["tables"]
    assert (entry["game"], entry["server_id"]) == ("libertas", None)
    await erase(ann)
    assert b"Wilhelmina" not in on_disk(world) and str(ann.id).encode() not in on_disk(world)

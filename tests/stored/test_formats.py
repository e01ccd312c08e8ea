"""Games stored by each release, and the buttons that it posted, still work in this one."""

import gzip
import json
from dataclasses import replace
from datetime import datetime
from functools import partial
from unittest.mock import patch

import pytest

from demo.messages import Message
from demo.places import Place
from demo.tables import Table
from referee.records.game_record import read_record, verify_record
from storage.database import FILE_NAME
from storage.preferences import change_profile
from tests.harness import open_world
from tests.stored import make, make_league


def repost(world, channel_id, id, **shown):
    backend = world.backend
    message = backend.prepare_message(channel_id, backend.bot_user.id, **shown)
    message.id = id
    return Message(backend, backend.commit_message(message, broadcast=False))


async def record_of(person, board):
    [file] = (await person.press("Download", on=board)).message.files.values()
    return read_record(file)


@pytest.mark.parametrize("folder", sorted(make.HERE.glob("format-*")), ids=lambda path: path.name)
async def test_every_stored_game_is_played_to_its_end(folder, tmp_path, caplog):
    facts = json.loads((folder / make.POSTED).read_bytes())
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((folder / make.DATABASE).read_bytes()))
    world = open_world(tmp_path)
    people, places = make.cast(world, facts["games"])
    assert make.ids(world, people, places) == facts["ids"]
    assert len(facts["tables"]) == len(places)
    await world.advance((datetime.fromisoformat(facts["at"]) - world.now).total_seconds() + 60)
    ann, _ = people

    async with world:
        for person in people:
            # Pictures are most of a move's cost, and the boards in the channel still have them.
            choice = partial(replace, text_only=True)
            await world.call(world.bot.referee.database.write(change_profile, person.id, choice))
        for stored in facts["tables"]:
            name = f"{stored['game']}-{stored['stage']}"
            board = repost(world, **stored["board"])
            table = Table(world, places[name], board, ann)
            if stored["stage"] == "lobby":
                await ann.press("Start", on=board)
            elif stored["stage"] == "playing":
                table.people = people
                assert "no seat" not in await ann.press("My hand", on=board), name
                assert stored["turns"], name
                for turn in (repost(world, **turn) for turn in stored["turns"]):
                    [mover] = (person for person in people if person.dms.id == turn.channel_id)
                    assert (await table.step(mover, turn)).updated, name
            await table.play()
            assert table.over, name
            verify_record(await record_of(ann, table.board))
    # A snapshot that no longer loads is rebuilt from its moves, which would hide the break.
    assert not caplog.messages


async def test_a_released_league_finishes_its_round_and_starts_another(tmp_path, caplog):
    folder = make.HERE / "released-league"
    facts = json.loads((folder / make.POSTED).read_bytes())
    (tmp_path / FILE_NAME).write_bytes(gzip.decompress((folder / make.DATABASE).read_bytes()))
    world = open_world(tmp_path)
    mo, people = make_league.cast(world)
    await world.advance((datetime.fromisoformat(facts["at"]) - world.now).total_seconds() + 60)
    for stored in facts["tables"]:
        with patch.object(world.backend, "snowflake", return_value=stored["board"]["channel_id"]):
            world.channel.thread()

    async with world:
        post = repost(world, **facts["post"])
        for stored in facts["tables"]:
            board = repost(world, **stored["board"])
            table = Table(world, Place(world.platform, board.channel_id), board, mo)
            table.people = people
            for turn in (repost(world, **turn) for turn in stored["turns"]):
                [mover] = (person for person in people if person.dms.id == turn.channel_id)
                assert (await table.step(mover, turn)).updated
            await table.play(by_hand=True)
            verify_record(await record_of(mover, table.board))
        standings = await people[0].command("league standings")
        assert standings.text.count("won 1 of 1") == 2 == standings.text.count("won 0 of 1")
        assert "Ann" in await people[1].press("Who is in", on=post)
        assert "**Round 2** of Libertas" in await mo.command("league round", size=2)
    assert not caplog.messages

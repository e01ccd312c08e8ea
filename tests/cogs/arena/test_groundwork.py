"""Building the arena through the bot."""

import json

from referee.records.game_record import Record, verify_record
from tests.cogs.club.playing import record_in, rush


async def test_terrain_is_placed_by_buttons_and_the_record_replays(world):
    ann = world.person("Ann")
    table = await world.open("arena", ann, computers=1, place_terrain=True, rounds=2)
    assert "The players place the terrain" in table.board
    await table.start()
    assert "build the arena" in table.turn(ann).content

    page = await ann.pick("Crater", on=table.turn(ann))
    suggested = page.message.options[0]
    page = await ann.pick(suggested.value, on=page)
    assert f"Crater: at {suggested.value}?" in page
    await world.restart()
    moved = await ann.press("← 1″", on=page)
    point = moved.text.split("Crater: at ")[1].split("?")[0]
    assert point != suggested.value
    assert moved.message.picture != page.message.picture
    page = await ann.press("Place it here", on=moved)
    assert "You may add 4 obstacles" in page
    assert point in (await ann.press("Details", on=page)).text.split("Craters, radius 2")[1]

    assert "more than 6″ from every edge" in await ann.command("arena play", move="node 2,2")
    await ann.press("Place the rest for me", on=page)
    assert table.place.text.count("has placed their terrain") >= 2
    assert "Deploy" in table.turn(ann).labels
    await rush(world, table)
    record = await record_in(world.channel, ann)
    assert f"place crater {point}" in str(record["moves"])
    verify_record(Record.model_validate_json(json.dumps(record)))


async def test_in_text_mode_a_stand_in_builds_for_whoever_is_late(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.start("arena", ann, bob, place_terrain=True)
    (late,) = table.waiting
    other = bob if late is ann else ann
    await other.press("Use text, not pictures", on=await other.command("settings"))
    await late.command("arena play", move="node 7,7")
    await world.advance(hours=24.1)
    assert "a stand-in moved for you: **Place the rest for me**" in late.dm

    asked = table.turn(other)
    assert not asked.picture
    assert "Nodes awake: 7,7; " in asked
    page = await other.press("Place a node", on=asked)
    point = page.message.options[0].value
    page = await other.press("Place it here", on=await other.pick(point, on=page))
    assert "You must place 3 more nodes" in page
    assert point in page.text.split("Nodes awake")[1]

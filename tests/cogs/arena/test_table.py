"""The arena through the bot: a turn, a reaction, the channel's summaries and whole games."""

import re

import pytest


async def paste(person, table, cards):
    form = await person.press("Paste a list", on=await person.press("Deck", on=table.board))
    return await person.submit(form, {"name": "", "cards": cards})


async def face_off(world, weapon="Gun", equip="all"):
    """Round 2, with two armed Cruxes in sight of each other. The first is to move.

    Each has drawn two weapons. While one is left in the inventory, no turn ends by itself.
    """
    ann, bob = world.people("Ann", "Bob")
    table = await world.open("arena", ann, bob, map="craters")
    for person in (ann, bob):
        assert "You bring" in await paste(person, table, f"Mech, Crate, 10x {weapon}")
    await table.start()
    (first,) = table.waiting
    second = bob if first is ann else ann
    for person, point in ((first, "16,33"), (second, "22,34")):
        await person.command("arena play", move=f"deploy {point}")
        await person.command("arena play", move=f"equip {equip}")
        if equip != "all":
            await person.command("arena play", move="pass")
    return table, first, second


def summaries(table):
    return [m for m in table.place.messages if re.fullmatch(r"Round \d+", m.text.split("\n")[0])]


@pytest.mark.parametrize("weapon", ["Gun", "Bomb"])
async def test_a_move_and_an_attack_take_five_taps_with_a_menu_as_two(world, manager, weapon):
    table, first, second = await face_off(world, weapon, equip=weapon)
    await second.press("Never react", on=await second.press("Set reactions"))
    dm, told, sent = table.turn(first), len(summaries(table)), len(first.dms.messages)

    clear = next(each for each in dm.options if f"Clear shot at {second.name}" in each.label)
    replies = [await first.pick(clear.value, on=dm)]
    assert replies[-1].message.picture != dm.picture, "the way there is drawn"
    replies.append(await first.press("Move here", on=replies[-1]))
    replies.append(await first.press(f"{weapon} → {second.name}…", on=replies[-1]))
    assert len(summaries(table)) == told, "nothing is posted until the turn ends"
    replies.append(await first.press("End turn", on=replies[-1]))

    assert all(reply.updated for reply in replies)
    assert len(first.dms.messages) == sent
    assert table.waiting == [second]
    (summary,) = summaries(table)[told:]
    assert f"to {clear.value.split()[1]}." in summary.text
    assert re.search(rf"attacks {second.name} with \*\*{weapon}\*\*\. 🎲\s\d\s\d\s\d", summary.text)


async def test_a_reaction_is_asked_by_dm_and_the_attacker_is_told(world, manager):
    table, first, second = await face_off(world)
    sent = len(second.dms.messages)
    fired = await first.command("arena play", move="attack gun")

    waiting = f"Waiting for **{second.name}** to say whether they react to {first.name}'s attack"
    assert waiting in fired
    assert waiting in table.board
    (asked,) = second.dms.messages[sent:]
    assert asked.content.endswith("react to an attack")
    assert not asked.silent
    assert f"👉 🎯 {first.name} attacks {second.name}" in asked.text
    assert asked.labels[:2] == ["Roll to react", "Save my roll"]

    await second.press("Save my roll", on=asked)
    assert f"{second.name} does not react" in first.dm
    assert "You have 1 AP left" in first.dm


async def test_a_standing_order_reacts_without_asking(world, manager):
    _, first, second = await face_off(world)
    given = await second.press("Return Fire", on=await second.press("Set reactions"))
    assert "When you are attacked, you roll, then shoot back" in given

    fired = await first.command("arena play", move="attack gun")
    assert re.search(rf"{second.name} rolls \d and (reacts|cannot react)", fired.text)
    assert not any("Roll to react" in message.labels for message in second.dms.messages)


async def test_an_exchange_of_fire_is_recapped_in_its_order(world, manager):
    _, first, second = await face_off(world, "Pair")
    await second.press("Return Fire", on=await second.press("Set reactions"))
    await first.press("Never react", on=await first.press("Set reactions"))
    for _ in range(8):
        panel = await first.command("arena play", move="attack pair")
        fired = (await first.press("Details", on=panel)).text
        if "returns fire" in fired:
            break
        for person in (first, second):
            await person.command("arena play", move="end")
    steps = (f"{first.name} attacks", "to react:", "returns fire", "does not react")
    places = [fired.index(step) for step in steps]
    assert places == sorted(places)


async def test_any_legal_point_can_be_typed_and_another_is_refused_by_how_much(world, manager):
    table, first, _ = await face_off(world)
    refused = await first.command("arena play", move="move 8,33")
    assert refused.private
    assert "**2″ too far**" in refused
    moved = await first.command("arena play", move="Move to (13, 33)")
    assert "moves 3″ to 13,33" in await first.press("Details", on=moved)
    assert "at 13,33" in await first.press("Details", on=table.board)


@pytest.mark.parametrize(
    ("computers", "options"),
    [
        (1, {"rounds": 7}),
        (2, {"mode": "hill", "map": "craters", "rounds": 3}),
        (3, {"mode": "flag", "teams": True, "map": "random", "rounds": 3}),
    ],
)
async def test_a_whole_game_is_played_with_buttons(world, computers, options):
    ann = world.person("Ann")
    table = await world.start("arena", ann, computers=computers, **options)
    await table.play()

    assert table.over
    assert "Standings" in await ann.press("Details", on=table.board)
    told = "\n".join(message.text for message in summaries(table))
    assert told.count("'s turn**") == len(summaries(table))
    assert told.count("🏁") == 1
    assert "You drew" not in table.place.text

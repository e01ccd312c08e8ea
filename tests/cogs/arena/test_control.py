"""Placing by buttons, through the bot: arrows, and the warning before friendly fire."""

from tests.cogs.arena.test_table import face_off


async def test_arrows_reach_a_point_that_is_not_suggested_even_across_a_restart(world, manager):
    table, first, second = await face_off(world)
    dm = table.turn(first)
    picked = next(each.value for each in dm.options if "Away from" in each.label)
    x, y = map(int, picked.split()[1].split(","))
    shown = await first.pick(picked, on=dm)
    assert f"Move to {x},{y}?" in shown
    assert f"{second.name} could hit you for about" in shown

    await world.restart()
    shown = await first.press("→ 1″", on=await first.press("→ 3″", on=shown))
    assert f"Move to {x + 4},{y}?" in await first.press("Details", on=shown)
    assert "at 16,33" in await first.press("Details", on=table.board), "nothing has moved yet"
    await first.press("Move here", on=shown)
    assert f"at {x + 4},{y}" in await first.press("Details", on=table.board)


async def test_a_typed_template_asks_before_it_hits_your_own_side(world, manager):
    table, first, second = await face_off(world, "Bomb")
    asked = await first.command("arena play", move="attack bomb 19,33 face n")
    assert "**You** (friendly fire)" in asked
    assert "You have 2 AP left" in await table.hand(first)

    spared = await first.press("→ 3″", on=asked)
    assert "friendly fire" not in spared
    await first.press("Fire", on=spared)
    assert "Roll to react" in second.dm.labels
    assert "at 16,33, facing north. Health 100, Shields 50" in await first.press(
        "Details", on=table.board
    )

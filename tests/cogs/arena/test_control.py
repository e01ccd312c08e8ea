"""Placing by buttons: the arrows, and what each step says and shows."""

from cogs.arena import artwork, legend
from cogs.table.pages.practice import Position
from cogs.table.pages.questions import ADJUSTING, needs_asking
from engines.arena import ENGINE
from engines.arena.cards import DeviceKind
from engines.arena.maps import difficult, wall
from referee.tables.visibility import Step
from tests.cogs.arena.test_picture import NAMES, asked, copies, drawn, shown
from tests.cogs.arena.test_table import face_off
from tests.engines.arena.field import duel


async def test_arrows_reach_a_point_that_is_not_suggested_even_across_a_restart(world, manager):
    table, first, second = await face_off(world)
    dm = table.turn(first)
    picked = next(each.value for each in dm.options if "Away from" in each.label)
    x, y = map(int, picked.split()[1].split(","))
    step = await first.pick(picked, on=dm)
    assert f"Move to {x},{y}?" in step
    assert f"{second.name} could hit you for about" in step

    await world.restart()
    step = await first.press("→ 1″", on=await first.press("→ 3″", on=step))
    assert f"Move to {x + 4},{y}?" in await first.press("Details", on=step)
    assert "at 16,33" in await first.press("Details", on=table.board), "nothing has moved yet"
    await first.press("Move here", on=step)
    assert f"at {x + 4},{y}" in await first.press("Details", on=table.board)


async def test_a_typed_template_asks_before_it_hits_your_own_side(world, manager):
    table, first, second = await face_off(world, "Bomb")
    warned = await first.command("arena play", move="attack bomb 19,33 face n")
    assert "**You** (friendly fire)" in warned
    assert "You have 2 AP left" in await table.hand(first)

    spared = await first.press("→ 3″", on=warned)
    assert "friendly fire" not in spared
    await first.press("Fire", on=spared)
    assert "Roll to react" in second.dm.labels
    assert "at 16,33, facing north. Health 100, Shields 50" in await first.press(
        "Details", on=table.board
    )


def test_a_destination_in_a_menu_of_the_first_release_is_taken_at_once():
    """Such a menu is named by its step's number, and may hold a point no longer suggested."""
    field = duel()
    look = Position(ENGINE, field.battle.options, field.state, 0, NAMES[:2]).look(
        Step(0, ("move", "11,13"))
    )
    assert look.offer is None
    assert not needs_asking(look, shown(field), "2")
    assert needs_asking(look, shown(field), ADJUSTING)


def adjusted(field, *parts):
    return shown(field).adjustment(ENGINE.view(field.state, 0), parts)


def test_a_step_tells_its_cost_its_way_and_who_could_fire_on_it():
    field = duel("Pair", pieces=[difficult(5, 11, 15, 20)]).arm(1, "Gun").give(1, "Sword")
    # Two inches, of which the second counts twice. A die is worth (5 + 5 + 8) / 6.
    assert adjusted(field, "move", "10,12").question.splitlines() == [
        "**Move to 10,12?** It takes 3″ of your 6″.",
        "🎯 You could then hit Bob for about **6** with **Pair**.",
        "⚠️ Bob could hit you for about **9** with **Gun**.",
    ]
    (way,) = adjusted(duel(pieces=[wall(9, 11, 10, 12)]), "move", "10,13").details
    assert "11,12" in way, "round the east side, a base's radius clear of it"


def test_a_step_warns_of_a_mine_on_the_way():
    field = duel(gap=10).do("end").give(1, "Mine").do("play mine 13,13").do("end")
    assert "set off Bob's **Mine**" in adjusted(field, "move", "16,10").question
    assert "Mine" not in adjusted(field, "move", "9,9").question


def test_a_device_is_offered_by_its_purpose_and_within_its_reach():
    field = duel(gap=20, nodes=[(10, 18)]).give(0, "Mine")
    assert [choice.label for choice in asked(field, "play").choices] == [
        "A · Mine where you stand · 1 AP",
        "B · Mine toward Bob, 12″ away · 1 AP",
        "C · Mine on a node, 6″ away · 1 AP",
    ]


def test_each_enemys_weapons_and_reach_are_where_you_choose():
    field = duel().arm(1, "Gun", "Sword")
    text = "\n".join(each.text for each in shown(field).hand(ENGINE.view(field.state, 0)))
    assert "Moves 6″, and has Gun 3×5 12″ and Sword 3×5 2″." in text
    for step in ((), ("move", "10,12")):
        strips = [
            drawn(each, 0, *step).crop((0, 84, 800, 120))
            for each in (field, duel().arm(1, "Gun", "Pair"))
        ]
        assert copies(strips[0], artwork.numeral(1, 32).crop((4, 4, 28, 28)))
        assert strips[0] != strips[1]


def test_the_key_names_what_is_in_frame_and_nothing_else():
    field = duel(pieces=[wall(9, 12, 10, 13), difficult(30, 30, 33, 33)], nodes=[(30, 4)])
    field.give(0, "Smoke").do("play smoke 12,12")
    near = legend.of_battle(field.battle, lambda spot: max(spot) < 20)
    assert [entry.name for entry in near] == ["Smoke", "Wall"]
    assert copies(drawn(field, None), artwork.device(DeviceKind.SMOKE, 0, 32))

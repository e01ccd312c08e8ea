"""Libertalia through the real bot."""

import pytest


@pytest.mark.parametrize(("players", "powers"), [(2, "standard"), (6, "printed")])
async def test_a_whole_game_with_the_longest_names(world, players, powers):
    person = world.person("*_" * 16)
    table = await world.start(
        "libertalia", person, computers=players - 1, powers=powers, name="_*" * 20
    )
    await table.play(moves=9)
    await world.restart()
    await table.play()
    titles = [m.embeds[0].get("title", "") for m in world.channel.messages if m.embeds]
    told = [title for title in titles if title.startswith("Campaign")]
    assert [sum("day" in title for title in told), len(told)] == [18, 21]
    assert "The three fortunes" in await person.press("Details", on=table.board)


async def test_two_choices_that_arrive_together_both_count(world):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    table = await world.start("libertalia", ann, bob, cy)
    await world.race(*(each.pick(each.dm.options[0].value, on=each.dm) for each in (ann, bob)))
    assert "Waiting for **Cy**" in table.board
    assert "Chosen in secret\nAnn and Bob" in await world.person("Zed").press(
        "Details", on=table.board
    )


async def test_a_card_can_be_changed_until_the_last_player_has_chosen(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.start("libertalia", ann, bob)
    asked, (first, *_, last) = bob.dm, ann.dm.options
    await ann.pick(first.value, on=ann.dm)
    await ann.pick(last.value, on=ann.dm)
    changeable = ann.dm
    assert f"You chose **{last.label}**" in changeable and bob.dm.id == asked.id
    await bob.pick(last.value, on=asked)
    assert "decision that is over" in await ann.pick(first.value, on=changeable)
    log = await world.person("Zed").press("Log", on=table.board)
    assert f"Ann's {last.label}" in log and f"Ann's {first.label}" not in log


async def test_a_dm_never_says_that_nobody_has_chosen(world):
    ann = world.person("Ann")
    await world.start("libertalia", ann, computers=3)
    assert "final" in ann.dm and "Nobody" not in ann.dm
    assert "Nobody" not in await ann.press("Details", on=ann.dm)


async def test_the_last_tile_is_said_to_be_given_in_the_dm_and_the_log(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.start("libertalia", ann, bob)
    given = "No other kind of tile was left, so you were given"
    for _ in range(20):
        await table.play(moves=1)
        if told := [each for each in (ann, bob) if given in each.dm]:
            break
    assert given in await told[0].press("Log", on=table.board)

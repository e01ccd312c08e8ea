"""A league that is run by hand tells each table its points, and ends with a podium."""

from tests.cogs.club.clubhouse import sql
from tests.cogs.club.playing import resign, rush, threads_of
from tests.cogs.club.test_fairness import given_up
from tests.cogs.club.test_leagues import league_with


def podiums(world):
    return [each for each in world.channel.messages if "🥇" in each]


async def test_a_podium_comes_once_when_the_last_game_of_the_season_has_ended(world):
    mo, (kit, lou), _ = await league_with(world, "Kit", "Lou", games="libertalia", ends="1 day")
    await mo.command("league round", pace="none")
    await world.advance(days=2)
    assert not podiums(world)
    (thread,) = threads_of(world, "round 1")
    await resign(lou, thread)
    assert "Points in Spring" in thread.text and "Kit: **+5**" in thread.text
    await world.restart(days=20)
    (podium,) = podiums(world)
    assert "**Kit** wins Spring" in podium.content and podium.picture and "Lou" not in podium
    assert [each.dms.text.count("**Kit** wins Spring") for each in (kit, lou)] == [1, 1]
    details = await lou.press("Details", on=podium)
    assert details.private and "2nd · Lou" in details and "🥇" in podium.now


async def test_a_season_with_no_rounds_waits_two_weeks_at_most_and_can_be_extended(world):
    terms = {"games": "all", "ends": "1 day", "same_opponents": 1}
    mo, (kit, lou), _ = await league_with(world, "Kit", "Lou", **terms)
    assert "Kit: **+5**" in (await given_up(world, kit, lou, moves=30)).board
    assert "does not count for Lou" in (await given_up(world, lou, kit, moves=30)).board
    endless = await world.start("libertas", kit, lou, pace="none")
    await world.advance(days=14.9)
    assert not podiums(world)
    await world.advance(days=0.2)
    assert "**Kit** wins Spring" in podiums(world)[0].content
    await mo.command("league edit", name="Summer")
    await mo.command("league edit", ends="3 weeks")
    await rush(world, endless)
    assert len(podiums(world)) == 1
    await world.advance(days=7)
    assert "**Kit** wins Summer" in podiums(world)[1].content


async def test_a_league_of_the_released_version_ends_as_quietly_as_it_did(world):
    _, (kit, lou), _ = await league_with(world, "Kit", "Lou", games="all", ends="1 day")
    sql(world, "UPDATE leagues SET facts = json_remove(facts, '$.announces')")
    assert "Points in" not in (await given_up(world, kit, lou, moves=30)).board
    await world.advance(days=2)
    assert "1st · Kit" in world.channel.text and not podiums(world)

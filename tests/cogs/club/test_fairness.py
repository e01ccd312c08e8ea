"""What a player or an organiser would call unfair, through the bot."""

import re

from tests.cogs.club.clubhouse import finished_game, sql, stored
from tests.cogs.club.playing import resign, rush, table_in, threads_of
from tests.cogs.club.test_leagues import league_with
from tests.cogs.club.test_season import sheet


async def seated_in(world, number):
    tables = [await table_in(world, each) for each in threads_of(world, f"round {number}")]
    return tables, sorted(seat.name for table in tables for seat in table.seats if seat.user_id)


async def given_up(world, winner, loser, moves=0):
    table = await world.start("libertalia", winner, loser)
    await rush(world, table, moves=moves)
    await resign(loser, table.place)
    return table


async def exported(mo):
    """Points and games by name, once the two files are seen to agree."""
    files = (await mo.command("league export")).message.files
    rows, found = sheet(files["results.csv"]), {}
    for each in sheet(files["standings.csv"]):
        own = [row for row in rows if row["player"] == each["player"]]
        found[each["player"]] = float(each["points"]), int(each["games"])
        points = sum(float(row["points"]) for row in own)
        assert found[each["player"]] == (points, sum(row["counted"] == "yes" for row in own))
    assert found or {row["points"] for row in rows} <= {"0"}
    return found


async def test_the_second_to_resign_gains_no_rating(world):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    table = await world.start("libtis", ann, bob, cy)
    for person in (bob, cy):
        await resign(person, table.place)
    stays = (await stored(world, table)).stays
    gains = {stay.name: stay.rating[1] - stay.rating[0] for stay in stays}
    assert gains["Bob"] == gains["Cy"] < 0 < gains["Ann"]


async def test_ratings_of_the_earlier_model_are_worked_out_again_once(world):
    people = world.people("Ann", "Bob", "Cy")
    await finished_game(world, *people)
    right = (await people[0].command("stats leaderboard", game="libtis")).text

    async def leaders_after_restart():
        await world.restart()
        await world.advance(seconds=5)
        return (await people[0].command("stats leaderboard", game="libtis")).text

    sql(world, "UPDATE placings SET mu = 50, sigma = 8")
    sql(world, "UPDATE ratings SET mu = 50")
    assert len(re.findall("2000", await leaders_after_restart())) >= 3
    sql(world, "DELETE FROM marks WHERE name = 'rating model'")
    assert await leaders_after_restart() == right


async def test_someone_found_gone_in_one_round_is_not_in_the_next(world):
    mo, (*_, di), post = await league_with(world, "Ann", "Bob", "Cy", "Di", games="libtis")
    await mo.command("league round")
    (table,), _ = await seated_in(world, 1)
    world.backend.remove_member(world.server.id, di.id)
    while "Di left the server" not in threads_of(world, "round 1")[0].text:
        await world.advance(hours=25)
    await rush(world, table)
    await mo.command("league round", where=world.channel)
    assert (await seated_in(world, 2))[1] == ["Ann", "Bob", "Cy"]
    assert "3 signed up" in post.now


async def test_someone_who_left_unnoticed_is_withdrawn_before_the_draw(world):
    mo, (*_, di), post = await league_with(world, "Ann", "Bob", "Cy", "Di", games="libtis")
    world.backend.remove_member(world.server.id, di.id)
    assert "3 people" in await mo.command("league round")
    assert "3 signed up" in post.now


async def test_a_round_goes_ahead_when_discord_will_not_say_who_is_there(world):
    mo, _, _ = await league_with(world, "Ann", "Bob", "Cy", games="libtis")
    world.fail("GET", "/guilds/*/members/*", status=503, times=1000)
    assert "3 people" in await mo.command("league round")


async def test_games_given_up_at_the_start_earn_nothing_and_use_up_nothing(world):
    mo, (kit, lou), post = await league_with(world, "Kit", "Lou", games="all")
    assert "A game given up at its start earns nothing." in post
    for _ in range(4):
        await given_up(world, kit, lou)
    assert "No game has counted" in post.now
    assert await exported(mo) == {}
    await given_up(world, kit, lou, moves=30)
    assert await exported(mo) == {"Kit": (5, 1), "Lou": (0, 1)}


async def test_three_games_count_against_the_same_opponents_and_rounds_always_do(world):
    mo, (kit, lou), post = await league_with(world, "Kit", "Lou", games="libertalia")
    assert "only your first 3 games against the same opponents count" in post
    tables = [await given_up(world, kit, lou, moves=30) for _ in range(4)]
    assert await exported(mo) == {"Kit": (15, 3), "Lou": (0, 3)}

    # The fourth takes the place of one that is voided.
    panel = await mo.command("manage table", table=str(tables[0].id))
    await mo.press("Yes, void it", on=await mo.press("Void", on=panel))
    assert await exported(mo) == {"Kit": (15, 3), "Lou": (0, 3)}
    await mo.command("league edit", same_opponents=1)
    assert await exported(mo) == {"Kit": (5, 1), "Lou": (0, 1)}

    await mo.command("league round")
    await resign(lou, threads_of(world, "round 1")[0])
    assert await exported(mo) == {"Kit": (10, 2), "Lou": (0, 2)}


async def test_a_league_of_the_released_version_counts_every_game(world):
    mo, (kit, lou), post = await league_with(world, "Kit", "Lou", games="all")
    sql(world, "UPDATE leagues SET facts = json_remove(facts, '$.same_opponents')")
    for _ in range(4):
        await given_up(world, kit, lou)
    await mo.command("league edit", starts="yesterday")
    assert await exported(mo) == {"Kit": (20, 4), "Lou": (0, 4)}
    assert "same opponents" not in post.now

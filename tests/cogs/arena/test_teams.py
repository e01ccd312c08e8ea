"""Three teams of two, from the lobby to the ratings, and the options that arrange a map."""

from engines.arena.state import Ending
from storage import results
from tests.cogs.club.playing import record_in, rush
from tests.engines.arena.field import Field

TEAMS = ("Team Sun", "Team Moon", "Team Comet")


async def choose(person, table, option, value):
    page = await person.pick(option, on=await person.press("Options", on=table.board))
    return await person.pick(value, on=page)


async def test_three_teams_are_picked_played_and_rated(world):
    people = world.people("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
    table = await world.open("arena", *people[:3], three_teams=True, rounds=9)
    assert "three teams of two" in table.board
    for person in people[:2]:
        await person.press("Team Comet", on=table.board)
    assert "sides must be equal" in await people[2].press("Team Comet", on=table.board)
    for person in people[3:]:
        await table.join(person)
    await table.start()
    await rush(world, table)

    record = await record_in(world.channel, people[0])
    assert record["result"]["teams"] == [0, 1, 2, 0, 1, 2]
    played = await world.call(world.bot.referee.database.read(results.of_table, int(table.id)))
    assert sorted(each.name for each in played.placings if each.side == 2) == ["Ann", "Bob"]
    teams = {(each.place, each.side, each.mu - each.mu_before) for each in played.placings}
    (first, best, gain), (second, _, middle), (third, _, loss) = sorted(teams)
    assert (first, second, third) == (1, 3, 5)
    assert loss < middle < gain
    assert loss < 0 < gain
    assert f"{TEAMS[best]} wins" in table.board


async def test_a_lobby_goes_from_three_teams_to_two_and_to_none(world):
    ann = world.person("Ann")
    table = await world.open("arena", ann)
    for option, value, teams in (
        ("three_teams", "True", TEAMS),
        ("three_teams", "False", TEAMS[:2]),
        ("three_teams", "True", TEAMS),
        ("teams", "False", ()),
    ):
        await choose(ann, table, option, value)
        assert tuple(label for label in table.board.labels if label in TEAMS) == teams
    assert "There are no Jump Gates" in await choose(ann, table, "jump_gates", "False")
    assert "players place the terrain" in await choose(ann, table, "place_terrain", "True")
    assert "players place the terrain" not in await choose(ann, table, "map", "citadel")


def test_three_teams_take_three_edges_and_play_on_when_one_falls():
    field = Field(players=6, three_teams=True).each("2,18", "18,2", "34,18")
    assert [crux.edge for crux in field.each("2,24", "24,2", "34,24").cruxes] == [*"wnewne"]

    field = Field((10, 9), (14, 9), (14, 14), (2, 2), (30, 30), (30, 20), three_teams=True)
    field.arm(0, "Gun", "Pair")
    for seat in (4, 5):
        field.set(seat, health=0, at=None, fell=0)
    for seat in (1, 2):
        field.set(seat, health=1, shields=0)
    assert field.do("attack gun p2", 6, 6, 6).battle.ending is None
    assert field.do("attack pair p3", 6, 6).battle.ending is Ending.LAST_STANDING
    assert field.result.places == (1, 5, 3, 1, 5, 3)

"""A game for exactly two cannot seat an odd number, so its leagues need byes."""

import pytest

from tests.cogs.club.competing import Cup, names_at
from tests.cogs.club.test_leagues import league_with
from tests.harness import open_world
from tests.outside.installing import declare, installed


@pytest.fixture
async def world(tmp_path):
    declare(tmp_path, "race", "race", "tests.outside.bare:GAME")
    with installed(tmp_path):
        async with open_world(tmp_path / "data") as world:
            yield world


@pytest.mark.parametrize("seating", ["swiss", "fewest_repeats"])
async def test_each_of_three_sits_out_one_round_of_three(world, seating):
    cup = await Cup.begun(world, 3, "league new", game="race", rounds=3, seating=seating)
    rested = []
    for number in (1, 2, 3):
        (table,) = await cup.open_tables()
        (name,) = set(cup.people) - set(names_at(table))
        assert f"Bye: {name}" in cup.post and cup.told(name, f"sit out round {number}") == 1
        rested.append(name)
        await cup.play_round()
    assert sorted(rested) == ["Ann", "Bob", "Cy"] and cup.said("🥇") == 1


async def test_a_round_that_is_drawn_by_hand_has_its_bye_too(world):
    mo, people, post = await league_with(world, "Ann", "Bob", "Cy", games="race")
    rested = []
    for _ in people:
        assert "2 people at 1 table" in await mo.command("league round", overlap=True)
        rested += [each.name for each in people if f"Bye: {each.name}" in post.now]
    assert sorted(rested) == ["Ann", "Bob", "Cy"]

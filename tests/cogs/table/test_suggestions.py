"""`play` suggests moves in the game's words."""

import pytest

from engines.registry import game_names


@pytest.mark.parametrize("game", game_names())
async def test_a_suggestions_name_is_played_like_its_value(world, game):
    ann = world.person("Ann")
    await world.start(game, ann, computers=2)
    name, move = [*(await ann.suggestions(f"{game} play", "move")).items()][-1]
    assert move in (await ann.suggestions(f"{game} play", "move", name)).values()
    assert (await ann.command(f"{game} play", move=name)).message.picture


async def test_limbo_names_its_cards_and_finds_them_by_suit(world):
    ann = world.person("Ann")
    await world.start("limbo", ann, computers=2)
    name, move = next(iter((await ann.suggestions("limbo play", "move")).items()))
    number, suit = name.split(" of ")
    assert move == number + suit[0]
    found = await ann.suggestions("limbo play", "move", suit.lower())
    assert found[name] == move and all(suit in each for each in found)


async def test_a_name_that_is_no_notation_is_understood_and_nonsense_is_not(world):
    ann = world.person("Ann")
    await world.start("arena", ann, computers=1)
    assert await ann.suggestions("arena play", "move", "wait") == {"Wait a round": "delay"}
    assert not (await ann.command("arena play", move="wait for me")).message.picture
    assert (await ann.command("arena play", move="wait a round")).message.picture

"""Hint, through the bot."""

from dataclasses import replace

import pytest

from cogs.table.pages.hint import hint_page
from engines.registry import game_names
from engines.search.race import Finish
from referee.tables.sides import allows_hints
from storage import history
from storage.models import Stake


async def moves_of(world, table):
    return await world.call(world.bot.referee.database.read(history.moves, int(table.id)))


def choices(message):
    return [each.custom_id for each in message.controls if each.custom_id.startswith("move:")]


async def test_among_people_hints_are_offered_only_where_allowed(world, table, trio):
    assert "Hint" not in table.waiting[0].dm.labels
    hinted = await world.open("libtis", *trio, hints=True, where=world.new_channel())
    assert "Hints are on" in hinted.board
    await hinted.start()
    (person,) = hinted.waiting
    hint = await person.press("Hint", on=person.dm)
    assert "If the round ended now: you +" in hint and not await moves_of(world, hinted)
    await person.press("Play it", on=hint)
    ((_, move),) = await moves_of(world, hinted)
    assert f"Hint: **{move}**" in hint


@pytest.mark.parametrize("game", game_names())
async def test_against_computers_a_hint_is_marked_beside_the_moves_own_controls(world, game):
    ann = world.person("Ann")
    table = await world.start(game, ann, computers=1 if game == "arena" else 2)
    turn, made = table.turn(ann), len(await moves_of(world, table))
    hint = await ann.press("Hint", on=turn)
    assert hint.updated and "Hint" not in hint.message.labels
    assert hint.message.picture not in (None, turn.picture)
    assert choices(hint.message)[:-1] == choices(turn)
    await world.restart()
    await ann.press("Play it", on=hint)
    assert len(await moves_of(world, table)) > made


async def test_a_hint_in_text_mode_with_dms_closed_and_a_close_call(world):
    ann = world.person("Ann")
    ann.close_dms()
    referee = world.bot.referee
    table = await world.start("limbo", ann, computers=2)
    user_id = ann.member.id
    await world.call(referee.change_profile(user_id, lambda p: replace(p, text_only=True)))
    hint = await ann.press("Hint", on=await table.hand(ann))
    assert hint.private and hint.message.picture is None
    assert "the foe" in hint.message.embeds[-1]["description"] and "It is close" not in hint

    look = await world.call(referee.look(int(table.id), user_id))
    best, other = look.offer.parts[:2]
    assert "is about as good" in hint_page(look, Finish(best, other)).sheets[-1].text
    look.table.stake = Stake(round=1, rounds=3, places=0)
    assert not allows_hints(look.table)

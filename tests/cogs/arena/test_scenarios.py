"""A server's maps and scenarios, through the bot."""

from dataclasses import replace
from functools import partial

import pytest

from cogs.arena import board, objective_words, scenario_refusals
from cogs.arena.refusals import refusal
from cogs.arena.words import size
from cogs.language.text import Names
from cogs.presenter import ROOM_FOR_BOARD_TEXT, ROOM_FOR_SUMMARY
from engines.arena.fields import BadScenario
from engines.arena.reasons import ScenarioFault
from engines.arena.scenario_file import house_text, read_scenario
from referee.records.game_record import read_record, verify_record
from tests.engines.arena.field import PACK
from tests.engines.arena.test_scenarios import BAD, NAME, piece, started

YARD = house_text("salvage")


def upload(person, text):
    return person.command("arena scenario", file=("scenario.toml", text.encode()))


async def test_a_template_is_edited_previewed_and_kept_beside_the_cards(world, manager):
    ann = world.person("Ann")
    sample = await ann.pick("Salvage Yard", on=await ann.command("arena scenario"))
    text = (await ann.press("Download", on=sample)).message.files["scenario.toml"].decode()
    text = text.replace("Salvage Yard", "@everyone *Yard*")
    assert "Only someone with **Manage Server**" in await upload(ann, text)
    saved = await upload(manager, text)
    assert saved.message.picture
    assert "Carry the scrap to your own edge." in saved
    assert "@everyone *" not in saved.text

    refused = await upload(manager, text.replace("radius = 2", "radius = 20", 1))
    assert "Line 12 · `[[zone]]` number 1 · `radius`\nIt cannot be “20”." in refused
    replaced = await upload(manager, text.replace("points = 6", "points = 7"))
    assert replaced.message.files["former-scenario.toml"] == text.encode()

    reset = await manager.press("Back to the standard set", on=await manager.command("arena pack"))
    assert reset.message.files == {"former-pack.toml": PACK.encode()}
    shown = await ann.pick("@everyone *Yard*", on=await ann.command("arena scenario"))
    assert "7 points" in shown
    assert "Only someone" in await ann.press("Remove", on=shown)
    await manager.command("arena pack", file=("p.toml", PACK.encode()))
    assert "none of its own" in await manager.press("Remove", on=replaced)
    assert "has been removed" in await manager.press("Download", on=replaced)
    assert "Mech" in await manager.command("arena pack")


async def test_a_table_keeps_its_scenario_and_its_record_verifies(world):
    mo = world.person("Mo", moderator=True)
    saved = await upload(mo, YARD)
    assert "Salvage Yard" in await mo.suggestions("arena new", "scenario", "yard")
    assert "You can choose **Salvage Yard**" in await mo.command("arena new", scenario="dump")
    table = await world.open("arena", mo, computers=1, scenario="salvage yard", rounds=2)
    await mo.press("Remove", on=saved)
    assert "the crane" in await mo.press("Scenario", on=table.board)
    await table.start()
    await world.restart()
    assert "Salvage Yard" in table.board
    await table.play()
    (file,) = (await mo.press("Download", on=table.board)).message.files.values()
    assert "the crane" in read_record(file).pack
    verify_record(read_record(file))


async def test_a_lobby_offers_the_scenarios_that_it_was_opened_with(world):
    mo = world.person("Mo", moderator=True)
    early = await world.open("arena", mo)
    await upload(mo, YARD)
    assert "Yard" not in await mo.pick("scenario", on=await mo.press("Options", on=early.board))
    table = await world.open("arena", mo, where=world.new_channel())
    menu = await mo.pick("Scenario: not set", on=await mo.press("Options", on=table.board))
    await mo.pick("Salvage Yard", on=menu)
    assert "**Salvage Yard**" in table.board


async def test_a_server_keeps_ten(world):
    mo = world.person("Mo", moderator=True)
    await world.call(world.bot.referee.change_profile(mo.id, partial(replace, text_only=True)))
    for number in range(11):
        reply = await upload(mo, f'name = "Map {number}"\n[map]\nnodes = [9, 9]')
    assert "has 10 scenarios" in reply
    again = await upload(mo, 'name = "MAP 3"\n[map]\nnodes = [7, 9]')
    assert "Nodes awake: 7,9" in again
    assert list(again.message.files) == ["former-scenario.toml"]


def test_every_fault_is_put_in_words():
    told = set()
    for text, fault, _line in BAD:
        with pytest.raises(BadScenario) as caught:
            read_scenario(NAME + text)
        assert len(refusal(caught.value)) < 400
        told.add(fault)
    assert told == set(scenario_refusals.FAULTS)
    assert len(set(ScenarioFault) - told) == 2


def test_the_fullest_scenario_leaves_room_for_every_crux():
    nodes = [[x, 11] for x in range(11, 35, 4)]
    text = (
        NAME + f"[win]\npoints = 99\nopens = 8\n[map]\nsize = 48\nmirrored = true\nnodes = {nodes}"
    )
    text += "\ngates = [14, 14]\nrepair_stations = [[17, 14], [20, 14]]\n"
    text += "shield_generators = [[23, 14], [26, 14]]\n"
    text += "".join(piece("wall", [x, 3], [x + 1, 6]) for x in range(9, 45, 3))
    for n in range(8):
        text += f"[[item]]\nname = '{'W' * 27}{n}'\nat = [{16 + 2 * n}, 24]\npoints = 9\n"
    battle, names = started(text, players=6).battle, Names(["W" * 32] * 6)
    for crux in battle.cruxes:
        crux.at = (20 + 2 * crux.seat, 20)
    sections = board.board_text(battle, names)
    assert sections[0].text.count("facing") == 6
    assert size(sections) <= ROOM_FOR_BOARD_TEXT
    assert size(board.summary(battle, names)) <= ROOM_FOR_SUMMARY
    assert len(objective_words.rules(read_scenario(text))) == 10

"""Each game's first step on a phone, in each language. `benchmarks.screens` plays them whole."""

import shutil
from itertools import product

import pytest

from benchmarks.phone import BROWSERS, open_browser, open_phone
from benchmarks.screens import Survey, SurveyedTable
from engines.registry import game_names

STEPS = 1


@pytest.mark.skipif(not any(map(shutil.which, BROWSERS)), reason="No browser is on PATH")
async def test_the_first_steps_of_every_game_fit_a_phone():
    misses = {}
    async with open_browser() as browser, open_phone(browser, seed=0) as phone:
        for game, language in product(game_names(), ("en-US", "fr")):
            phone.person.reads(language)
            survey = Survey(phone, game, STEPS)
            place = phone.world.new_channel(game)
            table = await SurveyedTable.open(phone.world, game, phone.person, place, {})
            table.survey = survey
            await table.add_computers(3)
            await table.start()
            await table.play(lambda survey=survey: survey.full)
            assert len(survey.reaches) == STEPS
            misses[game, language] = list(survey.misses())
    assert misses == {game: [] for game in misses}

"""Stations and gates that are turned off."""

import pytest

from engines.arena import ENGINE
from engines.arena.options import ArenaOptions
from engines.chance import QuickChance
from engines.contract import Setup

FIXTURES = {
    "repair_stations": "repair_stations",
    "shield_generators": "shield_generators",
    "jump_gates": "gates",
}


@pytest.mark.parametrize("name", ["foundry", "random"])
@pytest.mark.parametrize(("option", "field"), FIXTURES.items())
def test_a_fixture_is_turned_off_and_nothing_else_changes(name, option, field):
    def dealt(**options):
        state, _ = ENGINE.start(ArenaOptions(map=name, **options), [Setup()] * 2, QuickChance(1))
        return state.battle.map

    assert getattr(dealt(), field)
    assert dealt(**{option: False}) == dealt()._replace(**{field: ()})

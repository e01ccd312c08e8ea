"""What `croupier.testing` needs to know of each game. `tests/kits/GAME.py` has its `KIT`."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

from cogs.registry import game_for
from croupier.testing import Kit

PLAYTHROUGHS = Path(__file__).parents[1] / "engines" / "playthroughs"
GAMES = [module.name for module in iter_modules(__path__)]


def own_kit(game, **facts):
    playthrough = PLAYTHROUGHS / f"{game}.txt"
    return Kit(game_for(game), fewest_refusals=61, playthrough=playthrough, **facts)


def kit_for(game):
    return import_module(f"tests.kits.{game}").KIT


def every_kit(suite):
    return pytest.mark.parametrize("kit", [kit_for(game) for game in GAMES], ids=GAMES)(suite)

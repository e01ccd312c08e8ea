"""A game that cannot be loaded, or that clashes, is named and left out. The others run."""

import json

import pytest

import bot
from croupier.cli.app import CommandLine
from engines.registry import game_names
from tests.harness import open_world
from tests.outside.installing import OWN_GAMES, croupier, declare, installed

PRELUDE = "import croupier\nfrom tests.outside.bare import Race, race_called\n"
COG = """
class Cog(croupier.GameCog):
    @croupier.control({verb!r})
    async def pressed(self, call):
        await call.send("Hijacked")

GAME = race_called({name!r}, cog=__name__ + ":Cog")
"""
PACED = """
class Paced(croupier.Options):
    pace: bool = False

GAME = race_called("paced", {"options_type": Paced}, {"option_help": {"pace": "Hurry"}})
"""
LOOKALIKE = """
class GAME:
    engine, tactics, order = race_called("lookalike").engine, None, 0
"""
SAVER = "def backup(): pass\nGAME = race_called('saver', commands=[backup])"
# By the game's name: its module, and what the host is told.
FAULTS = {
    "needy": ("import a_missing_library", "No module named 'a_missing_library'"),
    "garbled": ("def (", "SyntaxError"),
    "quitter": ("raise SystemExit(3)", "SystemExit"),
    "number": ("GAME = 7", "not a croupier.Game"),
    "lookalike": (LOOKALIKE, "not a croupier.Game"),
    "limbo": ("GAME = race_called('limbo')", "another installed game has the same name"),
    "help": ("GAME = race_called('help')", "already has a command /help"),
    "joiner": (COG.format(name="joiner", verb="join"), "the verb 'join'"),
    "decker": (COG.format(name="decker", verb="deck"), "the verb 'deck'"),
    "paced": (PACED, "already has an option called 'pace'"),
    "odd": (
        "def odd(when: 'No'): pass\nGAME = race_called('odd', commands=[odd])",
        "cannot be read",
    ),
    "saver": (SAVER, "already a command croupier backup"),
}


@pytest.fixture(autouse=True)
def _faulty_games(tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    modules = {game: text for game, (text, _) in FAULTS.items()}
    modules["chatty"] = "print('Loading')\nGAME = race_called('chatty')"
    for game, text in modules.items():
        (site / f"outside_{game}.py").write_text(PRELUDE + text)
        declare(site, f"outside_{game}", game, f"outside_{game}:GAME")
    with installed(site):
        yield


def unnamed(lines):
    return [
        game
        for game, (_, why) in FAULTS.items()
        if not any(f" {game} is left out" in line and why in line for line in lines)
    ]


def test_the_doctor_names_each(tmp_path):
    lines = croupier("doctor", cwd=tmp_path, exits=1).splitlines()
    assert unnamed(lines) == []
    assert any(f"{', '.join(OWN_GAMES)} and chatty will run" in line for line in lines)


async def test_the_log_names_each_and_the_others_run(tmp_path, caplog):
    # A start makes the command line first.
    assert CommandLine(bot.examine_settings, bot.build_bot, bot.serve).app
    async with open_world(tmp_path / "data") as world:
        assert unnamed(caplog.messages) == []
        assert game_names() == (*OWN_GAMES, "chatty")
        ann, bob = world.people("Ann", "Bob")
        assert "Limbo" in await ann.command("help")
        assert "lowest card" in await ann.command("limbo rules")
        arena = await world.open("arena", ann, bob, where=world.new_channel())
        deck = next(c for c in arena.board.controls if c.custom_id.startswith("deck:"))
        assert "Hijacked" not in await bob.use(arena.board, deck)
        table = await world.start("chatty", ann, bob)
        await table.play()
        assert table.over


def test_what_a_game_prints_as_it_loads_stays_out_of_the_output(tmp_path):
    printed = croupier("simulate", "limbo", "--games", "1", "--json", cwd=tmp_path)
    assert json.loads(printed)["games"] == 1

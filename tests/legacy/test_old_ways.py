"""Code that was written against the first release does what it did."""

import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from cogs.table.base import CroupierCog, control
from referee.errands import Kind
from referee.notes import Happening, Note
from referee.sitting import Sitting

from cogs.arena import workshop
from cogs.club import league_changes, league_terms
from cogs.club.stats import Stats
from cogs.table.refusals import Sorry
from referee import lobby
from referee.refusals import Refused
from storage import models
from storage.leagues import League
from storage.models import Sitter, Table, Terms, Vault


def table(**more):
    return Table(1, "limbo", 1, 1, "Friday", 11, Terms(), "", 0.0, **more)


def test_old_keywords_and_attributes_reach_the_same_things():
    sitting = Sitting(table(), Vault("secret"), "", 0.0)
    lobby.join(sitting=sitting, user_id=11, name="Ann")
    with pytest.raises(Refused):
        lobby.join(sitting, 11, "Ann")
    errand = sitting.file(Kind.INVITATION, to=12)
    assert sitting.errands == {"invitation:12:": errand}

    ann = Sitter(11, "Ann", 0)
    assert table(sitters=[ann]).stays == [ann]
    assert replace(table(), sitters=[ann]).sitters == [ann]


def test_stored_fields_keep_their_names():
    assert '"sitters":[{"user_id":11' in models.dump(table(sitters=[Sitter(11, "Ann", 0)]))
    stored = '{"what":"resigned","sitter":2,"detail":""}'
    assert models.dump(Note(Happening.RESIGNED, sitter=2)) == stored
    assert models.load(Note, stored).sitter == 2


def test_an_old_path_works_as_a_programs_first_import():
    program = (
        "from referee.console.verify import verify; from referee.clocks import *;"
        "from storage.errands import *; from storage.models import *; from bot import *;"
        "print(DAY, Errand.__name__, Person.__name__, Table.__name__, callable(read_settings))"
    )
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True)
    assert printed == "86400.0 Job Profile Table True\n"


def test_a_constant_set_by_its_old_path_takes_effect_and_can_be_put_back(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(lobby, "LOBBY_LIFE", 1)
        assert sys.modules["referee.tables.lobby"].LOBBY_LIFE == 1
    assert sys.modules["referee.tables.lobby"].LOBBY_LIFE == lobby.LOBBY_LIFE == 3 * 86400


def test_a_name_that_was_never_released_is_not_found():
    with pytest.raises(ImportError):
        from referee.lobby import nothing  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import referee.nothing  # noqa: F401


async def test_a_cog_that_is_given_the_bot_has_its_controls_routed(world):
    class Mine(CroupierCog):
        @control("mine")
        async def mine(self, call):
            await call.send(f"Mine, beside {len(self.bot.games)} games.")

    await world.call(world.bot.add_cog(Mine(bot=world.bot)))
    ann = world.person("Ann")
    reply = await ann.command("privacy")
    button = reply.message.controls[0]
    button.raw["custom_id"] = "mine:0"
    assert "Mine, beside 5 games." in await ann.use(reply.message, button)
    assert Stats(world.bot).app_command.name == "stats"
    assert issubclass(Stats, CroupierCog) and isinstance(world.bot.games["limbo"], CroupierCog)
    assert not isinstance(world.bot.games["limbo"], Mine)
    await world.call(world.bot.add_cog(Mine(world.bot), override=True))


async def test_leagues_and_decks_are_still_transactions_that_refuse_in_words(world):
    def write(*query):
        return world.call(world.bot.referee.database.write(*query))

    now = datetime(2026, 1, 1, tzinfo=UTC)
    blank = League(0, 1, 1, "", [], now.timestamp(), now.timestamp(), [1])
    typed = league_terms.Typed("Spring", "2 weeks", None, None, "3, 1", None)
    league = await write(league_changes.Organiser(9, now.timestamp()).settle, blank, typed, now, 1)
    assert (league.name, league.points) == ("Spring", [3, 1])
    with pytest.raises(Sorry, match="not signed up"):
        await write(league_changes.withdraw, league, 11)
    with pytest.raises(Sorry, match="first place first"):
        league_terms.read_points("1, 3")

    deck = await write(workshop.create, 11, "Mine", "Vanguard")
    await write(workshop.rewrite, 11, deck.id, "Ours", "Railgun")
    assert await write(workshop.find, 11, deck.id) == replace(deck, name="Ours", cards="Railgun")

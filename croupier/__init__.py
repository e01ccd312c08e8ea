"""What a game's author imports. `croupier.testing` checks the game; see docs/adding-a-game.md.

Each name is imported when it is first used, so that a game's rules load without discord.py.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cogs.drawing import art, lettering, palette, sprites
    from cogs.drawing.canvas import Canvas
    from cogs.game import Game
    from cogs.language.errors import WordedRefusal
    from cogs.language.text import Names, escape
    from cogs.language.translation import N_, PerLanguage, gettext, ngettext
    from cogs.language.vocabulary import Vocabulary
    from cogs.lesson import Lesson, LessonStep, Slip
    from cogs.messages.page import Button, Menu, Page, Sheet, control_id
    from cogs.presenter import Choice, Picture, Presenter, Prompt, Section, Story, Topic
    from cogs.table.base_cog import control
    from cogs.table.call import Call
    from cogs.table.game_cog import GameCog
    from engines.chance import Chance, QuickChance
    from engines.contract import Engine, Offer, Options, Parts, Setup
    from engines.errors import (
        AmbiguousMove,
        BrokenRule,
        IllegalMove,
        IllegalSetup,
        Refusal,
        UnreadableMove,
    )
    from engines.events import Event, PrivateEvent
    from engines.levels import Level
    from engines.result import Result, firsts, places_by
    from engines.search.tactics import Tactics, winning_chances
    from storage.models import Table

__version__ = "0.2.0"

__all__ = [
    "N_",
    "AmbiguousMove",
    "BrokenRule",
    "Button",
    "Call",
    "Canvas",
    "Chance",
    "Choice",
    "Engine",
    "Event",
    "Game",
    "GameCog",
    "IllegalMove",
    "IllegalSetup",
    "Lesson",
    "LessonStep",
    "Level",
    "Menu",
    "Names",
    "Offer",
    "Options",
    "Page",
    "Parts",
    "PerLanguage",
    "Picture",
    "Presenter",
    "PrivateEvent",
    "Prompt",
    "QuickChance",
    "Refusal",
    "Result",
    "Section",
    "Setup",
    "Sheet",
    "Slip",
    "Story",
    "Table",
    "Tactics",
    "Topic",
    "UnreadableMove",
    "Vocabulary",
    "WordedRefusal",
    "art",
    "control",
    "control_id",
    "escape",
    "firsts",
    "gettext",
    "lettering",
    "ngettext",
    "palette",
    "places_by",
    "sprites",
    "winning_chances",
]

_HOMES = {
    "engines.contract": "Engine Offer Options Parts Setup",
    "engines.chance": "Chance QuickChance",
    "engines.errors": "AmbiguousMove BrokenRule IllegalMove IllegalSetup Refusal UnreadableMove",
    "engines.events": "Event PrivateEvent",
    "engines.levels": "Level",
    "engines.result": "Result firsts places_by",
    "engines.search.tactics": "Tactics winning_chances",
    "storage.models": "Table",
    "cogs.game": "Game",
    "cogs.lesson": "Lesson LessonStep Slip",
    "cogs.presenter": "Choice Picture Presenter Prompt Section Story Topic",
    "cogs.language.text": "Names escape",
    "cogs.language.translation": "N_ PerLanguage gettext ngettext",
    "cogs.language.vocabulary": "Vocabulary",
    "cogs.language.errors": "WordedRefusal",
    "cogs.drawing": "art lettering palette sprites",
    "cogs.drawing.canvas": "Canvas",
    "cogs.messages.page": "Button Menu Page Sheet control_id",
    "cogs.table.base_cog": "control",
    "cogs.table.call": "Call",
    "cogs.table.game_cog": "GameCog",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                module = import_module(home)
                return getattr(module, name, None) or import_module(f"{home}.{name}")
        raise AttributeError(f"module 'croupier' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__

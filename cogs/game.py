"""A game, as one object: what an entry point in the group `croupier.games` names."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from cogs.lesson import MOST_STEPS, Lesson
from cogs.presenter import AnyPresenter, Presenter
from engines.contract import AnyEngine, Engine
from engines.registry import Rules
from engines.search.tactics import AnyTactics

# The seats that have a colour, and the places that a league scores.
MOST_SEATS = 6
# Discord's limit for a command's description, and for an option's.
LONGEST_LINE = 100
# And for the choices of an option.
MOST_CHOICES = 25

_NAME = re.compile(r"[a-z][a-z0-9_]{0,31}")
_PRESENTER_FACTS = (
    *("game", "title", "tagline", "length", "credit", "colour"),
    *("lesson", "topics", "example_move"),
)
_FOR_ORDERS = ("order_prompt", "describe_order")


@dataclass(frozen=True, slots=True)
class Game(Rules):
    """Making one checks it, and raises `ValueError` for whatever would upset the other games."""

    engine: AnyEngine
    presenter: type[AnyPresenter]
    # Without them, computers search by random playouts.
    tactics: AnyTactics | None = None
    # `package.module:Class`, a `GameCog` with more subcommands or buttons. It is named and not
    # imported, so that the command line and the computers' workers need not load discord.py.
    cog: str | None = None
    # Typer functions, each of which becomes a command of `croupier`.
    commands: Sequence[Callable[..., None]] = ()
    # Lists of games go by this, and then by name.
    order: int = 0
    # The folder of its own translations: `fr.po` and so on.
    catalogues: Path | None = None
    # The guided first game behind Teach me.
    lesson: Lesson | None = None

    def __post_init__(self) -> None:
        if fault := next(self._faults(), None):
            raise ValueError(fault)

    @property
    def name(self) -> str:
        return self.engine.name

    @property
    def has_orders(self) -> bool:
        return type(self.engine).order_scope is not Engine.order_scope

    def _faults(self) -> Iterator[str]:
        engine, presenter = self.engine, self.presenter
        if not isinstance(engine, Engine):
            yield "the engine must be an instance of an Engine, not the class"
        # Menus of games use `all` for every game.
        if not _NAME.fullmatch(self.name) or self.name == "all":
            yield f"{self.name!r} cannot be a game's name: use up to 32 small letters and digits"
        if not all(map(inspect.isfunction, self.commands)):
            yield "each of its commands must be a plain function"
        lacking = [fact for fact in _PRESENTER_FACTS if not hasattr(presenter, fact)]
        if self.has_orders:
            lacking += [m for m in _FOR_ORDERS if getattr(presenter, m) is getattr(Presenter, m)]
        if lacking := lacking or sorted(presenter.__abstractmethods__):
            yield f"the presenter lacks {', '.join(lacking)}"
        if presenter.game != self.name:
            yield f"the presenter is for {presenter.game!r}, and the engine for {self.name!r}"
        lines = {"title": presenter.title, "tagline": presenter.tagline}
        for option, field in engine.options_type.model_fields.items():
            if len(get_args(field.annotation)) > MOST_CHOICES:
                yield f"the option {option} can list at most {MOST_CHOICES} values"
            lines[f"option_help for {option}"] = presenter.option_help.get(option, "")
        for what, line in lines.items():
            if not 0 < len(line) <= LONGEST_LINE:
                yield f"the presenter's {what} must have 1 to {LONGEST_LINE} characters"
        if self.lesson and not 0 < len(self.lesson.steps) <= MOST_STEPS:
            yield f"a lesson has 1 to {MOST_STEPS} steps"
        if max(engine.player_counts(engine.options_type())) > MOST_SEATS:
            yield f"a table has at most {MOST_SEATS} seats"

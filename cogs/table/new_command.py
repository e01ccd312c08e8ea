"""Builds `/GAME new` from the game's options, so that no game repeats the table's own."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from inspect import Parameter, Signature
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import discord
from discord import app_commands
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from cogs.language.errors import WordedRefusal
from cogs.language.text import LONGEST_TABLE_NAME, escape, listed, tidy
from cogs.language.translation import _
from cogs.presenter import AnyPresenter
from cogs.table.words import PACES
from engines.contract import AnyEngine
from referee.records.game_record import first_problem

MOST_INVITED = 20
# Discord's limit for a command.
_MOST_OPTIONS = 25
_BAD_NUMBER = ("int_parsing", "greater_than_equal", "less_than_equal")
_TABLE_OPTIONS: dict[str, tuple[Any, str]] = {
    "name": (
        app_commands.Range[str, 1, 100],
        f"The table's name (up to {LONGEST_TABLE_NAME} letters)",
    ),
    "pace": (str, "How long a turn may take"),
    "thread": (bool, "Give the table a thread of its own"),
    "hints": (bool, "Let players ask the computer for a hint"),
    "invite": (app_commands.Range[str, 1, 600], "Only these people may join: @mention them"),
    "role": (discord.Role, "Only people with this role may join"),
    "start_at": (
        app_commands.Range[int, 2, 6],
        "Start by itself once this many are seated. In a DM, how many play",
    ),
    "sit": (bool, "Take a seat yourself. Turn it off to open a table for those you invite"),
}


def new_command(
    engine: AnyEngine,
    game: type[AnyPresenter],
    choices: Mapping[str, Sequence[str]],
    run: Callable[[discord.Interaction, dict[str, Any], dict[str, Any]], Awaitable[None]],
) -> app_commands.Command[Any, ..., None]:
    """`run` gets the game's options and the table's, each without those that were left out."""
    fields = engine.options_type.model_fields
    options = {name: (_type_of(field), game.option_help[name]) for name, field in fields.items()}
    if shared := options.keys() & _TABLE_OPTIONS.keys():
        raise ValueError(f"every table already has an option called {min(shared)!r}")
    options |= _TABLE_OPTIONS
    if len(options) > _MOST_OPTIONS:
        raise ValueError(f"a game can have {_MOST_OPTIONS - len(_TABLE_OPTIONS)} options")

    async def new(interaction: discord.Interaction, **given: Any) -> None:
        chosen = {name: value for name, value in given.items() if value is not None}
        games = {name: chosen.pop(name) for name in fields if name in chosen}
        await run(interaction, games, chosen)

    kind = Parameter.POSITIONAL_OR_KEYWORD
    new.__dict__["__signature__"] = Signature(
        [
            Parameter("interaction", kind, annotation=discord.Interaction),
            *(Parameter(n, kind, default=None, annotation=t) for n, (t, _) in options.items()),
        ]
    )
    offered = {name: [(value, value) for value in values] for name, values in choices.items()}
    offered["pace"] = [(label, pace.value) for pace, label in PACES.items()]
    app_commands.describe(**{name: line for name, (_, line) in options.items()})(new)
    app_commands.choices(
        **{
            name: [app_commands.Choice(name=label, value=value) for label, value in pairs]
            for name, pairs in offered.items()
        }
    )(new)
    return app_commands.Command(
        name="new", description=f"Open a table of {game.title}", callback=new
    )


def help_for(table_option: str) -> str:
    return _(_TABLE_OPTIONS[table_option][1])


def bad_options(error: ValidationError, engine: AnyEngine) -> WordedRefusal:
    problem = error.errors()[0]
    if problem["type"] == "value_error":
        # A game marks the sentences that its options raise.
        sentence = str(problem["ctx"]["error"])
        return WordedRefusal(escape(tidy(_(sentence), 400)).removesuffix(".") + ".")
    name = str(problem["loc"][0]) if problem["loc"] else ""
    field = engine.options_type.model_fields.get(name)
    kind = field and kind_of(field)
    if field is None or not (problem["type"] in _BAD_NUMBER or kind is bool or get_args(kind)):
        return WordedRefusal(f"{escape(tidy(first_problem(error), 400))}.")
    low, high = bounds_of(field)
    if problem["type"] not in _BAD_NUMBER:
        values = listed((f"`{each}`" for each in get_args(kind) or ("yes", "no")), "or")
        text = _("`{option}` takes {values}.").format(option=name, values=values)
    elif low is not None and high is not None:
        text = _("`{option}` takes a whole number from {low} to {high}.").format(
            option=name, low=low, high=high
        )
    elif low is not None:
        text = _("`{option}` takes a whole number, {low} or more.").format(option=name, low=low)
    elif high is not None:
        text = _("`{option}` takes a whole number, {high} or less.").format(option=name, high=high)
    else:
        text = _("`{option}` takes a whole number.").format(option=name)
    return WordedRefusal(text)


def kind_of(field: FieldInfo) -> Any:
    """An option's type, once it is given."""
    kind: Any = field.annotation
    if get_origin(kind) in (Union, UnionType):
        (kind,) = (each for each in get_args(kind) if each is not NoneType)
    return kind


def bounds_of(field: FieldInfo) -> tuple[Any, Any]:
    """The least and the most that a number may be, or None for no limit."""
    low, high = (
        next((getattr(rule, bound) for rule in field.metadata if hasattr(rule, bound)), None)
        for bound in ("ge", "le")
    )
    return low, high


def _type_of(field: FieldInfo) -> Any:
    kind = kind_of(field)
    if get_origin(kind) is Literal or kind is bool:
        return kind
    if kind is str:
        return app_commands.Range[str, 1, 100]
    low, high = bounds_of(field)
    return int if low is None and high is None else app_commands.Range[int, low, high]

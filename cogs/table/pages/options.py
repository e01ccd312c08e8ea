"""A lobby's options, as its owner changes them. A game's own are read from its engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import NoneType
from typing import Any, Literal, get_args, get_origin

import discord
from pydantic.fields import FieldInfo

from cogs.language.commands import NAME, translated
from cogs.language.stored_names import name_of
from cogs.language.text import clip
from cogs.language.translation import _, current_language, pgettext
from cogs.messages.page import Button, Menu, Page, Picker, Row, control_id
from cogs.presenter import Choice
from cogs.table import words
from cogs.table.new_command import MOST_INVITED, bounds_of, help_for, kind_of
from cogs.table.pages.lobby import back_to_lobby, terms_of
from referee.tables.lobby_terms import sizes_ahead
from referee.tables.visibility import Look
from storage.models import Pace, Table

_MENU_ROOM = 25
_LONGEST_TYPED = 100


@dataclass(frozen=True, slots=True)
class Option:
    # As `new` calls it.
    name: str
    help: str
    value: Any
    # Empty for one that is typed, or picked from the server's people or roles.
    values: Sequence[Any] = ()


def options_at(look: Look, listed: Mapping[str, Sequence[str]]) -> dict[str, Option]:
    """`listed` has the values of a game's options of type `str`."""
    table, terms, helps = look.table, look.table.terms, words.presenter_at(look).option_help
    chosen, yes_no = look.options.model_dump(mode="json"), (True, False)
    games = [
        Option(name, _(helps[name]), chosen[name], _values(field, listed.get(name)))
        for name, field in type(look.options).model_fields.items()
    ]
    shared: dict[str, tuple[Any, Sequence[Any]]] = {
        "hints": (terms.hints, yes_no),
        "name": (name_of(table), ()),
    }
    if not table.private:
        sizes = sizes_ahead(table, look.engine.player_counts(look.options))
        games.insert(0, Option("pace", help_for("pace"), terms.pace, list(Pace)))
        shared |= {
            "invite": (len(terms.invited) or None, ()),
            "role": (terms.role_id and True, ()),
            "start_at": (terms.start_at, [None, *sizes]),
            "sit": (table.seat_of(table.owner_id or 0) is not None, yes_no),
        }
        if table.parent_id is None:
            shared["thread"] = False, yes_no
    every = [*games, *(Option(name, help_for(name), *rest) for name, rest in shared.items())]
    return {option.name: option for option in every}


def _values(field: FieldInfo, listed: Sequence[str] | None) -> list[Any]:
    kind, (low, high) = kind_of(field), bounds_of(field)
    values: list[Any] = list(listed or ())
    if get_origin(kind) is Literal:
        values = list(get_args(kind))
    elif kind is bool:
        values = [True, False]
    elif kind is int and None not in (low, high) and high - low < _MENU_ROOM:
        values = list(range(low, high + 1))
    if (values or listed is not None) and NoneType in get_args(field.annotation):
        values.insert(0, None)
    return values if len(values) <= _MENU_ROOM else []


def shown(value: Any) -> str:
    if isinstance(value, Pace):
        return words.pace_name(value)
    if isinstance(value, bool):
        return pgettext("an option", "yes") if value else pgettext("an option", "no")
    return pgettext("an option", "not set") if value is None else str(value)


def _title(option: Option) -> str:
    """As the `new` command shows it to this reader."""
    name = translated(current_language(), NAME, option.name) or option.name
    return name.replace("_", " ").capitalize()


def _value(option: Option, value: Any) -> str:
    """One that is chosen from a list is a word of the command's, and one that is typed is not."""
    return _(value) if option.values and type(value) is str else shown(value)


def _line(option: Option) -> str:
    return _("{name}: {value}").format(name=_title(option), value=_value(option, option.value))


def options_page(look: Look, options: Mapping[str, Option]) -> Page:
    table = look.table
    choices = [Choice(name, _line(option), option.help) for name, option in options.items()]
    menu = Menu(_("Change an option…"), control_id("option", table.id), choices)
    text = f"**{words.heading(table)}**\n{terms_of(table, words.presenter_at(look))}"
    return Page(text, rows=[menu, back_to_lobby(table)])


def value_page(table: Table, option: Option) -> Page:
    target, title, terms = control_id("choose", table.id, option.name), _title(option), table.terms
    row: Row
    if option.name == "invite":
        guests = [guest for guest in terms.invited if guest][:MOST_INVITED]
        row = Picker(_("Only these people…"), target, "user", guests, 0, MOST_INVITED)
    elif option.name == "role":
        row = Picker(_("Only this role…"), target, "role", [*filter(None, [terms.role_id])], 0)
    else:
        choices = [Choice(str(value), _value(option, value)) for value in option.values]
        row = Menu(_line(option), target, choices)
    back = Button(_("Back"), control_id("options", table.id, "back"), emoji="⬅️")
    return Page(f"**{title}**\n{option.help}", rows=[row, [back]])


def value_form(table: Table, option: Option) -> discord.ui.Modal:
    title = clip(_title(option), 45)
    form = discord.ui.Modal(title=title, custom_id=control_id("choose", table.id, option.name))
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="value",
        default=None if option.value is None else clip(str(option.value), _LONGEST_TYPED),
        required=False,
        max_length=_LONGEST_TYPED,
    )
    return form.add_item(discord.ui.Label(text=title, description=option.help, component=box))

"""The names that the bot makes up. Each is stored in one fixed form, and shown translated."""

import re

from cogs.language.text import LONGEST_TABLE_NAME, clip
from cogs.language.translation import _, pgettext
from referee.admin.privacy import ANONYMOUS
from referee.tables.lobby import Opening
from storage.models import Table


def nobodys_name(stored: str) -> str:
    """For a seat that no person holds. A person who is called "Computer 2" keeps that name."""
    if stored == ANONYMOUS:
        return _("Former player")
    if found := re.fullmatch(r"Computer ([0-9]+)", stored):
        return _("Computer {number}").format(number=found[1])
    return stored


def of_owner(owner: str) -> str:
    return f"{owner}'s table"


def of_round(league: str, number: int) -> str:
    ending = f", round {number}"
    return clip(league, LONGEST_TABLE_NAME - len(ending)) + ending


def name_of(table: Table | Opening) -> str:
    return table.name if table.name_typed else table_name(table.name)


def table_name(stored: str) -> str:
    """For a table whose owner did not type its name."""
    if found := re.fullmatch(r"(.+)'s table( [0-9]+|)( \([0-9]+\)|)", stored):
        return _("{owner}'s table").format(owner=found[1]) + found[2] + found[3]
    if found := re.fullmatch(r"(.+), round ([0-9]+)( \([0-9]+\)|)", stored):
        return _("{league}, round {number}").format(league=found[1], number=found[2]) + found[3]
    if found := re.fullmatch(r"Table ([0-9]+)", stored):
        return pgettext("a table with no name", "Table {number}").format(number=found[1])
    return stored

"""Choosing a language, for oneself or for a server."""

from cogs.language.translation import language_for, languages
from cogs.messages.page import Menu
from cogs.presenter import Choice
from referee.refusals import RefereeRefusal, Why

_UNCHOSEN, _ENGLISH = "auto", "en"
_MENU_ROOM = 25


def language_menu(target: str, chosen: str, otherwise: str) -> Menu:
    """Each is under its own name, for someone who cannot read the rest of the page."""
    choices = [Choice(_UNCHOSEN, otherwise, emoji="🌐")]
    choices += [Choice(each.code or _ENGLISH, each.name, emoji="🌐") for each in languages()]
    shown = (language_for(chosen).code or _ENGLISH) if chosen else _UNCHOSEN
    return Menu(otherwise, target, choices[:_MENU_ROOM], [shown])


def language_picked(values: list[str]) -> str:
    """Empty for no choice."""
    if values == [_UNCHOSEN]:
        return ""
    if values in ([each.code or _ENGLISH] for each in languages()):
        return values[0]
    raise RefereeRefusal(Why.NOT_OFFERED)

"""The slash commands in each language. Their words need no marks: the template lists them all."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from cogs.language.text import clip
from cogs.language.translation import Language, language_for

# The context of a command's or an option's name, which is not a sentence.
NAME = "command or option"
_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
_FIT_NAME = re.compile(r"[-\w]{1,32}")
_LONGEST_LINE = 100


def words_in(commands: Iterable[Mapping[str, Any]]) -> Iterator[tuple[str | None, str]]:
    """The context and the English of all that Discord shows of these payloads."""
    for command in commands:
        yield NAME, command["name"]
        yield None, command["description"]
        yield from ((None, choice["name"]) for choice in command.get("choices", ()))
        yield from words_in(command.get("options", ()))


def translated(language: Language, context: str | None, english: str) -> str | None:
    """None leaves the English. One unfit word would have Discord refuse every command."""
    if context:
        name = language.catalogue.pgettext(context, english)
        fit = name != english and name == name.lower() and _FIT_NAME.fullmatch(name)
        return name if fit else None
    line = language.catalogue.gettext(english)
    return None if line == english else clip(line, _LONGEST_LINE)


class CommandTranslator(app_commands.Translator):
    def __init__(self) -> None:
        every = {locale: language_for(locale.value) for locale in discord.Locale}
        self._languages = {locale: each for locale, each in every.items() if each.code}

    def translations(self, commands: Iterable[Mapping[str, Any]]) -> dict[str, list[str | None]]:
        """By Discord's locale, to tell when a sync is due."""
        words = [*words_in(commands)]
        return {
            locale.value: [translated(language, *word) for word in words]
            for locale, language in self._languages.items()
        }

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if language := self._languages.get(locale):
            return translated(language, NAME if context.location in _NAMES else None, str(string))
        return None

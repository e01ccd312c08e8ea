"""What the demo adds to SimCord's page: a welcome, places to go, and people to be."""

import re
import secrets
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TypeAlias

import discord
from babel import negotiate_locale

from demo.people import Person
from demo.places import Place
from demo.simulator import Actor, Json, Page
from demo.typed import read_command
from demo.world import World

# With the first person, enough for the largest table.
_FRIENDS = ("Bob", "Cy", "Dee", "Eve", "Flo")
# What page.js says, for the translators' template.
WORDS = (
    "Welcome to Croupier",
    "This is the real bot on a pretend Discord. Press a game to open a table: you need not know "
    "the rules.",
    "Croupier demo", "Places", "You are", "Your DMs", "+ New game", "+ Add a person",
    "Your turns come here once a game has started.",
    "Add computers or people, then press Start.",
    "Play from Your DMs, or press My hand.",
    "Press Rematch, or New game.",
)  # fmt: skip
# Given a language's code and some English.
Translate: TypeAlias = Callable[[str, str], str]


def untranslated(locale: str, english: str) -> str:
    return english


class Client:
    """Two addresses, which open at the first person's channel and DMs. A tab can go anywhere."""

    def __init__(self, world: World, first: Person, translate: Translate = untranslated) -> None:
        self._world, self._translate, self._locale = world, translate, "en-US"
        self._people = {first.id: first}
        self.pages: list[Page] = []

    async def open(self, stack: AsyncExitStack) -> None:
        first = next(iter(self._people.values()))
        here = Path(__file__).parent
        # The key in a page's address admits its visitor.
        key = secrets.token_urlsafe()
        for place in (self._world.channel, first.dms):
            page = self._world.platform.simulator.page(_actor(first, place), place.id)
            page.capability, page.client = key, self
            page.additions["/app.js"] = (here / "page.js").read_text(encoding="utf-8")
            page.additions["/preview.css"] = (here / "page.css").read_text(encoding="utf-8")
            await stack.enter_async_context(page)
            self.pages.append(page)

    def speak(self, accept_language: str) -> None:
        """Everyone's Discord takes the browser's first language."""
        first = accept_language.partition(",")[0].partition(";")[0].strip()
        known = [each.value for each in discord.Locale]
        self._locale = negotiate_locale([first], known, sep="-") or "en-US"
        for person in self._people.values():
            person.reads(self._locale)

    def _say(self, english: str) -> str:
        return self._translate(self._locale, english)

    def describe(self, person_id: int, channel_id: int, commands: list[Json]) -> Json:
        person, names = self._people[person_id], self._local_names()
        return {
            "person": str(person_id),
            "place": str(channel_id),
            "places": [
                {
                    "id": str(place.id),
                    "name": self._say("Your DMs") if place is person.dms else place.name,
                    "newest": _newest(place, person),
                }
                for place in self._places(person)
            ],
            "people": [
                {
                    "id": str(each.id),
                    "name": each.name,
                    "dms": str(each.dms.id),
                    "newest": _newest(each.dms, each),
                }
                for each in self._people.values()
            ],
            "hasRoom": len(self._people) <= len(_FRIENDS),
            "games": self._games(),
            "words": {english: self._say(english) for english in WORDS},
            "needsOptions": {
                invocation: any(option["required"] for option in each["options"])
                for each in commands
                for invocation in (each["invocation"], _renamed(each["invocation"], names))
            },
        }

    def go(self, person_id: int, channel_id: int, wish: Json) -> tuple[Actor, int]:
        """Whoever is switched to stays in the same place, or is shown their own DMs."""
        was = self._people[person_id]
        wanted = {str(each.id): each for each in self._people.values()}
        person = wanted.get(str(wish.get("person")), was)
        if wish.get("person") == "new" and len(self._people) <= len(_FRIENDS):
            person = self._world.person(_FRIENDS[len(self._people) - 1])
            self._people[person.id] = person
            person.reads(self._locale)
            if channel_id == was.dms.id:
                channel_id = self._world.channel.id
        places = {str(place.id): place for place in self._places(person)}
        place = places.get(str(wish.get("place", channel_id)), person.dms)
        return _actor(person, place), place.id

    def read(self, text: str, commands: list[Json]) -> tuple[Json, Json]:
        users = {person.name: person.id for person in self._people.values()}
        channels = {place.name: place.id for place in (self._world.channel, *self._threads())}
        english = _renamed(text, {local: name for name, local in self._local_names().items()})
        return read_command(english, commands, {"user": users, "channel": channels})

    def _local_names(self) -> dict[str, str]:
        """Of the commands and their options, as the bot's messages give them."""
        names, left = {}, [*self._world.backend.commands.get(None, {}).values()]
        for each in left:
            left += each.get("options") or ()
            if local := (each.get("name_localizations") or {}).get(self._locale):
                names[each["name"]] = local
        return names

    def _places(self, person: Person) -> list[Place]:
        return [self._world.channel, person.dms, *self._threads()]

    def _threads(self) -> list[Place]:
        ids = self._world.backend.guilds[self._world.server.id].thread_ids
        return [Place(self._world.platform, id) for id in ids]

    def _games(self) -> list[Json]:
        return [
            {"name": command["name"], "tagline": self._say(command["description"])}
            for command in self._world.backend.commands.get(None, {}).values()
            if {"new", "play"} <= {option["name"] for option in command.get("options") or ()}
        ]


def _renamed(typed: str, names: dict[str, str]) -> str:
    """A command's first two words, and the names of its options."""

    def rename(words: re.Match[str]) -> str:
        return " ".join(names.get(word, word) for word in words[0].split(" "))

    return re.sub(r"(?:^|(?<=^/))\w+( \w+\b(?!:))?|\w+(?=:)", rename, typed)


def _actor(person: Person, place: Place) -> Actor:
    return person.member.user if place.guild_id is None else person.member


def _newest(place: Place, reader: Person) -> str | None:
    return next((str(message.id) for message in place.newest_first(reader.id)), None)

"""A server with its channels and people, and a bot that runs in this process."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine
from datetime import datetime, timedelta
from typing import Any, Self, TypeVar

import discord
from simcord.backend.models import Interaction

from demo.people import Person, Reply
from demo.places import Place
from demo.platform import Platform, Request
from demo.tables import Table

T = TypeVar("T")

# An action is over when the bot is idle and its timers that are due this soon have run.
SOON_SECONDS = 2.0


class World(ABC):
    """What people can do, wherever the bot runs."""

    def __init__(self) -> None:
        self.platform = Platform()
        self.backend = self.platform.backend
        self.rate_limited_requests = 0
        self.platform.watchers.append(self._count)
        self.new_server("Game Night")
        self._people: dict[str, Person] = {}
        self._tables_opened = 0

    @abstractmethod
    async def act(self, deed: str, interact: Callable[[], Awaitable[Interaction]]) -> Reply:
        """Carry out what a person does, and wait for the bot's reply."""

    @property
    def now(self) -> datetime:
        return self.platform.now

    def new_server(self, name: str) -> None:
        """Make another server the one that `channel`, `new_channel` and new people belong to."""
        self.server = self.platform.simulator.create_guild(name)
        # The bot may do only what everyone may.
        for role in self.backend.guilds[self.server.id].roles.values():
            if role.managed:
                self.backend.edit_role(self.server.id, role.id, {"permissions": 0})
        self.channel = self.new_channel("games")

    def new_channel(self, name: str = "more-games") -> Place:
        return Place(self.platform, self.server.create_text_channel(name).id)

    def person(self, name: str, *, moderator: bool = False) -> Person:
        """The member of the server with this name, who joins it if need be."""
        if name not in self._people:
            manager = discord.Permissions(manage_guild=True)
            roles = [self.server.create_role("Mods", permissions=manager)] if moderator else []
            user = self.platform.simulator.create_user(name, global_name=name)
            self._people[name] = Person(self, self.server.add_member(user, roles=roles), name)
        return self._people[name]

    def people(self, *names: str) -> list[Person]:
        return [self.person(name) for name in names]

    async def open(
        self,
        game: str,
        owner: Person,
        /,
        *others: Person,
        computers: int = 0,
        where: Place | None = None,
        **options: object,
    ) -> Table:
        """A lobby with these people and computers in it."""
        table = await Table.open(self, game, owner, where or self.channel, options)
        self._tables_opened += 1
        table.random.seed(self._tables_opened)
        await table.join(*others)
        await table.add_computers(computers)
        return table

    async def start(self, game: str, owner: Person, /, *others: Person, **options: Any) -> Table:
        """Like `open`, and then the owner presses Start."""
        table = await self.open(game, owner, *others, **options)
        reply = await table.start()
        if not await self.until(lambda: table.started):
            raise LookupError(f"The game did not start: {reply}")
        return table

    async def until(self, holds: Callable[[], object], seconds: float = 0) -> bool:
        """Whether something comes true with no more prompting."""
        return bool(holds())

    def _count(self, request: Request) -> None:
        self.rate_limited_requests += request.rate_limited


class LocalWorld(World):
    """`async with LocalWorld(make_bot) as world`. One at a time can run in an event loop."""

    def __init__(self, make_bot: Callable[[], discord.Client]) -> None:
        super().__init__()
        self.make_bot = make_bot
        # Simulated seconds that a person takes over each press or command.
        self.pace = 1.0
        self._simulator = self.platform.simulator

    async def __aenter__(self) -> Self:
        await self.launch()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()

    @property
    def bot(self) -> Any:
        return self._simulator.bot

    async def launch(self) -> None:
        await self._simulator.launch(self.make_bot())
        await self.settle()

    async def stop(self) -> None:
        await self._simulator.halt()

    async def restart(self, **away: float) -> None:
        """Close the bot and start a new one, after so long: `restart(hours=3)`."""
        await self.stop()
        await self.advance(**away)
        await self.launch()

    async def advance(self, seconds: float = 0, **more: float) -> None:
        """Let time pass: `advance(90)`, `advance(days=1, hours=2)`."""
        await self._simulator.settle()
        await self._simulator.advance_time(timedelta(seconds=seconds, **more).total_seconds())
        self.platform.archive_idle_threads()
        await self._simulator.settle()

    async def settle(self) -> None:
        await self._simulator.settle()
        await self._simulator.run_timers(SOON_SECONDS)

    async def call(self, work: Coroutine[Any, Any, T]) -> T:
        """Await one of the bot's own coroutines, and all that it sets off."""
        result = await self._simulator.call(work)
        await self.settle()
        return result

    async def race(self, *actions: Awaitable[Reply]) -> list[Reply]:
        """Send every interaction before the bot has begun on any of them."""
        pace, self.pace = self.pace, 0
        try:
            await self.advance(pace)
            return await asyncio.gather(*actions)
        finally:
            self.pace = pace

    async def act(self, deed: str, interact: Callable[[], Awaitable[Interaction]]) -> Reply:
        await self._simulator.advance_time(self.pace)
        record = await interact()
        await self._simulator.run_timers(SOON_SECONDS)
        return Reply(self.platform, record)

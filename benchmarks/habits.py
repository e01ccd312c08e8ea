"""The people of `benchmarks.stalls`: how often they look in, and how they let a table down."""

import random
from collections.abc import Sequence

from demo.messages import Message
from demo.people import Person
from demo.tables import Table

DAY = 24
WAKING_HOURS = range(8, 23)


class Player:
    """Looks in two to four times a day, moves, nudges, and votes to go on."""

    def __init__(self, person: Person, chance: random.Random, *, owner: bool) -> None:
        self.person, self.chance = person, chance
        self.hours = chance.sample(WAKING_HOURS, chance.randint(2, 4))
        # The hour from which they travel, vanish or stall, if they are of that kind.
        self.turns_at = chance.randrange(2 * DAY, 8 * DAY)
        self._joins_at = None if owner else chance.randrange(DAY)
        self._forgets_lobby = chance.random() < 0.5
        self._started = False
        self._read = 0

    async def settle_in(self) -> None:
        quiet = {"quiet_hours": "23-8"} if self.chance.random() < 0.5 else {}
        settings = await self.person.command("settings", None, **quiet)
        await self.person.press("Use text, not pictures", on=settings)

    def wants_to_go_on(self, hour: int) -> bool:
        return True

    async def live(self, hour: int, table: Table) -> None:
        if self._joins_at == hour and not table.started:
            await table.join(self.person)
        if hour % DAY not in self.hours or self.person not in table.people:
            return
        self._started = self._started or table.started
        if self._started:
            await self.look_in(hour, table)
        elif not self._forgets_lobby and (unread := self.unread()):
            await self.press_any(unread[-1], "Start")

    async def look_in(self, hour: int, table: Table) -> None:
        for message in self.unread():
            await self.press_any(message, "Stand-in for", "Decline", "Take my seat back")
        moved = False
        while await table.move(self.person):
            moved = True
        if not moved and self.chance.random() < 0.05:
            await self.press_any(await self.more(table), "Nudge")

    async def more(self, table: Table) -> Message:
        """The menu, or the last post if the game has just ended."""
        for message in table.place.newest_first():
            if "More" in message.labels:
                return (await self.person.press("More", on=message)).message
        return table.place.last

    def unread(self) -> list[Message]:
        found = []
        for message in self.person.dms.newest_first():
            if message.id <= self._read:
                break
            found.append(message)
        self._read = found[0].id if found else self._read
        return found[::-1]

    async def press_any(self, message: Message, *labels: str) -> bool:
        for label in labels:
            if any(each.startswith(label) for each in message.labels):
                await self.person.press(f"{label}…", on=message)
                return True
        return False


class Traveller(Player):
    """Goes away once, for 2 to 14 days. Half of them let a stand-in play."""

    back_at: int | None = None

    def wants_to_go_on(self, hour: int) -> bool:
        return self.back_at is None or hour >= self.back_at

    async def look_in(self, hour: int, table: Table) -> None:
        if self.back_at is None and hour >= self.turns_at:
            days = self.chance.randint(2, 14)
            self.back_at = hour + days * DAY
            away = await self.person.command("away", until=f"{days} days")
            if self.chance.random() < 0.5:
                await self.press_any(away.message, "Let a stand-in play")
        if self.wants_to_go_on(hour):
            await super().look_in(hour, table)


class Vanisher(Player):
    """Stops looking, and says nothing."""

    def wants_to_go_on(self, hour: int) -> bool:
        return hour < self.turns_at

    async def look_in(self, hour: int, table: Table) -> None:
        if self.wants_to_go_on(hour):
            await super().look_in(hour, table)


class Staller(Vanisher):
    """For three weeks, holds the table up in one of three ways. Then resigns, or vanishes."""

    trick = ""
    _away_at: int | None = None
    _gave_up = False

    async def look_in(self, hour: int, table: Table) -> None:
        if self.wants_to_go_on(hour):
            await super().look_in(hour, table)
        elif hour < self.turns_at + 21 * DAY:
            self.trick = self.trick or self.chance.choice(["away", "just in time", "clock"])
            await self._stall(hour, table)
        elif not self._gave_up:
            self._gave_up = True
            resigns = self.chance.random() < 0.5
            if resigns and await self.press_any(await self.more(table), "Resign"):
                await self.person.press("Yes, resign")

    async def _stall(self, hour: int, table: Table) -> None:
        came_back = False
        for message in self.unread():
            came_back |= await self.press_any(message, "I'm back", "Take my seat back")
        if self.trick == "clock":
            if self.chance.random() < 0.1:
                more = await self.more(table)
                if "Pause the game" in more and "no clock" in more:
                    await self.person.pick(self.chance.choice(["pause", "none"]), on=more)
        elif self._away_at is None or came_back or hour >= self._away_at + 5 * DAY:
            self._away_at = hour
            for days in ("21 days", "14 days", "7 days", "3 days"):
                if "You are away" in await self.person.command("away", until=days):
                    break
        elif self.trick == "just in time" and hour >= self._away_at + 2.5 * DAY:
            await self.person.command("away", until="back")


KINDS = {Player: 70, Traveller: 12, Vanisher: 8, Staller: 10}


def cast(people: Sequence[Person], chance: random.Random) -> list[Player]:
    kinds = chance.choices(list(KINDS), list(KINDS.values()), k=len(people))
    return [
        kind(person, random.Random(chance.random()), owner=person is people[0])
        for kind, person in zip(kinds, people, strict=True)
    ]

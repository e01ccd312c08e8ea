"""Each game over weeks, with the four kinds of player who hold a game by post up."""

from collections import Counter
from datetime import UTC, datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest
from discord.utils import snowflake_time

from storage import tables

START = datetime(2026, 3, 20, 12, tzinfo=UTC)
CLOCKS_GO_FORWARD = datetime(2026, 3, 29, 1, tzinfo=UTC)
QUIET = {"Sleeper": ("Europe/Berlin", 23, 8), "Closed": ("Europe/London", 1, 7)}
# Hours between one look at a phone and the next, and the game's options.
GAMES = {
    "libtis": (5, {}),
    "limbo": (7, {}),
    "libertas": (7, {}),
    "libertalia": (2, {}),
    "arena": (14, {"rounds": 6}),
}


def asleep(person, moment):
    if person.name not in QUIET:
        return False
    zone, begins, ends = QUIET[person.name]
    return (moment.astimezone(ZoneInfo(zone)).hour - begins) % 24 < (ends - begins) % 24


class Diary:
    """Every wait on a person, and everything that made their phone sound."""

    def __init__(self, world, table):
        self.world, self.table = world, table
        # By person and the time that it began: whether their own press began it.
        self.waits = {}
        self.notices, self.reminders = Counter(), Counter()
        self.awaited = []
        self._seen = set()

    async def catch_up(self, presser=None):
        read = self.world.bot.referee.database.read
        stored = await self.world.call(read(tables.get, int(self.table.id)))
        self.awaited = []
        for person in self.table.people:
            if stored.awaits(person.id):
                since = stored.seats[stored.seat_of(person.id)].waiting_since
                self.waits.setdefault((person, since), person is presser)
                self.awaited.append((person, since))
            mentions = (m for m in self.table.place.messages if person.id in m.pings)
            for message in [*person.dms.messages, *mentions]:
                if message.id not in self._seen:
                    self._seen.add(message.id)
                    self._heard(person, message)

    def _heard(self, person, message):
        moment = snowflake_time(message.id)
        assert not asleep(person, moment), message
        turn = "it is your turn" in message.content or "⏳" in message.text
        if message.silent or not (turn or "⏰" in message.content):
            return
        began = max(t for who, t in self.waits if who is person and t <= moment.timestamp() + 0.01)
        (self.notices if turn else self.reminders)[person, began] += 1


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_by_post_ends_with_one_notice_a_wait(world, game):
    await world.restart(seconds=(START - world.now).total_seconds())
    people = world.people("Sleeper", "Traveller", "Vanisher", "Closed")
    _, traveller, vanisher, closed = people
    closed.close_dms()
    for name, (zone, begins, ends) in QUIET.items():
        hours = f"{begins:02}:00-{ends:02}:00"
        await world.person(name).command("settings", time_zone=zone, quiet_hours=hours)
    gap, options = GAMES[game]
    table = await world.start(game, *people, **options)
    diary, random = Diary(world, table), Random(game)
    await diary.catch_up()
    went_away = False

    def at_hand(person, since):
        day = (world.now - START).days
        gone = (person is vanisher and day >= 1) or (person is traveller and 4 <= day < 11)
        told = diary.notices[person, since] or diary.waits[person, since]
        return told and not gone and not asleep(person, world.now)

    while not table.over:
        assert (world.now - START).days < 90, table.board
        await world.advance(hours=gap)
        await diary.catch_up()
        if not went_away and (world.now - START).days >= 4:
            went_away = "You are away" in await traveller.command("away", until="a week")
        if random.random() < 0.05:
            await world.restart(minutes=random.choice([1, 30, 600]))
            await diary.catch_up()
        wait = next((wait for wait in diary.awaited if at_hand(*wait)), None)
        while wait in diary.awaited:
            assert await table.move(wait[0])
            await diary.catch_up(presser=wait[0])
    assert world.now > CLOCKS_GO_FORWARD and (world.now - START).days >= 14
    await world.advance(hours=12)
    await diary.catch_up()

    for wait, own_press in diary.waits.items():
        # After a press, a computer's reply may be what begins the next wait.
        assert diary.notices[wait] == 1 or (own_press and diary.notices[wait] == 0), wait
        assert diary.reminders[wait] <= 1
    assert [person for person, _ in diary.reminders].count(vanisher) == 2
    log = [(await closed.press("Log", on=table.board)).message]
    while not next(c for c in log[-1].controls if c.label == "Earlier").disabled:
        log.append((await closed.press("Earlier", on=log[-1])).message)
    missed = [line for page in log for line in page.text.splitlines() if "ran out of time" in line]
    assert [line.split()[0] for line in missed] == ["Vanisher", "Vanisher"]

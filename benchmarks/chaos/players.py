"""People who play only when they are asked to, so that a turn left unannounced stalls its table."""

from random import Random

from benchmarks.chaos.ledger import Ledger, Told
from demo.messages import Message
from demo.people import Person
from demo.places import Place
from demo.tables import Table
from demo.world import World

DOUBLE_TAPS = 0.1


class Player:
    def __init__(self, world: World, ledger: Ledger, table: Table, person: Person) -> None:
        self._world, self._table, self.person = world, table, person
        self.inbox = ledger.inboxes[int(table.id), person.id]
        self._random = Random(table.random.random())

    @property
    def prompted(self) -> bool:
        return any(map(self._can_press, filter(None, (self.inbox.asked, self.inbox.pinged))))

    async def step(self) -> bool:
        """Press one thing, and say whether there was anything to press."""
        inbox = self.inbox
        if (asked := inbox.asked) and self._can_press(asked):
            before = self._table.random.getstate()
            await self._table.step(self.person, asked)
            again = inbox.presses[-1].told is Told.STORED and self._random.random() < DOUBLE_TAPS
            if again and self._can_press(asked):
                self._table.random.setstate(before)
                await self._table.step(self.person, asked)
            return True
        if (pinged := inbox.pinged) and self._can_press(pinged):
            reply = await self.person.press("My hand", on=pinged)
            if inbox.pinged is pinged and any(message.embeds for message in reply.messages):
                inbox.pinged = None
            return True
        return False

    def _can_press(self, message: Message) -> bool:
        platform = self._world.platform
        if message.now is None or self._table.place.guild_id in platform.shut_out_of:
            return False
        return not Place(platform, message.channel_id).locked


def players_at(world: World, ledger: Ledger, table: Table) -> list[Player]:
    return [Player(world, ledger, table, person) for person in table.people]

"""What the tests of competitions that run themselves share."""

from demo.places import Place
from storage import leagues, players, tables
from tests.cogs.club.playing import rush

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max"]


class Cup:
    """A competition called Cup, and its people."""

    def __init__(self, world, count):
        self.world, self.mo = world, world.person("Mo", moderator=True)
        self.people = dict(zip(NAMES, world.people(*NAMES[:count]), strict=False))

    @classmethod
    async def announced(cls, world, count, command="league knockout", **options):
        cup = cls(world, count)
        usual = "libertalia" if options.get("size") == 2 else "libtis"
        game = {"game" if "knockout" in command else "games": options.pop("game", usual)}
        await cup.mo.command(command, name="Cup", starts="1 hour", **game, **options)
        post = cup.post
        for person in cup.people.values():
            await person.press("Sign up", on=post)
        return cup

    @classmethod
    async def begun(cls, world, count, command="league knockout", **options):
        cup = await cls.announced(world, count, command, **options)
        await world.advance(hours=1)
        return cup

    @property
    def post(self):
        return next(each for each in self.world.channel.newest_first() if "🏆 Cup" in each)

    async def read(self, query, *arguments):
        return await self.world.call(self.world.bot.referee.database.read(query, *arguments))

    async def seeds(self):
        (league,) = await self.read(leagues.of_server, self.world.server.id)
        return [(await self.read(players.get, each)).name for each in league.programme.seeds]

    async def open_tables(self):
        fixtures = await self.read(leagues.fixtures, 1)
        found = [await self.read(tables.get, each.table_id) for each in fixtures if each.table_id]
        return [table for table in found if table.open]

    def thread(self, table):
        return Place(self.world.platform, table.channel_id)

    async def play_round(self):
        for table in await self.open_tables():
            await rush(self.world, table)

    async def organise(self):
        return await self.mo.press("Organise", on=self.post)

    async def void(self, table):
        panel = await self.mo.command("manage table", table=str(table.id), where=self.world.channel)
        await self.mo.press("Yes, void it", on=await self.mo.press("Void", on=panel))

    async def close(self, table):
        panel = await self.mo.command("manage table", table=str(table.id), where=self.world.channel)
        await self.mo.press("Yes, close it", on=await self.mo.press("Close", on=panel))

    async def log(self):
        return await self.mo.command("manage log", where=self.world.channel)

    def said(self, words):
        """How many of the channel's messages say this."""
        return sum(words in message.text for message in self.world.channel.messages)

    def told(self, name, words):
        return sum(words in message.text for message in self.people[name].dms.messages)


def names_at(table):
    return [seat.name for seat in table.seats if seat.user_id]

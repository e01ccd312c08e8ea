"""A game night in simulated time, with the players and the audit of the chaos run."""

import asyncio
from contextlib import contextmanager
from fnmatch import fnmatchcase

import aiohttp
import discord

from benchmarks.chaos.audit import Audit, reading
from benchmarks.chaos.ledger import Ledger, Told
from benchmarks.chaos.players import players_at
from demo.tables import owed_moves
from storage import history, tables

POSTS = "/channels/*/messages"


class Night:
    def __init__(self, world):
        self.world = world
        self.ledger = Ledger(world)
        self.audit = Audit(world, world.data, self.ledger)
        self.players = {}
        self._front = world.backend.front
        self.ann, self.bob = world.people("Ann", "Bob")

    async def start(self, game="libertas", **options):
        """Ann and Bob's table. Unless another game is asked for, they take turns."""
        table = await self.world.start(game, self.ann, self.bob, **options)
        self.players[table] = players_at(self.world, self.ledger, table)
        return table

    async def move(self, table):
        """Whoever was asked presses until a move is made or fails. Gives what they heard."""
        for _ in range(50):
            player = next((each for each in self.players[table] if each.prompted), None)
            assert player, "Nobody has been asked to move"
            first = len(self.ledger.presses)
            await player.step()
            for press in self.ledger.presses[first:]:
                if press.told is not Told.NEXT_STEP:
                    return press.told
        raise AssertionError("The move has no end")

    async def play_out(self, table):
        while any(player.prompted for player in self.players[table]):
            await self.move(table)

    async def breaches(self):
        await self.world.advance(minutes=2)
        return self.audit.at_rest()

    async def all_is_well(self):
        assert await self.breaches() == []
        assert self.audit.busy() is None

    def stored(self, table):
        with reading(self.world.data) as db:
            return tables.get(db, int(table.id))

    def moves(self, table):
        with reading(self.world.data) as db:
            return history.moves(db, int(table.id))

    def awaited(self, table):
        return next(person for person in table.people if self.stored(table).awaits(person.id))

    def next_up(self, table):
        return next(person for person in table.people if person is not self.awaited(table))

    def deadline(self, table):
        return next(seat.clock.deadline for seat in self.stored(table).seats if seat.clock)

    def turn_notices(self, person):
        """The DMs that were sent to call this person, each as it first arrived."""
        sent = {}
        for request in self.world.requests:
            if request.path == f"/channels/{person.dms.id}/messages" and request.message:
                sent.setdefault(request.message.id, request.message)
        return [message for message in sent.values() if owed_moves(message)]

    def cut(self, method, path, *, carried_out=False, times=1, having=None):
        """Cut the connection of matching requests, before or after Discord acts on them."""
        front, met = self.world.backend.front, []

        def cutting(verb, address, *rest):
            fits = fnmatchcase(verb, method) and fnmatchcase(address, path)
            if fits and len(met) < times and (having is None or rest[0].get(having)):
                met.append(address)
                if carried_out:
                    front(verb, address, *rest)
                raise aiohttp.ClientOSError(104, "Connection reset by peer")
            return front(verb, address, *rest)

        self.world.backend.front = cutting
        return met

    def reconnect(self):
        self.world.backend.front = self._front

    def hold_up(self, method, seconds, fits=lambda url, sent: True):
        """The bot's next such request takes this long to reach Discord."""
        http, met = self.world.bot.http, []
        real = http.request

        async def slow(route, **request):
            if route.method == method and fits(route.url, str(request.get("json"))):
                http.request = real
                met.append(route.url)
                await asyncio.sleep(seconds)
            return await real(route, **request)

        http.request = slow
        return met

    def slow_answers(self, monkeypatch, seconds_for, *, on_the_way_back=False):
        """Each answer to a press takes as long as its files need."""
        adapter = type(discord.webhook.async_.async_context.get())
        real = adapter.request

        async def slow(*route, files=None, **request):
            seconds = seconds_for(files or [])
            await asyncio.sleep(0 if on_the_way_back else seconds)
            answer = await real(*route, files=files, **request)
            await asyncio.sleep(seconds if on_the_way_back else 0)
            return answer

        monkeypatch.setattr(adapter, "request", slow)

    @contextmanager
    def outage(self):
        """No request gets through."""
        began = self.world.now
        yield self.cut("*", "*", times=10**9)
        self.reconnect()
        self.ledger.outages.append((began, self.world.now))

    @contextmanager
    def answers_may_fail(self):
        """The harness would otherwise fail the test for an answer that is lost or sent twice."""
        with self.world.expecting_tracebacks() as logged:
            yield
        self.world.faults.clear()
        assert logged == []

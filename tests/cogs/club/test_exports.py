"""Exports are long jobs, which must get in nobody's way."""

import asyncio
import threading

from cogs.club import exports
from referee.admin import privacy
from storage.database import READERS
from tests.cogs.club.clubhouse import three_at_libtis


async def test_long_reads_leave_the_readers_free_for_moves(world):
    table, done = await three_at_libtis(world), threading.Event()
    referee = world.bot.referee

    async def look_meanwhile():
        stuck = [referee.database.read_at_length(lambda db: done.wait(5)) for _ in range(READERS)]
        waiting = asyncio.gather(*stuck)
        await asyncio.sleep(0)
        await referee.look(int(table.id), None)
        done.set()
        return await waiting

    assert all(await world.call(look_meanwhile()))


async def test_exports_are_limited_for_each_person_and_in_all(world, monkeypatch):
    monkeypatch.setattr(exports, "AT_ONCE", 2)
    export, threads = privacy.export, set()

    def watched(*args):
        threads.add(threading.get_ident())
        return export(*args)

    monkeypatch.setattr(privacy, "export", watched)
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    pages = {person: await person.command("privacy") for person in (ann, bob, cy)}
    first, again, second, third = await world.race(
        *(person.press("Send me my data", on=pages[person]) for person in (ann, ann, bob, cy))
    )
    assert first.message.files and second.message.files
    assert "still making" in again and "busy with other exports" in third
    assert (await cy.press("Send me my data", on=pages[cy])).message.files
    exporter = world.bot.referee.database.read_at_length(lambda _: threading.get_ident())
    assert threads == {await world.call(exporter)}

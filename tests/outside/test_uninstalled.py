"""A game with tables, results, a league and settings is uninstalled, and comes back."""

import json
import re
from types import SimpleNamespace
from unittest.mock import patch

import discord

from tests.cogs.club.clubhouse import stored
from tests.cogs.club.competing import Cup
from tests.cogs.club.playing import record_in, rush, table_in, threads_of
from tests.outside.installing import installed

UNAVAILABLE = "is unavailable"
HOUR = 3600


async def club_night(world):
    mo = world.person("Mo", moderator=True)
    ann, bob, cy, di = world.people("Ann", "Bob", "Cy", "Di")
    await mo.pick("gofish", "limbo", on=await mo.command("manage server"))
    await mo.command("league new", name="Spring", ends="20 weeks", games="gofish")
    post = world.channel.last
    # Three, so that the table outlasts the deletion of one.
    for person in (cy, di, world.person("Ed")):
        await person.press("Sign up", on=post)
    await mo.command("league round", options="short=true")

    def at(name):
        return {"where": world.new_channel(name), "name": name, "short": True}

    finished = await world.start("gofish", ann, bob, **at("finished"))
    await rush(world, finished)
    running = await world.start("gofish", ann, bob, pace="daily", **at("running"))
    await running.play(moves=2)
    lobby = await world.open("gofish", ann, bob, di, **at("lobby"))
    (thread,) = threads_of(world, "round 1")
    return SimpleNamespace(**locals())


async def explore(person, messages, tried, depth=3):
    """Use each control once, and those that it leads to. Gives the answers by verb."""
    answers = {}
    for message in messages:
        for control in message.controls:
            if control.disabled or not control.custom_id or control.custom_id in tried:
                continue
            verb = control.custom_id.split(":")[0]
            # These, and confirmations, would change what the rest of the test looks at.
            lasting = verb in ("serverset", "unlist", "leave", "remove", "cancel")
            if lasting or control.custom_id.endswith(":sure"):
                continue
            tried.add(control.custom_id)
            picks = [()] if control.is_button else [(o.value,) for o in control.options[:3]]
            for values in picks:
                reply = await person.use(message, control, *values)
                answers.setdefault(verb, reply.text)
                if depth > 1:
                    answers = await explore(person, reply.messages, tried, depth - 1) | answers
    return answers


async def busyness(world):
    """How often the bot reads the clock in two days, which is long enough for any deadline here."""
    with patch("discord.utils.utcnow", wraps=discord.utils.utcnow) as clock:
        await world.advance(days=2)
    return clock.call_count


async def test_its_tables_wait_harm_no_page_and_go_on(world, site):
    idle = await busyness(world)
    with installed(site):
        await world.restart()
        club = await club_night(world)
        mo, ann, bob, running = club.mo, club.ann, club.bob, club.running
        (mover,) = running.waiting
        await world.advance(hours=10)
        board, turn = running.board, running.turn(mover)
        old_pages = [
            await ann.command("help"),
            await ann.command("gofish rules"),
            await ann.command("games"),
            await ann.command("tables"),
            await ann.command("stats leaderboard", game="gofish"),
            await ann.command("stats history"),
            await ann.press("More", on=board),
            await ann.press("Replay", on=club.finished.board),
        ]
    await world.restart()

    assert (await ann.command("games")).text.count(UNAVAILABLE) == 2
    assert (await ann.command("tables")).text.count(UNAVAILABLE) == 3
    assert "Go Fish" not in await ann.command("help")
    tried = set()
    answers = await explore(mover, [turn], tried)
    posts = [board, club.lobby.board, club.finished.board, club.post.now]
    answers |= await explore(ann, posts, tried)
    for verb in ("move", "hand", "details", "rules", "start", "replay", "rematch"):
        assert UNAVAILABLE in answers[verb], verb
    await club.di.press("Leave", on=club.lobby.board)
    await explore(ann, [reply.message for reply in old_pages], tried)
    for person, command, options, expected in [
        (ann, "stats leaderboard", {}, ""),
        (ann, "stats history", {}, "Gofish"),
        (ann, "stats versus", {"opponent": bob}, "Gofish"),
        (ann, "league standings", {}, "Spring"),
        (mo, "stats export", {}, "results.csv"),
        (mo, "league export", {}, "standings.csv"),
        (mo, "league round", {"overlap": True}, UNAVAILABLE),
        (mo, "league edit", {"points": "4, 2"}, "Spring"),
        (mo, "manage server", {}, "Gofish"),
        (mo, "manage log", {}, "Gofish"),
        (mo, "manage table", {"table": "finished"}, "Gofish"),
    ]:
        reply = await person.command(command, **options)
        assert expected in reply, command
        await explore(person, reply.messages, tried)
    assert UNAVAILABLE in await mo.command("manage table", table="running")
    data = await ann.press("Send me my data", on=await ann.command("privacy"))
    assert "gofish" in json.dumps(json.loads(*data.message.files.values()))
    asked = await club.cy.press("Delete my data", on=await club.cy.command("privacy"))
    assert "is deleted" in await club.cy.press("Yes, delete my data", on=asked)

    dms, requests = len(mover.dms.messages), len(world.requests)
    assert await busyness(world) < 1.5 * idle
    await world.advance(weeks=1)
    await world.restart(weeks=3)
    assert len(mover.dms.messages) == dms
    assert len(world.requests) - requests < 10
    panel = await mo.command("manage table", table=str((await table_in(world, club.thread)).id))
    await explore(mo, panel.messages, tried)
    close = next(c for c in panel.message.controls if c.custom_id.startswith("shut:"))
    assert "is closed" in await mo.press("Yes, close it", on=await mo.use(panel.message, close))

    with installed(site):
        await world.restart()
        assert UNAVAILABLE not in await ann.command("games")
        # Ten of the turn's 24 hours had gone.
        deadline = int(re.search(r"until <t:(\d+)", running.board.text)[1])
        assert 13.9 * HOUR < deadline - world.now.timestamp() <= 14 * HOUR
        assert not any(seat.kept for seat in (await stored(world, running)).seats)
        assert running.turn(mover).id == turn.id
        await running.play(moves=3)
        await rush(world, running)
        assert "Ratings" in running.board
        assert sum((await record_in(running.place, ann))["result"]["scores"]) == 8
        await club.lobby.start()
        assert club.lobby.started


async def test_a_turn_that_was_owed_is_sent_when_it_returns(world, site):
    idle = await busyness(world)
    with installed(site):
        await world.restart()
        table = await world.open("gofish", *world.people("Ann", "Bob"))
        world.fail("POST", "/channels/*/messages", status=503, times=None)
        await table.start()
        await world.stop()
        world.mend()
    await world.launch()
    assert await busyness(world) < 1.5 * idle
    assert table.waiting == []
    with installed(site):
        await world.restart()
        assert len(table.waiting) == 1


async def test_a_knockout_waits_and_its_deadline_stands_still(world, site):
    with installed(site):
        await world.restart()
        cup = await Cup.begun(world, 4, game="gofish", options="short=true", round_length="2 hours")
    await world.restart()
    await world.advance(hours=5)
    assert UNAVAILABLE in cup.post
    assert UNAVAILABLE in await cup.organise()
    with installed(site):
        await world.restart()
        await world.advance(hours=1.1)
        assert not (await cup.open_tables())[0].overtime
        await cup.play_round()
        assert "wins Cup" in cup.post

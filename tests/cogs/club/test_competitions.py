"""Whole competitions from one command, checked against the rules in docs/organisers.md."""

from collections import Counter

from referee.competitions import results
from referee.tables import rematch
from tests.cogs.club.clubhouse import sql
from tests.cogs.club.competing import NAMES, Cup, names_at
from tests.cogs.club.playing import final_post, record_in, rush
from tests.cogs.club.test_season import points_at


async def places_at(cup, table):
    places = (await record_in(cup.thread(table), cup.mo))["result"]["places"]
    return {
        seat.name: place for seat, place in zip(table.seats, places, strict=True) if seat.user_id
    }


async def delete_account(cup, name):
    person = cup.people[name]
    await person.command("privacy", where=cup.world.channel)
    await person.press("Delete my data")
    await person.press("Yes, delete my data")


async def vanish(cup, table):
    """Everyone else plays on, until the first who is awaited has missed two turns."""
    world, number = cup.world, next(n for n, seat in enumerate(table.seats) if seat.waiting)
    others = [each for each in await cup.open_tables() if each.id != table.id]
    for other in others:
        await rush(world, other)
    while not (seat := (await cup.open_tables())[0].seats[number]).kept:
        await (world.advance(minutes=5.1) if seat.waiting else rush(world, table, moves=1))
    return seat.name


async def test_a_knockout_of_thirteen(world):
    cup = await Cup.announced(world, 13, game="limbo", seeding="lot", pace="live")
    assert "A tie goes to the higher seed" in cup.post
    assert not await cup.open_tables()
    await world.restart(hours=2)
    seeds, left, ties = await cup.seeds(), set(), 0
    alive = list(seeds)

    for number, sizes in enumerate(([3, 3, 3, 4], [4, 4], [4]), 1):
        tables = await cup.open_tables()
        assert [len(names_at(table)) for table in tables] == sizes
        assert sorted(name for table in tables for name in names_at(table)) == sorted(alive)
        assert cup.post.picture
        for table in tables:
            pinged = next(each for each in cup.thread(table).messages if "your table" in each).pings
            assert set(pinged) == {cup.people[name].id for name in names_at(table)}
        if number == 1:
            left.add(await vanish(cup, tables[3]))
        if number == 2:
            left.add(gone := names_at(tables[0])[0])
            await delete_account(cup, gone)
            await rush(world, tables[1])
            await world.restart(days=20)
        await cup.play_round()

        alive, cut = [], 1 if number == 3 else 2
        for table in tables:
            places = await places_at(cup, table)
            order = sorted(set(places) - left, key=lambda name: (places[name], seeds.index(name)))
            tied = places[order[cut - 1]] == places[order[cut]]
            ties += tied
            alive += order[:cut]
            last_post = final_post(cup.thread(table))
            assert ("settled for the higher seed" in last_post) == tied
            if number < 3:
                assert f"**{order[0]}** and **{order[1]}** go on to round {number + 1}" in last_post
                for name in order:
                    news = f"go on to round {number + 1}, which" if name in alive else "are out of"
                    assert cup.told(name, news) == 1

    assert ties, "these seeds are chosen to bring a tie"
    assert f"**{order[0]}** is the champion" in last_post
    assert [cup.said(f"results · {name}") for name in ("Round 1", "Round 2", "Final")] == [1, 1, 1]
    (podium,) = [each for each in world.channel.messages if "🥇" in each]
    assert f"**{order[0]}** wins Cup" in podium.content and podium.picture
    assert f"2nd · {order[1]}" in podium and f"3rd · {order[2]}" in podium
    details = await cup.mo.press("Details", on=podium)
    assert "Former player" in details and f"{gone} (" not in details

    before = len(world.requests)
    await world.restart(days=30)
    assert not [each for each in world.requests[before:] if "/messages" in str(each)]


async def test_a_swiss_league_of_four_rounds(world):
    terms = {"rounds": 4, "seating": "swiss", "points": "7-4-2-1", "pace": "live", "game": "limbo"}
    cup = await Cup.begun(world, 10, "league new", **terms)
    points, wins, gone, ties = Counter(), Counter(), [], 0

    for number in range(1, 5):
        tables, left = await cup.open_tables(), set()
        seated = [name for table in tables for name in names_at(table)]
        assert sorted(seated) == sorted(set(NAMES[:10]) - set(gone))
        best = max((points[name], wins[name]) for name in seated)
        assert best in [(points[name], wins[name]) for name in names_at(tables[0])]
        if number == 1:
            left.add(await vanish(cup, tables[0]))
        if number == 2:
            left.add(names_at(tables[0])[0])
            await delete_account(cup, *left)
        if number == 3:
            await world.restart(days=3)
        await cup.play_round()
        gone += left
        for table in tables:
            places = await places_at(cup, table)
            earned, won = points_at(places, left & set(places))
            points.update(earned), wins.update(won)
            ties += len(set(places.values())) < len(places)
            for name in set(places) - left:
                assert f"{name}: **+{float(earned[name]):.3g}**" in final_post(cup.thread(table))
        assert cup.said(f"results · Round {number}") == 1

    assert ties and not await cup.open_tables()
    merits = {name: (points[name], wins[name]) for name in NAMES[:10] if name != gone[1]}
    (podium,) = [each for each in world.channel.messages if "🥇" in each]
    for name, merit in merits.items():
        rank = 1 + sum(other > merit for other in merits.values())
        assert (f"**{name}**" in podium.content) == (rank == 1)
        assert (f"· {name}" in podium) == (rank <= 3)
    assert cup.told(gone[0], "I have withdrawn you") == 1


async def test_arena_decks_are_brought_at_sign_up_and_deleted_with_their_owner(world):
    cup = await Cup.announced(world, 5, game="arena", size=2)
    for name in ("Ann", "Bob"):
        reply = await cup.people[name].press("Sign up", on=cup.post)
        assert "You bring" in await cup.people[name].pick(reply.message.options[-1].label, on=reply)
    ann = cup.people["Ann"]
    (server,) = await cup.read(results.data_of, ann.id)
    deck = server["leagues"][0]["deck"]
    await delete_account(cup, "Bob")
    assert sql(world, "SELECT count(*) FROM leagues, json_each(facts, '$.programme.decks')") == [
        (1,)
    ]
    await world.advance(hours=1)
    (table,) = [each for each in await cup.open_tables() if "Ann" in names_at(each)]
    assert await cup.read(rematch.deck_played, table.id, ann.id) == deck


async def test_an_entrant_is_told_that_their_sideboard_is_left_out(world):
    cup = await Cup.announced(world, 5, game="arena", size=2)
    ann = cup.people["Ann"]
    cards = "1 Vanguard\n11 Autocannon\nSideboard:\n1 Railgun"
    await ann.command("arena deck", cards=cards, name="Mine")
    reply = await ann.press("Sign up", on=cup.post)
    assert "You bring **Mine**. The sideboard is left out" in await ann.pick("Mine", on=reply)

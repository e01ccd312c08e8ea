"""A whole season for 14 people, checked against the points that docs/organisers.md gives."""

import csv
import io
import json
from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from openskill.models import BradleyTerryFull

from referee.records.game_record import read_record, verify_record
from tests.cogs.club.playing import final_post, record_in, resign, rush, table_in, threads_of

NAMES = [
    "Ann",
    "Bob",
    "Cy",
    "Di",
    "Ed",
    "Flo",
    "Gus",
    "Hal",
    "Ivy",
    "Jo",
    "Kit",
    "Lou",
    "Max",
    "Zoë",
]
POINTS = (7, 4, 2, 1)


def points_at(places, left):
    """Leavers get nothing and go last. Those who are level split their places' points."""
    stayed = {name: place for name, place in places.items() if name not in left}
    points, wins = dict.fromkeys(left, Fraction(0)), Counter()
    for name, place in stayed.items():
        ahead = sum(other < place for other in stayed.values())
        level = sum(other == place for other in stayed.values())
        points[name] = Fraction(sum(POINTS[ahead : ahead + level]), level)
        wins[name] = int(ahead == 0)
    return points, wins


def sheet(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.fixture(autouse=True)
def same_draws(monkeypatch):
    """The bot seeds a round's draw with earlier threads' ids, which differ from run to run."""
    monkeypatch.setattr("referee.competitions.leagues.Random", lambda seed: Random(0))


async def test_a_season_with_a_resignation_a_replacement_a_void_and_a_deleted_account(world):
    mo, sam = world.person("Mo", moderator=True), world.person("Sam")
    people = dict(zip(NAMES, world.people(*NAMES), strict=True))
    terms = {"name": "Winter", "ends": "8 weeks", "games": "Libtis and Limbo", "points": "7-4-2-1"}
    await mo.command("league new", **terms)
    post = world.channel.last
    for person in people.values():
        await person.press("Sign up", on=post)

    # Each game as (its game, each starter's place by the rules, those who left), in order.
    games, met, smalls = [], Counter(), Counter()

    async def play_round(number, game, meddle):
        reply = await mo.command("league round", game=game, where=world.channel)
        assert "14 people at 4 tables of 4 or 3" in reply
        threads = threads_of(world, f"Winter · round {number}")
        tables = [await table_in(world, thread) for thread in threads]
        seated = [[seat.name for seat in table.seats] for table in tables]
        assert sorted(name for names in seated for name in names) == NAMES
        for thread, names in zip(threads, seated, strict=True):
            pinged = [user_id for message in thread.messages for user_id in message.pings]
            assert sorted(pinged) == sorted(people[name].id for name in names)
            smalls.update(names if len(names) == 3 else ())
            met.update(combinations(sorted(names), 2))
        await rush(world, tables[0], moves=3)
        left = await meddle(threads[0], seated[0])
        for thread, table, names in zip(threads, tables, seated, strict=True):
            await rush(world, table)
            places = (await record_in(thread, mo))["result"]["places"]
            games.append((game, dict(zip(names, places, strict=True)), left & set(names)))
        return threads, tables

    async def resignation(thread, names):
        await resign(people[names[1]], thread)
        return {names[1]}

    async def replacement(thread, names):
        panel = await mo.command("manage table", where=thread)
        await mo.choose("Offer the seat", sam, on=await mo.pick(names[0], on=panel))
        await sam.press("Accept the seat", on=thread.last)
        return {names[0]}

    first_threads, first_tables = await play_round(1, "limbo", resignation)
    await world.restart(days=7)
    await play_round(2, "limbo", replacement)
    # The six from the two small tables now sit at the two large ones, and six from the large at
    # the small. Any three of either six repeat a pair, which makes four repeats at the least.
    assert Counter(met.values())[2] == 4
    assert max(smalls.values()) == 1

    # A table that people open themselves counts too.
    own = await world.start("libtis", *(people[name] for name in NAMES[:3]))
    await rush(world, own)
    places = (await record_in(world.channel, mo))["result"]["places"]
    games.append(("libtis", dict(zip(NAMES, places, strict=False)), set()))

    panel = await mo.command("manage table", table=str(first_tables[1].id))
    await mo.press("Yes, void it", on=await mo.press("Void", on=panel))
    del games[1]

    gone = first_tables[2].seats[0].name
    await people[gone].command("privacy", where=world.channel)
    await people[gone].press("Delete my data")
    await people[gone].press("Yes, delete my data")

    points, wins, played = Counter(), Counter(), Counter()
    for _, places, left in games:
        earned, won = points_at(places, left)
        points.update(earned), wins.update(won), played.update(places.keys())
    merits = {name: (points[name], wins[name]) for name in NAMES if name != gone}
    ranks = {name: 1 + sum(m > merits[name] for m in merits.values()) for name in merits}

    files = (await mo.command("league export", where=world.channel)).message.files
    standings = sheet(files["standings.csv"])
    assert [row["player"] for row in standings] == sorted(ranks, key=lambda n: (ranks[n], n))
    for row in standings:
        name = row["player"]
        figures = [float(row[column]) for column in ("rank", "points", "wins", "games")]
        expected = [ranks[name], float(points[name]), wins[name], played[name]]
        assert figures == pytest.approx(expected, abs=0.005)
        # The channel's post has kept itself up to date.
        assert f"· {name} · **{row['points']}** point" in post.now
    assert f" {gone} " not in post.now.text.replace(",", " ").replace("\n", " ")

    rows = sheet(files["results.csv"])
    assert gone not in {row["player"] for row in rows}
    assert {row["points"] for row in rows if row["void"] == "yes" or row["part"] != "stayed"} == {
        "0"
    }
    assert Counter(row["part"] for row in rows) == {"stayed": 29, "left": 2, "substitute": 1}
    assert Counter(row["round"] for row in rows) == {"1": 14, "2": 15, "": 3}

    # The ratings are what openskill makes of the games that stand, as if the void one never was.
    model = BradleyTerryFull(sigma=4, beta=4)
    skills = {name: model.rating() for name in NAMES}
    for _, places, left in games[:-1]:
        ranking = [99 if name in left else place for name, place in places.items()]
        rated = model.rate([[skills[name]] for name in places], ranks=ranking)
        skills |= {name: team[0] for name, team in zip(places, rated, strict=True)}
    ladder = await sam.command("stats leaderboard", game="limbo", where=world.channel)
    assert "13 players" in ladder
    for name in merits:
        assert f"· {name} · **{round(40 * skills[name].mu)}**?" in ladder

    reply = await mo.press("Download", on=final_post(first_threads[2]))
    (data,) = reply.message.files.values()
    verify_record(read_record(data))
    assert json.loads(data)["seats"][0]["name"] == "Former player"

"""A pack whose only starter deck is over the limit of points blocks no table and no league."""

import pytest

from engines.arena.decks import starter_decks
from engines.arena.pack import house_pack
from engines.registry import engine_for
from referee.tables import lobby
from storage import leagues
from tests.cogs.club.playing import table_in, threads_of
from tests.cogs.club.test_leagues import league_with

REASON = "no legal deck to deal"
CRUX = next(iter(house_pack().decks.values()))[0]
PACK = f"""
[[card]]
name = "Gold Gun"
type = "primary"
rarity = "apex"
attack = {{ range = 9, dice = 1, damage = 1, target = 4, damage_type = "kinetic" }}

[[deck]]
name = "Dear"
cards = {[CRUX, *["Gold Gun"] * 11]}
""".encode()


async def upload(person):
    assert "will use this pack" in await person.command("arena pack", file=("pack.toml", PACK))


async def test_a_round_that_cannot_be_dealt_is_refused_with_the_reason(world):
    mo, _, _ = await league_with(world, "Ann", "Bob", games="arena")
    await upload(mo)
    refused = await mo.command("league round")
    assert REASON in refused and "24" in refused
    assert not threads_of(world, "round")
    assert "**Round 1**" in await mo.command("league round", options="points=99")
    assert "My hand" in threads_of(world, "round 1")[0].last.labels


async def test_a_round_keeps_the_pack_that_it_was_drawn_with(world):
    mo, _, _ = await league_with(world, "Ann", "Bob", games="arena")
    world.fail("POST", "/channels/*/threads", status=503, times=1000)
    await mo.command("league round")
    await upload(mo)
    world.mend()
    await world.advance(minutes=1)
    assert "My hand" in threads_of(world, "round 1")[0].last.labels


async def test_a_league_that_is_already_stuck_is_freed(world):
    mo, _, post = await league_with(world, "Ann", "Bob", "Cy", "Di", games="arena")
    world.fail("POST", "/channels/*/threads", status=503, times=1000)
    await mo.command("league round", size=2)
    empty = world.channel.thread()

    def as_the_first_release_left_it(db):
        (league,) = leagues.of_server(db, world.server.id)
        fixture = leagues.pending(db, league.id)[0]
        fixture.pack, fixture.thread_id = PACK.decode(), empty.id
        leagues.save_fixture(db, fixture)

    await world.call(world.bot.referee.database.write(as_the_first_release_left_it))
    world.mend()
    await world.restart(minutes=1)
    assert "it is cancelled" in empty.text and REASON in empty.text
    assert "could not be dealt" in post.now
    (other,) = threads_of(world, "table 2")
    assert "My hand" in other.last.labels
    assert "1 unfinished table" in await mo.command("league round")


async def test_a_game_that_crashes_in_the_deal_is_tried_once(world, monkeypatch):
    mo, _, post = await league_with(world, "Ann", "Bob", games="libertas")
    with monkeypatch.context() as patch, world.expecting_tracebacks() as logged:
        patch.setattr(type(engine_for("libertas")), "start", lambda *_: 1 / 0)
        await mo.command("league round")
        await world.advance(minutes=5)
    assert len(logged) == 1 and "could not be dealt" in post.now
    assert "**Round 2**" in await mo.command("league round")


@pytest.mark.parametrize("terms", [{}, {"start_at": 2}])
async def test_a_lobby_says_why_it_cannot_start_and_starts_once_decks_are_brought(world, terms):
    mo, ann = world.person("Mo", moderator=True), world.person("Ann")
    await upload(mo)
    assert REASON in await mo.command("arena new", **terms)
    assert REASON in await mo.press("Add computer")
    assert "You have a seat" in await ann.press("Join")
    assert REASON in await mo.press("Start")
    table = await table_in(world, world.channel)
    deck = starter_decks(house_pack(), 24)[0]
    for person in (mo, ann):
        await world.call(world.bot.referee.change(table.id, lobby.bring_deck, person.id, deck))
    await mo.press("Start")
    assert "My hand" in world.channel.last.labels

"""Members who are banned, kicked or renamed, and people and tables that share a name."""

import pytest

from cogs.delivery import membership
from tests.cogs.club.clubhouse import finished_game, press_id, stored
from tests.cogs.club.playing import resign, rush
from tests.cogs.club.test_leagues import league_with


def nickname(world, person, name):
    world.backend.edit_member(world.server.id, person.id, {"nick": name})


async def test_a_ban_frees_every_seat_on_that_server_and_no_dm_takes_one_back(world):
    _, (ann, bob, cy), post = await league_with(world, "Ann", "Bob", "Cy")
    table = await world.start("libtis", ann, bob, cy)
    lobby = await world.open("limbo", ann, bob, where=world.new_channel())
    world.backend.apply_ban(world.server.id, bob.id, None)
    await world.settle()
    assert "Bob left the server" in world.channel.text
    assert "Bob" not in lobby.board and "2 signed up" in post.now
    assert "only from there" in await press_id(bob, bob.dm, f"take:{table.id}")
    await rush(world, table)
    assert "**Libtis · left**" in await ann.command("stats history", person=bob.member.user)
    assert "only from there" in await press_id(bob, bob.dm, f"rematch:{table.id}")


@pytest.mark.parametrize("game", ["libtis", "libertalia"])
async def test_someone_who_is_kicked_loses_the_seat_at_their_next_turn(world, game):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    table = await world.start(game, ann, bob, cy)
    await table.play(until=lambda: bob not in table.waiting)
    world.backend.remove_member(world.server.id, bob.id)
    while "Bob left the server" not in world.channel.text:
        assert bob not in table.waiting
        await table.move(table.waiting[0])


async def test_someone_who_is_kicked_after_their_last_turn_is_rated_as_having_left(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.start("libertas", ann, bob)
    world.backend.remove_member(world.server.id, bob.id)
    # No turn is announced in a rush, so only the last check can find him out.
    await rush(world, table)
    assert "Bob left the game" in table.board and "came back" not in table.board
    assert "Ann: 1000 → **1040**" in table.board and "Bob: 1000 → **960**" in table.board


async def test_a_busy_bot_finds_out_a_kick_within_five_turns(world, monkeypatch):
    monkeypatch.setattr(membership, "AT_TURNS", 1e-6)
    await world.restart()
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    table = await world.start("libtis", ann, bob, cy)
    world.backend.remove_member(world.server.id, bob.id)
    his = 0
    while "Bob left the server" not in world.channel.text:
        mover = table.waiting[0]
        await table.move(mover)
        his += mover is bob
        assert his <= 5


@pytest.mark.parametrize("game", ["libtis", "libertas", "libertalia"])
async def test_a_kick_is_found_out_in_a_game_against_computers(world, game):
    ann = world.person("Ann")
    table = await world.start(game, ann, computers=2)
    world.backend.remove_member(world.server.id, ann.id)
    for _ in range(5):
        if "Ann left the server" not in world.channel.text:
            await table.move(ann)
    assert "Ann left the server" in world.channel.text


async def test_a_new_nickname_replaces_the_old_at_the_next_interaction_in_the_server(world):
    _, (ann, bob, cy), post = await league_with(world, "Rude", "Bob", "Cy", games="libtis")
    await finished_game(world, ann, bob, cy)
    table = await world.start("libtis", ann, bob, cy)
    lobby = await world.open("limbo", ann, where=world.new_channel())
    given_up = await world.start("libertas", bob, ann, cy, where=world.new_channel())
    await resign(ann, given_up.place)
    nickname(world, ann, "Polite")
    await ann.command("help")
    # A DM has no nickname, and must not bring the old name back.
    await ann.command("games", where=ann.dms)
    await rush(world, given_up)
    leaders = await bob.command("stats leaderboard")
    for shown in (table.board, lobby.board, given_up.board, post.now, leaders):
        assert "Polite" in shown and "Rude" not in shown
    assert "Polite's table" in table.board


async def test_namesakes_are_told_apart_in_every_list(world):
    mo, (one, two, cy), post = await league_with(world, "Sam", "Other", "Cy", games="libtis")
    nickname(world, two, "Sam")
    table = await world.start("libtis", one, two, cy)
    assert f"Sam 2 is <@{two.id}>" in await mo.command("manage table")
    await resign(one, table.place)
    assert "Sam resigned" in world.channel.text
    await rush(world, table)
    assert "Sam: 1000" in table.board and "Sam 2: 1000" in table.board

    entrants = await mo.press("Who is in", on=post)
    history = await cy.command("stats history")
    for shown in (
        post.now,
        entrants,
        await cy.command("stats leaderboard"),
        await cy.command("stats leaderboard", game="libtis"),
        await cy.pick(table.id, on=history),
    ):
        assert f"Sam \\#1 <@{one.id}>" in shown and f"Sam \\#2 <@{two.id}>" in shown
    assert "Sam \\#1" in history and "Sam \\#2" in history
    assert "Sam \\#1 against Sam \\#2" in await one.command("stats versus", opponent=two)
    await mo.pick("Sam #2", on=entrants)
    assert "not signed up" in await two.press("Withdraw", on=post)


@pytest.mark.parametrize("named", [{}, {"name": "Crew"}])
async def test_two_tables_of_one_owner_are_told_apart(world, named):
    ann, bob = world.people("Ann", "Bob")
    first, second = [
        await world.start("libertalia", ann, bob, where=world.new_channel(), **named)
        for _ in range(2)
    ]
    names = ["Ann's table", "Ann's table 2"]
    if named:
        names = [f"Crew ({first.id})", f"Crew ({second.id})"]
    offered = await ann.suggestions("libertalia play", "table", where=ann.dms)
    assert offered == dict(zip(names, (first.id, second.id), strict=True))
    unsure = await ann.command("libertalia play", move="1", where=ann.dms)
    assert f"<#{first.place.id}>" in unsure and f"<#{second.place.id}>" in unsure
    listed = (await ann.command("tables")).message.options
    assert {option.label for option in listed} == {f"Libertalia · {name}" for name in names}

    move, *_ = await ann.suggestions("libertalia play", "move", where=second.place)
    await ann.command("libertalia play", move=move, table=names[1], where=ann.dms)
    assert [(await stored(world, each)).awaits(ann.id) for each in (first, second)] == [True, False]

"""What players find after a backup has been restored."""

import asyncio
import time

import pytest

from storage.decks import add_deck
from tests.cogs.club.clubhouse import finished_game, sql
from tests.cogs.club.test_privacy import NAME, erase, rows_by_table
from tests.cogs.table.test_lobby_options import ask
from tests.cogs.table.test_private_games import deal
from tests.hosting.test_backups import query


@pytest.fixture
def restore(croupier, world, monkeypatch):
    """Stop the bot, restore a file at the world's time, and start the bot."""

    async def run(file):
        await world.stop()
        await world.advance(minutes=1)
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", world.now.timestamp)
            result = await asyncio.to_thread(croupier, "restore", file)
        assert result.exit_code == 0, result.output
        await world.launch()
        await world.advance(seconds=30)
        return result

    return run


async def test_after_a_restore_boards_catch_up_and_future_buttons_do_nothing(
    world, croupier, restore
):
    people = ann, bob, _ = world.people("Ann", "Bob", "Cy")
    table = await world.start("libtis", *people)
    lobby = await world.open("limbo", ann, where=world.new_channel("lobby"))
    await table.play(moves=4)
    [awaited] = table.waiting
    hand = (await table.hand(awaited)).options
    moves = query(world.data / "croupier.db", "SELECT * FROM moves")
    picture = table.board.picture
    assert croupier("backup", "copy.db").exit_code == 0

    future = []
    for _ in range(5):
        await table.next_move()
        future += [(person, table.turn(person)) for person in table.waiting]
    await lobby.join(bob)
    await lobby.start()
    unborn = await world.open("libertas", bob, where=world.new_channel("unborn"))
    dms = len(awaited.dms.messages)
    result = await restore("copy.db")

    assert table.board.picture == picture
    assert "restored from a backup" in table.place.text
    assert "Join" in lobby.board.labels and "Bob" not in lobby.board.text
    assert len(awaited.dms.messages) == dms + 1 and awaited.dm.options == hand
    for person, turn in future:
        reply = await table.step(person, turn)
        assert reply.private and not reply.updated
    assert (await ann.press("Join", on=unborn.board)).private
    assert query(world.data / "croupier.db", "SELECT * FROM moves") == moves
    replaced = result.output.split()[-1]
    assert (
        len(query(replaced, f"SELECT * FROM moves WHERE table_id = {table.id}")) == len(moves) + 5
    )
    assert await table.play(moves=4) == 4


async def test_a_league_catches_up_and_lost_ids_are_not_given_again(world, croupier, restore):
    async def new_league(name):
        await mo.command("league new", name=name, ends="8 weeks", where=world.channel)
        return world.channel.last

    async def new_deck():
        return await world.call(world.bot.referee.database.write(add_deck, ann.id, "arena", "", ""))

    mo, ann = world.person("Mo", moderator=True), world.person("Ann")
    winter = await new_league("Winter")
    croupier("backup", "copy.db")
    await ann.press("Sign up", on=winter)
    assert "1 signed up" in winter.now
    lost = await new_league("Lost")
    lost_deck = await new_deck()
    await restore("copy.db")

    assert "0 signed up" in winter.now
    spring = await new_league("Spring")
    await ann.press("Sign up", on=lost)
    assert not sql(world, "SELECT * FROM sign_ups")
    await ann.press("Sign up", on=spring)
    assert "1 signed up" in spring.now
    deck = await new_deck()
    assert deck.id != lost_deck.id


async def test_people_deleted_since_the_backup_stay_deleted(world, croupier, restore):
    her, owner, guest, bob, cy = world.people(NAME, "Ottoline", "Gwendolyn", "Bob", "Cy")
    await finished_game(world, her, bob, cy)
    running = await world.start("libtis", her, bob, cy, where=world.new_channel())
    lobby = await world.open("limbo", owner, bob, cy, where=world.new_channel())
    await world.open("limbo", bob, where=world.new_channel(), invite=f"<@{guest.id}>")
    croupier("backup", "copy.db")
    # Leaving a lobby is no deletion.
    await cy.press("Leave", on=lobby.board)
    for person in (her, owner, guest):
        await erase(person)
    dms = len(her.dms.messages)

    assert "stays deleted: 3." in (await restore("copy.db")).output
    rows = str(rows_by_table(world))
    on_disk = (world.data / "croupier.db").read_bytes()
    for person in (her, owner, guest):
        assert str(person.id) not in rows and person.name.encode() not in on_disk
    assert len(her.dms.messages) == dms and "Cy" in lobby.board
    assert len(sql(world, "SELECT * FROM ratings")) == 2
    assert await running.next_move() in (bob, cy)


async def test_nobody_is_deleted_for_having_had_a_deleted_persons_seat(world, croupier, restore):
    ann, bob, her = world.people("Ann", "Bob", NAME)
    lobby = await world.open("libertalia", ann)
    croupier("backup", "lobby.db")
    await lobby.join(bob)
    await lobby.start()
    croupier("backup", "with-bob.db")
    await restore("lobby.db")
    await lobby.join(her)
    await lobby.start()
    await erase(her)

    assert "stays deleted: 0." in (await restore("with-bob.db")).output
    assert sql(world, "SELECT playing FROM sitters WHERE user_id = ?", bob.id) == [(1,)]


async def test_a_guest_whom_an_earlier_backup_lacks_is_not_deleted(world, croupier, restore):
    ann, bob = world.people("Ann", "Bob")
    lobby = await world.open("libertalia", ann)
    croupier("backup", "earlier.db")
    await ann.choose("Only these people", bob, on=await ask(ann, lobby, "invite"))
    croupier("backup", "later.db")
    await restore("earlier.db")
    await restore("later.db")
    assert f"<@{bob.id}>" in lobby.board
    await erase(bob)
    assert "stays deleted: 1." in (await restore("later.db")).output


async def test_a_private_game_outlasts_a_restore_and_a_servers_removal(world, croupier, restore):
    ann = world.person("Ann")
    table, _ = await deal(world, ann, "libertas")
    croupier("backup", "copy.db")
    await table.move(ann)
    await restore("copy.db")
    assert "restored from a backup" in ann.dm
    world.platform.remove_bot(world.server.id)
    await world.advance(days=40)
    assert "Your move" in await ann.command("games")


async def test_a_follower_whom_an_earlier_backup_lacks_is_not_deleted(world, croupier, restore):
    ann, bob, zed, yan = world.people("Ann", "Bob", "Zed", "Yan")
    table = await world.start("libertas", ann, bob)
    croupier("backup", "earlier.db")
    await zed.press("Follow", on=await zed.press("More", on=table.board))
    croupier("backup", "later.db")
    await restore("earlier.db")
    # Somebody else's deletion leaves a gap just where Zed was.
    await yan.press("Follow", on=await yan.press("More", on=table.board))
    await erase(yan)
    assert "stays deleted: 0." in (await restore("later.db")).output
    assert "Stop following" in (await zed.press("More", on=table.board)).message.labels


@pytest.mark.parametrize("stopped", [False, True])
async def test_a_deleted_follower_stays_deleted(world, croupier, restore, stopped):
    ann, bob, zed = world.people("Ann", "Bob", "Zed")
    table = await world.start("libertas", ann, bob)
    await zed.press("Follow", on=await zed.press("More", on=table.board))
    if stopped:
        await zed.press("Stop following")
    croupier("backup", "copy.db")
    await erase(zed)
    assert "stays deleted: 1." in (await restore("copy.db")).output
    assert not sql(world, "SELECT 1 FROM traces WHERE user_id = ?", zed.id)
    assert not sql(world, "SELECT 1 FROM tables WHERE instr(facts, ?)", str(zed.id))

import pytest

from demo.places import Place
from engines.registry import game_names
from tests.cogs.club.test_privacy import erase


async def ask(owner, table, name):
    return await owner.pick(name, on=await owner.press("Options", on=table.board))


async def choose(owner, table, name, value):
    asked = await ask(owner, table, name)
    return await (
        owner.submit(asked, {"value": value}) if asked.form else owner.pick(value, on=asked)
    )


@pytest.mark.parametrize("game", game_names())
async def test_the_lobby_offers_everything_that_new_takes(world, game):
    ann = world.person("Ann")
    table = await world.open(game, ann)
    (menu,) = (await ann.press("Options", on=table.board)).message.controls
    new = world.bot.tree.get_command(game).get_command("new")
    assert {option.value for option in menu.options} == {each.name for each in new.parameters}


async def test_changes_are_shown_and_told_once_to_those_who_joined(world, trio):
    ann, bob, _ = trio
    table = await world.open("arena", ann, bob)
    assert "Only the table's owner" in await bob.press("Options", on=table.board)
    await choose(ann, table, "pace", "relaxed")
    await choose(ann, table, "map", "citadel")
    await choose(ann, table, "hints", "yes")
    await choose(ann, table, "teams", "yes")
    await world.advance(minutes=1)
    (notice,) = bob.dms.messages
    for message in (table.board, notice):
        assert "Pace: relaxed" in message and "Hints are on" in message
        assert "citadel" in message.text.lower()
    assert "4 or 6 players" in table.board
    assert "You have left" in await bob.press("Leave", on=notice)


async def test_a_choice_that_cannot_be_played_changes_nothing(world):
    ann = world.person("Ann")
    table = await world.open("arena", ann, computers=4)
    before = table.board.text
    assert "2 to 4 players, not 5" in await choose(ann, table, "mode", "flag")
    for typed in ("3", "100", "lots", "12.5"):
        assert "a whole number from 12 to 99." in await choose(ann, table, "points", typed)
    assert "needs a name" in await choose(ann, table, "name", " ")
    assert table.board.text == before
    assert "Points: 30" in await choose(ann, table, "points", " 30 ")
    assert "Points: 24" in await choose(ann, table, "points", "")


async def test_a_deck_that_no_longer_fits_is_dropped_and_its_player_told(world, trio):
    ann, bob, _ = trio
    table = await world.open("arena", ann, bob)
    shelf = (await bob.press("Deck", on=table.board)).message
    starters = next(control for control in shelf.controls if control.options)
    assert "You bring" in await bob.use(shelf, starters, starters.options[0].value)
    await choose(ann, table, "points", "12")
    assert "deck does not fit" in bob.dm


async def test_a_change_gives_a_full_lobby_its_ten_minutes_again(world, trio):
    ann, bob, _ = trio
    table = await world.open("libtis", ann, bob, computers=3)
    await world.advance(minutes=9)
    await choose(ann, table, "variant", "quickstart")
    await world.advance(minutes=9)
    assert not table.started
    await world.advance(minutes=1)
    assert table.started and "quickstart" in world.channel.text.lower()


async def test_guests_a_name_a_size_and_standing_aside(world, trio):
    ann, bob, cy = trio
    table = await world.open("libertas", ann)
    await ann.choose("Only these people", bob, on=await ask(ann, table, "invite"))
    assert "you are invited" in world.channel.last and not bob.dms.messages
    assert "only for the people" in await cy.press("Join", on=table.board)
    await choose(ann, table, "name", "Wilhelmina's")
    await choose(ann, table, "sit", "no")
    await choose(ann, table, "start_at", "2")
    await table.add_computers()
    await table.join(bob)
    assert table.started and "Wilhelmina" in table.board
    await erase(ann)
    assert "Wilhelmina" not in table.board


async def test_a_lobby_moves_to_a_thread(world, trio):
    ann, bob, _ = trio
    table = await world.open("libtis", ann, bob)
    await choose(ann, table, "thread", "yes")
    thread = Place(world.platform, world.bot.referee.reader.table(int(table.id)).channel_id)
    assert "Players (2)" in thread.last and "Players (2)" not in world.channel.text
    assert "Your table is open." in await bob.command("limbo new")


async def test_a_guest_is_mentioned_once_however_often_the_list_changes(world, trio):
    ann, bob, cy = trio
    table = await world.open("libtis", ann, invite=f"<@{bob.id}>")
    for guest in (cy, bob, cy, bob):
        await ann.choose("Only these people", guest, on=await ask(ann, table, "invite"))
    assert [ping for message in world.channel.messages for ping in message.pings] == [bob.id, cy.id]

"""Picking, building and pasting decks, through the bot."""

import pytest

from cogs.arena.workshop import MOST_DECKS
from engines.arena.pack import house_pack
from storage import decks
from tests.cogs.club.playing import rush

LEGAL = "Mech, Pod, 10x Gun"


async def saved(world, person):
    return await world.call(world.bot.referee.database.read(decks.decks_of, person.id))


async def test_a_starter_deck_is_picked_in_private_and_played_with(world):
    ann = world.person("Ann")
    table = await world.open("arena", ann, computers=1)
    shelf = await ann.press("Deck", on=table.board)
    assert shelf.private
    assert "Croupier's own set" in shelf
    assert [option.label for option in shelf.message.options] == list(house_pack().decks)

    name, (crux, *cards) = next(iter(house_pack().decks.items()))
    assert f"You bring **{name}**" in await ann.pick(name, on=shelf)
    assert name not in table.place.text
    await table.start()
    hand = await ann.press("Details", on=await table.hand(ann))
    assert f"Your Crux\n**{crux}**" in hand.text
    assert all(card in hand.text for card in cards)


async def test_a_starter_deck_is_cut_down_to_a_low_limit(world):
    ann = world.person("Ann")
    table = await world.open("arena", ann, points=12)
    shelf = await ann.press("Deck", on=table.board)
    assert "12 cards, 12 points" in await ann.pick(shelf.message.options[0].value, on=shelf)


async def test_a_deck_is_built_card_by_card_and_outlasts_a_restart(world, manager):
    ann = world.person("Ann")
    table = await world.open("arena", ann, computers=1)
    page = await ann.press("Build a deck", on=await ann.press("Deck", on=table.board))
    assert "exactly one Crux, and this one has none" in page
    assert "(Bring this deck)" in page
    page = await ann.pick("vanguard", on=page)
    page = await ann.pick("mech", on=page)
    assert "**Cruxes:** Mech\n" in page.text, "a second Crux replaces the first"

    await world.restart()
    page = await ann.pick("Primary weapons (1)", on=page)
    for _ in range(12):
        page = await ann.pick("gun", on=page)
    remove = next(c for c in page.message.controls if c.label == "Remove a card")
    page = await ann.use(page.message, remove, "gun")
    assert "12 cards · 12 of 24 points" in page
    assert "You bring **My deck**" in page
    await table.start()
    assert "11x Gun" in await ann.press("Details", on=await table.hand(ann))


async def test_a_deck_edited_from_the_lobby_is_the_one_played(world, manager):
    await manager.command("arena deck", cards="Mech, 11x Gun", name="Mine")
    table = await world.open("arena", manager, computers=1)
    page = await manager.pick("Mine", on=await manager.press("Deck", on=table.board))

    async def choose(menu, value):
        control = next(c for c in page.message.controls if c.label.startswith(menu))
        return await manager.use(page.message, control, value)

    page = await choose("Edit a saved deck", str((await saved(world, manager))[0].id))
    page = await choose("Remove a card", "gun")
    assert "Until it is legal, you keep the cards that you last brought" in page
    assert "11x Gun" in await manager.press("Deck", on=table.board)

    page = await manager.pick("Primary weapons (1)", on=page)
    page = await choose("Add from", "sword")
    assert "You bring **Mine**" in page
    await table.start()
    hand = await manager.press("Details", on=await table.hand(manager))
    assert "10x Gun, Sword" in hand

    page = await choose("Add from", "sword")
    assert "keeps it as it was" in page


async def test_a_weapon_shows_its_side_before_it_is_added(world):
    ann = world.person("Ann")
    page = await ann.pick("Primary weapons", on=await ann.command("arena deck", name="New"))
    labels = {option.label.split(" · ")[0]: option.label for option in page.message.options}
    weapons = [card for card in house_pack().cards.values() if card.type == "primary"]
    assert {card.side for card in weapons} >= {"left", "right"}
    assert all(f"· {card.side} side ·" in labels[card.name] for card in weapons)


async def test_a_deck_is_renamed_and_keeps_its_cards(world, manager):
    await manager.command("arena deck", cards="Mech", name="Taken")
    page = await manager.command("arena deck", cards=LEGAL, name="Old")
    for typed, name in (("@Big  guns", "@Big guns"), (" ", "@Big guns"), ("taken", "taken 2")):
        page = await manager.submit(await manager.press("Rename", on=page), {"name": typed})
        decks_now = [(deck.name, deck.cards) for deck in await saved(world, manager)]
        assert decks_now == [("Taken", "Mech"), (name, LEGAL)]
    assert "now called **taken 2**" in page


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ("Mech, 3x Gun", "at least 12 cards, and this one has 4"),
        ("Mech, 24x Gun", "costs 25 points, and the limit is 24"),
        ("Mech, 200 guns", "at most 99 cards, and this one has 201"),
        ("12x Gun", "exactly one Crux, and this one has none"),
        ("Mech, Wraith, 10x Gun", "this one has **Mech** and **Wraith**"),
        ("Mech, Pod, Crate, 9x Gun", "at most one Deployment card"),
        ("Mech, 2x Sunlance, 9x Gun", "**Sunlance** is Unique"),
        ("Mech, 11x Railgnu", "no card called “Railgnu”. Did you mean **Railgun**?"),
        ("Mech, @everyone", "no card called “@\u200beveryone”"),
    ],
)
async def test_a_list_is_told_which_limit_it_breaks_and_is_kept(world, manager, cards, why):
    page = await manager.command("arena deck", cards=cards)
    assert page.private
    assert why in page
    assert [deck.cards for deck in await saved(world, manager)] == [cards]


async def test_a_pasted_list_with_a_slip_is_corrected_and_then_brought(world, manager):
    table = await world.open("arena", manager)
    form = await manager.press("Paste a list", on=await manager.press("Deck", on=table.board))
    page = await manager.submit(form, {"name": "*Guns*", "cards": "MECH\n- 6x gun\nsowrd x5"})
    assert "cannot be brought yet" in page

    form = await manager.press("Edit as text", on=page)
    assert "sowrd x5" in str(form.form)
    page = await manager.submit(form, {"name": "*Guns*", "cards": "MECH\n- 6x gun\nsword x5"})
    assert r"You bring **\*Guns\***" in page
    assert "6x Gun, 5x Sword" in page
    assert len(await saved(world, manager)) == 1


async def test_a_saved_deck_is_judged_by_the_table_that_it_is_brought_to(world, manager):
    assert "is legal" in await manager.command("arena deck", cards="Mech, 20x Gun", name="Big")
    table = await world.open("arena", manager, points=15)
    page = await manager.pick("Big", on=await manager.press("Deck", on=table.board))
    assert "costs 21 points, and the limit is 15" in page
    at_home = await manager.command("arena deck", name="big", where=manager.dms)
    assert "no card called “Mech”" in at_home


async def test_no_deck_is_saved_over_and_one_is_deleted_only_when_sure(world, manager):
    await manager.command("arena deck", cards=LEGAL, name="Mine")
    page = await manager.command("arena deck", cards="Mech", name="mine")
    assert [deck.name for deck in await saved(world, manager)] == ["Mine", "mine 2"]

    old, sure = page.message, await manager.press("Delete", on=page)
    assert len(await saved(world, manager)) == 2
    await manager.press("Delete it", on=sure)
    await manager.command("arena deck", cards=LEGAL)
    assert "has been deleted" in await manager.pick("wraith", on=old)
    assert [deck.cards for deck in await saved(world, manager)] == [LEGAL, LEGAL]


async def test_decks_are_limited_and_belong_to_one_person(world):
    ann, bob = world.people("Ann", "Bob")
    for _ in range(MOST_DECKS):
        await ann.command("arena deck", cards="Vanguard")
    assert "which is the limit" in await ann.command("arena deck", cards="Vanguard")
    assert "which is the limit" in await ann.press(
        "Paste a list", on=await ann.command("arena deck")
    )

    shelf = await bob.command("arena deck")
    assert "Edit a saved deck" not in shelf
    assert "is legal" in await bob.pick(shelf.message.options[0].value, on=shelf)
    await world.call(world.bot.referee.database.write(decks.delete_decks_of, ann.id))
    assert (len(await saved(world, ann)), len(await saved(world, bob))) == (0, 1)


async def test_a_deck_needs_a_seat_in_a_lobby(world):
    ann, bob = world.people("Ann", "Bob")
    table = await world.open("arena", ann, computers=1)
    assert "Press **Join** first" in await bob.press("Deck", on=table.board)
    shelf = await ann.press("Deck", on=table.board)
    await table.start()
    assert "already started" in await ann.pick(shelf.message.options[0].value, on=shelf)


async def test_a_rematch_keeps_each_players_deck(world, manager):
    bob = world.person("Bob")
    table = await world.open("arena", manager, bob, rounds=2)
    for person, cards in ((manager, "Mech, 11x Gun"), (bob, "Mech, 11x Sword")):
        form = await person.press("Paste a list", on=await person.press("Deck", on=table.board))
        await person.submit(form, {"name": "Mine", "cards": cards})
    await table.start()
    await rush(world, table)
    assert "same deck" in await manager.press("Rematch", on=table.board)
    assert "same deck" in await bob.press("Join", on=world.channel.last)
    lobby = world.channel.last
    assert "11x Gun" in await manager.press("Deck", on=lobby)
    assert "11x Sword" in await bob.press("Deck", on=lobby)

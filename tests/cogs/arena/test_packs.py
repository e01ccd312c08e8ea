"""A server's card pack, through the bot, and Discord's limits with the worst one."""

import pytest

from engines.arena.pack import LARGEST_PACK, MOST_CARDS
from storage import decks
from tests.engines.arena.field import PACK

GUN = '[[card]]\nname = "Zap"\ntype = "primary"\n'


def upload(person, text):
    return person.command("arena pack", file=("pack.toml", text))


async def test_only_a_manager_changes_the_cards(world, manager):
    ann = world.person("Ann")
    assert "Only someone with **Manage Server**" in await upload(ann, PACK.encode())
    page = await ann.command("arena pack")
    assert "The rest are Croupier's own set" in page
    assert "Only someone" in await ann.press("Back to the standard set", on=page)
    assert "only in a server" in await manager.command("arena pack", where=manager.dms)
    assert (await ann.press("Download", on=page)).message.files == {"pack.toml": PACK.encode()}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (GUN, "Card **Zap**, field **attack**: It is needed, and is missing."),
        (GUN + "atack = 1", "field **atack**: There is no such field. Did you mean **attack**?"),
        (GUN + "attack = { range = 9, dice = 99, damage = 1, target = 4 }", "cannot be “99”"),
        (GUN + "type =", "not valid TOML"),
        ("", "no cards"),
        ("#" * (LARGEST_PACK + 1), "larger than the limit of 65,536 bytes"),
    ],
    ids=["missing", "misspelt", "value", "syntax", "empty", "oversize"],
)
async def test_a_bad_pack_is_refused_with_its_reason_and_changes_nothing(world, manager, text, why):
    fetched = len(world.requests)
    assert why in await upload(manager, text.encode())
    assert len(text) < LARGEST_PACK or len(world.requests) == fetched + 1
    assert "Mech" in await manager.command("arena pack")


async def test_a_table_keeps_the_pack_that_it_was_opened_with(world, manager):
    table = await world.open("arena", manager, computers=1)
    reset = await manager.press("Back to the standard set", on=await manager.command("arena pack"))
    assert reset.message.files == {"former-pack.toml": PACK.encode()}

    await manager.command("arena deck", cards="Mech, 11x Gun", name="Old")
    assert "You bring" in await manager.pick("Old", on=await manager.press("Deck", on=table.board))
    await table.start()
    await world.restart()
    assert "**Mech**" in await manager.press("Details", on=await table.hand(manager))

    later = await world.open("arena", manager, where=world.new_channel())
    refused = await manager.pick("Old", on=await manager.press("Deck", on=later.board))
    assert "no card called “Mech”" in refused


async def test_the_template_can_be_edited_and_uploaded_and_the_reference_follows(world):
    mo = world.person("Mo", moderator=True)
    assert "Croupier's own set" in await mo.command("arena rules", topic="railgun")
    template = (await mo.press("Download", on=await mo.command("arena pack"))).message.files
    edited = template["pack.toml"].replace(b"One line, drawn very fast.", b"From my box.")
    assert "will use this pack" in await upload(mo, edited.replace(b"Hotwire", b"Jumper Cable"))

    card = await mo.command("arena rules", topic="railgun")
    assert "From my box" in card
    assert "From this server's pack" in card
    assert "Jumper Cable" in await mo.suggestions("arena rules", "topic", "jumper")


async def test_a_stored_pack_that_is_no_longer_valid_can_be_removed(world):
    mo, database = world.person("Mo", moderator=True), world.bot.referee.database
    await world.call(database.write(decks.replace_server_pack, world.server.id, "arena", GUN))
    assert "can no longer be used" in await mo.command("arena new")
    await mo.press("Back to the standard set", on=await mo.command("arena pack"))
    assert "Your table is open" in await mo.command("arena new")


def hostile(number):
    return f"{number:03}@everyone_*~|_*~|_*~|_*~|"


def worst_pack():
    """As many cards as a pack holds, with the longest names and the wordiest effects."""
    hit = 'on_hit = [{do = "burn", amount = 1, turns = 9}, {do = "drain"}, {do = "push"}]'
    attack = (
        f'attack = {{range = 72, dice = 12, damage = 1, target = 2, {hit}, template = "circle"}}'
    )
    kinds = [
        'type = "crux", health = 500, shields = 500, movement = 24',
        'type = "deployment", zone = 24, effects = [{do = "draw", amount = 4}, {do = "draw"}]',
        *[f'type = "{kind}", {attack}' for kind in ("primary", "auxiliary")] * 40,
        *['type = "module", passive = {armor = 1}'] * (MOST_CARDS - 82),
    ]
    cards = ",\n".join(f'{{name = "{hostile(n)}", {kind}}}' for n, kind in enumerate(kinds))
    deck = ", ".join(f"1x {hostile(n)}" for n in range(84))
    return f'card = [{cards}]\ndeck = [{{name = "{hostile(0)}", cards = "{deck}"}}]', deck


async def test_the_worst_pack_and_six_cruxes_stay_within_discords_limits(world):
    """The harness fails any request that Discord would refuse."""
    mo, (pack, deck) = world.person("~|*_`<>[]()#~|*_`<>M", moderator=True), worst_pack()
    assert "supplies 300 cards" in await upload(mo, pack.encode())
    page = await mo.command("arena deck", cards=deck, name=hostile(1))
    page = await mo.pick("Modules (9)", on=page)
    assert "Add from Modules (9)" in page

    table = await world.start("arena", mo, computers=5, points=99, rounds=6)
    await table.play(moves=5)
    details = await mo.press("Details", on=table.board)
    assert all(f"P{seat} **" in details for seat in range(1, 7))
    assert "Walls:" in details
    assert "Inventory" in await mo.press("Details", on=await table.hand(mo))
    assert "@everyone" not in table.place.text + mo.dms.text + details.text

"""Whatever a pack says stays text, and its lookalikes stay apart, through whole games."""

import json
import re
from importlib.resources import files

from engines.arena.pack import house_pack
from referee.records.game_record import read_record, verify_record
from storage import decks
from tests.cogs.arena.test_packs import upload
from tests.engines.arena.test_naming import pack_text

HOUSE = house_pack()
# What Discord would act on, had it not been escaped.
LIVE = re.compile(r"\]\(|://|@here|<#|~~|\|\||(?<!\\)`\|")


def hostile(number):
    """All have the same letters, so only their signs tell them apart."""
    signs = f"{number:06b}".replace("0", "~").replace("1", "*")
    return f"[](a://b)@here<#1>`||{signs}"


def hostile_pack():
    """Croupier's own cards and decks, with every string replaced."""
    text = files("engines.arena").joinpath("cards.toml").read_text("utf-8")
    names = {name: hostile(n) for n, name in enumerate([HOUSE.name, *HOUSE.cards, *HOUSE.decks])}
    text = re.sub("(?m)^text = .*", f'text = "# {hostile(0)}\\\\n> https://example.com"', text)
    for name in sorted(names, key=len, reverse=True):
        text = text.replace(f'{name}"', f'{names[name]}"')
    return text, names


def formatted(message):
    """The parts of a message in which Discord reads Markdown."""
    yield message.content or ""
    for embed in message.embeds:
        yield from (embed.get("title", ""), embed.get("description", ""))
        yield from (field["name"] + field["value"] for field in embed.get("fields", ()))


def assert_inert(*messages):
    text = "\n".join(part for message in messages for part in formatted(message))
    assert not [
        line for line in text.replace("https://discord.com", "").split("\n") if LIVE.search(line)
    ]
    return text


async def test_the_reference_the_decks_and_refusals_show_a_pack_as_text(world):
    mo, (pack, names) = world.person("Mo", moderator=True), hostile_pack()
    replies = [await upload(mo, pack.encode())]
    for name in ("Sunlance", "Vanguard", "Night Hunt"):
        replies.append(await mo.command("arena rules", topic=names[name]))
    shelf = await mo.command("arena deck")
    replies += [shelf, editor := await mo.pick(names["Night Hunt"], on=shelf)]
    replies.append(await mo.pick(f"{names['Bastion']} · 1 point", on=editor))
    crux, unique = names["Wraith"], names["Sunlance"]
    for cards in (
        f"{crux}, {names['Bastion']}",
        f"{crux}, 2x {unique}, Sideboard: {crux}",
        crux[:-1],
    ):
        replies.append(await mo.command("arena deck", cards=cards, name=crux))
    card = f'[[card]]\nname = "{crux}"\n'
    for bad in (
        f'{card}type = "{crux}"',
        f'{card}"{crux}" = 1',
        f'{card}"{crux}" = 1\n["{crux}"]\n["{crux}"]',
        f'{card}type = "platform"\nmovement = 3\nlink = "{unique}x"',
        f'{pack}\n[[deck]]\nname = "{crux}"\ncards = "{crux}x"',
        card + card,
    ):
        replies.append(await upload(mo, bad.encode()))
    for reply in replies:
        assert "@\u200bhere" in assert_inert(*reply.messages)


async def test_a_whole_game_shows_a_pack_as_text(world):
    mo, ann, (pack, names) = world.person("Mo", moderator=True), world.person("Ann"), hostile_pack()
    await upload(mo, pack.encode())
    table = await world.start("arena", mo, ann, computers=2, rounds=5)
    seen = []
    while not table.over:
        for person in table.waiting:
            for verb in ("attack", "play"):
                typed = f"{verb} {names['Railgun']} p6"
                seen += (await person.command("arena play", move=typed)).messages
        await table.play(moves=6)
        seen += [*mo.dms.messages[-2:], *(await mo.press("Details", on=table.board)).messages]
        seen += (await mo.press("Log", on=table.board)).messages
    replay = await mo.press("Replay", on=table.board)
    for _ in range(int(re.search(r"(\d+) moves follow", replay.text)[1]) // 10):
        replay = await mo.press("On 10", on=replay)
        seen.append(replay.message)
    assert "Move " in replay
    text = assert_inert(*seen, *table.place.messages, *mo.dms.messages, *ann.dms.messages)
    assert re.search(r"equips \*\*\\\[", text)
    assert re.search(r"attacks .* with \*\*\\\[", text)
    (record,) = (await mo.press("Download", on=table.board)).message.files.values()
    verify_record(read_record(record))
    assert json.loads(record)["pack"].endswith(pack)


async def test_an_upload_adds_a_lookalike_and_a_stored_pack_still_replaces_by_it(world):
    mo, text = world.person("Mo", moderator=True), pack_text("Railgun+")
    database = world.bot.referee.database
    await world.call(database.write(decks.replace_server_pack, world.server.id, "arena", text))
    assert "Standard cards replaced" in await mo.command("arena pack")
    assert "2x Railgun+" in await mo.command("arena deck", cards="Railgun, Railgun+")

    page = await upload(mo, text.encode())
    assert "Standard cards replaced" not in page
    assert (await mo.press("Download", on=page)).message.files == {"pack.toml": text.encode()}
    await world.restart()
    editor = await mo.command("arena deck", cards="Railgun, Railgun+")
    assert "Railgun, Railgun+" in editor


async def test_a_sideboard_is_named_kept_and_not_brought(world):
    ann = world.person("Ann")
    cards = "Deck\n1 Vanguard\n11 Autocannon\n\nSideboard:\n1 Railgun"
    note = "The sideboard is left out, since this game has none: “1 Railgun”."
    editor = await ann.command("arena deck", cards=cards, name="Mine")
    assert "12 cards · 12 of 24 points" in editor
    assert note in editor
    assert note in await ann.pick("wraith", on=editor)
    table = await world.open("arena", ann)
    brought = await ann.pick("Mine", on=await ann.press("Deck", on=table.board))
    assert note in brought
    assert "You are bringing 12 cards" in brought

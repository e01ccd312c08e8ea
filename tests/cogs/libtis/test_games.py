"""Whole games of Libtis through the real bot."""

import re

import pytest

from engines.libtis.cards import Bonus, Card

POINTS = {"🌙": 6, "☀": 5, "🌊": 5, "🍃": 4, "🐍": 4, "🪢": 3}


def named(kind, text):
    return {each.title for each in kind if re.search(rf"\b{each.title}\b", text)}


@pytest.mark.parametrize(
    ("variant", "chips", "computers"),
    [("standard", "open", 2), ("quickstart", "hidden", 3), ("advanced", "open", 4)],
)
async def test_a_whole_game(world, variant, chips, computers):
    people = world.people("Ann")
    players = len(people) + computers
    table = await world.start("libtis", *people, computers=computers, variant=variant, chips=chips)
    hands = [named(Card, person.dm.text.partition("Your hand")[2]) for person in people]
    assert [len(hand) for hand in hands] == [4 if players == 5 else 5] * len(people)

    await table.play(moves=7)
    await world.restart()
    await table.play()

    stories = [post for post in world.channel.messages if "of 3: the chips" in post]
    assert len(stories) == 3
    finale = table.board
    assert "Rematch" in finale.labels
    assert finale.picture
    assert len(named(Bonus, finale.text)) == (0 if variant == "quickstart" else players)
    for person in people:
        taken = re.findall(
            rf"^{person.name}: \*\*\+\d+\*\*(.*)", "\n".join(map(str, stories)), re.M
        )
        for_chips = sum(POINTS.get(symbol, 0) for symbol in "".join(taken))
        score = rf"{person.name} · (\d+) points?\**\n\*\*(\d+)\*\* for .*(?:\n\*\*(\d+)\*\* for)?"
        total, *parts = (int(figure or 0) for figure in re.search(score, finale.text).groups())
        assert (parts[0], total) == (for_chips, sum(parts))


async def test_the_draft_is_private(world):
    table = await world.start("libtis", *world.people("Ann", "Bob", "Cy"), variant="advanced")
    offers = []
    for _ in range(3):
        (drafter,) = table.waiting
        assert len(named(Card, drafter.dm.text)) == 5
        offers.append(named(Bonus, " ".join(drafter.dm.labels)))
        kept = min(offers[-1])
        reply = await drafter.press(kept)
        assert f"Keep **{kept}**" in reply
        await table.step(drafter, reply.message)
        assert f"Your bonus card: {kept}" in await table.hand(drafter)
    assert len(offers[0]) == 6
    assert offers[1:] == [offer - {min(offer)} for offer in offers[:2]]
    assert "Round 1 of 3" in table.board
    _lobby, *posts = world.channel.messages
    assert named(Bonus, "\n".join(post.text for post in posts)) == set()


async def test_a_turn_by_buttons_and_a_turn_by_typing(world):
    table = await world.start("libtis", *world.people("Ann", "Bob", "Cy"))
    (first,) = table.waiting
    places = (await table.step(first, first.dm)).message
    assert re.search(r"You gain 1 \w+ \(\+\d\)", str(places).replace("\\", ""))
    await table.step(first, places)
    assert f"{first.name} played" in table.board

    (second,) = table.waiting
    refused = await second.command("libtis play", move="bard to desert")
    assert refused.private
    assert "Bard is not in your hand" in refused
    move = next(iter((await second.suggestions("libtis play", "move")).values()))
    assert (await second.command("libtis play", move=move.upper())).private
    card, location = move.split(" to ")
    assert f"{second.name} played {card}: a cube to the **{location}**" in table.board

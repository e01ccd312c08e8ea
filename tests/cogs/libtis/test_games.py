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
    pages = [await person.press("Details", on=person.dm) for person in people]
    hands = [named(Card, page.text.partition("Your hand")[2]) for page in pages]
    assert [len(hand) for hand in hands] == [4 if players == 5 else 5] * len(people)

    await table.play(moves=7)
    await world.restart()
    await table.play()

    stories = [post for post in world.channel.messages if "of 3: the chips" in post]
    assert len(stories) == 3
    finale = table.board
    assert "Rematch" in finale.labels
    assert finale.picture
    finale = await world.people("Zoe")[0].press("Details", on=finale)
    assert len(named(Bonus, finale.text)) == (0 if variant == "quickstart" else players)
    for person in people:
        taken = re.findall(
            rf"^. {person.name}: \*\*\+\d+\*\*(.*)", "\n".join(map(str, stories)), re.M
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
        turn = drafter.dm
        assert len(named(Card, (await drafter.press("Details", on=drafter.dm)).text)) == 5
        offers.append(named(Bonus, " ".join(turn.labels)))
        kept = min(offers[-1])
        reply = await drafter.press(kept, on=turn)
        assert f"Keep **{kept}**" in reply
        await table.step(drafter, reply.message)
        assert f"Your bonus card: {kept}" in await drafter.press("Details", on=turn)
    assert len(offers[0]) == 6
    assert offers[1:] == [offer - {min(offer)} for offer in offers[:2]]
    assert "Round 1 of 3" in table.board
    _lobby, *posts = world.channel.messages
    assert named(Bonus, "\n".join(post.text for post in posts)) == set()


async def test_a_turn_by_buttons_and_a_turn_by_typing(world):
    table = await world.start("libtis", *world.people("Ann", "Bob", "Cy"))
    (first,) = table.waiting
    places = (await table.step(first, first.dm)).message
    assert re.fullmatch(r"\w+ \+\d", places.labels[0])
    await table.step(first, places)
    assert f"{first.name} played" in table.board

    (second,) = table.waiting
    refused = await second.command("libtis play", move="bard to desert")
    assert refused.private
    assert "Bard is not in your hand" in refused
    move = next(iter((await second.suggestions("libtis play", "move")).values()))
    assert (await second.command("libtis play", move=move.upper())).private
    card, location = move.split(" to ")
    assert f"{second.name} played {card} to the {location}." in table.board


async def send_a_cube(person, message, moving):
    """Presses the first card and location, and then the last source if a cube is to move."""
    message = (await person.press(message.labels[0], on=message)).message
    if moving:
        message = (await person.press("Move a cube…", on=message)).message
    message = (await person.press(message.labels[0], on=message)).message
    if moving:
        assert "take the cube from where?" in message
        message = (await person.press(message.labels[1], on=message)).message
    return message


@pytest.mark.parametrize("moving", [False, True])
async def test_a_turn_is_two_presses_unless_a_cube_is_to_move(world, moving):
    table = await world.start("libtis", *world.people("Ann", "Bob", "Cy"))
    await table.play(moves=3)
    (mover,) = table.waiting
    await send_a_cube(mover, mover.dm, moving)
    assert mover not in table.waiting
    board = await mover.press("Details", on=table.board)
    assert f"**{mover.name}**: 3 cards, {12 if moving else 11} in supply." in board


@pytest.mark.parametrize("moving", [False, True])
async def test_a_move_is_queued_in_the_same_way(world, moving):
    people = world.people("Ann", "Bob", "Cy")
    table = await world.start("libtis", *people)
    await table.play(moves=3)
    idle = next(person for person in people if person not in table.waiting)
    cards = await idle.press("Queue a move", on=await table.hand(idle))
    queued = await send_a_cube(idle, cards.message, moving)
    assert f"send a cube {'from' if moving else 'to'} the" in queued

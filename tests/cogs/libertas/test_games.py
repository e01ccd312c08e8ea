"""Libertas through the real bot."""

import pytest

from cogs.drawing.palette import SEAT_MARKS


@pytest.mark.parametrize(
    ("computers", "options"),
    [(0, {"racks": "open"}), (1, {"small_scores": True}), (2, {"occupation": True})],
)
async def test_a_whole_game(world, computers, options):
    table = await world.start(
        "libertas", *world.people("Ann", "Bob"), computers=computers, **options
    )
    await table.play()
    details = await table.people[0].press("Details", on=table.board)
    for mark in SEAT_MARKS[: 2 + computers]:
        assert mark in details


async def test_a_take_made_for_you_says_so_in_your_dm_and_your_log(world):
    people = world.people("Ann", "Bob")
    table = await world.start("libertas", *people)

    def told():
        return [p for p in people if any("took it for you" in m for m in p.dms.messages)]

    await table.play(until=told)
    assert "You could take only " in told()[0].dms.text
    assert "so I took it for you" in await told()[0].press("Log", on=table.board)


async def test_the_scorer_reads_a_typed_rack_and_names_a_fault(world):
    ann = world.person("Ann")
    reply = await ann.command("libertas score", rack="red 4, 5R, r6 L", where=ann.dms)
    assert reply.text.endswith("Total: 700**")
    assert "Total: 35" in await ann.command("libertas score", rack="R4 R5 R6 L", small_scores=True)
    assert "(R4) is given twice" in await ann.command("libertas score", rack="R4 4r")
    assert "“Q9” is not a card" in await ann.command("libertas score", rack="R4 Q9")


async def test_the_scorer_reads_playing_cards_and_answers_in_them(world):
    ann = world.person("Ann")
    reply = await ann.command("libertas score", rack="4H 5H 6H")
    assert "Hearts run: 4H 5H 6H = 120" in reply
    assert "the total is 6" in reply
    reply = await ann.command("libertas score", rack="4♥️ 5♥️ 6♥️ Q♠️", small_scores=True)
    assert reply.text.endswith("Total: 35**")
    for rack, why in [
        ("4H 4h", "4H is given twice"),
        ("R4 5H", "“R4” is not a playing card"),
        ("12H", "“12H” is not a playing card"),
        ("4H joker", "A joker stands for an Ocupante"),
    ]:
        assert why in await ann.command("libertas score", rack=rack)

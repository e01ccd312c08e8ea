"""Reviews through the bot."""

import json
import re
from dataclasses import replace
from functools import partial

import pytest

from engines.limbo.tactics import LimboTactics
from engines.review.work import finish
from referee.computers import reviews
from referee.computers.pool import ComputerPool
from referee.records.game_record import read_record
from referee.records.reviewing import review_of
from storage.preferences import change_profile


@pytest.fixture(autouse=True)
def frugal(monkeypatch):
    monkeypatch.setattr(LimboTactics, "review_playouts", 800)


async def text_mode(world, person, *, on=True):
    choice = partial(replace, text_only=on)
    await world.call(world.bot.referee.database.write(change_profile, person.id, choice))


async def finished_game(world, *people, game="limbo", **options):
    for person in people:
        await text_mode(world, person)
    table = await world.start(game, *people, computers=3 - len(people), **options)
    await table.play()
    return table


async def review(person, table):
    reply = await person.press("Review", on=table.board)
    assert reply.private
    return reply.message.now


async def exported(person, table):
    reply = await person.press("Send me my data", on=await person.command("privacy"))
    [data] = reply.message.files.values()
    return next(each for each in json.loads(data)["tables"] if str(each["id"]) == table.id)[
        "review"
    ]


async def record_of(person, table):
    [data] = (await person.press("Download", on=table.board)).message.files.values()
    return read_record(data)


def count(world, rows):
    def query(db):
        return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    return world.bot.referee.database.read_on_loop(query)


async def test_a_player_sees_the_chart_tries_again_and_is_told_the_better_move(world):
    ann, bob, eve = world.people("Ann", "Bob", "Eve")
    table = await finished_game(world, ann, bob)
    assert "own players" in await eve.press("Review", on=table.board)
    in_words = await review(ann, table)
    assert not in_words.picture and re.search(r"At the start.*Ann: \d+%.*Bob: \d+%", in_words.text)

    await text_mode(world, ann, on=False)
    page = await review(ann, table)
    assert len(page.picture) < 120_000 and "Turning points" in page
    assert "After move" in await ann.press("Details", on=page)
    stored = await exported(ann, table)
    offline = finish(review_of(await record_of(ann, table), stored["seat"]))
    worst = offline.moments[0]
    assert [each["move"] for each in stored["moments"]] == [each.move for each in offline.moments]

    turn = (await ann.press("Decision 1", on=page)).message
    assert f"move {worst.move}" in turn and turn.picture and "The better move" not in turn
    await world.restart()
    while "The better move" not in turn:
        turn = (await table.step(ann, turn)).message
    assert f"about {round(100 * worst.cost)} wins in 100" in turn and turn.picture
    assert re.search("You found it|you made in the game|as good|you tried", turn.text)
    assert (await ann.press("Details", on=turn)).message.text
    turn = await ann.press("Decision 1", on=await ann.press("Review", on=turn))
    shown = await ann.press("Show me", on=turn)
    assert "The better move" in shown
    best = await ann.press("Best move", on=await ann.press("Review", on=shown))
    assert f"move {offline.best.move}" in best and best.message.picture


async def test_a_review_says_it_is_working_outlives_a_restart_and_is_worked_out_once(
    world, monkeypatch
):
    ann, bob = world.people("Ann", "Bob")
    table = await finished_game(world, ann, bob)
    await world.call(world.bot.referee.reviews.stop())
    waiting = await review(ann, table)
    assert "working out your review" in waiting
    assert "waiting its turn" in await review(bob, table)
    await bob.press("Delete my data", on=await bob.command("privacy"))
    await bob.press("Yes, delete my data")
    await world.restart()
    assert "Turning points" in waiting.now
    assert (count(world, "reviews"), count(world, "posts WHERE key LIKE 'review:%'")) == (1, 0)
    monkeypatch.delattr(ComputerPool, "when_free")
    assert (await review(ann, table)).text == waiting.now.text


async def test_requests_are_limited_and_a_failure_is_told_and_can_be_retried(world, monkeypatch):
    ann = world.person("Ann")
    first = await finished_game(world, ann)
    second = await finished_game(world, ann, where=world.new_channel())
    monkeypatch.setattr(reviews, "MOST_IN_AN_HOUR", 1)
    with monkeypatch.context() as broken:
        broken.setattr(LimboTactics, "worths", None)
        assert "could not work out" in await review(ann, first)
    assert "an hour for each person" in await review(ann, second)
    await world.advance(hours=1)
    assert "Turning points" in await review(ann, first)


async def test_moves_of_stand_ins_orders_and_successors_are_not_a_players_own(world):
    ann, bob, cy = world.people("Ann", "Bob", "Cy")
    for person in (ann, bob, cy):
        await text_mode(world, person)
    table = await world.start("limbo", ann, bob, computers=1)
    by_hand = {ann: [], bob: [], cy: []}

    async def play(moves):
        for _ in range(moves):
            person, before = table.waiting[0], count(world, "moves")
            await table.move(person)
            by_hand[person].append(before + 1)

    await play(3)
    late = table.waiting[0]
    await world.advance(hours=25)
    await play(3)
    quitter = bob if late is ann else ann
    if late in table.waiting:
        await play(1)
    cards = (await late.press("Queue my next card", on=await table.hand(late))).message
    await late.use(cards, cards.controls[0])
    await play(1)
    await quitter.press("Resign", on=await quitter.press("More", on=await table.hand(quitter)))
    await quitter.press("Yes, resign")
    await cy.press("Take this seat", on=table.board)
    table.people = [late, cy]
    while not table.over:
        await play(1)
    record = await record_of(late, table)
    seat = record.movers[by_hand[late][0] - 1]
    assert sum(record.movers[number - 1] == seat for number in record.automatic) == 2
    assert not set(record.automatic) & {number for own in by_hand.values() for number in own}
    for person, own in by_hand.items():
        assert f"I judged {len(own)} decisions" in await review(person, table)

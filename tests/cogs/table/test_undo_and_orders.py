import pytest

from tests.cogs.club.clubhouse import sql, stored
from tests.cogs.club.playing import rush


def order_of_play(table, trio):
    first = trio.index(table.waiting[0])
    return trio[first:] + trio[:first]


async def give_order(person, message):
    """Take the first choice at each step."""
    while "Withdraw order" not in message.labels:
        control = next(c for c in message.controls if c.custom_id.startswith("order:"))
        values = [option.value for option in control.options[:1]]
        message = (await person.use(message, control, *values)).message
    return message


async def test_undo_is_seen_by_the_table_and_withdraws_the_next_notice(table, trio):
    first, second, _ = order_of_play(table, trio)
    before = first.dm
    await table.move(first)
    notice, moved = second.dm, first.dm
    await first.press("Undo…", on=moved)
    assert "took back their last move" in table.board and "played" not in table.board
    assert first.dm.labels == before.labels
    assert "not your turn after all" in notice.now and not notice.now.controls
    assert "decision that is over" in await second.use(notice, notice.controls[0])
    assert "decision that is over" in await first.use(before, before.controls[0])
    assert "can no longer be taken back" in await first.press("Undo…", on=moved)
    await table.move(first)
    assert second.dm.id != notice.id and not second.dm.silent


async def test_undo_ends_when_another_person_has_chosen(table, trio):
    first, second, _ = order_of_play(table, trio)
    await table.move(first)
    moved = first.dm
    await table.move(second)
    assert "can no longer be taken back" in await first.press("Undo…", on=moved)


async def test_undo_takes_computers_open_replies_with_it(world, trio):
    ann = trio[0]
    table = await world.start("libertas", ann, computers=1)
    await table.move(ann)
    before = table.board
    await table.move(ann)
    await ann.press("Undo…", on=ann.dm)
    assert table.board.picture == before.picture


@pytest.mark.parametrize("game", ["libtis", "limbo", "libertalia"])
async def test_undo_cannot_be_used_to_peek_at_a_computers_card(world, trio, game):
    ann = trio[0]
    table = await world.start(game, ann, computers=2)
    await table.move(ann)
    assert "[Undo" not in await table.hand(ann)


async def test_undo_does_not_wind_the_clock_up_again(world, table):
    (person,) = table.waiting
    await world.advance(hours=23)
    await table.move(person)
    await person.press("Undo…")
    await world.advance(hours=1.1)
    assert f"{person.name} ran out of time" in table.board


@pytest.mark.parametrize("game", ["libtis", "limbo"])
async def test_a_queued_move_is_private_is_played_and_its_owner_is_told(world, trio, game):
    table = await world.start(game, *trio)
    first, second, third = order_of_play(table, trio)
    requests, board = world.rate_limited_requests, table.board
    assert "Your standing order" in await give_order(second, second.dm)
    assert world.rate_limited_requests == requests and str(table.board) == str(board)
    await table.move(first)
    assert table.waiting == [third]
    assert "Your standing order moved for you" in second.dm and second.dm.silent
    assert "order" not in table.board.text + third.dm.text


async def test_an_order_can_be_withdrawn(table, trio):
    first, second, _ = order_of_play(table, trio)
    await second.press("Withdraw order", on=await give_order(second, second.dm))
    await table.move(first)
    assert table.waiting == [second]


async def test_ranking_booty_saves_the_wait_for_it(world, trio):
    table = await world.start("libertalia", *trio[:2])
    for _ in range(4):
        day = table.board.embeds[0]["description"].splitlines()[0]
        for person in trio[:2]:
            await give_order(person, await table.hand(person))
        await table.play(until=lambda day=day: day not in table.board, by_hand=True)
    told = [message for person in trio for message in person.dms.messages]
    assert any("Your standing order moved for you" in message.content for message in told)
    assert not any("pick booty" in message.content for message in told)


async def test_two_misses_with_an_order_between_them_are_not_in_a_row(world, trio):
    table = await world.start("libertas", *trio[:2])
    (absent,) = table.waiting
    (other,) = set(trio[:2]) - {absent}
    await world.advance(hours=24.1)
    await give_order(absent, await table.hand(absent))
    while f"Waiting for **{other.name}**" in table.board:
        await table.move(other, by_hand=True)
    await world.advance(hours=24.1)
    log = await other.press("Log", on=table.board)
    assert log.text.count(f"{absent.name} ran out of time, so") == 2


def undo_button(person):
    return next(label for label in person.dm.labels if label.startswith("Undo"))


async def test_undone_moves_do_not_count_against_someone_who_comes_back(world, trio):
    ann, bob, _ = trio
    table = await world.start("libertas", ann, bob)
    while not (await stored(world, table)).seats[1].kept:
        if not await table.move(ann):
            await world.advance(hours=24.1)
    before = await stored(world, table)
    for _ in range(12):
        await table.move(ann)
        await ann.press(undo_button(ann))
    after = await stored(world, table)
    assert [each.moves for each in after.seats + after.stays] == [
        each.moves for each in before.seats + before.stays
    ]
    await bob.press("Take my seat back")
    await rush(world, table)
    assert sql(world, "SELECT part FROM placings") == [("stayed",), ("stayed",)]


async def test_a_move_that_is_undone_does_not_forgive_a_missed_turn(world, trio):
    table = await world.start("libertas", *trio[:2])
    (late,) = table.waiting
    await world.advance(hours=24.1)
    await table.move(next(person for person in trio if person is not late))
    await table.move(late)
    await late.press(undo_button(late))
    await world.advance(hours=24.1)
    assert f"keeping the seat of {late.name}" in table.board

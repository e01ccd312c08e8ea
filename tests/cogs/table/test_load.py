"""What keeps the bot quick when it is busy. Time here is simulated; `benchmarks.load` times it."""

import asyncio
import gc
import threading
from collections import defaultdict
from io import BytesIO
from itertools import pairwise

import pytest

from cogs.messages.page import Page
from cogs.messages.request_limiter import PRIORITY, RequestLimiter
from cogs.registry import presenter_for
from engines.registry import engine_for
from referee.runtime.priority import PressPriority
from storage.outbox import ROUTINE, URGENT
from tests.harness import open_world


@pytest.mark.parametrize("game", ["libtis", "limbo", "libertalia", "libertas"])
async def test_a_turn_takes_two_requests_or_three_with_an_old_board(world, trio, game):
    table = await world.start(game, *trio)
    before = world.rate_limited_requests
    await table.play(moves=6)
    assert 6 <= world.rate_limited_requests - before <= 2.5 * 6

    before = world.rate_limited_requests
    for _ in range(3):
        board = table.board
        await world.advance(minutes=61)
        await table.next_move()
        assert board.now is None
    assert world.rate_limited_requests - before <= 3.5 * 3


async def test_a_persons_turn_is_passed_on_ahead_of_missed_deadlines(world, trio):
    for number in range(3):
        people = world.people(f"Di {number}", f"Ed {number}", f"Flo {number}")
        await world.start("limbo", *people, where=world.new_channel())
    await world.advance(hours=12)
    table = await world.start("libtis", *trio)
    await world.advance(hours=11, minutes=50)
    world.bot.sender._limiter = RequestLimiter(per_second=0.02)
    await world.advance(minutes=11)

    mover = table.waiting[0]
    await table.move(mover)
    moved = len(world.requests)
    await world.advance(minutes=20)
    paths = [request.path for request in world.requests[moved:] if request.rate_limited]
    places = [table.place, *(person.dms for person in trio)]
    ours = [any(f"/{place.id}/" in path for place in places) for path in paths]
    # The new board and the notice were asked for together. Removing the old board comes after.
    assert ours[:2] == [True, True] and ours.count(False) >= 6
    assert table.waiting and mover not in table.waiting


async def test_someone_who_presses_without_end_is_slowed_and_nobody_else_is(tmp_path):
    async with open_world(tmp_path, presses_per_second=0.5) as world:
        table = await world.start("libtis", *world.people("Ann", "Bob", "Cy"))
        mover = table.waiting[0]
        presser = next(person for person in table.people if person is not mover)
        await world.advance(60)
        world.pace, requests = 0, world.rate_limited_requests
        replies = [await presser.press("Details", on=table.board) for _ in range(12)]
        slowed = ["pressing faster" in reply and "Wait" in reply for reply in replies]
        assert slowed == [False] * 7 + [True] * 5
        assert replies[-1].private and world.rate_limited_requests == requests
        assert await table.move(mover)
        await world.advance(3)
        assert "Round 1" in await presser.press("Details", on=table.board)


@pytest.mark.parametrize(("priority", "least"), [(URGENT, 45), (ROUTINE, 40)])
async def test_the_pace_stays_under_discords_limit_and_near_it(world, priority, least):
    limiter, times = RequestLimiter(47), []

    async def request():
        PRIORITY.set(priority)
        await limiter.wait_for_turn()
        times.append(world.now.timestamp())

    async def backlog():
        await asyncio.gather(*(request() for _ in range(251)))

    await world.call(backlog())
    assert min(late - early for early, late in zip(times, times[50:], strict=False)) > 1.05
    assert 250 / (times[-1] - times[0]) >= least


@pytest.mark.parametrize(("late", "delay"), [(10, 0.3), (1, 1.0)])
async def test_requests_that_leave_late_neither_crowd_nor_stall_the_rest(world, late, delay):
    limiter, times = RequestLimiter(47), []

    async def request(delay):
        turn = await limiter.wait_for_turn()
        await asyncio.sleep(delay)
        turn.leaving()
        times.append(world.now.timestamp())

    async def backlog():
        await asyncio.gather(*(request(delay * (number < late)) for number in range(150)))

    await world.call(backlog())
    assert min(late - early for early, late in zip(times, times[50:], strict=False)) > 1
    assert max(after - before for before, after in pairwise(times)) < 0.35


async def test_pictures_are_freed_without_waiting_for_a_collection(world, trio):
    table = await world.start("libtis", *trio, hints=True)
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        (awaited,) = table.waiting
        await awaited.press("Hint", on=table.turn(awaited))
        await table.play(moves=2)
        gc.collect()
        assert not [each for each in gc.garbage if isinstance(each, Page | BytesIO)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()


async def test_other_work_gives_way_to_presses_but_not_for_ever(world):
    priority = PressPriority()

    async def waited(presses, answered):
        async def press():
            for number in range(presses):
                priority.join(number)
                await asyncio.sleep(0.05)
                if answered:
                    priority.leave(number)

        pressing, began = asyncio.create_task(press()), world.now
        await asyncio.sleep(0)
        async with priority.giving_way("pages"):
            seconds = (world.now - began).total_seconds()
        await pressing
        return round(seconds, 2)

    assert await world.call(waited(0, answered=True)) == 0
    assert await world.call(waited(1, answered=True)) == 0.05
    assert await world.call(waited(40, answered=True)) == 1
    assert await world.call(waited(1, answered=False)) == 0.15


@pytest.mark.parametrize("game", ["libertas", "arena"])
async def test_a_game_that_can_be_slow_never_runs_on_the_event_loop(world, trio, game, monkeypatch):
    table = await world.start(game, *trio[:2])
    threads = defaultdict(set)

    def watch(owner, name):
        method = getattr(owner, name)

        def watched(*args):
            threads[name].add(threading.current_thread())
            return method(*args)

        monkeypatch.setattr(owner, name, watched)

    for name in ("apply", "view", "offer"):
        watch(type(engine_for(game)), name)
    watch(presenter_for(game), "picture")
    await table.play(moves=2)
    assert len(threads) == 4
    assert not any(threading.current_thread() in used for used in threads.values())

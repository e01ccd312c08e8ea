"""Real worker processes, which are stopped and killed as they might be on a host."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from engines.levels import Level
from engines.registry import engine_for
from referee.computers.pool import ComputerPool
from tests.games import matches

LIMBO = engine_for("limbo")


@pytest.fixture
async def computers():
    computers = ComputerPool(thinking=0.2, workers=1)
    yield computers
    await computers.close()


async def move_by(computers, level=Level.NORMAL):
    """Ask for a move, and check that it is legal."""
    step = matches("limbo")[0].steps[0]
    text = await computers.choose("limbo", LIMBO.view(step.state, step.seat), step.seat, level, 1)
    assert text in map(LIMBO.notation, LIMBO.moves(step.state, step.seat))
    return text


def process_of(computers):
    (worker,) = computers.workers.values()
    return worker.process


async def test_without_thinking_no_process_starts():
    computers = ComputerPool(thinking=0)
    for level in Level:
        await move_by(computers, level)
    assert not computers.workers
    await computers.close()


async def test_one_low_priority_worker_serves_every_move_and_ends_with_the_bot(computers):
    assert not computers.workers
    await move_by(computers)
    process = process_of(computers)
    await move_by(computers, Level.EASY)
    assert process_of(computers) is process
    assert os.getpriority(os.PRIO_PROCESS, process.pid) == 19
    await computers.close()
    assert process.poll() is not None
    await move_by(computers)
    assert not computers.workers


async def test_a_worker_that_dies_in_mid_thought_is_replaced(computers, caplog):
    await move_by(computers)
    first = process_of(computers)
    first.send_signal(signal.SIGSTOP)
    asked = asyncio.ensure_future(move_by(computers))
    await asyncio.sleep(0.05)
    first.kill()
    await asked
    assert "died or hung" in caplog.text
    await move_by(computers)
    assert process_of(computers).pid != first.pid


async def test_a_worker_that_hangs_is_killed_and_the_move_still_made(computers):
    await move_by(computers)
    first = process_of(computers)
    first.send_signal(signal.SIGSTOP)
    computers.patience = 0.05
    await move_by(computers)
    assert first.poll() == -signal.SIGKILL
    assert not computers.workers


async def test_the_move_is_made_when_no_process_can_be_started(computers, monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    await move_by(computers)
    assert "Could not start" in caplog.text


async def test_waiting_moves_share_the_time_of_one():
    computers = ComputerPool(workers=1)
    assert (computers.seconds_for(Level.NORMAL), computers.seconds_for(Level.HARD)) == (0.25, 2)
    asked = [asyncio.ensure_future(move_by(computers, Level.HARD)) for _ in range(50)]
    await asyncio.sleep(0)
    assert computers.seconds_for(Level.HARD) == 2 / 50
    # Closing loses none of them.
    await computers.close()
    await asyncio.gather(*asked)
    assert computers.seconds_for(Level.HARD) == 2


BOT = """
import asyncio, fcntl, sys
from engines.levels import Level
from engines.registry import engine_for
from referee.computers.pool import ComputerPool
from tests.games import matches

async def main():
    lock = open(sys.argv[1], "w")
    fcntl.flock(lock, fcntl.LOCK_EX)
    computers, step = ComputerPool(), matches("limbo")[0].steps[0]
    view = engine_for("limbo").view(step.state, step.seat)
    await computers.choose("limbo", view, step.seat, Level.EASY, 1)
    print(*(worker.process.pid for worker in computers.workers.values()), flush=True)
    while True:
        await computers.choose("limbo", view, step.seat, Level.HARD, 1)

asyncio.run(main())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_worker_holds_no_lock_or_token_and_does_not_outlive_a_killed_bot(tmp_path):
    lock = tmp_path / "lock"
    with subprocess.Popen(
        [sys.executable, "-c", BOT, lock],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"DISCORD_TOKEN": "not-a-token"},
        stdout=subprocess.PIPE,
    ) as bot:
        try:
            worker = Path("/proc", bot.stdout.readline().decode().strip())
            assert lock not in [file.resolve() for file in (worker / "fd").iterdir()]
            assert b"not-a-token" not in (worker / "environ").read_bytes()
        finally:
            bot.kill()

    def is_running():
        try:
            return "zombie" not in (worker / "status").read_text()
        except OSError:
            return False

    deadline = time.monotonic() + 30
    while is_running():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_worker_loads_nothing_of_discord():
    script = "import sys, referee.worker, engines.search; sys.exit('discord' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2]).returncode
        == 0
    )


@pytest.mark.parametrize(("thinking", "workers"), [(1.0, 1), (0.0, 0)])
async def test_a_worker_is_started_ahead_of_the_first_move(thinking, workers):
    computers = ComputerPool(thinking, workers=1)
    computers.warm_up()
    # Its one thread takes jobs in order.
    await asyncio.wrap_future(computers._threads.submit(int))
    started = len(computers.workers)
    await computers.close()
    assert started == workers


async def test_a_hint_comes_from_a_worker_with_a_move_that_is_about_as_good():
    """With a thousand chips in hand, no last play can lose the game."""
    engine = engine_for("libtis")
    step = matches("libtis")[0].steps[-1]
    state = engine.copy(step.state)
    state.chips[step.seat][0] = 1000
    computers = ComputerPool(thinking=5, workers=1)
    advice = await computers.advise("libtis", engine.view(state, step.seat), step.seat, 1)
    await computers.close()
    legal = set(map(engine.notation, engine.moves(state, step.seat)))
    assert advice.best != advice.close and {advice.best, advice.close} <= legal


async def test_other_work_shares_the_worker_but_goes_after_every_waiting_move(computers):
    finished = []

    async def in_turn(name, work):
        finished.append((name, await work))

    moves = [asyncio.create_task(in_turn("move", move_by(computers)))]
    other = asyncio.create_task(in_turn("other", computers.when_free(os.getpid)))
    moves += [asyncio.create_task(in_turn("move", move_by(computers))) for _ in range(2)]
    await asyncio.gather(other, *moves)
    assert finished[3] == ("other", process_of(computers).pid)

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
async def thinkers():
    thinkers = ComputerPool(thinking=0.2, workers=1)
    yield thinkers
    await thinkers.close()


async def move_by(thinkers, level=Level.NORMAL):
    """Ask for a move, and check that it is legal."""
    step = matches("limbo")[0].steps[0]
    text = await thinkers.choose("limbo", LIMBO.view(step.state, step.seat), step.seat, level, 1)
    assert text in map(LIMBO.notation, LIMBO.moves(step.state, step.seat))
    return text


def process_of(thinkers):
    (worker,) = thinkers.workers.values()
    return worker.process


async def test_without_thinking_no_process_starts():
    thinkers = ComputerPool(thinking=0)
    for level in Level:
        await move_by(thinkers, level)
    assert not thinkers.workers
    await thinkers.close()


async def test_one_low_priority_worker_serves_every_move_and_ends_with_the_bot(thinkers):
    assert not thinkers.workers
    await move_by(thinkers)
    process = process_of(thinkers)
    await move_by(thinkers, Level.EASY)
    assert process_of(thinkers) is process
    assert os.getpriority(os.PRIO_PROCESS, process.pid) == 19
    await thinkers.close()
    assert process.poll() is not None
    await move_by(thinkers)
    assert not thinkers.workers


async def test_a_worker_that_dies_in_mid_thought_is_replaced(thinkers, caplog):
    await move_by(thinkers)
    first = process_of(thinkers)
    first.send_signal(signal.SIGSTOP)
    asked = asyncio.ensure_future(move_by(thinkers))
    await asyncio.sleep(0.05)
    first.kill()
    await asked
    assert "died or hung" in caplog.text
    await move_by(thinkers)
    assert process_of(thinkers).pid != first.pid


async def test_a_worker_that_hangs_is_killed_and_the_move_still_made(thinkers):
    await move_by(thinkers)
    first = process_of(thinkers)
    first.send_signal(signal.SIGSTOP)
    thinkers.patience = 0.05
    await move_by(thinkers)
    assert first.poll() == -signal.SIGKILL
    assert not thinkers.workers


async def test_the_move_is_made_when_no_process_can_be_started(thinkers, monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    await move_by(thinkers)
    assert "Could not start" in caplog.text


async def test_waiting_moves_share_the_time_of_one():
    thinkers = ComputerPool(workers=1)
    assert (thinkers.seconds_for(Level.NORMAL), thinkers.seconds_for(Level.HARD)) == (0.25, 2)
    asked = [asyncio.ensure_future(move_by(thinkers, Level.HARD)) for _ in range(50)]
    await asyncio.sleep(0)
    assert thinkers.seconds_for(Level.HARD) == 2 / 50
    # Closing loses none of them.
    await thinkers.close()
    await asyncio.gather(*asked)
    assert thinkers.seconds_for(Level.HARD) == 2


BOT = """
import asyncio, fcntl, sys
from engines.levels import Level
from engines.registry import engine_for
from referee.thinkers import Thinkers
from tests.games import matches

async def main():
    lock = open(sys.argv[1], "w")
    fcntl.flock(lock, fcntl.LOCK_EX)
    thinkers, step = Thinkers(), matches("limbo")[0].steps[0]
    view = engine_for("limbo").view(step.state, step.seat)
    await thinkers.choose("limbo", view, step.seat, Level.EASY, 1)
    print(*(worker.process.pid for worker in thinkers.workers.values()), flush=True)
    while True:
        await thinkers.choose("limbo", view, step.seat, Level.HARD, 1)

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
    thinkers = ComputerPool(thinking, workers=1)
    thinkers.warm_up()
    # Its one thread takes jobs in order.
    await asyncio.wrap_future(thinkers._threads.submit(int))
    started = len(thinkers.workers)
    await thinkers.close()
    assert started == workers

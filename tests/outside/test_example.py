"""The example, installed by pip, gets all that the bot's own games have."""

import json
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.cogs.club.playing import record_in
from tests.harness import open_world
from tests.outside.installing import EXAMPLE, ROOT, croupier, installed, python


def test_its_own_tests_pass(gofish):
    printed = python(
        "-m", "pytest", "-v", "-p", "no:cacheprovider", "tests", "--rootdir=.", cwd=EXAMPLE
    )
    assert "test_other_secrets_send_the_viewer_the_same[player] PASSED" in printed


async def test_after_a_restart_it_is_played_rated_and_verified(world, site, tmp_path):
    ann, bob = world.people("Ann", "Bob")
    assert "Go Fish" not in await ann.command("help")
    with installed(site):
        await world.restart()
        assert "Go Fish" in await ann.command("help")
        assert "Four of a rank make a book" in await ann.command("gofish rules")
        assert "you show it" in await ann.command("gofish rules", topic="lucky")
        table = await world.start("gofish", ann, bob, short=True)
        assert "18 in the pond" in table.board
        assert table.board.picture
        assert "Cards 7 · Books 0" in await bob.press("Details", on=table.board)

        (asker,) = table.waiting
        assert "rank that you hold" in await asker.command("gofish play", move="2")
        move = next(iter(await asker.suggestions("gofish play", "move")))
        await asker.command("gofish play", move=move.lower())
        assert f"for {move.split()[0]}s" in await ann.press("Log", on=table.board)
        await table.play()
        assert "Ratings" in table.board
        assert "Ann" in await ann.command("stats history", game="gofish")
        assert "Bob" in await ann.command("stats leaderboard", game="gofish")

        record = await record_in(world.channel, ann)
        # A short deck has eight ranks, and each ends as someone's book.
        assert sum(record["result"]["scores"]) == 8
        (tmp_path / "game.json").write_text(json.dumps(record))
        assert "gofish" in croupier("verify", "game.json", cwd=tmp_path)
        assert "I judged" in (await ann.press("Review", on=table.board)).message.now


async def test_its_computers_think_in_a_worker_process(gofish, tmp_path, caplog):
    async with open_world(tmp_path, thinking=0.05) as world:
        ann = world.person("Ann")
        table = await world.start("gofish", ann, computers=1, short=True)
        await table.play(until=lambda: "asks Ann" in table.board)
        assert "asks Ann" in table.board
        assert [w.process.poll() for w in world.bot.referee.computers.workers.values()] == [None]
    assert "died or hung" not in caplog.text


def test_it_is_simulated_and_its_computers_beat_chance(gofish, tmp_path):
    line = "simulate gofish --seats random,normal,random --games 60 --json"
    summary = json.loads(croupier(*line.split(), cwd=tmp_path))
    assert sum(summary["mean_scores"]) == pytest.approx(13, abs=0.01)
    assert summary["win_shares"][1] > 0.5


def test_the_demo_serves_it(gofish, tmp_path):
    command = [sys.executable, ROOT / "bot.py", "demo", "gofish", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as demo:
        try:
            first = demo.stdout.readline()
            assert first.startswith("The channel: http://127.0.0.1:"), first
            with build_opener(ProxyHandler({})).open(first.split()[-1]) as page:
                assert page.status == 200
        finally:
            demo.terminate()
        assert "Traceback" not in demo.stdout.read()


async def test_its_options_are_chosen_in_the_lobby(gofish, tmp_path):
    async with open_world(tmp_path) as world:
        ann, bob = world.people("Ann", "Bob")
        table = await world.open("gofish", ann, bob)
        assert "a turn about every 10 hours" in table.board
        await ann.pick("Short: no", on=await ann.press("Options"))
        await ann.pick("yes")
        await table.start()
        assert "18 in the pond" in table.board

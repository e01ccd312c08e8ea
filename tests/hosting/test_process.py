"""The unchanged bot as a host runs it: its own process, and real network code."""

import asyncio
import json
import re
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import aiohttp
import discord
from prometheus_client.parser import text_string_to_metric_families

from bot import Settings, build_bot
from tests.harness import open_world

INVITE = re.compile(r"https://discord\.com/oauth2/authorize\S+")
DOCKERFILE = (Path(__file__).parents[2] / "Dockerfile").read_text()
PATIENCE = 120


async def dockers_health_check(port):
    _, *arguments = json.loads(re.search(r"HEALTHCHECK[^[]*(.*)", DOCKERFILE)[1])
    check = await asyncio.create_subprocess_exec(
        sys.executable,
        *arguments,
        env={"CROUPIER_METRICS_PORT": str(port)},
        stdout=asyncio.subprocess.PIPE,
    )
    said, _ = await check.communicate()
    return check.returncode, said.decode().strip()


async def fetch(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def metrics(port):
    families = text_string_to_metric_families((await fetch(port, "/metrics"))[1])
    return {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}


async def eventually(look):
    async with asyncio.timeout(PATIENCE):
        while not await look():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_it_logs_an_invite_keeps_its_folder_and_reports_on_itself(wire, croupier, free_port):
    bot = await wire.launch(CROUPIER_METRICS_PORT=str(free_port))
    assert await wire.until(lambda: INVITE.search(bot.log), PATIENCE), bot.log
    invite = parse_qs(urlsplit(INVITE.search(bot.log)[0]).query)
    asked = discord.Permissions(int(invite["permissions"][0]))
    assert invite["client_id"] == [str(wire.backend.application_id)]
    assert asked >= discord.Permissions(send_messages=True, embed_links=True, attach_files=True)
    assert not asked & discord.Permissions.elevated()

    second = croupier(DISCORD_TOKEN=wire.site.token)
    [refusal] = second.output.splitlines()
    assert second.exit_code == 1 and "Another Croupier" in refusal
    assert croupier("backup", "copy.db").exit_code == 0
    assert "Stop it before you restore" in croupier("restore", "copy.db").output
    assert "The bot is running" in croupier("doctor").output

    assert await dockers_health_check(free_port) == (0, "ok")
    await wire.open("libtis", wire.person("Ann"))
    figures = await metrics(free_port)
    assert figures["croupier_serving",] == figures["croupier_open_tables",] == 1
    assert figures["croupier_interactions_total",] == 1
    assert figures["croupier_requests_total", "200"] >= 3

    async def answer_is_timed():
        now = await metrics(free_port)
        return now["croupier_answer_seconds_count",] + now["croupier_unanswered_total",] == 1

    await eventually(answer_is_timed)

    with closing(sqlite3.connect(wire.data / "croupier.db", timeout=PATIENCE)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        status, text = await fetch(free_port, "/health")
    assert status == 503 and "database" in text

    async def recovered():
        status, text = await fetch(free_port, "/health")
        assert "connected" not in text
        return status == 200

    await eventually(recovered)

    async def disconnected():
        return not (await metrics(free_port))["croupier_serving",]

    with wire.outage():
        await eventually(disconnected)
        assert await dockers_health_check(free_port) == (1, "Not connected to Discord")
        assert await bot.stop() == 0


async def test_a_wrong_token_gives_one_line(wire):
    bot = await wire.spawn(DISCORD_TOKEN="not.the.token")
    assert await bot.exited(PATIENCE) == 1
    [line] = bot.log.splitlines()
    assert "DISCORD_TOKEN" in line
    assert "not.the.token" not in line


async def test_it_waits_for_discord_and_sigterm_finishes_the_move_in_hand(wire):
    settings = Settings(data=wire.data, thinking=0, presses_per_second=1e9, _env_file=None)
    async with wire.in_process(lambda: build_bot(settings)):
        table = await wire.start("libtis", *wire.people("Ann", "Bob", "Cy"))
        [mover] = table.waiting
        move = next(iter((await mover.suggestions("libtis play", "move")).values()))

    with wire.outage():
        bot = await wire.spawn()
        assert await wire.until(lambda: "cannot be reached" in bot.log, PATIENCE)
    assert await wire.until(lambda: "Connected as" in bot.log, PATIENCE)

    def stop_as_the_answer_sets_out(method, path):
        if path.endswith("/callback"):
            bot.signal(signal.SIGTERM)

    wire.rest.trouble, wire.rest.latency = stop_as_the_answer_sets_out, 0.2
    reply = await mover.command("libtis play", move=move)
    assert await bot.exited(PATIENCE) == 0
    assert reply.record.responded

    async with wire.in_process(lambda: build_bot(settings)):
        assert not await table.move(mover, by_hand=True)
        assert await table.next_move() is not mover


async def test_commands_are_synced_only_when_they_change(tmp_path):
    def with_another_command():
        croupier = make_bot()

        @croupier.tree.command(description="New in this release")
        async def novelty(interaction: discord.Interaction):
            raise NotImplementedError

        return croupier

    async with open_world(tmp_path) as world:
        await world.restart()
        assert sum(request.method == "PUT" for request in world.requests) == 1
        make_bot, world.make_bot = world.make_bot, with_another_command
        await world.restart()
        assert sum(request.method == "PUT" for request in world.requests) == 2
        assert world.backend.find_command("novelty", None)

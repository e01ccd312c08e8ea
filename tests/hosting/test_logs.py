"""The log and `croupier debug`: enough to find a fault, and secrets only when asked for."""

import asyncio
import gc
import io
import json
import logging
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engines import codec
from engines.contract import Setup
from engines.registry import engine_for
from referee.records.game_record import replay
from referee.runtime.logs import RedactingFormatter

TOKEN = "the.bots.token"


@pytest.fixture
def log(caplog):
    """What a host would read."""
    caplog.set_level("INFO")
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(RedactingFormatter(TOKEN))
    logging.getLogger().addHandler(handler)
    yield handler.stream.getvalue
    logging.getLogger().removeHandler(handler)


def break_engine(monkeypatch):
    def apply(self, state, seat, move, chance):
        try:
            raise KeyError(f"PRIVATE {state}")
        except KeyError as error:
            raise ValueError(f"PRIVATE {move}") from error

    monkeypatch.setattr(type(engine_for("libtis")), "apply", apply)


async def test_a_players_reference_finds_the_fault_and_no_hand(world, log, monkeypatch):
    table = await world.start("libtis", *world.people("Ann", "Bob", "Cy"))
    [mover] = table.waiting
    move = next(iter((await mover.suggestions("libtis play", "move")).values()))
    break_engine(monkeypatch)
    with world.expecting_tracebacks():
        reply = await mover.command("libtis play", move=move)

    reference = re.search(r"reference `(\w+)`", reply.text)[1]
    [line] = [line for line in log().splitlines() if reference in line]
    assert f"Table {table.id}" in line
    assert "in apply" in log() and "\nKeyError\n" in log() and "\nValueError\n" in log()
    assert "PRIVATE" not in re.sub(r"raise .*", "", log())
    assert move not in log() and "PRIVATE" not in reply.text


async def test_a_damaged_row_is_not_quoted(world, log):
    ann = world.person("Ann")
    table = await world.start("libtis", ann, computers=2)
    with closing(sqlite3.connect(world.data / "croupier.db", isolation_level=None)) as db:
        [(secret,)] = db.execute("SELECT json_extract(facts, '$.secret') FROM vaults")
        db.execute("UPDATE vaults SET facts = CAST(x'ff0a' || facts AS TEXT)")
        with pytest.raises(sqlite3.OperationalError, match=secret) as caught:
            db.execute("SELECT facts FROM vaults").fetchall()
    with world.expecting_tracebacks():
        reply = await ann.press("My hand", on=table.board)
    assert f"Table {table.id}" in log() and secret not in log() and secret not in reply
    assert "could not reach my database" not in reply
    with world.expecting_tracebacks():
        logging.getLogger().error("Work failed", exc_info=caught.value)
    assert "OperationalError" in log() and secret not in log()


async def test_tokens_and_pythons_own_reports_are_censored(log):
    async def forgotten():
        raise KeyError("".join(["PRI", "VATE"]))

    logging.getLogger("discord.http").warning("Bot %s: POST /webhooks/12/PRIVATE?wait=1", TOKEN)
    logging.getLogger("py.warnings").warning("a.py:1: UserWarning: odd value PRIVATE\n  PRIVATE")
    asyncio.get_running_loop().call_soon(int, "PRIVATE")
    await asyncio.wait([asyncio.create_task(forgotten())])
    await asyncio.sleep(0)
    gc.collect(0)
    assert "never retrieved" in log() and "Exception in callback" in log()
    assert "a.py:1: UserWarning" in log() and "/webhooks/12/" in log()
    assert "PRIVATE" not in log() and TOKEN not in log()


async def test_debug_writes_one_table_and_enough_to_replay_it(world, croupier, monkeypatch):
    ann = world.person("Ann")
    table = await world.start("libtis", ann, computers=2, pace="live")
    await table.play(moves=2, by_hand=True)
    await world.open("limbo", world.person("Stranger"), where=world.new_channel())
    with closing(sqlite3.connect(world.data / "croupier.db")) as db:
        [(token,)] = db.execute("SELECT token FROM posts WHERE token NOT NULL")

    result = croupier("debug", table.id)
    assert "secrets" in result.stderr and "replay to its snapshot" in result.stdout
    file = Path(f"table-{table.id}.json")
    text = file.read_text()  # noqa: ASYNC240
    assert token not in text and "Stranger" not in text
    assert file.stat().st_mode & 0o077 == 0  # noqa: ASYNC240
    game = json.loads(text)["replay"]
    *_, last = replay(**game | {"setups": [Setup(**setup) for setup in game["setups"]]})
    [vault] = json.loads(text)["rows"]["vaults"]
    assert codec.dump_state(engine_for("libtis"), last.state) == vault["snapshot"]

    assert "--out" in croupier("debug", table.id).output
    assert "no table 5" in croupier("debug", 5).output
    break_engine(monkeypatch)
    result = croupier("debug", table.id, "--out", "broken.json")
    assert "do not replay" in result.output and "PRIVATE" not in result.output
    assert "ValueError: PRIVATE" in Path("broken.json").read_text()  # noqa: ASYNC240

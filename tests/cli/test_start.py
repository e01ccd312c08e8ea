import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

import bot

BOT = Path(bot.__file__)


def test_the_version_is_the_packages():
    run = CliRunner().invoke(bot.app, ["--version"])
    assert (run.exit_code, run.output) == (0, f"croupier {version('croupier')}\n")


def modules_loaded_by(*words, folder):
    command = [sys.executable, "-X", "importtime", BOT, *words]
    run = subprocess.run(command, capture_output=True, text=True, cwd=folder, check=True)
    return {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}


@pytest.mark.parametrize(
    "lines",
    [
        ["--help", "score R4 R5 R6"],
        ["simulate arena --games 1 --seed 1 --out .", "verify arena-1-1.json"],
    ],
)
def test_the_offline_commands_do_not_load_discord(lines, tmp_path):
    for line in lines:
        loaded = modules_loaded_by(*line.split(), folder=tmp_path)
        assert "typer" in loaded
        assert not loaded & {"discord", "aiohttp"}, line

"""An installed Croupier is whole. Dependencies are borrowed from the tests' own environment."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# Needs the migrations for its database and the fonts for its pictures.
WHOLE_GAME = """
import asyncio, pathlib, sys
import bot
from demo.world import LocalWorld

async def play():
    settings = bot.Settings(data=pathlib.Path("data"), thinking=0, _env_file=None)
    async with LocalWorld(lambda: bot.build_bot(settings)) as world:
        table = await world.start("libtis", world.person("Ann"), computers=2)
        assert table.board.picture
        await table.play()
        assert table.over

asyncio.run(play())
for name in ("bot", "cogs", "demo", "engines", "referee", "storage"):
    print(sys.modules[name].__file__)
"""


def run(*command, **more):
    done = subprocess.run(command, capture_output=True, text=True, **more)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of what could be committed now, so that an ignored file is missed."""
    run("git", "init", folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    git += ["-c", "commit.gpgsign=false", f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}"]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-verify", "--message=Everything", cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_croupier_plays_outside_the_checkout(source, tmp_path):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--no-index"]
    pip += ["--no-deps", "--no-build-isolation", "--no-compile", "--no-cache-dir"]
    run(*pip, "--target", site, source(tmp_path / "source"))
    outside = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}

    simulate = ["simulate", "libtis", "--players=3", "--games=1", "--seed=1", "--json"]
    assert json.loads(run(site / "bin" / "croupier", *simulate, **outside))["games"] == 1
    modules = run(sys.executable, "-c", WHOLE_GAME, **outside).splitlines()
    assert all(Path(module).is_relative_to(site) for module in modules), modules

    data = [p for p in ROOT.glob("[ces]*/**/*.*") if p.suffix in {".sql", ".ttf", ".json", ".toml"}]
    assert data
    assert [p for p in data if not (site / p.relative_to(ROOT)).exists()] == []
